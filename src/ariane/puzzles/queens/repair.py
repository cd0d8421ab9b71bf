"""Large boards by local search, after Sosič and Gu (1991).

The queens always hold different rows. Most are put on a safe square at once; the few that are not
swap rows with others until no diagonal is shared. It proves nothing when it gives up.
"""

from random import Random

from ariane.base.budget import Budget
from ariane.puzzles.common.chessboard import EMPTY, placed

_PLACEMENTS = 20_000  # spent on fresh starts, of which a small board needs many
_TRIES = 40  # random rows looked at for each queen before it settles for an attacked square
_SWAPS = 2000  # fruitless swaps in a row that end an attempt


def repaired(given: list[int], seed: int, budget: Budget) -> list[int] | None:
    chance = Random(seed)
    for _ in range(3 + _PLACEMENTS // len(given)):
        board = _Permutation(given, chance, budget)
        if board.repair():
            return board.rows
    return None


class _Permutation:
    def __init__(self, given: list[int], chance: Random, budget: Budget) -> None:
        n = len(given)
        self.rows = list(given)
        self._chance, self._budget = chance, budget
        self._free = [column for column, row in enumerate(given) if row == EMPTY]
        budget.check()
        self._rising, self._falling = [0] * (2 * n), [0] * (2 * n)
        for column, row in placed(given):
            self._put(column, row)
        taken = set(given)
        budget.check()
        self._attacked = self._scatter([row for row in range(n) if row not in taken])

    def _attacks(self, column: int, row: int) -> int:
        return self._rising[row + column] + self._falling[row - column]

    def _put(self, column: int, row: int) -> int:
        """Return the number of attacks that this adds."""
        attacks = self._attacks(column, row)
        self.rows[column] = row
        self._rising[row + column] += 1
        self._falling[row - column] += 1
        return attacks

    def _lift(self, column: int) -> None:
        self._rising[self.rows[column] + column] -= 1
        self._falling[self.rows[column] - column] -= 1

    def _scatter(self, spare: list[int]) -> list[int]:
        """Give each free column a spare row; return the columns that got an attacked one."""
        attacked = []
        for column in self._free:
            self._budget.visit()
            for _ in range(_TRIES):
                pick = int(self._chance.random() * len(spare))
                if not self._attacks(column, spare[pick]):
                    break
            if self._put(column, spare[pick]):
                attacked.append(column)
            spare[pick] = spare[-1]
            spare.pop()
        return attacked

    def repair(self) -> bool:
        return all(self._make_safe(column) for column in self._attacked)

    def _make_safe(self, column: int) -> bool:
        """Swap rows with another queen, if both are then safe. No other gains an attacker."""
        for _ in range(min(_SWAPS, 4 * len(self._free))):
            if self._attacks(column, self.rows[column]) == 2:  # its own two diagonals
                return True
            self._budget.visit()
            other = self._chance.choice(self._free)
            if other != column and self._swap(column, other):
                self._swap(column, other)
                self._budget.stats.failures += 1
        return False

    def _swap(self, column: int, other: int) -> int:
        row, other_row = self.rows[column], self.rows[other]
        self._lift(column)
        self._lift(other)
        return self._put(column, other_row) + self._put(other, row)
