"""The model of a knight's tour, and what is known to forbid one."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, product
from random import Random
from typing import Any

import ariane as ar
from ariane.base import Budget, InputError, Phrase, whole_number
from ariane.parallel.progress import Estimate
from ariane.puzzles.common.checking import check_unrepeated, numbers_in
from ariane.puzzles.common.numbers import box_symmetries, in_rows
from ariane.puzzles.common.puzzle import Puzzle
from ariane.puzzles.common.strategy import Query, Strategy
from ariane.puzzles.common.symmetry import by_symmetry, changed
from ariane.puzzles.knight.stitching import stitched
from ariane.puzzles.knight.sweeping import swept
from ariane.view import Board, Cell, Figure

Square = tuple[int, int]

MOST_SQUARES = 1_000_000
MOST_SQUARES_MODELLED = 2500
_MOST_SQUARES_SEARCHED = 30
_ATTEMPTS = 30
_WIDEST_SWEPT = 4
_SAMPLE_LENGTHS = {3: (16, 32, 64), 4: (6, 8, 12)}  # by width; they take a second or two
_LEAPS = [(-2, -1), (-1, -2), (1, -2), (2, -1), (-2, 1), (-1, 2), (1, 2), (2, 1)]


class KnightsTour(Puzzle[list[Square]]):
    """A tour lists every (row, column) once, each a knight's move from the one before.

    A `closed` tour ends a move away from its start. Tours differ if their lists do, so a closed
    loop counts twice for each square that it may `start` from. With `distinct`, tours that a
    symmetry of the board maps to each other count as one.

    >>> KnightsTour(5).count(), KnightsTour(5, start=(2, 2)).count()
    (1728, 64)
    >>> KnightsTour(5, closed=True).solve().reason
    'a knight changes colour at each move, so a closed tour needs an even number of squares'
    """

    def __init__(
        self,
        rows: int,
        columns: int | None = None,
        *,
        closed: bool = False,
        start: Sequence[int] | None = None,
        distinct: bool = False,
    ) -> None:
        self.rows = whole_number(rows, "the number of rows", 1)
        self.columns = whole_number(rows if columns is None else columns, "the columns", 1)
        self.size = whole_number(self.rows * self.columns, "the number of squares", 1, MOST_SQUARES)
        self._width, self._length = sorted((self.rows, self.columns))
        self.notation = self.rows, self.columns
        self.closed = closed
        self.start = None if start is None else self._checked(start)
        self.distinct = distinct
        self.obstacle = self._closed_obstacle() if closed else self._open_obstacle()

    def model(self) -> tuple[ar.Model, Any]:
        """Each square has a successor. One more, off the board, leads from the end to the start."""
        size = whole_number(self.size, "the squares of a searched board", 1, MOST_SQUARES_MODELLED)
        moves = self._moves(Budget())
        starts = range(size) if self.start is None else [self._number(*self.start)]
        m = ar.Model()
        after = [m.int([*moves[i], size], name=f"after{self._square(i)}") for i in range(size)]
        first = m.int(starts, name="start")
        m.add(ar.circuit([*after, first]), name=Phrase("one tour"))
        for square, successor in enumerate(after):
            if self.closed:
                returns = ar.implies(successor == size, first.is_in(moves[square]))
                m.add(returns, name=Phrase("closed"))
            elif self._bad_end(*self._square(square)):
                m.add(successor != size, first != square, name=Phrase("the ends"))
        # A symmetry that leaves the start in place moves the second square, so these two decide.
        for image, square in product(self._symmetries()[1:] if self.distinct else [], starts):
            if image[square] < square:
                m.add(first != square, name=Phrase("symmetry"))
            elif image[square] == square:
                mirrored = [other for other in moves[square] if image[other] < other]
                least = ar.implies(first == square, ~after[square].is_in(mirrored))
                m.add(least, name=Phrase("symmetry"))
        return m, [*after, first]

    def decode(self, values: Any) -> list[Square]:
        tour, square = [], values[-1]
        while square != self.size:
            tour.append(self._square(square))
            square = values[square]
        return tour

    def check_rules(self, candidate: Any) -> None:
        numbers = numbers_in(candidate, [[0, 0]] * self.size)
        tour = list(zip(numbers[::2], numbers[1::2], strict=True))
        for row, column in tour:
            if not (0 <= row < self.rows and 0 <= column < self.columns):
                raise InputError(f"{row, column} is off the board")
        if self.start not in (None, tour[0]):
            raise InputError(f"the tour must start from {self.start}, not {tour[0]}")
        for step, (a, b) in enumerate(pairwise(tour + tour[:1] if self.closed else tour), 1):
            if abs((a[0] - b[0]) * (a[1] - b[1])) != 2:
                name = "the step that closes the tour" if step == self.size else f"step {step}"
                raise InputError(f"{name}, from {a} to {b}, is not a knight's move")
        check_unrepeated(tour)

    def draw(self, solution: Sequence[Square]) -> Board:
        """The board, with the squares numbered in the order of the tour."""
        cells = [Cell()] * self.size
        for step, (row, column) in enumerate(solution, 1):
            cells[row * self.columns + column] = Cell(str(step), "given" * (step == 1))
        path = list(solution)
        if self.closed and len(path) == self.size:
            path.append(path[0])
        return Board(in_rows(cells, self.columns), chequered=True, path=path)

    def draw_state(self, domains: Any) -> Figure:
        """The tour as far as it is settled from its start, and an arrow for each other move."""
        settled = {square: left[0] for square, left in enumerate(domains) if len(left) == 1}
        path, square = [], self.size
        while (square := settled.pop(square, self.size)) != self.size:
            path.append(self._square(square))
        rows = [list(row) for row in self.draw(path).rows]
        for square, successor in settled.items():
            (row, column), (next_row, next_column) = self._square(square), self._square(successor)
            arrow = "↖↗↙↘"[2 * (next_row > row) + (next_column > column)]
            rows[row][column] = Cell("end" if successor == self.size else arrow)
        return Board(rows, chequered=True, path=path)

    def _by_stitching(self, query: Query) -> list[Square] | None:
        rng, moves = Random(query.seed or 0), self._moves(query.budget)
        start = self._number(*self.start or (0, 0))
        for _ in range(_ATTEMPTS):
            end = None if self._closed_obstacle() is None else self._some_end(start, rng)
            if path := stitched(moves, start, end, rng, query.budget):
                return [self._square(number) for number in query.budget.paced(path)]
        return None

    def _some_end(self, start: int, rng: Random) -> int:
        """A square where an open tour from `start` may well end."""
        colour = (sum(self._square(start)) + self.size - 1) % 2
        while True:
            square = self._square(end := rng.randrange(self.size))
            if end != start and sum(square) % 2 == colour and not self._bad_end(*square):
                return end

    def _is_narrow(self, query: Query) -> bool:
        return 3 <= self._width <= _WIDEST_SWEPT

    def _by_sweep(self, query: Query) -> int:
        budget = query.budget
        end_on: list[tuple[bool, ...]] = []
        for square in map(self._square, budget.paced(range(self.size))):
            end_on.append((False,) if self.closed or self._bad_end(*square) else (False, True))
        if self.start is not None and not self.closed:
            end_on[self._number(*self.start)] = (True,)
        tours = swept(self._moves(budget), end_on, budget)
        if self.closed:  # the sweep counts a loop once, and a path once for both its directions
            tours *= 2
        if self.start is None:
            tours *= self.size if self.closed else 2
        # Only the identity leaves a tour as it is.
        return tours // len(self._symmetries()) if self.distinct else tours

    def _extrapolated(self, query: Query) -> Estimate:
        """Counts grow with the length n like k·gⁿ·nᵖ. Three short boards give k, g and p."""
        width, length, budget = self._width, self._length, query.budget
        lengths = a, b, c = [n + length % 2 for n in _SAMPLE_LENGTHS[width]]
        if length <= c:
            return Estimate(self._by_sweep(query), budget.stats.nodes, budget.seconds_used())
        x, y, z = (math.log2(self._shortened(n)._by_sweep(query)) for n in lengths)
        ab, bc = math.log2(b / a), math.log2(c / b)
        growth = ((z - y) * ab - (y - x) * bc) / ((c - b) * ab - (b - a) * bc)
        power = (z - y - growth * (c - b)) / bc
        bits = z + growth * (length - c) + power * math.log2(length / c)
        work = (length - width) / sum(n - width for n in lengths)  # the first columns cost little
        tours = int(2 ** (bits % 1 + 52)) << int(bits) >> 52  # 2**bits would overflow a float
        nodes, seconds = int(work * budget.stats.nodes), work * budget.seconds_used()
        return Estimate(tours, nodes, seconds, exact=False)

    def _shortened(self, length: int) -> KnightsTour:
        """The start keeps its colour, and roughly its place along the board."""
        start = self.start
        if start is not None:
            across, along = start if self.columns > self.rows else start[::-1]
            along = min(along, self._length - 1 - along)
            start = across, max(min(along, 2), along * length // self._length) // 2 * 2 + along % 2
        return KnightsTour(
            self._width, length, closed=self.closed, start=start, distinct=self.distinct
        )

    def _starts_anywhere(self, query: Query) -> bool:
        """An open tour has several classes of starts, and a journal holds only one search."""
        is_free = self.start is None and not self.distinct
        return is_free and (self.closed or query.parallel.checkpoint is None)

    def _classes_of_starts(self) -> list[tuple[KnightsTour, int]]:
        """Squares that are alike start equally many tours, and in a closed tour all are alike."""
        images = zip(*self._symmetries(), strict=True)
        classes = Counter([0] * self.size if self.closed else map(min, images))
        return [
            (changed(self, start=self._square(number)), alike)
            for number, alike in classes.items()
            if self.closed or not self._bad_end(*self._square(number))
        ]

    strategies = (
        Strategy(
            "stitching",
            lambda tour, _: tour.size > _MOST_SQUARES_SEARCHED,
            find=_by_stitching,
            essential=lambda tour: tour.size > 400,
        ),
        Strategy("a sweep", _is_narrow, count=_by_sweep, estimate=_extrapolated, essential=True),
        by_symmetry(_classes_of_starts, _starts_anywhere),
        *Puzzle.strategies,
    )

    # Squares are numbered across the short side, so that neighbours have close numbers.

    def _number(self, row: int, column: int) -> int:
        wide = self.columns > self.rows
        return column * self.rows + row if wide else row * self.columns + column

    def _square(self, number: int) -> Square:
        if self.columns > self.rows:
            return number % self.rows, number // self.rows
        return divmod(number, self.columns)

    def _moves(self, budget: Budget) -> list[list[int]]:
        return [
            sorted(
                self._number(row + down, column + across)
                for down, across in _LEAPS
                if 0 <= row + down < self.rows and 0 <= column + across < self.columns
            )
            for row, column in map(self._square, budget.paced(range(self.size)))
        ]

    def _symmetries(self) -> list[list[int]]:
        """Where each symmetry that keeps the start sends each square; the identity is first."""
        images = box_symmetries(map(self._square, range(self.size)))
        kept = [] if self.start is None else [self._number(*self.start)]
        return [image for image in images if all(image[square] == square for square in kept)]

    def _checked(self, start: Sequence[int]) -> Square:
        try:
            row, column = start
        except (TypeError, ValueError):
            raise InputError(f"the start is a row and a column, as 0,0, not {start!r}") from None
        return (
            whole_number(row, "the row of the start", 0, self.rows - 1),
            whole_number(column, "the column of the start", 0, self.columns - 1),
        )

    def _closed_obstacle(self) -> str | None:
        """Schwenk (1991) proved that there are no others."""
        if self.size % 2:
            return (
                "a knight changes colour at each move, "
                "so a closed tour needs an even number of squares"
            )
        if 4 in (self.rows, self.columns):
            return (
                "on a board 4 squares wide a closed tour would have to alternate between outer "
                "and inner lines, and so miss the outer squares of one colour"
            )
        if self._width == 3 and self._length < 10:
            return "a board 3 squares wide must be at least 10 long for a closed tour"
        return self._unreachable()

    def _open_obstacle(self) -> str | None:
        return self._unreachable() or (self._bad_end(*self.start) if self.start else None)

    def _unreachable(self) -> str | None:
        if self.size > 1 and (self._width < 3 or self.size == 9):
            return f"a knight cannot reach every square of a {self.rows}x{self.columns} board"
        return None

    def _bad_end(self, row: int, column: int) -> str | None:
        """Why no open tour starts or ends here, if a count of colours shows it."""
        if self.size % 2 and (row + column) % 2:
            return "a tour of an odd number of squares starts on the colour of the corners"
        if (self.rows == 4 and row in (1, 2)) or (self.columns == 4 and column in (1, 2)):
            return "on a board 4 squares wide, a tour starts on one of the two outer lines"
        return None
