"""The machine's streams, as Python's built-ins and the toplevel use them."""

from ariane._core.prolog import Machine
from ariane.prolog import errors
from ariane.prolog.context import Context
from ariane.prolog.devices import STANDARD_INPUT, STANDARD_OUTPUT, Devices, File, Standard
from ariane.prolog.syntax.reader import take_clause
from ariane.prolog.terms import String, Term, Value


class Stream:
    """A stream that is only text in memory has no `device`."""

    def __init__(self, machine: Machine, number: int, device: File | Standard | None) -> None:
        self._machine = machine
        self.number = number
        self.term = Term("$stream", number)
        self.device = device

    def _field(self, name: str) -> Value:
        return self._machine.apply("$stream_field", self.term, name)

    @property
    def is_input(self) -> bool:
        return bool(self._field("is_input"))

    @property
    def is_past_end(self) -> bool:
        return bool(self._field("is_past_end"))

    @property
    def unread(self) -> int:
        """How many characters wait in the buffer."""
        return int(self._field("unread"))

    @property
    def aliases(self) -> list[str]:
        return list(self._field("aliases"))

    @property
    def is_terminal(self) -> bool:
        return self.device is not None and self.device.raw.isatty()

    @property
    def position(self) -> Term:
        """`'$stream_position'(Characters, Line, Column, Bytes)`"""
        position: Term = self._machine.apply("$stream_position", self.term)
        return position

    @property
    def column(self) -> int:
        return int(self.position.args[2])

    def set(self, name: str, value: Value) -> None:
        self._machine.perform("$set_stream", self.term, name, value)

    def make_current(self) -> None:
        self._machine.perform("set_input" if self.is_input else "set_output", self.term)

    def write(self, text: str) -> None:
        self._machine.perform("write", self.term, String(text))

    def fresh_line(self) -> None:
        if self.column:
            self.write("\n")

    def flush(self) -> None:
        self._machine.perform("flush_output", self.term)

    def peek(self, size: int = 1) -> str:
        return str(self._machine.apply("$peek", self.term, size))

    def take(self, size: int = 1) -> str:
        return str(self._machine.apply("$take", self.term, size))

    def peek_line(self) -> str:
        """With its line feed; empty at the end."""
        size = max(self.unread, 1)
        while "\n" not in (text := self.peek(size)) and len(text) == size:
            size = max(self.unread, size + 1)
        return text[: text.find("\n") + 1 or None]

    def take_line(self) -> str:
        return self.take(len(self.peek_line()))

    def take_clause(self) -> tuple[str, bool]:
        return take_clause(self._machine, self.term)


class Streams:
    def __init__(self, engine: Context) -> None:
        self._machine = engine.machine
        self._devices = engine.state(Devices)
        self.standard_input = self._numbered(STANDARD_INPUT)
        self.standard_output = self._numbered(STANDARD_OUTPUT)

    def _numbered(self, number: int) -> Stream:
        return Stream(self._machine, number, self._devices.by_number.get(number))

    @property
    def open(self) -> list[Stream]:
        return [self._numbered(term.args[0]) for term in self._machine.apply("$open_streams")]

    @property
    def output(self) -> Stream:
        return self.find("current_output")

    def add(self, file: File) -> Stream:
        number = self._machine.apply("$new_stream", file.mode).args[0]
        self._devices.add(number, file)
        return self._numbered(number)

    def find(self, name: Value) -> Stream:
        """By its term or an alias."""
        return self._numbered(self._machine.apply("$stream", name).args[0])

    def for_input(self, name: Value) -> Stream:
        stream = self.find("user_input" if name == "user" else name)
        if not stream.is_input:
            raise errors.permission_error("input", "stream", name)
        return stream

    def for_output(self, name: Value) -> Stream:
        return self._numbered(self._machine.apply("$output_stream", name).args[0])

    def flush(self) -> None:
        self._machine.perform("$flush_all")
