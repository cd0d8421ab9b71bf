"""Tables of whole numbers with given row and column sums.

Without a pool of values they need no search: however the first columns are filled, the others can
be completed, so no choice is a dead end.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from math import comb, inf
from typing import Any

import ariane as ar
from ariane.base import Budget, InputError, Phrase, Stopped, whole_number
from ariane.puzzles.common.checking import check_sum, check_unrepeated, numbers_in
from ariane.puzzles.common.model_search import by_model
from ariane.puzzles.common.numbers import board_of
from ariane.puzzles.common.puzzle import Puzzle
from ariane.puzzles.common.strategy import Query, Strategy
from ariane.view import Board, Cell, Figure

__all__ = ["Table"]

MOST_CELLS = 1_000_000
MOST_CELLS_MODELLED = 10_000
LARGEST_NUMBER = 10**12
MOST_STATES = 5_000_000
_MOST_LISTED_TO_COUNT = 10_000

Sums = tuple[int, ...]


class Table(Puzzle[list[list[int]]]):
    """A table whose rows and columns have these sums; a solution is a list of rows.

    Entries are whole numbers from 0 up, and tables come in lexicographic order, column by column.
    With `values`, entries are drawn from that pool, each at most once.

    >>> Table([8, 4, 6], [6, 7, 5]).solve().solution
    [[0, 3, 5], [0, 4, 0], [6, 0, 0]]
    >>> Table([8, 4, 6], [6, 7, 5]).count(), Table([15] * 3, [15] * 3, values=range(1, 10)).count()
    (300, 72)
    """

    def __init__(
        self, rows: Iterable[int], columns: Iterable[int], *, values: Iterable[int] | None = None
    ) -> None:
        least = 0 if values is None else -LARGEST_NUMBER
        self.rows = _numbers(rows, "row sum", least)
        self.columns = _numbers(columns, "column sum", least)
        self.values = None if values is None else _numbers(values, "value", least)
        self.notation = len(self.rows), len(self.columns)
        cells = len(self.rows) * len(self.columns)
        if cells > MOST_CELLS:
            raise InputError(f"the table has {cells:,} cells; the limit is {MOST_CELLS:,}")
        for value, times in Counter(self.values).most_common(1):
            if times > 1:
                raise InputError(f"the value {value} is in the pool twice; entries do not repeat")
        self.obstacle = self._obstacle(cells)

    def _obstacle(self, cells: int) -> str | None:
        total = sum(self.rows)
        if total != sum(self.columns):
            return f"the rows add up to {total}, but the columns to {sum(self.columns)}"
        if self.values is None:
            return None
        pool = sorted(self.values)
        if len(pool) < cells:
            return f"the table has {cells} cells, but the pool only {len(pool)} values"
        for what, size, sums in [
            ("the table", cells, [total]),
            ("a row", len(self.columns), self.rows),
            ("a column", len(self.rows), self.columns),
        ]:
            low, high = sum(pool[:size]), sum(pool[-size:])
            for wanted in sums:
                if not low <= wanted <= high:
                    reach = low if low == high else f"between {low} and {high}"
                    return f"{what} must add up to {wanted}, but {size} of the values give {reach}"
        return None

    def model(self) -> tuple[ar.Model, Any]:
        cells = len(self.rows) * len(self.columns)
        whole_number(cells, "the cells of a searched table", 1, MOST_CELLS_MODELLED)
        m = ar.Model()
        entries = self.values or range(min(max(self.rows), max(self.columns)) + 1)
        x = m.ints((len(self.columns), len(self.rows)), entries, name="column")
        for i, total in enumerate(self.columns):
            m.add(sum(x[i]) == total, name=Phrase("column {}", i))
        for i, total in enumerate(self.rows):
            m.add(sum(x[:, i]) == total, name=Phrase("row {}", i))
        if self.values:
            m.add(ar.all_different(x.flat), name=Phrase("each value once"))
        return m, x

    def decode(self, values: Any) -> list[list[int]]:
        return [list(row) for row in zip(*values, strict=True)]

    def check_rules(self, candidate: Any) -> None:
        width, pool = len(self.columns), set(self.values or ())
        entries = numbers_in(candidate, [[0] * width] * len(self.rows))
        for entry in entries:
            if entry not in pool if pool else entry < 0:
                raise InputError(f"{entry} is {'not in the pool' if pool else 'negative'}")
        if pool:
            check_unrepeated(entries)
        for i, total in enumerate(self.rows):
            check_sum(f"row {i}", entries[i * width : (i + 1) * width], total)
        for i, total in enumerate(self.columns):
            check_sum(f"column {i}", entries[i::width], total)

    def draw(self, solution: list[list[int]]) -> Figure:
        """The table, with the sums on its right and below it."""
        rows = [
            [*row, Cell(str(total), "given")]
            for row, total in zip(board_of(solution).rows, self.rows, strict=True)
        ]
        rows.append([Cell(str(total), "given") for total in [*self.columns, sum(self.rows)]])
        return Board(rows, box=(len(self.rows), len(self.columns)))

    def draw_state(self, domains: Any) -> Figure:
        return self.draw(self.decode(domains))

    def _is_plain(self, query: Query) -> bool:
        return self.values is None and query.seed is None

    def _is_worth_counting(self, query: Query) -> bool:
        """Up to a low limit, it is quicker to list the tables."""
        return self._is_plain(query) and (query.limit or inf) > _MOST_LISTED_TO_COUNT

    def _listed(self, query: Query) -> Iterator[list[list[int]]]:
        """The cells, column by column, count up like an odometer."""
        height, width = len(self.rows), len(self.columns)
        row_left, column_left = list(self.rows), list(self.columns)
        cells: list[int] = []
        largest: list[int] = []

        def take(cell: int, amount: int) -> None:
            row_left[cell % height] -= amount
            column_left[cell // height] -= amount

        while True:
            # Each empty cell gets the least that leaves no more than the rows below it can take.
            below = sum(row_left[len(cells) % height :])
            for cell in range(len(cells), height * width):
                query.budget.visit()
                column, row = divmod(cell, height)
                below = (below if row else sum(row_left)) - row_left[row]
                cells.append(max(0, column_left[column] - below))
                largest.append(min(row_left[row], column_left[column]))
                take(cell, cells[-1])
            yield [cells[row::height] for row in range(height)]
            while cells and cells[-1] == largest[-1]:
                largest.pop()
                take(len(largest), -cells.pop())
            if not cells:
                return
            cells[-1] += 1
            take(len(cells) - 1, 1)

    def _counted(self, query: Query) -> int:
        """Dynamic programming over the sums left to the rows, kept sorted: order is irrelevant."""
        sides = (sorted(filter(None, sums)) for sums in (self.rows, self.columns))
        rows, columns = sorted(sides, key=len)
        if len(rows) < 2:
            return 1
        ways = {tuple(rows): 1}
        for column in columns[:-2]:
            ways = _after_column(ways, column, query.budget)
        return sum(count * _shares(left, columns[-2], query.budget) for left, count in ways.items())

    def _is_easy_in_order(self) -> bool:
        return self.values is None or len(self.rows) * len(self.columns) <= 12

    strategies = (
        Strategy("dynamic programming", _is_worth_counting, count=_counted, essential=True),
        Strategy("direct listing", _is_plain, list=_listed),
        *by_model(least_first=_is_easy_in_order),
    )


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


def _numbers(items: Iterable[int], name: str, least: int) -> list[int]:
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise InputError(f"the {name}s must be a list of whole numbers, not {items!r}")
    first = islice(items, MOST_CELLS + 1)
    numbers = [whole_number(item, f"a {name}", least, LARGEST_NUMBER) for item in first]
    if len(numbers) > MOST_CELLS:
        raise InputError(f"there are more than {MOST_CELLS:,} {name}s")
    if not numbers:
        raise InputError(f"at least one {name} is needed")
    return numbers
