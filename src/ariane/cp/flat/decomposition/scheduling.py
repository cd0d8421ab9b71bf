"""Decompositions of constraints on intervals."""

from collections.abc import Sequence
from itertools import combinations

from ariane.cp.flat.builder import Builder
from ariane.cp.flat.decomposition.rules import Handles, decomposition
from ariane.cp.flat.model import (
    AT_MOST,
    EQUAL,
)


def _not_negative(b: Builder, x: int, presence: int) -> None:
    if b.bounds(x)[0] < 0:
        b.post("linear", [-1, x], AT_MOST, 0, enforcement=presence)


@decomposition
def _no_overlap(b: Builder, numbers: Sequence[int], setup: Sequence[int]) -> None:
    tasks = [b.model.intervals[number] for number in numbers]

    def precedes(i: int, j: int) -> int:
        gap = setup[i * len(tasks) + j] if setup else 0
        return b.holds([1, tasks[i].start, 1, tasks[i].size, -1, tasks[j].start], AT_MOST, -gap)

    if setup:  # a back end may have the plain constraint, which reasons on whole sets
        b.post("no_overlap", numbers, [])
    for task in tasks:
        _not_negative(b, task.size, task.presence)
    for i, j in combinations(range(len(tasks)), 2):
        b.tick()
        absent = [b.negation(tasks[k].presence) for k in (i, j)]
        b.post("clause", [*absent, precedes(i, j), precedes(j, i)])


@decomposition
def _cumulative(b: Builder, numbers: Sequence[int], demands: Handles, capacity: int) -> None:
    """The load peaks where some task starts."""
    tasks = [b.model.intervals[number] for number in numbers]
    b.post("linear", [-1, capacity], AT_MOST, 0)
    for task, own in zip(tasks, demands, strict=True):
        _not_negative(b, task.size, task.presence)
        _not_negative(b, own, task.presence)
        load = [-1, capacity]
        for other, demand in zip(tasks, demands, strict=True):
            b.tick()
            begun = b.holds([1, other.start, -1, task.start], AT_MOST, 0)
            lasts = b.holds([1, task.start, -1, other.start, -1, other.size], AT_MOST, -1)
            running = b.all_of([other.presence, begun, lasts])
            low, high = b.bounds(demand)
            if low == high:
                load += low, running
            else:
                load += 1, b.helper(min(low, 0), max(high, 0))
                b.post("product", running, demand, load[-1])
        b.post("linear", load, AT_MOST, 0)


@decomposition
def _no_overlap_2d(b: Builder, across: Sequence[int], up: Sequence[int]) -> None:
    intervals = b.model.intervals
    rectangles = [(intervals[x], intervals[y]) for x, y in zip(across, up, strict=True)]
    if any(x.presence != y.presence for x, y in rectangles):
        both = [b.all_of(sorted({x.presence, y.presence})) for x, y in rectangles]
        axes = (
            [b.interval(x.start, x.size, x.end, there) for x, there in zip(axis, both, strict=True)]
            for axis in zip(*rectangles, strict=True)
        )
        b.post("no_overlap_2d", *axes)
        return
    for x, y in rectangles:
        _not_negative(b, x.size, x.presence)
        _not_negative(b, y.size, y.presence)
    for (x, y), (u, v) in combinations(rectangles, 2):
        b.tick()
        ways = [
            b.holds([1, first.start, 1, first.size, -1, second.start], AT_MOST, 0)
            for first, second in ((x, u), (u, x), (y, v), (v, y))
        ]
        b.post("clause", [*ways, b.negation(x.presence), b.negation(u.presence)])


@decomposition
def _alternative(b: Builder, number: int, numbers: Sequence[int]) -> None:
    task, *options = (b.model.intervals[n] for n in (number, *numbers))
    b.post("exactly_one", [b.negation(task.presence), *(option.presence for option in options)])
    for option in options:
        for own, shared in ((option.start, task.start), (option.size, task.size)):
            if own != shared:
                b.post("linear", [1, own, -1, shared], EQUAL, 0, enforcement=option.presence)
