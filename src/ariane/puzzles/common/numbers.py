"""Nested lists of numbers, and how they look while some are still open."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from ariane.view import Board, Cell

_MOST_NOTES = 25


def flattened(nested: Iterable[Any]) -> list[Any]:
    """The numbers of equally deep lists, in reading order."""
    items = list(nested)
    while items and all(isinstance(i, Iterable) and not isinstance(i, str) for i in items):
        items = [inner for item in items for inner in item]
    return items


def in_rows(items: Sequence[Any], width: int) -> list[list[Any]]:
    return [list(items[start : start + width]) for start in range(0, len(items), width)]


def cell_of(entry: int | Sequence[int], role: str = "", digits: int = 1) -> Cell:
    """`entry` is a number, or the values that it may still take."""
    values = entry if isinstance(entry, Sequence) else [entry]
    return _cell(tuple(values) if len(values) <= _MOST_NOTES else (), role, digits)


@lru_cache(1 << 14)
def _cell(values: tuple[int, ...], role: str, digits: int) -> Cell:
    texts = tuple(str(value).zfill(digits) for value in values)
    return Cell(texts[0], role) if len(texts) == 1 else Cell(notes=texts)


def board_of(rows: Iterable[Iterable[Any]], caption: str = "", digits: int = 1) -> Board:
    return Board([[cell_of(entry, "", digits) for entry in row] for row in rows], caption=caption)
