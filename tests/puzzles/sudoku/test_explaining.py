import subprocess
from collections import Counter
from itertools import islice

import pytest

from ariane import Stopped
from ariane.puzzles import sudoku
from ariane.puzzles.sudoku import Grid
from ariane.puzzles.sudoku.human.steps import LEVEL_OF
from tests.support import Recorder, program, shared

EASY = "003020600900305001001806400008102900700000008006708200002609500800203009005010300"
LISTS = {
    "top95.txt": 95,
    "top1465.txt": 60,
    "17clue-first5000.txt": 200,
    "hardest1106.txt": 5,
    "norvig-hardest.txt": 11,
    "p096_sudoku.txt": 50,
    "snow2005.sdm": 100,
    "4x4-lines.txt": 100,
    "16x16-lines.txt": 3,
}


def replay(puzzle):
    """Follow the steps with pencil marks of our own, checking each against the true solution."""
    truth, peers = sudoku.solve(puzzle).solution.cells, sudoku.conflict_graph(puzzle.box)
    marks = {c: set(puzzle.candidates(c)) for c, clue in enumerate(puzzle.cells) if not clue}
    steps = list(sudoku.explain(puzzle))
    for step in steps:
        assert step.placed or step.removed
        for cell in (*step.cells, *(cell for cell, _ in step.removed)):
            assert "r{}c{}".format(*(at + 1 for at in divmod(cell, puzzle.size))) in step.text
        for cell, value in step.removed:
            assert truth[cell] != value, step
            marks[cell].remove(value)
        for cell, value in step.placed:
            assert truth[cell] == value, step
            left = marks.pop(cell)
            if step.technique == "hidden single":
                rivals = [peer for peer in peers[cell] if value in marks.get(peer, ())]
                row, column = divmod(cell, puzzle.size)
                assert (
                    all(peer // puzzle.size != row for peer in rivals)
                    or all(peer % puzzle.size != column for peer in rivals)
                    or not set(rivals) & set(sudoku.zone(puzzle.box, cell))
                )
            else:
                assert (len(left) == 1) == (step.technique == "naked single")
            for peer in peers[cell]:
                marks.get(peer, set()).discard(value)
    assert not marks
    hardest = max((step.level for step in steps), key=sudoku.LEVELS.index, default="easy")
    assert sudoku.grade(puzzle) == hardest
    return steps


def test_every_deduction_on_the_public_lists_is_true():
    used = Counter()
    for name, number in LISTS.items():
        for puzzle in islice(sudoku.read(shared(f"data/sudoku/{name}")), number):
            used.update(step.technique for step in replay(puzzle))
    with_a_hidden_quad = list(sudoku.read(shared("data/sudoku/16x16-lines.txt")))[21]
    used.update(step.technique for step in replay(with_a_hidden_quad))
    assert set(used) == set(LEVEL_OF)


@pytest.mark.parametrize("box", ["2x3", "3x2", "2x4", "3x4"])
def test_rectangular_boxes(box):
    for puzzle in sudoku.generate_many(3, box, level="expert", seed=1):
        assert "expert" in {step.level for step in replay(puzzle.grid)}


def test_levels_agree_with_qqwing():
    puzzles = list(sudoku.generate_many(300, seed=1))
    rated = subprocess.run(
        [program("qqwing"), "--solve", "--stats", "--nosolution"],
        input="".join(f"{puzzle.grid.line()}\n" for puzzle in puzzles),
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    ratings = [line.split()[1] for line in rated.splitlines() if line.startswith("Difficulty")]
    theirs = {"Simple": "easy", "Easy": "easy", "Intermediate": "medium"}
    for puzzle, rating in zip(puzzles, ratings, strict=True):
        assert theirs.get(rating) == (puzzle.level if puzzle.level in theirs.values() else None)


def test_a_hint_is_the_first_step():
    assert sudoku.hint(EASY) == next(sudoku.explain(EASY))
    assert sudoku.hint(sudoku.solve(EASY).solution) is None


@pytest.mark.parametrize(
    ("grid", "verdict"), [(Grid.empty(3), "multiple"), ("5" + EASY[1:], "none")]
)
def test_only_a_proper_puzzle_is_explained(grid, verdict):
    for ask in (sudoku.hint, sudoku.grade):
        with pytest.raises(sudoku.Improper) as caught:
            ask(grid)
        assert caught.value.verdict == verdict


def test_limits_and_trace():
    with pytest.raises(Stopped):
        list(sudoku.explain(EASY, node_limit=3))
    heard = Recorder()
    assert len(list(sudoku.explain(EASY, trace=heard))) == len(heard.nodes) - 1
    assert sudoku.parse(str(heard.draw(heard.nodes[-1].state))) == sudoku.solve(EASY).solution
