"""Depth-first search in the store: it counts, lists, and optimises by branch and bound."""

import math
from collections.abc import Collection, Generator, Mapping, Sequence
from dataclasses import replace

from ariane._core import fd
from ariane.cp.backend import Backend, Context
from ariane.cp.counters import NO_WORK, record_work
from ariane.cp.flat.model import AT_MOST, FlatModel
from ariane.cp.store.bounding import bound_domains
from ariane.cp.store.loading import LoadedModel, Stage, stages_of

_ENDLESS = 2**64 - 1
_MOST_TO_LIST = 1000
_MOST_TO_COMPARE = 5000
_MOST_VALUES_AT_ONCE = 50_000
_FAILURES_IN_A_DIVE = 90  # so that the dive ends before the first restart
_MOST_DIFFERENT = 1500
_DEFAULT_BRANCHING = fd.Select.AUTO, fd.Value.AUTO, False


def wanted_for(limit: int | None, factor: int) -> int:
    """The solutions to find, if each counts for `factor`."""
    return _ENDLESS if limit is None else min(-(-limit // factor), _ENDLESS)


def is_too_wide(model: FlatModel) -> bool:
    """Whether one dive could fill the memory: the trail keeps each value taken from a variable."""
    return any(
        kind.startswith("all_different") and len(arguments[0]) > _MOST_DIFFERENT
        for kind, arguments, _, _ in model.constraints
    )


class StoreSearch(Backend):
    """A free search (neither exhaustive nor the user's own) restarts, and branches on helpers."""

    _method = "propagate"

    def __init__(self, model: FlatModel, context: Context) -> None:
        super().__init__(model, replace(context))
        options = context.options
        self._is_free_search = not options.exhaustive and (options.free or not model.stages)
        self._loaded = loaded = LoadedModel(model, self.context)
        if self._is_free_search:
            loaded.order_tasks()
        bound_domains(loaded)
        self._store = loaded.store
        self._orderings = [*model.orderings, *loaded.task_orders]
        self._objective = model.objectives[0].handle if model.objectives else None
        self._terms = model.objectives[0].terms if model.objectives else []
        self._observer = None
        if context.budget.trace is not None:
            from ariane.cp.store.observer import Observer

            self._observer = Observer(context.budget.trace, self._method, loaded)
        self._search: fd.Search | None = None
        self._recorded: Sequence[int] = NO_WORK
        self._best: int | None = None
        """The cost of the incumbent, as far as this search knows."""
        self._incumbent: Mapping[int, int] = model.hints
        """The values to start from, by handle."""
        if self._objective is not None and not self._store.failed:
            context.sink.prove(self._store.bounds(self._objective)[0])

    def solutions(self) -> Generator[list[int], None, None]:
        if not self.context.options.exhaustive:
            yield from self.run()
            return
        search = self._start(self._distinguishing(), {}, self.context.options.seed)
        while self._advance(search, 1)[1]:
            yield search.values()

    def batches(self, limit: int | None) -> Generator[list[list[int]], None, None]:
        if not self.context.options.exhaustive:
            yield from super().batches(limit)
            return
        budget, wanted = self.context.budget, wanted_for(limit, 1)
        most = 1 + _MOST_VALUES_AT_ONCE // (1 + len(self.model.outputs))
        search = self._start(self._distinguishing(), self.model.hints, self.context.options.seed)
        outcome = fd.Outcome.PAUSED
        while wanted and outcome is not fd.Outcome.EXHAUSTED:
            budget.check()
            outcome, found = search.gather(budget, min(most, wanted))
            self._record_stats(search)
            wanted -= len(found)
            if found:
                yield found
            if outcome is fd.Outcome.STOPPED:
                raise budget.stopped()

    @property
    def ticks(self) -> int:
        return self._store.ticks

    def run(self, ticks: int | None = None) -> Generator[list[int], None, bool]:
        """Search on for about `ticks` of work, and yield each solution that the sink takes.

        Returns whether the search is over: nothing beats the sink's solution. Otherwise it can be
        run again, and then starts from whatever better solution the sink has got meanwhile.
        """
        store, sink = self._store, self.context.sink
        end = _ENDLESS if ticks is None else store.ticks + ticks
        if self._search is None:
            if (
                sink.values is None
                and self._is_free_search
                and (greedy := self._dive(end)) is not None
            ):
                yield greedy
            self._import_incumbent()
            if self._best is not None:
                self._require_gain(1)
            self._start(self._distinguishing(), self._incumbent, self.context.options.seed)
        search = self._search
        assert search is not None
        search.pause_at_ticks(end)
        while True:
            if self._import_incumbent() and self._best is not None:
                search.beat(self._best, list(self._incumbent.items()))
            try:
                outcome, _ = self._advance(search, 1)
                values = self._adopt(search) if outcome is fd.Outcome.SOLUTION else None
            finally:
                if self._objective is not None and sink.bound is not None:
                    sink.prove(search.bound)
            if outcome is not fd.Outcome.SOLUTION:
                return outcome is fd.Outcome.EXHAUSTED
            if values is not None:
                yield values
            if self._objective is None:
                return True

    def _import_incumbent(self) -> bool:
        """Whether the sink held a better solution than this search knew of."""
        sink = self.context.sink
        if sink.cost is None or (self._best is not None and self._best <= sink.cost):
            return False
        self._best = sink.cost
        if sink.assignment is None:
            self._incumbent = dict(zip(self.model.outputs, sink.values or (), strict=True))
        else:
            self._incumbent = self._with_orders(sink.assignment[: len(self.model.domains)])
        return True

    def _with_orders(self, assignment: Sequence[int]) -> dict[int, int]:
        orders = self._loaded.task_orders.items()
        return dict(enumerate(assignment)) | {
            literal: int(assignment[s] + assignment[d] <= assignment[t])
            for literal, (s, d, t) in orders
        }

    def _dive(self, end: int = _ENDLESS) -> list[int] | None:
        """A short greedy search for a good first solution.

        Tasks start as early as they can, and each term of the objective takes its best value,
        starting with the term of greatest regret.
        """
        model, store = self.model, self._store
        if self._objective is None or self._incumbent or store.failed:
            return None
        starts = list(dict.fromkeys([*model.starts, *(task.start for task in model.intervals)]))
        if model.decisions is not None or (not starts and len(self._terms[::2]) < 3):
            return None
        store.push()
        first = [_least_first(starts, fd.Select.SMALLEST), self._cheapest_first()]
        search = self._start(model.outputs, {}, self.context.options.seed, first=first)
        search.pause_at_ticks(end)
        try:
            found = self._advance(search, 1, failures=_FAILURES_IN_A_DIVE)[1]
            return self._adopt(search, prefer=True) if found else None
        finally:
            self._search = None
            store.pop()

    def _cheapest_first(self) -> Stage:
        terms = zip(self._terms[::2], self._terms[1::2], strict=True)
        costs = [
            self._store.linear_view([-1, x], 0) if weight < 0 else x
            for weight, x in sorted(terms, key=lambda term: -abs(term[0]))
        ]
        return _least_first(costs, fd.Select.MAX_REGRET)

    def _adopt(self, search: fd.Search, prefer: bool = False) -> list[int] | None:
        """Offer the solution just found to the sink. With `prefer`, later searches start there."""
        values = search.values()
        assignment = self._store.values(len(self.model.domains))
        if self._objective is not None:
            self._best = assignment[self._objective]
            if prefer:
                outputs = dict(zip(self.model.outputs, values, strict=True))
                orders = {x: self._store.bounds(x)[0] for x in self._orderings}
                self._incumbent = outputs | orders
        return values if self.context.sink.offer(values, self._best, assignment) else None

    def _require_gain(self, gain: int) -> None:
        """Require a cost at least `gain` below the incumbent's."""
        assert self._objective is not None
        assert self._best is not None
        self._store.linear([1, self._objective], AT_MOST, self._best - gain)
        self._loaded.propagate()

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
        return self._start(listed, {}, self.context.options.seed, skipped=free), factor

    def _distinguishing(self) -> Sequence[int]:
        return self.model.outputs if self.model.over is None else self.model.over

    def _advance(
        self, search: fd.Search, wanted: int, factor: int = 1, failures: int = _ENDLESS
    ) -> tuple[fd.Outcome, int]:
        """A limit of the budget raises; failing `failures` times only ends the search."""
        budget = self.context.budget
        budget.check()
        try:
            outcome, found = search.advance(budget, wanted, failures)
        finally:
            self._record_stats(search)
        if outcome is fd.Outcome.STOPPED and search.work[1] < failures:
            raise budget.stopped(found * factor)
        return outcome, found

    def _record_stats(self, search: fd.Search) -> None:
        *totals, depth = search.work
        totals.append(self._store.propagations)
        record_work(self.context.budget.stats, totals, self._recorded, depth)
        self._recorded = totals

    def _start(
        self,
        variables: Sequence[int],
        hints: Mapping[int, int],
        seed: int | None,
        skipped: Collection[int] = (),
        first: Sequence[Stage] = (),
    ) -> fd.Search:
        model, exhaustive = self.model, self.context.options.exhaustive
        if self._store.failed:
            stages = []
        elif model.decisions is None:
            stages = [*first, *self._stages(variables, skipped)]
        else:
            stages = [*first, *self._stages_by_decisions(model.decisions)]
        self._recorded = 0, 0, 0, self._recorded[-1]  # the store goes on counting propagations
        self._search = fd.Search(
            self._store,
            stages,
            model.outputs,
            objective=self._objective,
            restarts=self._is_free_search or (model.restarts and not exhaustive),
            seed=seed,
            hints=list(hints.items()),
            listener=self._observer,
        )
        return self._search

    def _user_stages(self) -> list[Stage]:
        return [] if self.context.options.free else stages_of(self.model)

    def _stages(self, variables: Sequence[int], skipped: Collection[int]) -> list[Stage]:
        """Branch first on the variables that tell solutions apart; the rest need one completion."""
        store = self._store
        projecting = self.model.over is not None
        deciding = {store.identity(x) for x in variables} if projecting else set()
        left_out = {store.identity(x) for x in skipped}
        first: list[Stage] = []
        last: list[Stage] = []
        for handles, select, value, _ in self._user_stages():
            xs = [x for x in handles if store.identity(x) not in left_out]
            if projecting:
                last.append((xs, select, value, True))
                xs = [x for x in xs if store.identity(x) in deciding]
            first.append((xs, select, value, False))
        rest = [
            *self._oriented_by_objective(variables),
            *(self._orderings if self._is_free_search else ()),
        ]
        return [*first, (rest, *_DEFAULT_BRANCHING), *last]

    def _oriented_by_objective(self, variables: Sequence[int]) -> Sequence[int]:
        """Negate the variables that are better large, since a search tries small values first."""
        terms = self._terms
        rising = {x for weight, x in zip(terms[::2], terms[1::2], strict=True) if weight < 0}
        if not rising:
            return variables
        return [self._store.linear_view([-1, x], 0) if x in rising else x for x in variables]

    def _stages_by_decisions(self, decisions: Sequence[int]) -> list[Stage]:
        """For a model whose outputs are not its decisions: the user's stages, then the rest."""
        model, store = self.model, self._store
        asked, shown = self._user_stages(), (model.outputs, *_DEFAULT_BRANCHING)
        if self.context.options.exhaustive:
            return [*asked, shown]
        rest = [x for x in decisions if store.degree(x)]
        if self._is_free_search:
            rest += [x for stage in model.stages for x in stage.handles]
            rest += self._orderings
        if self._objective is None:
            return [*asked, (rest, *_DEFAULT_BRANCHING), shown]
        objective = store.identity(self._objective)
        rest = [x for x in rest if store.identity(x) != objective]
        last = ([self._objective], fd.Select.INPUT_ORDER, fd.Value.SPLIT, False)
        return [*asked, (rest, *_DEFAULT_BRANCHING), last, shown]


def _least_first(xs: Sequence[int], select: fd.Select) -> Stage:
    return xs, select if len(xs) <= _MOST_TO_COMPARE else fd.Select.INPUT_ORDER, fd.Value.MIN, False
