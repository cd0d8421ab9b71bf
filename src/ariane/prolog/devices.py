"""The files behind Prolog's streams. The machine buffers text, and comes here to fill or drain."""

import codecs
import io
import sys
import weakref
from typing import IO, Any

from ariane.base.errors import InputError
from ariane.prolog.errors import PrologError
from ariane.prolog.terms import String, Term, Var

STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR = 1, 2, 3

# Python's codec, and the number of the machine's Stream::Encoding.
ENCODINGS = {
    "ascii": ("ascii", 0),
    **dict.fromkeys(("octet", "iso_latin_1"), ("latin-1", 1)),
    **dict.fromkeys(("utf8", "text"), ("utf-8", 2)),
    **dict.fromkeys(("utf16le", "unicode_le"), ("utf-16-le", 3)),
    **dict.fromkeys(("utf16be", "unicode_be"), ("utf-16-be", 3)),
}
_MARKS = {"utf8": codecs.BOM_UTF8, "utf16le": codecs.BOM_UTF16_LE, "utf16be": codecs.BOM_UTF16_BE}
_CHUNK = 1 << 14
_ESCAPED = "ariane-prolog-escapes"


def _as_escapes(error: UnicodeError) -> tuple[str, int]:
    """What the locale cannot show is written so that it reads back inside quotes."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(f"\\x{ord(c):X}\\" for c in error.object[error.start : error.end]), error.end


codecs.register_error(_ESCAPED, _as_escapes)


class File:
    """An open file, with no buffer of its own. A binary one is Latin-1 text."""

    def __init__(self, raw: io.FileIO, name: str, mode: str, encoding: str) -> None:
        self.raw, self.name, self.mode, self.encoding = raw, name, mode, encoding
        self.is_binary = False
        self.eof_action = "eof_code"
        self._undecoded = b""
        self.change_encoding(encoding)

    def change_encoding(self, encoding: str, unread: str = "") -> None:
        """`unread` was decoded the old way, and is to be read again."""
        self._undecoded = unread.encode(ENCODINGS[self.encoding][0]) + self._undecoded
        self.encoding = encoding
        self._codec = codecs.lookup(ENCODINGS[encoding][0])

    def skip_mark(self) -> int:
        """Take the encoding from a byte-order mark, if the file starts with one; give its size."""
        self._undecoded = head = self.raw.read(_CHUNK)
        for encoding, mark in _MARKS.items():
            if head.startswith(mark):
                self.change_encoding(encoding)
                self._undecoded = head[len(mark) :]
                return len(mark)
        return 0

    def read(self) -> str:
        """At least one character, unless the file has ended. A bad byte fails in its turn."""
        is_last = False
        while True:
            data, decoder = self._undecoded, self._codec.incrementaldecoder()
            try:
                text, self._undecoded = decoder.decode(data, is_last), decoder.getstate()[0]
            except UnicodeDecodeError as error:
                if not error.start:
                    self._undecoded = data[error.end :]
                    raise
                text, self._undecoded = (
                    self._codec.decode(data[: error.start])[0],
                    data[error.start :],
                )
            if text or is_last:
                return text
            more = self.raw.read(_CHUNK)
            self._undecoded, is_last = self._undecoded + more, not more

    def write(self, text: str, flushes: bool) -> None:
        data = self._codec.encode(text, "surrogatepass")[0]
        while data:
            data = data[self.raw.write(data) :]

    def seek(self, offset: int) -> None:
        self.raw.seek(offset)
        self._undecoded = b""


class Standard:
    """Follows `sys.stdin`, `sys.stdout` or `sys.stderr`, even when the host replaces them."""

    name = ""

    def __init__(self, attribute: str) -> None:
        self._attribute = attribute
        self.mode = "read" if attribute == "stdin" else "append"
        self.encoding, self.is_binary = "utf8", False
        self.eof_action = "reset" if attribute == "stdin" else "eof_code"
        self.prompt = "|: "
        self.keys = ""
        """Pressed, and not yet given to get_single_char/1."""

    @property
    def raw(self) -> IO[Any]:
        return getattr(sys, self._attribute) or io.StringIO()

    def change_encoding(self, encoding: str, unread: str = "") -> None:
        """Python cannot change that of an input which it has begun to read."""
        if isinstance(file := self.raw, io.TextIOWrapper):
            try:
                file.reconfigure(encoding=ENCODINGS[encoding][0], errors=file.errors)
            except io.UnsupportedOperation:
                return
        self.encoding = encoding

    def read(self) -> str:
        if sys.stdout:
            if self.raw.isatty():
                sys.stdout.write(self.prompt)
            sys.stdout.flush()
        try:
            line: str = self.raw.readline()
        except UnicodeDecodeError as error:
            cause = f"the byte 0x{error.object[error.start]:02X} is not {error.encoding.upper()}"
            raise InputError(
                f"{cause}; give the encoding by --encoding", "standard input"
            ) from None
        return line

    def write(self, text: str, flushes: bool) -> None:
        if self._attribute == "stderr" and sys.stdout:
            sys.stdout.flush()
        file = self.raw
        if not text.isascii() and (encoding := getattr(file, "encoding", None)):
            text = text.encode(encoding, _ESCAPED).decode(encoding)
        file.write(text)
        if flushes:
            file.flush()


class Devices:
    """By the number of their stream. They must not refer to the machine, which holds them."""

    def __init__(self, engine: object) -> None:
        standard = map(Standard, ("stdin", "stdout", "stderr"))
        self.by_number: dict[int, File | Standard] = dict(enumerate(standard, STANDARD_INPUT))
        self._files: set[io.FileIO] = set()
        weakref.finalize(self, _close_all, self._files)

    def add(self, number: int, file: File) -> None:
        self.by_number[number] = file
        self._files.add(file.raw)

    def read(self, number: int) -> String:
        try:
            return String(self.by_number[number].read())
        except (OSError, UnicodeError) as error:
            raise _failure("read", number, error) from None

    def write(self, number: int, text: str, flushes: bool) -> None:
        try:
            self.by_number[number].write(text, flushes)
        except OSError as error:
            raise _failure("write", number, error) from None

    def close(self, number: int, last: String) -> str:
        file = self.by_number.pop(number)
        assert isinstance(file, File)
        self._files.remove(file.raw)
        try:
            with file.raw:
                file.write(last.text, flushes=True)
        except OSError as error:
            raise _failure("write", number, error) from None
        return "true"


def _failure(action: str, number: int, error: Exception) -> Exception:
    if number <= STANDARD_ERROR:
        return error  # a closed pipe, a full disk: a program must not catch this and go on for ever
    cause = getattr(error, "strerror", None) or str(error)
    formal = Term("io_error", action, Term("$stream", number))
    return PrologError(Term("error", formal, Term("context", Var(), cause)))


def _close_all(files: set[io.FileIO]) -> None:
    for file in files:
        file.close()
