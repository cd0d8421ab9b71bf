"""Place n rooks so that none attacks another. A board lists the row of each column's rook."""

from math import factorial

from ariane.puzzles.common.chessboard import EMPTY, ChessPuzzle, placed
from ariane.puzzles.common.strategy import Query, Strategy

__all__ = ["Rooks"]

LARGEST = 1000


class Rooks(ChessPuzzle):
    """n rooks on a board of n columns and n rows. The options are as for `Queens`.

    >>> Rooks(8).count(), Rooks(8, distinct=True).count()
    (40320, 5282)
    """

    _piece, _slopes, _largest = "rook", (0,), LARGEST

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
        *ChessPuzzle.strategies,
    )
