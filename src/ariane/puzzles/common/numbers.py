"""Grids of numbers: their rows, their symmetries, and how they look while some are still open."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import permutations, product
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


def box_symmetries(cells: Iterable[tuple[int, ...]]) -> list[list[int]]:
    """Where each symmetry of a rectangle or a cube sends each of its cells; the identity is first.

    Cells are numbered as they come. A symmetry may exchange axes of equal length, and reverse axes.
    """
    numbers = {cell: number for number, cell in enumerate(cells)}
    corner = max(numbers)
    axes = []  # for each axis, every cell's coordinate: as it is, and reversed
    for last, *axis in zip(corner, *numbers, strict=True):
        axes.append((axis, [last - x for x in axis]))
    return [
        [numbers[cell] for cell in zip(*image, strict=True)]
        for exchanged in permutations(axes)
        if tuple(max(axis) for axis, _ in exchanged) == corner
        for image in product(*exchanged)
    ]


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
