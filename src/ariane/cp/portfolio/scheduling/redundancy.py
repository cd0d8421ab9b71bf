"""Constraints that follow from a schedule's, and that propagation or a relaxation would not see."""

from collections.abc import Sequence
from typing import NamedTuple

from ariane.base import Budget
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.model import FlatModel
from ariane.cp.portfolio.scheduling.cliques import cliques
from ariane.cp.portfolio.scheduling.machines import with_machines
from ariane.cp.portfolio.scheduling.makespan import bound_makespan
from ariane.cp.portfolio.scheduling.problem import FEWEST_TASKS, Problem, problem_of
from ariane.cp.portfolio.scheduling.sharing import share_starts

_MOST_TO_PAIR = 250  # activities


class Strengthened(NamedTuple):
    """A model in which handles keep their meaning. It has the same optimum, but fewer solutions."""

    model: FlatModel
    problem: Problem | None = None
    merged: Sequence[tuple[int, int]] = ()

    def solution(self, values: Sequence[int]) -> list[int]:
        """Turn a solution of the original model into one of this model, at the same cost."""
        changed = list(values)
        for x, y in self.merged:
            changed[x] = values[y]
        return changed


def strengthened(model: FlatModel, budget: Budget) -> Strengthened:
    explicit = with_machines(model, budget)
    if len(explicit.intervals) < FEWEST_TASKS:
        return Strengthened(model)
    problem = problem_of(explicit, budget)
    b = Builder(budget, model.copy())
    merged = share_starts(b)
    if problem is not None:
        project = problem.project
        if project.activities[-1].weight and project.activities[-1].start is not None:
            bound_makespan(b, project)
        if len(project.activities) <= _MOST_TO_PAIR and not problem.strip:
            for clique in cliques(project):
                b.post(
                    "no_overlap",
                    [b.interval(start, b.constant(size)) for start, size in clique],
                    [],
                )
    return Strengthened(b.model, problem, merged)
