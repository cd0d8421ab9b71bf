"""Reads the numbers that users give for places and arcs."""

import math
from collections.abc import Mapping
from decimal import Decimal
from itertools import chain
from numbers import Real
from typing import Any, TypeAlias

from ariane.base import InputError
from ariane.base.errors import MisuseError
from ariane.cp.decimals import WHOLE, Scale
from ariane.cp.expressions import Node, is_collection, number, on_one_scale, plain
from ariane.cp.labels import by_number

LARGEST_AMOUNT = 2**40
Window: TypeAlias = tuple[int | None, int | None]


def constant(value: Any, name: str) -> int:
    if isinstance(value, Node):
        raise MisuseError(f"{name} is a constant, not `{value}`")
    try:
        whole = number(value)
    except InputError:
        if not isinstance(value, float) or math.isfinite(value):
            fix = "round it, in a smaller unit if need be"
        elif name.count("[") == 2:
            fix = "to bar the way from place i to place j, give 0 and add r.next[i] != j"
        else:
            fix = "fill in the missing number"
        raise MisuseError(f"{name} is {value!r}, which is no integer; {fix}") from None
    assert isinstance(whole, int)
    if abs(whole) > LARGEST_AMOUNT:
        raise InputError(f"{name} goes beyond ±2**40; use a larger unit")
    return whole


def one_each(given: Any, places: int, name: str) -> list[Any]:
    if not is_collection(given) or isinstance(given, Mapping | set | frozenset):
        raise MisuseError(f"{name} is a list with an item for each place, not {given!r}")
    items = by_number(given, name)
    if len(items) != places:
        raise InputError(
            f"{name} has {len(items)} items, but there are {places} places; the depot comes first"
        )
    return items


def by_place(given: Any, places: int, name: str) -> list[int]:
    items = one_each(given, places, name)
    if set(map(type, items)) == {int} and max(-min(items), max(items)) <= LARGEST_AMOUNT:
        return items
    return [constant(item, f"{name}[{i}]") for i, item in enumerate(items)]


def by_place_or_arc(given: Any, places: int, name: str) -> tuple[list[int], list[list[int]]]:
    """A number for each place, or else a row for each, with 0 on the diagonal. One is empty."""
    items = one_each(given, places, name)
    if not any(map(is_collection, items)):
        return by_place(items, places, name), []
    rows = [one_each(row, places, f"{name}[{i}]") for i, row in enumerate(items)]
    for i, row in enumerate(rows):
        row[i] = 0
    return [], [by_place(row, places, f"{name}[{i}]") for i, row in enumerate(rows)]


def scaled_amounts(given: Any, places: int) -> tuple[list[int], list[list[int]], Scale]:
    """The same for numbers that may have decimals, which become integers over a common scale."""
    items = one_each(given, places, "amounts")
    nested = any(map(is_collection, items))
    rows = (
        [one_each(row, places, f"amounts[{i}]") for i, row in enumerate(items)]
        if nested
        else [items]
    )
    for i, row in enumerate(rows if nested else ()):
        row[i] = 0
    cells, scale = list(chain.from_iterable(rows)), WHOLE
    if set(map(type, cells)) != {int} and all(
        isinstance(x, Real | Decimal) and abs(float(x)) <= LARGEST_AMOUNT for x in cells
    ):
        wholes, scale = on_one_scale(cells)
        if max(abs(x) for x in wholes if isinstance(x, int)) > LARGEST_AMOUNT:
            raise InputError("the amounts have too many digits; round them, as in round(km, 3)")
        rows = [wholes[i : i + places] for i in range(0, len(wholes), places)]
    return *by_place_or_arc(rows if nested else rows[0], places, "amounts"), scale


def windows_of(given: Any, places: int) -> list[Window]:
    items = one_each(given, places, "windows")
    return [_window(item, f"windows[{i}]") for i, item in enumerate(items)]


def _window(given: Any, name: str) -> Window:
    if given is None:
        return None, None
    if isinstance(given, range) and given.step == 1:
        given = given.start, given.stop - 1
    ordered = is_collection(given) and not isinstance(given, Mapping | set | frozenset | range)
    ends = list(plain(given)) if ordered else []
    if len(ends) != 2:
        raise MisuseError(f"{name} is (earliest, latest) or None, not {given!r}")
    opens, closes = (
        None if end is None or (isinstance(end, float) and end == endless) else constant(end, name)
        for end, endless in zip(ends, (-math.inf, math.inf), strict=True)
    )
    if opens is not None and closes is not None and opens > closes:
        raise InputError(f"{name} opens at {opens}, after it closes at {closes}")
    return opens, closes
