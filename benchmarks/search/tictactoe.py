"""The whole of tic-tac-toe by alpha-beta, without a table."""

from ariane import games
from ariane.puzzles.tictactoe import TicTacToe
from benchmarks.harness import Bench


def its_own_game():
    """As easyAI ships it, with the `unmake_move` that spares it copying."""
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
    peers = {"easyAI": its_own_game, "easyAI on ariane's rules": our_rules}
    bench.race("alpha-beta, tic-tac-toe", lambda: games.alphabeta(TicTacToe()).value, peers, 7)
