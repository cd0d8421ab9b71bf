"""Constraints on intervals. An absent one takes no room, and no present one has a negative size."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from ariane.base import InputError
from ariane.base.errors import MisuseError
from ariane.cp.constraints import parts, side_by_side
from ariane.cp.domains import LARGEST
from ariane.cp.expressions import (
    TRUE,
    Constraint,
    Operand,
    flatten,
    is_collection,
    make,
    number,
    plain,
)
from ariane.cp.functions import all_of, any_of, numbers
from ariane.cp.intervals import Interval, anonymous
from ariane.cp.labels import check_order, labels_of, lined_up


def no_overlap(starts: Any, durations: Any = None, *, setup: Any = None) -> Constraint:
    """Of any two tasks, one has ended when the other starts.

    Give a list of intervals, or the `starts` and the `durations`. `setup[i][j]` is the least time
    from the end of task i to the start of task j, if j comes after it, at once or later.

    >>> import ariane as ar
    >>> m = ar.Model()
    >>> red, white = m.interval(range(20), 3), m.interval(range(20), 4)
    >>> m.add(ar.no_overlap([red, white], setup=[[0, 5], [1, 0]]))
    >>> m.minimize(ar.maximum(red.end, white.end))
    >>> m.solve().solution[red]
    Span(start=5, size=3, end=8, present=True)
    """
    given, durations = list(flatten(starts)), lined_up(durations, starts, "durations")
    check_order(setup, labels_of(starts), "setup")
    if durations is None:
        tasks = _intervals(given, "no_overlap", "no_overlap(starts, durations)")
    else:
        _refuse_intervals(given, "no_overlap(tasks, setup=matrix)")
        begin, last = side_by_side("no_overlap", starts=given, durations=durations)
        if setup is None:
            return make(Constraint, "no_overlap", begin + last)
        tasks = list(map(anonymous, begin, last))
    times = () if setup is None else _setup_times(setup, len(tasks))
    return make(Constraint, "interval_no_overlap", tasks, times)


def cumulative(
    starts: Any, durations: Any = None, demands: Any = None, capacity: Any = None
) -> Constraint:
    """The demands of the tasks that run at any one time add up to at most `capacity`.

    Write `cumulative(intervals, demands=..., capacity=...)`, or give the `starts` and `durations`.
    A task runs from its start (included) to its end (excluded). No demand is negative.
    """
    given = list(flatten(starts))
    if durations is not None and all(isinstance(task, Interval) for task in given):
        if capacity is None:  # with no durations, the arguments move up one place
            durations, demands, capacity = None, durations, demands
        elif demands is None:
            durations, demands = None, durations
    if demands is None or capacity is None:
        raise MisuseError(
            "cumulative needs demands and a capacity, as in cumulative(tasks, demands=[2, 1], "
            "capacity=2), or cumulative(starts, durations, demands, capacity)"
        )
    demands = lined_up(demands, starts, "demands")
    if durations is not None:
        durations = lined_up(durations, starts, "durations")
        _refuse_intervals(given, "cumulative(tasks, demands=needs, capacity=4)")
        begin, last, needs = side_by_side(
            "cumulative", starts=given, durations=durations, demands=demands
        )
        return make(Constraint, "cumulative", [*begin, *last, *needs, number(capacity)])
    tasks = _intervals(given, "cumulative", "cumulative(starts, durations, demands, capacity)")
    needs = numbers(demands) if is_collection(demands) else [number(demands)] * len(tasks)
    if len(needs) != len(tasks):
        raise InputError(
            f"cumulative needs a demand for each of {len(tasks)} tasks, not {len(needs)}"
        )
    for place, need in enumerate(needs):
        if isinstance(need, int) and need < 0:
            raise InputError(f"demands[{place}] is {need}: give demands of 0 or more")
    if isinstance(limit := number(capacity), int) and limit < 0:
        raise InputError(f"the capacity is {limit}: give one of 0 or more")
    return make(Constraint, "interval_cumulative", [*tasks, *needs, limit])


def no_overlap_2d(across: Any, up: Any) -> Constraint:
    """No two of the rectangles `across[i]` by `up[i]` overlap, though they may touch.

    A rectangle is present if both its intervals are.
    """
    up = lined_up(up, across, "up")
    widths, heights = (_intervals(list(flatten(x)), "no_overlap_2d") for x in (across, up))
    if len(widths) != len(heights):
        raise InputError(
            f"no_overlap_2d needs two intervals for each rectangle, not {len(widths)} across and "
            f"{len(heights)} up"
        )
    return make(Constraint, "no_overlap_2d", widths + heights)


def alternative(task: Interval, options: Any) -> Constraint:
    """The task runs as exactly one of the optional intervals, which has its start and its size.

    If the task is absent, so are they all.
    """
    if not isinstance(task, Interval):
        raise MisuseError(f"the task comes first, as in alternative(step, [a, b]), not `{task!r}`")
    choices = _intervals(list(flatten(options)), "alternative")
    fixed = [option for option in choices if option.present is TRUE]
    if fixed and len(choices) > 1:
        raise InputError(f"the option `{fixed[0]}` is always present: make it with optional=True")
    return make(Constraint, "alternative", [task, *choices])


def _intervals(items: list[Any], constraint: str, other_form: str = "") -> list[Interval]:
    for item in items:
        if not isinstance(item, Interval):
            fix = "make one by m.interval(start, size)" + f", or write {other_form}" * bool(
                other_form
            )
            raise MisuseError(f"{constraint} takes intervals, not `{item!r}`: {fix}")
    return items


def _refuse_intervals(items: list[Any], form: str) -> None:
    if any(isinstance(item, Interval) for item in items):
        raise MisuseError(f"intervals have sizes of their own, and need no durations: write {form}")


def _setup_times(matrix: Any, count: int) -> tuple[int, ...]:
    """The setup matrix, checked and flattened row by row."""
    shape = f"setup needs {count} rows of {count} times, one for each task"
    if isinstance(matrix, Mapping) or not is_collection(matrix):
        raise MisuseError(f"{shape}, as a list of lists; not {matrix!r}")
    rows = list(plain(matrix))
    if len(rows) != count:
        raise InputError(f"{shape}, but has {len(rows)} rows")
    times: list[int] = []
    for i, given in enumerate(rows):
        row = (
            list(plain(given)) if is_collection(given) and not isinstance(given, Mapping) else None
        )
        if row is None or len(row) != count:
            found = f"is {given!r}" if row is None else f"has {len(row)}"
            raise InputError(f"{shape}, but setup[{i}] {found}")
        times += (_setup_time(time, i, j) for j, time in enumerate(row))
    return tuple(times)


def _setup_time(given: Any, i: int, j: int) -> int:
    try:
        time = number(given)
    except InputError:
        time = -1
    if not isinstance(time, int) or not 0 <= time <= LARGEST:
        raise InputError(f"setup[{i}][{j}] is {given!r}: give a whole number from 0 to 2**62")
    return time


# The same constraints in simpler terms, for when they stand inside logic.


def _if_present(tasks: Sequence[Interval], *options: Any) -> Constraint:
    return any_of([~task.present for task in tasks if task.present is not TRUE], options)


def no_overlap_conditions(setup: Sequence[int] | None, tasks: Sequence[Any]) -> Iterator[Any]:
    def precedes(i: int, j: int) -> Any:
        return tasks[i].end + (setup[i * len(tasks) + j] if setup else 0) <= tasks[j].start

    yield from (_if_present([task], task.size >= 0) for task in tasks)
    for i, j in combinations(range(len(tasks)), 2):
        yield _if_present([tasks[i], tasks[j]], precedes(i, j), precedes(j, i))


def cumulative_conditions(_: None, args: Sequence[Any]) -> Iterator[Any]:
    uses = list(zip(*parts(args[:-1], 2), strict=True))
    yield args[-1] >= 0
    for task, demand in uses:  # the load peaks where some task starts
        yield _if_present([task], all_of(task.size >= 0, demand >= 0))
        time = task.start
        load = sum(all_of(t.present, t.start <= time, time < t.end) * need for t, need in uses)
        yield load <= args[-1]


def no_overlap_2d_conditions(_: None, args: Sequence[Any]) -> Iterator[Any]:
    rectangles = list(zip(*parts(args, 2), strict=True))
    yield from (_if_present((x, y), all_of(x.size >= 0, y.size >= 0)) for x, y in rectangles)
    for (x, y), (u, v) in combinations(rectangles, 2):
        ways = (a.end <= b.start for a, b in ((x, u), (u, x), (y, v), (v, y)))
        yield _if_present((x, y, u, v), *ways)


def alternative_conditions(_: None, args: Sequence[Any]) -> Iterator[Any]:
    task, *options = args
    yield task.present == sum(option.present for option in options)
    for option in options:
        yield _if_present([option], all_of(option.start == task.start, option.size == task.size))


def with_intervals(args: Sequence[Operand], columns: int) -> list[Any]:
    """The arguments of a constraint on starts and durations, with intervals in their place."""
    count = len(args) // columns
    return [*map(anonymous, args[:count], args[count : 2 * count]), *args[2 * count :]]
