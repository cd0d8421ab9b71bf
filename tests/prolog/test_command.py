"""`ariane prolog` where it goes beyond swipl, or where swipl is no guide."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from ariane.prolog import Prolog
from tests.support import ROOT


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(program, goal, *options):
        content = program.encode() if isinstance(program, str) else program
        (tmp_path / "p.pl").write_bytes(content)
        return cli("prolog", "-g", goal, "-t", "halt", *options, "p.pl")

    return call


@pytest.mark.parametrize(
    ("clause", "advice"),
    [
        ("bad(X) :- X is 2ˆ3.", "2:16: Syntax error: Operator expected: ˆ (U+02C6 MODIFIER"),
        ("bad(X, Y) :- Y is Xˆ2.", "type ^ instead"),
        ("bad(‘a b’).", "‘ (U+2018 LEFT SINGLE QUOTATION MARK) is not the ASCII '"),
        (":- ﬁndall(X, X = 1, _).", "Unknown procedure: ﬁndall/3: ﬁ (U+FB01 LATIN SMALL"),
        ("bad(“a”).", 'type " instead'),
        ("bad(X) :− X = 1.", "type - instead"),
        ("bad(X) :- X ≤ 1.", "type =< instead"),
        ("bad\u200b(1).", "invisible U+200B ZERO WIDTH SPACE"),
        ("bad('a).", "2:4: Syntax error: End of file in quoted atom"),
    ],
)
def test_a_bad_character_is_named_and_loading_goes_on(run, clause, advice):
    ran = run(f"good(1).\n{clause}\ngood(2).\n", "forall(good(X), print(X))")
    assert advice in ran.err
    assert (ran.out, ran.status) == ("12", 0)


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f":- encoding(iso_latin_1).\n{text}".encode("latin-1"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace(" ", "\xa0").encode(),
    ],
)
def test_a_program_in_any_encoding(run, encode):
    ran = run(encode("% note\nmot(été) :- true.\nmot(où)."), "forall(mot(M), print(M))")
    assert (ran.out, ran.err) == ("étéoù", "")


def test_a_file_that_is_not_there_or_not_text(cli, run):
    absent = cli("prolog", "absent.pl")
    assert absent.status == 1
    assert "'absent.pl'' does not exist" in absent.err
    binary = run(b"a.\n\0\1\2", "true")
    assert binary.status == 1
    assert "line 2: a NUL byte" in binary.err


def test_files_that_load_each_other_end(run, tmp_path):
    (tmp_path / "q.pl").write_text(":- consult(p).\n:- include(q).\nq.")
    ran = run(":- consult(q).\np :- q.", "p")
    assert ran.status == 0
    assert "No permission to include" in ran.err


def test_runaway_recursion_is_reported_and_the_toplevel_goes_on(cli):
    queries = "assertz((r :- r, r)).\nr.\nX = 1.\n"
    ran = cli("prolog", "--stack-limit", "8m", stdin=queries)
    assert "Stack limit (8.0Mb) exceeded" in ran.err
    assert "X = 1." in ran.out


def test_a_piped_query_is_never_taken_for_a_reply(cli):
    ran = cli("prolog", stdin="between(1, 5, X).\n;;\nY = 1. Z = 2.\n;\nmember(W, [a, b])")
    assert ran.out.split("\n\n") == [
        "X = 1 ;\nX = 2 ;\nX = 3 .",
        "Y = 1.",
        "Z = 2.",
        "W = a .",
        "\n",
    ]


def test_a_program_typed_at_the_toplevel(cli):
    ran = cli("prolog", stdin="[user].\nlikes(a).\nend_of_file.\nlikes(X).\n")
    assert ran.out.split() == ["true.", "X", "=", "a."]


def test_a_program_on_standard_input(cli):
    assert cli("prolog", "-", "-g", "p", "-t", "halt", stdin="p :- write(hi).").out == "hi"


def test_a_time_limit_interrupts_sleep(run):
    assert run("", "catch(call_with_time_limit(0.05, sleep(100)), E, print(E))").out.startswith(
        "time_limit"
    )


def test_a_file_left_open_is_complete_after_halt(run, tmp_path):
    run("", "open('out.txt', write, S), write(S, kept), at_halt(write(S, too)), halt")
    assert (tmp_path / "out.txt").read_text() == "kepttoo"


@pytest.mark.parametrize(
    "rule", ["portray(X) :- print(X). r :- print(a).", "r :- format('~@', r)."]
)
def test_recursion_through_a_built_in_can_be_caught(run, rule):
    assert run(rule, "catch(r, error(resource_error(_), _), write(caught))").out == "caught"


def test_recursion_through_a_built_in_leaves_room_for_finalisers():
    def descend(frames):
        return frames == 0 or descend(frames - 1)

    p, steps = Prolog(), []
    p.predicate(lambda: steps.append(1) or steps.append(-descend(30)) or True, name="finalise")
    p.consult_text("r :- finalise, format('~@', r).")
    assert p.once("catch(r, error(E, _), true)")["E"].name == "resource_error"
    assert steps[-2:] == [1, -1]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_a_full_disk_is_reported_once(cli, run):
    goal = "open('/dev/full', write, S), write(S, lost)"
    ran = cli("prolog", stdin=f"{goal}.\nX = 1.\n")
    assert (ran.err.count("I/O error"), ran.out.split()[-1]) == (1, "1.")
    assert run("", goal).status == 2


def test_the_tree_of_an_endless_query_ends(cli):
    ran = cli("prolog", stdin="assertz((loop :- loop)).\nshow_tree(loop).\nX = 1.\n")
    assert "1 unfinished" in ran.out
    assert "X = 1." in ran.out


def test_unloading(run):
    assert run("gone.", "gone, unload_file(p), \\+ current_predicate(gone/0), make").status == 0


def test_unit_tests(run):
    program = """
        :- module(sums, []).
        double(X, Y) :- Y is 2 * X.
        :- begin_tests(sums).
        test(plain) :- double(1, 2).
        test(value, Y == 4) :- double(2, Y).
        test(wrong, [true(Y == 5)]) :- double(2, Y).
        test(none, fail) :- double(1, 3).
        test(every, all(X == [a, b])) :- member(X, [a, b]).
        test(each, forall(member(X, [1, 2]))) :- double(X, _).
        test(raises, error(instantiation_error)) :- double(_, _).
        test(later, blocked(why)) :- fail.
        :- end_tests(sums).
    """
    ran = run(program, "run_tests")
    assert [line for line in ran.err.splitlines() if "ERROR" in line][:2] == [
        "ERROR: test sums:wrong: wrong answer: 4==5 does not hold",
        "ERROR: 1 tests failed, 7 passed",
    ]
    assert ran.status == 1


def test_the_tree_of_a_query(cli, tmp_path):
    family, page = ROOT / "examples/family.pl", tmp_path / "tree.html"
    queries = f"show_tree(parent(P, minos)).\nshow_tree(repeat, '{page.as_posix()}').\n"
    ran = cli("prolog", family, stdin=queries)
    assert "3 nodes, 2 solutions" in ran.out
    assert "answer P = europa" in ran.out
    assert "repeat" in page.read_text("utf-8")
    ran = cli("prolog", family, "-g", "parent(P, minos)", "-t", "halt", "--tree", "-")
    assert "answer P = zeus" in ran.out


@pytest.mark.parametrize("goal", ["dynamic(X)", "consult(X)", "phrase(X, _)", "format(X)"])
def test_a_cyclic_argument_is_an_error(run, goal):
    ran = run("", f"X = (a, X), catch({goal}, error(type_error(_, _), _), write(refused))")
    assert ran.out == "refused"


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("family", "[europa,helios,minos,pasiphae,zeus]\nHalf sibling: asterion\n"),
        ("jugs", "pour(large,small)   3 4\n"),
        ("calculator", "2*(3+4) = 14\n"),
        ("send_more", "[9,5,6,7]+[1,0,8,5]=[1,0,6,5,2]\n"),
    ],
)
def test_examples(cli, name, ending):
    ran = cli("prolog", "-g", "main", "-t", "halt", ROOT / f"examples/{name}.pl")
    assert ran.out.endswith(ending)
    assert (ran.err, ran.status) == ("", 0)


@pytest.mark.parametrize(
    ("environment", "written"),
    [
        ({"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, "'é→' 2".encode()),
        ({"PYTHONUTF8": "1", "PYTHONIOENCODING": "latin-1"}, b"'\xe9\\x2192\\' 2"),
    ],
)
def test_no_character_is_lost_to_the_locale(environment, written):
    goal = "A = 'é→', atom_length(A, N), format('~q ~d', [A, N])"
    command = [sys.executable, "-m", "ariane", "prolog", "-g", goal, "-t", "halt"]
    ran = subprocess.run(command, capture_output=True, env={**os.environ, **environment})
    assert (ran.stdout, ran.stderr) == (written, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="the limit on the size of files differs")
def test_a_program_cannot_catch_the_failure_of_its_output(tmp_path):
    script = 'ulimit -f 1; "$0" -m ariane prolog -g "repeat, catch(nl, _, true), fail" > out'
    command = ["sh", "-c", script, sys.executable]
    ran = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=60)
    assert ran.returncode == 4
    assert "File too large" in ran.stderr


def test_listing_names_a_predicate_that_is_missing(run):
    assert "Unknown procedure: absent" in run("", "listing(absent)").err


def test_a_tree_may_be_asked_for_after_the_file(cli):
    ran = cli("prolog", ROOT / "examples/family.pl", "--tree=-", stdin="parent(P, minos).\n")
    assert "answer P = zeus" in ran.out
