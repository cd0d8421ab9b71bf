"""Sets of integers as ascending intervals, and the integer codes of values that are not numbers."""

import bisect
import operator
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice
from numbers import Integral
from typing import Any, TypeAlias

from ariane.base import InputError
from ariane.base.errors import MisuseError

Domain: TypeAlias = Sequence[tuple[int, int]]

LARGEST = 2**62
MOST_LISTED = 10_000_000
_MOST_STEPS = 100_000
FIRST_CODE = 2**53


def is_long_stride(values: object) -> bool:
    """Whether `values` is a range with a step that is better kept as arithmetic than listed."""
    return isinstance(values, range) and abs(values.step) > 1 and bool(values[_MOST_STEPS:])


def domain_of(values: Iterable[Any]) -> Domain:
    if isinstance(values, range) and abs(values.step) == 1:
        return (hull(values),) if values else ()
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise MisuseError(
            f"a domain is an iterable of integers, such as range(9) or [2, 3, 5], not {values!r}"
        )
    numbers = list(map(_integer, islice(values, MOST_LISTED + 1)))
    if len(numbers) > MOST_LISTED:
        raise InputError(f"a listed domain has at most {MOST_LISTED:,} values; give a range")
    intervals: list[tuple[int, int]] = []
    for number in sorted(numbers):
        if intervals and number <= intervals[-1][1] + 1:
            intervals[-1] = (intervals[-1][0], number)
        else:
            intervals.append((number, number))
    return tuple(intervals)


def check_not_bounds(domain: Any, after: tuple[Any, ...]) -> None:
    """Refuse `(0, 9)` and `0, 9`, which other libraries read as all the integers from 0 to 9."""
    pair = (domain, after[0]) if after else domain
    if isinstance(pair, tuple) and len(pair) == 2 and all(isinstance(n, Integral) for n in pair):
        low, high = map(int, pair)
        if after or high > low + 1:
            span = f"range({low}, {high + 1})" if low else f"range({high + 1})"
            raise MisuseError(
                f"a domain is not a pair of bounds: write {span} for {low} to {high}, "
                f"or {{{low}, {high}}} for those two values"
            )
    if after:
        raise MisuseError('a domain is one argument, as in m.int(range(10), name="x")')


def _integer(value: Any) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise MisuseError(
            f"a domain holds integers, not {value!r}; for other values use m.choice(values)"
        ) from None


def hull(values: range) -> tuple[int, int]:
    return min(values[0], values[-1]), max(values[0], values[-1])


def members(domain: Domain) -> Iterator[int]:
    return chain.from_iterable(range(low, high + 1) for low, high in domain)


def size_of(domain: Domain) -> int:
    return sum(high - low + 1 for low, high in domain)


def contains(domain: Domain, value: int) -> bool:
    place = bisect.bisect_left(domain, value, key=operator.itemgetter(1))
    return place < len(domain) and domain[place][0] <= value


def intersection(first: Domain, second: Domain) -> Domain:
    if len(first) > len(second):
        first, second = second, first
    common = []
    for low, high in first:
        place = bisect.bisect_left(second, low, key=operator.itemgetter(1))
        while place < len(second) and second[place][0] <= high:
            common.append((max(low, second[place][0]), min(high, second[place][1])))
            place += 1
    return tuple(common)


def domain_text(domain: Domain, most: int = 8) -> str:
    pieces = [str(low) if low == high else f"{low}..{high}" for low, high in domain[:most]]
    return ", ".join(pieces + ["…"] * (len(domain) > most))


class Codes:
    """A model's numbering of any hashable values. An integer is its own code."""

    def __init__(self) -> None:
        self._codes: dict[Hashable, int] = {}
        self._values: list[Hashable] = []

    def encode(self, value: Any) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if hasattr(value, "__index__") and abs(operator.index(value)) < FIRST_CODE:
            return operator.index(value)
        try:
            code = self._codes.setdefault(value, FIRST_CODE + len(self._values))
        except TypeError:
            raise MisuseError(
                f"{value!r} cannot be the value of a choice: it is not hashable (use a tuple)"
            ) from None
        if code == FIRST_CODE + len(self._values):
            self._values.append(value)
        return code

    def knows(self, value: Any) -> bool:
        try:
            return value in self._codes
        except TypeError:
            return False

    def decode(self, code: int) -> Hashable:
        return self._values[code - FIRST_CODE] if code >= FIRST_CODE else code
