"""The store inside the machine: backtracking, memory, limits, and the tree under label."""

import pytest

from ariane import Stopped
from ariane.prolog import Prolog, PrologError
from tests.support import ROOT, Recorder

HEADER = ":- use_module(library(clpfd)).\n"
PIGEONS = "length(Xs, 14), Xs ins 1..13, all_different(Xs), label(Xs)"
SLOW_PROPAGATION = "[X, Y] ins 0..1000000000000000, 2*X #< 3*Y, 3*Y #< 2*X"


def example(name):
    engine = Prolog()
    engine.consult(ROOT / "examples" / f"{name}.pl")
    return engine


def test_factorial_runs_in_every_direction():
    p, big = example("factorial"), 265252859812191058636308480000000
    assert [a["F"] for a in p.query("factorial(30, F)")] == [big]
    assert [a["N"] for a in p.query("factorial(N, F)", F=big)] == [30]
    assert p.once("factorial(N, F)", F=big + 1) is None
    assert [a["N"] for a in p.query("factorial(N, N)")] == [1, 2]
    assert list(p.query("factorial(N, F)", limit=31))[-1]["F"] == big


def test_the_other_examples():
    assert example("dinner").once("dinner(_, Minutes)")["Minutes"] == 70
    assert len(list(example("queens").query("queens(8, Rows)"))) == 92


@pytest.mark.parametrize("goal", [PIGEONS, SLOW_PROPAGATION])
def test_limits_stop_the_store_and_leave_it_usable(prolog, goal):
    with pytest.raises(Stopped):
        prolog.once(goal, timeout=0.05)
    caught = f"Z in 1..3, catch(call_with_time_limit(0.05, ({goal})), E, true), Z #> 2"
    answer = prolog.once(caught)
    assert (answer["E"], answer["Z"]) == ("time_limit_exceeded", 3)


def test_labeling_counts_as_inferences(prolog):
    with pytest.raises(Stopped):
        prolog.once(PIGEONS, node_limit=1000)


def test_a_loop_over_constraints_runs_in_constant_memory():
    p = Prolog(stack_limit=2_000_000)
    p.consult_text(
        HEADER
        + """
        loop(0, Sum, Sum) :- !.
        loop(N, Before, Sum) :-
            X in 0..9, X + Y #= N, Y mod 10 #= 0, once(label([X])),
            After is Before + X, M is N - 1, loop(M, After, Sum).
        """
    )
    assert [a["Sum"] for a in p.query("member(N, [50000, 10]), loop(N, 0, Sum)")] == [225000, 45]


def test_endless_posting_is_a_resource_error():
    p = Prolog(stack_limit=4_000_000)
    p.consult_text(HEADER + "grow(X) :- X #\\= Y, grow(Y).")
    with pytest.raises(PrologError, match="limit"):
        p.once("grow(_)")
    assert p.once("X #> 1, X #< 3")["X"] == 2


def test_constraints_survive_collections_and_cuts(prolog):
    goal = """
        length(Xs, 4), Xs ins 1..4, once((member(_, [a, b]), chain(Xs, #=<))), garbage_collect,
        findall(Xs, ( member(N, [2, 3]), once((member(_, [a, b]), sum(Xs, #=, 3*N))),
                      garbage_collect, label(Xs), garbage_collect ), All)
    """
    assert prolog.once(goal)["All"] == [
        *([1, 1, 1, 3], [1, 1, 2, 2]),
        *([1, 1, 3, 4], [1, 2, 2, 4], [1, 2, 3, 3], [2, 2, 2, 3]),
    ]


def test_long_and_deep_expressions(prolog):
    goal = """
        length(_Xs, 50000), _Xs ins 0..1, foldl([X, S, S+X]>>true, _Xs, 0, _Sum),
        _Sum #= Total, Total #> 49999, _Xs = [First|_],
        foldl([_, E, abs(E)]>>true, _Xs, -3, _Nested), Deep #= _Nested
    """
    assert dict(prolog.once(goal)).items() >= {("Total", 50000), ("First", 1), ("Deep", 3)}


@pytest.mark.parametrize("goal", ["X = X + 1, _ #= X", "X = (#\\ X), #\\ X", "D = 1\\/D, _ in D"])
def test_a_cyclic_term_is_an_error(prolog, goal):
    assert (
        prolog.once(f"\\+ \\+ catch(({goal}, fail), error(domain_error(_, _), _), true)")
        is not None
    )


def test_answers_carry_residual_goals(prolog):
    assert len(prolog.once("X in 1..3, Y #> X").residuals) == 3


def test_a_copied_engine_has_a_store_of_its_own(prolog):
    with prolog.query("X in 1..3, label([X])") as answers:
        assert next(answers)["X"] == 1
        assert prolog.copy().once("X in 5..9, X #< 6")["X"] == 5
        assert next(answers)["X"] == 2


def test_the_tree_shows_decisions_and_domains(prolog):
    heard = Recorder()
    goal = "X in 1..3, Y in 1..3, X #\\= Y, X + Y #= 4, label([X, Y])"
    assert [a["X"] for a in prolog.query(goal, trace=heard)] == [1, 3]
    steps = [
        (n.label, n.facts.get("domains"), n.outcome) for n in heard.nodes if "/" not in n.label
    ]
    assert steps[1:] == [
        ("label", {"X": "1..3", "Y": "1..3"}, None),
        ("X=1", {}, None),
        ("X#\\=1", {"X": "2..3", "Y": "1..2"}, None),
        ("X=2", None, "failure"),
        ("X#\\=2", {}, None),
    ]


@pytest.mark.parametrize("room", [5, 40, 10_000])
def test_watching_changes_no_answer(room):
    p = example("queens")
    plain = list(p.query("queens(6, Rows)"))
    assert list(p.query("queens(6, Rows)", trace=Recorder(room))) == plain


@pytest.mark.parametrize("relation", ["#=", "#\\=", "#<", "#=<", "#>", "#>="])
def test_a_compiled_relation_means_what_a_called_one_does(relation):
    sides = ["X", "X * X", "3 - X", "-X", "abs(X)", "min(X, 1)", "X // 2", "X mod -2", "X div 2"]
    sides += ["X rem 2", "X // 0", "7 mod X", "2 ^ X", "Y + X"]
    p = Prolog()
    p.consult_text(HEADER + "value(V) :- member(V, [-3, 0, 1, 0xfffffffffffffff, a, 1.0, 1+1, _]).")
    p.consult_text("value(V) :- V in 0..1.")
    for number, side in enumerate(sides):
        p.consult_text(f"r({number}, X, Y) :- Y {relation} {side}, {side} {relation} Y + X - X.")
    outcome = "findall(C-R, (catch({}, error(E, _), true), copy_term(X-Y-E, C, R)), {})"
    compiled, called = outcome.format("r(N, X, Y)", "A"), outcome.format("Body", "B")
    differing = f"clause(r(N, X, Y), Body), value(X), value(Y), {compiled}, {called}, A \\=@= B"
    assert p.once(differing) is None
