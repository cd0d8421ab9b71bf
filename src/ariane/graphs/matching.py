"""Why keys cannot all take different values: Hall's condition, checked by augmenting paths."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import TypeVar

K = TypeVar("K", bound=Hashable)


def hall_violator(options: Mapping[K, Collection[Hashable]]) -> list[K]:
    """Keys that must differ, but have too few values between them; none if all can be served."""
    holders: dict[Hashable, K] = {}
    held: dict[K, Hashable] = {}
    for start in sorted(options, key=lambda key: len(options[key])):
        reached, wanted_by = [start], {}
        free = None
        for key in reached:
            for value in options[key]:
                if value not in wanted_by:
                    wanted_by[value] = key
                    if value in holders:
                        reached.append(holders[value])
                    else:
                        free = value
            if free is not None:
                break
        if free is None:
            return reached
        while free is not None:  # each key on the way takes the value that it reached
            key = holders[free] = wanted_by[free]
            free, held[key] = held.get(key), free
    return []


def smallest_hall_violator(groups: Iterable[Mapping[K, Collection[Hashable]]]) -> list[K]:
    """The shortest that `hall_violator` finds in any of the groups."""
    return min(filter(None, map(hall_violator, groups)), key=len, default=[])
