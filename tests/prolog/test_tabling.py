import random

import networkx
import pytest

from ariane.prolog import Prolog, PrologError
from fuzz.engines import prolog_tables
from fuzz.engines.prolog_tables import well_founded
from tests.prolog.beside_swipl import assert_same_answers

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
    tabled = engine(":- use_module(library(aggregate)).\n:- table p/1.")
    for _ in range(40):
        rules = [
            (chance.randrange(5), *({*chance.sample(range(5), chance.randrange(2))} for _ in "+-"))
            for _ in range(6)
        ]
        text = ""
        for head, yes, no in rules:
            goals = [*map("p({})".format, yes), *map(negation.format, no), "true"]
            text += f"p({head}) :- {', '.join(chance.sample(goals, len(goals)))}.\n"
        p, (true, possible) = tabled.copy(), well_founded(rules)
        p.consult_text(text)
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


def test_tnot_and_changing_facts_give_the_well_founded_model():
    for seed in range(30):
        prolog_tables.check(prolog_tables.make(random.Random(seed)))


def test_a_long_cycle_of_negations_is_settled():
    p = engine("""
        :- table win/1.
        win(N) :- M is (N + 1) mod 3000, tnot(win(M)).
        win(2999) :- tnot(loop).
        :- table loop/0.
        loop :- win(0), loop.
    """)
    won = p.once("findall(N, (between(0, 2999, N), call_delays(win(N), true)), Ns)")["Ns"]
    assert won == list(range(1, 3000, 2))
    assert not p.once("win(0)")


AS_IN_SWIPL = r"""
:- table a/0, b/0, c/1, u/1, first/0, few/1 as max_answers(2).
:- table plain/1, reach/2 as incremental.
:- dynamic link/2 as incremental.
a :- tnot(b).
b :- tnot(a).
u(X) :- member(X, [1, 2]), undefined.
u(3).
c(X) :- u(X), a.
c(1) :- b.
first :- writeln(one).
first :- writeln(two).
few(X) :- between(1, 5, X).
r(1).
plain(X) :- link(X, _).
reach(X, Y) :- writeln(from(X)), link(X, Y).
reach(X, Z) :- reach(X, Y), link(Y, Z).
all(X, Goal, Sorted) :- findall(X, Goal, Found), msort(Found, Sorted).
"""
GOALS = r"""
    first
    tnot(u(3))
    tnot(u(4))
    tnot(u(_))
    tnot(r(1))
    not_exists(r(7))
    not_exists(r(_))
    call_delays(a, _)
    call_delays(r(_), _)
    call_delays(tnot(a), _)
    call_delays((a, b, undefined), _)
    call_delays(not_exists(u(1)), _)
    all(X-D, call_delays(u(X), D), _)
    call_residual_program(a, _)
    call_residual_program(c(2), _)
    call_delays(b, D), delays_residual_program(D, _)
    answer_residual(a, _)
    c(1), answer_residual(c(1), _)
    all(X, call_delays(few(X), true), _)
    few(X), var(X)
    all(x, current_table(u(_), _), _), \+ current_table(u(7), _)
    abolish_table_subgoals(u(_)), \+ current_table(u(_), _)
    all(D, get_residual(a, D), _)
    get_call(a, T, R), get_returns_and_tvs(T, R, V), writeln(R-V), fail
    table(t/1 as nonsense)
    dynamic(t/1 as nonsense)
    predicate_property(link(_, _), incremental)
    assertz(link(a, b)), assertz(link(x, y)), all(Y, reach(a, Y), _), all(Y, reach(x, Y), _)
    all(X, plain(X), _)
    assertz(link(b, c)), all(Y, reach(a, Y), _), all(Y, reach(x, Y), _), all(X, plain(X), _)
    retractall(link(a, _)), all(Y, reach(a, Y), _)
    untable(plain/1), all(X, plain(X), _)
"""


def test_delays_options_and_incremental_tables_are_as_in_swipl(tmp_path):
    text = ":- use_module(library(tables)).\n" + AS_IN_SWIPL
    assert_same_answers(GOALS.strip().splitlines(), tmp_path, text)


def test_each_way_to_read_or_change_a_predicate_is_tracked():
    p = engine("""
        :- table own/1 as (incremental, dynamic), all/1 as incremental.
        :- dynamic([looked_at/1, rule/1], [incremental(true)]).
        all(X) :- own(X) ; clause(looked_at(X), true) ; rule(X).
    """)
    for change, expected in [
        ("true", []),
        ("assertz(own(1))", [1]),
        ("asserta(looked_at(2))", [1, 2]),
        ("assertz((rule(X) :- member(X, [3, 4])))", [1, 2, 3, 4]),
        ("clause(rule(_), _, R), erase(R)", [1, 2]),
        # A call that is open goes on with the answers that it had.
        (r"findall(X, (all(X), retractall(own(_)), \+ all(1)), [1, 2])", [2]),
    ]:
        assert p.once(f"{change}, findall(Y, all(Y), L)")["L"] == expected


def test_more_changes_than_are_remembered_discard_the_tables():
    p = engine(":- dynamic d/1 as incremental.\n:- table t/1 as incremental.\nt(X) :- d(X).")
    assert p.once(r"\+ t(0), forall(between(0, 70000, N), assertz(d(N))), t(0)")


def test_discarded_tables_are_freed():
    p = Prolog(stack_limit=1 << 20)
    p.consult_text(":- dynamic d/1 as incremental.\n:- table t/1 as incremental.\nt(X) :- d(X).")
    assert p.once("forall(between(1, 10000, N), (retractall(d(_)), assertz(d(N)), t(N), t(_)))")


def test_an_undefined_answer_shows_its_conditions(cli, tmp_path):
    p = engine(AS_IN_SWIPL)
    undefined = p.query("c(X), X == 2")
    assert list(map(str, next(undefined).residuals)) == ["c(2)"]
    assert p.once("u(3)").residuals == []
    (path := tmp_path / "program.pl").write_text(AS_IN_SWIPL)
    shown = cli("prolog", "-q", path, stdin="a.\nundefined.\n").out
    program = "% WFS residual program\n    a :-\n        tnot(b).\n    b :-\n        tnot(a).\n"
    assert f"{program}a.\n" in shown
    assert shown.count("WFS") == 1
    assert "undefined.\n" in shown
