"""Which strategies search a model by default, and their shares of the work."""

from ariane.base.budget import Budget
from ariane.cp.portfolio.board import Board
from ariane.cp.portfolio.cores import Cores
from ariane.cp.portfolio.learning import Learning, Obedient
from ariane.cp.portfolio.propagating import Propagating
from ariane.cp.portfolio.turns import Player


def lineup(board: Board, budget: Budget, seed: int) -> list[Player]:
    """In the order of their first turns."""
    if board.model.stages and not board.options.free:
        return [Player(Obedient(board, budget, seed)), Player(Propagating(board, budget, seed))]
    players = [Player(Learning(board, budget, seed), 4)]
    if board.objective is not None:
        players.append(Player(Cores(board, budget, seed), 1))
    return [*players, Player(Propagating(board, budget, seed), 0.5)]
