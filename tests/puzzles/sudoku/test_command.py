import io

import pytest

from ariane.puzzles import sudoku
from tests.support import ROOT

PUZZLE = "250030901010004000407000208005200000000098100040003000000360072070000003903000604"
SOLUTION = "258736941619824357437915268395271486762498135841653729184369572576142893923587614"
NONE, CLASH, EMPTY = "256" + PUZZLE[3:], "252" + PUZZLE[3:], "." * 81
ROWS = sudoku.parse(SOLUTION).rows


def test_one_grid_is_drawn(cli):
    for source in (PUZZLE, ROOT / "examples/sudoku.txt"):
        ran = cli("sudoku", "solve", source, "--unique")
        assert (ran.status, ran.out) == (0, f"{sudoku.parse(SOLUTION)}\n")
    assert cli("sudoku", "solve", PUZZLE, "--format", "course").out.startswith("3\n2 5 8 7")
    assert cli("sudoku", "solve", PUZZLE, "--json").solutions == [ROWS]


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ([NONE], 1, "No solution"),
        ([NONE, "--count"], 0, "0"),
        ([EMPTY, "--unique"], 1, "Several solutions"),
        (["." * 16, "--count"], 0, "288"),
        (["." * 16, "--limit", "2"], 0, "2 solutions"),
        ([EMPTY, "--count", "--timeout", "0.01"], 3, "time limit"),
        ([PUZZLE, "--compare"], 0, "13413"),
        ([CLASH], 2, "r1c1 and r1c3"),
        ([CLASH, "--unique"], 2, "r1c1 and r1c3"),
        ([PUZZLE[:-1]], 2, "80 cells"),
        ([PUZZLE, "--box", "2x3"], 2, "do not fit"),
        (["absent.txt"], 2, "no such file"),
        (["grids-20240101120000.txt"], 2, "no such file"),
        ([PUZZLE, "--unique", "--limit", "1"], 2, "does not go with"),
        ([PUZZLE, "--tree", "-"], 0, "uses the method propagate"),
    ],
)
def test_solve(cli, arguments, status, said):
    ran = cli("sudoku", "solve", *arguments)
    assert ran.status == status
    assert said in ran.out + ran.err


def test_a_batch_gets_a_line_for_each_grid(cli):
    text = "\n".join([PUZZLE, NONE, EMPTY, PUZZLE])
    ran = cli("sudoku", "solve", "-", "--unique", stdin=text)
    assert (ran.status, ran.out.split()) == (1, [SOLUTION, "none", "multiple", SOLUTION])
    ran = cli("sudoku", "solve", "-", "--unique", "--json", stdin=text)
    assert ran.solutions == [ROWS, None, None, ROWS]
    assert [line.get("verdict") for line in ran.lines] == [None, "none", "multiple", None, None]
    assert ran.summary["count"] == 2


def test_a_bad_line_does_not_end_a_batch(cli):
    text = "\n".join([PUZZLE[1:], PUZZLE, PUZZLE, CLASH, PUZZLE + "1", PUZZLE])
    ran = cli("sudoku", "solve", "-", stdin=text)
    assert ran.status == 2
    assert ran.out.split() == ["invalid", SOLUTION, SOLUTION, "none", "invalid", SOLUTION]
    assert [line.split(", ")[1][:6] for line in ran.err.splitlines()] == [
        "line 1",
        "line 4",
        "line 5",
    ]


def test_a_stopped_batch_keeps_its_answers(cli):
    ran = cli("sudoku", "solve", "-", "--node-limit", 20, "--json", stdin=f"{PUZZLE}\n" * 50)
    assert (ran.status, ran.summary["status"]) == (3, "stopped")
    assert ran.solutions == [ROWS] * ran.summary["count"] != []


def test_explain_and_grade(cli):
    ran = cli("sudoku", "explain", PUZZLE)
    assert f"Level: {sudoku.grade(PUZZLE)}" in ran.out
    assert cli("sudoku", "explain", PUZZLE, "--hint").out == f"{sudoku.hint(PUZZLE)}\n"
    (steps,) = cli("sudoku", "explain", PUZZLE, "--json").solutions
    placed = [entry for step in steps for entry in step["placed"]]
    assert len(placed) == PUZZLE.count("0")
    assert all(ROWS[row][column] == value for row, column, value in placed)
    assert cli("sudoku", "explain", EMPTY).status == 1
    graded = cli("sudoku", "grade", "-", stdin=f"{PUZZLE}\n{EMPTY}")
    assert graded.out.split() == [sudoku.grade(PUZZLE), "multiple"]


def test_generate(cli):
    expected = [puzzle.grid for puzzle in sudoku.generate_many(3, level="easy", seed=4)]
    arguments = ["sudoku", "generate", "-n", 3, "--level", "easy", "--seed", 4]
    assert cli(*arguments).out.split() == [grid.line() for grid in expected]
    assert cli(*arguments, "--json").solutions == [grid.rows for grid in expected]
    unseeded = cli("sudoku", "generate")
    assert cli("sudoku", "generate", "--seed", unseeded.err.split()[-1]).out == unseeded.out
    assert cli("sudoku", "generate", "--box", 2, "--level", "extreme").status == 2
    assert cli("sudoku", "generate", "--title", "Mine").status == 2


@pytest.mark.parametrize("box", ["2x3", "3x2", "4x2"])
def test_generated_puzzles_are_read_back_with_their_boxes(cli, box):
    written = cli("sudoku", "generate", "-n", 2, "--box", box, "--clues", 30, "--seed", 1).out
    made = sudoku.generate_many(2, box, clues=30, seed=1)
    assert list(sudoku.read(io.StringIO(written))) == [puzzle.grid for puzzle in made]


def test_a_table_without_puzzles_is_not_taken_for_boxes(cli):
    assert (
        "line 2: this line holds no grid"
        in cli("sudoku", "solve", "-", stdin="id,puzzle\n1,\n").err
    )


def test_sheets(cli, tmp_path):
    book = tmp_path / "book.pdf"
    assert cli("sudoku", "generate", "-n", 2, "--sheet", book).status == 0
    complete = book.read_bytes()
    assert complete.startswith(b"%PDF")
    assert cli("sudoku", "generate", "-n", 99, "--sheet", book, "--node-limit", 500).status == 3
    ran = cli("sudoku", "sheet", "-", book, stdin=f"{PUZZLE}\n{EMPTY}")
    assert "line 2: the grid has several solutions" in ran.err
    assert book.read_bytes() == complete
    assert cli("sudoku", "sheet", PUZZLE, tmp_path / "one.svg").status == 0
