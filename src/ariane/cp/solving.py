"""Puts a model's question (one, all, how many, better and better) to the driver."""

from collections.abc import Generator, Mapping
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Any

from ariane.base import Count, Result, Solutions, Status, Stopped
from ariane.base.budget import Budget
from ariane.cp import driver
from ariane.cp.backend import Context, Options
from ariane.cp.lowering.source import ModelSource
from ariane.cp.routing.settling import settled
from ariane.cp.solution import Solution
from ariane.cp.statement import Statement
from ariane.parallel.crew import Crew


def question(
    statement: Statement,
    method: str,
    solver: str,
    crew: Crew | None,
    budget: Budget,
    exhaustive: bool = False,
    parameters: Mapping[str, Any] | None = None,
) -> Context:
    """What the functions below are given. Options that do not go together are refused at once."""
    options = Options(
        method=method,
        solver=solver,
        exhaustive=exhaustive,
        seed=statement.seed,
        crew=crew,
        parameters={} if parameters is None else parameters,
    )
    context = Context(ModelSource(settled(statement)), options, budget)
    driver.choose(context)
    return context


def solutions(context: Context, limit: int | None) -> Solutions[Solution]:
    def search() -> Generator[Solution, None, None]:
        statement = context.source.statement()
        with closing(driver.begin(context).solutions()) as found:
            for values in found:
                yield Solution(statement, values)

    return Solutions(search(), context.budget, limit)


def count(context: Context, limit: int | None) -> Count:
    with context.budget:
        total = 0 if limit == 0 else driver.begin(context).count(limit)
    return Count(total, context.budget.stats)


def _results(context: Context) -> Generator[Result[Solution], None, None]:
    statement, sink = context.source.statement(), context.sink
    with closing(driver.begin(context).solutions()) as found:
        for values in islice(found, 1 if statement.objective is None else None):
            cost, bound = _in_sense(context, sink.cost), _in_sense(context, sink.bound)
            solution = Solution(statement, values)
            yield Result(Status.SOLVED, solution, cost, bound, context.budget.stats)


def _in_sense(context: Context, objective: int | None) -> int | None:
    return None if objective is None else context.source.sense * objective


def improving(context: Context, limit: int | None) -> Solutions[Result[Solution]]:
    return Solutions(_results(context), context.budget, limit)


def solve(context: Context) -> Result[Solution]:
    best: Result[Solution] = Result(Status.NONE, stats=context.budget.stats)
    try:
        with context.budget:
            for better in _results(context):
                best = better
    except Stopped as stop:
        bound = _in_sense(context, context.sink.bound)
        return replace(best, status=Status.STOPPED, bound=bound, reason=stop.reason)
    if best.cost is None:
        return best
    return replace(best, status=Status.OPTIMAL, bound=best.cost)
