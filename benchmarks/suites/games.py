"""The whole of tic-tac-toe by alpha-beta, without a table. easyAI's own game unmakes moves, which
spares it copying. Most of the gain is in ariane's rules for the game, so a game of your own runs
about as fast as its methods do.
"""

from ariane import games
from ariane.puzzles.tictactoe import TicTacToe
from benchmarks.harness import Bench
from benchmarks.results import Group

PEERS = ("easyAI",)
OWN_GAME = Group("Alpha-beta", "easyAI", goal=3)
SAME_RULES = Group("Alpha-beta on the same rules", "easyAI", headline=True)


def its_own_game():
    from easyAI import Negamax
    from easyAI.games import TicTacToe as Shipped

    negamax = Negamax(9)
    negamax(Shipped([None, None]))
    return negamax.alpha


def our_rules():
    """easyAI's search alone: the rules are ariane's."""
    from easyAI import Negamax, TwoPlayerGame

    rules = TicTacToe()

    class Borrowed(TwoPlayerGame):
        def __init__(self):
            self.current_player, self.states = 1, [rules.start]

        def possible_moves(self):
            return rules.moves(self.states[-1])

        def make_move(self, move):
            self.states.append(rules.play(self.states[-1], move))

        def unmake_move(self, move):
            self.states.pop()

        def is_over(self):
            return rules.outcome(self.states[-1]) is not None

        def scoring(self):
            return -abs(rules.outcome(self.states[-1]))

    negamax = Negamax(9)
    negamax(Borrowed())
    return negamax.alpha


def run(bench: Bench) -> None:
    peers = {OWN_GAME: its_own_game, SAME_RULES: our_rules}
    bench.race("tic-tac-toe", lambda: games.alphabeta(TicTacToe()).value, peers, rounds=7)
