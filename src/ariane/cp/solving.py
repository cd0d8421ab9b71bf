"""Puts a question (one, all, how many, better and better) to a solving method."""

from collections.abc import Generator
from dataclasses import replace
from itertools import islice
from typing import Protocol

from ariane.base import Count, Result, Solutions, Status, Stopped
from ariane.base.budget import Budget
from ariane.base.solutions import count_of
from ariane.cp.engine import NativeSearch
from ariane.cp.solution import Solution
from ariane.cp.statement import Statement
from ariane.cp.textbook import TextbookSearch


class Search(Protocol):
    """`best` is the objective of the last solution, and `bound` what is proved of it."""

    @property
    def best(self) -> int | None: ...

    @property
    def bound(self) -> int | None: ...

    def solutions(self) -> Generator[list[int], None, None]: ...


def _begin(statement: Statement, method: str, budget: Budget, exhaustive: bool) -> Search:
    budget.check()
    if method == "propagate":
        return NativeSearch(statement, budget, exhaustive)
    return TextbookSearch(statement, method, budget)


def solutions(
    statement: Statement, method: str, budget: Budget, limit: int | None
) -> Solutions[Solution]:
    def search() -> Generator[Solution, None, None]:
        for values in _begin(statement, method, budget, exhaustive=True).solutions():
            yield Solution(statement, values)

    return Solutions(search(), budget, limit)


def count(statement: Statement, method: str, budget: Budget, limit: int | None) -> Count:
    if method != "propagate" or limit == 0:
        return count_of(solutions(statement, method, budget, limit))
    with budget:
        total = NativeSearch(statement, budget, exhaustive=True).count(limit)
    return Count(total, budget.stats)


def _results(
    statement: Statement, search: Search, budget: Budget
) -> Generator[Result[Solution], None, None]:
    for values in islice(search.solutions(), 1 if statement.objective is None else None):
        cost, bound = _in_sense(statement, search.best), _in_sense(statement, search.bound)
        yield Result(Status.SOLVED, Solution(statement, values), cost, bound, budget.stats)


def _in_sense(statement: Statement, objective: int | None) -> int | None:
    return None if objective is None else statement.sense * objective


def improving(statement: Statement, method: str, budget: Budget) -> Solutions[Result[Solution]]:
    def search() -> Generator[Result[Solution], None, None]:
        yield from _results(statement, _begin(statement, method, budget, exhaustive=False), budget)

    return Solutions(search(), budget)


def solve(statement: Statement, method: str, budget: Budget) -> Result[Solution]:
    best: Result[Solution] = Result(Status.NONE, stats=budget.stats)
    search = None
    try:
        with budget:
            search = _begin(statement, method, budget, exhaustive=False)
            for better in _results(statement, search, budget):
                best = better
    except Stopped as stop:
        bound = _in_sense(statement, search.bound) if search else None
        return replace(best, status=Status.STOPPED, bound=bound, reason=stop.reason)
    if best.cost is None:
        return best
    return replace(best, status=Status.OPTIMAL, bound=best.cost)
