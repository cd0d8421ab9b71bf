"""Neighbourhoods for schedules. The tasks that are not freed keep their order, and not their times,
so that one gain can move them all.
"""

from bisect import bisect_right, insort
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from operator import itemgetter
from random import Random
from typing import NamedTuple

from ariane.cp.flat.model import AT_MOST, FlatConstraint, Interval
from ariane.cp.portfolio.neighbourhoods.base import Neighbourhood, Restriction
from ariane.cp.portfolio.neighbourhoods.structure import Structure

_FEWEST_TASKS = 6


class _Resource(NamedTuple):
    tasks: list[Interval]
    demands: Sequence[int]
    """Handles; none for a machine."""
    capacity: int | None
    setup: Sequence[int]


def neighbourhoods(structure: Structure) -> Iterator[Neighbourhood]:
    if len(structure.model.intervals) < _FEWEST_TASKS:
        return
    schedule = _Schedule(structure)
    if len(schedule.starts) >= _FEWEST_TASKS:
        choices = [schedule.at_random, schedule.in_a_window, schedule.in_two_windows]
        choices += [schedule.on_some_resources] * (len(schedule.resources) > 1)
        yield from (partial(schedule.keep, choose) for choose in choices)


class _Schedule:
    """A round frees start variables, each with all the tasks that share it."""

    def __init__(self, structure: Structure) -> None:
        self._structure = structure
        intervals = structure.model.intervals
        self.resources = [
            _Resource([intervals[n] for n in numbers], (), None, setup)
            for _, (numbers, setup), _, _ in structure.of_kind("no_overlap")
        ] + [
            _Resource([intervals[n] for n in numbers], demands, capacity, ())
            for _, (numbers, demands, capacity), _, _ in structure.of_kind("cumulative")
        ]
        self._leaders = {
            intervals[option].start: intervals[task].start
            for _, (task, options), _, _ in structure.of_kind("alternative")
            for option in options
        }
        """Maps the start of each option of an alternative to the start of its task."""
        self._starts_on = [[self._start_of(task) for task in r.tasks] for r in self.resources]
        self._modes: dict[int, set[int]] = {}
        for resource, starts in zip(self.resources, self._starts_on, strict=True):
            for row, (task, start) in enumerate(zip(resource.tasks, starts, strict=True)):
                parts = [task.presence, task.size, *resource.demands[row : row + 1]]
                self._modes.setdefault(start, set()).update(filter(structure.width, parts))
        self.starts = [x for x in self._modes if structure.width(x)]

    def _start_of(self, task: Interval) -> int:
        return self._structure.base(self._leaders.get(task.start, task.start))

    def at_random(self, values: Sequence[int], size: int, rng: Random) -> list[int]:
        return rng.sample(self.starts, size)

    def in_a_window(self, values: Sequence[int], size: int, rng: Random) -> list[int]:
        return _window(self.starts, values, size, rng)

    def in_two_windows(self, values: Sequence[int], size: int, rng: Random) -> list[int]:
        return [x for _ in range(2) for x in _window(self.starts, values, 1 + size // 2, rng)]

    def on_some_resources(self, values: Sequence[int], size: int, rng: Random) -> list[int]:
        found: dict[int, None] = {}
        for number in rng.sample(range(len(self.resources)), len(self.resources)):
            tasks = zip(self.resources[number].tasks, self._starts_on[number], strict=True)
            found.update((start, None) for task, start in tasks if values[task.presence])
            if len(found) >= size * rng.choice((1, 2)):
                break
        return _window(list(found), values, size, rng)

    def keep(
        self,
        choose: Callable[[Sequence[int], int, Random], list[int]],
        values: Sequence[int],
        share: float,
        rng: Random,
    ) -> Restriction:
        size = min(len(self.starts), 2 + int(share * len(self.starts)))
        free = set(choose(values, size, rng))
        fixed = [x for start, modes in self._modes.items() if start not in free for x in modes]
        orders: dict[tuple[int, int, int], None] = {}
        for resource, starts in zip(self.resources, self._starts_on, strict=True):
            tasks = resource.tasks
            rows = [
                row
                for row, task in enumerate(tasks)
                if starts[row] not in free and values[task.presence] and values[task.size] > 0
            ]
            rows.sort(key=lambda row: values[tasks[row].start])
            for a, b in _chains(resource, rows, values):
                gap = resource.setup[a * len(tasks) + b] if resource.setup else 0
                orders[tasks[a].start, values[tasks[a].size] + gap, tasks[b].start] = None
        extra: list[FlatConstraint] = [
            ("linear", ([1, x, -1, y], AT_MOST, -gap), None, -1) for x, gap, y in orders
        ]
        return Restriction(fixed, extra)


def _window(starts: list[int], values: Sequence[int], size: int, rng: Random) -> list[int]:
    first = min(
        max(rng.randint(-size // 2, len(starts) - size // 2), 0), max(len(starts) - size, 0)
    )
    return sorted(starts, key=values.__getitem__)[first : first + size]


def _chains(
    resource: _Resource, rows: list[int], values: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Precedences that ensure the capacity: a task follows those that freed its units last."""
    if resource.capacity is None:
        yield from pairwise(rows)
        return
    spare = values[resource.capacity]
    holders: list[list[int]] = []  # by their ends: the end, the row and the amount still held
    for row in rows:
        task, need = resource.tasks[row], values[resource.demands[row]]
        if need <= 0:
            continue
        start, lacking = values[task.start], need
        at = bisect_right(holders, start, key=itemgetter(0))
        unused = min(spare, lacking)
        spare, lacking = spare - unused, lacking - unused
        while lacking > 0 and at > 0:
            holder = holders[at := at - 1]
            yield holder[1], row
            taken = min(lacking, holder[2])
            lacking, holder[2] = lacking - taken, holder[2] - taken
            if not holder[2]:
                del holders[at]
        insort(holders, [start + values[task.size], row, need])
