import pickle
from itertools import product

import pytest

from ariane import InputError, Status
from ariane.puzzles import magic
from ariane.puzzles.magic import MagicCube, MagicHexagon, MagicSquare, MagicStar, UpsideDownSquare
from tests.support import Recorder


def rows(text):
    return [list(map(int, row.split())) for row in text.split("/")]


@pytest.mark.parametrize(
    ("figure", "n", "options", "count", "classes"),
    [
        (MagicSquare, 1, {}, 1, 1),
        (MagicSquare, 3, {}, 8, 1),
        (MagicSquare, 4, {}, 7040, 880),
        (MagicStar, 5, {}, 0, 0),
        (MagicStar, 6, {}, 960, 80),
        (MagicStar, 7, {}, 1008, 72),
        (MagicStar, 8, {}, 1792, 112),
        (MagicStar, 6, {"ring": True}, 72, 6),
        (MagicStar, 7, {"ring": True}, 0, 0),
        (MagicHexagon, 1, {}, 1, 1),
        (MagicHexagon, 3, {}, 12, 1),
        (MagicCube, 3, {}, 192, 4),
        (UpsideDownSquare, 3, {"leading_zeros": True}, 0, 0),
        (UpsideDownSquare, 4, {}, 1152, 144),
    ],
)
def test_known_counts(figure, n, options, count, classes):
    assert figure(n, **options).count() == count
    if count < 1500:
        assert figure(n, **options).count(method="propagate") == count
    puzzle = figure(n, **options, distinct=True)
    solutions = list(puzzle.solutions())
    assert len(solutions) == classes
    assert all(map(puzzle.is_solution, solutions))
    images = getattr(puzzle, "images", magic.symmetries)
    assert len({str(image) for solution in solutions for image in images(solution)}) == count
    assert all(puzzle.is_solution(image) for first in solutions[:1] for image in images(first))


@pytest.mark.parametrize(
    ("arguments", "first"),
    [
        ("square 3", "2 7 6 / 9 5 1 / 4 3 8"),
        ("square 4", "1 2 15 16 / 12 14 3 5 / 13 7 10 4 / 8 11 6 9"),
        ("square 3 --construct", "4 9 2 / 3 5 7 / 8 1 6"),
        ("square 5", "11 24 7 20 3 / 4 12 25 8 16 / 17 5 13 21 9 / 10 18 1 14 22 / 23 6 19 2 15"),
        ("star 6 --ring", "1 2 7 8 5 3 / 12 6 10 4 11 9"),
        ("hexagon 3", "3 17 18 / 19 7 1 11 / 16 2 5 6 9 / 12 4 8 14 / 10 13 15"),
    ],
)
def test_first_solutions(cli, arguments, first):
    assert cli("magic", *arguments.split(), "--json").solutions == [rows(first)]


def test_the_first_cube():
    assert MagicCube(3).solve().solution[0] == rows("1 15 26 / 17 19 6 / 24 8 10")


@pytest.mark.parametrize("puzzle", [MagicSquare(4), MagicStar(7), MagicHexagon(), MagicCube()])
def test_checkers_notice_any_swap(puzzle):
    numbers = puzzle.solve().solution
    while isinstance(numbers[0], list):
        numbers = [inner for item in numbers for inner in item]
    assert puzzle.is_solution(puzzle.decode(numbers))
    for cell in range(1, puzzle.size):
        swapped = list(numbers)
        swapped[0], swapped[cell] = swapped[cell], swapped[0]
        assert not puzzle.is_solution(puzzle.decode(swapped))
    assert not puzzle.is_solution([numbers])


def test_constructions():
    for n in [1, *range(3, 43)]:
        assert MagicSquare(n).is_solution(magic.construct(n))
    for n in range(4, 16):
        assert MagicCube(n).is_solution(MagicCube(n).solve().solution)
    with pytest.raises(InputError, match="odd order"):
        magic.bachet(4)
    with pytest.raises(InputError, match="order 2"):
        magic.construct(2)


def test_a_searched_square_of_order_seven():
    result = MagicSquare(7).solve(method="propagate")
    assert MagicSquare(7).is_solution(result.solution)
    assert result.stats.nodes > 0


def test_given_cells_keep_only_their_own_symmetries():
    corner = rows("1 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0")
    assert MagicSquare(4, given=corner).count() == 416
    assert MagicSquare(4, given=corner, distinct=True).count() == 208
    assert MagicSquare(3, given=rows("0 9 0 / 0 0 0 / 0 0 0"), distinct=True).count() == 1
    assert MagicSquare(3, given=rows("0 0 0 / 0 0 0 / 0 3 8"), distinct=True).count() == 1


def test_given_cells_from_a_file_or_the_line(cli, tmp_path):
    (tmp_path / "square.csv").write_text("2.0;;\r\n;;1;\r\n;;\r\n")
    for given in (tmp_path / "square.csv", "2 . ./. . 1/0 0 0"):
        ran = cli("magic", "square", 3, "--given", given, "--all", "--json")
        assert ran.solutions == [rows("2 7 6 / 9 5 1 / 4 3 8")]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("1 1 ./. . ./. . .", "1 is given twice"),
        ("10 . ./. . ./. . .", "line 1: a square of order 3 holds 1 to 9, not 10"),
        ("1 ./. . ./. . .", "needs 3 cells here, not 2"),
        ("1 ./. .", "the order is 3 but 2 rows"),
        ("absent.txt", "cannot read"),
    ],
)
def test_bad_given_cells(cli, given, message):
    ran = cli("magic", "square", 3, "--given", given)
    assert ran.status == 2
    assert message in ran.err


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("square 2", "a number twice"),
        ("square 3 --given 1,2,0/0,0,0/0,0,0", "row 0 cannot be completed to 15"),
        ("cube 2", "a number twice"),
        ("hexagon 4", "7 rows cannot share"),
        ("star 9 --ring", "at least 45"),
        ("upside-down 5", "only 16 numbers"),
    ],
)
def test_impossible_figures_say_why(cli, arguments, reason):
    ran = cli("magic", *arguments.split())
    assert ran.status == 1
    assert reason in ran.out
    counted = cli("magic", *arguments.split(), "--count")
    assert (counted.status, counted.out) == (0, "0\n")
    assert reason in counted.err


def test_offset_diagonals():
    pandiagonal = rows("1 8 13 12 / 14 11 2 7 / 4 5 16 9 / 15 10 3 6")
    assert {magic.diagonal_sums(pandiagonal, k) for k in range(-4, 5)} == {(34, 34)}
    assert magic.diagonal_sums(rows("1 2 4 / 8 16 32 / 64 128 256"), 1) == (98, 161)


def test_upside_down_squares():
    printed = rows("96 61 89 68 / 88 69 91 66 / 61 86 68 99 / 69 98 66 81")
    assert UpsideDownSquare(4, repeats=True).is_solution(printed)
    assert not UpsideDownSquare(4).is_solution(printed)
    assert str(UpsideDownSquare(4).draw(printed)).endswith("sum 314, upside down 272")
    assert UpsideDownSquare(4, leading_zeros=True).count() == 28800
    for puzzle in (UpsideDownSquare(5, leading_zeros=True), UpsideDownSquare(6, digits=3)):
        assert puzzle.is_solution(puzzle.solve().solution)


def test_upside_down_repeats_against_brute_force():
    puzzle = UpsideDownSquare(3, digits=1, leading_zeros=True, repeats=True)
    lines = list(product([0, 1, 6, 8, 9], repeat=3))
    level = [(a, b) for a, b in product(lines, lines) if sum(a) == sum(b)]
    squares = [
        [list(a), list(b), [sum(a) - x - y for x, y in zip(a, b, strict=True)]] for a, b in level
    ]
    assert sorted(puzzle.solutions()) == [s for s in squares if puzzle.is_solution(s)]


@pytest.mark.parametrize(
    "puzzle", [MagicSquare(5), MagicStar(6), MagicHexagon(), MagicCube(), UpsideDownSquare(4)]
)
def test_traces_and_solutions_can_be_drawn(puzzle):
    heard = Recorder(room=30)
    result = puzzle.solve(trace=heard)
    assert result.status is Status.SOLVED
    assert all(heard.draw(node.state).svg() for node in heard.nodes if node.state is not None)
    assert result.solution._repr_svg_().startswith("<svg")
    assert pickle.loads(pickle.dumps((puzzle, result.solution)))[1] == result.solution


@pytest.mark.parametrize("tips", [10, 11, 50, 77, 200])
def test_large_stars_take_few_nodes(tips):
    star = MagicStar(tips, distinct=tips < 60)
    solution = star.solve(node_limit=300 * tips).solution
    assert star.is_solution(solution)
    assert not star.distinct or solution == min(star.images(solution))
