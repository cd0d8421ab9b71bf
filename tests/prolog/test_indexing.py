"""Clause indexes: they change no answer, and they spare work and choice points."""

import random

import pytest

from ariane.prolog import Prolog
from fuzz.engines import prolog_commits, prolog_indexes
from tests.prolog.beside_swipl import outputs


@pytest.mark.parametrize("seed", range(6))
def test_indexed_clauses_answer_as_a_list_of_them_does(seed):
    prolog_indexes.check(prolog_indexes.make(random.Random(seed)))


@pytest.mark.parametrize("seed", range(4))
def test_a_decision_tree_answers_as_trying_each_clause_does(seed):
    prolog_commits.check(prolog_commits.make(random.Random(seed)))


def clauses_passed_over(text, goal):
    p = Prolog()
    p.consult_text(":- dynamic s/1, s/2, s/6.\n:- discontiguous s/1, s/2.\n" + text)
    assert p.once(goal)
    return p.once("statistics(clauses_passed_over, N)")["N"]


SIDE = 40
GRID = f"grid(X, Y) :- between(1, {SIDE}, X), between(1, {SIDE}, Y).\n"
KEYS = {
    "compound": "K = s(at(X, Y))",
    "list": "K = s([0, 0, X, 0, 0, 0, 0, Y])",
    "long list": "length(L, 150), maplist(=(0), L), append(L, [X, Y], M), K = s(M)",
    "nested": "K = s(state(same, p(q(X), [r(Y)])))",
    "bits": "N is X * 64 + Y, findall(B, (between(0, 11, I), B is N >> I /\\ 1), L), K = s(L)",
    "ragged": "length(L, X), maplist(=(Y), L), K = s(L)",
    "two arguments": "K = s(X, Y)",
    "last arguments": "K = s(a, a, a, a, X, f(Y))",
    "partly bound": "K = s(f(X, _, Y), _)",
    "open list": "K = s([X, Y|_])",
    "string": 'format(string(T), "~w ~w", [X, Y]), K = s(f(T))',
    "float": "F is X + Y / 100, K = s(f(F))",
    "big integer": "B is X << 100 + Y, K = s([B])",
}


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize("others", ["", "s(_) :- fail. s(f(_)) :- fail. s(_, _) :- fail.\n" * 6])
def test_a_set_costs_the_same_for_each_member(key, others):
    text = f"{GRID}{others}key(K) :- grid(X, Y), {KEYS[key]}.\n"
    goal = r"""forall(key(K), (\+ K, assertz(K))), forall(key(K), (K, clause(K, true))),
               forall(key(K), (retract(K), assertz(K), retractall(K), \+ K))"""
    assert clauses_passed_over(text, goal) < 40 * SIDE**2


@pytest.mark.parametrize(
    "goal",
    [
        "forall(grid(X, _), (once(s(at(X, _))), once(s(at(_, X))), once(s(at(_, _)))))",
        "forall(grid(_, _), findall(Y, s(at(1, Y)), _))",
        # A queue and a counter, under a call that is still open.
        "s(_), forall(grid(_, _), (once(retract(s(K))), assertz(s(K)), s(K)))",
        "assertz(s(0)), s(_), forall(grid(_, _), (retract(s(0)), assertz(s(0)), \\+ s(1)))",
    ],
)
def test_other_ways_to_use_a_set(goal):
    filled = f"forall(grid(A, B), assertz(s(at(A, B)))), {goal}"
    assert clauses_passed_over(GRID, filled) < 40 * SIDE**2


def test_a_large_static_table():
    facts = "".join(f"t(x, [{n % 30}, {n // 30}]).\n" for n in range(900))
    goal = "forall((between(0, 29, X), between(0, 29, Y)), t(x, [X, Y]))"
    assert clauses_passed_over(facts, goal) < 5 * 900


def test_cyclic_and_shared_keys():
    p = Prolog()
    p.consult_text("shared(0, a) :- !.\nshared(N, f(T, T)) :- M is N - 1, shared(M, T).")
    assert p.once("""
        C = f(C), shared(12, S), assertz(s(C, cyclic)), assertz(s(S, shared)),
        forall(between(1, 300, N), (\\+ s(f(g(N)), _), assertz(s(f(g(N)), N)))),
        D = f(f(D)), findall(V, s(D, V), [cyclic]), findall(V, s(S, V), [shared])""")


def test_no_choice_point_is_left_where_swipl_leaves_none(tmp_path):
    chance = random.Random(1)

    def term(depth, variables):
        if chance.random() < variables:
            return "_"
        if not depth:
            return chance.choice(["a", "b", "c", "1", "2", "[]"])
        shape = chance.choice(shapes)
        return shape.format(term(depth - 1, variables), term(depth - 1, variables))

    text = ""
    for number in range(300):
        shapes = chance.sample(["f({})", "g({},{})", "[{}|{}]", "[a,{}]"], chance.randint(1, 2))
        depths = [chance.randrange(3) for _ in range(chance.choice([1, 1, 2, 3, 6]))]
        variables = chance.choice([0, 0.1, 0.3])
        heads = [
            f"p{number}({','.join(term(depth, variables) for depth in depths)})"
            for _ in range(chance.randint(2, 12))
        ]
        text += f":- dynamic p{number}/{len(depths)}.\n" * (number % 4 == 0)
        text += "".join(f"{head}.\n" for head in heads)
        text += f"case({chance.choice(heads).replace('_', 'a')}).\n"
    main = "main :- forall(case(G), (call_cleanup(G, D = det), ignore(D = nondet) -> writeln(D)))."
    ours, theirs = outputs(f":- discontiguous case/1.\n{text}{main}", tmp_path)
    assert len(ours) == len(theirs) == 300
    assert [n for n in range(300) if (ours[n], theirs[n]) == ("nondet", "det")] == []
