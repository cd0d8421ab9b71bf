"""One question put to a puzzle, and what its shortcuts need in order to answer it."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, TypeVar

import ariane as ar
from ariane.base import InputWarning, Result, Stats, Status, Stopped
from ariane.base.budget import Budget
from ariane.parallel.options import ParallelOptions

if TYPE_CHECKING:
    from ariane.parallel import Estimate, Progress

S = TypeVar("S")

MODEL_METHODS = ("propagate", "forward", "backtrack", "exhaustive")


@dataclass(frozen=True)
class Run:
    """One question put to a puzzle. The budget's clock is running.

    With a list of `estimates`, counts are only estimated, and each search adds its own to it.
    A question that takes several searches gives each its `share` of the time for probing.
    """

    method: str
    seed: int | None
    budget: Budget
    solver: str = "ariane"
    parallel: ParallelOptions = field(default_factory=ParallelOptions)
    estimates: list[Estimate] | None = None
    share: float = 1

    def weighted(self, weight: int) -> Run:
        """For a search in which each solution stands for `weight`."""
        if (tell := self.parallel.progress) is None:
            return self

        def weigh(progress: Progress) -> object:
            return tell(replace(progress, solutions=weight * progress.solutions))

        return replace(self, parallel=replace(self.parallel, progress=weigh))

    def estimated(self, estimate: Estimate) -> int:
        assert self.estimates is not None
        self.estimates.append(estimate)
        return estimate.solutions

    def warn_if_unjournalled(self) -> None:
        stats = self.budget.stats
        if self.parallel.checkpoint is not None and not {"parts", "earlier"} & stats.keys():
            cause = "this was answered by a shortcut that has no parts, so no journal is kept"
            warnings.warn(InputWarning(cause, str(self.parallel.checkpoint)), stacklevel=3)

    def takes_shortcut(self) -> bool:
        """Ask once a kernel, a formula or a construction applies. A trace rules it out."""
        trace = self.budget.trace
        if self.method == "auto" and trace is not None and isinstance(trace, ar.Trace):
            trace._replaced_shortcut = True
        return self.method == "auto" and trace is None

    @property
    def uses_model(self) -> bool:
        return self.method == "auto" or self.method in MODEL_METHODS

    def add(self, work: Stats) -> None:
        """Take in the work of a finished search. Its greatest depth is not a count."""
        stats = self.budget.stats
        stats.add({**work, "depth": max(0, work.get("depth", 0) - stats.get("depth", 0))})


def found(solution: S | None) -> Result[S]:
    """The result of a complete search."""
    return Result(Status.NONE if solution is None else Status.SOLVED, solution)


def count_weighted(count: Callable[[int | None], int], weight: int, limit: int | None) -> int:
    """Count one solution for every `weight`; `count` takes its own limit."""
    try:
        return weight * count(None if limit is None else (limit - 1) // weight + 1)
    except Stopped as stop:
        stop.count *= weight
        raise


def count_listed(solutions: Iterable[object], limit: int | None) -> int:
    count = 0
    try:
        for _ in solutions:
            count += 1
            if count == limit:
                break
    except Stopped as stop:
        stop.count = count
        raise
    return count
