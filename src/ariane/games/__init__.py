"""Search of games for two players, given their rules or their whole tree."""

from ariane.games.deepening import best_move
from ariane.games.game import Choice, Game, Player
from ariane.games.retrograde import Analysis, Verdict, solve
from ariane.games.textbook import alphabeta, minimax
from ariane.games.trees import GameTree

MAX = Player.MAX
MIN = Player.MIN

__all__ = [
    "MAX",
    "MIN",
    "Analysis",
    "Choice",
    "Game",
    "GameTree",
    "Verdict",
    "alphabeta",
    "best_move",
    "minimax",
    "solve",
]
