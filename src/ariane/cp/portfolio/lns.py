"""Adaptive large-neighbourhood search (Shaw, 1998; Ropke and Pisinger, 2006).

A round keeps most of a solution, and has the learning engine search the rest for a moment. A bandit
chooses the neighbourhood, and each one is kept at the size at which half of its rounds finish.
"""

from dataclasses import dataclass
from math import sqrt
from random import Random

from ariane._core import lcg
from ariane._core.lcg import Choice, Outcome, Phases
from ariane.base.budget import Budget
from ariane.cp.portfolio.board import Board
from ariane.cp.portfolio.learning import Style, Tally, stages_for
from ariane.cp.portfolio.local import definitions_of
from ariane.cp.portfolio.neighbourhoods import FAMILIES
from ariane.cp.portfolio.neighbourhoods.base import Keep, Neighbourhood
from ariane.cp.portfolio.neighbourhoods.structure import Structure
from ariane.cp.portfolio.strategy import Strategy

_FIRST_SIZE = 100  # decisions freed in an arm's first round
_LEAST_WORK = 100_000  # of a round's search
_WORK_PER_LOAD = 1.0  # and so many times the work of setting it up
_EFFORT_AFTER_A_GAIN, _EFFORT_AFTER_NONE = 0.9, 1.005  # factors on that work
_DRIFTS = 0.5  # the share of rounds that take a solution as good as the current one
_MEMORY = 0.1  # the weight of the last round in an arm's merit
_LEAST_MERIT = 0.02
_RELAXATION = 0

_GUIDED: list[Style] = [(Choice.ACTIVITY, Phases.GUIDED, 50), (Choice.STAGES, Phases.SAVED, 25)]
_FRESH: list[Style] = [(Choice.STAGES, Phases.SAVED, 25), (Choice.ACTIVITY, Phases.SAVED, 50)]


@dataclass
class _Arm:
    neighbourhood: Neighbourhood
    share: float
    """Of the problem, which it frees."""
    merit: float = 1.0
    rounds: int = 0

    def learn(self, finished: bool, reward: float) -> None:
        self.rounds += 1
        step = 1.04 + 0.8 / self.rounds**0.75  # bold while little is known
        odds = self.share / (1 - self.share) * (step if finished else 1 / step)
        self.share = min(max(odds / (1 + odds), 1e-6), 0.99)
        self.merit += (reward - self.merit) * max(_MEMORY, 1 / (self.rounds + 1))


class NeighbourhoodSearch(Strategy):
    name = "lns"
    needs_solution = True

    def __init__(self, board: Board, budget: Budget, seed: int = 0) -> None:
        super().__init__(board, budget, seed)
        self._rounds: _Rounds | None = None

    def run(self, work: int) -> int:
        began = self._rounds.ticks if self._rounds else 0
        rounds = self._rounds = self._rounds or _Rounds(self.board, self.budget, self.seed)
        self.retired = not rounds.arms
        while rounds.ticks < began + work and not (self.board.closed or self.retired):
            self.budget.check()
            rounds.play()
        return rounds.ticks - began


class _Rounds:
    def __init__(self, board: Board, budget: Budget, seed: int) -> None:
        model = board.model
        assert board.objective is not None
        self._board, self._budget, self._objective = board, budget, board.objective
        self._chance = Random(seed)
        self._whole = lcg.Solver(board.native, budget, seed=seed)
        """It never searches: it only propagates what a round fixes."""
        self._stages = board.once(stages_for, lambda: stages_for(model))
        structure = Structure(model, definitions_of(board, budget), budget)
        share = min(0.15, _FIRST_SIZE / (len(structure.decisions) or 1))
        self.arms = [_Arm(each, share) for family in FAMILIES for each in family(structure)]
        self.ticks = self._whole.ticks + 50 * len(model.constraints)
        self._overhead = 10_000 + 10 * len(model.domains)  # the ticks of a round in Python
        self._current: list[int] = []  # may be newer than the board's solution, and as good
        self._improvements = 0
        self._effort = 1.0
        self._typical_gain = 0.0

    def play(self) -> None:
        board, chance = self._board, self._chance
        if self._improvements != (improvements := board.improvements):
            self._improvements, self._current = improvements, board.values or []
        self._budget.stats.add({"rounds": 1})
        (arm,) = chance.choices(self.arms, [arm.merit + _LEAST_MERIT for arm in self.arms])
        keep = arm.neighbourhood(self._current, arm.share, chance)
        before = self._current[self._objective]
        finished = self._repair(keep)
        if finished and not (keep.fixed or keep.extra):
            board.close()
        gain = before - self._current[self._objective]
        if gain:
            self._typical_gain += (gain - self._typical_gain) * (0.2 if self._typical_gain else 1)
        arm.learn(finished, sqrt(gain / self._typical_gain) if gain else 0)
        self._effort = max(
            1.0, self._effort * (_EFFORT_AFTER_A_GAIN if gain else _EFFORT_AFTER_NONE)
        )

    def _repair(self, keep: Keep) -> bool:
        """Search what is not kept, and say whether that search came to its end."""
        budget, began = self._budget, self.ticks
        solver = self._load(keep)
        setup = self.ticks - began + solver.ticks
        end = solver.ticks + int(self._effort * (_LEAST_WORK + _WORK_PER_LOAD * setup))
        values = None
        while (outcome := solver.solve(budget, max(0, end - solver.ticks))) is Outcome.SOLUTION:
            values = solver.values()
            end -= len(values)
        Tally(solver, budget).update()
        self.ticks += solver.ticks
        if values is not None:
            self._current = values
            self._improvements += self._board.offer(values)
        if outcome is Outcome.STOPPED:
            raise budget.stopped()
        return outcome is Outcome.REFUTED

    def _load(self, keep: Keep) -> lcg.Solver:
        whole, budget, current = self._whole, self._budget, self._current
        began, cost = whole.ticks, current[self._objective]
        whole.beat(cost + 1)
        solver = lcg.Solver(
            self._board.native,
            budget,
            seed=self._chance.getrandbits(32) + 1,
            bounds=whole.neighbourhood(budget, current, keep.fixed, 0),
            extra=list(keep.extra),
            relaxation=_RELAXATION,
        )
        self.ticks += whole.ticks - began + self._overhead
        solver.set_stages(self._stages)
        drifts = self._chance.random() < _DRIFTS
        solver.set_styles(_FRESH if drifts else _GUIDED)
        if not drifts:
            solver.follow(budget, range(len(current)), current)
        solver.beat(cost + drifts)
        return solver
