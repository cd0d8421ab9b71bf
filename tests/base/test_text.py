import bz2
import gzip
import io
import lzma
import unicodedata

import pytest

from ariane import InputError, Stopped
from ariane.base.budget import Budget
from ariane.base.text import MB, Sizes, TextFile

CLEAN = "déjà vu\n\nsecond\tline\n"

PACKERS = {".gz": gzip.compress, ".BZ2": bz2.compress, ".xz": lzma.compress}
SAVED_AS = {
    "utf-8": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16-be": b"\xfe\xff" + CLEAN.encode("utf-16-be"),
    "windows": CLEAN.replace("\n", "\r\n").encode(),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "no final newline": CLEAN[:-1].encode(),
    "no-break space": CLEAN.replace(" ", "\xa0").encode(),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
}


class Trickle(io.RawIOBase):
    """A pipe that hands over one byte at a time."""

    def __init__(self, data):
        self.data = io.BytesIO(data)

    def read(self, size=-1):
        return self.data.read(1)


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_way_of_saving_reads_the_same(form, tmp_path):
    path = tmp_path / "file"
    path.write_bytes(SAVED_AS[form])
    assert TextFile(path).read() == CLEAN
    assert list(TextFile(Trickle(SAVED_AS[form])).lines()) == [
        (1, "déjà vu"),
        (2, ""),
        (3, "second\tline"),
    ]


def test_program_text_is_left_as_written():
    assert TextFile(io.StringIO("a\xa0e\u0301"), verbatim=True).read() == "a\xa0e\u0301\n"


@pytest.mark.parametrize("suffix", PACKERS)
def test_compression_goes_by_suffix(suffix, tmp_path):
    path, packed = tmp_path / f"file{suffix}", PACKERS[suffix](CLEAN.encode("utf-16"))
    path.write_bytes(packed)
    assert TextFile(path).read() == CLEAN
    with pytest.raises(InputError):
        TextFile(io.BytesIO(packed)).read()
    for damaged in (packed[:-20], packed[:12] + bytes(20) + packed[32:], b"plain text"):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match="damaged or cut short"):
            TextFile(path).read()


@pytest.mark.parametrize(
    ("word", "encoding"),
    [("Łódź", "cp1250"), ("été", "latin-1"), ("Київ", "cp1251"), ("東京", "shift_jis")],
)
def test_no_encoding_is_guessed(word, encoding):
    text = "plain\r\n" * 50_000 + word
    with pytest.raises(InputError, match=r"line 50001: the byte 0x.. is not UTF-8.* --encoding"):
        TextFile(io.BytesIO(text.encode(encoding))).read()
    assert TextFile(Trickle(word.encode(encoding)), encoding=encoding).read() == word + "\n"
    assert TextFile(io.BytesIO(word.encode("utf-16")), encoding=encoding).read() == word + "\n"


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        ("abc".encode("utf-16-le"), None, "line 1: a NUL byte.* --encoding utf-16-le"),
        ("a\nb".encode("utf-16")[:-1], None, "line 2: the byte 0x62"),
        (b"a\n\x81", "cp1252", "line 2: the byte 0x81 is not CP1252"),
        (b"abcd", "klingon", "'klingon' is not an encoding"),
        (b"abcd", "hex", "'hex' is not an encoding"),
    ],
)
def test_what_cannot_be_read_names_its_cause(data, encoding, message):
    with pytest.raises(InputError, match=message):
        TextFile(io.BytesIO(data), encoding=encoding).read()


def test_a_workbook_is_told_to_be_exported(tmp_path):
    (tmp_path / "roads.xlsx").touch()
    with pytest.raises(InputError, match="export it as CSV"):
        TextFile(tmp_path / "roads.xlsx").read()


@pytest.mark.parametrize(
    ("sizes", "message"),
    [
        (Sizes(megabytes=1), "larger than the limit of 1 MB"),
        (Sizes(lines=1), "more than the limit of 1 lines"),
        (Sizes(line_bytes=MB), "line 3: the line is longer than the limit of 1,048,576 characters"),
    ],
)
def test_sizes_count_once_unpacked(sizes, message, tmp_path):
    (path := tmp_path / "bomb.gz").write_bytes(
        gzip.compress(b"one\ntwo\n" + b"x" * (MB + 1) + b"\n")
    )
    with pytest.raises(InputError, match=message):
        TextFile(path, sizes).read()


def test_a_budget_ends_the_reading():
    with Budget(timeout=0) as budget, pytest.raises(Stopped):
        TextFile(TextFile(io.StringIO("text"), budget=budget)).read()


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt: cannot read it: no such file"):
        TextFile(tmp_path / "absent.txt").read()


def test_an_empty_file_name_is_called_so():
    with pytest.raises(InputError, match="name of the file is empty"):
        TextFile("")
