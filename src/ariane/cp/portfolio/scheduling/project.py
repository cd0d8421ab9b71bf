"""A schedule as activities with modes, time lags between them, and resources."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

FAR = 2**40
"""All times and amounts lie within ±FAR."""
NO_LAG = -(2**58)


class Use(NamedTuple):
    """A resource is held from `offset` after the start. `row` is the task's place in its list."""

    resource: int
    row: int
    offset: int
    duration: int
    demand: int


@dataclass(eq=False)
class Mode:
    key: tuple[int, int] | None
    """A handle, with the value that it has in this mode only."""
    release: int
    deadline: int
    """The release and the deadline both bound the start."""
    cost: int = 0
    uses: list[Use] = field(default_factory=list)


@dataclass(eq=False)
class Activity:
    """A task, or a point in time such as the makespan. `start` is a handle, if it has one."""

    start: int | None
    modes: list[Mode]
    weight: int = 0
    """What it costs to start a unit later."""


class Arc(NamedTuple):
    """The head starts no sooner than the lag after the tail, whose mode picks the lag."""

    tail: int
    head: int
    lags: list[int]


class Resource(NamedTuple):
    capacity: int
    rows: int
    """Above 0 for a machine whose tasks must simply be queued."""
    setup: list[int]


@dataclass
class Project:
    """A relaxation of the model that it was read from. Arcs are in order of their tails, and each
    leads to a later activity.
    """

    activities: list[Activity]
    arcs: list[Arc]
    resources: list[Resource]
    has_costs: bool
    """Whether its weights and costs are the whole objective."""

    @cached_property
    def heads(self) -> list[int]:
        """The earliest starts, whatever the modes."""
        heads = [min(mode.release for mode in activity.modes) for activity in self.activities]
        for tail, head, lags in self.arcs:
            heads[head] = max(heads[head], heads[tail] + min(lags))
        return heads

    @cached_property
    def tails(self) -> list[list[int]]:
        """For each mode, the longest way from the activity's start to that of the last one."""
        tails = [[NO_LAG] * len(activity.modes) for activity in self.activities]
        tails[-1] = [0] * len(tails[-1])
        for tail, head, lags in reversed(self.arcs):
            rest = min(tails[head])
            tails[tail] = [
                max(known, lag + rest) for known, lag in zip(tails[tail], lags, strict=True)
            ]
        return tails

    @property
    def is_makespan(self) -> bool:
        """Whether only the start of the last activity counts."""
        *others, last = self.activities
        is_free = not any(a.weight or any(mode.cost for mode in a.modes) for a in others)
        return is_free and last.weight > 0 and len(last.modes) == 1

    def keep_modes(self, number: int, kept: list[int]) -> None:
        activity = self.activities[number]
        if len(kept) < len(activity.modes):
            activity.modes = [activity.modes[k] for k in kept]
            for arc in self.arcs:
                if arc.tail == number:
                    arc.lags[:] = [arc.lags[k] for k in kept]
