"""Puts a model's question to the driver, to list or to count. optimising.py finds the best."""

from collections.abc import Generator, Mapping
from contextlib import closing
from typing import Any

from ariane.base import Budget, Count, Solutions
from ariane.cp import driver
from ariane.cp.backend import Context, Options
from ariane.cp.lowering.source import ModelSource
from ariane.cp.routing.canonical import with_canonical_routes
from ariane.cp.solution import Solution
from ariane.cp.statement import Statement
from ariane.parallel.options import ParallelOptions


def question(
    statement: Statement,
    method: str,
    solver: str,
    parallel: ParallelOptions | None,
    budget: Budget,
    exhaustive: bool = False,
    parameters: Mapping[str, Any] | None = None,
) -> Context:
    """The context for `solutions` and `count`. Options that clash are refused at once."""
    options = Options(
        method=method,
        solver=solver,
        exhaustive=exhaustive,
        seed=statement.seed,
        parallel=parallel,
        parameters={} if parameters is None else parameters,
    )
    context = Context(source_of(statement), options, budget)
    driver.choose(context)
    return context


def source_of(statement: Statement) -> ModelSource:
    return ModelSource(with_canonical_routes(statement))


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
