import random

import networkx
import pytest

from ariane.prolog import Prolog, PrologError

PATHS = """
:- table left/2, right/2, double/2, even/2, odd/2, shortest(_, _, min).
:- dynamic edge/3.
left(X, Z) :- left(X, Y), edge(Y, Z, _).
left(X, Y) :- edge(X, Y, _).
right(X, Y) :- edge(X, Y, _).
right(X, Z) :- edge(X, Y, _), ( Y == X -> true ; garbage_collect ), right(Y, Z).
double(X, Z) :- call((double(X, Y), double(Y, Z))).
double(X, Y) :- edge(X, Y, _).
odd(X, Y) :- edge(X, Y, _).
odd(X, Z) :- even(X, Y), edge(Y, Z, _).
even(X, Z) :- catch(odd(X, Y), _, fail), once(true), edge(Y, Z, _).
mutual(X, Y) :- odd(X, Y) ; even(X, Y).
shortest(X, Y, C) :- edge(X, Y, C).
shortest(X, Z, C) :- edge(X, Y, A), shortest(Y, Z, B), C is A + B.
"""


def engine(text):
    p = Prolog()
    p.consult_text(text)
    return p


@pytest.mark.parametrize("seed", range(10))
def test_paths_in_random_graphs(seed):
    pick = random.Random(seed).randrange
    graph = networkx.DiGraph((pick(12), pick(12), {"weight": pick(1, 9)}) for _ in range(20))
    p = engine(PATHS + "".join(f"edge{edge}.\n" for edge in graph.edges(data="weight")))
    closure = sorted(networkx.transitive_closure(graph).edges)
    for name in ("left", "right", "double", "mutual"):
        one_by_one = p.query(f"between(0, 11, X), {name}(X, Y)")
        for answers in (one_by_one, p.query(f"{name}(X, Y)")):
            pairs = sorted((a["X"], a["Y"]) for a in answers)
            assert (sorted(set(pairs)) if name == "mutual" else pairs) == closure
    found = {(a["X"], a["Y"]): a["C"] for a in p.query("shortest(X, Y, C), X \\== Y")}
    lengths = networkx.all_pairs_dijkstra_path_length(graph)
    assert found == {(x, y): c for x, row in lengths for y, c in row.items() if x != y}


def test_memoing_goes_deep_and_tables_can_be_abolished():
    p = engine("""
        :- table sum/2.
        :- dynamic base/1.
        base(0).
        sum(0, B) :- !, base(B).
        sum(N, S) :- M is N - 1, sum(M, R), S is R + N.
    """)
    assert p.once("sum(50000, S)")["S"] == 1250025000
    assert p.once("retract(base(0)), assertz(base(1)), sum(3, S)")["S"] == 6
    assert p.once("abolish_all_tables, sum(3, S)")["S"] == 7


def test_left_recursive_grammars_lattices_and_negation_of_complete_tables():
    p = engine(r"""
        :- table sum//1, route(_, lattice(shorter/3)), wins/1.
        sum(V) --> sum(A), "-", digit(B), { V is A - B }.
        sum(V) --> digit(V).
        digit(V) --> [C], { code_type(C, digit(V)) }.
        shorter(A, B, C) :- length(A, N), length(B, M), ( N =< M -> C = A ; C = B ).
        route(0, [0]).
        route(N, [N|Path]) :- route(M, Path), member(Step, [1, 3]), N is (M + Step) mod 7.
        wins(N) :- member(Take, [1, 2]), M is N - Take, M >= 0, \+ wins(M).
    """)
    assert p.once("phrase(sum(V), `9-3-2`)")["V"] == 4
    assert p.once("route(6, Path)")["Path"] == [6, 3, 0]
    assert [a["N"] for a in p.query(r"between(0, 9, N), \+ wins(N)")] == [0, 3, 6, 9]


def test_an_exception_leaves_no_half_filled_table():
    p = engine("""
        :- table n/1.
        :- dynamic armed/0.
        armed.
        n(0).
        n(N) :- n(M), M < 4, ( M == 2, retract(armed) -> throw(up) ; N is M + 1 ).
    """)
    with pytest.raises(PrologError):
        p.once("n(_)")
    assert sorted(a["X"] for a in p.query("n(X), abolish_all_tables")) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("goal", "error"),
    [
        ("dif(X, a), t(X)", "free_of_attvar"),
        ("own(_)", "incomplete_table"),
        ("t(_)", "table_space"),
    ],
)
def test_what_cannot_be_tabled_is_an_error(goal, error):
    p = Prolog(stack_limit=1 << 22)
    p.consult_text(
        ":- table t/1, own/1.\nt(z).\nt(s(X)) :- t(X).\nown(L) :- findall(X, own(X), L)."
    )
    with pytest.raises(PrologError) as caught:
        p.once(goal)
    assert error in repr(caught.value.term)


def well_founded(rules):
    """The true atoms and those not false, by the alternating fixpoint."""

    def consequences(assumed):
        found = set()
        for _ in rules:
            found |= {head for head, yes, no in rules if found >= yes and not assumed & no}
        return found

    true = set()
    for _ in rules:
        true = consequences(consequences(true))
    return true, consequences(true)


NEGATIONS = [
    "\\+ p({})",
    "( p({}) -> fail ; true )",
    "( p({}) *-> fail ; true )",
    "call((true, \\+ p({})))",
    "forall(p({}), fail)",
    "aggregate_all(count, p({}), 0)",
]


@pytest.mark.parametrize("negation", NEGATIONS)
def test_negation_gives_the_well_founded_answer_or_an_error(negation):
    chance, answered, refused = random.Random(1), 0, 0
    for _ in range(40):
        rules = [
            (chance.randrange(5), *({*chance.sample(range(5), chance.randrange(2))} for _ in "+-"))
            for _ in range(6)
        ]
        text = ":- table p/1.\n"
        for head, yes, no in rules:
            goals = [*map("p({})".format, yes), *map(negation.format, no), "true"]
            text += f"p({head}) :- {', '.join(chance.sample(goals, len(goals)))}.\n"
        p, (true, possible) = engine(text), well_founded(rules)
        for atom in range(5):
            answer = p.once(f"catch(p({atom}), error(permission_error(_, Kind, _), _), true)")
            if answer and answer["Kind"] == "incomplete_table":
                refused += 1
            else:
                assert bool(answer) == (atom in true) == (atom in possible), text
                answered += 1
    assert answered > refused > 0


def test_a_goal_that_depends_on_its_own_failure_is_named():
    p = engine(":- table win/1. win(X) :- move(X, Y), \\+ win(Y). move(a, b). move(b, a).")
    with pytest.raises(PrologError, match=r"negate incomplete_table `user:win\(.\)'"):
        p.once("win(a)")
