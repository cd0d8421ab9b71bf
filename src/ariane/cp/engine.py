"""The default method: propagation and search in the native store."""

import math
import operator
from collections.abc import Collection, Generator, Mapping, Sequence
from typing import TypeAlias

from ariane._core import fd
from ariane.base.budget import Budget
from ariane.cp.lowering.program import Program
from ariane.cp.observer import Observer
from ariane.cp.statement import Statement
from ariane.cp.tracing import Reporter

SELECTIONS = tuple(select.name.lower() for select in fd.Select)
VALUE_ORDERS = ("auto", "min", "max", "middle", "median", "random", "split", "reverse_split")

Stage: TypeAlias = tuple[Sequence[int], fd.Select, fd.Value, bool]
_WORK = ("nodes", "failures", "restarts")
_ENDLESS = 2**64 - 1
_MOST_TO_LIST = 1000
_MOST_TO_COMPARE = 5000
_FAILURES_IN_A_DIVE = 90  # fewer than bring the first restart


def wanted_for(limit: int | None, factor: int) -> int:
    """The solutions to find, if each counts for `factor`."""
    return _ENDLESS if limit is None else min(-(-limit // factor), _ENDLESS)


class NativeSearch:
    """With `exhaustive`, each solution is met once. Otherwise one, or the best, is wanted, and the
    search may restart and decide on helpers."""

    _method = "propagate"

    def __init__(self, statement: Statement, budget: Budget, exhaustive: bool) -> None:
        self._statement = statement
        self._budget = budget
        self._unaided = not exhaustive and not statement.branchings
        self._program = Program(statement, budget, orders=self._unaided)
        self._store = self._program.store
        self._declared = range(len(statement.variables))
        self._search: fd.Search | None = None
        self._observer = budget.trace and Observer(
            Reporter(budget.trace, statement, self._method), self._program
        )
        self._counted: Sequence[int] = (0,) * len(_WORK)
        self.best: int | None = None
        self._incumbent: Mapping[int, int] = statement.hints
        """The values to start from, by handle."""

    @property
    def bound(self) -> int | None:
        """No solution has a lower objective."""
        if self._search is None or self._program.objective is None:
            return None
        return self._search.bound if self.best is None else min(self._search.bound, self.best)

    def solutions(self) -> Generator[list[int], None, None]:
        """With an objective, each is better than the one before."""
        if self._unaided and (greedy := self._dive()) is not None:
            yield greedy
            self._demand(1)
        search = self._start(self._distinguishing(), self._incumbent, self._statement.seed)
        while self._advance(search, 1)[1]:
            values = search.values()
            if self._program.objective is not None:
                self.best = values.pop()
            yield values

    def _dive(self) -> list[int] | None:
        """A short greedy try, for a first solution that is worth improving on.

        Tasks start as early as they can, and each term of the objective takes its best value,
        first where the next best is most to be regretted.
        """
        program, store = self._program, self._store
        if program.objective is None or self._incumbent or store.failed:
            return None
        starts = program.task_starts()
        if not starts and len(program.objective_terms[::2]) < 3:
            return None
        store.push()
        first = [_least_first(starts, fd.Select.SMALLEST), self._cheapest_first()]
        search = self._start(self._declared, {}, self._statement.seed, first=first)
        try:
            found = self._advance(search, 1, failures=_FAILURES_IN_A_DIVE)[1]
            return self._adopt(search) if found else None
        finally:
            store.pop()

    def _cheapest_first(self) -> Stage:
        weights, terms = self._program.objective_terms[::2], self._program.objective_terms[1::2]
        costs = [
            self._store.linear_view([-1, x], 0) if weight < 0 else x
            for weight, x in sorted(zip(weights, terms, strict=True), key=lambda t: -abs(t[0]))
        ]
        return _least_first(costs, fd.Select.MAX_REGRET)

    def _adopt(self, search: fd.Search) -> list[int]:
        """Make the solution just found the best one."""
        *values, self.best = search.values()
        orders = {x: self._store.bounds(x)[0] for x in self._program.builder.orderings}
        self._incumbent = dict(enumerate(values)) | orders
        return values

    def _demand(self, gain: int) -> None:
        """Require an objective so much below the best."""
        objective = self._program.objective
        assert objective is not None
        assert self.best is not None
        self._store.linear([1, objective], fd.AT_MOST, self.best - gain)
        if self._store.propagate(self._budget) is fd.Propagation.STOPPED:
            raise self._budget.stopped()

    def count(self, limit: int | None) -> int:
        search, factor = self._start_counting()
        total = self._advance(search, wanted_for(limit, factor), factor)[1] * factor
        return total if limit is None else min(total, limit)

    def _start_counting(self) -> tuple[fd.Search, int]:
        """Variables that nothing constrains give a factor of the count, and are not listed."""
        store = self._store
        counted = {store.identity(x): x for x in self._distinguishing()}
        free = {x for x in counted.values() if not store.degree(x)}
        factor = math.prod(map(store.size, free))
        if factor <= _MOST_TO_LIST:
            free, factor = set(), 1
        listed = [x for x in counted.values() if x not in free]
        return self._start(listed, {}, self._statement.seed, skipped=free), factor

    def _distinguishing(self) -> Sequence[int]:
        over = self._statement.over
        return self._declared if over is None else over

    def _advance(
        self, search: fd.Search, wanted: int, factor: int = 1, failures: int = _ENDLESS
    ) -> tuple[fd.Outcome, int]:
        """A limit of the budget raises; failing `failures` times only ends the search."""
        budget = self._budget
        budget.check()
        try:
            outcome, found = search.advance(budget, wanted, failures)
        finally:
            self._take_stock(search)
        if outcome is fd.Outcome.STOPPED and search.work[1] < failures:
            raise budget.stopped(found * factor)
        return outcome, found

    def _take_stock(self, search: fd.Search) -> None:
        stats, work = self._budget.stats, search.work
        stats.add(dict(zip(_WORK, map(operator.sub, work, self._counted), strict=False)))
        stats.propagations = self._store.propagations
        stats.depth = max(stats.get("depth", 0), work[-1])
        self._counted = work[:-1]

    def _start(
        self,
        variables: Sequence[int],
        hints: Mapping[int, int],
        seed: int | None,
        skipped: Collection[int] = (),
        first: Sequence[Stage] = (),
    ) -> fd.Search:
        program = self._program
        self._counted = (0,) * len(_WORK)
        objective = [] if program.objective is None else [program.objective]
        self._search = fd.Search(
            self._store,
            [] if self._store.failed else [*first, *self._stages(variables, skipped)],
            [*self._declared, *objective],
            objective=program.objective,
            restarts=self._unaided,
            seed=seed,
            hints=list(hints.items()),
            listener=self._observer,
        )
        return self._search

    def _stages(self, variables: Sequence[int], skipped: Collection[int]) -> list[Stage]:
        """First what tells solutions apart; the rest then only needs to be possible."""
        store, statement = self._store, self._statement
        projecting = statement.over is not None
        deciding = {store.identity(x) for x in variables} if projecting else set()
        left_out = {store.identity(x) for x in skipped}
        first: list[Stage] = []
        last: list[Stage] = []
        for targets, select, value in statement.branchings:
            how = fd.Select[select.upper()], fd.Value[value.upper()]
            xs = [
                x
                for x in map(self._program.terms.handle, targets)
                if store.identity(x) not in left_out
            ]
            if projecting:
                last.append((xs, *how, True))
                xs = [x for x in xs if store.identity(x) in deciding]
            first.append((xs, *how, False))
        helpers = self._program.builder.orderings if self._unaided else {}
        rest = [*self._facing_the_objective(variables), *helpers]
        return [*first, (rest, fd.Select.AUTO, fd.Value.AUTO, False), *last]

    def _facing_the_objective(self, variables: Sequence[int]) -> Sequence[int]:
        """Negate the variables that are better large, since a search tries small values first."""
        terms = self._program.objective_terms
        rising = {x for weight, x in zip(terms[::2], terms[1::2], strict=True) if weight < 0}
        if not rising:
            return variables
        return [self._store.linear_view([-1, x], 0) if x in rising else x for x in variables]


def _least_first(xs: Sequence[int], select: fd.Select) -> Stage:
    return xs, select if len(xs) <= _MOST_TO_COMPARE else fd.Select.INPUT_ORDER, fd.Value.MIN, False
