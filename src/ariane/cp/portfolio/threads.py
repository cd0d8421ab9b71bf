"""The portfolio on several threads. Each takes the strategy that is due among those not running.

The caller's thread searches nothing. It alone polls the caller's budget, and so hears of the time
limit, of Ctrl-C and of `cancel`. Each strategy has a budget of its own, which it polls even inside
native calls: that is where a worker learns that it must stop, and where it sleeps while paused.
"""

import atexit
from threading import Condition, Event, Thread, current_thread

from ariane.base import Budget, Stats, Stopped
from ariane.cp.portfolio.replicas import Replicas
from ariane.cp.portfolio.shared import SharedState
from ariane.cp.portfolio.time_sharing import Subsolver, TimeSharing, TimeSlice

_SECONDS_BETWEEN_POLLS = 0.02


class _Gate:
    """A `cancel=` flag that is set once the search is over. Polling it blocks during a pause."""

    def __init__(self, shared: SharedState) -> None:
        self._shared = shared
        self.open = Event()
        self.is_closed = False

    def is_set(self) -> bool:
        if not self.open.is_set():
            self.open.wait()
        return self.is_closed or self._shared.closed


class PortfolioThreads:
    """Its threads run from `work` to `pause`, and are gone after `close`."""

    def __init__(
        self,
        shared: SharedState,
        subsolvers: list[Subsolver],
        budget: Budget,
        workers: int,
        seed: int,
    ) -> None:
        self._shared, self._budget, self._workers = shared, budget, workers
        self._gate = _Gate(shared)
        self._replicas = Replicas(shared, budget, seed)
        self._time_sharing = TimeSharing(shared, [])
        for subsolver in [*subsolvers, *self._replicas.of(subsolvers, workers)]:
            self._add(subsolver)
        self._threads: list[Thread] = []
        self._change = Condition()
        self._running: list[Budget] = []
        self._pending_stats = Stats()
        self._is_short_of_nodes = False
        self._error: BaseException | None = None

    def _add(self, subsolver: Subsolver) -> None:
        subsolver.strategy.budget = Budget(cancel=self._gate)
        self._time_sharing.subsolvers.append(subsolver)

    def work(self) -> None:
        """Returns when a turn ends, or after a moment. Raises for a limit, or a worker's error."""
        budget = self._budget
        budget.check()
        self._gate.open.set()
        if not self._threads:
            self._start()
        with self._change:
            if not (self._shared.closed or self._error):
                self._change.wait(min(_SECONDS_BETWEEN_POLLS, budget.seconds_left()))
            transfer(self._pending_stats, budget.stats)
            if self._error:
                raise self._error
            if budget.nodes_left() == 0 and not self._running:
                raise budget.stopped()

    def _start(self) -> None:
        atexit.register(self.close)  # a search left open must not hold up the exit
        self._budget.stats.workers = self._workers
        for number in range(self._workers):
            thread = Thread(target=self._serve, name=f"ariane_{number}", daemon=True)
            thread.start()
            self._threads.append(thread)

    def pause(self) -> None:
        self._gate.open.clear()

    def close(self) -> None:
        self._gate.is_closed = True
        self._gate.open.set()
        with self._change:
            self._change.notify_all()
        if current_thread() not in self._threads:  # the collector may close it from any thread
            for thread in self._threads:
                thread.join()
            transfer(self._pending_stats, self._budget.stats)
        atexit.unregister(self.close)

    def _serve(self) -> None:
        try:
            while not self._gate.is_set() and (turn := self._take()):
                self._run_slice(turn)
        except BaseException as error:
            with self._change:
                self._error = self._error or error
                self._gate.is_closed = True
                self._change.notify_all()

    def _take(self) -> TimeSlice | None:
        with self._change:
            self._change.wait_for(lambda: self._gate.is_closed or self._nodes_to_give() != 0)
            if self._gate.is_closed:
                return None
            while (turn := self._time_sharing.take()) is None:
                self._add(self._replicas.spare())
            budget = turn.subsolver.strategy.budget
            budget.node_limit = self._nodes_to_give()
            self._running.append(budget)
            return turn

    def _nodes_to_give(self) -> int | None:
        """The node limit of the next slice: a share of those left, or all once one ran short."""
        if (left := self._budget.nodes_left()) is None:
            return None
        left -= self._pending_stats.nodes
        if self._is_short_of_nodes:
            return 0 if self._running else max(0, left)
        promised = sum(budget.node_limit or 0 for budget in self._running)
        return max(0, min(left - promised, -(-left // self._workers)))

    def _run_slice(self, turn: TimeSlice) -> None:
        strategy, work = turn.subsolver.strategy, 0
        try:
            work = strategy.run(turn.work)
        except Stopped:
            if strategy.budget.nodes_left() != 0 and not self._gate.is_set():
                raise
            strategy.retired = True  # it may have been stopped anywhere, so it cannot go on
            self._is_short_of_nodes = True
        finally:
            with self._change:
                self._time_sharing.end(turn, work)
                self._running.remove(strategy.budget)
                transfer(strategy.budget.stats, self._pending_stats)
                self._change.notify_all()


def transfer(work: Stats, total: Stats) -> None:
    """Add the counters to a total, and set them back to zero."""
    for name, amount in work.items():
        if name != "seconds":
            known = total.get(name, 0)
            setattr(total, name, max(known, amount) if name == "depth" else known + amount)
            setattr(work, name, 0)
