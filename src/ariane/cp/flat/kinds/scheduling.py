"""The kinds of constraints on intervals."""

from collections.abc import Sequence
from itertools import accumulate, combinations, pairwise
from operator import itemgetter
from typing import NamedTuple

from ariane.cp.flat.kinds.declaration import Values, kind


class Task(NamedTuple):
    """The values of an interval."""

    start: int
    size: int
    present: bool

    @property
    def end(self) -> int:
        return self.start + self.size


@kind("intervals ints")
def no_overlap(tasks: Sequence[Task], setup: Values) -> bool:
    """`setup` is empty, or gives row by row the least time from a task to any that follows."""
    present = [(i, task) for i, task in enumerate(tasks) if task.present]

    def precedes(i: int, j: int) -> bool:
        return tasks[i].end + (setup[i * len(tasks) + j] if setup else 0) <= tasks[j].start

    present.sort(key=itemgetter(1))
    pairs = combinations(present, 2) if setup else pairwise(present)
    return all(task.size >= 0 for _, task in present) and all(
        precedes(i, j) or precedes(j, i) for (i, _), (j, _) in pairs
    )


@kind("intervals handles handle")
def cumulative(tasks: Sequence[Task], demands: Values, capacity: int) -> bool:
    present = [(task, need) for task, need in zip(tasks, demands, strict=True) if task.present]
    changes = [(task.start, need) for task, need in present]
    changes += [(task.end, -need) for task, need in present]
    peak = max(accumulate((change for _, change in sorted(changes)), initial=0))
    return all(task.size >= 0 and need >= 0 for task, need in present) and peak <= capacity


@kind("intervals intervals")
def no_overlap_2d(across: Sequence[Task], up: Sequence[Task]) -> bool:
    present = [(x, y) for x, y in zip(across, up, strict=True) if x.present and y.present]
    crossing: list[tuple[Task, Task]] = []  # a line that sweeps across them
    for x, y in sorted(present):
        crossing = [(u, v) for u, v in crossing if u.end > x.start]
        if min(x.size, y.size) < 0 or any(v.start < y.end and y.start < v.end for _, v in crossing):
            return False
        crossing.append((x, y))
    return True


@kind("interval intervals")
def alternative(task: Task, options: Sequence[Task]) -> bool:
    return [option for option in options if option.present] == [task] * task.present
