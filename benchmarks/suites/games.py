"""Alpha-beta on the whole of tic-tac-toe, without a transposition table. easyAI's own version of
the game undoes moves instead of copying boards. Most of ariane's gain comes from its faster code
for the rules, as the row "on the same rules" shows. For your own game, the speed depends mainly on
your methods.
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
