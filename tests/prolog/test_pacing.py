"""Limits act while the machine waits for Python: huge terms, sleep/1 and slow predicates."""

import itertools
import threading
import time

import pytest

from ariane import Stopped
from ariane.prolog import Prolog, Term
from ariane.prolog.pacing import STRIDE

ITEMS = list(range(3 * STRIDE))


def nested(depth):
    term = "a"
    for _ in range(depth):
        term = Term("f", term)
    return term


@pytest.mark.parametrize("term", [ITEMS, nested(len(ITEMS))], ids=["long", "deep"])
def test_a_huge_term_is_written_and_read_whole(term):
    assert Prolog().once("term_to_atom(T, A), term_to_atom(U, A)", T=term)["U"] == term


@pytest.mark.parametrize("writer", ["write", "print", "write_canonical", "portray_clause"])
@pytest.mark.parametrize("twice", ["f(T, T)", "[T, T]"])
def test_a_time_limit_ends_a_write(capsys, writer, twice):
    """The term shares its halves, so its text would take minutes to write."""
    prolog = Prolog()
    prolog.consult_text(f"double(_, T, {twice}).")
    prolog.once(f"with_output_to(string(_), {writer}(a))")
    term = "numlist(1, 32, _L), foldl(double, _L, a, _T)"
    goal = f"{term}, catch(call_with_time_limit(0.005, {writer}(_T)), Ball, true)"
    assert prolog.once(goal) == {"Ball": "time_limit_exceeded"}
    assert capsys.readouterr().out == ""


def test_the_host_stops_a_read_and_catch_does_not_see_it():
    prolog, cancel = Prolog(), threading.Event()
    prolog.predicate(cancel.set, name="cancel", arity=0)
    goal = "cancel, catch(term_to_atom(_, _A), _, true), assertz(finished)"
    with pytest.raises(Stopped):
        prolog.once(goal, _A=str(ITEMS * 50), cancel=cancel)
    assert prolog.once("current_predicate(finished/0)") is None


@pytest.mark.parametrize("goal", ["repeat, step, fail", "repeat, next(_), fail", "steps(_), fail"])
def test_limits_act_between_slow_python_predicates(goal):
    prolog, cancel, calls = Prolog(), threading.Event(), []

    def step():
        calls.append(None)
        cancel.set()
        time.sleep(0.05)
        return True

    prolog.predicate(step)
    prolog.function(step, name="next")
    prolog.function(lambda: (step() for _ in itertools.count()), name="steps")
    with pytest.raises(Stopped):
        prolog.once(goal, cancel=cancel)
    assert len(calls) == 1


@pytest.mark.parametrize("goal", ["numlist(1, 50000, _L), cancel, seen(_L)", "made(_), seen(a)"])
def test_limits_act_while_a_huge_term_crosses_to_or_from_python(goal):
    prolog, cancel, seen = Prolog(), threading.Event(), []

    def cancelled():
        cancel.set()
        time.sleep(0.05)

    prolog.predicate(cancelled, name="cancel")
    prolog.function(lambda: cancelled() or ITEMS, name="made")
    prolog.predicate(lambda item: seen.append(item) or True, name="seen")
    with pytest.raises(Stopped):
        prolog.once(goal, cancel=cancel)
    assert seen == []
