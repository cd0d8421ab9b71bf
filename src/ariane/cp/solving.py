"""Puts a question (one, all, how many, better and better) to a solving method."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from typing import Protocol

from ariane.base import Count, InputError, Result, Solutions, Status, Stopped
from ariane.base.arguments import one_of
from ariane.base.budget import Budget
from ariane.base.solutions import count_of
from ariane.cp.engine import NativeSearch
from ariane.cp.lns import NeighbourhoodSearch
from ariane.cp.solution import Solution
from ariane.cp.statement import Statement
from ariane.cp.textbook import TextbookSearch
from ariane.parallel.crew import Crew

METHODS = ("propagate", "forward", "backtrack", "exhaustive")
"""What `method=` takes on every question, besides "auto"; with an objective, so does "lns"."""
SOLVERS = ("ariane", "cpsat")
"""What `solver=` takes."""


class Search(Protocol):
    """`best` is the objective of the last solution, and `bound` what is proved of it."""

    @property
    def best(self) -> int | None: ...

    @property
    def bound(self) -> int | None: ...

    def solutions(self) -> Generator[list[int], None, None]: ...


def arranged(
    statement: Statement,
    method: str,
    solver: str,
    crew: Crew,
    budget: Budget,
    listing: bool = False,
) -> tuple[Statement, str | Crew, Budget]:
    """The arguments of the functions below. A crew stands for the default method, in parts."""
    method = choose(method, solver, statement, budget)
    if method == "propagate":
        return statement, crew or method, budget
    if method != "cpsat":
        crew.refuse(f"the method {method!r}")
    elif listing:
        crew.refuse("counting or listing by the solver 'cpsat'")
    else:
        crew.refuse("the solver 'cpsat'", but="workers")
    return replace(statement, threads=crew.workers or 1), method, budget


def choose(method: str, solver: str, statement: Statement, budget: Budget) -> str:
    """The one name under which the functions below know a method or a back end."""
    if one_of(method, "method", ("auto", *METHODS, "lns")) == "auto":
        method = "propagate"
    if method == "lns" and statement.objective is None:
        raise InputError("method='lns' improves on a solution: it needs solve() and an objective")
    if one_of(solver, "solver", SOLVERS) == "ariane":
        return method
    unsupported = {
        f"method={method!r}": method != "propagate",
        "trace": budget.trace is not None,
        "node_limit": budget.node_limit is not None,
    }
    for name, asked in unsupported.items():
        if asked:
            raise InputError(f"the solver 'cpsat' takes no {name}; leave out one of the two")
    if find_spec("ortools") is None:
        raise InputError(
            "the solver 'cpsat' needs OR-Tools; install it with: pip install 'ariane[cpsat]'"
        )
    import_module("ariane.cp.cpsat.search")  # slow, so done before the search's clock starts
    return solver


def _begin(statement: Statement, method: str | Crew, budget: Budget, exhaustive: bool) -> Search:
    budget.check()
    if isinstance(method, Crew):
        from ariane.cp.spreading.questions import SearchInParts

        return SearchInParts(statement, method, budget, exhaustive)
    if method == "propagate":
        return NativeSearch(statement, budget, exhaustive)
    if method == "lns":
        return NeighbourhoodSearch(statement, budget)
    if method == "cpsat":
        from ariane.cp.cpsat.search import CpSatSearch

        return CpSatSearch(statement, budget, exhaustive)
    return TextbookSearch(statement, method, budget)


def solutions(
    statement: Statement, method: str | Crew, budget: Budget, limit: int | None
) -> Solutions[Solution]:
    def search() -> Generator[Solution, None, None]:
        with closing(_begin(statement, method, budget, exhaustive=True).solutions()) as found:
            for values in found:
                yield Solution(statement, values)

    return Solutions(search(), budget, limit)


def count(statement: Statement, method: str | Crew, budget: Budget, limit: int | None) -> Count:
    if isinstance(method, Crew) and limit != 0:
        from ariane.cp.spreading.questions import count_spread

        return Count(count_spread(statement, method, budget, limit), budget.stats)
    if method != "propagate" or limit == 0:
        return count_of(solutions(statement, method, budget, limit))
    with budget:
        total = NativeSearch(statement, budget, exhaustive=True).count(limit)
    return Count(total, budget.stats)


def _results(
    statement: Statement, search: Search, budget: Budget
) -> Generator[Result[Solution], None, None]:
    with closing(search.solutions()) as found:
        for values in islice(found, 1 if statement.objective is None else None):
            cost, bound = _in_sense(statement, search.best), _in_sense(statement, search.bound)
            yield Result(Status.SOLVED, Solution(statement, values), cost, bound, budget.stats)


def _in_sense(statement: Statement, objective: int | None) -> int | None:
    return None if objective is None else statement.sense * objective


def improving(
    statement: Statement, method: str | Crew, budget: Budget, limit: int | None
) -> Solutions[Result[Solution]]:
    def search() -> Generator[Result[Solution], None, None]:
        yield from _results(statement, _begin(statement, method, budget, exhaustive=False), budget)

    return Solutions(search(), budget, limit)


def solve(statement: Statement, method: str | Crew, budget: Budget) -> Result[Solution]:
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
