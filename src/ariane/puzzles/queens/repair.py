"""Large boards by local search, after Sosič and Gu (1991).

The queens always hold different rows. Most are put on a safe square at once; the few that are not
swap rows with others until no diagonal is shared. It proves nothing when it gives up.
"""

from random import Random

from ariane.base import Budget
from ariane.puzzles.common.chessboard import EMPTY, placed

_PLACEMENTS = 20_000  # spent on fresh starts, of which a small board needs many
_TRIES = 40  # random rows looked at for each queen before it settles for an attacked square
_SWAPS = 2000  # fruitless swaps in a row that end an attempt


def repaired(given: list[int], seed: int, budget: Budget) -> list[int] | None:
    chance = Random(seed)
    for _ in range(3 + _PLACEMENTS // len(given)):
        if rows := _attempt(given, chance, budget):
            return rows
    return None


def _attempt(given: list[int], chance: Random, budget: Budget) -> list[int] | None:
    n, rows = len(given), list(given)
    free = [column for column, row in enumerate(given) if row == EMPTY]
    rising, falling = [0] * (2 * n), [0] * (2 * n)  # the number of queens on each diagonal

    def attacks(column: int, row: int) -> int:
        return rising[row + column] + falling[row - column]

    def put(column: int, row: int) -> int:
        """Return the number of attacks that this adds."""
        added = attacks(column, row)
        rows[column] = row
        rising[row + column] += 1
        falling[row - column] += 1
        return added

    def lift(column: int) -> int:
        row = rows[column]
        rising[row + column] -= 1
        falling[row - column] -= 1
        return row

    def swap(column: int, other: int) -> int:
        row, other_row = lift(column), lift(other)
        return put(column, other_row) + put(other, row)

    def make_safe(column: int) -> bool:
        """Swap rows with another queen, if both are then safe. No other gains an attacker."""
        for _ in range(min(_SWAPS, 4 * len(free))):
            if attacks(column, rows[column]) == 2:  # its own two diagonals
                return True
            budget.visit()
            other = chance.choice(free)
            if other != column and swap(column, other):
                swap(column, other)
                budget.stats.failures += 1
        return False

    for column, row in budget.paced(placed(given)):
        put(column, row)
    taken = set(given)
    budget.check()
    spare, attacked = [row for row in range(n) if row not in taken], []
    for column in free:
        budget.visit()
        for _ in range(_TRIES):
            pick = int(chance.random() * len(spare))
            if not attacks(column, spare[pick]):
                break
        if put(column, spare[pick]):
            attacked.append(column)
        spare[pick] = spare[-1]
        spare.pop()
    return rows if all(map(make_safe, attacked)) else None
