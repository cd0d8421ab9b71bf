"""Runs every part of a job once, in whatever order they end.

Open parts wait on a stack, so the rest of a part goes before parts not yet begun, and few are open
at a time. Short parts travel many to a task.
"""

import math
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from random import Random
from time import perf_counter
from typing import Any, NamedTuple

from ariane.base import Stats, Stopped
from ariane.base.budget import Budget, Flag
from ariane.parallel.job import Job, Part, Report, TimeSlice, parts_for
from ariane.parallel.journal import Journal, NumberedPart
from ariane.parallel.options import ParallelOptions
from ariane.parallel.pools import Pool, pool_for
from ariane.parallel.progress import Progress

_SECONDS_BETWEEN_REPORTS = 0.1
_SECONDS_OF_GRACE = 0.08
_SHORTEST_SHIFT, _LONGEST_SHIFT = 0.5, 30.0
_SHIFT_WHEN_IDLE = 0.1
_SHARE_AT_RISK = 0.02
_MOST_OUTPUT = 1000


@dataclass(frozen=True)
class _Task:
    """Parts are begun for `seconds`; each may then last a `time_slice`."""

    pieces: Sequence[NumberedPart]
    seconds: float
    time_slice: float
    cutoff: Any
    workers: int
    timeout: float | None
    node_limit: int | None


class _Reply(NamedTuple):
    """On the first pieces of a task, each with its time. The others are still to do."""

    reports: list[tuple[Report, float]]
    stats: Stats


def _perform(job: Job, task: _Task, dismissed: Flag) -> _Reply:
    reports, output = [], 0
    with Budget(timeout=task.timeout, node_limit=task.node_limit, cancel=dismissed) as budget:
        time_slice = TimeSlice(budget, task.time_slice, task.cutoff, task.workers)
        began = now = perf_counter()
        for piece in task.pieces:
            try:
                budget.check()
                report = job.run(piece.part, time_slice)
            except Stopped:
                break
            before, now = now, perf_counter()
            reports.append((report, now - before))
            output += len(report.output)
            is_news = report.result is not None
            if now - began > task.seconds or output > _MOST_OUTPUT or is_news:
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
                self._journal = stack.enter_context(
                    Journal(parallel.checkpoint, job.identity(budget))
                )
            resumed = self._journal is not None and not self._journal.is_new
            if resumed:
                yield from self._resume()
            if self._open or not resumed:
                pool = stack.enter_context(
                    pool_for(partial(_perform, job), parallel, job.native, budget)
                )
                if not resumed:
                    self._begin(job.split(parts_for(pool.workers), budget))
                yield from self._run(pool)
            self._share_left = 0.0
            self._tell()

    def _begin(self, parts: list[Part]) -> None:
        if self._job.shuffled:
            Random(0).shuffle(parts)
        pieces = [NumberedPart(number, 1 / len(parts), part) for number, part in enumerate(parts)]
        if self._journal:
            self._journal.begin(pieces)
        self._open, self._parts = pieces[::-1], len(pieces)

    def _resume(self) -> Iterator[Report]:
        assert self._journal
        self._journal.verify(self._budget)
        self._open, self._parts = self._journal.unfinished()[::-1], self._journal.size()
        self._done = self._parts - len(self._open)
        self._share_left = self._share_at_start = sum(piece.share for piece in self._open)
        self._budget.stats.earlier = 0
        for report in self._journal.finished():
            self.found += report.found
            self._budget.stats.earlier = self.found
            yield report

    def _run(self, pool: Pool[_Task, _Reply]) -> Iterator[Report]:
        budget = self._budget
        self._began = perf_counter()
        self._tell()
        while self._open or pool.running:
            try:
                budget.check()
                self._hand_out(pool)
            except Stopped:
                yield from self._wind_up(pool)
                if self._open or pool.running:
                    raise budget.stopped(self.found) from None
                return
            if self._journal:
                self._journal.commit_if_due()
            if ended := pool.collect():
                yield from self._merge(*ended)
            if perf_counter() - self._reported_at > _SECONDS_BETWEEN_REPORTS:
                self._tell()

    def _wind_up(self, pool: Pool[_Task, _Reply]) -> Iterator[Report]:
        """Keep what the running parts can hand over at once."""
        pool.dismiss()
        end = perf_counter() + _SECONDS_OF_GRACE
        while pool.running and perf_counter() < end:
            if ended := pool.collect():
                yield from self._merge(*ended)

    def _hand_out(self, pool: Pool[_Task, _Reply]) -> None:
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
        """Short while workers may go idle; else long, but a small share of the time so far."""
        if len(self._open) < pool.workers - 1:
            return max(_SHIFT_WHEN_IDLE, pool.seconds_a_task / 2)
        at_risk = _SHARE_AT_RISK * (perf_counter() - self._began)
        return min(max(_SHORTEST_SHIFT, pool.seconds_a_task, at_risk), _LONGEST_SHIFT)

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
                yield report
            self._finish(piece, report, seconds)
            if not report.output:
                yield report

    def _finish(self, piece: NumberedPart, report: Report, seconds: float) -> None:
        rest = [
            NumberedPart(number, piece.share * fraction, part)
            for number, (part, fraction) in enumerate(report.rest, self._parts)
        ]
        if self._journal:
            self._journal.record(piece, report, seconds, rest)
        self._open += reversed(rest)
        self._parts += len(rest)
        self._done += 1
        self._share_left -= piece.share - sum(other.share for other in rest)

    def _tell(self) -> None:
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
    """The sum of what the parts find, up to `limit`. Their cutoff is how many more are wanted."""
    scheduler = Scheduler(job, parallel, budget)
    scheduler.cutoff = limit
    with budget, closing(scheduler.reports()) as reports:
        for _ in reports:
            if limit is not None:
                if scheduler.found >= limit:
                    return limit
                scheduler.cutoff = limit - scheduler.found
    return scheduler.found
