"""Runs every part of a job once, in whatever order they end.

Open parts wait on a stack, so the rest of a part goes before parts not yet begun, and few are open
at a time. Short parts travel many to a task.
"""

import math
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple

from ariane.base import Budget, Stats, Stopped
from ariane.base.budget import Flag
from ariane.parallel.job import Condition, Job, NumberedPart, Part, Report, TimeSlice, parts_for
from ariane.parallel.options import ParallelOptions
from ariane.parallel.pools import InlinePool, Pool
from ariane.parallel.progress import Progress

if TYPE_CHECKING:
    from ariane.parallel.journal import Journal

_SECONDS_BETWEEN_REPORTS = 0.1
_SHORTEST_SLICE, _LONGEST_SLICE = 0.5, 30.0
_SLICE_WHEN_IDLE = 0.1
_SHARE_AT_RISK = 0.02  # of the time so far: what a crash may cost
_MOST_OUTPUT = 1000


class _Task(NamedTuple):
    """A worker starts these parts in turn for `seconds`. Each may run for `slice_seconds`."""

    pieces: list[NumberedPart]
    seconds: float
    slice_seconds: float
    cutoff: Any
    workers: int
    timeout: float | None
    node_limit: int | None


class _Reply(NamedTuple):
    """The reports and times of a task's first parts. Its other parts are still to do."""

    reports: list[tuple[Report, float]]
    stats: Stats


def _run_task(job: Job, task: _Task, cancelled: Flag) -> _Reply:
    reports, output = [], 0
    budget = Budget(timeout=task.timeout, node_limit=task.node_limit, cancel=cancelled)
    time_slice = TimeSlice(budget, task.slice_seconds, task.cutoff, task.workers)
    with budget, suppress(Stopped):
        for piece in task.pieces:
            budget.check()
            began = perf_counter()
            report = job.run(piece.part, time_slice)
            reports.append((report, perf_counter() - began))
            output += len(report.output)
            is_due = budget.seconds_used() > task.seconds or output > _MOST_OUTPUT
            if is_due or report.result is not None:  # a result may change the next part's cutoff
                break
    return _Reply(reports, budget.stats)


class Scheduler:
    """One run of a job. `cutoff` goes to parts as they start, and `cost` to `progress`."""

    def __init__(self, job: Job, parallel: ParallelOptions, budget: Budget) -> None:
        self.cutoff: Any = None
        self.cost: int | None = None
        self.found = 0
        self._job = job
        self._parallel = parallel
        self._budget = budget
        self._journal: Journal | None = None
        self._open: list[NumberedPart] = []
        self._parts = self._done = 0
        self._share_left = self._share_at_start = 1.0
        self._seconds_a_part = math.inf
        self._began = self._reported_at = perf_counter()

    def reports(self) -> Generator[Report, None, None]:
        """The reports of earlier runs, then of this one. A limit raises `Stopped`.

        `stats.earlier` is set to the solutions that earlier runs found.
        """
        job, parallel, budget = self._job, self._parallel, self._budget
        with ExitStack() as stack:
            if parallel.checkpoint is not None:
                from ariane.parallel.journal import Journal

                identity = job.identity(budget)
                journal = Journal(parallel.checkpoint, identity, budget, parallel.output)
                self._journal = stack.enter_context(closing(journal))
            if self._journal and not self._journal.is_new:
                yield from self._resume(self._journal)
                if self._open and not (parallel.output and parallel.output.is_full):
                    yield from self._run(self._pool(stack))
            else:
                pool = self._pool(stack)
                self._begin(job.split(parts_for(pool.workers), budget))
                yield from self._run(pool)
            self._share_left = 0.0
            self._report_progress()

    def _pool(self, stack: ExitStack) -> Pool[_Task, _Reply]:
        function, budget = partial(_run_task, self._job), self._budget
        if self._parallel.has_workers:
            from ariane.parallel.executors import pool_for

            return stack.enter_context(pool_for(function, self._parallel, self._job.native, budget))

        def is_cancelled() -> bool:
            self._tick()  # a running part polls this, and nothing else runs meanwhile
            return budget.cancelled()

        return InlinePool(function, Condition(is_cancelled))

    def _begin(self, parts: list[Part]) -> None:
        if self._job.shuffled:
            Random(0).shuffle(parts)
        pieces = [NumberedPart(number, 1 / len(parts), part) for number, part in enumerate(parts)]
        if self._journal:
            self._journal.begin(pieces)
        self._open, self._parts = pieces[::-1], len(pieces)

    def _resume(self, journal: "Journal") -> Iterator[Report]:
        self._open, self._parts = journal.unfinished()[::-1], journal.size()
        self._done = self._parts - len(self._open)
        self._share_left = self._share_at_start = sum(piece.share for piece in self._open)
        for report in journal.finished():
            self.found += report.found
            self._budget.stats.earlier = self.found
            yield report

    def _run(self, pool: Pool[_Task, _Reply]) -> Iterator[Report]:
        budget = self._budget
        self._began = perf_counter()
        self._report_progress()
        while self._open or pool.running:
            try:
                budget.check()
                self._submit(pool)
            except Stopped:
                for task, reply in pool.drain():
                    yield from self._merge(task, reply)
                if self._open or pool.running:
                    raise budget.stopped(self.found) from None
                return
            self._tick()
            if ended := pool.collect():
                yield from self._merge(*ended)

    def _tick(self) -> None:
        if self._journal:
            self._journal.commit_if_due()
        if perf_counter() - self._reported_at > _SECONDS_BETWEEN_REPORTS:
            self._report_progress()

    def _submit(self, pool: Pool[_Task, _Reply]) -> None:
        while self._open and pool.room > 0:
            nodes = self._budget.nodes_left()
            if nodes is not None:
                nodes -= sum(task.node_limit or 0 for task in pool.running.values())
                if nodes <= 0 and not pool.running:
                    raise self._budget.stopped()
                if nodes <= 0:
                    return
                nodes = -(-nodes // min(pool.room, len(self._open)))
            # Tasks shrink towards the end, so that all workers finish together.
            fitting = int(pool.seconds_a_task / self._seconds_a_part)
            size = max(1, min(fitting, len(self._open) // (4 * pool.workers)))
            pieces = [self._open.pop() for _ in range(size)]
            seconds, timeout = 2 * pool.seconds_a_task, self._budget.rest()["timeout"]
            time_slice = self._slice_seconds(pool)
            pool.submit(
                _Task(pieces, seconds, time_slice, self.cutoff, pool.workers, timeout, nodes)
            )

    def _slice_seconds(self, pool: Pool[_Task, _Reply]) -> float:
        """Slices are short when workers are about to go idle, so that they get parts soon."""
        if len(self._open) < pool.workers - 1:
            return max(_SLICE_WHEN_IDLE, pool.seconds_a_task / 2)
        at_risk = _SHARE_AT_RISK * (perf_counter() - self._began)
        return min(max(_SHORTEST_SLICE, pool.seconds_a_task, at_risk), _LONGEST_SLICE)

    def _merge(self, task: _Task, reply: _Reply) -> Iterator[Report]:
        stats = self._budget.stats
        stats.add({**reply.stats, "parts": len(reply.reports)})
        if "depth" in reply.stats:
            stats.depth = max(stats.depth - reply.stats.depth, reply.stats.depth)
        self._open += reversed(task.pieces[len(reply.reports) :])
        if reply.reports:
            latest = max(1e-6, reply.stats.seconds / len(reply.reports))
            known = self._seconds_a_part
            self._seconds_a_part = latest if known == math.inf else (3 * known + latest) / 4
        for piece, (report, seconds) in zip(task.pieces, reply.reports, strict=False):
            self.found += report.found
            if report.output:
                yield report  # the caller takes the solutions before the journal says that it has
            self._finish(piece, report, seconds)
            if not report.output:
                yield report

    def _finish(self, piece: NumberedPart, report: Report, seconds: float) -> None:
        rest = [
            NumberedPart(number, piece.share * fraction, part)
            for number, (part, fraction) in enumerate(report.rest, self._parts)
        ]
        if self._journal:
            self._journal.record(piece.id, report, seconds, rest)
        self._open += reversed(rest)
        self._parts += len(rest)
        self._done += 1
        self._share_left -= piece.share - sum(other.share for other in rest)

    def _report_progress(self) -> None:
        self._reported_at = perf_counter()
        if self._parallel.progress is None:
            return
        seconds, left = self._reported_at - self._began, min(1.0, max(0.0, self._share_left))
        gained = self._share_at_start - self._share_left
        forecast = seconds * left / gained if gained > 1e-12 else None if left else 0.0
        self._parallel.progress(
            Progress(self._done, self._parts, 1 - left, self.found, self.cost, seconds, forecast)
        )


def count_in_parts(
    job: Job, parallel: ParallelOptions, budget: Budget, limit: int | None = None
) -> int:
    """The sum of what the parts find, up to `limit`."""
    scheduler = Scheduler(job, parallel, budget)
    scheduler.cutoff = limit
    with budget, closing(scheduler.reports()) as reports:
        for _ in reports:
            if limit is not None:
                if scheduler.found >= limit:
                    return limit
                scheduler.cutoff = limit - scheduler.found
    return scheduler.found
