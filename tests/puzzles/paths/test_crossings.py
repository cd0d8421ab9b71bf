"""The river, the base camps and the mini-taquin."""

from itertools import permutations, product

import pytest

from ariane import Status, search
from ariane.puzzles.camps import Camps
from ariane.puzzles.leap import HEURISTICS, Leap
from ariane.puzzles.river import River, loads
from tests.support import Recorder

# For N from 1 and K from 1: the fewest crossings and the number of ways, or 0 if there is none.
CROSSINGS = [
    [(2, 1), (2, 1), (2, 1), (2, 1), (2, 1)],
    [0, (2, 1), (2, 1), (2, 1), (2, 1)],
    [0, (5, 1), (2, 1), (2, 1), (2, 1)],
    [0, 0, (5, 4), (2, 1), (2, 1)],
    [0, 0, (5, 1), (5, 12), (2, 1)],
    [0, 0, 0, (5, 5), (5, 26)],
    [0, 0, 0, (5, 1), (5, 12)],
    [0, 0, 0, (7, 1), (5, 5)],
]


def test_river_table():
    for n, k in product(range(1, 9), range(1, 6)):
        river = River(n, k)
        result = river.solve()
        assert ((result.cost, river.count()) if result else 0) == CROSSINGS[n - 1][k - 1]
        assert all(river.is_solution(path) for path in river.solutions())


def test_loads():
    assert loads(3) == [(0, 3), (0, 2), (0, 1), (1, 1), (1, 0), (2, 1), (2, 0), (3, 0)]
    assert loads(4)[4:] == [(1, 1), (2, 2), (1, 0), (2, 1), (2, 0), (3, 1), (3, 0), (4, 0)]
    assert [len(loads(k)) for k in range(1, 7)] == [2, 5, 8, 12, 16, 21]


def test_the_depth_first_run(cli):
    assert (
        "run: 0(0 4)1 1(0 1)2 2(2 2)1 3(1 1)2 4(4 1)1 5(4 0)2\n"
        in cli("river", 4, 3, "--narrate").out
    )
    result, entered = River(3, 2).depth_first_run()
    assert result.solution == River(3, 2).solve().solution
    assert entered.count((3, (0, 0, 2))) == 2
    assert River(4, 2).depth_first_run()[0].status is Status.NONE


@pytest.mark.parametrize(
    ("capacity", "round_trip", "days"),
    [(3, False, 15), (4, False, 7), (5, False, 5), (3, True, None), (4, True, 32), (5, True, 24)],
)
def test_camps_table(capacity, round_trip, days):
    result = Camps([1, 1, 1, 2], capacity, round_trip=round_trip).solve()
    assert (result.status, result.cost) == (Status.OPTIMAL if days else Status.NONE, days)


def plain_days(legs, capacity, round_trip, most):
    """The rules one ration at a time, with at most `most` rations at a camp."""

    def successors(state):
        camp, pack, stocks, reached = state
        for change in (-1, 1):
            left = stocks[camp] - change * bool(camp)
            if 0 <= pack + change <= capacity and 0 <= left <= most:
                yield (camp, pack + change, (*stocks[:camp], left, *stocks[camp + 1 :]), reached), 0
            if 0 <= (there := camp + change) <= len(legs) and pack >= (d := legs[min(camp, there)]):
                yield (there, pack - d, stocks, reached or there == len(legs)), d

    start = (0, 0, (0,) * (len(legs) + 1), False)
    return search.uniform_cost(start, successors, lambda s: s[3] and not (round_trip and s[0])).cost


def test_camps_agree_with_the_plain_rules():
    for legs in ([2], [1, 2], [2, 1], [1, 3], [2, 2], [1, 1, 1], [1, 2, 1]):
        for capacity, round_trip in product(range(1, 6), (False, True)):
            camps = Camps(legs, capacity, round_trip=round_trip)
            expected = plain_days(legs, capacity, round_trip, 30 if len(legs) < 3 else 9)
            result = camps.solve()
            if result and max(max(state.food) for state in result.solution) > 9 and len(legs) == 3:
                continue
            assert result.cost == expected


def test_a_long_expedition_is_planned_without_wandering():
    result = Camps([1] * 8, 3).solve(node_limit=5000)
    # The last three legs are walked once; each leg below is walked three times as often.
    assert result.cost == 3 + sum(3**leg for leg in range(1, 6))


@pytest.mark.parametrize(
    ("n", "moves", "states"),
    [(1, 3, 6), (2, 5, 30), (3, 10, 140), (4, 16, 630), (5, 24, 2772), (6, 33, 12012)],
)
def test_leap_table(n, moves, states):
    leap = Leap(n)
    assert leap.solve().cost == 2 * n * (n + 1)
    assert Leap(n, fewest_moves=True).solve().cost == moves
    assert search.uniform_cost(leap.start, leap.successors, "").stats.nodes == states


@pytest.mark.parametrize("heuristic", HEURISTICS)
@pytest.mark.parametrize("fewest_moves", [False, True])
def test_leap_claims_optimality_only_with_an_admissible_heuristic(heuristic, fewest_moves):
    leap = Leap(4, fewest_moves=fewest_moves, heuristic=heuristic)
    report = search.check_heuristic(leap.start, leap.successors, leap.is_goal, leap.heuristic)
    assert report.admissible or not leap.admissible
    assert leap.solve().status is (Status.OPTIMAL if leap.admissible else Status.SOLVED)
    weighted = leap.solve(weight=3)
    assert weighted.status is Status.SOLVED
    assert leap.is_solution(weighted.solution)


def test_the_distance_overestimates():
    assert [
        Leap(2, heuristic="distance").heuristic(row) for row in ("W_WBB", "_BBWW", "BWB_W")
    ] == [
        2,
        6,
        6,
    ]


def test_leap_within_a_depth(cli):
    assert len(Leap(3).solve_within(25).solution) <= 26
    assert cli("leap", 3, "--depth", 9).status == 3
    assert cli("leap", 3, "--depth", 10, "--json").summary["status"] == "solved"


@pytest.mark.parametrize("puzzle", [River(3, 2), Camps([1, 1, 2], 3), Leap(2)])
def test_every_method_gives_a_solution_and_a_drawn_tree(puzzle):
    least = puzzle.solve().cost
    for method in puzzle.methods:
        trace = Recorder()
        result = puzzle.solve(method=method, trace=trace)
        assert puzzle.is_solution(result.solution)
        assert result.cost == least or result.status is Status.SOLVED
        assert trace.nodes[1].label == puzzle.describe(puzzle.start, trace.nodes[1].state)
    assert result.solution._repr_svg_().startswith("<svg")


def test_a_state_of_several_lines_stays_in_its_column():
    class TallCamps(Camps):
        def draw_state(self, state):
            return f"camp\nnumber {state.camp}"

    puzzle = TallCamps([1], 1)
    assert puzzle.draw(puzzle.solve().solution).splitlines() == [
        "0  camp",
        "   number 0",
        "1  camp       A0 → A1 carrying 1",
        "   number 1",
    ]


def test_commands(cli):
    assert cli("river", 6, 5, "--count").out == "26\n"
    assert cli("river", 3, 2, "--json").solutions[0][-1] == [3, 0, 2]
    assert cli("camps").out.endswith("days: 15 (optimal)\n")
    assert cli("leap", 4, "--json").summary["cost"] == 40
    assert [cli(*line.split()).status for line in ("river 4 2", "camps --return")] == [1, 1]
    for line in ("river 0 2", "camps --legs 1,0", "leap 0", "leap 2 --weight -1"):
        assert cli(*line.split()).status == 2


def test_matching_pairs_the_pieces_in_order():
    leap = Leap(3)
    for row in map("".join, set(permutations(leap.start))):
        cells, homes = (sorted(range(7), key=text.__getitem__) for text in (row, "WWW_BBB"))
        assert leap.heuristic(row) == sum(
            abs(a - b) for a, b in zip(cells[:6], homes, strict=False)
        )


def test_a_method_that_counts_steps_pays_the_cheaper_of_parallel_moves():
    class Ferry(Leap):
        def successors(self, state):
            return [
                (child, cost + toll) for child, cost in super().successors(state) for toll in (0, 9)
            ]

    assert Ferry(1).solve(method="bfs").cost == Leap(1).solve(method="bfs").cost
