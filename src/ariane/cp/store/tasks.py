"""Posts the constraints on intervals to a store."""

from collections.abc import Sequence

from ariane._core import fd
from ariane.cp.flat.model import BOOLEAN, FlatModel


def columns(model: FlatModel, numbers: Sequence[int]) -> tuple[list[int], list[int], list[int]]:
    """The starts, the sizes and the presences."""
    tasks = [model.intervals[number] for number in numbers]
    return [t.start for t in tasks], [t.size for t in tasks], [t.presence for t in tasks]


def is_true(store: fd.Store, literal: int) -> bool:
    return store.bounds(literal)[0] == 1


def _zero_unless(store: fd.Store, x: int, literal: int) -> int:
    if is_true(store, literal):
        return x
    low, high = store.bounds(x)
    result = store.variable(((min(low, 0), max(high, 0)),))
    store.element([store.variable(((0, 0),)), x], literal, result)
    return result


def cumulative(
    store: fd.Store, model: FlatModel, numbers: Sequence[int], demands: Sequence[int], capacity: int
) -> None:
    """An absent task demands nothing, so one that finds no room is found to be absent."""
    starts, sizes, presences = columns(model, numbers)
    needs = [_zero_unless(store, *pair) for pair in zip(demands, presences, strict=True)]
    sizes = [
        size if store.bounds(size)[0] >= 0 else _zero_unless(store, size, presence)
        for size, presence in zip(sizes, presences, strict=True)
    ]
    store.cumulative(starts, sizes, needs, capacity)


def no_overlap_2d(
    store: fd.Store, model: FlatModel, across: Sequence[int], up: Sequence[int]
) -> None:
    (xs, widths, firsts), (ys, heights, seconds) = columns(model, across), columns(model, up)
    presences = []
    for first, second in zip(firsts, seconds, strict=True):
        presences.append(second if is_true(store, first) else first)
        if first != second and not is_true(store, first) and not is_true(store, second):
            presences[-1] = store.variable(BOOLEAN)
            store.minimum([first, second], presences[-1])
    store.no_overlap_2d(xs, widths, ys, heights, presences)


def alternative(store: fd.Store, model: FlatModel, number: int, numbers: Sequence[int]) -> None:
    """An index picks an option, or the task itself if that is absent."""
    starts, sizes, (present, *chosen) = columns(model, [number, *numbers])
    index = store.variable(((0, len(numbers)),))
    store.member_iff(index, ((1, len(numbers)),) if numbers else (), present)
    for place, literal in enumerate(chosen, 1):
        store.member_iff(index, ((place, place),), literal)
    for parts in (starts, sizes):
        if len(set(parts)) > 1:
            store.element(parts, index, parts[0])
