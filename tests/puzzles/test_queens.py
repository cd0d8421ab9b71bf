import json
import random
import threading
from itertools import permutations

import pytest

from ariane import Status, Stopped
from ariane._core import queens as kernel
from ariane.base.budget import Budget
from ariane.puzzles.queens import Queens, attack_graph, can_place, purge
from ariane.puzzles.queens.counting import counted, refined_to, split
from ariane.puzzles.rooks import Rooks
from tests.support import Recorder, both_kernels

ALL = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512]
CLASSES = [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955]


def brute_force(n):
    return [
        list(rows)
        for rows in permutations(range(n))
        if all(abs(rows[a] - rows[b]) != a - b for a in range(n) for b in range(a))
    ]


def class_of(board):
    last, squares, images = len(board) - 1, set(enumerate(board)), []
    for _ in range(4):
        squares = {(row, last - column) for column, row in squares}
        images += [sorted(squares), sorted((row, column) for column, row in squares)]
    return tuple(min(images))


@pytest.mark.parametrize("n", range(1, 17))
@both_kernels
def test_known_counts(n):
    assert Queens(n).count() == ALL[n - 1]
    assert Queens(n, distinct=True).count() == CLASSES[n - 1]


@pytest.mark.parametrize("method", Queens.methods)
def test_every_method_lists_what_brute_force_does(method):
    for n in range(1, 8):
        boards = brute_force(n)
        assert sorted(Queens(n).solutions(method=method)) == boards
        distinct = list(Queens(n, distinct=True).solutions(method=method))
        assert sorted(map(class_of, distinct)) == sorted(set(map(class_of, boards)))


@pytest.mark.parametrize("method", Queens.methods)
@both_kernels
def test_completions(method):
    chance, boards = random.Random(1), brute_force(7)
    for _ in range(12):
        given = [row if chance.random() < 0.2 else -1 for row in chance.choice(boards)]
        kept = [b for b in boards if all(g in (-1, r) for g, r in zip(given, b, strict=True))]
        assert sorted(Queens(7, given=given).solutions(method=method)) == kept
        assert Queens(7, given=given).count(method=method) == len(kept)
        classes = Queens(7, given=given, distinct=True).count(method=method)
        assert classes == len(set(map(class_of, kept)))
    assert Queens(4, given=[0, -1, -1, -1]).solve(method=method).status is Status.NONE


@pytest.mark.parametrize(
    ("n", "tests", "purged", "wiped", "first"),
    [
        (4, 60, 16, 16, "1302"),
        (5, 220, 53, 53, "02413"),
        (6, 894, 152, 130, "135024"),
        (8, 15720, 2056, 1724, "04752613"),
        (10, 348150, 35538, 27832, "0257948136"),
    ],
)
def test_the_work_of_the_textbook_methods(cli, n, tests, purged, wiped, first):
    lines = cli("queens", n, "--count", "--compare", "--json").lines[:-1]
    stats = {line["method"]: line["stats"] for line in lines}
    assert {line["count"] for line in lines} == {ALL[n - 1]}
    assert (stats["naive"]["tests"], stats["naive"]["nodes"]) == (tests, purged)
    assert (stats["purge"]["nodes"], stats["wipe-out"]["nodes"]) == (purged, wiped)
    assert cli("queens", n, "--json").solutions == [list(map(int, first))]


@both_kernels
def test_the_kernel_counts_any_restriction():
    chance, boards = random.Random(2), brute_force(8)
    for _ in range(300):
        masks = [255, 255, chance.randrange(256) | chance.randrange(256), 1 << chance.randrange(8)]
        rows = chance.choices(masks, weights=[3, 3, 3, 1], k=8)
        fitting = [b for b in boards if all(m >> r & 1 for m, r in zip(rows, b, strict=True))]
        assert kernel.count(rows, 999, Budget())[0] == len(fitting)


@both_kernels
def test_the_widest_board_of_the_kernel():
    given = [row if column % 3 else -1 for column, row in enumerate(Queens(32).solve().solution)]
    assert Queens(32, given=given).count() == Queens(32, given=given).count(method="wipe-out") > 0


@pytest.mark.parametrize("at_least", [1, 700, 10**6])
@pytest.mark.parametrize(("given", "expected"), [([-1] * 9, 352), ([3] + [-1] * 7, 18)])
@both_kernels
def test_parts_survive_json_and_add_up(given, expected, at_least):
    parts = json.loads(json.dumps(refined_to(list(split(given)), at_least)))
    assert sum(counted([part], Budget()) for part in parts) == expected


@pytest.mark.parametrize("n", [14, 15, 33, 1000, 20_000])
def test_large_boards(n):
    assert Queens(n).is_solution(Queens(n).solve().solution)
    given = [-1] * n
    given[3], given[n // 2] = 0, n - 1
    assert Queens(n, given=given).is_solution(Queens(n, given=given).solve(seed=3).solution)


@both_kernels
def test_limits():
    assert Queens(18).count(limit=1000) == 1000
    assert Queens(8, distinct=True).count(limit=5) == 5
    assert Queens(8, distinct=True).count(limit=50) == 12
    assert Queens(40).count(limit=3) == 3
    with pytest.raises(Stopped) as stop:
        Queens(20).count(node_limit=100_000)
    assert stop.value.stats.nodes == 100_000
    cancel = threading.Event()
    threading.Timer(0.05, cancel.set).start()
    with pytest.raises(Stopped, match="cancel"):
        Queens(26).count(cancel=cancel)
    for method in Queens.methods[1:]:
        assert Queens(30).solve(method=method, node_limit=5).status is Status.STOPPED


@pytest.mark.parametrize("method", Queens.methods)
def test_a_trace_shows_the_search(method):
    heard = Recorder()
    count = Queens(6).count(method=method, trace=heard)
    assert count == heard.count("solution") == 4
    assert len(heard.nodes) - count.stats.nodes in (0, 1)  # the root may be no placement
    assert heard.count("failure") == count.stats.failures
    drawings = [str(heard.draw(node.state)) for node in heard.nodes if node.outcome == "solution"]
    assert {drawing.count("Q") for drawing in drawings} == {6}
    assert Queens(6).count(method=method, trace=Recorder(room=3)).stats.nodes == count.stats.nodes


def test_building_blocks():
    assert purge([[2], [0], [1, 3], [0, 1, 3]], 1, 0) == [[2], [0], [3], [1, 3]]
    graph = attack_graph(4)
    assert sum(map(len, graph.values())) == 2 * 76
    for row in range(4):
        assert can_place([1, -1, -1, -1], 2, row) == ((2, row) not in graph[0, 1])
    assert not Queens(4).is_solution([0, 1, 2, 3])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("0", "at least 1"),
        ("4 --given 0,1,-1,-1", "column 0, row 0 and in column 1, row 1"),
        ("4 --given 1,3", "4 columns but 2"),
        ("4 --given 4,-1,-1,-1", "at most 3"),
        ("4 --given a", "'a'"),
        ("6000 --count", "at most 5,000 queens"),
    ],
)
def test_bad_input(cli, arguments, message):
    ran = cli("queens", *arguments.split())
    assert ran.status == 2
    assert message in ran.err


def test_the_command(cli):
    assert cli("queens", 4, "--given", "2,0,-1,-1", "--json").solutions == [[2, 0, 3, 1]]
    assert (cli("queens", 3).status, cli("queens", 3, "--count").status) == (1, 0)
    assert cli("queens", 24, "--count", "--timeout", 0.01).status == 3


@pytest.mark.parametrize("n", range(1, 8))
def test_rooks(n):
    boards = list(map(list, permutations(range(n))))
    classes = len(set(map(class_of, boards)))
    assert sorted(Rooks(n).solutions()) == boards
    assert Rooks(n).count() == len(boards)
    assert Rooks(n, distinct=True).count() == classes
    assert Rooks(n, distinct=True).count(method="propagate") == classes


def test_rooks_with_some_given(cli):
    assert cli("rooks", 4, "--given", "2,-1,-1,-1", "--count").out == "6\n"
    assert cli("rooks", 3, "--given", "1,1,-1").status == 2
    assert Rooks(300).is_solution(Rooks(300).solve().solution)
