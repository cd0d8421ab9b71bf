"""The learning engine with a linear relaxation, which either guides the branching or only prunes.

The tighter its bound, and the more nodes it fails, the more the relaxation leads.
"""

from ariane._core import lcg
from ariane._core.lcg import Choice, Phases
from ariane.base import Budget
from ariane.cp.portfolio.learning import Learning
from ariane.cp.portfolio.shared import SharedState

_LEADING = ((Choice.ADVICE, Phases.GUIDED, 100),)
_BEFORE_A_SOLUTION = ((Choice.ACTIVITY, Phases.GUIDED, 100),)
_LEAST_LEAD, _GREATEST_LEAD = 0.2, 0.9  # the share of work in which the LP branches
_LEAST_PRIORITY, _GREATEST_PRIORITY = 0.6, 2.0
_TRIAL = 3_000_000  # ticks before the priority starts to adapt
_GOOD_PRUNING = 0.3
_MEMORY = 100  # conflicts
_LEAST_WORTH_TO_SHARE = 0.05


class Relaxed(Learning):
    name = "relaxed"
    relaxation = 2
    # While the relaxation only prunes, the styles differ from those of `Learning`, for diversity.
    styles = ((Choice.ACTIVITY, Phases.GUIDED, 0), (Choice.ACTIVITY, Phases.SAVED, 30))
    probes = False

    def __init__(self, shared: SharedState, budget: Budget, seed: int = 0) -> None:
        super().__init__(shared, budget, seed)
        self._lead_credit = 0.0  # the relaxation leads while this is not negative
        self._pruning = 0.5  # the share of conflicts that the relaxation finds while it leads
        self._plain_bound: int | None = None

    def _load(self) -> lcg.Solver:
        solver = super()._load()
        if self.shared.objective is not None:
            self._plain_bound = solver.bounds(self.shared.objective)[0]
        return solver

    def _advance(self, solver: lcg.Solver, work: int) -> bool:
        leads, began = self._lead_credit >= 0, solver.ticks
        helping = _BEFORE_A_SOLUTION if self.shared.values is None else self.styles
        solver.set_styles(_LEADING if leads else helping)
        before = _conflicts(solver)
        goes_on = super()._advance(solver, work)
        if leads:
            own, total = (now - then for now, then in zip(_conflicts(solver), before, strict=True))
            self._pruning += (own - self._pruning * total) / (total + _MEMORY)
        worth = self._tightness() * min(1.0, self._pruning / _GOOD_PRUNING)
        lead = _LEAST_LEAD + (_GREATEST_LEAD - _LEAST_LEAD) * worth
        self._lead_credit += (solver.ticks - began) * (lead - leads)
        if self.shared.objective is not None and solver.ticks > _TRIAL:
            self.priority = _LEAST_PRIORITY + (_GREATEST_PRIORITY - _LEAST_PRIORITY) * worth**2
        if not goes_on and self.shared.objective is not None and worth > _LEAST_WORTH_TO_SHARE:
            self.shared.relaxed = solver.relaxed_values()
        return goes_on

    def _tightness(self) -> float:
        """The share of the gap that has been closed from below since loading."""
        cost, bound, plain = self.shared.cost, self._bound, self._plain_bound
        if bound is None or plain is None or bound <= plain:
            return 0.0
        return 0.5 if cost is None else min(1.0, (bound - plain) / max(1, cost - plain))


def _conflicts(solver: lcg.Solver) -> tuple[int, int]:
    """The conflicts that the relaxation has found, and the total."""
    return solver.relaxation_work.get("conflicts", 0), solver.work[1]
