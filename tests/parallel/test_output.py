"""A listing's file holds each solution once, and no other file is harmed."""

import json
import shutil
import signal
import subprocess
import sys
from datetime import date
from itertools import pairwise, permutations
from pathlib import Path

import numpy as np
import pytest

import ariane as ar
from ariane.parallel import JournalError, journal, write_solutions
from ariane.puzzles.colouring import Colouring
from ariane.puzzles.cryptarithm import Cryptarithm
from ariane.puzzles.independent_sets import IndependentSets
from ariane.puzzles.knight import KnightsTour
from ariane.puzzles.queens import Queens
from ariane.puzzles.rooks import Rooks
from tests.parallel.problems import QUEENS, ariane, kill_repeatedly, queens, small_disk

EVERY_BOARD = sorted(map(list, permutations(range(7))))

# It dies by SIGKILL at its second write to the file, after a given share of the text.
KILLED_IN_A_WRITE = """
import os, signal, sys
from ariane.parallel import journal, output, write_solutions
from ariane.puzzles.rooks import Rooks

journal._SECONDS_BETWEEN_COMMITS = 0
append, writes = output.Output.append, []

def fatal(self, text):
    writes.extend([text] * bool(text))
    if len(writes) == 2:
        append(self, text[: int(len(text) * float(sys.argv[1]))])
        os.kill(os.getpid(), signal.SIGKILL)
    append(self, text)

output.Output.append = fatal
write_solutions(Rooks(7), "boards", checkpoint="journal")
"""


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "boards"


@pytest.fixture
def begun(file, monkeypatch):
    """A listing that was stopped after several commits."""
    with monkeypatch.context() as patch:
        patch.setattr(journal, "_SECONDS_BETWEEN_COMMITS", 0)
        with pytest.raises(ar.Stopped) as stop:
            resume(node_limit=1500)
    assert 0 < stop.value.count == len(boards(file)) < len(EVERY_BOARD)
    return file.read_bytes()


def resume(path="boards", **options):
    return write_solutions(Rooks(7), path, checkpoint="journal", **options)


def boards(file):
    return sorted(map(json.loads, file.read_text().splitlines()))


def test_killed_at_any_moment(file, tmp_path):
    command = ("queens", 12, "--all", "--json", "--checkpoint", "journal", "--output", file)
    kill_repeatedly(command, file)
    assert json.loads(ariane(*command).communicate()[0])["count"] == QUEENS[12]
    listed = [tuple(json.loads(line)["solution"]) for line in file.read_text().splitlines()]
    assert len(listed) == len(set(listed)) == QUEENS[12]
    assert all(map(Queens(12).is_solution, listed))


def test_killed_before_in_and_after_a_write(file):
    for share in ("0", "1", "0.5", "0.3"):
        ran = subprocess.run([sys.executable, "-c", KILLED_IN_A_WRITE, share], timeout=100)
        assert ran.returncode == -signal.SIGKILL
    assert resume() == len(EVERY_BOARD)
    assert boards(file) == EVERY_BOARD


def test_a_full_disk(file):
    command = ("rooks", 7, "--all", "--checkpoint", "journal", "--output", file)
    with ariane(*command, preexec_fn=small_disk(200_000)) as run:
        run.communicate()
    assert run.returncode == 4
    assert ariane(*command).wait() == 0
    drawings = file.read_text().split("\n\n")
    assert len(drawings) == len({drawing.strip() for drawing in drawings}) == len(EVERY_BOARD)


def test_short_runs_add_up_and_the_file_may_move(begun, file, tmp_path):
    moved = file.rename(tmp_path / "moved")
    assert resume(moved, workers=2) == resume(moved) == len(EVERY_BOARD)
    assert boards(moved) == EVERY_BOARD
    assert moved.read_bytes().startswith(begun)


@pytest.mark.parametrize("lost", [0, 7])
def test_a_half_done_journal_of_version_2_resumes(file, lost):
    """If this fails, mend the code: users hold such files too."""
    kept = Path(__file__).with_name("journals")
    shutil.copy(kept / "output-v2.sqlite", "journal")
    begun = (kept / "output-v2.txt").read_bytes().replace(b"\r", b"")  # git may have added them
    file.write_bytes(begun[: len(begun) - lost])
    count = write_solutions(Rooks(5), file, checkpoint="journal")
    assert 0 < count.stats.earlier == len(begun.splitlines()) < count
    assert file.read_bytes().startswith(begun)
    assert boards(file) == sorted(map(list, permutations(range(5))))


def test_an_error_in_the_middle_of_a_part_repeats_nothing(file):
    def text(board):
        if board == EVERY_BOARD[1003]:
            raise KeyboardInterrupt
        return str(board)

    with pytest.raises(KeyboardInterrupt):
        resume(text=text)
    resume()
    assert boards(file) == EVERY_BOARD


def test_a_limit_covers_all_the_runs(file):
    with pytest.raises(ar.Stopped):
        resume(limit=3001, node_limit=1500)
    assert resume(limit=3001) == 3001
    again = resume(limit=3001)
    assert (again, again.stats.nodes) == (3001, 0)
    assert len({tuple(board) for board in boards(file)}) == len(boards(file)) == 3001


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text + b"my note\n",
        lambda text: text.replace(b"1", b"2", 1),
        lambda text: text[:-2] + b"!",
        lambda text: text[:10],
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: b"",
    ],
)
def test_an_edited_file_is_refused_and_kept(begun, file, edit):
    file.write_bytes(edit(begun))
    with pytest.raises(JournalError, match="changed, or is the output of another run"):
        resume()
    assert file.read_bytes() == edit(begun)
    file.write_bytes(begun)
    assert resume() == len(EVERY_BOARD)


def test_a_resumed_run_must_match(begun, file, tmp_path):
    for call, words in [
        (lambda: resume("deleted"), "it is missing"),
        (lambda: resume(format="JSON"), "begun as text, not as JSON"),
        (lambda: resume(limit=5), "not as text, with a limit of 5"),
        (lambda: resume("journal"), "must be two files"),
        (lambda: list(Rooks(7).solutions(checkpoint="journal")), "begun with an output file"),
        (lambda: write_solutions(Rooks(6), file, checkpoint="journal"), "another problem"),
        (lambda: write_solutions(Rooks(7), file, checkpoint="new"), "this file exists"),
        (lambda: write_solutions(Rooks(7), file), "this file exists"),
    ]:
        with pytest.raises(ar.InputError, match=words):
            call()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["boards", "journal"]
    assert file.read_bytes() == begun


@pytest.mark.parametrize(
    ("begun", "other"),
    [
        (Queens(8), Queens(8, by_row=True)),
        (Rooks(5, by_row=True), Rooks(5)),
        (KnightsTour(3, 7), KnightsTour(7, 3)),
        (Cryptarithm("AB+CD=EF"), Cryptarithm("BA+DC=FE")),
        (Colouring(pairwise("abcd"), 4), Colouring(pairwise("bacd"), 4)),
        *(
            [IndependentSets(pairwise(map(name, range(first, first + 9)))) for first in (1, 2)]
            for name in (int, np.int64, date.fromordinal, lambda i: frozenset([i, "a"]))
        ),
    ],
)
def test_a_puzzle_with_the_same_model_and_another_notation_is_refused(file, begun, other):
    with pytest.raises(ar.Stopped):
        write_solutions(begun, file, checkpoint="journal", node_limit=30)
    written = file.read_bytes()
    with pytest.raises(JournalError, match="another problem"):
        write_solutions(other, file, checkpoint="journal")
    assert file.read_bytes() == written
    write_solutions(begun, file, checkpoint="journal")
    assert sorted(file.read_text().splitlines()) == sorted(map(str, begun.solutions()))


def test_vertices_without_a_lasting_text_do_not_prevent_resuming():
    first, second = (IndependentSets(pairwise(object() for _ in range(5))) for _ in range(2))
    assert len(list(first.solutions(checkpoint="journal"))) == 13
    assert list(second.solutions(checkpoint="journal")) == []


def test_a_listing_that_went_elsewhere_cannot_go_on_in_a_file(file):
    list(Rooks(7).solutions(checkpoint="journal", limit=100))
    with pytest.raises(JournalError, match="begun without an output file"):
        resume()
    assert not file.exists()


def test_a_change_during_the_run_is_noticed(file):
    def text(board):
        if board == EVERY_BOARD[1003]:
            file.write_text("mine")
        return str(board)

    with pytest.raises(JournalError, match="during this run"):
        resume(text=text)
    assert file.read_text() == "mine"


def test_a_model(file):
    m, q = queens(8)
    assert write_solutions(m, file, text=lambda s: str(s[q]), checkpoint="journal") == 92
    assert boards(file) == sorted(Queens(8).solutions())


@pytest.mark.parametrize("journalled", [(), ("--checkpoint", "journal")])
@pytest.mark.parametrize(
    "command",
    ["queens 6 --all", "queens 3 --all", "magic square 2 --all", "cryptarithm A+A=B --limit 2"],
)
def test_the_file_gets_what_would_be_printed(cli, file, command, journalled):
    plain, ran = cli(*command.split()), cli(*command.split(), "--output", file, *journalled)
    assert ran.status == plain.status
    assert file.read_text() + ran.out == plain.out
