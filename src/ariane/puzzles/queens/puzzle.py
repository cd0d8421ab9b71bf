"""The queens' model, and the choice of a method for each question."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import ariane as ar
from ariane.base import InputError, Result, Stopped
from ariane.base.arguments import whole_number
from ariane.puzzles.common.chessboard import (
    EMPTY,
    drawing,
    keep_least_image,
    least_image,
    placed,
)
from ariane.puzzles.common.independent import Bits, sets_of_size
from ariane.puzzles.common.puzzle import Puzzle
from ariane.puzzles.common.run import Run, found
from ariane.puzzles.common.tracing import BranchTracer
from ariane.puzzles.queens import board, counting, textbook
from ariane.puzzles.queens.repair import repaired
from ariane.view import Figure

LARGEST_FOR = {
    "auto": 1_000_000,
    "naive": 500,
    "purge": 500,
    "wipe-out": 500,
    "independent-set": 100,
    "propagate": 5000,
}
_LARGEST_IN_ORDER = 13  # up to here the textbook finds the very first solution in milliseconds
_LARGEST_SWEPT = 20  # past this, the kernel's fixed order is slow to reach even a few solutions


class Queens(Puzzle[list[int]]):
    """n queens on a board of n columns and n rows.

    `given` holds a row, or -1, for each column; given queens that attack each other raise
    `InputError`. With `distinct`, solutions that a turn or a reflection maps to each other count
    as one, and the least of them is shown.

    >>> Queens(8).solve().solution
    [0, 4, 7, 5, 2, 6, 1, 3]
    >>> Queens(8).count(), Queens(8, distinct=True).count()
    (92, 12)
    """

    methods = tuple(LARGEST_FOR)

    def __init__(
        self, n: int, *, given: Iterable[int] | None = None, distinct: bool = False
    ) -> None:
        self.n = whole_number(n, "the number of queens", 1, LARGEST_FOR["auto"])
        self.given = board.checked_board(self.n, given)
        self.distinct = distinct
        self._empty = self.given.count(EMPTY) == self.n

    def model(self) -> tuple[ar.Model, Any]:
        self._check_size("propagate")
        n = self.n
        m = ar.Model()
        q = m.ints(n, range(n), name="q")
        m.add(ar.all_different(q), name="rows")
        m.add(ar.all_different(q[i] + i for i in range(n)), name="rising diagonals")
        m.add(ar.all_different(q[i] - i for i in range(n)), name="falling diagonals")
        for column, row in placed(self.given):
            m.add(q[column] == row, name="given")
        if self.distinct:
            keep_least_image(m, q, self.given)
        return m, q

    def is_solution(self, candidate: Sequence[int]) -> bool:
        return (
            len(candidate) == self.n
            and board.is_solution(candidate)
            and all(candidate[column] == row for column, row in placed(self.given))
        )

    def draw(self, solution: Sequence[int]) -> Figure:
        """The board; past 64 columns, just the rows."""
        return board.draw(solution, given=self.given)

    def _draw_domains(self, domains: Any) -> Figure:
        return board.draw(domains, given=self.given)

    def _first(self, run: Run) -> Result[list[int]]:
        if run.takes_shortcut():
            if self.n <= _LARGEST_IN_ORDER and run.seed is None:
                return super()._first(Run("wipe-out", None, run.budget))
            if rows := repaired(self.given, run.seed or 0, run.budget):
                return found(self._shown(rows, run))
        return super()._first(run)

    def _all(self, run: Run) -> Iterable[list[int]]:
        self._check_size(run.method)
        if run.uses_model:
            return super()._all(run)
        boards: Iterable[list[int]]
        if run.method == "naive":
            boards = textbook.naive(self.given, run.budget)
        elif run.method == "independent-set":
            boards = self._independent_sets(run)
        else:
            boards = textbook.purging(self.given, run.budget, wipe_out=run.method == "wipe-out")
        return (rows for rows in boards if rows == self._shown(rows, run))

    def _shown(self, rows: list[int], run: Run) -> list[int]:
        """The solution that stands for this one."""
        return least_image(rows, self.given, run.budget) if self.distinct else rows

    def _model_to_list(self, run: Run) -> tuple[ar.Model, Any]:
        m, q = self.model()
        if self.n <= _LARGEST_IN_ORDER and run.seed is None:
            m.branch(q, select="input_order", value="min")
        return m, q

    def _count(self, run: Run, limit: int | None) -> int:
        largest = counting.LARGEST if limit is None else _LARGEST_SWEPT
        if self.n > largest or (self.distinct and not self._empty) or not run.takes_shortcut():
            return super()._count(run, limit)
        if self.distinct and self.n > 1:
            return self._count_classes(run, limit)
        return self._count_by_kernel(run, limit)

    def _count_by_kernel(self, run: Run, limit: int | None) -> int:
        if not run.parallel and run.estimates is None:
            return counting.counted(counting.split(self.given), run.budget, limit)
        from ariane.parallel.estimates import estimate
        from ariane.parallel.scheduler import count_in_parts
        from ariane.puzzles.queens.job import QueensJob

        if run.estimates is not None:
            return run.estimated(estimate(QueensJob(self.given), run.budget, run.seed))
        return count_in_parts(QueensJob(self.given), run.parallel, run.budget, limit)

    def _count_classes(self, run: Run, limit: int | None) -> int:
        """Burnside's lemma. No reflection keeps a solution, and both quarter turns keep alike."""
        total = 0
        try:
            total = self._count_by_kernel(run, limit and 8 * limit)
            negligible = run.estimates is not None and not run.estimates[-1].exact
            if (limit is None or total < 8 * limit) and not negligible:
                total += counting.count_turning(self.n, 2, run.budget)
                total += 2 * counting.count_turning(self.n, 1, run.budget)
        except Stopped as stop:
            stop.count = max(total, stop.count) // 8
            raise
        return total // 8

    def _independent_sets(self, run: Run) -> Iterator[list[int]]:
        squares = [(c, r) for c, rows in enumerate(board.open_rows(self.given)) for r in rows]
        graph = Bits.sharing(squares, lambda s: [("column", s[0]), *board.lines(*s).items()])

        def candidates(state: tuple[int, int]) -> Figure:
            columns: list[list[int]] = [[] for _ in range(self.n)]
            for column, row in graph.named(state[1]):
                columns[column].append(row)
            queens = dict(graph.named(state[0]))
            return drawing([queens.get(c, rows) for c, rows in enumerate(columns)], "Q", self.given)

        tracer = BranchTracer(
            run.budget, "backtrack", run.method, candidates, (0, graph.everything)
        )
        for chosen in sets_of_size(graph, self.n, run.budget, tracer):
            yield [row for _, row in graph.named(chosen)]

    def _check_size(self, method: str) -> None:
        if self.n > LARGEST_FOR[method]:
            raise InputError(
                f"the method {method} takes at most {LARGEST_FOR[method]:,} queens; past that, "
                "the default method can still find one solution if few queens are given"
            )
