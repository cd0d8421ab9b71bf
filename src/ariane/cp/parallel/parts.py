"""Splits and searches the parts of one model, in one store that is used again and again.

A part is a list of `[handle of an output, intervals]`. Parts are disjoint because each split is on
a variable that tells solutions apart.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from time import perf_counter

from ariane._core import fd
from ariane.base import Budget, Stopped
from ariane.cp.backend import Context, Sink
from ariane.cp.domains import Domain, members, size_of
from ariane.cp.flat.model import FlatModel
from ariane.cp.store.search import StoreSearch, wanted_for
from ariane.parallel.job import Condition, Part, Report, TimeSlice

_MOST_VALUES_LISTED = 32
_MOST_VALUES_HANDED_OVER = 100_000
_MOST_SECONDS_SPLITTING = 1.0
_SECONDS_BETWEEN_PAUSES = 0.01
_SECONDS_OF_GRACE = 0.05  # past a limit, to save what a part has found
_FIRST_STRIDE = 256
_SECONDS_OF_PILOT = 0.02
_MOST_NODES_OF_PILOT = 20_000


class PartSearch(StoreSearch):
    """Searches one part after another. Only one thread may use it at a time."""

    def __init__(self, model: FlatModel, context: Context) -> None:
        if context.options.exhaustive:  # a branch on a helper could not be written as a part
            outputs = set(model.outputs)
            stages = [
                stage._replace(handles=[x for x in stage.handles if x in outputs])
                for stage in model.stages
            ]
            model = replace(model, stages=stages)
        super().__init__(model, context)
        store = self._store
        self._failed_at_root = store.failed
        apart = {} if store.failed else {store.identity(x): x for x in self._distinguishing()}
        self._sizes = {x: store.size(x) for x in apart.values() if store.size(x) > 1}
        self._stride = _FIRST_STRIDE
        self.weights: list[float] = []
        """The dom/wdeg weights, which carry over from part to part as in a single search."""

    @contextmanager
    def _within(self, part: Part, budget: Budget, below: int | None = None) -> Iterator[bool]:
        """Whether the part may hold a solution. The store is narrowed to it meanwhile."""
        if self._failed_at_root:
            yield False
            return
        store, objective = self._store, self._objective
        store.push()
        try:
            for x, domain in part:
                store.restrict(x, domain)
            if below is not None and objective is not None:
                store.linear([1, objective], fd.AT_MOST, below - 1)
            state = store.propagate(budget)
            if state is fd.Propagation.STOPPED:
                raise budget.stopped()
            yield state is fd.Propagation.CONSISTENT
        finally:
            self._search = None
            store.pop()

    def pilot(self, outer: Budget) -> None:
        """Search for a moment, only to learn which variables are best split on."""
        apart = Budget(timeout=outer.rest()["timeout"], cancel=outer.cancel)
        with apart, self._pausing(apart) as budget, self._within([], budget) as possible:
            if not possible:
                return
            search, _ = self._start_counting()
            end, nodes = perf_counter() + _SECONDS_OF_PILOT, 16
            while perf_counter() < end and nodes <= _MOST_NODES_OF_PILOT:
                search.pause_at(nodes)
                if self._advance(search, wanted_for(None, 1))[0] is fd.Outcome.EXHAUSTED:
                    break
                nodes *= 2
            self.weights = search.weights

    def split(self, part: Part, at_least: int, budget: Budget) -> list[tuple[Part, float]]:
        """Breadth first, with the parts' shares, in the order in which a search would meet them."""
        end = perf_counter() + _MOST_SECONDS_SPLITTING
        waiting = deque[tuple[tuple[int, ...], Part, float]]([((), part, 1.0)])
        whole: list[tuple[tuple[int, ...], Part, float]] = []
        while waiting and len(waiting) + len(whole) < at_least and perf_counter() < end:
            budget.check()
            place, part, share = entry = waiting.popleft()
            pieces = self.divide(part, budget)
            if pieces == [part]:
                whole.append(entry)
            else:
                waiting += (((*place, i), p, share / len(pieces)) for i, p in enumerate(pieces))
        return [(part, share) for _, part, share in sorted([*whole, *waiting])]

    def divide(self, part: Part, budget: Budget) -> list[Part]:
        with self._within(part, budget) as possible:
            if not possible:
                return []
            x, descending = self._choose()
            if x is None:
                return [part]
            domain = self._store.domain(x)
        others = [restriction for restriction in part if restriction[0] != x]
        return [[*others, [x, piece]] for piece in _cut(domain)[:: -1 if descending else 1]]

    def _choose(self) -> tuple[int | None, bool]:
        """The variable to split on, as the search would pick it, and whether to go downwards."""
        store = self._store
        candidates = {
            store.identity(x): x for x in self._sizes if store.size(x) > 1 and store.degree(x)
        }
        for handles, select, value in () if self.context.options.free else self.model.stages:
            named = map(store.identity, handles)
            if xs := [candidates[identity] for identity in named if identity in candidates]:
                first = xs[0] if select == "input_order" else min(xs, key=store.size)
                return first, value in ("max", "reverse_split")

        def size_over_weight(x: int) -> float:
            weight = self.weights[store.identity(x)] if self.weights else store.degree(x)
            return store.size(x) / weight

        return min(candidates.values(), key=size_over_weight, default=None), False

    def sweep(self, part: Part, time_slice: TimeSlice, listing: bool) -> Report:
        """Count or list until the time slice ends, or `time_slice.cutoff` solutions are found."""
        outer, listed = time_slice.budget, list[list[int]]()
        with self._pausing(outer) as budget, self._within(part, budget) as possible:
            if not possible:
                return Report()
            if listing:
                search, factor = (
                    self._start(self._distinguishing(), {}, self.context.options.seed),
                    1,
                )
                wanted = _MOST_VALUES_HANDED_OVER // (10 + len(self.model.outputs)) + 16
            else:
                search, factor = self._start_counting()
                wanted = wanted_for(time_slice.cutoff, factor)
            search.weights = self.weights
            search.track_branched()
            store = self._store
            handles = {store.identity(x): x for x in self._sizes}  # as the search knows them
            divisible = any(
                store.size(x) > 1 and (factor == 1 or store.degree(x)) for x in self._sizes
            )
            end = perf_counter() + time_slice.seconds if divisible else math.inf
            found, outcome = 0, fd.Outcome.PAUSED
            while found < wanted and outcome is not fd.Outcome.EXHAUSTED:
                nodes = outer.nodes_left()
                began = perf_counter()
                if began > end or nodes == 0 or budget.cancelled():
                    break
                search.pause_at(search.work[0] + min(self._stride, nodes or self._stride))
                outcome, more = self._run_stride(
                    search, wanted - found, listed if listing else None
                )
                found += more
                if outcome is fd.Outcome.PAUSED:
                    brief = perf_counter() - began < _SECONDS_BETWEEN_PAUSES
                    self._stride = self._stride * 2 if brief else max(2, self._stride // 2)
            if not search.work[0] and outcome is fd.Outcome.PAUSED:
                raise outer.stopped()
            self.weights = search.weights
            if outcome is fd.Outcome.EXHAUSTED:
                return Report(found * factor, output=listed)
            if math.isinf(time_slice.seconds):
                raise outer.stopped()
            return Report(found * factor, None, self._rest(search, part, handles, outer), listed)

    def _run_stride(
        self, search: fd.Search, wanted: int, listed: list[list[int]] | None
    ) -> tuple[fd.Outcome, int]:
        if listed is None:
            return self._advance(search, wanted)
        before = len(listed)
        while len(listed) - before < wanted:
            outcome, _ = search.advance(self.context.budget, 1, wanted_for(None, 1))
            if outcome is not fd.Outcome.SOLUTION:
                break
            listed.append(search.values())
        self._record_stats(search)
        if outcome is fd.Outcome.STOPPED:
            raise self.context.budget.stopped()
        return outcome, len(listed) - before

    @contextmanager
    def _pausing(self, outer: Budget) -> Iterator[Budget]:
        """A search that is stopped loses its part. Native code asks a flag only after some tens of
        milliseconds, so with limits as a flag, a pause nearly always comes first."""
        over = Condition(lambda: outer.cancelled() or not outer.seconds_left())
        try:
            with self._using(Budget(cancel=over), outer) as budget:
                yield budget
        except Stopped:
            raise outer.stopped() from None

    @contextmanager
    def _using(self, budget: Budget, outer: Budget) -> Iterator[Budget]:
        """The work is booked to `outer`, with propagations as a count rather than a total."""
        stats, seconds = outer.stats, outer.stats.seconds
        budget.stats = stats
        self.context.budget = budget
        earlier = stats.get("propagations", 0) - self._store.propagations
        try:
            with budget:
                yield budget
        finally:
            stats.propagations, stats.seconds = earlier + self._store.propagations, seconds

    def _rest(
        self, search: fd.Search, part: Part, handles: dict[int, int], outer: Budget
    ) -> list[tuple[Part, float]]:
        """The open subtrees, each as the domains of the variables that were branched on.

        In a deep search they take long to list, so a limit may drop them.
        """
        store, given = self._store, [x for x, _ in part]
        branches, end = [], perf_counter() + _SECONDS_OF_GRACE
        while (share := search.retreat()) is not None:
            if perf_counter() > end:
                outer.check()
            branched = (handles[x] for x in search.branched() if x in handles)
            branches.append(([[x, store.domain(x)] for x in sorted({*given, *branched})], share))
        rest, left = [], 1.0
        for part, share in reversed(branches):
            rest.append((part, left * share))
            left *= 1 - share
        return rest[::-1]

    def improve(self, part: Part, time_slice: TimeSlice, parts: int) -> Report:
        """A solution or, with an objective, the best that costs less than `time_slice.cutoff`.

        A part that has found one comes back after its time slice, so that others and the journal
        hear of it. The whole problem gets one slice, which settles easy ones, and is then split.
        """
        outer, best = time_slice.budget, None
        self._best, self._incumbent = None, self.model.hints
        self.context.sink = sink = Sink()
        end = perf_counter() + time_slice.seconds

        def is_over() -> bool:
            return outer.cancelled() or (perf_counter() > end and (best is not None or splittable))

        splittable = not part and self.divide(part, outer) != [part]
        limits = outer.rest() | {"cancel": Condition(is_over), "node_limit": outer.node_limit}
        try:
            with (
                self._using(Budget(**limits), outer) as budget,
                self._within(part, budget, time_slice.cutoff) as possible,
            ):
                for values in self.solutions() if possible else ():
                    best = {"values": values, "objective": sink.cost}
            return Report(int(best is not None), best)
        except Stopped:
            is_limited = outer.cancelled() or not outer.seconds_left() or outer.nodes_left() == 0
            if is_limited and best is None:
                raise
        rest: Sequence[tuple[Part, float]] = [(part, 1.0)]
        if splittable and not is_limited:
            with suppress(Stopped):
                rest = self.split(part, parts, outer)
        return Report(int(best is not None), best, rest)


def _cut(domain: Domain) -> list[Domain]:
    """Into its values if they are few, else into a lower and an upper half."""
    if size_of(domain) <= _MOST_VALUES_LISTED:
        return [[(value, value)] for value in members(domain)]
    middle = (domain[0][0] + domain[-1][1]) // 2
    return [
        [(low, min(high, middle)) for low, high in domain if low <= middle],
        [(max(low, middle + 1), high) for low, high in domain if high > middle],
    ]
