import io
import pickle
import random
from itertools import permutations

import pytest

from ariane import InputError, Status, search
from ariane.puzzles.tiles import Tiles, parse_board, patterns, read_boards
from tests.support import Recorder, shared

START, GOAL = "283/164/7_5", "123/8_4/765"


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("ARIANE_CACHE", str(tmp_path / "cache"))


def scrambled(shape, goal, moves, seed):
    rng, tiles = random.Random(seed), Tiles(goal, goal, shape=shape)
    path = [tiles.goal] * 2
    for _ in range(moves):
        path.append(rng.choice([b for b, _ in tiles.successors(path[-1]) if b != path[-2]]))
    return path[-1]


def test_the_textbook_board():
    names = ("misplaced", "manhattan", "sequence")
    puzzles = [Tiles(START, GOAL, heuristic=name) for name in names]
    assert [tiles.heuristic(tiles.start) for tiles in puzzles] == [4, 5, 32]
    assert [tiles.solve().status.name for tiles in puzzles] == ["OPTIMAL", "OPTIMAL", "SOLVED"]
    assert [board.index(0) for board in puzzles[0].solve().solution] == [7, 4, 1, 0, 3, 4]
    assert Tiles("_21/358/467", GOAL).solve().cost == 30


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (3, 2), (1, 4), (4, 1)])
def test_parity_tells_exactly_the_boards_that_can_be_reached(shape):
    size = shape[0] * shape[1]
    goal = tuple(random.Random(size).sample(range(size), size))
    tiles, reached = Tiles(goal, goal, shape=shape), set()
    search.uniform_cost(goal, tiles.successors, reached.add)
    assert {b for b in permutations(goal) if not Tiles(b, goal, shape=shape).obstacle} == reached


@pytest.mark.parametrize("heuristic", ["misplaced", "manhattan", "conflicts"])
def test_heuristics_are_consistent(heuristic):
    tiles = Tiles("312/405", "504/123", heuristic=heuristic)
    assert search.check_heuristic(tiles.goal, tiles.successors, tiles.goal, tiles.heuristic)


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (3, 3), (5, 2), (3, 4), (2, 9), (5, 5)])
def test_pattern_databases_agree_with_astar_for_any_goal(shape):
    size = shape[0] * shape[1]
    for seed in range(12 if size < 12 else 1):
        goal = random.Random(seed).sample(range(size), size)
        for moves in (1, 9, 20, 27):
            tiles = Tiles(
                scrambled(shape, goal, moves, seed), goal, shape=shape, heuristic="conflicts"
            )
            result = tiles.solve(method="patterns")
            assert (result.status, result.cost) == (
                Status.OPTIMAL,
                tiles.solve(method="astar").cost,
            )
            assert tiles.is_solution(result.solution)
            assert tiles.solve(method="patterns", trace=Recorder(room=50)) == result


def test_korfs_instances(cli):
    rows = [line.split("\t") for line in shared("data/tiles/expected.tsv").read_text().splitlines()]
    goal = " ".join(map(str, range(16)))
    ran = cli("tiles", shared("data/tiles/korf100.txt"), "--goal", goal, "--json")
    assert [len(path) - 1 for path in ran.solutions] == [int(row[1]) for row in rows[1:]]
    assert (ran.summary["status"], ran.summary["cost"]) == ("optimal", 5305)


@pytest.mark.parametrize("blank", range(16))
def test_each_view_holds_every_tile_once(blank):
    plan = patterns._plan((4, 4), blank)
    for view in (0, 1):
        groups = [homes for number, _, homes, _ in plan if number == view]
        assert sorted(map(len, groups)) == [3, 6, 6]
        assert {blank}.union(*groups) == set(range(16))


@pytest.mark.parametrize("blank", [3, 7, 8, 15])
def test_the_fifteen_puzzle_with_the_blank_anywhere(blank):
    goal = [*range(1, blank + 1), 0, *range(blank + 1, 16)]
    tiles = Tiles(scrambled((4, 4), goal, 30, blank), goal)
    result = tiles.solve()
    assert tiles.is_solution(result.solution)
    assert result.cost == Tiles(tiles.start, goal, heuristic="conflicts").solve().cost


def test_limits_stop_the_building_and_the_search(monkeypatch):
    hard = Tiles("15 14 0 4 11 1 6 13 7 5 8 9 3 2 10 12", range(16))
    result = hard.solve(node_limit=1000)
    assert (result.reason, result.stats.nodes) == ("node_limit", 1000)
    assert 50 <= result.bound <= 66
    monkeypatch.setattr(patterns, "_tables", {})
    monkeypatch.setattr(patterns, "_cached", lambda key: None)
    assert hard.solve(timeout=0.01).reason == "timeout"


def test_a_damaged_or_unwritable_cache_costs_only_time(monkeypatch, tmp_path):
    goal = range(18)
    tiles = Tiles(scrambled((3, 6), goal, 20, 0), goal, shape=(3, 6))

    def builds():
        monkeypatch.setattr(patterns, "_tables", {})
        totals = [0]
        assert tiles.solve(on_build=lambda done, total: totals.append(total)).cost == least
        return totals[-1]

    least = tiles.solve(method="astar").cost
    from_nothing, cached = builds(), builds()
    assert cached < from_nothing / 100
    file = min((tmp_path / "cache").iterdir())
    sound = file.read_bytes()
    for damaged in (b"", sound[:-1], sound[:-1] + b"\1"):
        file.write_bytes(damaged)
        assert builds() > cached
        assert file.read_bytes() == sound
    monkeypatch.setenv("ARIANE_CACHE", str(file / "not a folder"))
    assert builds() == from_nothing


def test_a_puzzle_can_be_sent_to_another_process():
    tiles = Tiles(START, GOAL)
    result = tiles.solve()
    assert pickle.loads(pickle.dumps(tiles)).solve() == pickle.loads(pickle.dumps(result))


@pytest.mark.parametrize(
    "board",
    [
        "2 8 3 1 6 4 7 0 5",
        "283164705",
        "2,8,3;1,6,4;7,_,5",
        "[[2, 8, 3], [1, 6, 4], [7, 0, 5]]",
        [[2, 8, 3], [1, 6, 4], [7, 0, 5]],
    ],
)
def test_ways_to_write_a_board(board):
    assert parse_board(board).cells == (2, 8, 3, 1, 6, 4, 7, 0, 5)


def test_a_file_holds_lines_and_grids():
    text = "# boards\n1 2 3 0\n3 2 1 0\n1 2 3\n4 5 0\n\n\n12\n3_\n"
    assert [board.shape for board in read_boards(io.StringIO(text))] == [None, None, (2, 3), (2, 2)]


@pytest.mark.parametrize(
    ("board", "options", "message"),
    [
        ("1 2 2 0", {}, "2 is repeated and 3 is missing"),
        ("1 2 3 4", {}, "4 is too large and 0 is missing"),
        ("1 2 3 4 5 0", {}, "give the shape"),
        ("1 2 3 0", {"shape": (2, 3)}, "4 cells do not make a board of 2x3"),
        ("123/450", {"goal": "12/34/50"}, "shapes disagree"),
        ("1 2 3 0", {"goal": "1 0"}, "the goal has 2"),
        ("1 2 3/0", {}, "differ in length"),
        ("1 b 3 0", {}, "'b' is not a tile"),
        ([1.0, 0], {}, "whole number"),
    ],
)
def test_faults_are_named(board, options, message):
    with pytest.raises(InputError, match=message):
        Tiles(board, **options)


def test_command(cli):
    assert cli("tiles", START, "--goal", GOAL).out.endswith("moves: 5 (optimal)\n")
    ran = cli("tiles", "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0")
    assert ran.status == 1
    assert "parity" in ran.out
    ran = cli("tiles", "-", "--shape", "2x3", "--json", stdin="1 2 3 4 0 5\n2 1 3 4 5 0\n")
    assert ran.lines[0]["solution"] == [[[1, 2, 3], [4, 0, 5]], [[1, 2, 3], [4, 5, 0]]]
    assert (ran.status, ran.lines[1]) == (1, {"solution": None, "verdict": "none"})
    assert "cannot read it" in cli("tiles", "missing.txt").err
