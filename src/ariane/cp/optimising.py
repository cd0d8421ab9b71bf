"""Finds a model's best solution, one objective at a time, since a back end sees only one.

Each search holds the earlier objectives to what they have reached, and starts from the best
solution so far. Under a limit, it leaves a share for the later ones; what they do not use goes
back to the first objective that is still open.
"""

import os
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

from ariane.base import Result, Solutions, Status, Stopped
from ariane.cp import driver
from ariane.cp.backend import Context
from ariane.cp.checking import check
from ariane.cp.evaluation import Evaluator
from ariane.cp.expressions import Constraint, bottom_up, make
from ariane.cp.solution import Solution
from ariane.cp.solving import question, source_of
from ariane.cp.statement import Statement
from ariane.cp.watching import Log, Watch, WatchedSink
from ariane.parallel.options import Options, split_options

_LEFT_FOR_LATER = 0.2  # the share of the remaining time and nodes kept for later objectives
_PARTIAL = ("floordiv", "mod", "pow", "lookup", "element", "position")


class Optimisation:
    """One call of `solve` or `improving`. Without an objective, the first solution is the best."""

    def __init__(
        self,
        statement: Statement,
        method: str,
        solver: str,
        parameters: Mapping[str, Any] | None,
        gap: Any,
        log: Log,
        options: Options,
    ) -> None:
        parallel, self._budget = split_options(options)
        self._statement, self._goals = statement, statement.goals
        self._watch = watch = Watch(self._goals, self._budget, gap, log, parallel.progress)
        self._parallel = quiet = replace(parallel, progress=None)
        self._context = question(statement, method, solver, quiet, self._budget, False, parameters)
        # Watching an optimisation does not change how it is searched.
        in_parts = (quiet or not self._goals) and driver.choose(self._context)[0].in_parts
        if parallel.progress and (in_parts or parallel.checkpoint is not None):
            watch.relays, self._parallel = True, replace(parallel, progress=watch.relay)
        self._levels = range(len(self._goals))
        self._evaluators = [Evaluator(goal.term) for goal in self._goals if len(self._goals) > 1]
        self._best: Solution | None = None
        self._unchecked: tuple[Statement, list[int]] | None = None

    def best(self) -> Result[Solution]:
        try:
            with self._budget:
                for _ in self._improvements():
                    pass
        except Stopped as stop:
            return self._result(stop.reason)
        return self._result()

    def improving(self, limit: int | None) -> Solutions[Result[Solution]]:
        def search() -> Generator[Result[Solution], None, None]:
            last = None
            with closing(self._improvements()) as improvements:
                for _ in improvements:
                    yield (last := self._result())
            if last is not None and last.bound != self._watch.bound:
                yield self._result()

        return Solutions(search(), self._budget, limit)

    def _result(self, reason: str | None = None) -> Result[Solution]:
        if self._unchecked:
            check(*self._unchecked)
            self._unchecked = None
        watch, best, stats = self._watch, self._best, self._budget.stats
        if self._is_optimal():
            status, reason = Status.OPTIMAL, None
        else:
            status = Status.STOPPED if reason else Status.NONE if best is None else Status.SOLVED
        bound = None if status is Status.NONE else watch.bound
        return Result(status, best, watch.cost, bound, stats, reason, history=watch.history)

    def _is_optimal(self) -> bool:
        return bool(self._goals) and all(map(self._watch.is_proved, self._levels))

    def _is_open(self, level: int) -> bool:
        return not (self._watch.is_proved(level) or self._watch.is_near_enough(level))

    def _improvements(self) -> Generator[None, None, None]:
        """Run the search, and yield at each better solution."""
        try:
            yield from self._by_priority() if self._goals else self._any()
        except Stopped as stop:
            if self._best is None or any(map(self._is_open, self._levels)):
                self._watch.finish(f"stopped: {stop.reason}", False)
                raise
        found = "no solution" if self._best is None else "solved"
        self._watch.finish("optimal" if self._is_optimal() else found, True)

    def _any(self) -> Generator[None, None, None]:
        context = replace(
            self._context, options=replace(self._context.options, parallel=self._parallel)
        )
        with closing(driver.begin(context).solutions()) as found:
            if (values := next(found, None)) is not None:
                self._best = Solution(context.source.statement(), values)
                self._unchecked = context.source.statement(), values
                self._watch.found(())
                yield

    def _by_priority(self) -> Generator[None, None, None]:
        while any(map(self._is_open, self._levels)):
            halted = None
            for level in filter(self._is_open, self._levels):
                try:
                    yield from self._optimise_level(level)
                except Stopped as stop:
                    self._check_the_limits()
                    if stop.reason == "solver_limit":  # it would only stop there again
                        halted = stop
                else:
                    if self._best is None:
                        return
            if halted:
                raise halted

    def _check_the_limits(self) -> None:
        """Raise if one of the user's limits ended the search, not the gap or a time share."""
        budget = self._budget
        if self._watch.is_cancelled():
            raise Stopped("cancel", stats=budget.stats)
        if budget.nodes_left() == 0:
            raise Stopped("node_limit", stats=budget.stats)
        if budget.seconds_left() == 0:
            raise Stopped("timeout", stats=budget.stats)

    def _optimise_level(self, level: int) -> Generator[None, None, None]:
        watch, sink = self._watch, WatchedSink(self._watch, level)
        context = self._context_for(level, sink)
        statement = context.source.statement()
        watch.level = level
        with self._budget.sharing(_LEFT_FOR_LATER) as leave_a_share:
            self._reserve_for_later(level, leave_a_share)
            try:
                with closing(driver.begin(context).solutions()) as found:
                    for values in found:
                        solution = Solution(statement, values)
                        sink.report_bound()
                        if watch.found(self._costs(solution._values, sink.cost)):
                            self._best, self._unchecked = solution, (statement, values)
                            self._reserve_for_later(level, leave_a_share)
                            yield
                        if watch.is_near_enough(level):
                            return
                if sink.cost is not None:
                    sink.prove(sink.cost)
                else:
                    assert self._best is None, "the best solution so far was not found again"
            finally:
                sink.report_bound()

    def _reserve_for_later(self, level: int, leave_a_share: Callable[[], None]) -> None:
        """Reserve time for the later objectives, unless a journal lets another run do them."""
        is_journalled = self._parallel.checkpoint is not None
        later = self._levels[level + 1 :]
        if self._best is not None and not is_journalled and any(map(self._is_open, later)):
            leave_a_share()

    def _costs(self, values: Sequence[int], own: int | None) -> tuple[int, ...]:
        costs = [evaluate(values) for evaluate in self._evaluators] or [own]
        return tuple(int(cost) for cost in costs if cost is not None)

    def _context_for(self, level: int, sink: WatchedSink) -> Context:
        parallel, source = self._parallel, self._context.source
        journal = parallel.checkpoint
        if len(self._goals) > 1:
            source = source_of(self._statement_for(level, journal is not None))
        if level and journal is not None:
            parallel = replace(parallel, checkpoint=f"{os.fspath(journal)}.{level + 1}")
        return Context(
            source, replace(self._context.options, parallel=parallel), self._budget, sink
        )

    def _statement_for(self, level: int, is_journalled: bool) -> Statement:
        statement, terms = self._statement, [goal.term for goal in self._goals]
        # An assignment is not a solution if a later objective is undefined in it.
        held = [
            make(Constraint, "eq", (term, term))
            for term in terms[level + 1 :]
            if any(node._op in _PARTIAL for node in bottom_up(term))
        ]
        if self._best is not None and (costs := self._watch.costs):
            # These are in the journal's fingerprint, so they must not depend on when a run stopped.
            reached = zip(terms, costs[: level + (not is_journalled)], strict=False)
            held += [make(Constraint, "le", pair) for pair in reached]
            statement = replace(statement, hints=dict(enumerate(self._best._values)))
        groups = [*statement.groups, (tuple(held), "the objectives", "", 0)]
        return replace(statement, groups=groups).aiming_at(self._goals[level])
