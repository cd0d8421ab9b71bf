"""Resuming gives the exact answer, and a file that will not do is left alone."""

import errno
import fcntl
import json
import os
import random
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import permutations
from pathlib import Path

import pytest

import ariane as ar
from ariane.parallel import JournalError
from ariane.parallel.job import Condition
from ariane.puzzles import tiles
from ariane.puzzles.knight import KnightsTour
from ariane.puzzles.magic import MagicSquare
from ariane.puzzles.queens import Queens
from tests.parallel.problems import (
    QUEENS,
    ariane,
    await_commit,
    every_operation,
    golomb,
    kill_repeatedly,
    queens,
    small_disk,
)

KEPT = Path(__file__).parent / "journals"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "search.journal"


def interrupted(problem, path, nodes=20_000):
    with pytest.raises(ar.Stopped):
        problem.count(checkpoint=path, node_limit=nodes)


@pytest.mark.parametrize(
    ("arguments", "count"),
    [(("queens", 17), QUEENS[17]), (("queens", 13, "--method", "propagate"), QUEENS[13])],
)
def test_killed_at_any_moment(path, arguments, count):
    command = (*arguments, "--count", "--checkpoint", path)
    kill_repeatedly(command, path)
    assert ariane(*command, "--workers", 2).communicate() == (f"{count}\n", "")


def test_a_killed_listing_loses_no_solution(path):
    command = ("queens", 12, "--all", "--json", "--checkpoint", path, "--workers", 2)
    with (path.parent / "out").open("a+") as out:
        with ariane(*command, stdout=out) as run:
            await_commit(path, run)
            await_commit(path, run)
            run.kill()
        out.write("\n")
        out.flush()
        assert ariane(*command, stdout=out).wait() == 0
        out.seek(0)
        lines = []
        for line in out:
            with suppress(ValueError):
                lines.append(json.loads(line))
    assert len({tuple(line["solution"]) for line in lines[:-1] if "solution" in line}) == QUEENS[12]
    assert lines[-1]["count"] == QUEENS[12]


@pytest.mark.parametrize("room", [3000, 20_000, None])
def test_a_full_disk(path, room):
    command = ("queens", 15, "--count", "--checkpoint", path)
    if room is None:
        interrupted(Queens(15), path)
        room = path.stat().st_size
    with ariane(*command, preexec_fn=small_disk(room)) as run:
        assert f"{path}: cannot write the journal" in run.communicate()[1]
    assert run.returncode == 4
    assert Queens(15).count(checkpoint=path) == QUEENS[15]


def test_short_runs_add_up(path):
    m, _ = queens(10)
    nodes = 0
    for workers in range(1, 100):
        try:
            count = m.count(checkpoint=path, workers=workers % 3 + 1, node_limit=3000)
            break
        except ar.Stopped as stop:
            nodes += stop.stats.nodes
    assert count == QUEENS[10]
    assert nodes >= 3000
    again = m.count(checkpoint=path)
    assert (again, again.stats.nodes) == (QUEENS[10], 0)


def test_an_optimisation_resumes_with_its_best(path):
    m, x = golomb(8)
    first = m.solve(checkpoint=path, node_limit=300)
    assert first.status is ar.Status.STOPPED
    assert next(m.improving(checkpoint=path)).cost == first.cost
    assert m.solve(checkpoint=path, workers=2).cost == 34
    assert m.solve(checkpoint=path).solution[x[-1]] == 34


def refused(problem, path, words):
    before = path.read_bytes()
    with pytest.raises(JournalError, match=words) as error:
        problem.count(checkpoint=path)
    assert str(path) in str(error.value)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_another_problem(path):
    m, q = queens(10)
    interrupted(m, path, 500)
    refused(Queens(10), path, "another problem: counting a model of 10 variables.*not counting 10")
    with pytest.raises(JournalError, match="another problem"):
        m.count(checkpoint=path, over=q[:3])
    with pytest.raises(JournalError, match="another problem"):
        list(m.solutions(checkpoint=path))
    m.branch(q, select="first_fail", value="max")
    assert m.count(checkpoint=path, seed=3) == QUEENS[10]
    m.add(q[0] != 1)
    refused(m, path, "another problem")


def test_a_predicate_needs_a_key(path):
    def model(**key):
        m = ar.Model()
        m.add(ar.predicate(lambda a, b: a < b, *m.ints(2, range(5)), **key))
        return m

    with pytest.raises(ar.InputError, match="key="):
        model().count(checkpoint=path)
    assert not path.exists()
    assert model(key="less").count(checkpoint=path) == 10
    refused(model(key="more"), path, "another problem")


def test_files_that_are_no_journals(path):
    path.write_text("my thesis")
    refused(Queens(8), path, "not a journal")
    path.unlink()
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE parts (name)")
    refused(Queens(8), path, "not a journal")
    for place, words in [(path.parent, "not a regular file"), (path / "x", "folder")]:
        with pytest.raises(JournalError, match=words):
            Queens(8).count(checkpoint=place)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("DELETE FROM parts WHERE id = 400", "damaged"),
        ("UPDATE finished SET found = 'ff' WHERE id = 0", "damaged"),
        ("DROP TABLE finished", "damaged"),
        ("PRAGMA user_version = 2", "damaged"),
        ("PRAGMA user_version = 3", "format version 3"),
    ],
)
def test_edited_journals(path, change, words):
    interrupted(Queens(13), path)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(change)
    refused(Queens(13), path, words)


def test_no_damage_changes_the_count(path):
    assert Queens(8).count(checkpoint=path) == 92
    whole, chance = path.read_bytes(), random.Random(0)
    for length in (50, 4096, len(whole) - 1000):
        path.write_bytes(whole[:length])
        refused(Queens(8), path, "damaged|not a journal")
    used = [place for place, byte in enumerate(whole) if byte]
    for place in [*range(16, 110), *chance.sample(used, 150)]:
        damaged = bytearray(whole)
        damaged[place] ^= 1 << chance.randrange(8)
        path.write_bytes(damaged)
        try:
            assert Queens(8).count(checkpoint=path) == 92
        except JournalError:
            assert path.read_bytes() == damaged


def test_in_use(path):
    m, _ = queens(8)
    with m.solutions(checkpoint=path) as solutions:
        next(solutions)
        with pytest.raises(JournalError, match="in use"):
            m.count(checkpoint=path)
        with ariane("queens", 8, "--count", "--checkpoint", path) as other:
            assert "in use by another run" in other.communicate()[1]
        assert other.returncode == 2
        assert sum(1 for _ in solutions) == 91


def test_an_error_that_is_kept_does_not_keep_the_lock(path):
    interrupted(Queens(12), path)
    checks = iter(range(10**6))
    with pytest.raises(ar.Stopped) as kept:  # while the journal's rows are being verified
        Queens(12).count(checkpoint=path, cancel=Condition(lambda: next(checks) > 50))
    assert "earlier" not in kept.value.stats
    assert Queens(12).count(checkpoint=path) == QUEENS[12]


BOARDS = ["283/164/7_5", "123/456/_78", "867/254/3_1", "413/726/_58"]


@pytest.mark.parametrize(
    ("name", "ask", "answer"),
    [
        ("queens", lambda **given: Queens(11).count(**given), QUEENS[11]),
        ("borders", lambda **given: Queens(10).count(**given), QUEENS[10]),
        ("magic", lambda **given: MagicSquare(4).count(**given), 7040),
        ("knight", lambda **given: KnightsTour(5, 6, closed=True).count(**given), 16 * 30),
        ("count", lambda **given: every_operation().count(**given), 660),
        ("solve", lambda **given: golomb(8)[0].solve(**given).cost, 34),
        (
            "tiles",
            lambda **given: [r.cost for r in tiles.solve_batch(map(tiles.Tiles, BOARDS), **given)],
            [None, 2, 31, 6],
        ),
    ],
)
def test_half_done_journals_of_version_1_resume(path, name, ask, answer):
    """Release 0.1.0 wrote these files. If this fails, mend the code: users hold such files too."""
    shutil.copy(KEPT / f"{name}-v1.sqlite", path)
    heard = []
    assert ask(checkpoint=path, progress=heard.append) == answer
    assert 0 < heard[0].done < heard[0].parts


@pytest.mark.parametrize("method", ["auto", "propagate"])
def test_a_portfolios_journal_of_version_1_resumes_with_its_bound(path, method):
    shutil.copy(KEPT / "portfolio-v1.sqlite", path)
    m, _ = golomb(8)
    kept = m.solve(checkpoint=path, method=method, node_limit=0)
    assert (kept.cost, kept.bound) == (37, 8)
    assert m.solve(checkpoint=path, method=method).cost == 34


def test_a_listing_of_version_1_resumes(cli, path):
    """Release 0.1.0 stopped this listing, which is in order, after its 300th solution."""
    shutil.copy(KEPT / "list-v1.sqlite", path)
    ran = cli("rooks", 6, "--all", "--json", "--checkpoint", path)
    assert ran.summary["count"] == 720
    assert sorted(ran.solutions) == [list(rows) for rows in permutations(range(6))][299:]


@pytest.mark.parametrize(
    ("name", "command", "answers"),
    [("count", ["solve", "--count"], "1 72 24"), ("grade", ["grade"], "easy multiple multiple")],
)
def test_sudoku_batches_of_version_1_resume(cli, path, name, command, answers):
    shutil.copy(KEPT / f"sudoku-{name}-v1.sqlite", path)
    grids = f"1..4..1..3..4..3\n1{'.' * 15}\n12{'.' * 14}\n"
    ran = cli("sudoku", *command, "-", "--checkpoint", path, "--stats", stdin=grids)
    assert ran.out.split() == answers.split()
    assert "earlier 2" in ran.err


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP])
def test_a_file_system_without_locks_is_named(path, monkeypatch, number):
    def lockf(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(fcntl, "lockf", lockf)
    with pytest.raises(JournalError, match="this file system cannot lock"):
        Queens(6).count(checkpoint=path)
    assert not path.exists()
