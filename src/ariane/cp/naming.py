"""A model's variables, by position and by name."""

import math
import re
from collections.abc import Sequence
from typing import Any

from ariane.base import InputError
from ariane.cp.arrays import Array
from ariane.cp.expressions import Variable
from ariane.cp.shapes import labels

_POSITIONS = re.compile(r"\d{1,9}(,\d{1,9})*", re.ASCII)


class _UnknownName(InputError, KeyError):
    pass


class Variables(tuple[Variable, ...]):
    """In the order of declaration. `variables["q"]` is the variable or the array of that name.

    Those that were declared over an index of pandas come as a dictionary, by their labels as text.
    """

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        if not hasattr(self, "_named"):
            self._named = _by_name(self)
        if key not in self._named:
            from difflib import get_close_matches

            close = get_close_matches(key, [name for name, _ in families(self)][:10_000], n=1)
            hint = f"did you mean {close[0]!r}?" if close else "print(m) lists them"
            raise _UnknownName(f"no variable is named {key!r}; {hint}")
        if len(self._named[key]) > 1:
            raise InputError(f"{len(self._named[key])} variables or arrays are named {key!r}")
        return self._named[key][0]


def _by_name(variables: Sequence[Variable]) -> dict[str, list[Any]]:
    named: dict[str, list[Any]] = {}
    for name, family in families(variables):
        named.setdefault(name, []).append(family)
        for x in () if isinstance(family, Variable) else members_of(family):
            named.setdefault(x.name, []).append(x)
    return named


def families(variables: Sequence[Variable]) -> list[tuple[str, Any]]:
    """Each declaration's name, with its variable, its array, or its dictionary by labels."""
    runs: list[tuple[str, Any]] = []
    for x in variables:
        name, bracket, rest = x.name.partition("[")
        if not bracket or not rest.endswith("]"):
            runs.append((x.name, x))
            continue
        last = runs[-1][1] if runs and runs[-1][0] == name else None
        if not isinstance(last, dict) or rest[:-1] in last:
            runs.append((name, last := {}))
        last[rest[:-1]] = x
    return [(name, _shaped(run) if isinstance(run, dict) else run) for name, run in runs]


def _shaped(run: dict[str, Variable]) -> Any:
    last = next(reversed(run))
    if _POSITIONS.fullmatch(last):
        shape = [int(position) + 1 for position in last.split(",")]
        if math.prod(shape) == len(run) and list(run) == labels(list(map(range, shape))):
            return Array._of(list(run.values()), shape)
    return run


def members_of(family: Any) -> list[Variable]:
    if isinstance(family, Array):
        return family._items
    return list(family.values()) if isinstance(family, dict) else [family]
