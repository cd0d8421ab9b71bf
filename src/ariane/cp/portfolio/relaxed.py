"""The learning engine with a linear relaxation, which either guides the branching or only prunes.

The tighter its bound, and the more nodes it fails, the more the relaxation leads.
"""

from ariane._core import lcg
from ariane._core.lcg import Choice, Phases
from ariane.base.budget import Budget
from ariane.cp.portfolio.learning import Learning
from ariane.cp.portfolio.shared import SharedState

_LEADING = ((Choice.ADVICE, Phases.GUIDED, 100),)
_SEEKING = ((Choice.ACTIVITY, Phases.GUIDED, 100),)  # a first solution
_LEAST_LEAD, _GREATEST_LEAD = 0.2, 0.9  # as shares of its work
_LEAST_PROMISE, _GREATEST_PROMISE = 0.6, 2.0
_TRIAL = 3_000_000  # ticks before its promise is judged
_GOOD_PRUNING = 0.3
_MEMORY = 100  # conflicts
_WORTH_FOLLOWING = 0.05


class Relaxed(Learning):
    name = "relaxed"
    relaxation = 2
    # When it only helps, it searches in other ways than the plain engine does.
    styles = ((Choice.ACTIVITY, Phases.GUIDED, 0), (Choice.ACTIVITY, Phases.SAVED, 30))
    probes = False

    def __init__(self, shared: SharedState, budget: Budget, seed: int = 0) -> None:
        super().__init__(shared, budget, seed)
        self._credit = 0.0  # of leading
        self._pruning = 0.5  # the share of conflicts that the relaxation finds while it leads
        self._plain_bound: int | None = None

    def _load(self) -> lcg.Solver:
        solver = super()._load()
        if self.shared.objective is not None:
            self._plain_bound = solver.bounds(self.shared.objective)[0]
        return solver

    def _advance(self, solver: lcg.Solver, work: int) -> bool:
        leads, began = self._credit >= 0, solver.ticks
        helping = _SEEKING if self.shared.values is None else self.styles
        solver.set_styles(_LEADING if leads else helping)
        before = _conflicts(solver)
        goes_on = super()._advance(solver, work)
        if leads:
            own, total = (now - then for now, then in zip(_conflicts(solver), before, strict=True))
            self._pruning += (own - self._pruning * total) / (total + _MEMORY)
        worth = self._tightness() * min(1.0, self._pruning / _GOOD_PRUNING)
        lead = _LEAST_LEAD + (_GREATEST_LEAD - _LEAST_LEAD) * worth
        self._credit += (solver.ticks - began) * (lead - leads)
        if self.shared.objective is not None and solver.ticks > _TRIAL:
            self.promise = _LEAST_PROMISE + (_GREATEST_PROMISE - _LEAST_PROMISE) * worth**2
        if not goes_on and self.shared.objective is not None and worth > _WORTH_FOLLOWING:
            self.shared.relaxed = solver.relaxed_values()
        return goes_on

    def _tightness(self) -> float:
        """The share of the gap that has been closed from below since it was loaded."""
        cost, bound, plain = self.shared.cost, self._bound, self._plain_bound
        if bound is None or plain is None or bound <= plain:
            return 0.0
        return 0.5 if cost is None else min(1.0, (bound - plain) / max(1, cost - plain))


def _conflicts(solver: lcg.Solver) -> tuple[int, int]:
    """The conflicts that the relaxation has found, and the total."""
    return solver.relaxation_work.get("conflicts", 0), solver.work[1]
