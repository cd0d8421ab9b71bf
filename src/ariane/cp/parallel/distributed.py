"""The portfolio on workers that share no memory: processes, an executor or a cluster.

Each worker keeps a portfolio of its own, with another seed and other shares, and runs it in slices
of time. The best solution and the bound go out with each slice, and come back with its reply.
"""

from collections.abc import Generator
from dataclasses import replace
from random import Random
from time import perf_counter
from typing import Any, NamedTuple

from ariane.base import Budget, Stats, Stopped
from ariane.base.budget import Flag
from ariane.cp.backend import Backend, Context, Options, Sink, Source
from ariane.cp.portfolio.search import PortfolioSearch
from ariane.cp.portfolio.threads import transfer
from ariane.cp.portfolio.time_sharing import TimeSharing
from ariane.parallel.executors import pool_for
from ariane.parallel.pools import Pool

_SHARE_OF_THE_TIME_SO_FAR = 0.02
_SHORTEST_SLICE, _LONGEST_SLICE = 0.05, 10.0
_MOST_BIAS = 3.0  # a factor on a strategy's share


class _Progress(NamedTuple):
    values: list[int] | None
    cost: int | None
    bound: int | None

    @classmethod
    def of(cls, sink: Sink) -> "_Progress":
        return cls(sink.values, sink.cost, sink.bound)

    def offer_to(self, sink: Sink) -> bool:
        """Whether the solution was better than the sink's."""
        is_better = self.values is not None and sink.offer(self.values, self.cost)
        if self.bound is not None:
            sink.prove(self.bound)
        return is_better


class _Slice(NamedTuple):
    number: int
    progress: _Progress
    seconds: float
    node_limit: int | None


class _Reply(NamedTuple):
    progress: _Progress
    is_over: bool
    stats: Stats


class _Portfolio(PortfolioSearch):
    def __init__(self, context: Context, number: int) -> None:
        super().__init__(context.source.flatten(context.budget), context)
        subsolvers, rng = self.subsolvers(), Random(number)
        for subsolver in subsolvers if number else ():
            subsolver.share *= _MOST_BIAS ** rng.uniform(-1, 1)
        self._time_sharing = TimeSharing(self.shared, subsolvers)

    def work(self, seconds: float) -> None:
        """The first solution is sent back at once, since the others may be waiting for one."""
        shared, end = self.shared, perf_counter() + seconds
        self.import_from_sink()
        had_none = shared.values is None
        try:
            while not shared.closed:
                self.context.budget.check()
                self._time_sharing.run_next()
                if perf_counter() > end or (had_none and shared.values is not None):
                    break
        finally:
            list(self._new_solutions())


class _Worker:
    """Runs time slices. It is pickled without its portfolios, and is safe to call from threads."""

    def __init__(self, source: Source, options: Options) -> None:
        self._source, self._options = source, options
        self._idle: list[_Portfolio] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return _Worker, (self._source, self._options)

    def __call__(self, time_slice: _Slice, cancelled: Flag) -> _Reply:
        try:
            portfolio = self._idle.pop()
            context = portfolio.context
        except IndexError:
            portfolio, context = None, self._context(time_slice.number)
        budget, stats = context.budget, Stats()
        budget.cancel, budget.node_limit, budget.limited = cancelled, time_slice.node_limit, True
        time_slice.progress.offer_to(context.sink)
        is_stopped = False
        try:
            portfolio = portfolio or _Portfolio(context, time_slice.number)
            portfolio.work(time_slice.seconds)
        except Stopped:
            if not budget.cancelled() and budget.nodes_left() != 0:
                raise
            is_stopped = True  # it may have stopped mid-step, so it cannot be used again
        transfer(budget.stats, stats)
        reply = _Reply(
            _Progress.of(context.sink), bool(portfolio and portfolio.shared.closed), stats
        )
        if portfolio and not is_stopped:
            self._idle.append(portfolio)
        return reply

    def _context(self, number: int) -> Context:
        seed = self._options.seed
        if number:
            seed = ((seed or 0) + number) % 2**64
        return Context(self._source, replace(self._options, seed=seed), Budget())


class DistributedSearch(Backend):
    def solutions(self) -> Generator[list[int], None, None]:
        options, budget = self.context.options, self.context.budget
        assert options.parallel is not None
        worker = _Worker(self.context.source, replace(options, parallel=None))
        self._slices, self._is_over, self._began = 0, False, perf_counter()
        with pool_for(worker, options.parallel, False, budget) as pool:
            try:
                while not self._is_over:
                    budget.check()
                    self._hand_out(pool)
                    if ended := pool.collect():
                        yield from self._merge(ended[1], pool.workers)
            except Stopped:
                for _, reply in pool.drain():
                    yield from self._merge(reply, pool.workers)
                if not self._is_over:
                    raise

    def _hand_out(self, pool: Pool[_Slice, _Reply]) -> None:
        """No slice waits in a queue, where its solution and bound would go stale."""
        budget = self.context.budget
        while (idle := pool.workers - len(pool.running)) > 0:
            if (nodes := budget.nodes_left()) is not None:
                nodes -= sum(time_slice.node_limit or 0 for time_slice in pool.running.values())
                if nodes <= 0 and not pool.running:
                    raise budget.stopped()
                if nodes <= 0:
                    return
                nodes = -(-nodes // idle)
            usual = _SHARE_OF_THE_TIME_SO_FAR * (perf_counter() - self._began)
            # Slices shorten towards the time limit, after which a reply would be lost.
            seconds = min(
                max(pool.seconds_a_task, usual), _LONGEST_SLICE, budget.seconds_left() / 2
            )
            progress = _Progress.of(self.context.sink)
            pool.submit(_Slice(self._slices, progress, max(seconds, _SHORTEST_SLICE), nodes))
            self._slices += 1

    def _merge(self, reply: _Reply, workers: int) -> Generator[list[int], None, None]:
        sink, stats = self.context.sink, self.context.budget.stats
        transfer(reply.stats, stats)
        stats.workers = workers
        is_better = reply.progress.offer_to(sink)
        self._is_over |= reply.is_over or (sink.cost is not None and sink.cost == sink.bound)
        if is_better and sink.values is not None:
            yield sink.values
