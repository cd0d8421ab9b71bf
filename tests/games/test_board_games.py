import random
import sys
from collections import Counter
from functools import cache

import pexpect
import pytest

from ariane import InputError, Status, games
from ariane.puzzles.connect4 import ConnectFour
from ariane.puzzles.dodgem import Dodgem
from ariane.puzzles.tictactoe import TicTacToe


def test_tictactoe_has_its_known_counts():
    game = TicTacToe()

    @cache
    def endings(state):
        if game.outcome(state) is not None:
            return Counter({game.outcome(state): 1, "nodes": 1})
        return sum((endings(game.play(state, m)) for m in game.moves(state)), Counter(nodes=1))

    assert endings(game.start) == {1: 131184, -1: 77904, 0: 46080, "nodes": 549946}
    table = games.solve(game).table
    assert len(table) == 5478 <= game.positions(game.start)
    assert {table[game.play(game.start, move)].value for move in game.moves(game.start)} == {0}
    wide, narrow = games.alphabeta(game).stats, games.alphabeta(game, alpha=-1, beta=1).stats
    assert (wide.nodes, wide.leaves, narrow.nodes, narrow.leaves) == (18297, 7330, 16811, 6740)


@pytest.mark.parametrize("game", [TicTacToe(), Dodgem(), ConnectFour(3, 4, 3)])
def test_best_move_keeps_the_value_and_wins_fastest(game):
    table = games.solve(game).table
    assert len(table) <= game.positions(game.start)
    decided = [state for state, verdict in table.items() if verdict.plies]
    for state in random.Random(1).sample(decided, 60):
        result = games.best_move(game, state, depth=30)
        assert (result.status, result.value) == (Status.OPTIMAL, table[state].value)
        assert table[game.play(state, result.move)].plies == table[state].plies - 1
        assert abs(game.evaluate(state)) < game.win
        for move in game.moves(state):
            assert game.parse_move(state, game.name(move)) == move


def test_the_first_player_wins_dodgem_in_19_plies():
    game = Dodgem()
    result = games.solve(game)
    assert (result.value, result.plies, len(result.line), len(result.table)) == (90, 19, 19, 1963)
    values = {
        game.name(m): result.table[game.play(game.start, m)].value for m in game.moves(game.start)
    }
    assert values == {"a1-b1": 90, "a2-b2": -90, "a2-a3": -90}
    mirrored = games.solve(Dodgem(first="white"))
    assert (mirrored.value, mirrored.plies) == (-90, 19)


def test_dodgem_valuations():
    game = Dodgem()
    sample = {
        "B../B../.WW": 0, ".B./BW./..W": 0, "..B/BWW/...": -6, ".WB/.BW/...": 0,
        ".BB/..W/...": 7, ".B./.W./...": 9, "..B/W../...": 5, "W../.../...": 3,
    }  # fmt: skip
    assert {board: game.evaluate(game.position(board)) for board in sample} == sample
    for method in (games.minimax, games.alphabeta, games.best_move):
        assert [method(game, depth=d).value for d in range(1, 9)] == [11, 0, 9, -6, 5, 0, 7, 0]


def test_connect_four_has_its_known_counts():
    game = ConnectFour()
    level, sizes = {game.start}, []
    for _ in range(7):
        level = {game.play(state, move) for state in level for move in game.moves(state)}
        sizes.append(len(level))
    assert sizes == [7, 49, 238, 1120, 4263, 16422, 54859]
    assert sum(game.outcome(state) == 1 for state in level) == 728


@pytest.mark.parametrize("game", [ConnectFour(), ConnectFour(4, 5), Dodgem(5, 5), TicTacToe(4, 4)])
def test_a_large_game_is_refused_at_once(game):
    with pytest.raises(InputError, match="too large to solve"):
        games.solve(game, node_limit=0)


@pytest.mark.parametrize(
    ("game", "position", "text", "message"),
    [
        (TicTacToe(), "X../.../...", "a1", "already taken"),
        (TicTacToe(), "X../.../...", "d1", "off the board"),
        (TicTacToe(), "X../.../...", "²", "not a move"),
        (ConnectFour(2, 4), "O.../X...", "1", "column 1 is full"),
        (ConnectFour(2, 4), "O.../X...", "0", "no column 0"),
        (Dodgem(), "B../B../.WW", "b3 b2", "Black has no piece on b3"),
        (Dodgem(), "B../B../.WW", "a1 down", "a2 is occupied"),
        (Dodgem(), "B../B../.WW", "a1 up", "only by the right edge"),
        (Dodgem(), "B../B../.WW", "a1 out", "only by the right edge"),
        (Dodgem(), ".B./B../.WW", "b1 a1", "one square right, up or down"),
        (TicTacToe(), "XX./.../...", "", "take turns"),
        (ConnectFour(2, 4), "X.../....", "", "nothing under it"),
        (Dodgem(), "B../B../.WX", "", "not 'X'"),
    ],
)
def test_illegal_moves_and_positions_are_explained(game, position, text, message):
    with pytest.raises(InputError, match=message):
        game.parse_move(game.position(position), text)


def test_solve_command(cli):
    ran = cli("game", "solve", "dodgem", "--json")
    assert (ran.solutions, ran.summary["cost"]) == ([[[0, 0], [0, 1]]], 90)
    assert "Black wins in 19 plies" in cli("game", "solve", "dodgem").out
    assert cli("game", "solve", "dodgem", "--depth", 4, "--json").summary["cost"] == -6
    assert cli("game", "solve", "connect4", "--size", "2x4", "--json").summary["cost"] == 0
    assert cli("game", "solve", "tictactoe", "--position", "XX./OO./...", "--json").solutions == [
        [0, 2]
    ]
    assert cli("game", "solve", "connect4").status == 2


def test_play_with_a_mistake_a_hint_and_an_undo(cli):
    typed = "undo\nb2\nb2\nhint\nundo\nb2\nquit\n"
    ran = cli("game", "play", "tictactoe", "--depth", 9, stdin=typed)
    assert ran.status == 0
    for text in ("nothing to undo", "b2 is already taken", "Hint: ", "taken back", "abandoned"):
        assert text in ran.out
    assert ran.out.count("Valuation: ") == 6


def test_the_computer_wins_against_a_careless_player(cli):
    typed = "1\n" * 6 + "2\n" * 6
    ran = cli("game", "play", "connect4", "--first", "computer", "--depth", 4, stdin=typed)
    assert "You play O" in ran.out
    assert ran.out.endswith("X wins.\n")


def test_play_on_a_terminal():
    arguments = ["-m", "ariane", "game", "play", "dodgem", "--size", "4", "--depth", "2"]
    with pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=60) as terminal:
        terminal.expect_exact("Black to move> ")
        terminal.sendline("a1 right")
        terminal.expect_exact("White plays")
        terminal.expect_exact("Black to move> ")
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 130
