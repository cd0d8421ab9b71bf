"""Dicts, Python's objects and plain data, as they cross between Python and Prolog."""

import gc
import json
import pickle
import weakref
from fractions import Fraction

import pytest

from ariane import InputError
from ariane.prolog import Dict, Opaque, Prolog, String, Term, Var, plain


class Thing:
    def __eq__(self, other):
        raise AssertionError("Prolog compares objects by identity")

    __hash__ = None


@pytest.fixture
def p():
    return Prolog()


def test_a_dict_crosses_both_ways(p):
    given = Dict({"zone": [1], "été": 2, 7: Dict({}, tag="none"), "Z": 3}, tag="place")
    answer = p.once("D = place{zone: Z, été: _, 'Z': _, 7: _}, E = D.put(a, D.été)", D=given)
    assert answer["D"] == given
    assert answer["Z"] == [1]
    assert (answer["E"].tag, dict(answer["E"])) == ("place", {**given, "a": 2})
    assert "b" not in given
    assert str(Dict({"b": 1, "a": "x y"}, tag="t")) == "t{a:'x y',b:1}"
    assert pickle.loads(pickle.dumps(given)) == given


@pytest.mark.parametrize("key", [1.5, None, 2**70, True])
def test_a_dict_refuses_what_is_no_key(key):
    with pytest.raises(InputError, match="key of a Dict"):
        Dict({key: 1})


def test_a_lambda_takes_its_own_dots(p):
    goal = "maplist([D, A]>>(A = D.a), [_{a: 1}, _{a: 2}], As)"
    assert p.once(goal)["As"] == [1, 2]


def test_a_query_knows_the_programs_functions_but_runs_none_of_its_hooks(p):
    p.consult_text(":- arithmetic_function(twice/1).\ntwice(A, B) :- B is 2 * A.")
    p.consult_text("goal_expansion(hooked, _) :- throw(expanded).\nhooked.")
    assert p.once("hooked, X is twice(_{n: N}.n) + 1", N=4)["X"] == 9


def test_the_toplevel_expands_dots(cli):
    ran = cli("prolog", "-q", "-g", "X = _{a: 1}.put(b, 2), print(X.b), nl", "-t", "halt")
    assert ran.out == "2\n"


def test_an_object_is_an_atomic_term_with_an_identity(p):
    one, other = Thing(), Thing()
    p.once(
        "assertz(holds(X, first)), assertz(holds(Y, second)), atomic(X), X \\== Y", X=one, Y=other
    )
    assert [answer["Which"] for answer in p.query("holds(X, Which)", X=other)] == ["second"]
    assert p.once("holds(X, first)")["X"] is one
    assert p.copy().once("holds(X, Which)", X=one)["Which"] == "first"
    assert p.once("X = f(Y)", Y=one)["X"] == Term("f", one) != Term("f", other)
    assert p.once("term_to_atom(X, A)", X=one)["A"] == f"<py_Thing>({id(one):#x})"
    assert str(Term("f", one)) == f"f(<py_Thing>({id(one):#x}))"


def test_python_predicates_make_and_take_objects(p):
    p.function(lambda: Opaque([]), name="new_list")
    p.function(lambda items, item: items.value.append(item) or len(items.value), name="push")
    answer = p.once("new_list(L), push(L, a, _), push(L, b, N)")
    assert (answer["L"].value, answer["N"]) == (["a", "b"], 2)


@pytest.mark.parametrize("value", [None, {1}, iter([]), {}.keys(), 1j])
def test_what_looks_like_data_is_opaque_only_on_request(p, value):
    with pytest.raises(InputError, match="Opaque"):
        p.once("X = Y", Y=value)
    assert p.once("X = Y", Y=Opaque(value))["X"].value is value


def test_objects_are_released_once_no_term_holds_them(p):
    alive = weakref.WeakValueDictionary()
    p.function(lambda n: alive.setdefault(n, Thing()), name="thing")
    p.once("thing(0, T), assertz(kept(T))")
    p.once("forall(between(1, 5000, N), thing(N, _))")
    assert len(alive) < 2500
    p.once("garbage_collect_atoms")
    assert list(alive) == [0]
    assert p.once("kept(T)")["T"] is alive[0]
    p.once("retractall(kept(_))")
    p.once("garbage_collect_atoms")
    assert not alive


def test_an_object_that_refers_to_its_engine_does_not_keep_it():
    thing = Thing()
    thing.prolog = Prolog()
    thing.prolog.once("assertz(owner(X))", X=thing)
    watched = weakref.ref(thing)
    del thing
    gc.collect()
    assert watched() is None


def test_answers_become_json(p):
    answer = p.once(
        'A = [a, "b", 1, 2.5, _], B = f(t{k: [], 1: x}), C is 1 rdiv 3, D is -inf, E = [a|_]'
    )
    assert json.loads(json.dumps(answer.plain(), allow_nan=False)) == {
        "A": ["a", "b", 1, 2.5, None],
        "B": {"functor": "f", "args": [{"1": "x", "k": []}]},
        "C": {"functor": "rdiv", "args": [1, 3]},
        "D": "-inf",
        "E": {"functor": "[|]", "args": ["a", None]},
    }
    assert answer["A"][1] == String("b")
    assert answer["C"] == Fraction(1, 3)


def test_plain_data_may_be_deep_or_shared_but_not_cyclic(p):
    deep = shared = Var()
    for _ in range(20_000):
        deep = Term("s", deep)
    for _ in range(100):
        shared = [shared, shared]
    data, depth = plain([deep, shared])[0], 0
    while data:
        data, depth = data["args"][0], depth + 1
    assert depth == 20_000
    with pytest.raises(InputError, match="cyclic"):
        p.once("X = f(X)").plain()


def test_answers_are_found_one_at_a_time_and_counted(p):
    seen = []
    p.function(lambda n: seen.append(n) or n, name="note")
    answers = p.query("between(1, 3, N), note(N, _)")
    stats = answers.stats
    assert (next(answers), seen) == ({"N": 1}, [1])
    first = stats.nodes
    assert [answer["N"] for answer in answers] == [2, 3]
    assert stats.nodes > first > 0 < stats.seconds
    assert next(answers, None) is None


def test_an_answer_survives_pickling(p):
    answer = pickle.loads(pickle.dumps(p.once("dif(X, a)")))
    assert answer.residuals == [Term("dif", answer["X"], "a")]


def test_an_object_may_be_the_key_of_a_dict():
    one, other = object(), object()
    made = Prolog().once("dict_pairs(D, t, [A-1, B-2, z-3, 0-4])", A=one, B=other)["D"]
    assert dict(made) == {one: 1, other: 2, "z": 3, 0: 4}
    assert object() not in made
    assert 1.5 not in made


def test_a_cyclic_dict_is_written_as_a_dict():
    assert str(Prolog().once("X = t{a: X}")["X"]) == "@(S_1,[S_1=t{a:S_1}])"
