"""The answers to a query from Python."""

import itertools
from collections.abc import Callable, Generator, Iterator
from functools import partial
from threading import current_thread, get_ident
from time import perf_counter
from typing import Any

from ariane._core.prolog import AnswerSource
from ariane.base import Budget, whole_number
from ariane.base.errors import Busy, Stopped
from ariane.base.solutions import Solutions
from ariane.base.stats import Stats
from ariane.prolog.engine import STRAY_STOP, Engine, Run
from ariane.prolog.errors import PrologError
from ariane.prolog.plain import plain
from ariane.prolog.terms import Value
from ariane.prolog.turns import BUSY, Turns

_OVERTAKEN = (
    "this query was closed when an earlier one was resumed; to step through two side by side, "
    "make a list of one, or run it on a copy() of the engine"
)


class Answer(dict[str, Value]):
    """The values of a query's variables, by name. It is a copy, which outlives the query.

    `residuals` lists the constraints still on those variables, as goals. An answer is always true,
    even that of a query without variables.
    """

    __slots__ = ("residuals",)
    residuals: list[Value]

    def __getattr__(self, name: str) -> Any:
        # Few answers have residual goals, so the list is made only on demand.
        if name != "residuals":
            raise AttributeError(f"an Answer has no attribute {name!r}")
        self.residuals = []
        return self.residuals

    def plain(self) -> dict[str, Any]:
        """The values as plain data, ready for `json.dumps`; see `plain`.

        >>> from ariane.prolog import Prolog
        >>> Prolog().once('X = point(1, "a")').plain()
        {'X': {'functor': 'point', 'args': [1, 'a']}}
        """
        return dict(zip(self, plain(list(self.values())), strict=True))

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        residuals = f", residuals={self.residuals!r}" if self.residuals else ""
        return f"Answer({super().__repr__()}{residuals})"


class Answers(Solutions[Answer]):
    """The search keeps its own clock and count, so a loop over it needs nothing in between.

    `start` opens a run whose template is `Values-Residuals`, with a value for each of the `names`.
    """

    def __init__(
        self,
        turns: Turns,
        start: Callable[[], Run],
        names: tuple[str, ...],
        budget: Budget,
        limit: int | None,
    ) -> None:
        counts = itertools.count() if limit is None else iter(range(whole_number(limit, "limit")))
        super().__init__(_search(turns, start, names, budget, counts), budget)

    def __iter__(self) -> Iterator[Answer]:
        return self._search

    def __next__(self) -> Answer:
        return next(self._search)


def _search(
    turns: Turns,
    start: Callable[[], Run],
    names: tuple[str, ...],
    budget: Budget,
    counts: Iterator[int],
) -> Generator[Answer, None, None]:
    with turns.take():
        run = start()
        turns.owners[run], owner = current_thread(), get_ident()
    acquire, release, dropped = turns.lock.acquire, turns.lock.release, turns.dropped
    stats = budget.stats if budget.node_limit is None else Stats()
    step = AnswerSource(turns.engine.machine, run.query, Answer, names, stats).next
    if budget.node_limit is not None:
        step = partial(_within_limits, turns.engine, budget, step)
    elif budget.limited:
        step = _within_time(turns.engine, budget, step)
    try:
        for count in counts:
            if not acquire(False):
                raise Busy(BUSY)
            try:
                if dropped:
                    turns.close_dropped()
                if get_ident() != owner:
                    turns.owners[run], owner = current_thread(), get_ident()
                answer = step()
            except PrologError as error:
                turns.describe(error)
                raise
            except Stopped as stop:
                stop.count, stop.stats = count, budget.stats
                raise
            except StopIteration as stray:
                raise RuntimeError(STRAY_STOP) from stray
            finally:
                release()
            if answer is None:
                return
            if answer is False:
                raise Busy(_OVERTAKEN)
            yield answer
    finally:
        turns.drop(run)


def _within_time(engine: Engine, budget: Budget, step: Callable[[], Any]) -> Callable[[], Any]:
    """Putting the budget in force would take longer than most steps, so this keeps the time."""
    with budget:
        timeout = budget.seconds_left()
    checks, stats, cancel, start = engine.checks, budget.stats, budget.cancel, 0.0

    def check() -> None:
        if stats.seconds + perf_counter() - start >= timeout or budget.cancelled():
            raise budget.stopped()

    def timed_step() -> Any:
        nonlocal start
        if stats.seconds >= timeout or (cancel is not None and cancel.is_set()):
            raise budget.stopped()
        start = perf_counter()
        checks.append(check)
        try:
            return step()
        finally:
            checks.pop()

    return timed_step


def _within_limits(engine: Engine, budget: Budget, step: Callable[[], Any]) -> Any:
    with budget:
        engine.begin_limits(budget)
        try:
            budget.check()
            return step()
        finally:
            engine.end_limits()
