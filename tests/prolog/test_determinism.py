"""det/1, $/1, $/0 and call_residue_vars/2."""

import pytest

from ariane.prolog import Prolog, PrologError
from tests.prolog.beside_swipl import assert_same_answers

# No clause ends in the call that goes wrong: SWI-Prolog would name that callee.
PROGRAM = """
:- det((p/1, [q/1, m:none/0], word//0, changing/1)).
:- dynamic changing/1.
r(1). r(1). r(3).
p(1). p(2).
q(X) :- r(X), atom(a).
m:none :- fail.
word --> [a].
goal(X) :- $(r(X)).
rest(X) :- $, r(X), atom(a).
rest(9).
cut_later(X) :- r(_), $, r(X), !, X > 0.
branch(X) :- ( r(X), $ ; true ), r(X), atom(a).
last(X) :- r(X), $ .
caught(X) :- catch(q(X), error(determinism_error(_, _, How, _), _), X = How).
"""


def test_the_checks_are_those_of_swipl(tmp_path):
    checked = ("p", "q", "goal", "rest", "cut_later", "branch", "last", "caught", "changing")
    goals = [f"{name}({value})" for name in checked for value in ("_", 0, 1, 3)]
    goals += ["m:none", "phrase(word, [a])", "phrase(word, [b])", "predicate_property(p(_), det)"]
    goals += ["$((r(X), X > 1))", "$(fail)", "$(throw(up))", "freeze(X, r(_)), p(2), X = 1"]
    goals += ["set_prolog_flag(determinism_error, silent), (p(_) ; rest(_) ; p(0))"]
    assert_same_answers(goals, tmp_path, PROGRAM)


def test_checked_loops_run_in_constant_memory():
    p = Prolog(stack_limit=1 << 20)
    p.consult_text("""
        :- det(down/1).
        down(0) :- !.
        down(N) :- M is N - 1, down(M).
        guarded(0, _) :- !.
        guarded(N, T) :- $, $(length(L, 3)), M is N - 1, T = f(_), guarded(M, f(L)).
        called(0) :- !.
        called(N) :- M is N - 1, $(called(M)).
    """)
    assert p.once("down(200000), guarded(200000, _), called(200000)")


def test_the_error_names_what_was_checked(capsys):
    p = Prolog()
    p.consult_text(PROGRAM)
    with pytest.raises(
        PrologError, match="Deterministic procedure p/1 succeeded with a choicepoint"
    ):
        p.once("p(_)")
    with pytest.raises(PrologError, match=r"failed after \$-guard"):
        p.once("r(X), $, X > 1")
    assert p.once("set_prolog_flag(determinism_error, warning), findall(X, goal(X), [1, 1, 3])")
    assert capsys.readouterr().err == "Warning: Goal r(1) succeeded with a choicepoint\n"


@pytest.mark.parametrize(
    ("goal", "count"),
    [
        ("true", 0),
        ("freeze(_, true), garbage_collect", 1),
        ("freeze(X, true), X = 1", 0),
        ("freeze(X, true), freeze(Y, true), X = Y", 1),
        ("put_attr(X, a, 1), del_attr(X, a)", 0),
        ("( freeze(_, true), nb_setval(k, f(x)), fail ; true )", 0),
        ("freeze(X, true), copy_term(X, _), findall(X, true, _)", 3),
        ("freeze(Old, fail)", 1),
        ("call_residue_vars(freeze(_, true), [_]), freeze(_, true)", 2),
        ("X #> Y, Y #> X", 2),
    ],
)
def test_residue_variables(goal, count):
    p = Prolog()
    p.consult_text(":- use_module(library(clpfd)).")
    assert (
        p.once(f"freeze(Old, true), call_residue_vars(({goal}), Vs), length(Vs, N)")["N"] == count
    )
