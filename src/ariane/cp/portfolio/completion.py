"""The learning engine completes a partial solution, and so checks it against the whole model."""

from collections.abc import Iterable, Iterator

from ariane._core import lcg
from ariane.base import Budget
from ariane.cp.flat.model import FlatConstraint
from ariane.cp.portfolio.learning import StatsCollector
from ariane.cp.portfolio.shared import SharedState


def solver_with(
    assignment: Iterable[tuple[int, int]], shared: SharedState, budget: Budget, seed: int = 0
) -> lcg.Solver:
    """A new solver of the shared model, in which each of these handles has its value."""
    fixed: list[FlatConstraint] = [("member", (x, ((v, v),)), None, -1) for x, v in assignment]
    return lcg.Solver(shared.native, budget, seed=seed, extra=fixed)


def offer_solutions(
    solver: lcg.Solver, shared: SharedState, budget: Budget, end: int
) -> Iterator[bool]:
    """Search until the solver's ticks reach `end`. Yields whether each solution was better."""
    collector = StatsCollector(solver, budget)
    while not shared.closed and solver.ticks < end:
        outcome = solver.solve(budget, end - solver.ticks)
        collector.update()
        if outcome is lcg.Outcome.STOPPED:
            raise budget.stopped()
        if outcome is not lcg.Outcome.SOLUTION:
            return
        yield shared.offer(solver.values())
