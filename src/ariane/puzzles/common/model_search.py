"""The strategies that every `Puzzle` has: searches of its model."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

import ariane as ar
from ariane.base import Result, Stats, Stopped
from ariane.base.events import Relay
from ariane.base.solutions import charged_to
from ariane.parallel.progress import Estimate
from ariane.puzzles.common.strategy import Query, Strategy

TEXTBOOK_METHODS = ("forward", "backtrack", "exhaustive")


def by_model(
    build: Callable[[Any, Query], tuple[ar.Model, Any]] = lambda puzzle, query: puzzle.model(),
    least_first: Callable[[Any], bool] = lambda puzzle: False,
    cost: Callable[[Any], int] | None = None,
) -> tuple[Strategy, ...]:
    """The last rows of a puzzle's table. They search the model that `build` returns.

    Where `least_first(puzzle)` holds and no seed is given, solutions come in lexicographic order.
    `cost(solution)` replaces the model's objective in a result.
    """

    def ordered(puzzle: Any, query: Query) -> tuple[ar.Model, Any]:
        model, variables = build(puzzle, query)
        if query.seed is None and least_first(puzzle):
            flat = [*variables.values()] if isinstance(variables, dict) else variables.flat
            model.branch(flat, select="input_order", value="min")
        return model, variables

    def find(puzzle: Any, query: Query) -> Result[Any]:
        result = _solve(puzzle, query, *ordered(puzzle, query))
        if cost is None or result.solution is None:
            return result
        return replace(result, cost=cost(result.solution))

    def solutions(puzzle: Any, query: Query) -> Iterator[Any]:
        model, variables = ordered(puzzle, query)
        found = model.solutions(**_keywords(puzzle, query, variables))
        with closing(charged_to(query.budget, found)) as charged:
            for solution in charged:
                yield puzzle.decode(solution[variables])

    def count(puzzle: Any, query: Query) -> int:
        model, variables = build(puzzle, query)
        try:
            found = model.count(limit=query.limit, **_keywords(puzzle, query, variables))
        except Stopped as stop:
            _charge(query, stop.stats)
            raise
        _charge(query, found.stats)
        return found

    def estimate(puzzle: Any, query: Query) -> Estimate:
        return build(puzzle, query)[0].estimate(seed=query.seed, **query.budget.rest())

    whole = Strategy("the model", find=find, list=solutions, count=count, trace=True)
    in_parts = replace(whole, estimate=estimate, split=True, checkpoint=True)
    textbook = (replace(whole, name=method) for method in TEXTBOOK_METHODS)
    return in_parts, replace(in_parts, name="propagate"), *textbook


def attempt(
    puzzle: Any, query: Query, model: ar.Model, variables: Any, nodes: int
) -> list[Any] | None:
    """A solution of a narrower model than the puzzle's, or None if `nodes` are not enough."""
    left = query.budget.nodes_left()
    alone = Query("find", query.budget, seed=query.seed)
    effort = nodes if left is None else min(left, nodes)
    return _solve(puzzle, alone, model, variables, node_limit=effort).solution


def _solve(puzzle: Any, query: Query, model: ar.Model, variables: Any, **more: Any) -> Result[Any]:
    result = model.solve(**_keywords(puzzle, query, variables) | more)
    _charge(query, result.stats)
    solution = None if result.solution is None else puzzle.decode(result.solution[variables])
    return replace(result, solution=solution)


def _keywords(puzzle: Any, query: Query, variables: Any) -> dict[str, Any]:
    query.budget.check()
    keywords = {**query.budget.rest(), **query.parallel.keywords()}
    if query.budget.trace is not None:
        keywords["trace"] = Relay(query.budget.trace, puzzle.draw_state, lambda s: s[variables])
    return keywords | {"method": query.method, "solver": query.solver, "seed": query.seed}


def _charge(query: Query, work: Stats) -> None:
    """Add the work of a finished search to the query's. Depths give a maximum, not a sum."""
    stats = query.budget.stats
    stats.add({**work, "depth": max(0, work.get("depth", 0) - stats.get("depth", 0))})
