"""Which strategies search a model by default, and their shares of the work."""

from ariane.base.budget import Budget
from ariane.cp.portfolio.ascent import Ascent
from ariane.cp.portfolio.board import Board
from ariane.cp.portfolio.cores import Cores
from ariane.cp.portfolio.learning import FixedSearch, Learning
from ariane.cp.portfolio.lns import NeighbourhoodSearch
from ariane.cp.portfolio.local import LocalSearch
from ariane.cp.portfolio.propagating import Propagating
from ariane.cp.portfolio.relaxed import Relaxed
from ariane.cp.portfolio.routing.strategy import Routing
from ariane.cp.portfolio.scheduling.strategy import Scheduling
from ariane.cp.portfolio.strategy import Strategy
from ariane.cp.portfolio.symmetry import SymmetryBreaking
from ariane.cp.portfolio.turns import Player

Lineup = list[tuple[type[Strategy], float, float]]
"""Strategies, each with its share before there is a solution, and after. The first begins."""

_FREE: Lineup = [
    (Scheduling, 3, 3),
    (Routing, 2, 2),
    (Learning, 4, 4),
    (Relaxed, 3.5, 3.5),
    (Cores, 0.5, 1),
    (Ascent, 1, 1.2),
    (NeighbourhoodSearch, 2, 1.5),
    (LocalSearch, 1.5, 0.3),
    (Propagating, 1, 0.3),
    (SymmetryBreaking, 3, 2),
]
# Where learning pays it pays many times over, so a small share is enough.
_FIXED: Lineup = [(Propagating, 4, 4), (FixedSearch, 1, 1)]


def lineup(board: Board, budget: Budget, seed: int) -> list[Player]:
    chosen = _FIXED if board.model.stages and not board.options.free else _FREE
    return [
        Player(strategy(board, budget, seed), later, first) for strategy, first, later in chosen
    ]
