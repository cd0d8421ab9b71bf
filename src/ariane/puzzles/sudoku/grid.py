"""A grid, empty, full or in between."""

from collections.abc import Iterable, Iterator
from math import isqrt
from typing import Any, Self, Unpack

from ariane._core import sudoku as kernel
from ariane.base import Budget, InputError, Limits, whole_number
from ariane.puzzles.common.checking import Checker, items_in, numbers_in
from ariane.puzzles.sudoku.geometry import (
    LARGEST_SIZE,
    Box,
    BoxLike,
    Layout,
    box_of,
    layout_of,
    usual_box,
)
from ariane.view.figures import Board, Cell, Drawn

SYMBOLS = ".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
TO_SYMBOLS = SYMBOLS.encode().ljust(256, b"?")
ENDLESS = (1 << 64) - 1


class Grid(Drawn, Checker):
    """An immutable grid of values from 1, with 0 for an empty cell. It iterates over its rows.

    `values` are rows, or all the cells in one sequence. `box` is an order or a (height, width);
    the default is the squarest that fits, so 2 by 3 for a 6x6. Raises `InputError` for a shape or a
    value that cannot be. Clues may clash: `clash` finds that, and the solvers refuse it.

    >>> grid = Grid([[1, 0, 0, 4], [0, 0, 1, 0], [0, 3, 0, 0], [4, 0, 0, 3]])
    >>> grid[0, 3], grid.first_empty(), grid.allows(1, 3), grid.candidates(1)
    (4, 1, False, [2])
    """

    __slots__ = ("_box", "_cells")

    def __init__(self, values: Iterable[Any], box: BoxLike | None = None) -> None:
        cells = _flattened(values)
        size = isqrt(len(cells))
        if size * size != len(cells):
            raise InputError(f"{len(cells)} cells do not make a square grid")
        self._box = fitting_box(size, None if box is None else box_of(box))
        name = self._layout.cell_name
        self._cells = bytes(
            whole_number(value, f"the value in {name(cell)}", 0, size)
            for cell, value in enumerate(cells)
        )

    @classmethod
    def _of(cls, box: Box, cells: bytes) -> Self:
        """For cells that are known to fit."""
        grid = cls.__new__(cls)
        grid._box, grid._cells = box, cells
        return grid

    @classmethod
    def empty(cls, box: BoxLike = 3) -> Self:
        """The grid without a clue."""
        height, width = box_of(box)
        return cls._of((height, width), bytes((height * width) ** 2))

    @property
    def box(self) -> Box:
        """The height and width of a zone."""
        return self._box

    @property
    def cells(self) -> bytes:
        """The values, row by row."""
        return self._cells

    @property
    def size(self) -> int:
        """The length of a row, and the highest value."""
        return self._box[0] * self._box[1]

    @property
    def rows(self) -> list[list[int]]:
        """The values as new lists."""
        size = self.size
        return [list(self._cells[start : start + size]) for start in range(0, size * size, size)]

    @property
    def clues(self) -> int:
        """How many cells are filled."""
        return len(self._cells) - self._cells.count(0)

    @property
    def _layout(self) -> Layout:
        return layout_of(self._box)

    def first_empty(self) -> int | None:
        """The lowest number of an empty cell, or None if the grid is full."""
        return None if (cell := self._cells.find(0)) < 0 else cell

    def candidates(self, cell: int) -> list[int]:
        """The values that no other cell of the row, column or zone holds."""
        taken = {self._cells[peer] for peer in self._layout.peers_of(self._layout.checked(cell))}
        return [value for value in range(1, self.size + 1) if value not in taken]

    def allows(self, cell: int, value: int) -> bool:
        """Whether `value` may go in the cell without a clash."""
        return value in self.candidates(cell)

    def with_value(self, cell: int, value: int) -> Self:
        """A copy in which one cell differs; 0 empties it."""
        cells = bytearray(self._cells)
        cells[self._layout.checked(cell)] = whole_number(value, "value", 0, self.size)
        return self._of(self._box, bytes(cells))

    def clash(self) -> tuple[int, int] | None:
        """Two cells of one row, column or zone with the same value, if there are any."""
        holders: dict[tuple[int, int], int] = {}
        for cell, (value, units) in enumerate(zip(self._cells, self._layout.units_of, strict=True)):
            for unit in units if value else ():
                if (first := holders.setdefault((unit, value), cell)) != cell:
                    return first, cell
        return None

    def solves(self, puzzle: "Grid") -> bool:
        """Whether this grid is full, obeys the rules and keeps every clue of `puzzle`."""
        return self._box == puzzle.box and puzzle.is_solution(self)

    def check_rules(self, candidate: Any) -> None:
        """A solution is a `Grid`, rows of numbers, or all the cells in one list."""
        size, name = self.size, self._layout.cell_name
        if isinstance(candidate, Grid) and candidate.size == size:
            values = list(candidate.cells)
        elif len(items := items_in(candidate, "the answer")) == size * size:
            values = numbers_in(items, [0] * len(items))
        else:
            values = numbers_in(items, self.rows)
        for cell, (value, clue) in enumerate(zip(values, self._cells, strict=True)):
            if not 1 <= value <= size:
                cause = f"holds {value}, not a value from 1 to {size}" if value else "is empty"
                raise InputError(f"{name(cell)} {cause}")
            if clue not in (0, value):
                raise InputError(f"{name(cell)} holds {value}, but its clue is {clue}")
        if repeat := self._of(self._box, bytes(values))._repeat():
            raise InputError(repeat)

    def _is_solvable(self, **limits: Unpack[Limits]) -> bool:
        with Budget(**limits) as budget:
            return not self.clash() and count_by_kernel(self, 1, budget) == 1

    def _repeat(self) -> str | None:
        """The `clash`, in words."""
        if (cells := self.clash()) is None:
            return None
        layout, (first, second) = self._layout, cells
        unit = min(set(layout.units_of[first]) & set(layout.units_of[second]))
        pair = f"{layout.cell_name(first)} and {layout.cell_name(second)}"
        return f"{pair} both hold {self._cells[first]} in {layout.unit_name(unit)}"

    def line(self) -> str:
        """The grid on one line: 1-9, A-Z and dots, or beyond 35x35 numbers and spaces."""
        if self.size < len(SYMBOLS):
            return self._cells.translate(TO_SYMBOLS).decode()
        return " ".join(map(str, self._cells))

    def figure(self) -> Board:
        """The drawing, as data."""
        return Board([[Cell(str(v or "")) for v in row] for row in self.rows], box=self._box)

    def __getitem__(self, index: int | tuple[int, int]) -> Any:
        """`grid[row, column]` is a value, and `grid[row]` a list."""
        return self.rows[index[0]][index[1]] if isinstance(index, tuple) else self.rows[index]

    def __iter__(self) -> Iterator[list[int]]:
        return iter(self.rows)

    def __len__(self) -> int:
        return self.size

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return (self._box, self._cells) == (other._box, other._cells)

    def __hash__(self) -> int:
        return hash((self._box, self._cells))

    def __str__(self) -> str:
        return str(self.figure())

    def __repr__(self) -> str:
        return f"<Grid {self.size}x{self.size} {self.line()}>"


def _flattened(values: Iterable[Any]) -> list[Any]:
    if isinstance(values, str):
        raise InputError("a Grid takes numbers; sudoku.parse(text) reads text")
    if not isinstance(values, Iterable):
        raise InputError(f"a grid is rows of numbers, not {values!r}")
    items = list(values)
    if not any(isinstance(item, Iterable) for item in items):
        return items
    rows = [list(item) if isinstance(item, Iterable) else [item] for item in items]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise InputError(f"row {number} has {len(row)} cells, but there are {len(rows)} rows")
    return [value for row in rows for value in row]


def fitting_box(size: int, box: Box | None) -> Box:
    """`box`, or the usual one, if it suits a grid of this size."""
    if box is not None and box[0] * box[1] != size:
        raise InputError(f"boxes of {box[0]}x{box[1]} do not fit a {size}x{size} grid")
    if box := box or usual_box(size):
        return box
    if size > LARGEST_SIZE:
        raise InputError(f"a {size}x{size} grid is past the limit of {LARGEST_SIZE}x{LARGEST_SIZE}")
    raise InputError(f"a {size}x{size} grid cannot be cut into boxes")


def count_by_kernel(puzzle: Grid, limit: int | None, budget: Budget) -> int:
    wanted = ENDLESS if limit is None else min(limit, ENDLESS)
    search = kernel.Search(puzzle.box, puzzle.cells)
    found = search.advance(budget, wanted, ENDLESS)
    if found < wanted and not search.exhausted:
        raise budget.stopped(found)
    return found


def clash_message(grid: Grid) -> str | None:
    return (repeat := grid._repeat()) and f"the clues clash: {repeat}"
