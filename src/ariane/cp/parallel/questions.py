"""Counting, listing and optimising as jobs, and the merging of their reports."""

import threading
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from typing import Any

from ariane.base import Budget
from ariane.cp.backend import Backend, Context, Options, Source
from ariane.cp.parallel.parts import PartSearch
from ariane.parallel import estimates
from ariane.parallel.job import Identity, Job, Part, Report, TimeSlice
from ariane.parallel.progress import Estimate
from ariane.parallel.scheduler import Scheduler, count_in_parts

_VERBS = {"count": "counting", "list": "listing", "solve": "solving"}
_PARTS_TO_SOLVE = 16  # for each worker; fewer than to count, since each part learns afresh


def identity_of(source: Source, question: str, budget: Budget) -> Identity:
    from ariane.cp.parallel.fingerprint import fingerprints

    statement = source.statement()
    constraints = sum(len(added[0]) for added in statement.groups)
    description = (
        f"{_VERBS[question]} a model of {len(statement.variables):,} variables "
        f"and {constraints:,} constraints"
    )
    present, former = fingerprints(statement, budget)
    return Identity(f"model {question}", present, description, [former])


class ModelJob(Job):
    """`question` is "count", "list" or "solve"."""

    def __init__(
        self, source: Source, question: str, options: Options, native: bool = True
    ) -> None:
        self._source = source
        self._question = question
        self._options = replace(options, exhaustive=question != "solve", parallel=None)
        self._own = threading.local()
        self._weights: list[float] = []
        self.native = native
        self.shuffled = question == "count"

    def __reduce__(self) -> tuple[Any, ...]:
        return ModelJob, (self._source, self._question, self._options), {"_weights": self._weights}

    def search(self, budget: Budget) -> PartSearch:
        """The calling thread's search, which is made on first use."""
        if not hasattr(self._own, "search"):
            context = Context(self._source, self._options, budget)
            self._own.search = PartSearch(self._source.flatten(budget), context)
            self._own.search.weights = self._weights
        search: PartSearch = self._own.search
        return search

    def identity(self, budget: Budget) -> Identity:
        return identity_of(self._source, self._question, budget)

    def split(self, at_least: int, budget: Budget) -> list[Part]:
        if self._question == "solve":
            return [[]]
        search = self.search(budget)
        search.pilot(budget)
        self._weights = search.weights
        return [part for part, _ in search.split([], at_least, budget)]

    def divide(self, part: Part, budget: Budget) -> list[Part]:
        return self.search(budget).divide(part, budget)

    def run(self, part: Part, time_slice: TimeSlice) -> Report:
        search = self.search(time_slice.budget)
        if self._question == "solve":
            return search.improve(part, time_slice, _PARTS_TO_SOLVE * max(2, time_slice.workers))
        return search.sweep(part, time_slice, listing=self._question == "list")


def estimate(source: Source, seed: int | None, budget: Budget) -> Estimate:
    return estimates.estimate(ModelJob(source, "count", Options(seed=seed)), budget, seed)


class SearchInParts(Backend):
    """The store's search, run in parts."""

    def _job(self, question: str) -> ModelJob:
        calls_python = self.model.calls_python
        return ModelJob(self.context.source, question, self.context.options, not calls_python)

    def count(self, limit: int | None) -> int:
        parallel = self.context.options.parallel
        assert parallel is not None
        return count_in_parts(self._job("count"), parallel, self.context.budget, limit)

    def solutions(self) -> Generator[list[int], None, None]:
        options, budget, sink = self.context.options, self.context.budget, self.context.sink
        assert options.parallel is not None
        job = self._job("list" if options.exhaustive else "solve")
        scheduler = Scheduler(job, options.parallel, budget)
        if self.model.objectives or self.model.unbounded:
            root = job.search(budget).context.sink
            sink.bound, sink.assumed = root.bound, root.assumed
        with closing(scheduler.reports()) as reports:
            for report in reports:
                yield from report.output
                best = report.result
                if best is None:
                    continue
                is_better = sink.offer(best["values"], best["objective"])
                if (bound := best.get("bound")) is not None:
                    sink.prove(bound)
                if is_better:
                    scheduler.cutoff = sink.cost
                    if sink.cost is not None:
                        scheduler.cost = self.context.source.sense * sink.cost
                    yield best["values"]
