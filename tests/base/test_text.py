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

SAVED_AS = {
    "utf-8": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16-be": b"\xfe\xff" + CLEAN.encode("utf-16-be"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "no final newline": CLEAN[:-1].encode(),
    "no-break space": CLEAN.replace(" ", "\xa0").encode(),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "gzip": gzip.compress(CLEAN.encode("utf-16"), mtime=0),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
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


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("é\n".encode() + "é\n".encode("cp1252"), "line 2: the byte 0xE9 is not UTF-8"),
        ("abc".encode("utf-16-le"), "line 1: a NUL byte"),
        (SAVED_AS["gzip"][:-9], "damaged or cut short"),
        (SAVED_AS["xz"][:-20], "damaged or cut short"),
        (b"PK\x03\x04....", "zip archive"),
        (gzip.compress(b"PK\x03\x04...."), "export the sheet as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "an Excel or Word file"),
        (b"%PDF-1.7\n", "a PDF; copy its text"),
        (b"{\\rtf1\\ansi", "save it as plain text"),
        (b"\x89PNG\r\n", "a picture"),
    ],
)
def test_what_cannot_be_read_names_its_cause(data, message):
    with pytest.raises(InputError, match=message):
        TextFile(io.BytesIO(data)).read()


@pytest.mark.parametrize(
    ("sizes", "message"),
    [
        (Sizes(megabytes=1), "larger than the limit of 1 MB"),
        (Sizes(lines=1), "more than the limit of 1 lines"),
        (Sizes(line_bytes=MB), "line 3: the line is longer than the limit of 1,048,576 bytes"),
    ],
)
def test_sizes_count_once_unpacked(sizes, message):
    bomb = gzip.compress(b"one\ntwo\n" + b"x" * (MB + 1) + b"\n")
    with pytest.raises(InputError, match=message):
        TextFile(io.BytesIO(bomb), sizes).read()


def test_a_budget_ends_the_reading():
    with Budget(timeout=0) as budget, pytest.raises(Stopped):
        TextFile(TextFile(io.StringIO("text"), budget=budget)).read()


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt: cannot read it: no such file"):
        TextFile(tmp_path / "absent.txt").read()


def test_an_empty_file_name_is_called_so():
    with pytest.raises(InputError, match="name of the file is empty"):
        TextFile("")
