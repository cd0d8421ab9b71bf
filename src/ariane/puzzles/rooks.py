"""Place n rooks so that none attacks another. A board lists the row of each column's rook."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import factorial
from typing import Any

import ariane as ar
from ariane.base.arguments import whole_number
from ariane.base.phrases import Phrase
from ariane.puzzles.common.chessboard import (
    EMPTY,
    drawing,
    keep_least_image,
    partial_board,
    placed,
    settled,
)
from ariane.puzzles.common.puzzle import Puzzle
from ariane.puzzles.common.strategy import Query, Strategy
from ariane.view import Figure

__all__ = ["Rooks"]

LARGEST = 1000


class Rooks(Puzzle[list[int]]):
    """n rooks on a board of n columns and n rows. `given` and `distinct` are as for `Queens`.

    >>> Rooks(8).count(), Rooks(8, distinct=True).count()
    (40320, 5282)
    """

    def __init__(
        self, n: int, *, given: Iterable[int] | None = None, distinct: bool = False
    ) -> None:
        self.n = whole_number(n, "the number of rooks", 1, LARGEST)
        self.given = partial_board(self.n, given, "rooks", lambda column, row: {"row": row})
        self.distinct = distinct

    def model(self) -> tuple[ar.Model, Any]:
        m = ar.Model()
        r = m.ints(self.n, range(self.n), name="r")
        m.add(ar.all_different(r), name=Phrase("rows"))
        for column, row in placed(self.given):
            m.add(r[column] == row, name=Phrase("given"))
        if self.distinct:
            keep_least_image(m, r, self.given)
        return m, r

    def is_solution(self, candidate: Sequence[int]) -> bool:
        return sorted(candidate) == list(range(self.n)) and all(
            candidate[column] == row for column, row in placed(self.given)
        )

    def draw(self, solution: Sequence[int]) -> Figure:
        """The board; past 64 columns, just the rows."""
        return drawing(solution, "R", self.given)

    def draw_state(self, domains: Any) -> Figure:
        return drawing(settled(domains), "R", self.given)

    def _has_formula(self, query: Query) -> bool:
        return not self.distinct or (self.n > 1 and not placed(self.given))

    def _by_formula(self, query: Query) -> int:
        n = self.n
        if not self.distinct:
            return factorial(self.given.count(EMPTY))
        # Burnside's lemma: the mean number of solutions that a symmetry leaves as they are.
        half, quarter = n // 2, n // 4
        by_half_turn = factorial(half) << half
        by_quarter_turn = factorial(2 * quarter) // factorial(quarter) if n % 4 < 2 else 0
        by_diagonal = sum(
            factorial(n) // (factorial(n - 2 * pairs) * factorial(pairs) << pairs)
            for pairs in range(half + 1)
        )
        return (factorial(n) + by_half_turn + 2 * by_quarter_turn + 2 * by_diagonal) // 8

    strategies = (
        Strategy("a formula", _has_formula, count=_by_formula, essential=True),
        *Puzzle.strategies,
    )
