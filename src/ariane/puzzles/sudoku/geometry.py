"""Where things are: cells, rows, columns and zones, for each shape of box.

Cells are numbered row by row from 0. A *unit* is a row, a column or a zone: it holds each value
once. Two cells of one unit are *peers*.
"""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from math import isqrt
from typing import TypeAlias

from ariane.base import InputError, Phrase, whole_number

Box: TypeAlias = tuple[int, int]
BoxLike: TypeAlias = int | str | Sequence[int]

LARGEST_SIZE = 64

_UNITS = (Phrase("row"), Phrase("column"), Phrase("box"))


def box_of(box: BoxLike) -> Box:
    """The height and width of a box given as 3, (2, 3) or "2x3"."""
    if isinstance(box, str):
        if not (match := re.fullmatch(r"\s*(\d{1,9})(?:\s*[xX×]\s*(\d{1,9}))?\s*", box)):
            raise InputError(f"a box is written 3, or 2x3 for 2 rows of 3 cells, not {box!r}")
        box = (int(match[1]), int(match[2] or match[1]))
    sides = box if isinstance(box, Sequence) else (box, box)
    if len(sides) != 2:
        raise InputError(f"a box is an order or a (height, width) pair, not {box!r}")
    height, width = (whole_number(side, "a box's side", 2) for side in sides)
    if (size := height * width) > LARGEST_SIZE:
        raise InputError(
            f"boxes of {height}x{width} make a {size}x{size} grid; "
            f"the limit is {LARGEST_SIZE}x{LARGEST_SIZE}"
        )
    return height, width


@cache
def usual_box(size: int) -> Box | None:
    """The squarest box of a size, lying on its long side; None if no grid has that size."""
    if size > LARGEST_SIZE:
        return None
    heights = (height for height in range(isqrt(size), 1, -1) if size % height == 0)
    return next(((height, size // height) for height in heights), None)


class Layout:
    """Tables for one shape of box. Units are numbered rows first, then columns, then zones."""

    def __init__(self, box: Box) -> None:
        height, width = box
        self.size = size = height * width
        self.cells = range(size * size)
        self.units_of = [
            (row, size + column, 2 * size + row // height * height + column // width)
            for row in range(size)
            for column in range(size)
        ]
        self.units: list[list[int]] = [[] for _ in range(3 * size)]
        for cell, units in enumerate(self.units_of):
            for unit in units:
                self.units[unit].append(cell)

    def peers_of(self, cell: int) -> list[int]:
        return sorted({peer for unit in self.units_of[cell] for peer in self.units[unit]} - {cell})

    @cached_property
    def peers(self) -> list[list[int]]:
        return [self.peers_of(cell) for cell in self.cells]

    def cell_name(self, cell: int) -> str:
        """As players write it: r1c1 is the top left corner."""
        return f"r{cell // self.size + 1}c{cell % self.size + 1}"

    def unit_name(self, unit: int) -> str:
        return Phrase("{} {}", _UNITS[unit // self.size], unit % self.size + 1)

    def checked(self, cell: int) -> int:
        return whole_number(cell, "a cell's number", 0, len(self.cells) - 1)


@cache
def layout_of(box: Box) -> Layout:
    return Layout(box)


def cell_number(box: BoxLike, row: int, column: int) -> int:
    """The number of a cell; all count from 0. `InputError` if it lies outside the grid.

    >>> cell_number(3, 4, 1)
    37
    """
    size = layout_of(box_of(box)).size
    row = whole_number(row, "row", 0, size - 1)
    return row * size + whole_number(column, "column", 0, size - 1)


def coordinates(box: BoxLike, cell: int) -> tuple[int, int]:
    """The row and the column of a cell.

    >>> coordinates(3, 37)
    (4, 1)
    """
    layout = layout_of(box_of(box))
    return divmod(layout.checked(cell), layout.size)


def zone(box: BoxLike, cell: int) -> list[int]:
    """The cells of the zone (the box) that holds `cell`, in order.

    >>> zone(3, 4)
    [3, 4, 5, 12, 13, 14, 21, 22, 23]
    """
    layout = layout_of(box_of(box))
    return list(layout.units[layout.units_of[layout.checked(cell)][2]])


def zones(box: BoxLike) -> list[list[int]]:
    """The cells of every zone, from the top left.

    >>> zones(2)
    [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]]
    """
    layout = layout_of(box_of(box))
    return [list(cells) for cells in layout.units[2 * layout.size :]]


def conflict_graph(box: BoxLike) -> dict[int, list[int]]:
    """For each cell, those that share its row, column or zone. A solution colours this graph.

    >>> conflict_graph(2)[0]
    [1, 2, 3, 4, 5, 8, 12]
    """
    layout = layout_of(box_of(box))
    return {cell: layout.peers_of(cell) for cell in layout.cells}
