"""The one reader of users' text, streamed in whole lines."""

import codecs
import io
import os
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack
from importlib import import_module
from itertools import chain, compress
from typing import IO, Any, NamedTuple, Self, TypeAlias

from ariane.base.budget import Budget
from ariane.base.errors import InputError, InputWarning
from ariane.base.platform import require_system

Source: TypeAlias = "str | os.PathLike[str] | IO[str] | IO[bytes] | TextFile"
Line: TypeAlias = tuple[int, str]

MB = 1 << 20
_BLOCK = 1 << 18
_ODD_SPACES = {0xA0: " ", 0x2007: " ", 0x2009: " ", 0x202F: " ", 0x200B: None, 0xFEFF: None}
_UNPACKERS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_NOT_TEXT = {".xlsx", ".xls", ".ods", ".numbers", ".docx", ".odt", ".rtf", ".pdf", ".zip"}
_UNDECODED = 0xDC00


def _mark_byte(error: Any) -> tuple[str, int]:
    """A byte that does not decode stays as a surrogate, so that an error can name its line."""
    return chr(_UNDECODED + error.object[error.start]), error.end


codecs.register_error("ariane.mark", _mark_byte)


class Sizes(NamedTuple):
    """The most that a format takes, once unpacked; None for no limit.

    Lines are measured block by block, so a limit on them is exact from `_BLOCK` characters up.
    """

    megabytes: int | None = 2048
    lines: int | None = None
    line_bytes: int = 256 * MB


ANY_TEXT = Sizes()


def codec_named(encoding: str) -> codecs.CodecInfo:
    try:
        "a".encode(encoding)  # some codecs, such as "hex", are not for text
        return codecs.lookup(encoding)
    except (LookupError, TypeError, ValueError):
        raise InputError(f"{encoding!r} is not an encoding, such as utf-8 or cp1252") from None


class TextFile:
    """A path, "-" for standard input, or an open file, as text whose lines all end in a line feed.

    It is UTF-8, unless a byte-order mark or else `encoding` says otherwise. Accents are composed
    and no-break spaces become spaces, unless `verbatim` (for program text). Reading raises
    `InputError` past the `sizes`, and `Stopped` when a running `budget` ends. Made from another
    `TextFile`, it keeps that one's name, encoding and budget.
    """

    def __init__(
        self,
        source: Source,
        sizes: Sizes = ANY_TEXT,
        *,
        encoding: str | None = None,
        verbatim: bool = False,
        budget: Budget | None = None,
    ) -> None:
        self._source: Any = source
        self.name: str
        if isinstance(source, TextFile):
            self._source, self.name = source._source, source.name
            encoding, budget = encoding or source._codec.name, budget or source.budget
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
        self.budget: Budget = budget or Budget()
        self._codec: codecs.CodecInfo = codec_named(encoding or "utf-8")
        self._verbatim = verbatim
        self._sizes = sizes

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

    def filled_lines(self, *, checked: bool = True) -> Iterator[Line]:
        """The lines that are not empty. All is read first, so that too much is refused at once."""
        for first, text in [
            block for block in self.blocks(checked=checked) if block[1].strip("\n")
        ]:
            lines = text.split("\n")
            yield from compress(enumerate(lines, first), lines)

    def blocks(self, *, checked: bool = True) -> Iterator[Line]:
        """Runs of whole lines, each with the number of its first line, in constant memory.

        A format whose comments may hold any bytes takes them unchecked, and `check`s the rest.
        """
        first, most, unfinished = 1, self._sizes, io.StringIO()
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        for chunk in chain(self._decoded(), [None]):
            if chunk is None:  # some DOS programs end a file with Ctrl-Z
                last = (unfinished.getvalue() + newlines.decode("", True)).removesuffix("\x1a")
                unfinished, text = io.StringIO(), last and last.removesuffix("\n") + "\n"
            else:
                text = newlines.decode(chunk)
            if unfinished.tell() + len(text.partition("\n")[0]) > most.line_bytes:
                cause = f"the line is longer than the limit of {most.line_bytes:,} characters"
                raise self.error(cause, first)
            if not (end := text.rfind("\n") + 1):
                unfinished.write(text)
                continue
            block, unfinished = unfinished.getvalue() + text[:end], io.StringIO()
            unfinished.write(text[end:])
            following = first + block.count("\n")
            if most.lines and following - 1 > most.lines:
                raise self.error(f"it has more than the limit of {most.lines:,} lines")
            if checked:
                self.check(first, block)
            if not (self._verbatim or block.isascii()):
                from unicodedata import normalize

                block = normalize("NFC", block.translate(_ODD_SPACES))
            yield first, block
            first = following

    def check(self, first: int, text: str) -> None:
        """Refuse what is not text. It starts at the line `first`."""
        if "\0" in text:
            raise self.error(
                "a NUL byte: this is not plain text. Export a workbook as CSV, name a compressed "
                "file .gz, .bz2 or .xz, or give the encoding, such as --encoding utf-16-le",
                first + text.count("\n", 0, text.index("\0")),
            )
        if not text.isascii() and (found := re.search("[\udc00-\udcff]", text)):
            raise self.error(
                f"the byte 0x{ord(found[0]) - _UNDECODED:02X} is not {self._codec.name.upper()}; "
                "give the file's encoding by --encoding or encoding=, such as cp1252 or cp1250",
                first + text.count("\n", 0, found.start()),
            )

    def _check_size(self, size: int) -> None:
        if self._sizes.megabytes and size > self._sizes.megabytes * MB:
            raise self.error(f"its text is larger than the limit of {self._sizes.megabytes:,} MB")

    def _decoded(self) -> Iterator[str]:
        import webencodings

        chunks = self._chunks()
        try:
            first = next(chunks, "")
            if isinstance(first, str):
                yield from chain([first.removeprefix("\ufeff")], chunks)
            else:
                encoding = webencodings.Encoding(self._codec.name, self._codec)
                texts, _ = webencodings.iter_decode(chain([first], chunks), encoding, "ariane.mark")
                yield from texts
        except UnicodeError as error:
            raise self.error(f"it does not decode: {error}; give its encoding") from None

    def _chunks(self) -> Iterator[Any]:
        """Bytes, unpacked; or text, from a file that was opened as text."""
        stream, size = self._source, 0
        damage: tuple[type[Exception], ...] = ()
        try:
            with ExitStack() as opened:
                if isinstance(stream, str | os.PathLike):
                    suffix = os.path.splitext(stream)[1].lower()
                    stream = opened.enter_context(open(stream, "rb"))
                    self._check_size(os.fstat(stream.fileno()).st_size)
                    if suffix in _NOT_TEXT:
                        raise self.error("this is not plain text; export it as CSV or as text")
                    if name := _UNPACKERS.get(suffix):
                        if name == "lzma":
                            require_system("reading an .xz file")
                        unpacker = import_module(name)
                        stream = opened.enter_context(unpacker.open(stream))
                        damage = (EOFError, OSError, import_module("zlib").error)
                        damage += (unpacker.LZMAError,) if name == "lzma" else ()
                while chunk := getattr(stream, "read1", stream.read)(_BLOCK):
                    self.budget.check()
                    self._check_size(size := size + len(chunk))
                    yield chunk
        except damage as error:
            raise self.error(f"the compressed file is damaged or cut short: {error}") from None
        except OSError as error:
            raise self.error(f"cannot read it: {(error.strerror or str(error)).lower()}") from None
