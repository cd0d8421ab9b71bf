"""Shares the work among strategies. Those that improved lately get more, and none is starved."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from ariane.cp.portfolio.shared import SharedState
from ariane.cp.portfolio.strategy import Strategy

_FIRST_SLICE = 200_000
_LONGEST_SLICE = 5_000_000
_SLICES_SO_FAR = 25  # a slice is the work so far divided by this, within those two bounds
_SMOOTHING = 0.25  # the weight of a strategy's last turn in its bonus
# The shares that are added for finding better solutions at the usual pace, for raising the bound
# fast enough to close the gap, and for holding a bound that nearly has.
_FOR_SOLUTIONS, _FOR_BOUNDS, _FOR_A_TIGHT_BOUND = 8.0, 4.0, 6.0
_PATIENCE = 10_000_000  # work without a gain that halves the share of a strategy that `decays`
_LEAST_DECAY = 0.25  # the least part of its share that such a strategy keeps


@dataclass
class Subsolver:
    """A strategy, with its share of the work while nobody makes progress."""

    strategy: Strategy
    share: float = 1.0
    first_share: float | None = None
    """Its share until there is a solution, if that differs."""
    bonus: float = 0.0
    """What its recent gains add to its share."""
    stagnation: int = 0
    """Its work since it last gained anything."""
    virtual_time: float = 0.0
    """Grows by its work divided by its share. The subsolver with the least goes next."""
    is_busy: bool = False


class TimeSlice(NamedTuple):
    subsolver: Subsolver
    work: int


class TimeSharing:
    """Several turns may be under way. The thread that takes one runs it and ends it."""

    def __init__(self, shared: SharedState, subsolvers: list[Subsolver]) -> None:
        self._shared = shared
        self.subsolvers = subsolvers
        self._work = 0
        self._now = 0.0
        self._usual_pace = 0.0  # the gain for each tick, in turns that gain
        self._first_bound: int | None = None
        self._bound_holder: Subsolver | None = None  # the last to raise the bound

    def run_next(self) -> bool:
        """Give one strategy a slice of work. False if none can use it."""
        if turn := self.take():
            self.end(turn, turn.subsolver.strategy.run(turn.work))
        return turn is not None

    def take(self) -> TimeSlice | None:
        shared = self._shared
        self.subsolvers = [
            subsolver for subsolver in self.subsolvers if not subsolver.strategy.retired
        ]
        able = [
            p for p in self.subsolvers if shared.values is not None or not p.strategy.needs_solution
        ]
        subsolver = min(
            (p for p in able if not p.is_busy), key=lambda p: p.virtual_time, default=None
        )
        if subsolver is None:
            return None
        subsolver.is_busy = True
        self._now = subsolver.virtual_time = max(subsolver.virtual_time, self._now)
        shared.take_thread_gains()
        allowed = min(max(self._work // _SLICES_SO_FAR, _FIRST_SLICE), _LONGEST_SLICE)
        return TimeSlice(subsolver, allowed)

    def end(self, turn: TimeSlice, work: int) -> None:
        subsolver, work = turn.subsolver, max(1, work)
        subsolver.is_busy = False
        if subsolver.strategy.retired and not self._work:
            return
        if not self._work:
            # The others will take about as long to load, so they wait until that is affordable.
            for other in self.subsolvers:
                other.virtual_time = 0.0 if other is subsolver else work / 2 / self._share(other)
        self._work += work
        self._reward(subsolver, work)
        subsolver.virtual_time += work / self._share(subsolver)

    def _reward(self, subsolver: Subsolver, work: int) -> None:
        cost, bound = self._shared.cost, self._shared.bound
        fall, rise = (
            self._shared.take_thread_gains()
        )  # what other threads did meanwhile earns it nothing
        subsolver.stagnation = 0 if fall or rise else subsolver.stagnation + work
        reward = 0.0
        if fall:
            pace = fall / work
            self._usual_pace = sqrt(pace * self._usual_pace) if self._usual_pace else pace
            reward += _FOR_SOLUTIONS * min(2.0, pace / self._usual_pace)
        if rise:
            self._bound_holder = subsolver
            if cost is not None and bound is not None:
                closed = rise / max(rise, cost - bound + rise)
                reward += _FOR_BOUNDS * min(1.0, closed * self._work / work / 2)
        if self._first_bound is None:
            self._first_bound = bound
        subsolver.bonus += (reward - subsolver.bonus) * _SMOOTHING

    def _share(self, subsolver: Subsolver) -> float:
        cost, bound, first = self._shared.cost, self._shared.bound, self._first_bound
        share = subsolver.share
        if self._shared.values is None and subsolver.first_share is not None:
            share = subsolver.first_share
        if subsolver.strategy.decays and subsolver is not self._bound_holder:
            share *= max(_LEAST_DECAY, _PATIENCE / (_PATIENCE + subsolver.stagnation))
        share = share * subsolver.strategy.priority + subsolver.bonus
        if (
            subsolver is self._bound_holder
            and cost is not None
            and bound is not None
            and first is not None
        ):
            share += _FOR_A_TIGHT_BOUND * min(1.0, (bound - first) / max(1, cost - first)) ** 4
        return share
