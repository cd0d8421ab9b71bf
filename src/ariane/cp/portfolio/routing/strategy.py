"""The native routing search as a strategy. The learning engine completes and checks its routes."""

from random import Random

from ariane._core import lcg, routing
from ariane.base.budget import Budget
from ariane.cp.flat.model import FlatConstraint
from ariane.cp.portfolio.board import Board
from ariane.cp.portfolio.learning import stages_for
from ariane.cp.portfolio.routing.network import Network
from ariane.cp.portfolio.routing.problem import Problem
from ariane.cp.portfolio.strategy import Strategy

_KINDS = ("routes", "circuit", "subcircuit")
_FEWEST_PLACES, _MOST_PLACES = 8, 2000
_PATIENCE = 4000  # ticks for each pair of places
_MOST_REFUSALS = 8
_MOST_FREED = 40
_MOST_CONFLICTS = 20


class Routing(Strategy):
    name = "routing"

    def __init__(self, board: Board, budget: Budget, seed: int = 0) -> None:
        super().__init__(board, budget, seed)
        self._search: routing.Search | None = None
        self._whole: lcg.Solver | None = None
        self._improvements = self._refusals = 0
        self._work = self._last_gain = 0
        self._chance = Random(seed)

    def run(self, work: int) -> int:
        problem = self.board.once(Problem, lambda: problem_of(self.board, self.budget))
        if problem is None:
            self.retired = True
            return 0
        search = self._search = self._search or routing.Search(problem, self.seed)
        improvements, values = self.board.improvements, self.board.values
        if values is not None and improvements != self._improvements and problem.is_exact:
            search.adopt(problem.tours(values))
        self._improvements = improvements
        improved = search.run(self.budget, work)
        self.budget.check()
        if improved:
            work += self._propose(problem.assignment(search.best()), work)
            self._last_gain = self._work + work
        self._work += work
        self.retired = self._refusals >= _MOST_REFUSALS
        return work

    def _propose(self, routes: dict[int, int], work: int) -> int:
        """Returns the work that it took."""
        fixed: list[FlatConstraint] = [
            ("member", (x, ((v, v),)), None, -1) for x, v in routes.items()
        ]
        solver = lcg.Solver(self.board.native, self.budget, seed=self.seed, extra=fixed)
        if self._complete(solver, work):
            self._refusals = 0
            return solver.ticks
        self._refusals += 1
        return solver.ticks + self._repair(routes, work)

    def _repair(self, routes: dict[int, int], work: int) -> int:
        """Keep as many of the arcs as the other constraints allow, and search for the rest."""
        board = self.board
        whole = self._whole = self._whole or lcg.Solver(board.native, self.budget, seed=self.seed)
        began = whole.ticks
        values = [0] * len(board.model.domains)
        for x, value in routes.items():
            values[x] = value
        arcs = list(routes)
        self._chance.shuffle(arcs)
        kept = arcs[: len(arcs) - self._chance.randint(0, min(len(arcs) // 2, _MOST_FREED))]
        if whole.refuted:
            return 0
        region = whole.neighbourhood(self.budget, values, kept, _MOST_CONFLICTS)
        solver = lcg.Solver(board.native, self.budget, seed=self.seed, bounds=region)
        solver.follow(self.budget, list(routes), list(routes.values()))
        if self._complete(solver, work):
            self._refusals = 0
        return whole.ticks - began + solver.ticks

    def _complete(self, solver: lcg.Solver, work: int) -> bool:
        """Offer its solutions, and say whether one was better than the board's."""
        board, end, better = self.board, solver.ticks + work, False
        solver.set_stages(board.once(stages_for, lambda: stages_for(board.model)))
        solver.set_styles(
            [
                (lcg.Choice.STAGES, lcg.Phases.GUIDED, 100),
                (lcg.Choice.ACTIVITY, lcg.Phases.GUIDED, 100),
            ]
        )
        if board.cost is not None:
            solver.beat(board.cost)
        while not board.closed and solver.ticks < end:
            outcome = solver.solve(self.budget, end - solver.ticks)
            if outcome is lcg.Outcome.STOPPED:
                raise self.budget.stopped()
            if outcome is not lcg.Outcome.SOLUTION:
                break
            better |= board.offer(solver.values())
        return better


def problem_of(board: Board, budget: Budget) -> Problem | None:
    """That of the longest circuit or routes. A circuit without costs is left to propagation."""
    candidates = (c for c in board.model.constraints if c[0] in _KINDS)
    constraint = max(candidates, key=lambda c: len(c[1][0]), default=None)
    if constraint is None or not _FEWEST_PLACES <= len(constraint[1][0]) <= _MOST_PLACES:
        return None
    if constraint[0] != "routes" and board.objective is None:
        return None
    problem = Problem(Network(board.model, constraint, budget))
    return (
        problem
        if problem.vehicles > 0 and (problem.has_costs or constraint[0] == "routes")
        else None
    )
