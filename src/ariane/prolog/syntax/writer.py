"""Writes Python's terms with the machine's writer."""

from collections.abc import Mapping
from typing import NamedTuple

from ariane._core.prolog import Machine
from ariane.prolog.syntax.services import spare_machine
from ariane.prolog.terms import Term, Value, Var, variables


class Style(NamedTuple):
    """write_term/2's options. With `operand`, an operator that is the whole term gets brackets."""

    quoted: bool = False
    numbervars: bool = False
    portray: bool = False
    ignore_ops: bool = False
    spacing: bool = False
    no_braces: bool = False
    operand: bool = False
    max_depth: int = 0
    priority: int = 1200
    names: Mapping[Var, str] = {}

    def settings(self, term: Value) -> list[Term]:
        """As '$term_text'/4 takes them. A variable that is not in `names` goes by its own name."""
        names = [Term("=", self.names.get(v) or repr(v), v) for v in variables(term)]
        switches = [
            Term(name, "true") for name, on in zip(self._fields, self, strict=True) if on is True
        ]
        limits = Term("max_depth", self.max_depth), Term("priority", self.priority)
        return [*switches, *limits, Term("names", names)]


WRITEQ = Style(quoted=True, numbervars=True)


def write(term: Value, style: Style = WRITEQ, machine: Machine | None = None) -> str:
    """With the operators in force in `machine`, or the standard ones. It cannot `portray`."""
    assert not style.portray
    text: str = (
        (machine or spare_machine()).apply("$term_text", term, style.settings(term), "string").text
    )
    return text


def variable_name(number: int) -> str:
    """A, B, ..., Z, A1, ..."""
    return f"{chr(65 + number % 26)}{number // 26 or ''}"


def full_stop(text: str) -> str:
    """What ends a clause of this text: a symbol needs a space before the dot."""
    last = text[-1]
    return " ." if last in "+-*/\\^<>=~:.?@#$&" or not (last.isascii() or last.isalnum()) else "."
