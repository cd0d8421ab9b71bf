"""Journals of streams: Sudoku batches and generation."""

import shutil
from itertools import islice
from pathlib import Path

import pytest

from ariane.parallel import JournalError
from ariane.puzzles import sudoku

KEPT = Path(__file__).with_name("journals")
GRIDS = ["1..4..1..3..4..3", "." * 16, "12......3.....4.", "...3..4114..3...", "1..4" + "." * 12]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal"


def first(stream, n):
    with stream:
        return list(islice(stream, n))


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("done", [1, 3, 5])
def test_a_batch_resumes_with_every_answer(path, done, workers):
    plain = sudoku.solve_batch(GRIDS, unique=True)
    first(sudoku.solve_batch(GRIDS, unique=True, checkpoint=path), done)
    resumed = sudoku.solve_batch(GRIDS, unique=True, checkpoint=path, workers=workers)
    assert list(resumed) == list(plain)
    assert resumed.stats.earlier == done
    assert (resumed.stats.nodes == 0) == (done == len(GRIDS))


def test_another_batch_or_question_is_refused_and_the_journal_kept(path):
    list(sudoku.solve_batch(GRIDS, checkpoint=path))
    before = path.read_bytes()
    with pytest.raises(JournalError, match="input number 2"):
        list(sudoku.solve_batch([GRIDS[0], GRIDS[3]], checkpoint=path))
    with pytest.raises(JournalError, match="another problem"):
        list(sudoku.solve_batch(GRIDS, unique=True, checkpoint=path))
    with pytest.raises(JournalError, match="another problem"):
        list(sudoku.generate_many(1, checkpoint=path))
    assert path.read_bytes() == before


def test_generation_resumes_the_same_series(path):
    list(sudoku.generate_many(3, seed=4, checkpoint=path))
    resumed = sudoku.generate_many(7, seed=4, checkpoint=path, workers=2)
    assert list(resumed) == list(sudoku.generate_many(7, seed=4))
    assert resumed.stats.earlier == 3
    with pytest.raises(JournalError, match="from seed 4"):
        list(sudoku.generate_many(7, seed=5, checkpoint=path))


def test_generation_without_a_seed_keeps_what_it_made(path):
    made = list(sudoku.generate_many(3, checkpoint=path))
    more = list(sudoku.generate_many(5, checkpoint=path))
    assert more[:3] == made
    assert len(set(more)) == 5


def test_half_done_journals_of_version_1_resume(path):
    shutil.copy(KEPT / "sudoku-solve-v1.sqlite", path)
    answers = sudoku.solve_batch(GRIDS, unique=True, checkpoint=path)
    assert list(answers) == list(sudoku.solve_batch(GRIDS, unique=True))
    shutil.copy(KEPT / "sudoku-generate-v1.sqlite", path)
    puzzles = sudoku.generate_many(4, seed=4, checkpoint=path)
    assert all(sudoku.solve(p.grid).solution == p.solution for p in puzzles)
    assert (answers.stats.earlier, puzzles.stats.earlier) == (3, 2)


@pytest.mark.parametrize(
    "command", ["solve - --unique", "solve - --count", "solve - --count --limit 3", "grade -"]
)
def test_a_file_with_faulty_grids_grows_between_runs(cli, path, command):
    lines = [GRIDS[0], "1..4..1..3..4..", "11" + "." * 14, *GRIDS[1:]]
    arguments = ("sudoku", *command.split())
    cli(*arguments, "--checkpoint", path, stdin="\n".join(lines[:4]))
    resumed = cli(*arguments, "--checkpoint", path, stdin="\n".join(lines))
    assert resumed == cli(*arguments, stdin="\n".join(lines))
    assert len(resumed.out.splitlines()) == len(lines)


def test_the_same_command_resumes_without_a_seed(cli, path):
    command = ("sudoku", "generate", "-n", 3, "--checkpoint", path)
    assert cli(*command) == cli(*command)
