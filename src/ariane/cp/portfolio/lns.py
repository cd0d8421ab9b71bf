"""Adaptive large-neighbourhood search (Shaw, 1998; Ropke and Pisinger, 2006).

A round keeps most of a solution, and has the learning engine search the rest for a moment. Bandits
choose the neighbourhood and the way to repair it, and keep each at a size at which about half of
the rounds finish. When improvements stop, rounds get longer, and some must leave the current
solution even at a small loss.
"""

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple, TypeAlias

from ariane._core import lcg
from ariane._core.lcg import Choice, Outcome, Phases
from ariane.base import Budget
from ariane.cp.portfolio.bandit import Arm, draw
from ariane.cp.portfolio.learning import StatsCollector, Style, stages_for
from ariane.cp.portfolio.local import definitions_of
from ariane.cp.portfolio.neighbourhoods import FAMILIES, relaxed
from ariane.cp.portfolio.neighbourhoods.base import Restriction
from ariane.cp.portfolio.neighbourhoods.structure import Structure
from ariane.cp.portfolio.shared import SharedState
from ariane.cp.portfolio.strategy import Strategy

_FIRST_SIZE = 100  # decisions freed in the first round
_LEAST_WORK = 60_000  # A round searches for this many ticks, plus as many as its set-up took.
_EFFORT_AFTER_A_NEW_BEST, _EFFORT_AFTER_NONE = 0.9, 1.005  # factors on a round's work
_PLATEAU_SHARE = 0.5  # the share of rounds that also accept a solution of equal cost
_ROUNDS_TO_STALL = 40
_ROUNDS_BEFORE_RETURN = 100  # without a new best; the search then goes back to the best
_TEMPERATURE = 0.3  # the mean loss that a stalled search accepts, in typical gains
_REWARD_FOR_RECOVERY = 0.2  # scales the reward for a gain that is no new best
_MOST_CONFLICTS = 20  # allowed while a round fixes its values


class _Repair(NamedTuple):
    relaxation: int
    guided: list[Style]
    """The styles of a search whose phases follow the current solution."""
    fresh: list[Style]
    effort: float = 1.0


_BY_LEARNING = _Repair(
    0,
    [(Choice.ACTIVITY, Phases.GUIDED, 50), (Choice.STAGES, Phases.SAVED, 25)],
    [(Choice.STAGES, Phases.SAVED, 25), (Choice.ACTIVITY, Phases.SAVED, 50)],
)
_BY_RELAXATION = _Repair(
    1, [(Choice.ADVICE, Phases.GUIDED, 100)], [(Choice.ADVICE, Phases.SAVED, 100)], effort=3
)

Watcher: TypeAlias = Callable[[dict[int, int], Sequence[int] | None, bool], None]
"""Is called after each round with the values fixed, any solution found, and whether it finished."""


class NeighbourhoodSearch(Strategy):
    name = "lns"
    needs_solution = True

    def __init__(self, shared: SharedState, budget: Budget, seed: int = 0) -> None:
        super().__init__(shared, budget, seed)
        self.watcher: Watcher | None = None
        self._rounds: _Rounds | None = None

    def run(self, work: int) -> int:
        began = self._rounds.ticks if self._rounds else 0
        rounds = self._rounds = self._rounds or _Rounds(self)
        self.retired = not rounds.arms
        while rounds.ticks < began + work and not (self.shared.closed or self.retired):
            self.budget.check()
            rounds.run_next()
        return rounds.ticks - began


class _Rounds:
    def __init__(self, strategy: NeighbourhoodSearch) -> None:
        shared, budget, model = strategy.shared, strategy.budget, strategy.shared.model
        assert shared.objective is not None
        self._shared, self._budget, self._objective = shared, budget, shared.objective
        self._watcher = strategy.watcher
        self._rng = Random(strategy.seed)
        self._propagator = lcg.Solver(shared.native, budget)
        """Holds the whole model, only to propagate what a round fixes."""
        self._stages = shared.once(stages_for, lambda: stages_for(model))
        self._structure = Structure(model, definitions_of(shared, budget), self._propagator, budget)
        self.arms = [Arm(each) for family in FAMILIES for each in family(self._structure)]
        size = len(self._structure.decisions)
        self._repairs = [Arm(_BY_LEARNING, odds=min(0.2, _FIRST_SIZE / (size or 1)))]
        self._ticks = 50 * len(model.constraints) + 150 * len(model.domains)
        self._overhead = 15_000 + 15 * len(model.domains)  # the ticks of a round in Python
        self._best: list[int] = []
        self._current: list[int] = []
        self._stalled = 0  # rounds since the last new best
        self._effort = 1.0
        self._typical_gain = 0.0

    @property
    def ticks(self) -> int:
        return self._ticks + self._propagator.ticks

    def run_next(self) -> None:
        self._synchronise()
        self._budget.stats.add({"rounds": 1})
        rng, began, before = self._rng, self.ticks, self._current[self._objective]
        arm, repair = draw(self.arms, rng), draw(self._repairs, rng)
        odds = arm.odds * repair.odds
        growth = self._repair(arm.choice(self._current, odds / (1 + odds), rng), repair.choice)
        reward = self._record_round(before)
        arm.learn(reward, self.ticks - began, growth)
        repair.learn(reward, self.ticks - began, growth)

    def _synchronise(self) -> None:
        """Import the incumbent and the relaxation's values from the other strategies."""
        shared, objective = self._shared, self._objective
        assert shared.values is not None
        if not self._best or shared.values[objective] < self._best[objective]:
            self._best = self._current = shared.values
            self._stalled = 0
        elif self._stalled % _ROUNDS_BEFORE_RETURN == 0:
            self._current = self._best
        if shared.relaxed and len(self._repairs) == 1:
            self._repairs.append(Arm(_BY_RELAXATION, odds=self._repairs[0].odds))
            self.arms += map(Arm, relaxed.neighbourhoods(self._structure, lambda: shared.relaxed))

    def _record_round(self, before: int) -> float:
        """Take note of what a round has done to the cost, and return its reward."""
        cost, best = self._current[self._objective], self._best[self._objective]
        if cost <= best:
            self._best = self._current
        self._stalled = 0 if cost < best else self._stalled + 1
        self._effort *= _EFFORT_AFTER_A_NEW_BEST if cost < best else _EFFORT_AFTER_NONE
        self._effort = max(self._effort, 1.0)
        if cost >= before:
            return 0.0
        gain = before - cost
        self._typical_gain += (gain - self._typical_gain) * (0.2 if self._typical_gain else 1)
        return sqrt(gain / self._typical_gain) * (1 if cost < best else _REWARD_FOR_RECOVERY)

    def _repair(self, keep: Restriction, repair: _Repair) -> float:
        """Search the neighbourhood. Returns above 0 if it should grow, below 0 if shrink."""
        budget, began, kept = self._budget, self.ticks, keep.values or self._current
        solver = self._load(keep, kept, repair.relaxation)
        self._set_acceptance(solver, repair)
        loaded = solver.ticks
        allowed = self._effort * repair.effort * (_LEAST_WORK + self.ticks - began + loaded)
        end, found = loaded + int(allowed), None
        while (outcome := solver.solve(budget, max(0, end - solver.ticks))) is Outcome.SOLUTION:
            found = self._current = solver.values()
            end -= len(found)
        StatsCollector(solver, budget).update()
        self._ticks += solver.ticks
        if found:
            self._shared.offer(found)
        if self._watcher:
            self._watcher({x: kept[x] for x in keep.fixed}, found, outcome is Outcome.REFUTED)
        if outcome is Outcome.STOPPED:
            raise budget.stopped()
        if outcome is not Outcome.REFUTED:
            return -1
        return 1.5 if solver.ticks - loaded < allowed / 10 else 0.7

    def _load(self, keep: Restriction, values: list[int], relaxation: int) -> lcg.Solver:
        self._ticks += self._overhead
        solver = lcg.Solver(
            self._shared.native,
            self._budget,
            seed=self._rng.getrandbits(32) + 1,
            bounds=self._propagator.neighbourhood(
                self._budget, values, keep.fixed, _MOST_CONFLICTS
            ),
            extra=list(keep.extra),
            relaxation=relaxation,
        )
        solver.set_stages(self._stages)
        return solver

    def _set_acceptance(self, solver: lcg.Solver, repair: _Repair) -> None:
        current, cost = self._current, self._current[self._objective]
        if self._rng.random() >= _PLATEAU_SHARE:
            solver.set_styles(repair.guided)
            solver.follow(self._budget, range(len(current)), current)
            solver.beat(cost)
            return
        solver.set_styles(repair.fresh)
        if self._stalled > _ROUNDS_TO_STALL and self._perturb(solver):
            loss = int(_TEMPERATURE * self._typical_gain * self._rng.expovariate(1))
            cost = min(cost + loss, self._shared.model.domains[self._objective][-1][1])
        solver.beat(cost + 1)

    def _perturb(self, solver: lcg.Solver) -> bool:
        """Rule out the current value of some free decision, if one turns up."""
        decisions = () if solver.refuted else self._structure.decisions
        for x in self._rng.sample(decisions, min(len(decisions), 50)):
            (low, high), value = solver.bounds(x), self._current[x]
            if sides := [s for s in ((low, value - 1), (value + 1, high)) if s[0] <= s[1]]:
                solver.restrict(x, *self._rng.choice(sides))
                return True
        return False
