"""What the text of an argument stands for, given the type that is expected of it.

Each type has a table from texts to values. Declared names are entered in it, and a literal is read
when it is first missed, so that nearly every argument of a large file costs one look-up.
"""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from ariane.base import InputError
from ariane.cp.domains import LARGEST, Domain, domain_of
from ariane.cp.flat.builder import Builder

T = TypeVar("T")

NAME = r"[A-Za-z_][A-Za-z0-9_]*+"
FLOAT = re.compile(r"[0-9](\.[0-9]|[eE][-+]?[0-9])")
NO_FLOATS = "ariane solves problems on integers and Booleans only"
_INTEGER = re.compile(r"[-+]?(?:(?P<decimal>[0-9]+)|0x[0-9A-Fa-f]+|0o[0-7]+)")
_TRUTHS = {"false": 0, "true": 1}
_ENDLESS = {"-infinity": -LARGEST, "infinity": LARGEST}
_LONGEST_NUMBER = 100
_OUTER_COMMA = r",(?![^{}]*})"


def quoted(text: str) -> str:
    """A piece of the file, short enough for a message."""
    words = " ".join(text[:200].split())
    return repr(words if len(words) <= 60 else f"{words[:57]}...") if words else "nothing"


class Table(dict[str, T]):
    """`read` gives the value of a literal, or None if the text is not one of this type."""

    def __init__(self, what: str, read: Callable[[str], T | None], declared: set[str]) -> None:
        self.what = what
        self._read = read
        self._declared = declared

    def __missing__(self, spaced: str) -> T:
        text = spaced.strip()
        value = self[text] if text in self else self._read(text)
        if value is None:
            if re.fullmatch(NAME, text) and text not in self._declared:
                raise InputError(f"{text} is not declared")
            floats = f"; {NO_FLOATS}, not floats" if FLOAT.search(text) else ""
            raise InputError(f"expected {self.what}, not {quoted(text)}{floats}")
        self[spaced] = value
        return value


class Symbols:
    """Variables are handles. A constant may stand for one, and a Boolean is 0 or 1."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self.declared = set(_TRUTHS)
        self.tables: dict[str, Table[Any]] = {}
        self.ints = self._add("int", "an integer constant", _integer)
        self.bools = self._add("bool", "true or false", _TRUTHS.get)
        self.sets = self._add("set", "a constant set of integers", self._set)
        self._add("var int", "an integer variable", lambda text: self._constant(self.ints, text))
        self._add("var bool", "a Boolean variable", lambda text: self._constant(self.bools, text))
        self._add_array("int", "integer constants")
        self._add_array("bool", "Boolean constants")
        self._add_array("set", "constant sets")
        self._add_array("var int", "integer variables")
        self._add_array("var bool", "Boolean variables")

    def declare(self, name: str) -> None:
        if name in self.declared:
            raise InputError(f"{name} is declared twice")
        self.declared.add(name)

    def forget(self) -> None:
        """The tables refer to each other, and would stay in memory throughout the search."""
        self.declared.clear()
        for table in self.tables.values():
            table.clear()

    def _add(self, kind: str, what: str, read: Callable[[str], T | None]) -> Table[T]:
        table = self.tables[kind] = Table(what, read, self.declared)
        return table

    def _add_array(self, kind: str, what: str) -> None:
        element = self.tables[kind].__getitem__
        constants: dict[str, list[int]] = self.tables.get(kind.removeprefix("var ") + "[]", {})

        def read(text: str) -> list[Any] | None:
            if text.startswith("[") and text.endswith("]"):
                inside = text[1:-1].rstrip().removesuffix(",")
                parts = re.split(_OUTER_COMMA, inside) if kind == "set" else inside.split(",")
                return list(map(element, parts)) if inside else []
            if text in constants:
                return list(map(self._builder.constant, constants[text]))
            return None

        self._add(f"{kind}[]", f"an array of {what}", read)

    def _constant(self, constants: Table[int], text: str) -> int | None:
        if text in constants or (constants is self.ints and _INTEGER.fullmatch(text)):
            return self._builder.constant(constants[text])
        if constants is self.bools and text in _TRUTHS:
            return self._builder.constant(_TRUTHS[text])
        return None

    def _set(self, text: str) -> Domain | None:
        if text.startswith("{") and text.endswith("}"):
            inside = text[1:-1].rstrip().removesuffix(",")
            return domain_of([self.ints[member] for member in inside.split(",")]) if inside else ()
        if text.count("..") != 1:
            return None
        low, high = (_ENDLESS.get(end.strip()) or self.ints[end] for end in text.split(".."))
        return ((low, high),) if low <= high else ()


def _integer(text: str) -> int | None:
    if not (match := _INTEGER.fullmatch(text)):
        return None
    if len(text) < _LONGEST_NUMBER:
        value = int(text, 10 if match["decimal"] else 0)
        if abs(value) <= LARGEST:
            return value
    raise InputError(f"{quoted(text)} is too large: integers lie within ±2^62")
