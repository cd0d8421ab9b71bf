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
from ariane.base.budget import Budget
from ariane.cp.domains import domain_of
from ariane.cp.engine import NativeSearch, Stage
from ariane.cp.evaluation import Evaluator
from ariane.cp.expressions import Operand
from ariane.cp.neighbourhoods import Neighbourhood, Structure, variables_in
from ariane.cp.statement import Statement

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


class NeighbourhoodSearch(NativeSearch):
    _method = "lns"

    def __init__(self, statement: Statement, budget: Budget) -> None:
        super().__init__(statement, budget, exhaustive=False)
        self._chance = Random(statement.seed or 0)
        self._current: list[int] = []  # may be newer than the last one yielded, and as good
        self._proved: int | None = None
        orderings = self._program.builder.orderings.items()
        unfixed = (
            (literal, [x for x in xs if self._store.size(x) > 1]) for literal, xs in orderings
        )
        self._comparisons = {x: xs for x, xs in unfixed if xs and max(xs) < len(self._declared)}
        """Each literal that compares declared variables, with those of them that are open."""
        self._readers: dict[Operand, Evaluator] = {}

    @property
    def bound(self) -> int | None:
        return self._proved

    def solutions(self) -> Generator[list[int], None, None]:
        objective = self._program.objective
        if self._store.failed or objective is None:
            yield from super().solutions()
            return
        self._proved = self._store.bounds(objective)[0]
        self._budget.stats.rounds = 0
        if (greedy := self._dive()) is not None:
            self._current = greedy
            yield greedy
        elif (yield from self._round(_UNLIMITED, until_first=True)):
            return
        structure = Structure(self._program, self._decisions(objective))
        ordered = self._ordered_variables(structure)
        arms = self._arms(structure, bool(ordered))
        patience = float(_FAILURES_A_ROUND)
        proof_due = 0 if greedy is None else _ROUNDS_BETWEEN_PROOFS
        while (before := self.best) is not None and before != self._proved:
            if proof_due <= self._budget.stats.rounds or not structure.decisions:
                if (yield from self._round(round(_EFFORT_OF_A_PROOF * patience))):
                    return
                # While the plain search still makes great strides, it gets half of the effort.
                striding = before - (self.best or 0) > _STRIDE * abs(before)
                proof_due = self._budget.stats.rounds + (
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
                arm.learn(exhausted, self.best != before)
            patience *= _PATIENCE_AFTER_NO_GAIN if self.best == before else _PATIENCE_AFTER_A_GAIN
            patience = max(patience, _FAILURES_A_ROUND)

    def _ordered_variables(self, structure: Structure) -> set[int]:
        """Those that a round may hold to their place in an order, rather than to their value."""
        starts = (start for starts, _, _ in structure.resources for start in starts)
        return {
            *(x for start in starts for x in variables_in(start)),
            *(x for xs in self._comparisons.values() for x in xs),
            *(x for tour in structure.tours for x in tour),
        }

    def _arms(self, structure: Structure, has_orders: bool) -> list[_Arm]:
        """Each neighbourhood, with each way to keep the rest and each way to open the search."""
        openings: list[list[Stage]] = [[]]
        if len(self._program.objective_terms[::2]) > 2 and not self._statement.branchings:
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
        store = self._store
        targets = [x for branching in self._statement.branchings for x in branching.targets]
        named = dict.fromkeys(index for x in targets for index in variables_in(x))
        return [
            x
            for x in named or self._declared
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
        store, budget, proved = self._store, self._budget, self._proved
        assert proved is not None
        budget.stats.rounds += 1
        store.push()
        # Taking an equally good solution lets the search drift across a plateau.
        drifts = not whole and self._chance.random() < 0.5
        if self.best is not None:
            self._demand(0 if drifts else 1)
        hints = {} if drifts else self._incumbent
        seed = self._statement.seed if until_first else self._chance.getrandbits(32)
        search = self._start(self._declared, hints=hints, seed=seed, first=first)
        while (outcome := self._advance(search, 1, failures=failures)[0]) is fd.Outcome.SOLUTION:
            before = self.best
            self._current = self._adopt(search)
            if self.best != before:
                yield self._current
            if until_first:
                break
        if whole and self.best is not None:
            self._proved = max(proved, min(search.bound, self.best))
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
        for starts, durations, alone in structure.resources:
            self._keep_order(starts, durations, free, 1 if alone else _PREDECESSORS_KEPT)

    def _keep_neighbours(self, tour: Sequence[int], free: set[int]) -> None:
        """The tour is cut after each free stop, and a piece may be driven either way."""
        for before, x in enumerate(tour):
            y = tour[self._current[x]]
            if x not in free and y not in free:
                self._store.restrict(y, domain_of((before, self._current[y])))

    def _keep_order(
        self, starts: Sequence[Operand], durations: Sequence[Operand], free: set[int], depth: int
    ) -> None:
        handle = self._program.terms.handle
        tasks = []
        for s, d in zip(starts, durations, strict=True):
            if isinstance(s, int) or free.isdisjoint(self._reader(s).scope):
                start = self._value(s)
                tasks.append((start + self._value(d), start, handle(s), handle(d)))
        tasks.sort()
        ends = [task[0] for task in tasks]
        for _, start, later, _ in tasks:
            ended = bisect_right(ends, start)
            for _, _, earlier, duration in tasks[max(0, ended - depth) : ended]:
                self._store.linear([1, earlier, 1, duration, -1, later], fd.AT_MOST, 0)

    def _reader(self, node: Operand) -> Evaluator:
        assert not isinstance(node, int)
        if node not in self._readers:
            self._readers[node] = Evaluator(node)
        return self._readers[node]

    def _value(self, node: Operand) -> int:
        return node if isinstance(node, int) else self._reader(node)(self._current) or 0
