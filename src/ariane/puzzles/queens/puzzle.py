"""The queens' model, and their strategies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import ariane as ar
from ariane.base import InputError, Phrase, Result, Status, Stopped
from ariane.parallel.progress import Estimate
from ariane.puzzles.common.chessboard import ChessPuzzle, least_image, placed
from ariane.puzzles.common.model_search import by_model
from ariane.puzzles.common.strategy import Query, Strategy
from ariane.puzzles.queens import counting, textbook
from ariane.puzzles.queens.job import QueensJob
from ariane.puzzles.queens.repair import repaired

LARGEST_FOR = {
    "auto": 1_000_000,
    "naive": 500,
    "purge": 500,
    "wipe-out": 500,
    "independent-set": 100,
    "propagate": 5000,
}
_LARGEST_IN_ORDER = 13  # up to here the textbook finds the very first solution in milliseconds
_LARGEST_WITH_A_LIMIT = 20  # past this, the kernel is slow to reach even a few solutions


class Queens(ChessPuzzle):
    """n queens on a board of n columns and n rows.

    `given` holds a row, or -1, for each column; given queens that attack each other raise
    `InputError`. With `distinct`, solutions that a turn or a reflection maps to each other count
    as one, and the least of them is shown. With `by_row`, a board holds the column of each row's
    queen instead.

    >>> Queens(8).solve().solution
    [0, 4, 7, 5, 2, 6, 1, 3]
    >>> Queens(8).count(), Queens(8, distinct=True).count()
    (92, 12)
    """

    methods = tuple(LARGEST_FOR)
    _piece, _slopes, _largest = "queen", (0, 1, -1), LARGEST_FOR["auto"]

    def model(self) -> tuple[ar.Model, Any]:
        self._check_size("propagate")
        return super().model()

    def _add_diagonals(self, m: ar.Model, x: Any) -> None:
        m.add(ar.all_different(x[i] + i for i in range(self.n)), name=Phrase("rising diagonals"))
        m.add(ar.all_different(x[i] - i for i in range(self.n)), name=Phrase("falling diagonals"))

    def _first_in_order(self, query: Query) -> Result[list[int]]:
        rows = next(self._by_textbook(replace(query, method="wipe-out")), None)
        return Result(Status.SOLVED if rows else Status.NONE, rows)

    def _by_local_search(self, query: Query) -> list[int] | None:
        rows = repaired(self.given, query.seed or 0, query.budget)
        return rows and self._representative(rows, query)

    def _representative(self, rows: list[int], query: Query) -> list[int]:
        """With `distinct`, the least image of a solution stands for all its images."""
        return least_image(rows, self.given, query.budget) if self.distinct else rows

    def _suits_kernel(self, query: Query) -> bool:
        largest = counting.LARGEST if query.limit is None else _LARGEST_WITH_A_LIMIT
        return self.n <= largest and not (self.distinct and placed(self.given))

    def _count_by_kernel(self, query: Query) -> int:
        images = 8 if self.distinct and self.n > 1 else 1
        limit, total = query.limit and images * query.limit, 0
        try:
            if query.parallel:
                from ariane.parallel.scheduler import count_in_parts

                total = count_in_parts(QueensJob(self.given), query.parallel, query.budget, limit)
            else:
                total = counting.counted(counting.split(self.given), query.budget, limit)
            if images > 1 and (limit is None or total < limit):
                total += counting.count_symmetric(self.n, query.budget)
        except Stopped as stop:
            stop.count = max(total, stop.count) // images
            raise
        return total // images

    def _estimate_by_kernel(self, query: Query) -> Estimate:
        from ariane.parallel.estimates import estimate

        every = estimate(QueensJob(self.given), query.budget, query.seed)
        if not self.distinct or self.n == 1:
            return every
        symmetric = counting.count_symmetric(self.n, query.budget) if every.exact else 0
        return replace(every, solutions=(every.solutions + symmetric) // 8)

    def _by_textbook(self, query: Query) -> Iterator[list[int]]:
        self._check_size(query.method)
        boards = textbook.SEARCHES[query.method](self, query.method, query.budget)
        return (rows for rows in boards if rows == self._representative(rows, query))

    def _check_size(self, method: str) -> None:
        if self.n > LARGEST_FOR[method]:
            raise InputError(
                f"the method {method} takes at most {LARGEST_FOR[method]:,} queens; past that, "
                "the default method can still find one solution if few queens are given"
            )

    strategies = (
        Strategy(
            "backtracking",
            lambda queens, query: queens.n <= _LARGEST_IN_ORDER and query.seed is None,
            find=_first_in_order,
        ),
        Strategy("local search", find=_by_local_search, essential=lambda queens: queens.n > 500),
        Strategy(
            "the kernel",
            _suits_kernel,
            count=_count_by_kernel,
            estimate=_estimate_by_kernel,
            split=True,
            checkpoint=True,
        ),
        *by_model(least_first=lambda queens: queens.n <= _LARGEST_IN_ORDER),
        Strategy("naive", list=_by_textbook, trace=True),
        Strategy("purge", list=_by_textbook, trace=True),
        Strategy("wipe-out", list=_by_textbook, trace=True),
        Strategy("independent-set", list=_by_textbook, trace=True),
    )
