"""Counting, listing and optimising as jobs, and the merging of their reports."""

import threading
from collections.abc import Generator
from contextlib import closing
from typing import Any

from ariane.base.budget import Budget
from ariane.cp.spreading.fingerprint import fingerprint
from ariane.cp.spreading.parts import PartSearch
from ariane.cp.statement import Statement, nodes_of
from ariane.parallel import estimates
from ariane.parallel.crew import Crew
from ariane.parallel.job import Identity, Job, Part, Report, Shift
from ariane.parallel.running import Campaign, count_in_parts

_VERBS = {"count": "counting", "list": "listing", "solve": "solving"}
_PARTS_TO_SOLVE = 16  # for each worker; fewer than to count, since each part learns afresh


class ModelJob(Job):
    """`question` is "count", "list" or "solve"."""

    def __init__(self, statement: Statement, question: str, native: bool = True) -> None:
        self._statement = statement
        self._question = question
        self._own = threading.local()
        self._weights: list[float] = []
        self.native = native
        self.shuffled = question == "count"

    def __reduce__(self) -> tuple[Any, ...]:
        return ModelJob, (self._statement, self._question), {"_weights": self._weights}

    def search(self, budget: Budget) -> PartSearch:
        """This thread's own."""
        if not hasattr(self._own, "search"):
            self._own.search = PartSearch(self._statement, budget, self._question != "solve")
            self._own.search.weights = self._weights
        search: PartSearch = self._own.search
        return search

    def identity(self, budget: Budget) -> Identity:
        statement = self._statement
        constraints = sum(len(added[0]) for added in statement.groups)
        description = (
            f"{_VERBS[self._question]} a model of {len(statement.variables):,} variables "
            f"and {constraints:,} constraints"
        )
        return Identity(f"model {self._question}", fingerprint(statement, budget), description)

    def split(self, at_least: int, budget: Budget) -> list[Part]:
        if self._question == "solve":
            return [[]]
        search = self.search(budget)
        search.pilot(budget)
        self._weights = search.weights
        return [part for part, _ in search.split([], at_least, budget)]

    def divide(self, part: Part, budget: Budget) -> list[Part]:
        return self.search(budget).divide(part, budget)

    def run(self, part: Part, shift: Shift) -> Report:
        search = self.search(shift.budget)
        if self._question == "solve":
            return search.improve(part, shift, _PARTS_TO_SOLVE * max(2, shift.workers))
        return search.sweep(part, shift, listing=self._question == "list")


def _job(statement: Statement, question: str, budget: Budget) -> ModelJob:
    calls_python = any(node._op == "predicate" for node in nodes_of(statement, budget))
    return ModelJob(statement, question, native=not calls_python)


def count_spread(statement: Statement, crew: Crew, budget: Budget, limit: int | None) -> int:
    with budget:
        return count_in_parts(_job(statement, "count", budget), crew, budget, limit)


def estimate(statement: Statement, budget: Budget, share: float) -> estimates.Estimate:
    return estimates.estimate(ModelJob(statement, "count"), budget, statement.seed, share)


class SearchInParts:
    """With `exhaustive`, every solution once. Otherwise one, or better and better ones."""

    def __init__(self, statement: Statement, crew: Crew, budget: Budget, exhaustive: bool) -> None:
        job = _job(statement, "list" if exhaustive else "solve", budget)
        self._campaign = Campaign(job, crew, budget)
        self._sense = statement.sense
        self.best: int | None = None
        self.bound = None if statement.objective is None else job.search(budget).least

    def solutions(self) -> Generator[list[int], None, None]:
        campaign = self._campaign
        with closing(campaign.reports()) as reports:
            for report in reports:
                yield from report.output
                if report.result is None:
                    continue
                objective = report.result["objective"]
                if self.best is None or objective < self.best:
                    campaign.news = self.best = objective
                    campaign.cost = None if objective is None else self._sense * objective
                    yield report.result["values"]
