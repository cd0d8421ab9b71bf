"""The one reader of users' text: any common encoding, line ending and compression, streamed."""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any, Self, TypeAlias

from ariane.base.errors import InputError

Source: TypeAlias = "str | os.PathLike[str] | IO[str] | IO[bytes] | TextFile"

LONGEST_LINE = 1 << 28
_BLOCK = 1 << 18
_ODD_SPACES = {0xA0: " ", 0x2007: " ", 0x2009: " ", 0x202F: " ", 0x200B: None, 0xFEFF: None}
_WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class TextFile:
    """A path, "-" for standard input, or an open file, as text whose lines all end in a line feed.

    Accents are composed and no-break spaces become spaces, unless `verbatim` (for program text).
    Memory use follows the longest line, not the file.
    """

    def __init__(
        self, source: Source, *, verbatim: bool = False, longest_line: int = LONGEST_LINE
    ) -> None:
        self._source: Any = source
        self.name: str
        if isinstance(source, TextFile):
            self._source, self.name = source._source, source.name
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
        self._longest_line = longest_line
        self._lines_read = 0

    @classmethod
    def of(cls, text: str, name: str = "the text") -> Self:
        """Text that is already in memory, read by the same rules."""
        file = cls(io.StringIO(text, newline=""))
        file.name = name
        return file

    def error(self, cause: str, line: int | None = None, column: int | None = None) -> InputError:
        return InputError(cause, self.name, line, column)

    def read(self) -> str:
        return "".join(text for _, text in self.blocks())

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line without its ending, with its number from 1."""
        for first, text in self.blocks():
            yield from enumerate(text[:-1].split("\n"), first)

    def blocks(self) -> Iterator[tuple[int, str]]:
        """Runs of whole lines, each with the number of its first line: for readers in a hurry."""
        self._lines_read = 0
        encoding = None
        for block in self._whole_lines():
            if b"\0" in block:
                raise self._error_at(
                    block,
                    block.index(0),
                    "a NUL byte: this is not text, or it is UTF-16 without a byte-order mark; "
                    "save it as UTF-8",
                )
            if block.isascii():
                text = block.decode("ascii")
            else:
                encoding = encoding or _encoding_of(block)
                text = self._decode(block, encoding)
            yield self._lines_read + 1, text
            self._lines_read += block.count(b"\n")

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
        for chunk in self._chunks():
            if after_return:
                chunk = chunk.removeprefix(b"\n")
            after_return = chunk.endswith(b"\r")
            if b"\r" in chunk:
                chunk = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            end = chunk.rfind(b"\n") + 1
            if end:
                yield bytes(unfinished) + chunk[:end]
                unfinished.clear()
            unfinished += chunk[end:]
            if len(unfinished) > self._longest_line:
                cause = f"the line is longer than the limit of {self._longest_line:,} bytes"
                raise self.error(cause, self._lines_read + 1)
        # Some DOS programs end a file with Ctrl-Z.
        if last := bytes(unfinished).removesuffix(b"\x1a"):
            yield last + b"\n"

    def _chunks(self) -> Iterator[bytes]:
        """The content, unpacked, in UTF-8 or Windows-1252 and without a byte-order mark."""
        damage: tuple[type[Exception], ...] = ()
        try:
            with ExitStack() as opened:
                stream = self._source
                if isinstance(stream, str | os.PathLike):
                    stream = opened.enter_context(Path(stream).open("rb"))
                content = _Lookahead(stream)
                if content.head.startswith(b"PK\x03\x04"):
                    raise self.error("this is a zip archive or a workbook; export it as plain text")
                if packing := _packing_of(content.head):
                    unpack, damage = packing
                    content = _Lookahead(opened.enter_context(unpack(content)))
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
