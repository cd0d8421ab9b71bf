"""Which strategies search a model by default, and their shares of the work."""

from ariane.base.budget import Budget
from ariane.cp.portfolio.board import Board
from ariane.cp.portfolio.cores import Cores
from ariane.cp.portfolio.learning import Learning, Obedient
from ariane.cp.portfolio.lns import NeighbourhoodSearch
from ariane.cp.portfolio.local import LocalSearch
from ariane.cp.portfolio.propagating import Propagating
from ariane.cp.portfolio.routing.strategy import Routing
from ariane.cp.portfolio.scheduling.strategy import Scheduling
from ariane.cp.portfolio.strategy import Strategy
from ariane.cp.portfolio.turns import Player

Lineup = list[tuple[type[Strategy], float]]

# In the order of their first turns.
_TO_SATISFY: Lineup = [
    (Scheduling, 2),
    (Learning, 6),
    (LocalSearch, 1),
    (Propagating, 1),
    (Routing, 1),
]
_TO_OPTIMISE: Lineup = [
    (Scheduling, 4),
    (Learning, 4),
    (Routing, 2),
    (Cores, 1.5),
    (NeighbourhoodSearch, 2),
    (LocalSearch, 0.5),
    (Propagating, 0.4),
]
_AS_TOLD: Lineup = [(Obedient, 1), (Propagating, 1)]


def lineup(board: Board, budget: Budget, seed: int) -> list[Player]:
    if board.model.stages and not board.options.free:
        chosen = _AS_TOLD
    else:
        chosen = _TO_SATISFY if board.objective is None else _TO_OPTIMISE
    return [Player(strategy(board, budget, seed), share) for strategy, share in chosen]
