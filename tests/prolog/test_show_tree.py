"""show_tree/1,2,3, and the sub-proofs of a resolution tree."""

import re

import pytest

from ariane import Trace
from ariane.prolog import Prolog, PrologError
from ariane.view.excerpts import SLIDE

PROGRAM = """
miroir([], []).
miroir([T|Q], M) :- miroir(Q, R), conc(R, [T], M).
conc([], L, L).
conc([T|Q], L, [T|R]) :- conc(Q, L, R).
colour(red).
colour(green).
lesson :- write(before), show_tree(colour(_)), write(after).
loop :- loop.
fork(a).
fork(f(X, Y)) :- fork(X), fork(Y).
"""


@pytest.fixture(scope="module")
def prolog():
    engine = Prolog()
    engine.consult_text(PROGRAM)
    return engine


def test_it_works_in_a_goal_a_clause_and_a_directive(cli, tmp_path):
    (path := tmp_path / "a.pl").write_text(f"{PROGRAM}:- show_tree(conc(_, _, [])).\n")
    goal = "X = colour(Hue), show_tree(X), var(Hue), lesson"
    ran = cli("prolog", path, "-g", goal, "-t", "halt")
    assert (ran.status, ran.err) == (0, "")
    assert re.findall("answer (.*)|(before|after)", ran.out) == [
        *[(answer, "") for answer in ("A = [], B = []", "Hue = red", "Hue = green")],
        *[("", "before"), ("A = red", ""), ("A = green", ""), ("", "after")],
    ]


def test_it_keeps_constraints_and_modules(prolog, capsys):
    prolog.consult_text(":- module(hidden, []). p(1). p(2). p(3).")
    assert prolog.once("hidden:(dif(X, 2), show_tree(p(X)))")
    assert re.findall("answer (.*)", capsys.readouterr().out) == ["X = 1", "X = 3"]


def test_a_program_may_have_a_show_tree_of_its_own():
    engine = Prolog()
    engine.consult_text("show_tree(leaf).")
    assert engine.once("show_tree(X)", trace=Trace())["X"] == "leaf"


@pytest.mark.parametrize("goal", ["miroir(L, [a,b,c])", "loop", "repeat", "fork(X), fail"])
def test_an_endless_tree_fits_a_slide(prolog, tmp_path, capsys, goal):
    prolog.once(f"show_tree(({goal}), File)", File=str(path := tmp_path / "m.svg"))
    picture = path.read_text("utf-8")
    width, height = map(int, re.search(r'width="(\d+)" height="(\d+)"', picture).groups())
    assert width <= SLIDE[0]
    assert height <= SLIDE[1]
    assert "goes on" in picture
    assert ("L = [c, b, a]" in picture) == goal.startswith("miroir")
    assert "the top of a larger tree" in capsys.readouterr().out


def test_a_finite_tree_is_whole_and_options_size_an_endless_one(prolog, tmp_path, capsys):
    file = str(tmp_path / "m.svg")
    prolog.once("show_tree(between(1, 80, _), File)", File=file)
    prolog.once("show_tree(loop, File, [depth(30)])", File=file)
    prolog.once("show_tree(repeat, File, [nodes(70), lang(fr)])", File=file)
    assert capsys.readouterr().out.splitlines() == [
        f"% {count} nodes drawn in {file}" for count in (81, 31, 70)
    ]
    assert "arbre partiel" in (tmp_path / "m.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ("show_tree(_)", "instantiated"),
        ("show_tree(true, 'tree.doc')", "end the name in"),
        ("show_tree(true, 'no/such/folder.svg')", "folder.svg"),
        ("show_tree(true, -, [deep(3)])", "show_tree_option"),
        ("show_tree(true, -, [depth(a)])", "integer"),
        ("show_tree((colour(_), missing))", "missing/0"),
    ],
)
def test_errors_can_be_caught(prolog, goal, cause):
    with pytest.raises(PrologError, match=cause):
        prolog.once(goal)
    assert prolog.once(f"catch({goal}, error(_, _), true)")


@pytest.mark.parametrize(
    "goal", ["findall(C, colour(C), L)", "forall(colour(C), atom(C))", "\\+ colour(blue)"]
)
def test_a_subproof_is_no_alternative(prolog, goal):
    list(prolog.query(goal, trace=(trace := Trace())))
    *subproofs, answer = [node for node in trace.nodes if node.parent == 0]
    assert subproofs
    assert all(node.is_aside for node in subproofs)
    assert (answer.is_aside, answer.outcome) == (False, "solution")
    assert f">inside {subproofs[0].label}<" in trace.render("svg")
