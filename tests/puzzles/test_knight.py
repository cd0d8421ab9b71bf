from itertools import product

import pytest

from ariane import Status
from ariane.puzzles.knight import KnightsTour, puzzle
from tests.support import Recorder


@pytest.mark.parametrize(
    ("rows", "columns", "tours"),
    [
        (1, 1, 1),
        (3, 3, 0),
        (3, 4, 16),
        (3, 7, 104),
        (8, 3, 792),
        (4, 4, 0),
        (4, 5, 164),
        (6, 4, 1488),
        (5, 5, 1728),
    ],
)
def test_known_counts(rows, columns, tours):
    puzzle = KnightsTour(rows, columns)
    listed = list(puzzle.solutions())
    assert puzzle.count() == len(set(map(tuple, listed))) == len(listed) == tours
    assert all(map(puzzle.is_solution, listed))
    assert KnightsTour(rows, columns, closed=True).count() == 0
    symmetries = min(8 if rows == columns else 4, rows * columns)
    assert KnightsTour(rows, columns, distinct=True).count() == tours // symmetries
    assert (
        KnightsTour(rows, columns, distinct=True).count(method="propagate") == tours // symmetries
    )


def test_counts_by_start():
    counts = [KnightsTour(5, start=square).count() for square in product(range(3), repeat=2)]
    assert counts == [304, 0, 56, 0, 56, 0, 56, 0, 64]
    assert KnightsTour(5, start=(2, 2), distinct=True).count() == 8
    assert KnightsTour(5).count(limit=1000) == 1000


def test_closed_tours_count_once_for_each_start_and_direction():
    assert KnightsTour(5, 6, closed=True, start=(1, 2)).count() == 2 * 8
    assert KnightsTour(3, 10, closed=True).count() == 2 * 16 * 30
    assert KnightsTour(3, 10, closed=True).count(method="propagate") == 2 * 16 * 30


def test_narrow_boards_are_counted_without_listing():
    for start, closed, distinct in product([(0, 0), (1, 2)], (False, True), (False, True)):
        puzzle = KnightsTour(3, 10, start=start, closed=closed, distinct=distinct)
        assert puzzle.count() == puzzle.count(method="propagate")
    assert KnightsTour(40, 3).count() == KnightsTour(3, 40).count() > 10**19


@pytest.mark.parametrize(("rows", "columns"), [(3, 4), (7, 3), (3, 8), (4, 5), (5, 4)])
def test_a_sweep_counts_from_every_start(rows, columns):
    for start in product(range(rows), range(columns)):
        puzzle = KnightsTour(rows, columns, start=start)
        assert puzzle.count() == puzzle.count(method="propagate"), start


def test_what_is_called_impossible_is_so():
    for rows, columns in [(2, 5), (3, 6), (3, 8), (4, 5), (6, 4)]:
        puzzle = KnightsTour(rows, columns, closed=True)
        assert puzzle.obstacle
        assert puzzle.model()[0].count() == 0


@pytest.mark.parametrize("rows", range(3, 8))
def test_every_start_that_is_not_ruled_out_has_a_tour(rows):
    for columns in range(9, 14):
        for start, closed in product(product(range(rows), range(0, columns, 3)), (False, True)):
            puzzle = KnightsTour(rows, columns, start=start, closed=closed)
            assert puzzle.obstacle or puzzle.is_solution(puzzle.solve().solution)


@pytest.mark.parametrize(("rows", "columns"), [(100, 100), (51, 49), (3, 501), (300, 4), (5, 200)])
def test_large_boards(rows, columns):
    puzzle = KnightsTour(rows, columns, start=(2, 0))
    assert puzzle.is_solution(puzzle.solve().solution)
    assert puzzle.solve(node_limit=10).status is Status.STOPPED


def test_the_checker():
    tour = KnightsTour(5).solve().solution
    assert not KnightsTour(5, closed=True).is_solution(tour)
    assert not KnightsTour(5).is_solution(tour[1:] + tour[:1])
    assert not KnightsTour(5, start=tour[-1]).is_solution(tour)


def test_a_trace_can_be_drawn():
    heard, puzzle = Recorder(room=40), KnightsTour(6)
    assert puzzle.is_solution(puzzle.solve(trace=heard).solution)
    assert all(heard.draw(node.state).svg() for node in heard.nodes if node.state is not None)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("101 --closed", 1, "even number of squares"),
        ("4x50 --closed", 1, "4 squares wide"),
        ("9 --from 0,1", 1, "colour of the corners"),
        ("4x30 --from 1,0", 1, "outer lines"),
        ("2x9", 1, "cannot reach"),
        ("3x6", 1, "No solution"),
        ("8 --from 8,0", 2, "at most 7"),
        ("8 --from 3", 2, "a row and a column"),
        ("8by8", 2, "not a size"),
        ("0", 2, "at least 1"),
        ("5000", 2, "at most 1,000,000"),
        ("5x6 --closed --from 2,3 --json", 0, '{"solution": [[2, 3], '),
    ],
)
def test_the_command(cli, arguments, status, message):
    ran = cli("knight", *arguments.split())
    assert ran.status == status
    assert message in ran.out + ran.err


@pytest.mark.parametrize("rules", [{}, {"closed": True}, {"start": (1, 39)}])
def test_the_count_of_a_long_board_is_extrapolated(rules, monkeypatch):
    monkeypatch.setitem(puzzle._SAMPLE_LENGTHS, 3, (14, 20, 28))
    tour = KnightsTour(3, 40, **rules)
    estimate, count = tour.estimate(), tour.count()
    assert not estimate.exact
    assert count / 3 < estimate.solutions < count * 3
    assert KnightsTour(3, 300_000, closed=True).estimate().solutions.bit_length() > 400_000
