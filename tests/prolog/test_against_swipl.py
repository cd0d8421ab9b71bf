"""Goals, terms and programs of our own, which must do in ariane what they do in swipl."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support import program

HERE = Path(__file__).parent


def both(cli, *arguments):
    arguments = ["-q", "-t", "halt", *map(str, arguments)]
    theirs = subprocess.run(
        [program("swipl"), *arguments],
        input="",
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "LC_ALL": "C.UTF-8"},
        timeout=60,
    )
    return cli("prolog", *arguments), theirs


def plain(text):
    return re.sub(r"\b_G?[0-9]+", "_", text)


def by_line(text):
    return dict(block.partition("\n")[::2] for block in plain("\n" + text).split("\n?- ")[1:])


@pytest.mark.parametrize("topic", sorted(path.stem for path in HERE.glob("goals/*.txt")))
def test_lines(cli, topic):
    lines = HERE / f"goals/{topic}.txt"
    runner = "each_term" if topic == "terms" else "each_goal"
    ran = both(cli, "-g", f"{runner}('{lines.as_posix()}')", HERE / "goals/driver.pl")
    ours, theirs = by_line(ran[0].out), by_line(ran[1].stdout)
    assert set(theirs) == set(plain(lines.read_text("utf-8")).splitlines())
    different = [line for line in theirs if ours.get(line) != theirs[line]]
    assert not different, "".join(
        f"\n?- {d}\n{ours.get(d)}\n  swipl:\n{theirs[d]}" for d in different
    )


@pytest.mark.parametrize("name", ["functions", "loading", "listed", "careless", "declared"])
def test_programs(cli, name):
    ours, theirs = both(cli, "-g", "main", HERE / f"programs/{name}.pl")
    assert plain(ours.out) == plain(theirs.stdout)
    assert plain(ours.err) == plain(theirs.stderr)
    assert ours.status == theirs.returncode == 0


@pytest.mark.parametrize("goal", ["true", "fail", "halt(3)", "throw(x)", "missing", "a(", "halt"])
def test_exit_statuses(cli, goal):
    ours, theirs = both(cli, "-g", goal, "-g", "writeln(second)")
    assert (ours.status, ours.out) == (theirs.returncode, theirs.stdout)


@pytest.mark.parametrize("body", ["print(Words)", "Words = []", "atom_length(f(Words), _)"])
def test_a_script(cli, tmp_path, body):
    script = tmp_path / "script.pl"
    script.write_text(
        f"#!/usr/bin/env swipl\n:- initialization(main, main).\nmain(Words) :- {body}."
    )
    ours, theirs = both(cli, script, "one", "2")
    assert (ours.status, ours.out) == (theirs.returncode, theirs.stdout)


@pytest.mark.parametrize("is_given", [True, False])
def test_an_init_file(cli, tmp_path, is_given):
    (init := tmp_path / "init.pl").write_text(":- writeln(init).")
    ours, theirs = both(cli, "-O", "-f", init if is_given else "none", "-g", "writeln(goal)")
    assert (ours.status, ours.out) == (theirs.returncode, theirs.stdout)


@pytest.mark.parametrize(
    "words", ["-g fail", "--help", "-q -f x", "a -- b", "-- -t", "-n 3 --verbose x.pl"]
)
def test_the_words_after_a_script_are_its_own(cli, tmp_path, words):
    script = tmp_path / "script.pl"
    script.write_text(":- initialization(main, main).\nmain(Words) :- print(Words).")
    ours, theirs = both(cli, script, *words.split())
    assert (ours.status, ours.out) == (theirs.returncode, theirs.stdout)


@pytest.mark.parametrize("goal", ["write(ran)", "halt(0)"])
@pytest.mark.parametrize("text", ["a(.", "b(Alone)."])
@pytest.mark.parametrize("option", ["error=status", "error=halt", "warning=status", "warning=halt"])
def test_what_follows_an_error_or_a_warning(cli, tmp_path, option, text, goal):
    (file := tmp_path / "program.pl").write_text(text)
    ours, theirs = both(cli, f"--on-{option}", "-g", goal, file)
    assert (ours.status, ours.out) == (theirs.returncode, theirs.stdout)
