"""Magic squares, and the lines and symmetries of any square."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import Any, TypeVar

from ariane.base import InputError, Phrase, whole_number
from ariane.puzzles.common.numbers import cell_of, flattened, in_rows
from ariane.puzzles.common.strategy import Query, Strategy
from ariane.puzzles.magic.constructions import LARGEST, NO_ORDER_TWO, construct
from ariane.puzzles.magic.figure import MagicFigure
from ariane.view import Board, Figure

T = TypeVar("T")


class MagicSquare(MagicFigure):
    """1 to n² in n rows, so that rows, columns and both diagonals have the same sum.

    `given` is n rows with 0 or None for an empty cell. A number that is out of range or given
    twice raises `InputError`. From order 5, `solve` constructs its answer, unless it is given
    cells, a seed or a method.

    >>> MagicSquare(3).solve().solution
    [[2, 7, 6], [9, 5, 1], [4, 3, 8]]
    >>> MagicSquare(4, distinct=True).count()
    880
    """

    def __init__(
        self, n: int, *, given: Iterable[Iterable[int | None]] | None = None, distinct: bool = False
    ) -> None:
        self.n = n = whole_number(n, "the order", 1, LARGEST)
        super().__init__(n * n, n * (n * n + 1) // 2, distinct)
        if given is not None:
            self.given = self._checked(given)
            self.obstacle = self._line_out_of_reach()
        if n == 2:
            self.obstacle = NO_ORDER_TWO

    def lines(self) -> dict[str, list[int]]:
        return lines_of(in_rows(range(self.size), self.n))

    def symmetries(self) -> list[list[int]]:
        return [flattened(image) for image in symmetries(in_rows(range(self.size), self.n))]

    def decode(self, values: Any) -> list[list[int]]:
        return in_rows(values, self.n)

    def draw(self, solution: list[Any]) -> Figure:
        entries = enumerate(chain(*solution))
        cells = [cell_of(entry, "given" * (cell in self.given)) for cell, entry in entries]
        return Board(in_rows(cells, self.n))

    def _is_constructed(self, query: Query) -> bool:
        return self.n >= 5 and not self.given and query.seed is None

    strategies = (
        Strategy(
            "a construction", _is_constructed, find=lambda s, _: construct(s.n), essential=True
        ),
        *MagicFigure.strategies,
    )

    def _checked(self, given: Iterable[Iterable[int | None]]) -> dict[int, int]:
        rows = _rows_of(given)
        if len(rows) != self.n:
            raise InputError(f"the order is {self.n} but {len(rows)} rows are given")

        def place(cell: int) -> str:
            return f"row {cell // self.n}, column {cell % self.n}"

        cells: dict[int, int] = {}
        for cell, entry in enumerate(chain(*rows)):
            if entry is None:
                continue
            number = whole_number(entry, f"the number in {place(cell)}", 0, self.size)
            if number and (other := cells.setdefault(number, cell)) != cell:
                raise InputError(f"{number} is given twice: in {place(other)} and {place(cell)}")
        return {cell: number for number, cell in cells.items()}

    def _line_out_of_reach(self) -> str | None:
        """A line that even the least spare numbers overfill, or that the greatest cannot fill."""
        spare = sorted(set(range(1, self.size + 1)).difference(self.given.values()))
        for name, line in self.lines().items():
            numbers = [self.given[cell] for cell in line if cell in self.given]
            empty, missing = self.n - len(numbers), self.total - sum(numbers)
            if not sum(spare[:empty]) <= missing <= sum(spare[len(spare) - empty :]):
                return f"the numbers given in {name} cannot be completed to {self.total}"
        return None


def _rows_of(square: Iterable[Iterable[T]]) -> list[list[T]]:
    try:
        rows = [list(row) for row in square]
    except TypeError:
        raise InputError(f"a square is a list of rows, not {square!r}") from None
    for number, row in enumerate(rows):
        if len(row) != len(rows):
            raise InputError(
                f"a square of {len(rows)} rows needs {len(rows)} cells in each, "
                f"but row {number} has {len(row)}"
            )
    return rows


def symmetries(square: Iterable[Iterable[T]]) -> list[list[list[T]]]:
    """The eight images of a square: its four turns, itself first, then their mirror images.

    >>> symmetries([[1, 2], [3, 4]])[1]
    [[3, 1], [4, 2]]
    """
    turns = [_rows_of(square)]
    for _ in range(3):
        turns.append([list(row) for row in zip(*reversed(turns[-1]), strict=True)])
    return turns + [[row[::-1] for row in turn] for turn in turns]


def diagonal_sums(square: Iterable[Iterable[int]], offset: int = 0) -> tuple[int, int]:
    """The sums of the falling and the rising diagonal, moved `offset` columns to the right.

    An offset diagonal wraps round. In a pandiagonal square all of them have the magic sum.

    >>> square = [[2, 7, 6], [9, 5, 1], [4, 3, 8]]
    >>> diagonal_sums(square), diagonal_sums(square, 1)
    ((15, 15), (12, 6))
    """
    rows = _rows_of(square)
    n, offset = len(rows), whole_number(offset, "offset", None)
    falling = sum(row[(i + offset) % n] for i, row in enumerate(rows))
    rising = sum(row[(n - 1 - i + offset) % n] for i, row in enumerate(rows))
    return falling, rising


def lines_of(square: list[list[Any]]) -> dict[str, list[Any]]:
    """The rows, the columns and the two diagonals, by name."""
    return {
        **{Phrase("row {}", i): row for i, row in enumerate(square)},
        **{Phrase("column {}", i): [row[i] for row in square] for i in range(len(square))},
        Phrase("the falling diagonal"): [row[i] for i, row in enumerate(square)],
        Phrase("the rising diagonal"): [row[-1 - i] for i, row in enumerate(square)],
    }
