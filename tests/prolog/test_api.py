import gc
import itertools
import re
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

from ariane import InputError
from ariane.prolog import Busy, Halt, Prolog, PrologError, String, Term, Var


@pytest.fixture
def p():
    engine = Prolog()
    engine.consult_text("parent(ann, bob). parent(ann, cléo). parent(bob, dan).")
    return engine


def column(answers, name="X"):
    return [answer[name] for answer in answers]


@pytest.mark.parametrize(
    "value",
    [
        *(0, -1, 2**60, -(2**63), 2**63, 2**64 - 1, -(2**64), 10**50, -(2**127), 1.5, -0.0),
        *("", "[]", "Élève d'ici", "a\0b", "𝄞\ud800", String("été"), [], [[], [1, ["a"]]]),
        *(Term("f"), Term("point", 1, [Term("g", String(""))]), Term("[|]", 1, "tail")),
    ],
    ids=ascii,
)
def test_values_come_back_as_they_went(p, value):
    back = p.once("assertz(kept(X)), kept(Y), X == Y", X=value)["Y"]
    assert back == value
    assert type(back) is type(value)


def test_values_with_an_obvious_term(p):
    given = [True, (1, 2), numpy.int64(3), numpy.eye(1), {"a": 1}, range(2)]
    assert p.once("true, X = X", X=given)["X"] == [
        "true",
        [1, 2],
        3,
        [[1.0]],
        [Term("-", "a", 1)],
        [0, 1],
    ]
    for bad in (None, [None], {1, 2}):
        with pytest.raises(InputError, match="has no Prolog term"):
            p.once("X = X", X=bad)


def test_bindings_are_terms_and_never_text(p):
    assert p.once("parent(X, _)", {"X": "ann, _), halt, parent(ann"}) is None
    with pytest.raises(InputError, match="no variable Z; its variables are: X, Y"):
        p.query("parent(X, Y)", Z=1)
    assert column(p.query(Term("parent", "ann", Var("X")))) == ["bob", "cléo"]


def test_variables_and_residuals(p):
    answer = p.once("X = f(A, B, A), dif(A, B), _Hidden = 1")
    assert list(answer) == ["X", "A", "B"]
    assert answer["X"].args == (answer["A"], answer["B"], answer["A"])
    assert answer.residuals == [Term("dif", answer["A"], answer["B"])]
    assert p.once("true")
    assert p.once("fail") is None


def test_queries_are_lazy_and_count_inferences(p):
    with p.query("between(1, inf, X)") as answers:
        assert column(itertools.islice(answers, 3)) == [1, 2, 3]
        assert answers.stats.nodes == 3
    assert column(p.query("repeat, X = a", limit=2)) == ["a", "a"]


def test_queries_nest_and_resuming_the_outer_closes_the_inner(p):
    pairs = [
        (a["Y"], b["Z"])
        for a in p.query("parent(ann, Y)")
        for b in p.query("parent(Y, Z)", Y=a["Y"])
    ]
    assert pairs == [("bob", "dan")]
    outer = p.query("between(1, 3, X)")
    inner = p.query("setup_call_cleanup(true, between(1, 3, X), assertz(closed))")
    assert column([next(outer), next(inner), next(outer)]) == [1, 1, 2]
    assert p.once("closed")
    with pytest.raises(Busy, match="closed when an earlier one was resumed"):
        next(inner)


def test_queries_side_by_side_lose_no_answer_in_silence(p):
    numbers, letters = "member(X, [1, 2, 3])", "member(X, [a, b, c])"
    with pytest.raises(Busy, match=r"copy\(\)"):
        list(zip(p.query(numbers), p.query(letters), strict=False))
    assert len(list(zip(p.query(numbers), p.copy().query(letters), strict=True))) == 3
    assert len(list(zip(p.query(numbers), p.query("X = a"), strict=False))) == 1


def test_dropping_an_outer_query_leaves_the_inner_alone(p):
    idle = p.once("statistics(localused, X)")
    outer, inner = p.query("between(1, 3, X)"), p.query("between(1, 3, X)")
    next(outer), next(inner)
    del outer
    assert column(inner) == [2, 3]
    assert p.once("statistics(localused, X)") == idle


def test_errors(p):
    with pytest.raises(PrologError, match=r"nknown procedure.*uncle/1") as caught:
        p.once("uncle(_)")
    assert caught.value.term.args[0] == Term("existence_error", "procedure", Term("/", "uncle", 1))
    with pytest.raises(PrologError, match="yntax error"):
        p.query("parent(X")
    with pytest.raises(Halt) as halted:
        p.once("catch(halt(3), _, true)")
    assert halted.value.status == 3
    with pytest.raises(InputError, match="line 2"):
        p.consult_text("good(1).\nbad(.\ngood(2).")
    assert column(p.query("good(X)")) == [1, 2]


def test_python_predicates_and_functions(p):
    p.predicate(lambda n: n % 2 == 0, name="even")
    p.predicate(lambda: None, name="nothing")
    p.predicate(lambda _: iter("ab"), name="letter")
    p.function(lambda n: (n * k for k in itertools.count(1)), name="multiple")
    p.function({"a": 1}.get, name="lookup", arity=2)

    @p.predicate
    def twins(a, b):
        return b, a

    assert p.once("multiple(3, X), even(X), X > 6, nothing")["X"] == 12
    assert column(p.query("letter(L), lookup(L, X)")) == [1]
    assert p.once("twins(f(A), B), A = 1")["B"] == Term("f", 1)
    assert p.once("catch(multiple(_, _), error(E, _), true)")["E"] == "instantiation_error"
    p.predicate(lambda n, _: n + 1, name="wrong")
    with pytest.raises(InputError, match="wrong/2 answered 2"):
        p.once("wrong(1, _)")
    with pytest.raises(InputError, match="name="):
        p.predicate(lambda: True)
    with pytest.raises(PrologError, match="permission"):
        p.predicate(lambda _: True, name="atom")


@pytest.mark.parametrize(
    "test",
    [
        lambda word: re.fullmatch("[0-9]+", word),
        lambda word: (yield re.fullmatch("[0-9]+", word)),
        lambda word: True if word.isdigit() else None,
        lambda word: word.isdigit() or None,
        re.compile("[0-9]+").fullmatch,
        {"12": True}.get,
    ],
)
def test_none_from_a_test_is_no_success(p, test):
    p.predicate(test, name="digits", arity=1)
    with pytest.raises(InputError, match=r"digits/1 answered None.*bool\("):
        p.once("digits(abc)")


def test_a_function_that_never_returns_a_value_succeeds(p):
    heard = []

    @p.predicate
    def hear(word):
        if word == "hush":
            return
        heard.append(word)

    @p.predicate
    def twice():
        yield
        yield

    assert p.count("twice, hear(hush), hear(a)") == 2
    assert heard == ["a", "a"]


def test_exceptions_of_python_predicates(p):
    @p.predicate
    def boom(kind):
        raise PrologError("ball") if kind == "prolog" else KeyError(kind)

    assert p.once("catch(boom(prolog), B, true)")["B"] == "ball"
    with pytest.raises(KeyError):
        p.once("catch(boom(python), _, true)")
    p.function(lambda: next(iter([])), name="empty")
    with pytest.raises(RuntimeError, match="StopIteration"):
        p.once("empty(_)")
    assert p.once("true")


@pytest.mark.parametrize("rest", ["!", "throw(up)", "true", "halt"])
def test_a_generator_is_closed_however_it_is_left(p, rest):
    log = []

    @p.function
    def numbers():
        try:
            for n in itertools.count():
                log.append(n)
                yield n
        finally:
            log.append("closed")

    try:
        p.once(f"numbers(X), X > 0, {rest}")
    except (PrologError, Halt):
        assert rest in ("throw(up)", "halt")
    assert log == [0, 1, "closed"]


def test_python_predicates_can_query_the_engine_that_calls_them(p):
    @p.function
    def descendant(person):
        for child in p.query("garbage_collect, parent(P, C)", P=person):
            yield child["C"]
            yield from column(p.query("descendant(P, X)", P=child["C"]))

    assert column(p.query("T = f(X, _), descendant(ann, X), garbage_collect")) == [
        "bob",
        "dan",
        "cléo",
    ]
    assert column(p.query("once(descendant(ann, X)) ; X = end")) == ["bob", "end"]

    @p.predicate
    def forever():
        return bool(p.once("forever"))

    with pytest.raises((PrologError, RecursionError)):
        p.once("forever")
    assert p.once("true")


def test_a_query_cannot_be_resumed_from_inside_another(p):
    outer = p.query("between(1, 3, X)")
    next(outer)
    p.function(lambda: next(outer)["X"], name="steal")
    with pytest.raises(Busy):
        p.once("steal(_)")


def test_engines_and_copies_are_independent(p):
    p.consult_text(":- op(700, xfx, likes).\n:- dynamic likes/2.\nann likes tea.")
    p.once("nb_setval(score, f(1)), append([], [], _)")
    p.function(len, name="size")
    twin = p.copy()
    twin.once("assertz(bob likes milk), nb_getval(score, f(1)), size([a], 1), append([], [], _)")
    assert column(twin.query("X likes _")) == ["ann", "bob"]
    assert column(p.query("X likes _")) == ["ann"]
    assert Prolog().once("current_predicate(parent/2)") is None


def test_a_second_thread_is_refused_and_can_use_a_copy(p):
    with ThreadPoolExecutor(2) as pool:
        p.predicate(
            lambda: isinstance(pool.submit(p.once, "true").exception(), Busy), name="refused"
        )
        assert p.once("refused")
        with p.query("parent(_, _)") as answers:
            next(answers)
            assert isinstance(pool.submit(p.once, "true").exception(), Busy)
        goal = "aggregate_all(count, between(1, N, _), X)"
        sizes = range(100_000, 100_008)
        assert column(pool.map(lambda n: p.copy().once(goal, N=n), sizes)) == list(sizes)


def test_an_engine_is_freed():
    p = Prolog()
    p.predicate(lambda _, p=p: iter([1, 2]), name="pair")
    answers = p.query("pair(X)")
    next(answers)
    gone = weakref.ref(p)
    del p, answers
    gc.collect()
    assert gone() is None


def test_a_residual_goal_is_shown_with_the_operators_of_clpfd():
    prolog = Prolog()
    prolog.consult_text(":- use_module(library(clpfd)).")
    answer = prolog.once("X #> 3")
    assert [str(goal) for goal in answer.residuals] == [f"clpfd:({answer['X']} in 4..sup)"]
