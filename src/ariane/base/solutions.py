"""The answer to "find all": a lazy iterator."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Any, Self, TypeVar

from ariane.base.arguments import whole_number
from ariane.base.budget import Budget
from ariane.base.errors import Stopped
from ariane.base.stats import Stats

if TYPE_CHECKING:
    from ariane.base.result import Count, Result

S = TypeVar("S")


class Solutions(Iterator[S]):
    """An iterator that searches for each solution on demand. Its timeout counts only searching.

    Cut short by anything but `limit=`, iteration raises `Stopped`, with the count so far.
    """

    def __init__(
        self, search: Generator[S, None, Any], budget: Budget, limit: int | None = None
    ) -> None:
        self._search = search
        self._budget = budget
        self._limit = None if limit is None else whole_number(limit, "limit")
        self._found = 0

    @property
    def stats(self) -> Stats:
        """The work done so far."""
        return self._budget.stats

    def __next__(self) -> S:
        if self._found == self._limit:
            self.close()
        try:
            with self._budget:
                solution = next(self._search)
        except Stopped as stop:
            stop.count, stop.stats = self._found, self.stats
            raise
        self._found += 1
        return solution

    def close(self) -> None:
        """End the search and free what it holds."""
        self._search.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def charged_to(budget: Budget, solutions: Solutions[S]) -> Generator[S, None, None]:
    """The solutions of a sub-search, whose work is added to the budget's as it goes."""
    charged: dict[str, float] = {}

    def catch_up() -> None:
        work = vars(solutions.stats)  # far quicker to read than the `Mapping`
        budget.stats.add({name: n - charged.get(name, 0) for name, n in work.items()})
        charged.update(work)

    with solutions:
        try:
            for solution in solutions:
                catch_up()
                yield solution
                budget.check()
        finally:
            catch_up()


def first_of(solutions: Solutions[S]) -> Result[S]:
    """The first solution as a `Result`; the search is closed."""
    from ariane.base.result import Result, Status

    with solutions:
        try:
            for solution in solutions:
                return Result(Status.SOLVED, solution, stats=solutions.stats)
        except Stopped as stop:
            return Result(Status.STOPPED, stats=solutions.stats, reason=stop.reason)
    return Result(Status.NONE, stats=solutions.stats)


def count_of(solutions: Solutions[S]) -> Count:
    """Count by listing, for a search that knows no better way."""
    from ariane.base.result import Count

    with solutions:
        return Count(sum(1 for _ in solutions), solutions.stats)
