"""Reads a text clause by clause with the machine's reader, and gets past the wrong clauses."""

from typing import Self

from ariane._core.prolog import Machine
from ariane.prolog.errors import PrologError
from ariane.prolog.syntax.services import spare_machine
from ariane.prolog.terms import Term, Value, Var


class BadSyntax(Exception):
    """`problem` is the argument of syntax_error/1; `offset` is where the token at fault starts."""

    def __init__(self, problem: Value, offset: int, line: int) -> None:
        self.problem = problem
        self.offset = offset
        self.line = line

    def within(self, context: Value) -> PrologError:
        return PrologError(Term("error", Term("syntax_error", self.problem), context))


class Reader:
    """A context manager. It reads with the operators in force in `machine`, or the standard ones.

    After each clause, `start` and `line` say where it began, `names` holds its named variables,
    `singletons` the names that occur once, and `has_dots` whether it has a term like `Dict.key`.
    """

    def __init__(self, text: str, machine: Machine | None = None) -> None:
        self._machine = machine or spare_machine()
        self.stream = Term("$stream", self._machine.open_text(text))
        self.start, self.line = 0, 1
        self.names: dict[str, Var] = {}
        self.singletons: list[str] = []
        self.has_dots = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._machine.perform("close", self.stream)

    def read(self, *, needs_full_stop: bool = True) -> Value | None:
        """The next term, or None at the end of the text. Raises `BadSyntax`."""
        needs = "true" if needs_full_stop else "false"
        return self._term_of(self._machine.apply("$read", self.stream, needs))

    def load(self, module: str, source: int, wanted: Value) -> Value | None:
        """Add clauses to the database, then `read` the first term that is not `wanted`.

        That is "clauses", for all but directives and rules that need translating; or a compound
        term, for the facts of its predicate that name no variable.
        """
        return self._term_of(self._machine.apply("$load", self.stream, module, source, wanted))

    def _term_of(self, outcome: Term) -> Value | None:
        if outcome.name == "term":
            term, position, names, singletons, has_dots = outcome.args
            self.start, self.line, _, _ = position.args
            self.names = dict([binding.args for binding in names])
            self.singletons = [binding.args[0] for binding in singletons]
            self.has_dots = bool(has_dots)
            return term
        self.start, self.line, _, _ = outcome.args[-1].args
        self.names, self.singletons, self.has_dots = {}, [], False
        if outcome.name == "fault":
            raise BadSyntax(outcome.args[0], self.start, self.line)
        return None


def take_clause(machine: Machine, stream: Term) -> tuple[str, bool]:
    """The text of the next clause, which is empty at the end; and whether a full stop ends it."""
    text, is_complete = machine.apply("$clause_text", stream).args
    return text.text, bool(is_complete)


def split_clauses(text: str) -> list[tuple[str, bool]]:
    machine = spare_machine()
    with Reader(text, machine) as reader:
        return list(iter(lambda: take_clause(machine, reader.stream), ("", False)))


def clause_spans(text: str) -> list[tuple[int, int]]:
    """Where each clause starts and ends, without the comments around it."""
    machine, spans = spare_machine(), []
    with Reader(text, machine) as reader:
        while clause := take_clause(machine, reader.stream)[0]:
            end = machine.apply("$stream_position", reader.stream).args[0]
            spans.append((end - len(clause), end))
    return spans
