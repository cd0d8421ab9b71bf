"""Extra strategies for extra workers: replicas with other seeds and search styles."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, cycle

from ariane._core.lcg import Choice, Phases
from ariane.base import Budget
from ariane.cp.portfolio.learning import Learning, Style
from ariane.cp.portfolio.lns import NeighbourhoodSearch
from ariane.cp.portfolio.local import LocalSearch
from ariane.cp.portfolio.relaxed import Relaxed
from ariane.cp.portfolio.routing.strategy import Routing
from ariane.cp.portfolio.scheduling.strategy import Scheduling
from ariane.cp.portfolio.shared import SharedState
from ariane.cp.portfolio.strategy import Strategy
from ariane.cp.portfolio.time_sharing import Subsolver

_WORKERS_PER_REPLICA: dict[type[Strategy], int] = {
    NeighbourhoodSearch: 2,
    Routing: 2,
    Learning: 3,
    Scheduling: 3,
    LocalSearch: 6,
    Relaxed: 6,
}
_STYLES: list[list[Style]] = [
    [(Choice.ACTIVITY, Phases.GUIDED, 30)],
    [(Choice.ACTIVITY, Phases.SAVED, 300)],
    [(Choice.STAGES, Phases.GUIDED, 50), (Choice.ACTIVITY, Phases.RANDOM, 50)],
    [(Choice.ACTIVITY, Phases.GUIDED, 0), (Choice.STAGES, Phases.SAVED, 200)],
]
_SHARE_OF_A_SPARE = 1.0


class Replicas:
    def __init__(self, shared: SharedState, budget: Budget, seed: int) -> None:
        self._shared, self._budget = shared, budget
        self._seeds = count(seed + 1)
        self._styles = cycle(_STYLES)

    def of(self, subsolvers: list[Subsolver], workers: int) -> Iterator[Subsolver]:
        """Replicate the strong strategies, so that the weak ones do not get a worker each."""
        for subsolver in subsolvers:
            kind = type(subsolver.strategy)
            for _ in range((workers - 1) // _WORKERS_PER_REPLICA.get(kind, workers)):
                yield replace(subsolver, strategy=self._another(kind))

    def spare(self) -> Subsolver:
        """A replica for a worker that finds all others busy. It suits any model at any time."""
        return Subsolver(self._another(Learning), _SHARE_OF_A_SPARE)

    def _another(self, kind: type[Strategy]) -> Strategy:
        strategy = kind(self._shared, self._budget, next(self._seeds))
        if type(strategy) is Learning:
            strategy.styles, strategy.probes = next(self._styles), False
        return strategy
