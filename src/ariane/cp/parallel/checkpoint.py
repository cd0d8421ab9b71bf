"""The journal of a search that runs whole: it keeps the best solution and the proved bound.

Each entry finishes the one open part, which is the whole problem, and leaves the same as its rest;
the last leaves none. The store's search in parts reads and writes the same journals.
"""

import math
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from time import perf_counter
from typing import Any

from ariane.cp.backend import Backend, Context
from ariane.cp.flat.model import FlatModel
from ariane.cp.parallel.questions import SearchInParts, identity_of
from ariane.parallel.job import NumberedPart, Report
from ariane.parallel.journal import Journal
from ariane.parallel.progress import Progress

_SECONDS_BETWEEN_ENTRIES = 0.25
_SECONDS_BETWEEN_REPORTS = 0.1


class JournalledSearch(Backend):
    """Wraps another search, which must start from the sink's solution and bound."""

    def __init__(
        self, model: FlatModel, context: Context, search: Callable[[FlatModel, Context], Backend]
    ) -> None:
        super().__init__(model, context)
        self._search = search

    def solutions(self) -> Generator[list[int], None, None]:
        source, budget, parallel = (
            self.context.source,
            self.context.budget,
            self.context.options.parallel,
        )
        assert parallel is not None
        assert parallel.checkpoint is not None
        identity = identity_of(source, "solve", budget)
        with closing(Journal(parallel.checkpoint, identity, budget)) as journal:
            if journal.is_new:
                journal.begin([NumberedPart(0, 1.0, [])])
            waiting = journal.unfinished()
            if [piece.part for piece in waiting] in ([], [[]]):
                yield from self._whole(journal, waiting[0] if waiting else None)
                return
        # Parts have been ruled out, and only a search in parts can leave them out.
        yield from SearchInParts(self.model, self.context).solutions()

    def _whole(
        self, journal: Journal, piece: NumberedPart | None
    ) -> Generator[list[int], None, None]:
        sink = self.context.sink
        self._restore(journal)
        with closing(_JournalWriter(journal, piece, self.context)) as writer:
            if sink.values is not None:
                yield sink.values
            if piece is not None and not writer.is_finished():
                with closing(self._search(self.model, self.context).solutions()) as found:
                    for values in found:
                        writer.solutions += 1
                        writer.write_if_due()
                        yield values
            writer.is_over = True

    def _restore(self, journal: Journal) -> None:
        sink, stats = self.context.sink, self.context.budget.stats
        for found, result, _, _ in journal.finished():
            stats.earlier += found
            if result is not None:
                sink.offer(result["values"], result["objective"])
                if (bound := result.get("bound")) is not None:
                    sink.prove(bound)


class _JournalWriter:
    """Until it is closed it is the budget's `cancel`, so the running search calls it regularly."""

    def __init__(self, journal: Journal, piece: NumberedPart | None, context: Context) -> None:
        self._journal, self._piece = journal, piece
        self._sink, self._budget = context.sink, context.budget
        self._progress = context.options.parallel and context.options.parallel.progress
        self._values, self._bound = self._sink.values, self._sink.bound  # as the journal has them
        self._written_at, self._reported_at = perf_counter(), -math.inf
        self.solutions: int = self._budget.stats.get("earlier", 0)
        self.is_over = False
        self._report()
        self._cancel, self._budget.cancel, self._budget.limited = self._budget.cancel, self, True

    def is_set(self) -> bool:
        self.write_if_due()
        return self._cancel is not None and self._cancel.is_set()

    def is_finished(self) -> bool:
        sink = self._sink
        return self.is_over or (sink.values is not None and sink.cost in (None, sink.bound))

    def write_if_due(self) -> None:
        now = perf_counter()
        if now - self._written_at >= _SECONDS_BETWEEN_ENTRIES:
            self._write()
        if now - self._reported_at >= _SECONDS_BETWEEN_REPORTS:
            self._report()

    def close(self) -> None:
        self._budget.cancel = self._cancel
        self._write()
        self._report()

    def _write(self) -> None:
        sink, piece = self._sink, self._piece
        is_better = sink.values is not self._values
        result: dict[str, Any] | None = None
        if sink.values is not None and (is_better or sink.bound != self._bound):
            values = sink.values if is_better else None
            result = {"values": values, "objective": sink.cost, "bound": sink.bound}
        if piece is None or not (result or self.is_finished()):
            return
        rest = [] if self.is_finished() else [piece._replace(id=self._journal.size())]
        seconds = perf_counter() - self._written_at
        self._journal.record(piece.id, Report(int(is_better), result), seconds, rest)
        self._piece, self._values, self._bound = rest[0] if rest else None, sink.values, sink.bound
        self._journal.commit()
        self._written_at = perf_counter()

    def _report(self) -> None:
        """Earlier runs count as one part, and this one as another."""
        self._reported_at = perf_counter()
        if self._progress:
            earlier, is_over = int(not self._journal.is_new), self.is_finished()
            progress = Progress._of_a_whole_search(self._budget, self.solutions, is_over)
            self._progress(replace(progress, done=earlier + is_over, parts=earlier + 1))
