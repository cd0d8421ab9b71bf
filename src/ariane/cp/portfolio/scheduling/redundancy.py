"""Constraints that follow from a schedule's, and that propagation or a relaxation would not see."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ariane.base.budget import Budget
from ariane.cp.domains import LARGEST
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.model import AT_MOST, FlatModel
from ariane.cp.portfolio.scheduling.problem import FEWEST_TASKS, Problem, problem_of
from ariane.cp.portfolio.scheduling.project import FAR, Project
from ariane.cp.portfolio.scheduling.sharing import share_starts

_MOST_THRESHOLDS = 40
_MOST_TO_PAIR = 400  # activities
_MOST_CLIQUES = 4


class Strengthened(NamedTuple):
    """A model in which handles keep their meaning. It has the same optimum, but fewer solutions."""

    model: FlatModel
    problem: Problem | None = None
    merged: Sequence[tuple[int, int]] = ()

    def solution(self, values: Sequence[int]) -> list[int]:
        """A solution of the first model, changed to suit this one at no cost."""
        changed = list(values)
        for x, y in self.merged:
            changed[x] = values[y]
        return changed


def strengthened(model: FlatModel, budget: Budget) -> Strengthened:
    if len(model.intervals) < FEWEST_TASKS:
        return Strengthened(model)
    problem = problem_of(model, budget)
    b = Builder(budget, model.copy())
    merged = share_starts(b)
    if problem is not None:
        project = problem.project
        if project.activities[-1].weight and project.activities[-1].start is not None:
            for resource, loads in enumerate(_loads(project)):
                budget.check()
                _bound_by_energy(b, project, resource, loads)
        if len(project.activities) <= _MOST_TO_PAIR and not problem.strip:
            for clique in _cliques(project):
                b.post(
                    "no_overlap",
                    [b.interval(start, b.constant(size)) for start, size in clique],
                    [],
                )
    return Strengthened(b.model, problem, merged)


class _Load(NamedTuple):
    """What an activity asks of a resource: between a head and a tail, an energy in each mode."""

    activity: int
    head: int
    tail: int
    energies: list[int]


def _loads(project: Project) -> list[list[_Load]]:
    loads: list[list[_Load]] = [[] for _ in project.resources]
    for number, activity in enumerate(project.activities):
        own: dict[int, _Load] = {}
        for k, (mode, rest) in enumerate(zip(activity.modes, project.tails[number], strict=True)):
            for resource, _, offset, duration, demand in mode.uses:
                head, tail = (
                    max(project.heads[number], mode.release) + offset,
                    rest - offset - duration,
                )
                load = own.get(resource) or _Load(number, head, tail, [0] * len(activity.modes))
                load.energies[k] += duration * demand
                own[resource] = load._replace(head=min(load.head, head), tail=min(load.tail, tail))
        for resource, load in own.items():
            if load.tail >= -FAR:
                loads[resource].append(load)
    return loads


def _bound_by_energy(b: Builder, project: Project, resource: int, loads: list[_Load]) -> None:
    """The makespan leaves room for the energy of any tasks, between their least head and tail."""
    makespan, capacity = project.activities[-1].start, project.resources[resource].capacity
    assert makespan is not None
    bound = project.heads[-1]
    sure = sorted(((load.tail, load.head, min(load.energies)) for load in loads), reverse=True)
    heads = sorted({head for _, head, energy in sure if energy})
    for first in heads[:: 1 + len(heads) // _MOST_THRESHOLDS]:
        total = 0
        for tail, head, energy in sure:
            if head >= first and energy:
                total += energy
                bound = max(bound, first - (-total // capacity) + tail)
    if b.bounds(makespan)[0] < bound <= LARGEST:
        b.linear([-1, makespan], AT_MOST, -bound)
    if all(len(set(load.energies)) == 1 for load in loads):
        return
    # With no task on the resource, the row must still hold.
    margin = min(
        min(load.head for load in loads) + min(load.tail for load in loads), project.heads[-1]
    )
    terms, constant = [-capacity, makespan], -capacity * margin
    for load in loads:
        least = min(load.energies)
        constant -= least
        for mode, energy in zip(
            project.activities[load.activity].modes, load.energies, strict=True
        ):
            if energy > least and mode.key and b.size(x := mode.key[0]) == 2:
                low, high = b.bounds(x)
                if high == low + 1:
                    sign, other = (1, low) if mode.key[1] == high else (-1, high)
                    terms += sign * (energy - least), x
                    constant += sign * (energy - least) * other
    if len(terms) > 2 and sum(map(abs, terms[::2])) <= LARGEST:
        b.linear(terms, AT_MOST, constant)


def _cliques(project: Project) -> Iterator[list[tuple[int, int]]]:
    """Starts and sizes of tasks that exclude each other, by any resource or by precedence."""
    activities = project.activities
    sizes = {
        number: min(use.duration for use in uses)
        for number, a in enumerate(activities)
        if a.start is not None and len(a.modes) == 1 and (uses := a.modes[0].uses)
        if all(use.offset == 0 < use.duration for use in uses)
    }
    if all(resource.capacity == 1 for resource in project.resources):
        return
    rivals = _rivals(project, sizes)
    longest_first = sorted(sizes, key=lambda number: -sizes[number])
    found: dict[frozenset[int], int] = {}
    for seed in longest_first:
        clique, candidates = [seed], [n for n in longest_first if rivals[seed] >> n & 1]
        while candidates:
            among = sum(1 << n for n in candidates)
            best = max(
                candidates, key=lambda n: sizes[n] * (1 + (rivals[n] & among).bit_count()) ** 2
            )
            clique.append(best)
            candidates = [n for n in candidates if rivals[best] >> n & 1]
        found[frozenset(clique)] = sum(sizes[n] for n in clique)
    # A clique that takes less time than the critical path bounds nothing.
    path = project.heads[-1] - min(project.heads)
    chosen: list[frozenset[int]] = []
    for members in sorted(found, key=lambda members: -found[members]):
        is_new = all(4 * len(members - other) >= len(members) for other in chosen)
        if len(chosen) < _MOST_CLIQUES and len(members) > 3 and found[members] > path and is_new:
            chosen.append(members)
            yield [
                (start, sizes[n])
                for n in sorted(members)
                if (start := activities[n].start) is not None
            ]


def _rivals(project: Project, sizes: dict[int, int]) -> dict[int, int]:
    """For each of these activities, as bits, those that it cannot overlap."""
    reached, later = [0] * len(project.activities), [0] * len(project.activities)
    for tail, head, lags in reversed(project.arcs):
        if min(lags) >= 0:
            reached[tail] |= reached[head] | 1 << head
            later[tail] |= reached[head] | 1 << head if min(lags) >= sizes.get(tail, FAR) else 0
    rivals = {n: later[n] | sum(1 << m for m in sizes if later[m] >> n & 1) for n in sizes}
    users: list[list[tuple[int, int]]] = [[] for _ in project.resources]
    for number in sizes:
        for use in project.activities[number].modes[0].uses:
            users[use.resource].append((use.demand, number))
    for resource, uses in zip(project.resources, users, strict=True):
        for demand, number in uses:
            rivals[number] |= sum(
                {1 << n for need, n in uses if n != number and need + demand > resource.capacity}
            )
    return rivals
