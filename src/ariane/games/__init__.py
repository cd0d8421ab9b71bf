"""Search of games for two players, given their rules or their whole tree."""

from ariane.games.counting import count_games
from ariane.games.deepening import best_move
from ariane.games.game import Game, GameResult, Player
from ariane.games.retrograde import Analysis, Verdict, solve
from ariane.games.textbook import alphabeta, minimax
from ariane.games.trees import GameTree, read_tree

MAX = Player.MAX
"""The player who wants the value high."""
MIN = Player.MIN
"""The player who wants the value low."""

__all__ = [
    "MAX",
    "MIN",
    "Analysis",
    "Game",
    "GameResult",
    "GameTree",
    "Player",
    "Verdict",
    "alphabeta",
    "best_move",
    "count_games",
    "minimax",
    "read_tree",
    "solve",
]
