"""Lower bounds on a makespan, from the work that each resource has to do."""

from math import inf
from typing import NamedTuple

from ariane.cp.domains import LARGEST, domain_of
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.model import AT_MOST, EQUAL
from ariane.cp.portfolio.scheduling.project import FAR, Project, Resource

_MOST_THRESHOLDS = 40
_MOST_IN_A_TOUR = 60
_MOST_TURNS, _MOST_PRICING = 25, 6000  # the second counts activities, over all turns
_FINEST_WEIGHT = 1000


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
    flexible = [
        r for r, loads in enumerate(all_loads) if any(len(set(x.energies)) > 1 for x in loads)
    ]
    for resource in flexible:
        _bound_by_row(b, project, all_loads, {resource: 1})
    if len(flexible) > 1 and (weights := _balancing_weights(b, project, all_loads, flexible)):
        _bound_by_row(b, project, all_loads, weights)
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
    """Bound the makespan by the energy of sets of tasks, plus their least head and tail."""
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
    return bound


def _combined(all_loads: list[list[_Load]], weights: dict[int, int]) -> dict[int, list[int]]:
    """For each activity and mode, the weighted sum of its energies."""
    combined: dict[int, list[int]] = {}
    for resource, weight in weights.items():
        for activity, _, _, energies in all_loads[resource]:
            known = combined.get(activity) or [0] * len(energies)
            combined[activity] = [a + weight * b for a, b in zip(known, energies, strict=True)]
    return combined


def _margin(project: Project, loads: list[_Load]) -> int:
    """The time for which a resource is idle, even if it gets no task at all."""
    idle = min(load.head for load in loads) + min(load.tail for load in loads)
    return min(idle, project.heads[-1])


def _bound_by_row(
    b: Builder, project: Project, all_loads: list[list[_Load]], weights: dict[int, int]
) -> None:
    """A weighted sum of the resources' energies, in the modes chosen, fits the makespan."""
    makespan = project.activities[-1].start
    assert makespan is not None
    rates = {r: weight * project.resources[r].capacity for r, weight in weights.items()}
    terms = [-sum(rates.values()), makespan]
    constant = -sum(rate * _margin(project, all_loads[r]) for r, rate in rates.items())
    for activity, energies in _combined(all_loads, weights).items():
        least = min(energies)
        constant -= least
        for mode, energy in zip(project.activities[activity].modes, energies, strict=True):
            if energy > least and mode.key:
                x, value = mode.key
                low, high = b.bounds(x)
                if high == low + 1:
                    sign, other = (1, low) if value == high else (-1, high)
                    terms += sign * (energy - least), x
                    constant += sign * (energy - least) * other
    if sum(map(abs, terms[::2])) <= LARGEST:
        b.linear(terms, AT_MOST, constant)


def _balancing_weights(
    b: Builder, project: Project, all_loads: list[list[_Load]], resources: list[int]
) -> dict[int, int]:
    """Lagrange multipliers: a resource costs more while the cheapest modes overload it."""
    options: dict[int, list[list[tuple[int, float]]]] = {}
    for r in resources:
        for activity, _, _, energies in all_loads[r]:
            modes = options.setdefault(activity, [[] for _ in energies])
            for mode, energy in zip(modes, energies, strict=True):
                mode += [(r, energy / project.resources[r].capacity)] * (energy > 0)
    margins = {r: float(_margin(project, all_loads[r])) for r in resources}
    prices = best = dict.fromkeys(resources, 1.0)
    record = -inf
    for turn in range(min(_MOST_TURNS, 1 + _MOST_PRICING // len(options))):
        b.budget.check()
        times = margins.copy()
        for modes in options.values():
            costs = [sum([prices[r] * time for r, time in mode]) for mode in modes]
            for r, time in modes[costs.index(min(costs))]:
                times[r] += time
        bound = sum(prices[r] * times[r] for r in resources) / sum(prices.values())
        if bound > record:
            record, best = bound, prices
        spread = max(abs(time - bound) for time in times.values()) * (2 + turn / 2) or 1
        prices = {r: prices[r] * (1 + (times[r] - bound) / spread) for r in resources}
    unit = max(best.values()) / _FINEST_WEIGHT
    rounded = {r: round(best[r] / unit / project.resources[r].capacity) for r in resources}
    return {r: weight for r, weight in rounded.items() if weight}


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
