"""Applies a function to a stream of items side by side, and keeps their order."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from ariane.base import Stats, Stopped
from ariane.base.budget import Budget, Flag
from ariane.parallel.job import Identity
from ariane.parallel.options import ParallelOptions

T = TypeVar("T")
R = TypeVar("R")

_TASKS_AHEAD = 8  # for each worker, of the first that is not yet given out
_MOST_ITEMS = 256


class Ledger(ABC, Generic[T, R]):
    """How a stream's items and answers, one for each, are written as plain data."""

    @abstractmethod
    def identity(self) -> Identity:
        """Of the question that is asked of every item."""

    @abstractmethod
    def key(self, item: T) -> Any:
        """What tells the item from any other; None for one that is not worth keeping."""

    @abstractmethod
    def pack(self, answer: R) -> Any: ...

    @abstractmethod
    def unpack(self, item: T, packed: Any) -> R: ...


class _Task(NamedTuple):
    number: int
    items: Sequence[Any]
    node_limit: int | None


class _Reply(NamedTuple):
    results: list[Any]
    stats: Stats
    error: Exception | None


def _perform(function: Callable[[T, Budget], Iterable[R]], task: _Task, dismissed: Flag) -> _Reply:
    """An error waits for its turn, behind the results that come before it."""
    results: list[R] = []
    budget = Budget(node_limit=task.node_limit, cancel=dismissed)
    try:
        with budget:
            for item in task.items:
                budget.check()
                results.extend(function(item, budget))
    except Exception as error:
        return _Reply(results, budget.stats, error)
    return _Reply(results, budget.stats, None)


def in_order(
    function: Callable[[T, Budget], Iterable[R]],
    items: Iterable[T],
    parallel: ParallelOptions,
    budget: Budget,
    native: bool,
    ledger: Ledger[T, R] | None = None,
) -> Generator[R, None, None]:
    """All that `function` yields for each item in turn, reading a bounded number of items ahead.

    A checkpoint needs the `ledger`.
    """
    if not parallel:
        for item in items:
            yield from function(item, budget)
        return
    if parallel.checkpoint is not None:
        from ariane.parallel.ledger import journalled

        assert ledger
        yield from journalled(ledger, function, items, parallel, budget, native)
        return
    from ariane.parallel.pools import pool_for

    waiting, ready = iter(items), dict[int, _Reply]()
    sent = given = 0
    size = 1
    with pool_for(partial(_perform, function), parallel, native, budget) as pool:
        while True:
            while pool.room > 0 and sent - given < _TASKS_AHEAD * pool.workers:
                if not (taken := list(islice(waiting, size))):
                    break
                pool.submit(_Task(sent, taken, budget.nodes_left()))
                sent += 1
            if given == sent:
                return
            budget.check()
            if ended := pool.collect():
                task, reply = ended
                ready[task.number] = reply
                fitting = pool.seconds_a_task / 2 * len(task.items) / (reply.stats.seconds or 1)
                size = min(math.ceil(fitting), size + 1, _MOST_ITEMS)
            while given in ready:
                if budget.nodes_left() == 0:
                    raise budget.stopped()
                results, stats, error = ready.pop(given)
                given += 1
                budget.stats.add(stats)
                yield from results
                if error:
                    raise budget.stopped() if isinstance(error, Stopped) else error
