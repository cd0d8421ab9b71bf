"""Lower bounds on a makespan, from the work that each resource has to do."""

from typing import NamedTuple

from ariane.cp.domains import LARGEST, domain_of
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.model import AT_MOST, EQUAL
from ariane.cp.portfolio.scheduling.project import FAR, Project, Resource

_MOST_THRESHOLDS = 40
_MOST_IN_A_TOUR = 60


class _Load(NamedTuple):
    """What an activity asks of a resource: between a head and a tail, an energy in each mode."""

    activity: int
    head: int
    tail: int
    energies: list[int]


def bound_makespan(b: Builder, project: Project) -> None:
    """The makespan is the start of the last activity."""
    all_loads, bounds = _loads(project), []
    for resource, loads in enumerate(all_loads):
        b.budget.check()
        bounds.append(_bound_by_energy(b, project, resource, loads))
    busiest = bounds.index(max(bounds))
    if project.resources[busiest].setup and bounds[busiest] > project.heads[-1]:
        _bound_by_tour(b, project, busiest, all_loads[busiest])


def _least_setups(resource: Resource) -> list[int]:
    """For each row, the least time to any other."""
    n, setup = resource.rows, resource.setup
    rows = (setup[i * n : i * n + i] + setup[i * n + i + 1 : (i + 1) * n] for i in range(n))
    return [min(row, default=0) for row in rows] if setup else []


def _loads(project: Project) -> list[list[_Load]]:
    loads: list[list[_Load]] = [[] for _ in project.resources]
    pauses = list(map(_least_setups, project.resources))
    for number, activity in enumerate(project.activities):
        own: dict[int, _Load] = {}
        for k, (mode, rest) in enumerate(zip(activity.modes, project.tails[number], strict=True)):
            for resource, row, offset, duration, demand in mode.uses:
                duration += pauses[resource][row] if pauses[resource] else 0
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


def _bound_by_energy(b: Builder, project: Project, resource: int, loads: list[_Load]) -> int:
    """It leaves room for the energy of any tasks, between their least head and tail."""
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
        return bound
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
    return bound


def _bound_by_tour(b: Builder, project: Project, resource: int, loads: list[_Load]) -> None:
    """The tasks of a machine lie on a circuit, whose length counts each setup between them."""
    _, rows, setup = project.resources[resource]
    tasks = []
    for load in loads:
        activity = project.activities[load.activity]
        uses = [use for use in activity.modes[0].uses if use.resource == resource]
        if len(activity.modes) == len(uses) == 1 and activity.start is not None:
            tail = project.tails[load.activity][0] - uses[0].offset - uses[0].duration
            tasks.append((activity.start, uses[0], load.head, tail))
    depot, makespan = len(tasks), project.activities[-1].start
    if not 3 <= depot <= _MOST_IN_A_TOUR or any(use.duration == 0 for _, use, _, _ in tasks):
        return
    assert makespan is not None
    places = range(depot + 1)
    successors = [b.variable(domain_of(j for j in places if j != i)) for i in places]
    b.post("circuit", successors)
    length = [-1, makespan]
    for i, (start, use, head, tail) in enumerate(tasks):
        b.budget.check()
        length += head, b.holds([1, successors[depot]], EQUAL, i)
        length += tail, b.holds([1, successors[i]], EQUAL, depot)
        for j, (later, other, _, _) in enumerate(tasks):
            if i != j:
                gap, follows = (
                    setup[use.row * rows + other.row],
                    b.holds([1, successors[i]], EQUAL, j),
                )
                lag = use.offset + use.duration + gap - other.offset
                b.post("linear", [1, start, -1, later], AT_MOST, -lag, enforcement=follows)
                length += gap, follows
    b.linear(length, AT_MOST, -sum(use.duration for _, use, _, _ in tasks))
