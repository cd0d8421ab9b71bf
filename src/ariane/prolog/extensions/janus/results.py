"""What a Python call returns, as a term."""

from collections.abc import Iterator, Sequence
from enum import Enum
from numbers import Integral, Rational, Real
from typing import Any

from ariane._core.prolog import check_limits
from ariane.prolog import checks
from ariane.prolog.pacing import STRIDE
from ariane.prolog.terms import Dict, Opaque, String, Term, Value, Var, is_key

_NEVER_OBJECTS = (int, float, str, tuple)


class Results:
    """It follows the options of py_call/3."""

    def __init__(self, options: Value) -> None:
        given = checks.options(options)
        self._as_objects = checks.boolean(given.get("py_object", "false"))
        self._text_as = checks.one_of(
            given.get("py_string_as", "atom"), "py_string_as", "atom", "string", "codes", "chars"
        )
        self._dict_as = checks.one_of(given.get("py_dict_as", "dict"), "py_dict_as", "dict", "{}")
        self._steps = 0

    def term(self, value: Any) -> Value:
        self._steps += 1
        if self._steps % STRIDE == 0:  # an iterator may never end
            check_limits()
        if value is None or isinstance(value, bool):
            return Term("@", str(value).lower())
        if self._as_objects and type(value) not in _NEVER_OBJECTS:
            return Opaque(value)
        match value:
            case Enum():
                return value.name
            case str():
                return self._text(value)
            case Integral() | Rational() | Real() | Term() | Var() | String() | Opaque():
                return value
            case tuple():
                return Term("-", *map(self.term, value))
            case dict():
                return self._dict(value)
            case set() | frozenset():
                return Term("py_set", [self.term(item) for item in value])
            case Sequence() | Iterator():
                return [self.term(item) for item in value]
        # NumPy's arrays are sequences in all but name.
        return self.term(value.tolist()) if hasattr(type(value), "tolist") else Opaque(value)

    def _text(self, text: str) -> Value:
        if self._text_as == "atom":
            return text
        if self._text_as == "string":
            return String(text)
        return Term("string", list(text if self._text_as == "chars" else map(ord, text)))

    def _dict(self, items: dict[Any, Any]) -> Value:
        if self._dict_as == "dict" and all(map(is_key, items)):
            return Dict({key: self.term(value) for key, value in items.items()}, tag="py")
        entries = [
            Term(":", key if type(key) is str else self.term(key), self.term(value))
            for key, value in items.items()
        ]
        return Term("{}", checks.joined(",", entries)) if entries else Term("py", "{}")
