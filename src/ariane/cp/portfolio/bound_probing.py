"""Raises the bound from below, by refuting costs a little above it.

It suits an objective such as a makespan, which has too few terms for core-guided search. The step
grows while refutations come easily, and shrinks when one does not.
"""

from ariane._core import fd, lcg
from ariane._core.lcg import Choice, Outcome, Phases
from ariane.base import Budget
from ariane.cp.portfolio.learning import Learning
from ariane.cp.portfolio.shared import SharedState

_MOST_TERMS = 2
_EASY = 50_000  # an easy refutation takes fewer ticks, or under an eighth of the work so far


class BoundProbing(Learning):
    name = "ascent"
    probes = False
    decays = True
    needs_solution = True
    styles = ((Choice.ACTIVITY, Phases.SAVED, 100),)

    def __init__(self, shared: SharedState, budget: Budget, seed: int = 0) -> None:
        super().__init__(shared, budget, seed)
        objectives = shared.model.objectives
        self.retired = not objectives or len(objectives[0].terms) > 2 * _MOST_TERMS
        self._step = 1
        self._target: int | None = None
        self._began = 0

    def _advance(self, solver: lcg.Solver, work: int) -> bool:
        shared = self.shared
        assert shared.objective is not None
        assert shared.cost is not None
        if solver.refuted:
            shared.close()
            return False
        low = solver.bounds(shared.objective)[0]
        # The upper half of the gap is left to the search that starts from the best solution.
        self._step = max(min(self._step, (shared.cost - low) // 2), 1)
        if self._target is None or not low <= self._target < low + self._step:
            self._target, self._began = low + self._step - 1, solver.ticks
        easy = max(_EASY, self._began // 8)
        assumption = shared.objective, -fd.LARGEST, self._target
        outcome = self._solve(solver, min(work, easy), [assumption])
        spent = solver.ticks - self._began
        if outcome is Outcome.CORE:
            solver.restrict(shared.objective, self._target + 1, fd.LARGEST)
            self._step *= 2 if spent < easy else 1
            self._target = None
        elif spent > 4 * easy:
            self._step = (self._step + 1) // 2
        return work > 0
