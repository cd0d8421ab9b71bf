"""Every puzzle says why an answer is wrong, whatever it is given."""

import copy
import random
from itertools import permutations, product

import numpy as np
import pytest

from ariane import InputError, Stopped, Trace
from ariane.puzzles import Puzzle, sudoku
from ariane.puzzles.camps import Camps
from ariane.puzzles.colouring import Colouring
from ariane.puzzles.cryptarithm import Cryptarithm, letter_indices
from ariane.puzzles.french import Derivation, Tagging
from ariane.puzzles.independent_sets import IndependentSets
from ariane.puzzles.knight import KnightsTour
from ariane.puzzles.leap import Leap
from ariane.puzzles.magic import MagicCube, MagicHexagon, MagicSquare, MagicStar, UpsideDownSquare
from ariane.puzzles.maze import Maze, parse_map
from ariane.puzzles.queens import Queens
from ariane.puzzles.river import River
from ariane.puzzles.rooks import Rooks
from ariane.puzzles.route import Route
from ariane.puzzles.tables import Table
from ariane.puzzles.tiles import Tiles

PATH = [("a", "b"), ("b", "c")]
GRID = sudoku.parse("1..4..1..3..4..3")
MAZE = Maze(parse_map("S.\n#G"))
SOLVABLE = [
    *(Queens(6), Rooks(3), KnightsTour(3, 4), Table([3, 2], [1, 4]), Cryptarithm("A+A=B")),
    *(MagicSquare(3), MagicStar(6), MagicHexagon(1), MagicCube(4), UpsideDownSquare(4)),
    *(Colouring(PATH), IndependentSets(PATH, 2), Tagging("pro det/pro nom/v"), GRID),
    *(River(3, 2), Camps([1, 1]), Leap(1), Tiles("12/_3"), MAZE, Route(PATH, "a", "c")),
    Derivation("remarquable"),
]
JUNK = [
    *(True, 1.5, -7, 10**5000, float("nan"), float("inf"), 2j, "", "x", b"12", object(), len),
    *([], [[]], [None], {}, {1: 2}, {None}, iter([1]), np.zeros((2, 2)), np.array(1.5), [[[[1]]]]),
]


def name(puzzle):
    return type(puzzle).__name__


def solution_of(puzzle):
    return sudoku.solve(GRID).solution.rows if puzzle is GRID else puzzle.solve().solution


def spoilt(value, junk, chance):
    """A copy, with one part at any depth replaced."""
    if not isinstance(value, list | tuple | dict) or not value or chance.random() < 0.2:
        return junk
    value = dict(value) if isinstance(value, dict) else list(value)
    place = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[place] = spoilt(value[place], junk, chance)
    return value


@pytest.mark.parametrize("puzzle", SOLVABLE, ids=name)
def test_anything_may_be_proposed(puzzle):
    solution, chance = solution_of(puzzle), random.Random(0)
    before = copy.deepcopy(solution)
    assert (puzzle.why_wrong(solution), puzzle.is_solution(solution)) == (None, True)
    assert (puzzle.why_wrong(None), puzzle.is_solution(None)) == ("there is a solution", False)
    for junk in JUNK:
        assert puzzle.why_wrong(junk)
        for _ in range(8):
            candidate = spoilt(solution, junk, chance)
            assert puzzle.is_solution(candidate) == (puzzle.why_wrong(candidate) is None)
    assert solution == before


@pytest.mark.parametrize(
    "puzzle",
    [
        *(Queens(3), Queens(4, given=[0, 3, 1, -1]), KnightsTour(4), MagicSquare(2), River(4, 2)),
        *(Colouring(PATH, 1), Colouring([(1, 1)]), IndependentSets(PATH, 3), Tiles("21/3_")),
        *(sudoku.parse("12....3...4....."), sudoku.Grid([1, 1] + [0] * 14)),
    ],
    ids=name,
)
def test_none_is_right_where_there_is_no_solution(puzzle):
    assert (puzzle.why_wrong(None), puzzle.is_solution(None)) == (None, False)


@pytest.mark.parametrize("puzzle", [MagicStar(5), River(4, 2), sudoku.Grid.empty(3)], ids=name)
def test_none_is_not_judged_by_a_search_that_is_cut_short(puzzle):
    with pytest.raises(Stopped):
        puzzle.why_wrong(None, node_limit=1)


@pytest.mark.parametrize(
    ("puzzle", "candidate", "why"),
    [
        (Queens(4), [1, 3, 0], "the answer must have length 4, not 3"),
        (Queens(4), [1, 3, "0", 2], "the item [2] must be a whole number, not '0'"),
        (Queens(4), [1, 3, -1, 2], "column 2 has no queen"),
        (Queens(4), [2, 4, 1, 3], "column 1, row 4 is off the board"),
        (Queens(4), [1, 3, 2, 0], "column 1, row 3 and in column 2, row 2 attack each other"),
        (Rooks(2, by_row=True), [1, 1], "row 1, column 1 attack each other along a column"),
        (Rooks(2, given=[1, -1]), [0, 1], "the rook given in column 0, row 1 has moved"),
        (MagicSquare(3), [[2, 7, 6], [9, 5], [4, 3, 8]], "the item [1] must have length 3, not 2"),
        (MagicSquare(3), [[5] * 3] * 3, "5 is used twice"),
        (MagicSquare(3), [[9, 5, 1], [2, 7, 6], [4, 3, 8]], "diagonal, [9, 7, 8], adds up to 24"),
        (Table([3, 2], [1, 4]), [[2, 1], [0, 2]], "column 0, [2, 0], adds up to 2, not 1"),
        (Table([3, 2], [1, 4]), [[2, 1], [-1, 3]], "-1 is negative"),
        (Cryptarithm("A+A=B"), {"a": 2}, "the letter 'B' has no digit"),
        (Cryptarithm("A+A=B"), {"A": 0, "B": 0}, "A and B both stand for 0"),
        (Cryptarithm("A+A=B"), {"A": 2, "B": 5}, "2 + 2 = 5 is false"),
        (Cryptarithm("AB=B"), {"A": 0, "B": 5}, "A starts a word"),
        (Colouring(PATH), {"a": 1, "b": 2, "c": 2}, "'b' and 'c' both have the colour 2"),
        (Colouring(PATH, 2), {"a": 0, "b": 1, "c": 0}, "must be from 1 to 2, not 0"),
        (IndependentSets(PATH), {"b", "z"}, "there is no vertex 'z'"),
        (IndependentSets(PATH), ["b", "c"], "'b' and 'c' are joined"),
        (IndependentSets(PATH, maximal=True), ["a"], "not maximal: 'c' can join it"),
        (Tagging("la=det/pro porte=nom/v"), ["DET", "ADJ"], "porte is NOM or V, not 'ADJ'"),
        (Tagging("det/pro nom/v"), ["DET", "V"], "DET V, from word 0 on, is forbidden"),
        (KnightsTour(3, 4), list(product(range(3), range(4))), "step 1, from (0, 0) to (0, 1), is"),
        (KnightsTour(3, 4), [(0, 0), (1, 2)] * 6, "(0, 0) is used twice"),
        (GRID, GRID, "r1c2 is empty"),
        (GRID, [2] * 16, "r1c1 holds 2, but its clue is 1"),
        (GRID, [[1, 2, 2, 4], [3, 4, 1, 2], [2, 3, 4, 1], [4, 1, 2, 3]], "hold 2 in row 1"),
        (MAZE, [(1, 0), (1, 1)], "the path must begin with (0, 0), not (1, 0)"),
        (MAZE, [(0, 0), (0, 1), (1, 1)], "step 1 is illegal: no move leads from (0, 0) to (0, 1)"),
        (MAZE, [[0, 0], [1, 0]], "the path ends with (1, 0), which is not a goal"),
    ],
)
def test_the_reason(puzzle, candidate, why):
    assert why in puzzle.why_wrong(candidate)


def test_arrays_and_plain_tuples_will_do():
    assert MagicSquare(3).is_solution(np.array(MagicSquare(3).solve().solution, dtype=float))
    assert MAZE.is_solution(np.array([(0, 0), (1, 0), (1, 1)]))
    assert River(1, 1).is_solution([(0, 1, 1), (0, 0, 2), (1, 0, 1)])


def test_the_checker_agrees_with_the_model():
    boards = [list(board) for board in product(range(5), repeat=5)]
    assert list(filter(Queens(5).is_solution, boards)) == sorted(Queens(5).solutions())
    assert list(filter(Rooks(5).is_solution, boards)) == list(map(list, permutations(range(5))))


def test_a_subclass_may_define_only_is_solution():
    class Sorted(Puzzle):
        model = draw = None

        def is_solution(self, candidate):
            return sorted(candidate) == candidate

    class OffTheCorner(Queens):
        def is_solution(self, candidate):
            return super().is_solution(candidate) and candidate[0] != 0

    assert Sorted().why_wrong([1, 2]) is None
    assert Sorted().why_wrong([2, 1]) == "it breaks a rule of the puzzle"
    assert "form of a solution" in Sorted().why_wrong(3)
    assert OffTheCorner(5).why_wrong([1, 3, 0, 2, 4]) is None
    assert OffTheCorner(5).why_wrong([0, 2, 4, 1, 3]) == "it breaks a rule of the puzzle"
    assert "attack" in OffTheCorner(5).why_wrong([1] * 5)


def test_a_subclass_without_rules_accepts_nothing():
    class Lawless(Puzzle):
        model = draw = None

    with pytest.raises(NotImplementedError, match="check_rules"):
        Lawless().is_solution([1])


def test_queens_by_row(cli):
    assert cli("queens", 4, "--given", "2,0,3,-1", "--by-row").out.replace(" ", "").split() == [
        *("..Q.", "Q...", "...Q", ".Q.."),
    ]
    with pytest.raises(InputError, match="row 0, column 1 and in row 2, column 1"):
        Queens(4, given=[1, -1, 1, -1], by_row=True)
    Queens(4, by_row=True).count(method="naive", trace=(trace := Trace()))
    assert "ligne 2 sans case libre" in trace.render("text", lang="fr")
    assert trace.render("svg")


@pytest.mark.parametrize("n", [4, 6])
def test_purge_counts_the_candidates_that_it_tests(n):
    def tests(lists):
        total = 0
        for row in lists[0] if lists else ():
            later = enumerate(lists[1:], 1)
            kept = [[r for r in rows if abs(r - row) not in (0, d)] for d, rows in later]
            total += sum(map(len, lists[1:])) + tests(kept)
        return total

    assert Queens(n).count(method="purge").stats.tests == tests([range(n)] * n)


def test_a_dictionary_of_letters():
    assert letter_indices("OASIS", "soleil", "MIRAGE") == dict(
        zip("OASILEMRG", range(9), strict=True)
    )


def test_the_words_stand_above_their_tags(cli):
    assert (
        cli("french", "tags", "il=pro la = det/pro porte=nom/v").out == "il  la  porte\nPRO PRO V\n"
    )
    Tagging("il=pro la=det/pro porte=nom/v").solve(trace=(trace := Trace()))
    assert "porte" in trace.render("svg")


def test_a_last_candidate_is_drawn_as_its_queen():
    assert Queens(4).draw([[1], [3], [0], [2]]).rows == Queens(4).draw([1, 3, 0, 2]).rows


def test_an_answer_may_be_written_as_the_puzzle_was():
    tiles = Tiles([[1, 2, 3], [4, 0, 5]])
    assert tiles.why_wrong([[[1, 2, 3], [4, 0, 5]], np.array([[1.0, 2, 3], [4, 5, 0]])]) is None
    assert tiles.why_wrong(["123/4_5", "123/45_"]) is None
    assert "must begin" in tiles.why_wrong([[[1, 2], [3, 4], [0, 5]], "123/45_"])
    assert "must begin" in tiles.why_wrong(["12/34/_5", "12/34/5_"])
    assert "illegal" in tiles.why_wrong(["123/4_5", [[1, 2, 3], [5, 4, 0]]])
    assert Derivation("déformer").why_wrong(["Déformer", "déforme", "forme"]) is None
    assert Tagging("pro det/pro nom/v").why_wrong(["pro", "pro", "v"]) is None
