"""Deep, long and cyclic terms, memory, and the ways a run is stopped."""

import _thread
import threading

import pytest

from ariane import Stopped
from ariane.prolog import Prolog, PrologError, Term

PROGRAM = """
nest(0, T, T) :- !.
nest(N, T, Out) :- M is N - 1, nest(M, T + 1, Out).
frames(N) :- M is N + 1, frames(M), true(M).
heap(L) :- heap([x|L]).
choices :- ( true ; true ), choices.
spin :- spin.
churn(0, _) :- !.
churn(N, S) :-
    T = f(X, Y), ( X = N, Y = [N] -> true ; true ), catch(setarg(1, S, T), _, true),
    freeze(Z, true), Z = 1, M is N - 1, churn(M, S).
rules(0) :- !.
rules(N) :- assertz((rule(X) :- retract((rule(_) :- _)), X = N)), rule(N), M is N - 1, rules(M).
"""


@pytest.fixture
def prolog():
    engine = Prolog()
    engine.consult_text(PROGRAM)
    return engine


def test_a_term_a_million_deep(prolog):
    answer = prolog.once(
        """nest(1000000, _X, _A), nest(1000000, 0, _B), copy_term(_A, _C), _A =@= _C, _A @< _B,
           \\+ ground(_A), acyclic_term(_A), garbage_collect, unify_with_occurs_check(_A, _B),
           assertz(deep(_A)), deep(_D), _D == _B, findall(_D, true, [_E]), Sum is _E"""
    )
    assert answer == {"Sum": 1000000}


def test_deep_and_long_values_cross_to_python_and_back(prolog):
    deep = prolog.once("nest(300000, 0, T)")["T"]
    assert prolog.once("Sum is _T", _T=deep) == {"Sum": 300000}
    assert prolog.once("msort(_L, S)", _L=range(10**6, 0, -1))["S"] == list(range(1, 10**6 + 1))


def test_a_clause_too_large_to_compile(prolog):
    body = ", ".join(f"X{i + 1} is X{i} + 1" for i in range(2000))
    prolog.consult_text(f"long(X0, X2000) :- member(_, [a, b]), {body}, !.\nlong(_, never).")
    assert [answer["Y"] for answer in prolog.query("long(0, Y)")] == [2000]


def test_cyclic_terms(prolog):
    assert prolog.once(
        """X = f(X, A), Y = f(f(Y, A), A), X == Y, X = Y, copy_term(X, Z), Z =@= X, cyclic_term(Z),
           term_variables(X, [_]), findall(X, true, [_]), garbage_collect,
           L = [a|L], \\+ is_list(L), msort([X, Y], _), assertz(loop(X)), loop(W), cyclic_term(W)"""
    )
    cycle = prolog.once("X = f(X)")["X"]
    assert cycle.args[0] is cycle
    assert prolog.once("cyclic_term(X)", X=cycle)
    for goal in ("X = X + 1, _ is X", "L = [a|L], length(L, _)", "G = (G, G), G", "G = m:G, G"):
        with pytest.raises(PrologError):
            prolog.once(goal)


def test_shared_subterms_are_not_unfolded(prolog):
    prolog.consult_text("dag(0, _) :- !.\ndag(N, f(T, T)) :- M is N - 1, dag(M, T).")
    assert prolog.once("dag(80, A), copy_term(A, B), A = B, A == B, \\+ ground(A)", timeout=20)


@pytest.mark.parametrize(
    "goal", ["frames(0)", "heap([])", "choices", "findall(x, repeat, _)", "length(_, 10000000000)"]
)
def test_running_out_of_memory_is_an_error_that_can_be_caught(goal):
    prolog = Prolog(stack_limit=8 << 20)
    prolog.consult_text(PROGRAM)
    for _ in range(2):
        assert prolog.once(f"catch({goal}, error(resource_error(_), _), true)")
    with pytest.raises(PrologError):
        prolog.once(goal)
    assert prolog.once("nest(1000, 0, _T), X is _T") == {"X": 1000}


def test_the_limit_can_be_changed(prolog):
    prolog.once("set_prolog_flag(stack_limit, 1000000)")
    with pytest.raises(PrologError):
        prolog.once("nest(500000, 0, _)")
    prolog.once("set_prolog_flag(stack_limit, 100000000)")
    assert prolog.once("nest(500000, 0, _)")


def test_a_determinate_loop_runs_in_constant_memory():
    prolog = Prolog(stack_limit=1 << 20)
    prolog.consult_text(PROGRAM)
    answer = prolog.once("S = s(_), ( churn(500000, S) ; true ), rules(20000)")
    assert answer["S"] == Term("s", Term("f", 1, [1]))


@pytest.mark.parametrize(
    "goal", ["spin", "repeat, fail", "length(_, _), fail", "between(1, inf, _), fail"]
)
@pytest.mark.parametrize("limit", [{"timeout": 0.05}, {"node_limit": 5000}])
def test_catch_cannot_swallow_the_limits_of_the_host(prolog, goal, limit):
    guarded = f"setup_call_cleanup(true, catch(({goal}), _, true), assertz(cleaned))"
    with pytest.raises(Stopped) as stop:
        prolog.once(guarded, **limit)
    assert stop.value.reason in limit
    assert prolog.once("cleaned")


WALKS = """
shared(0, _, Leaf, Leaf) :- !.
shared(N, Name, Leaf, Term) :- M is N - 1, shared(M, Name, Leaf, Half), Term =.. [Name, Half, Half].
copies(N, Item, List) :- length(List, N), maplist(=(Item), List).
ring(N, Ring) :- copies(N, a, List), append(List, Ring, Ring).
"""


@pytest.mark.parametrize(
    "goal",
    [
        "shared(60, +, 1, T), _ is T",
        "shared(60, f, a, T), term_hash(T, _)",
        "shared(60, ',', true, T), call(T)",
        "shared(60, ;, fail, T), assertz((k :- T))",
        "ring(50000, A), ring(50001, B), A = B",
        "ring(50000, A), ring(50001, B), A == B",
        "numlist(1, 99999, L), copies(99999, L, A), length(B, 99999), "
        "unify_with_occurs_check(A, B)",
    ],
)
def test_limits_act_inside_one_endless_step(goal):
    prolog = Prolog()
    prolog.consult_text(WALKS)
    with pytest.raises(Stopped):
        prolog.once(rf"\+ \+ ({goal})", timeout=0.1)
    timed = rf"catch(call_with_time_limit(0.1, \+ \+ ({goal})), Ball, true)"
    assert prolog.once(timed)["Ball"] == "time_limit_exceeded"


def test_another_thread_runs_meanwhile_and_can_cancel_or_interrupt(prolog):
    cancel = threading.Event()
    threading.Timer(0.05, cancel.set).start()
    with pytest.raises(Stopped, match="cancel"):
        prolog.once("spin", cancel=cancel)
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        prolog.once("catch(spin, _, true)")
    assert prolog.once("true")


def test_garbage_left_between_queries_is_collected(prolog):
    prolog.once("numlist(1, 100000, _L), nb_setval(kept, _L)")
    for _ in range(300):
        prolog.once("length(_L, 50000), nb_setval(last, f(x))")
    answer = prolog.once("statistics(globalused, Bytes), nb_getval(kept, _L), sum_list(_L, Sum)")
    assert answer["Sum"] == 5000050000
    assert answer["Bytes"] < 30_000_000


def test_an_integer_past_two_to_the_27_bits_is_refused():
    answer = Prolog().once("catch(_ is 1 << (2^27 + 64), error(resource_error(What), _), true)")
    assert answer["What"] == "integer_size"
