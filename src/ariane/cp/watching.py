"""Follows an optimisation from outside: its history, its log, its progress and its gap.

A back end tells its sink of solutions and bounds, from any thread, and polls its budget. The watch
stands in for the budget's `cancel` flag, so every method polls it on the caller's thread.
"""

import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from numbers import Number
from threading import RLock, get_ident
from time import perf_counter
from typing import IO, Any, TypeAlias

from ariane.base import Budget, InputError
from ariane.base.result import Moment, figure_text, gap_between, gap_text
from ariane.cp.backend import Sink
from ariane.cp.statement import Goal
from ariane.parallel.progress import Progress

Log: TypeAlias = bool | IO[str] | Callable[[str], object] | None

_SECONDS_BETWEEN_REPORTS = 0.1
_SECONDS_BETWEEN_BOUNDS = 0.5  # in the log


class Watch:
    """The best costs and the bounds so far, one for each goal, as the back ends count them."""

    def __init__(
        self,
        goals: Sequence[Goal],
        budget: Budget,
        gap: Any,
        log: Log,
        progress: Callable[[Progress], object] | None,
    ) -> None:
        self.goals = goals
        self.costs: tuple[int, ...] | None = None
        self.bounds: list[int | None] = [None] * len(goals)
        self.history: list[Moment] = []
        self.level = 0
        """The goal that is being searched for."""
        self.solutions = 0
        self.relays = False
        """Whether the search reports its own progress, to `relay`."""
        self._gap = _checked_gap(gap, goals)
        self._log, self._progress = _writer(log), progress
        self._budget, self._cancel = budget, budget.cancel
        self._lock, self._thread = RLock(), get_ident()
        self._logged = Moment(-math.inf, None, None)
        self._reported_at = perf_counter()
        self._relayed: Progress | None = None
        if self._gap is not None or self._log or progress:
            budget.cancel, budget.limited = self, True

    def found(self, costs: tuple[int, ...]) -> bool:
        """Record a solution's costs, and return whether they are the best so far."""
        with self._lock:
            before = self.costs
            if before is not None and costs >= before:
                return False
            if before is not None:
                gain = next(level for level, cost in enumerate(costs) if cost < before[level])
                self.bounds[gain + 1 :] = [None] * (len(costs) - gain - 1)
            self.costs = costs
            self.solutions += 1
            self._record_moment()
        self._thread = get_ident()
        self.report()
        return True

    def proved(self, level: int, bound: int) -> None:
        with self._lock:
            if (known := self.bounds[level]) is None or bound > known:
                self.bounds[level] = bound
                self._record_moment()

    def _record_moment(self) -> None:
        self.history.append(Moment(self._budget.seconds_used(), self.cost, self.bound))

    @property
    def cost(self) -> Any:
        return None if self.costs is None else self._shown(self.costs)

    @property
    def bound(self) -> Any:
        return None if not self.goals or self.bounds[0] is None else self._shown(self.bounds)

    def _shown(self, values: Sequence[int | None]) -> Any:
        pairs = zip(self.goals, values, strict=True)
        shown = tuple(None if value is None else goal.cost(value) for goal, value in pairs)
        return shown if len(shown) > 1 else shown[0] if shown else None

    def is_proved(self, level: int) -> bool:
        bound = self.bounds[level]
        return self.costs is not None and bound is not None and bound >= self.costs[level]

    def is_near_enough(self, level: int) -> bool:
        """Whether a gap was asked for, and this goal is within it."""
        bound = self.bounds[level]
        if self._gap is None or self.costs is None or bound is None:
            return False
        return bool(self.costs[level] - bound <= self._gap * abs(self.costs[level]))

    def is_cancelled(self) -> bool:
        return self._cancel is not None and self._cancel.is_set()

    def is_set(self) -> bool:
        if get_ident() == self._thread:
            self.report()
        return self.is_cancelled() or (bool(self.goals) and self.is_near_enough(self.level))

    def report(self) -> None:
        if self._log and self.history and (now := self.history[-1]) is not self._logged:
            waited = self._budget.seconds_used() - self._logged.seconds
            if now.cost != self._logged.cost or waited > _SECONDS_BETWEEN_BOUNDS:
                self._logged = now
                self._log(self._line(now))
        if perf_counter() - self._reported_at >= _SECONDS_BETWEEN_REPORTS:
            self._report_progress(False)

    def finish(self, ending: str, is_over: bool) -> None:
        if self._log:
            now = Moment(self._budget.seconds_used(), self.cost, self.bound)
            self._log(f"{self._line(now)}  {ending}")
        self._report_progress(is_over)
        if self.relays and self._relayed:
            self.relay(self._relayed)

    def _report_progress(self, is_over: bool) -> None:
        self._reported_at = perf_counter()
        if self._progress and not self.relays:
            self.relay(Progress._of_a_whole_search(self._budget, self.solutions, is_over))

    def relay(self, progress: Progress) -> None:
        assert self._progress
        self._relayed = progress
        self._progress(replace(progress, cost=self.cost, bound=self.bound))

    def _line(self, moment: Moment) -> str:
        seconds, cost, bound = moment
        words = [f"{seconds:8.2f} s"]
        if self.goals:
            words += f"cost {figure_text(cost)}", f"bound {figure_text(bound)}"
        if (gap := gap_between(cost, bound)) is not None:
            words.append(f"gap {gap_text(gap)}")
        return "  ".join(words)


class WatchedSink(Sink):
    """The sink of the search for one goal."""

    def __init__(self, watch: Watch, level: int) -> None:
        super().__init__()
        self._watch, self._level = watch, level

    def prove(self, bound: int) -> None:
        super().prove(bound)
        self.report_bound()

    def report_bound(self) -> None:
        if self.bound is not None:
            self._watch.proved(self._level, self.bound)


def _checked_gap(gap: Any, goals: Sequence[Goal]) -> Any:
    if gap is None:
        return None
    from fractions import Fraction

    is_number = isinstance(gap, Number) and not isinstance(gap, bool | complex)
    if not is_number or not 0 <= float(gap) <= 1:
        raise InputError(f"gap is a share of the cost from 0 to 1, as in 0.01 for 1%, not {gap!r}")
    if not goals:
        raise InputError("gap needs an objective: call minimize or maximize first")
    return Fraction(str(gap))


def _writer(log: Any) -> Callable[[str], object] | None:
    if log is None or log is False:
        return None
    if log is True:
        return lambda line: print(line, file=sys.stderr, flush=True)
    if hasattr(log, "write"):
        return lambda line: print(line, file=log, flush=True)
    if not callable(log):
        raise InputError(f"log is True, an open file or a function of one line, not {log!r}")
    return log  # type: ignore[no-any-return]
