"""Known figures about the classic problems, beyond those that the gallery shows."""

import pytest

from ariane import InputError, games, graphs
from ariane.puzzles.dodgem import Dodgem
from ariane.puzzles.leap import Leap
from ariane.puzzles.magic import MagicCube, UpsideDownSquare
from ariane.puzzles.tictactoe import TicTacToe
from tests.support import ROOT


@pytest.mark.parametrize(("name", "figures"), [("loops", (22, 20, 2)), ("bridges", (15, 21, 4))])
def test_cycles(name, figures):
    graph = graphs.read(ROOT / "examples" / "graphs" / f"{name}.txt")
    every = len(list(graphs.simple_cycles(graph)))
    shortest, fewest = graphs.shortest_cycle_basis(graph), graphs.fewest_covering_cycles(graph)
    assert (every, shortest.cost, fewest.cost) == figures


def test_reachable_states():
    assert [sum(map(len, Leap(n).layers())) for n in (5, 6)] == [2772, 12012]


def test_upside_down_squares_with_equal_sums():
    puzzle = UpsideDownSquare(4, leading_zeros=True, distinct=True)
    equal = [sum(square[0]) == sum(puzzle.turned(square)[0]) for square in puzzle.solutions()]
    assert (len(equal), 8 * sum(equal)) == (3600, 5760)


def test_the_centre_of_a_magic_cube():
    assert {cube[1][1][1] for cube in MagicCube(3, distinct=True).solutions()} == {14}


def test_games_are_the_leaves_of_minimax():
    game = TicTacToe(2, 3, 2)
    assert sum(games.count_games(game).values()) == games.minimax(game).stats.leaves
    with pytest.raises(InputError, match="endless"):
        games.count_games(Dodgem())


def test_dodgem_is_won_as_soon_if_a_blocked_side_draws():
    class Drawing(Dodgem):
        def outcome(self, state):
            value = super().outcome(state)
            return 0 if value and {"B", "W"} <= set(self.pieces(state)) else value

    result = games.solve(Drawing())
    assert (result.value, result.plies) == (90, 19)
