"""Core-guided search (OLL: Andres and others, 2012; on integers, Gange and others, 2020).

It assumes that every term of the objective has its least value. Where some cannot, their sum
becomes a new term, and the bound rises. Heavy terms come first, and new sums wait until the rest
can be satisfied, so that many cores are disjoint.
"""

from dataclasses import dataclass

from ariane._core import fd, lcg
from ariane._core.lcg import Choice, Outcome, Phases
from ariane.base import Budget
from ariane.cp.portfolio.learning import Learning
from ariane.cp.portfolio.shared import SharedState

_FEWEST_TERMS, _MOST_TERMS = 3, 50_000
_LARGEST_COST = 2**58
_LONGEST_TO_MINIMISE = 40
_WORK_OF_A_TRIAL = 20_000
_WORK_PER_ASSUMPTION = 25  # in ticks: the overhead in Python


@dataclass(slots=True, eq=False)
class _Term:
    """It costs `weight` for each unit by which sign * handle exceeds `floor`."""

    handle: int
    sign: int
    weight: int
    floor: int
    ceiling: int

    def at_most(self, value: int) -> tuple[int, int, int]:
        if self.sign > 0:
            return self.handle, -fd.LARGEST, value
        return self.handle, -value, fd.LARGEST


class Cores(Learning):
    name = "cores"
    probes = False
    decays = True
    styles = ((Choice.ACTIVITY, Phases.SAVED, 100),)

    def __init__(self, shared: SharedState, budget: Budget, seed: int = 0) -> None:
        super().__init__(shared, budget, seed)
        objectives = shared.model.objectives
        count = len(objectives[0].terms) // 2 if objectives else 0
        self.retired = not _FEWEST_TERMS <= count <= _MOST_TERMS
        self._terms: list[_Term] = []
        self._assumed: list[_Term] = []
        self._waiting: list[tuple[list[_Term], int, int]] = []
        """Cores, each with its weight and the least that its sum can be."""
        self._lower = 0
        self._stratum = 0
        self._overhead = 0

    def run(self, work: int) -> int:
        self._overhead = 0
        return super().run(work) + self._overhead

    def _load(self) -> lcg.Solver:
        solver = super()._load()
        _, terms, self._lower = self.shared.model.objectives[0]
        for weight, x in zip(terms[::2], terms[1::2], strict=True):
            low, high = solver.bounds(x)
            floor, ceiling = (low, high) if weight > 0 else (-high, -low)
            self._terms.append(_Term(x, 1 if weight > 0 else -1, abs(weight), floor, ceiling))
            self._lower += abs(weight) * floor
        reach = sum(term.weight * max(-term.floor, term.ceiling) for term in self._terms)
        self.retired = reach + abs(self._lower) > _LARGEST_COST
        self._stratum = max(term.weight for term in self._terms)
        if not self.retired:
            self._reformulate(solver)
        return solver

    def _advance(self, solver: lcg.Solver, work: int) -> bool:
        if self.retired:
            return False
        self._overhead += _WORK_PER_ASSUMPTION * len(self._assumed)
        outcome = self._solve(solver, work, [term.at_most(term.floor) for term in self._assumed])
        if outcome is Outcome.CORE:
            self._relax(solver, self._minimised(solver, [self._assumed[i] for i in solver.core()]))
        elif outcome is Outcome.SOLUTION:
            if not self._waiting:
                lighter = [term.weight for term in self._terms if term.weight < self._stratum]
                self._stratum = min(max(lighter, default=1), max(1, self._stratum * 2 // 3))
            self._reformulate(solver)
        return outcome is not Outcome.PAUSED and work > self._overhead

    def _minimised(self, solver: lcg.Solver, core: list[_Term]) -> list[_Term]:
        """Drop each term of the core without which a short search still fails."""
        needed: list[_Term] = []
        while (
            core and 1 < len(needed) + len(core) <= _LONGEST_TO_MINIMISE and not self.shared.closed
        ):
            tried = core.pop(0)
            trial = needed + core[::-1]
            assumptions = [term.at_most(term.floor) for term in trial]
            if self._solve(solver, _WORK_OF_A_TRIAL, assumptions) is Outcome.CORE:
                kept = {trial[i] for i in solver.core()}
                needed, core = ([term for term in part if term in kept] for part in (needed, core))
            else:
                needed.append(tried)
        return needed + core

    def _relax(self, solver: lcg.Solver, core: list[_Term]) -> None:
        if len(core) == 1:
            self._raise_floor(solver, core[0])
        elif core:
            weight = min(term.weight for term in core)
            for term in core:
                term.weight -= weight
            self._lower += weight
            self._waiting.append((core, weight, sum(term.floor for term in core) + 1))
        self._assumed = [term for term in self._assumed if self._is_assumed(term)]
        self.shared.prove(self._lower)
        if not self._assumed:
            self._reformulate(solver)

    def _is_assumed(self, term: _Term) -> bool:
        return term.weight >= self._stratum and term.floor < term.ceiling

    def _raise_floor(self, solver: lcg.Solver, term: _Term) -> None:
        """For a core of one term: raise its lower bound, in doubling steps of short searches."""
        floor, step = term.floor + 1, 1
        while floor < term.ceiling and not self.shared.closed:
            guess = min(floor + step, term.ceiling) - 1
            if self._solve(solver, _WORK_OF_A_TRIAL, [term.at_most(guess)]) is not Outcome.CORE:
                break
            floor, step = guess + 1, 2 * step
        self._lower += term.weight * (floor - term.floor)
        term.floor = floor

    def _reformulate(self, solver: lcg.Solver) -> None:
        """Make the sums that are due, and choose what to assume next."""
        for core, weight, floor in self._waiting:
            ceiling = max(floor, sum(term.ceiling for term in core))
            handle = solver.add_sum([n for t in core for n in (t.sign, t.handle)], floor, ceiling)
            self._terms.append(_Term(handle, 1, weight, floor, ceiling))
        self._waiting.clear()
        self._terms = [term for term in self._terms if term.weight and term.floor < term.ceiling]
        self._overhead += 10 * _WORK_PER_ASSUMPTION * len(self._terms)
        for term in self._terms:
            low, high = solver.bounds(term.handle)
            floor = max(term.floor, low if term.sign > 0 else -high)
            self._lower += term.weight * (floor - term.floor)
            term.floor = floor
        if solver.refuted:
            self.shared.close()
            return
        self.shared.prove(self._lower)
        if (cost := self.shared.cost) is not None and not self.shared.closed:
            for term in self._terms:  # none can cost more than the whole gap
                if (most := term.floor + (cost - 1 - self._lower) // term.weight) < term.ceiling:
                    solver.restrict(*term.at_most(most))
                    term.ceiling = most
        heaviest = max((t.weight for t in self._terms if t.floor < t.ceiling), default=1)
        self._stratum = min(self._stratum, heaviest)
        self._assumed = sorted(filter(self._is_assumed, self._terms), key=lambda t: -t.weight)
