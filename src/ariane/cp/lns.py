"""Large-neighbourhood search (Shaw, 1998): keep most of a solution, and search the rest anew.

In a schedule it keeps the order of tasks rather than their times, so that a gain in one place can
move all that follows. In a tour it keeps neighbours rather than directions, so that a stretch can
be reversed. Now and then a round keeps nothing; only such a round can prove an optimum.
"""

from bisect import bisect_right
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from random import Random

from ariane._core import fd
from ariane.cp.backend import Context
from ariane.cp.domains import domain_of
from ariane.cp.flat.model import FlatModel, Interval
from ariane.cp.neighbourhoods import Neighbourhood, Structure
from ariane.cp.store.loading import Stage
from ariane.cp.store.search import StoreSearch

_FAILURES_A_ROUND = 100
_FIRST_SIZE = 50  # decisions freed in an arm's first round
_STRIDE = 0.03  # of the cost: a gain that counts as great
_UNLIMITED = 2**63
_ROUNDS_BETWEEN_PROOFS = 100
_EFFORT_OF_A_PROOF = 10  # in rounds
_PATIENCE_AFTER_NO_GAIN, _PATIENCE_AFTER_A_GAIN = 1.002, 0.9  # factors on a round's failures
_PREDECESSORS_KEPT = 4  # on a resource that several tasks share


@dataclass
class _Arm:
    """A neighbourhood, with the share of the decisions that it frees and its recent success."""

    choose: Neighbourhood
    keeps_values: bool
    first: Sequence[Stage]
    share: float
    merit: float = 1.0
    uses: int = 0

    def learn(self, exhausted: bool, improved: bool) -> None:
        self.uses += 1
        step = 1.05 + 0.7 / self.uses  # bold while little is known
        self.share = min(1.0, self.share * step) if exhausted else max(1e-4, self.share / step)
        self.merit = 0.9 * self.merit + (0.5 if improved else 0.01)


class NeighbourhoodSearch(StoreSearch):
    _method = "lns"

    def __init__(self, model: FlatModel, context: Context) -> None:
        super().__init__(model, context)
        self._chance = Random(context.options.seed or 0)
        self._current: Sequence[int] = []  # may be newer than the last one yielded, and as good
        self._declared = model.outputs if model.decisions is None else model.decisions
        declared, orderings = set(self._declared), set(model.orderings)
        compared = {
            arguments[3]: arguments[0][1::2]
            for kind, arguments, _, _ in model.constraints
            if kind == "linear_iff" and arguments[3] in orderings
        }
        unfixed = (
            (literal, [x for x in xs if self._store.size(x) > 1])
            for literal, xs in (compared | self._loaded.task_orders).items()
        )
        self._comparisons = {x: xs for x, xs in unfixed if xs and declared.issuperset(xs)}
        """Each literal that compares declared variables, with those of them that are open."""

    def solutions(self) -> Generator[list[int], None, None]:
        objective, sink = self._objective, self.context.sink
        if self._store.failed or objective is None:
            yield from super().solutions()
            return
        self.context.budget.stats.rounds = 0
        if (greedy := self._dive()) is not None:
            self._current = sink.assignment or ()
            yield greedy
        elif (yield from self._round(_UNLIMITED, until_first=True)):
            return
        structure = Structure(self.model, self._decisions(objective), self.context.budget)
        ordered = self._ordered_variables(structure)
        arms = self._arms(structure, bool(ordered))
        patience = float(_FAILURES_A_ROUND)
        proof_due = 0 if greedy is None else _ROUNDS_BETWEEN_PROOFS
        while (before := self._best) is not None and before != sink.bound:
            if proof_due <= self.context.budget.stats.rounds or not structure.decisions:
                if (yield from self._round(round(_EFFORT_OF_A_PROOF * patience))):
                    return
                # While the plain search still makes great strides, it gets half of the effort.
                striding = before - (self._best or 0) > _STRIDE * abs(before)
                proof_due = self.context.budget.stats.rounds + (
                    _EFFORT_OF_A_PROOF if striding else _ROUNDS_BETWEEN_PROOFS
                )
            else:
                (arm,) = self._chance.choices(arms, [arm.merit for arm in arms])
                size = len(structure.decisions)
                free = arm.choose(self._current, self._chance, min(size, 2 + int(arm.share * size)))
                self._store.push()
                self._keep(structure, free, set() if arm.keeps_values else ordered)
                exhausted = yield from self._round(round(patience), arm.first, whole=False)
                self._store.pop()
                arm.learn(exhausted, self._best != before)
            patience *= _PATIENCE_AFTER_NO_GAIN if self._best == before else _PATIENCE_AFTER_A_GAIN
            patience = max(patience, _FAILURES_A_ROUND)

    def _ordered_variables(self, structure: Structure) -> set[int]:
        """Those that a round may hold to their place in an order, rather than to their value."""
        return {
            *(self.model.view(task.start)[1] for tasks, _ in structure.resources for task in tasks),
            *(x for xs in self._comparisons.values() for x in xs),
            *(x for tour in structure.tours for x in tour),
        }

    def _arms(self, structure: Structure, has_orders: bool) -> list[_Arm]:
        """Each neighbourhood, with each way to keep the rest and each way to open the search."""
        openings: list[list[Stage]] = [[]]
        if len(self._terms[::2]) > 2 and self._unaided:
            openings.append([self._cheapest_first()])
        share = min(0.15, _FIRST_SIZE / (len(structure.decisions) or 1))
        return [
            _Arm(choose, keeps_values, first, share)
            for choose in structure.neighbourhoods()
            for keeps_values in ((False, True) if has_orders else (True,))
            for first in openings
        ]

    def _decisions(self, objective: int) -> list[int]:
        """The variables that the model branches on, if it says; never the objective itself."""
        store, declared = self._store, set(self._declared)
        named = dict.fromkeys(
            self.model.view(x)[1] for how in self.model.stages for x in how.handles
        )
        return [
            x
            for x in [x for x in named if x in declared] or self._declared
            if store.size(x) > 1 and store.identity(x) != store.identity(objective)
        ]

    def _round(
        self,
        failures: int,
        first: Sequence[Stage] = (),
        whole: bool = True,
        until_first: bool = False,
    ) -> Generator[list[int], None, bool]:
        """Yields what improves, and returns whether the search was complete.

        Only a search of the `whole` problem, with nothing kept, proves a bound.
        """
        store, budget = self._store, self.context.budget
        budget.stats.rounds += 1
        store.push()
        # Taking an equally good solution lets the search drift across a plateau.
        drifts = not whole and self._chance.random() < 0.5
        if self._best is not None:
            self._demand(0 if drifts else 1)
        hints = {} if drifts else self._incumbent
        seed = self.context.options.seed if until_first else self._chance.getrandbits(32)
        search = self._start(self._declared, hints=hints, seed=seed, first=first)
        while (outcome := self._advance(search, 1, failures=failures)[0]) is fd.Outcome.SOLUTION:
            self._current = store.values(len(self.model.domains))
            if (values := self._adopt(search, prefer=True)) is not None:
                yield values
            if until_first:
                break
        if whole and self._best is not None:
            self.context.sink.prove(search.bound)
        store.pop()
        return outcome is fd.Outcome.EXHAUSTED

    def _keep(self, structure: Structure, free: set[int], ordered: set[int]) -> None:
        """Hold what is not free to its value or, if it is `ordered`, to its place in the order."""
        store, values = self._store, self._current
        for x in structure.decisions:
            if x not in free and x not in ordered:
                store.restrict(x, ((values[x], values[x]),))
        if not ordered:
            return
        for literal, xs in self._comparisons.items():
            if free.isdisjoint(xs):
                store.restrict(literal, ((self._incumbent[literal],) * 2,))
        for tour in structure.tours:
            self._keep_neighbours(tour, free)
        for tasks, alone in structure.resources:
            self._keep_order(tasks, free, 1 if alone else _PREDECESSORS_KEPT)

    def _keep_neighbours(self, tour: Sequence[int], free: set[int]) -> None:
        """The tour is cut after each free stop, and a piece may be driven either way."""
        for before, x in enumerate(tour):
            y = tour[self._current[x]]
            if x not in free and y not in free:
                self._store.restrict(y, domain_of((before, self._current[y])))

    def _keep_order(self, intervals: Sequence[Interval], free: set[int], depth: int) -> None:
        values = self._current
        tasks = [
            (values[s] + values[d], values[s], s, d)
            for s, d, _, present in intervals
            if values[present] and self.model.view(s)[1] not in free
        ]
        tasks.sort()
        ends = [task[0] for task in tasks]
        for _, start, later, _ in tasks:
            ended = bisect_right(ends, start)
            for _, _, earlier, duration in tasks[max(0, ended - depth) : ended]:
                self._store.linear([1, earlier, 1, duration, -1, later], fd.AT_MOST, 0)
