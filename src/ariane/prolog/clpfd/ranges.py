"""Interval arithmetic on integers of any size, with infinite ends.

An infinite end is a float. Python compares floats with big integers exactly but overflows when it
mixes them in arithmetic, so ends are only combined by the functions here.
"""

from collections.abc import Iterable
from math import inf
from typing import Any, NamedTuple, TypeAlias

from ariane.prolog.terms import Term, Value

End: TypeAlias = Any
"""An int, or an infinite float."""

_NAMES = {-inf: "inf", inf: "sup"}
_ENDS = {"inf": -inf, "sup": inf}


class Empty(Exception):
    """No value is left."""


def is_infinite(end: End) -> bool:
    return type(end) is float


def plus(a: End, b: End) -> End:
    return a if is_infinite(a) else b if is_infinite(b) else a + b


def times(a: End, b: End) -> End:
    if a == 0 or b == 0:
        return 0
    if is_infinite(a) or is_infinite(b):
        return inf if (a > 0) == (b > 0) else -inf
    return a * b


def floor_div(a: End, b: End) -> End:
    """For a positive divisor."""
    if is_infinite(a):
        return a
    return -(a < 0) if is_infinite(b) else a // b


def ceil_div(a: End, b: End) -> End:
    return -floor_div(-a, b)


class Range(NamedTuple):
    low: End = -inf
    high: End = inf

    @property
    def is_empty(self) -> bool:
        return bool(self.low > self.high)

    @property
    def is_fixed(self) -> bool:
        return bool(self.low == self.high)

    @property
    def reach(self) -> End:
        """The greatest absolute value."""
        return max(-self.low, self.high)

    @property
    def nearest(self) -> End:
        """The least absolute value."""
        return max(self.low, -self.high, 0)

    @property
    def positive(self) -> "Range":
        return Range(max(self.low, 1), self.high)

    def holds(self, value: End) -> bool:
        return bool(self.low <= value <= self.high)

    def __neg__(self) -> "Range":
        return Range(-self.high, -self.low)

    def __and__(self, other: "Range") -> "Range":
        return Range(max(self.low, other.low), min(self.high, other.high))


Set: TypeAlias = list[Range]
"""Ascending, and apart from each other."""


def hull(ends: Iterable[End]) -> Range:
    ordered = sorted(ends)
    return Range(ordered[0], ordered[-1])


def span(pieces: Set) -> Range:
    return Range(pieces[0].low, pieces[-1].high)


def without(value: int) -> Set:
    return [Range(high=value - 1), Range(low=value + 1)]


def united(pieces: Iterable[Range]) -> Set:
    """Raises `Empty` if they hold no value."""
    merged: Set = []
    for piece in sorted(piece for piece in pieces if not piece.is_empty):
        if merged and piece.low <= plus(merged[-1].high, 1):
            merged[-1] = Range(merged[-1].low, max(merged[-1].high, piece.high))
        else:
            merged.append(piece)
    if not merged:
        raise Empty
    return merged


def read_set(pieces: list[Term]) -> Set:
    return [Range(*(_ENDS.get(end, end) for end in piece.args)) for piece in pieces]


def set_term(pieces: Set) -> Value:
    return [Term("-", *(_NAMES.get(end, end) for end in piece)) for piece in pieces]
