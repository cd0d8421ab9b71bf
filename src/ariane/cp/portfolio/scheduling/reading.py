"""Reads a project from a flat model. Constraints of other forms are left out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ariane.base import Budget
from ariane.cp.flat.model import EQUAL
from ariane.cp.portfolio.scheduling.modes import Case, CaseSplitter
from ariane.cp.portfolio.scheduling.project import (
    FAR,
    NO_LAG,
    Activity,
    Arc,
    Mode,
    Project,
    Resource,
    Use,
)
from ariane.cp.portfolio.scheduling.summary import CONSTANT, Linear, ModelSummary, Place

_ONE: Place = 0, CONSTANT, 1


class _Task(NamedTuple):
    resource: int
    row: int
    start: Place
    size: Place
    demand: Place
    presences: list[Place]


class _Unreadable(Exception):
    pass


def read_project(summary: ModelSummary, budget: Budget, axis: int = 1) -> Project | None:
    """Rectangles count as tasks along this axis, on a resource as wide as they may lie apart."""
    try:
        return _Reader(summary, budget, axis).project()
    except _Unreadable:
        return None


class _Reader:
    def __init__(self, summary: ModelSummary, budget: Budget, axis: int) -> None:
        self._summary, self._budget = summary, budget
        self._resources: list[Resource] = []
        self._activities: list[Activity] = []
        self._cases: list[list[Case]] = []
        self._owners: dict[int, int] = {}
        """The activity whose start and mode give a root its value."""
        self._arcs: list[Arc] = []
        tasks = self._by_start(list(self._tasks(axis)))
        self._task_count = len(tasks)
        cases = CaseSplitter(summary, tasks.keys())
        for start, own in budget.paced(tasks.items()):
            places = (place for t in own for place in (*t.presences, t.size, t.demand))
            needed = sorted({root for sign, root, _ in places if sign})
            self._add_activity(start, own, cases.of(max(start, CONSTANT), needed), needed)

    def _tasks(self, axis: int) -> Iterator[_Task]:
        summary, resources = self._summary, self._resources
        intervals, place = summary.model.intervals, summary.place

        def task(row: int, number: int, demand: Place, *also: int) -> _Task:
            start, size, _, presence = intervals[number]
            presences = [place(x) for x in (presence, *also)]
            return _Task(len(resources) - 1, row, place(start), place(size), demand, presences)

        for numbers, setup in summary.kinds["no_overlap"]:
            has_points = any(summary.span(place(intervals[n].size))[0] <= 0 for n in numbers)
            resources.append(Resource(1, len(numbers) if setup or has_points else 0, list(setup)))
            yield from (task(row, number, _ONE) for row, number in enumerate(numbers))
        for numbers, demands, capacity in summary.kinds["cumulative"]:
            resources.append(Resource(summary.span(place(capacity))[1], 0, []))
            yield from (task(i, numbers[i], place(demand)) for i, demand in enumerate(demands))
        for axes in summary.kinds["no_overlap_2d"]:
            others = [intervals[number] for number in axes[1 - axis]]
            extents = [
                (*summary.span(place(x.start)), summary.span(place(x.size))[1]) for x in others
            ]
            top = max((latest + size for _, latest, size in extents), default=0)
            resources.append(Resource(top - min((x[0] for x in extents), default=0), 0, []))
            for row, (number, other) in enumerate(zip(axes[axis], others, strict=True)):
                yield task(row, number, place(other.size), other.presence)

    def _by_start(self, tasks: list[_Task]) -> dict[int, list[_Task]]:
        """Group the tasks by start; an optional one by the start that it has if present.

        A task with a fixed start gets a negative key of its own.
        """
        aliases: dict[tuple[int, Place], Place] = {}
        for weights, relation, constant, condition in self._summary.linears:
            if relation == EQUAL and condition[0] and sorted(weights.values()) == [-1, 1]:
                (x, sign), (y, _) = weights.items()
                aliases[x, condition] = 1, y, sign * constant
                aliases[y, condition] = 1, x, -sign * constant
        conditions: dict[int, set[Place]] = defaultdict(set)
        for root, condition in aliases:
            conditions[root].add(condition)
        for task in tasks:
            conditions[task.start[1]].add(task.presences[0])
        found: dict[int, list[_Task]] = defaultdict(list)
        for number, task in enumerate(tasks):
            sign, root, offset = task.start
            alias = aliases.get((root, task.presences[0]))
            if sign < 0:
                raise _Unreadable
            if alias and len(conditions[root]) == 1 and len(conditions[alias[1]]) > 1:
                task = task._replace(start=(1, alias[1], alias[2] + offset))
            if (0, CONSTANT, 0) not in task.presences:
                found[task.start[1] if sign else CONSTANT - 1 - number].append(task)
        return found

    def _add_activity(
        self, start: int, tasks: list[_Task], cases: list[Case] | None, needed: Sequence[int] = ()
    ) -> int:
        if not cases or any(root in self._owners for root in needed):
            raise _Unreadable
        number, bounds = len(self._activities), self._summary.bounds
        origin = 0 if start >= 0 else tasks[0].start[2]
        known = [
            x
            for x in cases[0].values
            if x >= 0 and all(_agree(x, case, cases[0]) for case in cases)
        ]
        modes = []
        for case in cases:
            mode = Mode(case.key, *(bounds(start) if start >= 0 else (origin, origin)))
            for root, value in case.values.items():
                low, high = bounds(root) if root >= 0 else (0, 0)
                if root in case.moving:
                    mode.release = max(mode.release, low - value)
                    mode.deadline = min(mode.deadline, high - value)
                elif not low <= value <= high:
                    mode.deadline = NO_LAG
            for resource, row, place, size, demand, presences in tasks:
                use = Use(resource, row, place[2] - origin, case.value(size), case.value(demand))
                capacity, rows, _ = self._resources[resource]
                if all(map(case.value, presences)) and (rows or min(use[3:]) > 0):
                    mode.uses.append(use)
                    if use.demand > capacity or use.duration < 0:
                        mode.deadline = NO_LAG
            modes.append(mode)
        for root in known:
            self._owners.setdefault(root, number)
        self._activities.append(Activity(start if start >= 0 else None, modes))
        self._cases.append(cases)
        return number

    def _owner(self, root: int) -> int:
        """A variable that belongs to no task is taken for a point in time."""
        if root not in self._owners:
            self._add_activity(root, [], [Case(None, {root: 0, CONSTANT: 0}, {root})])
        return self._owners[root]

    def _shares(self, weights: dict[int, int]) -> dict[int, tuple[int, list[int]]]:
        """Split a sum by activity: the coefficient of its start, and the rest in each mode."""
        shares: dict[int, tuple[int, list[int]]] = {}
        for root, weight in weights.items():
            cases = self._cases[number := self._owner(root)]
            factor, rests = shares.get(number) or (0, [0] * len(cases))
            rests = [
                rest + weight * case.values[root] for rest, case in zip(rests, cases, strict=True)
            ]
            shares[number] = factor + weight * (root in cases[0].moving), rests
        return shares

    def _read_linear(self, linear: Linear) -> None:
        weights, relation, constant, condition = linear
        if sum(root not in self._owners for root in weights) > 2:
            return
        if condition[0] and self._owners.get(condition[1], self._task_count) >= self._task_count:
            return
        for sign in (1, -1) if relation == EQUAL else (1,):
            shares = self._shares({root: sign * weight for root, weight in weights.items()})
            ordered = sorted(shares, key=lambda number: -shares[number][0])
            tail, head = ordered[0], ordered[-1]
            if condition[0] and self._owners[condition[1]] != tail:
                continue
            factor, rests = shares[tail]
            excesses = [
                rest - sign * constant if case.value(condition) else None
                for rest, case in zip(rests, self._cases[tail], strict=True)
            ]
            if tail == head:
                _limit(self._activities[tail].modes, factor, excesses)
                continue
            # An equation with a point in time defines it; the other way round would be a cycle.
            is_forwards = relation != EQUAL or tail < self._task_count <= head
            if is_forwards and len(shares) == 2 and (factor, shares[head][0]) == (1, -1):
                least = min(shares[head][1])
                lags = [NO_LAG if excess is None else excess + least for excess in excesses]
                self._arcs.append(Arc(tail, head, lags))

    def _read_costs(self, kept: set[int]) -> bool:
        objectives = self._summary.model.objectives
        if not objectives:
            return False
        weights = self._summary.linear(objectives[0].terms, EQUAL, 0).weights
        known = {root: weight for root, weight in weights.items() if self._owners.get(root) in kept}
        shares = self._shares(known)
        for number, (factor, rests) in shares.items():
            self._activities[number].weight = max(factor, 0)
            for mode, rest in zip(self._activities[number].modes, rests, strict=True):
                mode.cost = rest - min(rests)
        return len(known) == len(weights) and all(factor >= 0 for factor, _ in shares.values())

    def project(self) -> Project:
        for linear in self._budget.paced(self._summary.linears):
            self._read_linear(linear)
        leaving: dict[int, list[Arc]] = defaultdict(list)
        for arc in self._arcs:
            leaving[arc.tail].append(arc)
        reached = list(range(self._task_count))
        kept = set(reached)
        for number in reached:
            unseen = dict.fromkeys(arc.head for arc in leaving[number] if arc.head not in kept)
            reached += unseen
            kept.update(unseen)
        has_costs = self._read_costs(kept)
        order = self._in_order(reached, leaving)
        places = {number: place for place, number in enumerate(order)}
        activities, arcs = [], []
        for number in self._budget.paced(order):
            activity = self._activities[number]
            possible = [k for k, mode in enumerate(activity.modes) if mode.release <= mode.deadline]
            activity.modes = [_within_reach(activity.modes[k]) for k in possible]
            for _, head, lags in leaving[number]:
                lags = [lags[k] if lags[k] >= -FAR else NO_LAG for k in possible]
                arcs.append(Arc(places[number], places[head], lags))
            activities.append(activity)
        amounts = [n for capacity, _, setup in self._resources for n in (capacity, *setup)]
        amounts += (lag for arc in arcs for lag in arc.lags)
        if not activities or not all(a.modes for a in activities) or max(amounts) > FAR:
            raise _Unreadable
        return Project(activities, arcs, self._resources, has_costs)

    def _in_order(self, numbers: list[int], leaving: dict[int, list[Arc]]) -> list[int]:
        """A topological order, in which weighted activities without successors come last."""
        waiting = dict.fromkeys(numbers, 0)
        for number in numbers:
            for arc in leaving[number]:
                waiting[arc.head] += 1
        order = [number for number in numbers if not waiting[number]]
        for number in order:
            for arc in leaving[number]:
                waiting[arc.head] -= 1
                order += [arc.head] * (not waiting[arc.head])
        if len(order) < len(numbers):
            raise _Unreadable
        return sorted(order, key=lambda n: self._activities[n].weight > 0 and not leaving[n])


def _agree(root: int, case: Case, other: Case) -> bool:
    return root in case.values and (root in case.moving) == (root in other.moving)


def _limit(modes: list[Mode], factor: int, excesses: list[int | None]) -> None:
    """factor * start + excess ≤ 0, in each mode that has an excess."""
    for mode, excess in zip(modes, excesses, strict=True):
        if excess is None:
            continue
        if factor > 0:
            mode.deadline = min(mode.deadline, -excess // factor)
        elif factor < 0:
            mode.release = max(mode.release, -(excess // factor))
        elif excess > 0:
            mode.deadline = NO_LAG


def _within_reach(mode: Mode) -> Mode:
    """Refuse a mode with a number beyond ±FAR. Only its deadline may be larger."""
    if max(map(abs, [mode.release, *(n for use in mode.uses for n in use)])) > FAR:
        raise _Unreadable
    return mode
