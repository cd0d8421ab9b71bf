"""The learning engine with a linear relaxation, which by turns leads the search and only helps it.

The tighter the bound that the relaxation proves, the more it leads.
"""

from ariane._core import lcg
from ariane._core.lcg import Choice, Phases
from ariane.base.budget import Budget
from ariane.cp.portfolio.board import Board
from ariane.cp.portfolio.learning import Learning

_LEADING = ((Choice.ADVICE, Phases.GUIDED, 100),)
_SEEKING = ((Choice.ACTIVITY, Phases.GUIDED, 100),)  # a first solution
_LEAST_LEAD, _GREATEST_LEAD = 0.2, 0.8  # as shares of its work


class Relaxed(Learning):
    name = "relaxed"
    relaxation = 2
    # When it only helps, it searches in other ways than the plain engine does.
    styles = ((Choice.ACTIVITY, Phases.GUIDED, 0), (Choice.ACTIVITY, Phases.SAVED, 30))
    probes = False

    def __init__(self, board: Board, budget: Budget, seed: int = 0) -> None:
        super().__init__(board, budget, seed)
        self._credit = 0.0  # of leading
        self._plain_bound: int | None = None

    def _load(self) -> lcg.Solver:
        solver = super()._load()
        if self.board.objective is not None:
            self._plain_bound = solver.bounds(self.board.objective)[0]
        return solver

    def _advance(self, solver: lcg.Solver, work: int) -> bool:
        leads, began = self._credit >= 0, solver.ticks
        helping = _SEEKING if self.board.values is None else self.styles
        solver.set_styles(_LEADING if leads else helping)
        goes_on = super()._advance(solver, work)
        self._credit += (solver.ticks - began) * (self._lead() - leads)
        if not goes_on and self.board.objective is not None and self._tightness() > 0:
            self.board.relaxed = solver.relaxed_values()
        return goes_on

    def _lead(self) -> float:
        return _LEAST_LEAD + (_GREATEST_LEAD - _LEAST_LEAD) * self._tightness()

    def _tightness(self) -> float:
        """The share of the gap that has been closed from below since it was loaded."""
        cost, bound, plain = self.board.cost, self._bound, self._plain_bound
        if bound is None or plain is None or bound <= plain:
            return 0.0
        return 0.5 if cost is None else min(1.0, (bound - plain) / max(1, cost - plain))
