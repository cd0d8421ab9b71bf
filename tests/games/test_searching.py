import math
import random
from collections import Counter
from dataclasses import dataclass
from math import inf

import pytest

from ariane import InputError, Outcome, Status, games
from tests.support import Recorder

FIRST = [[[[4, 5, [1, 6, 2]], [7, 3]], [0, 9, 8], 2], [[[1, 4, 0], 5, 6], 4]]
SECOND = "((((3 5 1) (-∞ 6)) (0 (4 −2) 5 -5)) (((7 3 9) (+inf 6)) (8 -8) -3 -1))"


def leaves_read(trace):
    return [node.facts["value"] for node in trace.nodes if "order" in node.facts]


def place(trace, number):
    node = trace.nodes[number]
    return () if node.parent is None else (*place(trace, node.parent), int(node.label))


def test_the_first_textbook_tree():
    trace = Recorder()
    assert games.alphabeta(FIRST, trace=trace).value == games.minimax(FIRST).value == 4
    assert leaves_read(trace) == [4, 5, 1, 6, 7, 3, 0, 9, 2, 1, 5, 6, 4]
    assert games.minimax(FIRST).stats.leaves == 17


def test_the_second_textbook_tree():
    trace = Recorder()
    result = games.alphabeta(SECOND, trace=trace)
    assert (result.value, result.move, result.stats.leaves, result.stats.cutoffs) == (1, 0, 15, 4)
    assert leaves_read(trace) == [3, 5, 1, -inf, 0, 4, -2, 5, 7, 3, 9, inf, 6, 8, -3]
    cuts = [
        (place(trace, n.parent), n.facts["cut"], n.facts["value"])
        for n in trace.nodes
        if "cut" in n.facts
    ]
    assert cuts == [
        ((0, 0, 1), "alpha", 6),
        ((0, 1), "beta", -5),
        ((1, 1), "beta", -8),
        ((1,), "alpha", -1),
    ]
    assert len(trace.nodes) - trace.count(Outcome.PRUNED) == result.stats.nodes


@dataclass
class Arena:
    """A game on a graph, in which turns need not alternate."""

    arcs: dict
    owners: dict
    values: dict
    start = 0

    def moves(self, state):
        return self.arcs[state]

    def play(self, state, move):
        return move

    def to_move(self, state):
        return self.owners[state]

    def outcome(self, state):
        return None if self.arcs[state] else self.values[state]

    def evaluate(self, state):
        return self.values[state] / 4

    def value(self, depth, otherwise):
        """Each state's value at this depth, straight from the definition."""
        values = {s: otherwise(s) if self.arcs[s] else self.values[s] for s in self.arcs}
        for _ in range(depth):
            best = {"max": max, "min": min}
            values = values | {
                s: best[self.owners[s]](map(values.get, arcs))
                for s, arcs in self.arcs.items()
                if arcs
            }
        return values


def random_arena(seed, cycles):
    rng = random.Random(seed)
    size = rng.randint(3, 14)
    arcs = {}
    for state in range(size):
        targets = range(0 if cycles else state + 1, size)
        arcs[state] = rng.sample(targets, min(len(targets), rng.randint(state == 0, 3)))
    owners = {state: rng.choice(["max", "min"]) for state in arcs}
    return Arena(
        arcs, owners, {state: rng.choice([-inf, -3, -1, 0, 1, 2, 5, inf]) for state in arcs}
    )


@pytest.mark.parametrize("method", [games.minimax, games.alphabeta, games.best_move])
def test_values_at_a_depth_follow_the_definition(method):
    for seed in range(500):
        game, depth = random_arena(seed, cycles=seed % 2), 1 + seed % 7
        result = method(game, depth=depth)
        assert result.value == game.value(depth, game.evaluate)[0]
        assert result.move in game.arcs[0]
        if result.status is Status.SOLVED:
            assert result.value == game.value(depth - 1, game.evaluate)[result.move]
        for trace in (Recorder(room=4), Recorder()):
            assert method(game, depth=depth, trace=trace) == result
        assert len(trace.nodes) - trace.count(Outcome.PRUNED) == result.stats.nodes


def test_retrograde_analysis_is_the_limit_of_minimax():
    plies = Counter()
    for seed in range(500):
        game = random_arena(seed, cycles=True)
        table = games.solve(game).table
        by_depth = [game.value(depth, lambda state: 0) for depth in range(len(game.arcs) + 1)]
        for state, verdict in table.items():
            assert verdict.value == by_depth[-1][state]
            if game.arcs[state]:
                assert table[verdict.move].value == verdict.value
            if abs(verdict.value) == inf:
                assert [values[state] for values in by_depth].index(verdict.value) == verdict.plies
            plies[verdict.plies] += 1
    assert min(plies[None], plies[3]) > 50


def test_endless_play_needs_a_depth():
    game = Arena({0: [1], 1: [0]}, {0: "max", 1: "min"}, {0: 0, 1: 0})
    with pytest.raises(InputError, match="give a depth"):
        games.alphabeta(game)
    assert games.solve(game).value == 0


def test_limits_leave_a_legal_move():
    game = random_arena(5, cycles=True)
    game.arcs = {state: [0, 1, 2] for state in game.arcs}
    result = games.best_move(game, node_limit=200)
    assert (result.status, result.stats.nodes) == (Status.STOPPED, 200)
    assert result.value == game.value(result.stats.depth, game.evaluate)[0]
    assert games.best_move(game, timeout=0).move in (0, 1, 2)
    assert games.solve(game, state_limit=2).reason == "state_limit"
    assert games.alphabeta(FIRST, node_limit=3).reason == "node_limit"


@pytest.mark.parametrize("method", [games.minimax, games.alphabeta, games.solve])
def test_a_deep_tree_needs_no_stack(method):
    assert method("(" * 20_000 + "7" + ")" * 20_000).value == 7


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ("((3 5) (2 9)", "line 1, column 1: this . is never closed"),
        ("(3 5))", "column 6: this . closes nothing"),
        ("(3 5]", "closes nothing"),
        ("(3 ())", "column 5: a node needs at least one child"),
        ("(3 nan)", "'nan' is not a number"),
        ("(3) (4)", "one root"),
        ("", "no tree"),
        ([1, [2, []]], r"node at \[1, 1\]"),
        ([1, [math.nan]], r"leaf at \[1, 0\]"),
        ([1, "2"], "not a number"),
        (object(), "not a game"),
    ],
)
def test_bad_trees_are_named(tree, message):
    with pytest.raises(InputError, match=message):
        games.alphabeta(tree)


def test_bad_games_are_named():
    with pytest.raises(InputError, match=r"to_move\(\) gives 0"):
        games.alphabeta(Arena({0: [1], 1: []}, {0: 0}, {1: 1}))
    with pytest.raises(InputError, match="the value of 1 is nan"):
        games.alphabeta(Arena({0: [1], 1: []}, {0: "max"}, {1: math.nan}))
    tree = [1]
    tree.append(tree)
    with pytest.raises(InputError, match="contains itself"):
        games.minimax(tree)


def test_command(cli):
    ran = cli("game", "tree", SECOND, "--json")
    assert (ran.solutions, ran.summary["cost"], ran.summary["stats"]["leaves"]) == ([0], 1, 15)
    assert cli("game", "tree", SECOND).out.splitlines()[4:8] == [
        "  α cut below the second child of the first child of the first move: −∞ ≤ 1",
        "  β cut below the second child of the first move: 5 ≥ 1",
        "  β cut below the second child of the second move: 8 ≥ 6",
        "  α cut below the second move: -3 ≤ 1",
    ]
    deep = f"((((({'5 ' * 21}) (7 9)))))"
    assert "β cut at depth 4, after the 22nd leaf read: 7 ≥ 5" in cli("game", "tree", deep).out
    assert cli("game", "tree", "-", "--json", stdin="(-inf\n-inf)").summary["cost"] == "-inf"
    assert cli("game", "tree", "((3 5) (2 9))", "--first", "min", "--json").summary["cost"] == 5
    assert cli("game", "tree", "((3 5)").status == 2
