"""The one reader of users' text: any common encoding, line ending and compression, streamed."""

import codecs
import io
import os
import sys
import unicodedata
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import compress
from pathlib import Path
from typing import IO, Any, NamedTuple, Self, TypeAlias

from ariane.base.budget import Budget
from ariane.base.errors import InputError, InputWarning

Source: TypeAlias = "str | os.PathLike[str] | IO[str] | IO[bytes] | TextFile"
Line: TypeAlias = tuple[int, str]

MB = 1 << 20
_BLOCK = 1 << 18
_ODD_SPACES = {0xA0: " ", 0x2007: " ", 0x2009: " ", 0x202F: " ", 0x200B: None, 0xFEFF: None}
_WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_AS_CSV = "export the sheet as CSV (File > Save As, or Download)"
_NOT_TEXT = {
    (b"PK\3\4",): f"a workbook, a document or a zip archive; unpack it, or {_AS_CSV}",
    (b"\xd0\xcf\x11\xe0",): f"an Excel or Word file; {_AS_CSV}",
    (b"%PDF-",): "a PDF; copy its text into a plain text file",
    (b"{\\rtf",): "rich text (RTF); save it as plain text",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"): (
        "a picture; type what it shows into a plain text file"
    ),
    (b"\x93NUMPY",): "a NumPy array; write it with numpy.savetxt",
    (b"PAR1\x15",): "a Parquet table; export it as CSV",
    (b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!\x1a"): (
        "packed by Zstandard, 7-Zip or RAR; unpack it, or use gzip, bzip2 or xz"
    ),
}


class Sizes(NamedTuple):
    """The most that a format takes, once unpacked; None for no limit.

    Lines are measured block by block, so a limit on them is exact from `_BLOCK` bytes up.
    """

    megabytes: int | None = 2048
    lines: int | None = None
    line_bytes: int = 256 * MB


ANY_TEXT = Sizes()


class TextFile:
    """A path, "-" for standard input, or an open file, as text whose lines all end in a line feed.

    Accents are composed and no-break spaces become spaces, unless `verbatim` (for program text).
    Reading raises `InputError` past the `sizes`, and `Stopped` when a running `budget` ends.
    Made from another `TextFile`, it keeps that one's name and budget.
    """

    def __init__(
        self,
        source: Source,
        sizes: Sizes = ANY_TEXT,
        *,
        verbatim: bool = False,
        budget: Budget | None = None,
    ) -> None:
        self._source: Any = source
        self.name: str
        self.budget: Budget = budget or Budget()
        if isinstance(source, TextFile):
            self._source, self.name = source._source, source.name
            self.budget = budget or source.budget
        elif source == "-":
            self._source, self.name = sys.stdin.buffer, "standard input"
        elif isinstance(source, str | os.PathLike):
            self.name = os.fspath(source)
            if not self.name:
                raise InputError("the name of the file is empty")
        elif hasattr(source, "read"):
            self.name = str(getattr(source, "name", "the input"))
        else:
            raise InputError(f"expected a path or an open file, not {source!r}")
        self._verbatim = verbatim
        self._sizes = sizes
        self._lines_read = 0

    @classmethod
    def of(cls, text: str, name: str = "the text") -> Self:
        """Text that is already in memory, read by the same rules."""
        file = cls(io.StringIO(text, newline=""))
        file.name = name
        return file

    def error(self, cause: str, line: int | None = None, column: int | None = None) -> InputError:
        return InputError(cause, self.name, line, column)

    def warn(self, cause: str, line: int | None = None) -> None:
        warnings.warn(InputWarning(cause, self.name, line), stacklevel=2)

    def read(self) -> str:
        return "".join(text for _, text in self.blocks())

    def lines(self) -> Iterator[Line]:
        """Each line without its ending, with its number from 1."""
        for first, text in self.blocks():
            yield from enumerate(text[:-1].split("\n"), first)

    def filled_lines(self) -> Iterator[Line]:
        """The lines that are not empty. All is read first, so that too much is refused at once."""
        for first, text in [block for block in self.blocks() if block[1].strip("\n")]:
            lines = text.split("\n")
            yield from compress(enumerate(lines, first), lines)

    def blocks(self) -> Iterator[Line]:
        """Runs of whole lines, each with the number of its first line, in constant memory."""
        self._lines_read = 0
        encoding = None
        for block in self._whole_lines():
            if b"\0" in block:
                raise self._error_at(
                    block,
                    block.index(0),
                    "a NUL byte: this is not text, or it is UTF-16 without a byte-order mark; "
                    "save it as plain text or CSV, in UTF-8",
                )
            if block.isascii():
                text = block.decode("ascii")
            else:
                encoding = encoding or _encoding_of(block)
                text = self._decode(block, encoding)
            first = self._lines_read + 1
            self._lines_read += block.count(b"\n")
            if self._lines_read > (self._sizes.lines or self._lines_read):
                raise self.error(f"it has more than the limit of {self._sizes.lines:,} lines")
            yield first, text

    def _decode(self, block: bytes, encoding: str) -> str:
        try:
            text = block.decode(encoding)
        except UnicodeDecodeError as error:
            expected = "UTF-8 like the rest" if encoding == "utf-8" else "UTF-8 or Windows-1252"
            cause = f"the byte 0x{block[error.start]:02X} is not {expected}; save the file as UTF-8"
            raise self._error_at(block, error.start, cause) from None
        if self._verbatim:
            return text
        return unicodedata.normalize("NFC", text.translate(_ODD_SPACES))

    def _error_at(self, block: bytes, offset: int, cause: str) -> InputError:
        return self.error(cause, self._lines_read + block.count(b"\n", 0, offset) + 1)

    def _whole_lines(self) -> Iterator[bytes]:
        unfinished = bytearray()
        after_return = False
        size = 0
        for chunk in self._chunks():
            self.budget.check()
            self._check_size(size := size + len(chunk))
            if after_return:
                chunk = chunk.removeprefix(b"\n")
            after_return = chunk.endswith(b"\r")
            if b"\r" in chunk:
                chunk = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            if len(unfinished) + len(chunk.partition(b"\n")[0]) > self._sizes.line_bytes:
                cause = f"the line is longer than the limit of {self._sizes.line_bytes:,} bytes"
                raise self.error(cause, self._lines_read + 1)
            end = chunk.rfind(b"\n") + 1
            if end:
                yield bytes(unfinished) + chunk[:end]
                unfinished.clear()
            unfinished += chunk[end:]
        # Some DOS programs end a file with Ctrl-Z.
        if last := bytes(unfinished).removesuffix(b"\x1a"):
            yield last + b"\n"

    def _check_size(self, size: int) -> None:
        if self._sizes.megabytes and size > self._sizes.megabytes * MB:
            raise self.error(f"its text is larger than the limit of {self._sizes.megabytes:,} MB")

    def _chunks(self) -> Iterator[bytes]:
        """The content, unpacked, in UTF-8 or Windows-1252 and without a byte-order mark."""
        damage: tuple[type[Exception], ...] = ()
        try:
            with ExitStack() as opened:
                stream = self._source
                if isinstance(stream, str | os.PathLike):
                    stream = opened.enter_context(Path(stream).open("rb"))
                    self._check_size(os.fstat(stream.fileno()).st_size)
                content = _Lookahead(stream)
                if packing := _packing_of(content.head):
                    unpack, damage = packing
                    content = _Lookahead(opened.enter_context(unpack(content)))
                for marks, kind in _NOT_TEXT.items():
                    if content.head.startswith(marks):
                        raise self.error(f"this is {kind}")
                yield from _narrowed(content)
        except UnicodeError as error:
            raise self.error(f"the text is damaged: {error}") from None
        except damage as error:
            raise self.error(f"the compressed file is damaged or cut short: {error}") from None
        except OSError as error:
            raise self.error(f"cannot read it: {(error.strerror or str(error)).lower()}") from None


class _Lookahead(io.RawIOBase):
    """A stream whose first bytes can be seen before they are read, even on a pipe."""

    def __init__(self, stream: Any) -> None:
        self._read = getattr(stream, "read1", stream.read)
        self.head = b""
        while len(self.head) < 10 and b"\n" not in self.head and (more := self._next(_BLOCK)):
            self.head += more

    def _next(self, size: int) -> bytes:
        data = self._read(size)
        return data.encode() if isinstance(data, str) else bytes(data)

    def read(self, size: int = -1) -> bytes:
        if not self.head:
            return self._next(size)
        data, self.head = self.head[:size], self.head[size:]
        return data


def _packing_of(head: bytes) -> tuple[Callable[[Any], Any], tuple[type[Exception], ...]] | None:
    """How to unpack a file that starts so, and the errors that mean it is damaged."""
    if head.startswith(b"\x1f\x8b"):
        import gzip
        import zlib

        return gzip.open, (EOFError, OSError, zlib.error)
    if head.startswith(b"BZh") and head[4:10] in (b"1AY&SY", b"\x17rE8P\x90"):
        import bz2

        return bz2.open, (EOFError, OSError)
    if head.startswith(b"\xfd7zXZ\0"):
        import lzma

        return lzma.open, (EOFError, lzma.LZMAError)
    return None


def _narrowed(content: _Lookahead) -> Iterator[bytes]:
    wide = next((name for mark, name in _WIDE_MARKS.items() if content.head.startswith(mark)), None)
    content.head = content.head.removeprefix(codecs.BOM_UTF8)
    chunks = iter(lambda: content.read(_BLOCK), b"")
    return (text.encode() for text in codecs.iterdecode(chunks, wide)) if wide else chunks


def _encoding_of(block: bytes) -> str:
    """The first line with an accent decides: Windows-1252 text is almost never valid UTF-8."""
    line = next(line for line in block.split(b"\n") if not line.isascii())
    try:
        line.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"
