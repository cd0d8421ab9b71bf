"""Tables of entries from 0 up, listed and counted without search.

However the first columns are filled, the others can be completed, so no choice is a dead end.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import comb

from ariane.base import Stopped
from ariane.base.budget import Budget

MOST_STATES = 5_000_000

Sums = tuple[int, ...]


def listed(rows: Sequence[int], columns: Sequence[int], budget: Budget) -> Iterator[list[int]]:
    """Each table's cells, column by column, in lexicographic order. It counts like an odometer."""
    height = len(rows)
    row_left, column_left = list(rows), list(columns)
    cells: list[int] = []
    largest: list[int] = []

    def take(cell: int, amount: int) -> None:
        row_left[cell % height] -= amount
        column_left[cell // height] -= amount

    while True:
        below = sum(row_left[len(cells) % height :])
        for cell in range(len(cells), height * len(columns)):
            budget.visit()
            column, row = divmod(cell, height)
            below = (below if row else sum(row_left)) - row_left[row]
            cells.append(max(0, column_left[column] - below))
            largest.append(min(row_left[row], column_left[column]))
            take(cell, cells[-1])
        yield list(cells)
        while cells and cells[-1] == largest[-1]:
            largest.pop()
            take(len(largest), -cells.pop())
        if not cells:
            return
        cells[-1] += 1
        take(len(cells) - 1, 1)


def counted(rows: Sequence[int], columns: Sequence[int], budget: Budget) -> int:
    """Dynamic programming over the sums left to the rows, kept sorted since order is irrelevant."""
    sides = (sorted(filter(None, sums)) for sums in (rows, columns))
    rows, columns = sorted(sides, key=len)
    if len(rows) < 2:
        return 1
    ways = {tuple(rows): 1}
    for column in columns[:-2]:
        ways = _after_column(ways, column, budget)
    return sum(count * _shares(left, columns[-2], budget) for left, count in ways.items())


def _after_column(ways: dict[Sums, int], column: int, budget: Budget) -> dict[Sums, int]:
    """A state is the rows that have given their share, those yet to, and what is still needed."""
    states: dict[tuple[Sums, Sums, int], int] = {((), left, column): n for left, n in ways.items()}
    for _ in next(iter(ways)):
        following: defaultdict[tuple[Sums, Sums, int], int] = defaultdict(int)
        for (done, (row, *others), needed), count in states.items():
            waiting = tuple(others)
            for share in range(max(0, needed - sum(waiting)), min(row, needed) + 1):
                budget.visit()
                following[tuple(sorted((*done, row - share))), waiting, needed - share] += count
                if len(following) > MOST_STATES:
                    raise Stopped("memory")
        states = following
    return {done: count for (done, _, _), count in states.items()}


def _shares(rows: Sums, column: int, budget: Budget) -> int:
    """The ways to take `column` out of `rows`, by inclusion and exclusion of those overdrawn."""
    budget.visit()
    signs = {column: 1}
    for row in rows:
        budget.check()
        for left, sign in list(signs.items()):
            if left > row:
                signs[left - row - 1] = signs.get(left - row - 1, 0) - sign
    return sum(sign * comb(left + len(rows) - 1, len(rows) - 1) for left, sign in signs.items())
