"""Prolog's streams, and the table of those that one engine has open."""

from __future__ import annotations

import codecs
import sys
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import StringIO
from typing import IO, TYPE_CHECKING, Any

from ariane.base.errors import InputError
from ariane.prolog import errors
from ariane.prolog.context import Context
from ariane.prolog.errors import PrologError
from ariane.prolog.syntax.writer import STREAM
from ariane.prolog.terms import Term, Value, Var

if TYPE_CHECKING:
    from ariane.prolog.syntax.reader import Reader

_CHUNK = 1 << 16
_MOST_UNMEASURED = 512
_STANDARD = {"user_input": "stdin", "user_output": "stdout", "user_error": "stderr"}
_ESCAPED = "ariane-prolog-escapes"


def _as_escapes(error: UnicodeError) -> tuple[str, int]:
    """What the locale cannot show is written so that it reads back inside quotes."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(f"\\x{ord(c):X}\\" for c in error.object[error.start : error.end]), error.end


codecs.register_error(_ESCAPED, _as_escapes)


def column_after(column: int, text: str) -> int:
    if text.isprintable():
        return column + len(text)
    line_start = max(text.rfind("\n"), text.rfind("\r")) + 1
    if line_start:
        column, text = 0, text[line_start:]
    return len((" " * column + text).expandtabs()) if "\t" in text else column + len(text)


class Stream:
    """Text in or out. A binary stream is Latin-1 text, whose characters are its bytes.

    Input waits in `buffer`, from `position` on; the machine takes characters there by itself.
    Few programs ask for `line`, `column` or `count`, so they are brought up to date on demand.
    """

    def __init__(self, file: IO[str] | None, mode: str, name: str | None = None) -> None:
        self._file = file
        self.mode = mode
        self.is_input = mode == "read"
        self.name = name
        self.number = 0
        self.is_binary = False
        self.eof_action = "eof_code"
        self.is_past_end = False
        self.buffer, self.position = "", 0
        self.reader: Reader | None = None
        """The last one made for `buffer`."""
        self._line, self._column, self._count = 1, 0, 0
        self._measured = 0
        self._written = ""

    @property
    def line(self) -> int:
        self._measure()
        return self._line

    @property
    def count(self) -> int:
        self._measure()
        return self._count

    @property
    def column(self) -> int:
        self._measure()
        return self._column

    @column.setter
    def column(self, column: int) -> None:
        self._measure()
        self._column = column

    @property
    def file(self) -> IO[Any]:
        assert self._file
        return self._file

    @property
    def term(self) -> Term:
        return Term(STREAM, self.number)

    def write(self, text: str) -> None:
        assert self._file
        try:
            self._file.write(text)
        except UnicodeEncodeError:
            raise errors.representation_error("encoding") from None
        except OSError as error:
            raise self._failure("write", error) from None
        self._written += text
        if len(self._written) > _MOST_UNMEASURED:
            self._measure()

    def fresh_line(self) -> None:
        if self.column:
            self.write("\n")

    def flush(self) -> None:
        try:
            self.file.flush()
        except OSError as error:
            raise self._failure("write", error) from None

    def close(self) -> None:
        try:
            if self._file:
                self._file.close()
        except OSError as error:
            raise self._failure("write", error) from None

    def fill(self) -> bool:
        """Add whole lines to the buffer, at least as many as it holds; False at the end."""
        try:
            more = self._more()
        except (OSError, UnicodeError) as error:
            raise self._failure("read", error) from None
        if more:
            self._measure()
            self.buffer = self.buffer[self.position :] + more
            self.position = self._measured = 0
        return bool(more)

    def peek(self, size: int = 1) -> str:
        while len(self.buffer) - self.position < size and self.fill():
            pass
        return self.buffer[self.position : self.position + size]

    def take(self, size: int = 1) -> str:
        text = self.buffer[self.position : self.position + size]
        if len(text) < size:
            text = self.peek(size)
        self.position += len(text)
        if size and not text:
            self.reach_end()
        return text

    def peek_line(self) -> str:
        """With its line feed; empty at the end."""
        self.peek()
        return self.buffer[self.position : self.buffer.find("\n", self.position) + 1 or None]

    def take_line(self) -> str:
        start = self.position
        if end := self.buffer.find("\n", start) + 1:
            self.position = end
            return self.buffer[start:end]
        return self.take(len(self.peek_line()) or 1)

    def reach_end(self) -> None:
        if self.is_past_end and self.eof_action == "error":
            raise errors.permission_error("input", "past_end_of_stream", self.term)
        self.is_past_end = self.eof_action != "reset"

    def _more(self) -> str:
        if self._file is None:
            return ""
        return "".join(self._file.readlines(max(_CHUNK, len(self.buffer) - self.position)))

    def _measure(self) -> None:
        if text := self._written or self.buffer[self._measured : self.position]:
            self._written, self._measured = "", self.position
            self._count += len(text)
            self._line += text.count("\n")
            self._column = column_after(self._column, text)

    def _failure(self, action: str, error: Exception) -> Exception:
        cause = getattr(error, "strerror", None) or str(error)
        return PrologError(
            Term("error", Term("io_error", action, self.term), Term("context", Var(), cause))
        )


class Standard(Stream):
    """Follows `sys.stdin`, `sys.stdout` or `sys.stderr`, even when the host replaces them."""

    def __init__(self, attribute: str) -> None:
        super().__init__(None, "read" if attribute == "stdin" else "append")
        self._attribute = attribute
        self.eof_action = "reset"
        self.prompt = "|: "
        self.keys = ""
        """Pressed, and not yet given to get_single_char/1."""

    @property
    def file(self) -> IO[Any]:
        return getattr(sys, self._attribute) or StringIO()

    def write(self, text: str) -> None:
        if self._attribute == "stderr" and sys.stdout:
            sys.stdout.flush()
        file = getattr(sys, self._attribute) or StringIO()
        if not text.isascii() and (encoding := getattr(file, "encoding", None)):
            text = text.encode(encoding, _ESCAPED).decode(encoding)
        file.write(text)
        self._written += text
        if len(self._written) > _MOST_UNMEASURED:
            self._measure()

    def _more(self) -> str:
        if sys.stdout:
            if self.file.isatty():
                sys.stdout.write(self.prompt)
            sys.stdout.flush()
        line: str = self.file.readline()
        return line

    def _failure(self, action: str, error: Exception) -> Exception:
        if isinstance(error, UnicodeDecodeError):
            cause = f"the byte 0x{error.object[error.start]:02X} is not {error.encoding.upper()}"
            return InputError(f"{cause}; give the encoding by --encoding", "standard input")
        # A closed pipe, a full disk: a program must not catch this and go on for ever.
        return error if isinstance(error, OSError) else super()._failure(action, error)


class Streams:
    """The open streams, their aliases, and the current `input` and `output`."""

    def __init__(self, engine: Context) -> None:
        self.open: dict[int, Stream] = {}
        self._opened = 0
        self.standard = {alias: Standard(attribute) for alias, attribute in _STANDARD.items()}
        self.aliases: dict[str, Stream] = {**self.standard}
        for stream in self.standard.values():
            self.add(stream)
        self.input = self.aliases["user_input"]
        self.output = self.aliases["user_output"]
        self.redirected: list[tuple[Stream, Stream]] = []
        weakref.finalize(self, _close_all, self.open)
        engine.machine.streams = self

    def add(self, stream: Stream) -> Stream:
        self._opened += 1
        stream.number = self._opened
        self.open[stream.number] = stream
        return stream

    def find(self, term: Value, default: str = "") -> Stream:
        """`default` is the alias that `user` stands for."""
        stream: Stream | None
        if type(term) is Term and term.name == STREAM and len(term.args) == 1:
            number = term.args[0]
            if type(number) is not int:
                raise errors.domain_error("stream_or_alias", term)
            stream = self.open.get(number)
        elif type(term) is str:
            stream = self.aliases.get(default if term == "user" else term)
            if stream is None:
                stream = {"current_input": self.input, "current_output": self.output}.get(term)
        elif type(term) is Var:
            raise errors.instantiation_error()
        else:
            raise errors.domain_error("stream_or_alias", term)
        if stream is None:
            raise errors.existence_error("stream", term)
        return stream

    def for_input(self, term: Value) -> Stream:
        stream = self.find(term, "user_input")
        if not stream.is_input:
            raise errors.permission_error("input", "stream", term)
        return stream

    def for_output(self, term: Value) -> Stream:
        stream = self.find(term, "user_output")
        if stream.is_input:
            raise errors.permission_error("output", "stream", term)
        return stream

    def close(self, stream: Stream) -> None:
        if isinstance(stream, Standard) or stream.number not in self.open:
            return
        del self.open[stream.number]
        kept = {alias: named for alias, named in self.aliases.items() if named is not stream}
        self.aliases = {**self.standard, **kept}
        if self.input is stream:
            self.input = self.aliases["user_input"]
        if self.output is stream:
            self.output = self.aliases["user_output"]
        stream.close()

    def flush(self) -> None:
        """A file that cannot be written is closed, so that its error is raised only once."""
        for stream in [stream for stream in self.open.values() if not stream.is_input]:
            try:
                stream.flush()
            except PrologError:
                self.close(stream)
                raise

    def start_capture(self) -> None:
        """Send the current output to memory, until `end_capture`."""
        memory = self.add(Stream(StringIO(), "write"))
        self.redirected.append((self.output, memory))
        self.output = memory

    def end_capture(self) -> str:
        earlier, memory = self.redirected.pop()
        assert isinstance(memory.file, StringIO)
        try:
            return "" if memory.file.closed else memory.file.getvalue()
        finally:
            self.close(memory)
            self.output = earlier if earlier.number in self.open else self.aliases["user_output"]

    @contextmanager
    def captured(self) -> Iterator[list[str]]:
        """Gives a list that holds, afterwards, what went to the current output."""
        text: list[str] = []
        self.start_capture()
        try:
            yield text
        finally:
            text.append(self.end_capture())


def _close_all(streams: dict[int, Stream]) -> None:
    for stream in streams.values():
        with suppress(PrologError):
            stream.close()
