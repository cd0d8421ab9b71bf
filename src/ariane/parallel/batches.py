"""Applies a function to a stream of items on several workers, and keeps the answers in order.

In the journal of such a batch, part n is the stream from item n on. Answering that item finishes
the part, and leaves part n + 1.
"""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import islice, tee
from typing import Any, NamedTuple, TypeAlias, TypeVar

from ariane.base import Budget, Stats, Stopped
from ariane.base.budget import Flag
from ariane.parallel.job import Identity, NumberedPart, Report
from ariane.parallel.options import ParallelOptions

T = TypeVar("T")
R = TypeVar("R")

Function: TypeAlias = Callable[[T, Budget], Iterable[R]]

_TASKS_AHEAD = 8  # for each worker, counted from the first task whose answers are still awaited
_MOST_ITEMS = 256


class Codec(NamedTuple):
    """How a journal stores a batch. The first three fields make its `Identity`.

    `key(item)` tells an item from any other, or is None for one that is not worth storing.
    `pack(answer)` gives plain data, and `unpack(item, packed)` the answer again.
    """

    kind: str
    question: Any
    description: str
    key: Callable[[Any], Any]
    pack: Callable[[Any], Any]
    unpack: Callable[[Any, Any], Any]


def in_order(
    function: Function[T, R],
    items: Iterable[T],
    parallel: ParallelOptions,
    budget: Budget,
    native: bool,
    codec: Codec,
) -> Generator[R, None, None]:
    """All that `function` yields for each item in turn, reading a bounded number of items ahead.

    With a checkpoint it must yield one answer for each item. Stored answers are given again.
    """
    waiting = iter(items)
    if parallel.checkpoint is None:
        yield from _computed(function, waiting, parallel, budget, native)
        return
    from ariane.parallel.journal import Journal

    with closing(Journal(parallel.checkpoint, Identity.of(*codec[:3]), budget)) as journal:
        if journal.is_new:
            journal.begin([NumberedPart(0, 1.0, 0)])
        for report in journal.finished():
            budget.check()
            for item in waiting:
                if (key := codec.key(item)) is not None:
                    break
                yield from function(item, budget)
            else:
                return
            budget.stats.earlier += 1
            if key != report.result[0]:
                cause = f"its input number {budget.stats.earlier:,} is not this one's"
                raise journal.refusal(
                    f"this is the journal of another batch: {cause}; choose another name"
                )
            yield codec.unpack(item, report.result[1])
        place = journal.size()
        waiting, answered = tee(waiting)
        with closing(_computed(function, waiting, parallel, budget, native)) as answers:
            for answer, item in zip(answers, answered, strict=True):
                if (key := codec.key(item)) is not None:
                    report = Report(1, [key, codec.pack(answer)])
                    journal.record(place - 1, report, 0.0, [NumberedPart(place, 1.0, place)])
                    journal.commit_if_due()
                    place += 1
                yield answer


class _Task(NamedTuple):
    number: int
    items: Sequence[Any]
    node_limit: int | None


def _run_task(
    function: Function[T, R], task: _Task, cancelled: Flag
) -> tuple[list[R], Stats, Exception | None]:
    """An error is returned, so that it can be raised after the answers that come before it."""
    answers: list[R] = []
    budget = Budget(node_limit=task.node_limit, cancel=cancelled)
    try:
        with budget:
            for item in task.items:
                budget.check()
                answers.extend(function(item, budget))
    except Exception as error:
        return answers, budget.stats, error
    return answers, budget.stats, None


def _computed(
    function: Function[T, R],
    items: Iterator[T],
    parallel: ParallelOptions,
    budget: Budget,
    native: bool,
) -> Generator[R, None, None]:
    if not parallel.has_workers:
        for item in items:
            yield from function(item, budget)
        return
    from ariane.parallel.executors import pool_for

    ready, sent, given, size = {}, 0, 0, 1
    with pool_for(partial(_run_task, function), parallel, native, budget) as pool:
        while True:
            while pool.room > 0 and sent - given < _TASKS_AHEAD * pool.workers:
                if not (taken := list(islice(items, size))):
                    break
                pool.submit(_Task(sent, taken, budget.nodes_left()))
                sent += 1
            if given == sent:
                return
            budget.check()
            if ended := pool.collect():
                task, reply = ended
                ready[task.number] = reply
                fitting = pool.seconds_a_task / 2 * len(task.items) / (reply[1].seconds or 1)
                size = min(math.ceil(fitting), size + 1, _MOST_ITEMS)
            while given in ready:
                if budget.nodes_left() == 0:
                    raise budget.stopped()
                answers, stats, error = ready.pop(given)
                given += 1
                budget.stats.add(stats)
                yield from answers
                if error:
                    raise budget.stopped() if isinstance(error, Stopped) else error
