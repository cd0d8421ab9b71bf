"""Atoms that nothing holds are freed, and those that anything holds are not."""

import pytest

from ariane.prolog import Prolog

MANY = 40_000


def atoms(p):
    return p.once("statistics(atoms, N)")["N"]


@pytest.mark.parametrize(
    "use",
    [
        "true",
        "T =.. [A, x], assertz(kept(T)), retract(kept(_))",
        "assertz((kept(X) :- X == A)), \\+ kept(x), retract((kept(_) :- _))",
        "nb_setval(A, x), nb_delete(A)",
        "\\+ current_predicate(A/0)",
        "findall(A, true, _)",
        "remembered(A), abolish_all_tables",
    ],
)
def test_one_long_query_does_not_grow(use):
    p = Prolog()
    p.consult_text(":- table remembered/1.\nremembered(_).")
    before = atoms(p)
    loop = f"forall(between(1, {MANY}, I), (atom_concat(a, I, A), {use})), statistics(atoms, N)"
    assert p.once(loop)["N"] < before + MANY // 3


def test_many_short_queries_do_not_grow():
    p = Prolog()
    before = atoms(p)
    for number in range(2000):
        text = str(number) * 1000
        assert p.once("Y = f(X)", X=text)["Y"].args == (text,)
    assert atoms(p) < before + 1000


@pytest.mark.parametrize(
    "goal",
    [
        "new(A), churn",
        "new(B), T =.. [B, x], churn, functor(T, A, _)",
        "\\+ \\+ (new(B), assertz(kept(B))), churn, kept(A)",
        "assertz(k(x)), \\+ \\+ (new(B), assertz(k(B))), k(A), retractall(k(_)), churn, A \\== x",
        "\\+ \\+ (new(B), assertz((run(X) :- retractall(run(_)), churn, X = B))), run(A)",
        "\\+ \\+ (new(B), assertz(B)), churn, new(A), A",
        "\\+ \\+ (new(B), assertz(B:p)), churn, new(A), A:p",
        "\\+ \\+ (new(B), nb_setval(B, B)), churn, new(C), nb_getval(C, A)",
        "findall(B, (new(B) ; churn, fail), [A])",
        "\\+ \\+ remembered(_), churn, remembered(A)",
        "waits(K-A), K == x",
        "replaced(A)",
        "catch(setup_call_cleanup(true, (new(B), throw(B)), churn), A, true)",
        "\\+ \\+ (new(B), op(700, xfx, B)), churn, new(A), current_op(700, xfx, A)",
    ],
)
def test_an_atom_lasts_while_it_is_held(goal):
    p = Prolog()
    p.consult_text(r"""
        :- table remembered/1, waits/1.
        new(A) :- atom_concat(new, one, A).
        churn :- garbage_collect_atoms, forall(between(1, 200, I), atom_concat(other, I, _)).
        remembered(A) :- new(A).
        waits(x-A) :- new(A), waits(_-B), B == later.
        waits(y-later) :- churn.
        replaced(A) :- T = f(_), set(T), ( setarg(1, T, x), churn, fail ; arg(1, T, A) ).
        set(f(A)) :- new(A).
    """)
    p.consult_text(f"test(A) :- {goal}.")
    assert p.once("test(A)")["A"] == "newone"
