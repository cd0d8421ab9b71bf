"""Counting up to symmetry: count one solution of each class, and multiply by the class's size."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, TypeVar

from ariane.base import Stopped
from ariane.parallel.progress import Estimate, Progress
from ariane.puzzles.common.strategy import Query, Strategy, choose, count_by

P = TypeVar("P")


def by_symmetry(
    cases: Callable[[Any], Sequence[tuple[Any, int]]], when: Callable[[Any, Query], object]
) -> Strategy:
    """`cases(puzzle)` gives narrower puzzles, each with the number that its solutions count for.

    A journal holds one search, so with a checkpoint `when` must allow only a single case.
    """

    def count(puzzle: Any, query: Query) -> int:
        total = 0
        for case, weight in cases(puzzle):
            if query.limit is not None and total >= query.limit:
                break
            narrower = _weighted(query, weight, total)
            try:
                total += weight * count_by(choose(case.strategies, case, query), case, narrower)
            except Stopped as stop:
                stop.count = total + weight * stop.count
                raise
        return total

    def estimate(puzzle: Any, query: Query) -> Estimate:
        from ariane.parallel.estimates import sampled

        def of_case(case: Any) -> Estimate:
            result: Estimate = case.estimate(seed=query.seed, **query.budget.rest())
            return result

        return sampled(cases(puzzle), of_case, query.seed)

    return Strategy("symmetry", when, count=count, estimate=estimate, split=True, checkpoint=True)


def _weighted(query: Query, weight: int, found: int) -> Query:
    """The query for a case, once earlier cases have `found` some solutions."""
    report = query.parallel.progress

    def scaled(progress: Progress) -> object:
        return report and report(replace(progress, solutions=found + weight * progress.solutions))

    limit = query.limit and (query.limit - found - 1) // weight + 1
    return replace(query, limit=limit, parallel=replace(query.parallel, progress=report and scaled))


def changed(puzzle: P, **attributes: Any) -> P:
    """A copy of the puzzle, with other values of some attributes."""
    other = copy(puzzle)
    vars(other).update(attributes)
    return other
