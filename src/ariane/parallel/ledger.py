"""The journal of a stream: the answers to its first items, in order.

Part n is the stream from item n on. Answering that item finishes it, and leaves part n + 1.
"""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from ariane.base.budget import Budget
from ariane.parallel.batches import Ledger, in_order
from ariane.parallel.errors import JournalError
from ariane.parallel.job import Report
from ariane.parallel.journal import Journal, NumberedPart
from ariane.parallel.options import ParallelOptions

T = TypeVar("T")
R = TypeVar("R")


def journalled(
    ledger: Ledger[T, R],
    function: Callable[[T, Budget], Iterable[R]],
    items: Iterable[T],
    parallel: ParallelOptions,
    budget: Budget,
    native: bool,
) -> Generator[R, None, None]:
    """Every answer again, where only those that the parallel's checkpoint lacks are worked out."""
    assert parallel.checkpoint is not None
    waiting = iter(items)
    with Journal(parallel.checkpoint, ledger.identity()) as journal:
        if journal.is_new:
            journal.begin([NumberedPart(0, 1.0, 0)])
        else:
            journal.verify(budget)
            yield from _recalled(ledger, journal, function, waiting, parallel.checkpoint, budget)
        place, workers = journal.size() - 1, replace(parallel, checkpoint=None)
        keyed = in_order(partial(_keyed, ledger.key, function), waiting, workers, budget, native)
        with closing(keyed):
            for key, answer in keyed:
                if key is not None:
                    done, rest = (
                        NumberedPart(place, 1.0, place),
                        NumberedPart(place + 1, 1.0, place + 1),
                    )
                    journal.record(done, Report(1, [key, ledger.pack(answer)]), 0.0, [rest])
                    journal.commit_if_due()
                    place += 1
                yield answer


def _recalled(
    ledger: Ledger[T, R],
    journal: Journal,
    function: Callable[[T, Budget], Iterable[R]],
    items: Iterator[T],
    path: str | os.PathLike[str],
    budget: Budget,
) -> Iterator[R]:
    budget.stats.earlier = 0
    for report in journal.finished():
        budget.check()
        for item in items:
            if (key := ledger.key(item)) is not None:
                break
            yield from function(item, budget)
        else:
            return
        budget.stats.earlier += 1
        if key != report.result[0]:
            cause = f"its input number {budget.stats.earlier:,} is not this one's"
            raise JournalError(
                f"this is the journal of another batch: {cause}; choose another name",
                os.fspath(path),
            )
        yield ledger.unpack(item, report.result[1])


def _keyed(
    key: Callable[[T], Any], function: Callable[[T, Budget], Iterable[R]], item: T, budget: Budget
) -> list[tuple[Any, R]]:
    return [(key(item), answer) for answer in function(item, budget)]
