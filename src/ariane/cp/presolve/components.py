"""Solves the small parts of a model that share no variable with the rest, and fixes them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from ariane._core import flat, lcg
from ariane.base import Budget
from ariane.cp.domains import LARGEST
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.kinds import KINDS, Role, renamed
from ariane.cp.flat.model import FlatConstraint, Objective
from ariane.cp.presolve.locks import Locks
from ariane.cp.presolve.rows import Weights
from ariane.cp.presolve.workspace import Infeasible, Workspace

_MOST_WORK = 20_000_000  # ticks, for all the parts
_MOST_WORK_FOR_ONE = 3_000_000
_TICKS_TO_COPY = 1000  # a variable or a constraint
_MOST_FAILURES = 2


def solve_components(space: Workspace, locks: Locks) -> None:
    """The largest component is left to the search, as is any that a short search leaves open."""
    rows = space.budget.paced(space.rows.items())
    scopes = {n: row.roots() for n, row in rows if n not in locks.sums}
    scopes.update(locks.scopes)
    parts = sorted(connected(scopes, space.budget), key=lambda part: len(part[0]) + len(part[1]))
    ranked = set(space.roots(objective.handle for objective in space.model.objectives[1:]))
    work, failures = _MOST_WORK, 0
    for roots, numbers in parts[:-1]:
        work -= _TICKS_TO_COPY * (10 + len(roots) + len(numbers))
        if work <= 0 or failures == _MOST_FAILURES:
            break
        costs = {x: locks.costs[x] for x in roots if x in locks.costs}
        reach = sum(abs(w) * max(space.high[x], -space.low[x], 1) for x, w in costs.items())
        if reach > LARGEST // 2 or not ranked.isdisjoint(roots):
            continue
        values, ticks = _optimum(space, roots, numbers, costs, min(work, _MOST_WORK_FOR_ONE))
        work -= ticks
        failures += values is None
        for root, value in zip(roots, values or (), strict=False):
            space.fix(root, value)


def connected(
    scopes: dict[int, list[int]], budget: Budget
) -> Iterable[tuple[list[int], list[int]]]:
    """Each set of variables that the scopes join, with the keys of its scopes."""
    groups: dict[int, list[int]] = {}
    for scope in budget.paced(scopes.values()):
        largest: list[int] = []
        for x in scope:
            if (group := groups.get(x)) is None:
                groups[x] = largest
                largest.append(x)
            elif group is not largest:
                if len(group) > len(largest):
                    group, largest = largest, group
                largest += group
                for y in group:
                    groups[y] = largest
    numbers: dict[int, list[int]] = defaultdict(list)
    for number, scope in budget.paced(scopes.items()):
        if scope:
            numbers[groups[scope[0]][0]].append(number)
    return ((groups[first], own) for first, own in numbers.items())


def _optimum(
    space: Workspace, roots: list[int], numbers: list[int], costs: Weights, work: int
) -> tuple[list[int] | None, int]:
    """Optimal values, those of the roots first, or None if the work runs out; and the work."""
    budget, b = space.budget, Builder(space.budget)
    variables = {root: b.variable(space.domain(root)) for root in roots}

    @cache
    def new(x: int) -> int:
        sign, root, offset = space.places[x]
        if sign and root in variables:
            return b.view(variables[root], sign, offset)
        return b.constant(sign * space.low[root] + offset)  # fixed, or its terms cancel out

    def interval(number: int) -> int:
        start, size, end, presence = space.model.intervals[number]
        return b.interval(new(start), new(size), None if end is None else new(end), new(presence))

    def copied(constraint: FlatConstraint) -> FlatConstraint:
        kind, arguments, enforcement, origin = renamed(constraint, new)
        parts = list(arguments)
        for i, role in enumerate(KINDS[kind].roles):
            if role is Role.INTERVAL:
                parts[i] = interval(parts[i])
            elif role is Role.INTERVALS:
                parts[i] = list(map(interval, parts[i]))
            elif role is Role.TABLE:
                parts[i] = b.rows(*space.model.tables[parts[i]])
        return kind, tuple(parts), enforcement, origin

    b.model.constraints += [copied(space.model.constraints[number]) for number in numbers]
    if terms := [part for x, weight in costs.items() for part in (weight, variables[x])]:
        b.model.objectives.append(Objective(b.sum(terms), terms, 0))
    solver = lcg.Solver(flat.Model(b.model, budget), budget, relaxation=1)
    best = None
    while (outcome := solver.solve(budget, max(0, work - solver.ticks))) is lcg.Outcome.SOLUTION:
        best = solver.values()
        if not terms or solver.ticks > work:
            return None if terms else best, solver.ticks
    if outcome is lcg.Outcome.STOPPED:
        raise budget.stopped()
    if outcome is lcg.Outcome.REFUTED and best is None:
        raise Infeasible
    return best if outcome is lcg.Outcome.REFUTED else None, solver.ticks
