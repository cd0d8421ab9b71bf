"""Constraint Handling Rules: the same firings, in the same order, as in SWI-Prolog."""

import math
from random import Random

import pytest

from ariane import InputError, Stopped, Trace
from ariane.prolog import Prolog
from tests.prolog.beside_swipl import assert_same_answers, assert_same_lines, outputs

HEADING = ":- use_module(library(chr)).\n"
SYMBOLS = {"a": 1, "b": 1, "c": 2, "d": 0}
SHOW_STORE = """
show_store(Xs) :-
    findall(Xs-C, find_chr_constraint(C), Found), copy_term_nat(Found, Plain),
    forall(member(Pair, Plain), (numbervars(Pair, 0, _), print(Pair), nl)).
fired(Rule, Values) :- copy_term_nat(Values, Plain), numbervars(Plain, 0, _), print(Rule-Plain), nl.
"""


def engine(text):
    prolog = Prolog()
    prolog.consult_text(HEADING + text)
    return prolog


def constraint(random, names, values):
    name = random.choice(names)
    arguments = [random.choice(values) for _ in range(SYMBOLS[name[0]])]
    return f"{name}({', '.join(arguments)})" if arguments else name


def random_rule(random, names, number):
    """Its body posts only later symbols than its heads, so every program ends."""
    count = random.randint(1, 3)
    heads = [constraint(random, names[:-1], [*"XYZXYZ12", "f(X)"]) for _ in range(count)]
    known = [name for name in "XYZ" if name in "".join(heads)]
    latest = max(names.index(head.split("(")[0]) for head in heads)
    body = [f"fired({number}, [{', '.join(known)}])"]
    if random.random() < 0.5:
        body.append(constraint(random, names[latest + 1 :], [*known, "1"]))
    guard = "true"
    if known and random.random() < 0.4:
        test = random.choice(["nonvar({})", "{} \\== {}", "{} == 1", "var({})"])
        guard = test.format(random.choice(known), random.choice(known))
    kept = random.randint(0, count)
    if count > 1 and random.random() < 0.15:
        heads[random.randrange(count)] += " # passive"
    left, right = ", ".join(heads[:kept]), ", ".join(heads[kept:])
    rule = f"{left} \\ {right} <=>" if left and right else f"{left} ==>" if left else f"{right} <=>"
    return f"{rule} {guard} | {', '.join(body)}.\n"


def test_random_programs(tmp_path):
    declarations, rules, runs = [], [], []
    for seed in range(8):
        random = Random(seed)
        names = [f"{name}{seed}" for name in SYMBOLS]
        declarations += [f"{name}/{SYMBOLS[name[0]]}" for name in names]
        rules += [random_rule(random, names, number) for number in range(3)]
        for _ in range(8):
            goals = [constraint(random, names[:-1], [*"112PQ", "f(1)"]) for _ in range(7)]
            goals += random.sample(["P = 1", "P = Q", "Q = f(1)", "true"], 2)
            runs.append(f"run(({', '.join(goals)}, show_store([]))).\n")
    text = (
        f"{HEADING}:- chr_constraint {', '.join(declarations)}.\n{''.join(rules + runs)}"
        f"{SHOW_STORE}main :- forall(run(Goal), (ignore(Goal), nl)).\n"
    )
    ours, theirs = outputs(text, tmp_path)
    assert len(theirs) > 250
    assert_same_lines(ours, theirs)


def test_guards_types_and_backtracking(tmp_path):
    text = f"""{HEADING}
        :- chr_type colour ---> red ; blue.
        :- chr_type list(T) ---> [] ; [T|list(T)].
        :- chr_constraint one/2, above/2, sees/2, paint(+int, ?list(colour)), leq/2, pick/1.
        one(X, R) <=> X = f(Y) | R = Y.
        above(X, R) <=> member(Y, [1, 2, 3]), Y > X | R = Y.
        sees(_, R) <=> find_chr_constraint(sees(Y, _)) | R = Y.
        pick(X) <=> ( X = 1 ; X = 2 ).
        same @ leq(X, X) <=> true.
        leq(X, Y), leq(Y, X) <=> X = Y.
        leq(X, Y) \\ leq(X, Y) # Id <=> true pragma passive(Id).
        leq(X, Y), leq(Y, Z) ==> leq(X, Z).
    """
    goals = [
        "one(_, _)",
        "one(X, _), X = f(3)",
        "above(1, _)",
        "above(_, _)",
        "sees(5, _)",
        "paint(1, [red, _])",
        "paint(one, [])",
        "paint(1, [red, green])",
        "pick(X), above(X, _)",
        "leq(A, B), leq(B, C), leq(C, D), leq(D, A), \\+ attvar(A)",
        "( leq(1, 2), fail ; leq(2, 3), find_chr_constraint(_) )",
    ]
    assert_same_answers(goals, tmp_path, text)


def test_primes():
    prolog = engine("""
        :- chr_constraint upto/1, prime/1.
        upto(1) <=> true.
        upto(N) <=> prime(N), M is N - 1, upto(M).
        prime(I) \\ prime(J) <=> J mod I =:= 0 | true.
    """)
    found = prolog.once("upto(200), findall(P, find_chr_constraint(prime(P)), Ps)")["Ps"]
    assert found == [n for n in range(2, 201) if math.factorial(n - 1) % n == n - 1]


@pytest.mark.parametrize("options", ["", ":- chr_option(optimize, full)."])
def test_partners_are_found_by_their_keys(options):
    """Scanning the store for each partner would take the square of this many inferences."""
    prolog = engine(f"""{options}
        :- chr_constraint edge/2, seen/1, ask/1, drop/1.
        seen(X) \\ seen(X) <=> true.
        seen(X), edge(X, Y) ==> seen(Y).
        seen(X) \\ ask(X) <=> true.
        ask(_) <=> fail.
        drop(X), seen(X) <=> true.
        link(N) :- M is N + 1, edge(at(N), at(M)).
        forget(N) :- drop(at(N)).
    """)
    goal = "numlist(1, 5000, _L), maplist(link, _L), seen(at(1)), maplist(forget, _L)"
    assert prolog.once(f"{goal}, ask(at(5001)), \\+ ask(at(7))", node_limit=3_000_000) is not None


def test_answers_show_the_store():
    prolog = engine("""
        :- chr_constraint gcd/1.
        gcd(0) <=> true.
        gcd(N) \\ gcd(M) <=> N =< M | L is M mod N, gcd(L).
    """)
    for _ in range(2):
        assert [str(goal) for goal in prolog.once("gcd(9), gcd(6)").residuals] == ["gcd(3)"]


def test_a_head_must_be_declared():
    with pytest.raises(InputError, match=r"b/1.*on line 3"):
        engine(":- chr_constraint a/1.\na(X), b(X) <=> true.\n")


def test_the_tracer_names_the_rules(capfd):
    prolog = engine(":- chr_constraint a/1, b/0.\nturn @ a(_) <=> b.\n")
    prolog.once("chr_trace, a(1), chr_notrace, a(2)")
    lines = ["CHR: Call: a(1)", "CHR: Apply: turn:[a(1)]", "CHR: Call: b"]
    assert capfd.readouterr().err.splitlines() == lines


def residuals(prolog, goal):
    return [str(residual) for residual in prolog.once(goal).residuals]


@pytest.mark.parametrize(
    "copy", ["copy_term(X, Y)", "findall(X, true, [Y])", "nb_setval(v, X), nb_getval(v, Y)"]
)
def test_binding_a_copy_leaves_the_original_in_the_store(copy):
    prolog = engine(":- chr_constraint in/2. in(X, L) <=> nonvar(X) | memberchk(X, L).")
    assert len(residuals(prolog, f"in(X, [1]), {copy}, Y = 1")) == 1
    assert residuals(prolog, f"in(X, [1]), {copy}, Y = X, X = 1") == []
    assert prolog.once(f"in(X, [1]), {copy}, Y = 2") is None


@pytest.mark.parametrize("declared", ["a/1, b/1", "b/1, c/0, a/1"])
def test_declaring_a_constraint_again_replaces_its_program(declared, capfd):
    prolog = engine(":- chr_constraint a/1, b/1. a(X) ==> b(X).")
    prolog.consult_text(f":- chr_constraint {declared}. a(X) ==> b(f(X)).")
    assert sorted(residuals(prolog, "a(1)")) == ["a(1)", "b(f(1))"]
    assert prolog.count("a(1)") == 1
    assert "Redefined the CHR constraints [a/1,b/1]" in capfd.readouterr().err


def test_a_load_that_is_stopped_leaves_no_rules_behind():
    prolog, rules = engine(""), ":- chr_constraint a/1, b/1. a(X) ==> b(X).\n"
    with pytest.raises(Stopped):
        prolog.consult_text(rules + ":- repeat, fail.", node_limit=100_000)
    prolog.consult_text(rules)
    assert residuals(prolog, "a(1)") == ["a(1)", "b(1)"]


def test_an_open_query_keeps_its_store_to_itself():
    prolog = engine(":- chr_constraint a/1.")
    for outer in prolog.query("a(0), member(X, [1, 2]), a(X)"):
        assert residuals(prolog, "a(5)") == ["a(5)"]
        assert [goal.args[0] for goal in outer.residuals] == [outer["X"], 0]


def test_the_cost_of_a_constraint_does_not_depend_on_the_rest_of_the_engine():
    prolog = engine(":- chr_constraint a/1, b/0.")
    many = "forall(between(1, 500, I), (atom_concat(g, I, G), nb_setval(G, I)))"
    prolog.once(many)
    goal = "b, numlist(1, 500, L), maplist(a, L), forall(member(_, L), find_chr_constraint(b))"
    assert prolog.once(f"\\+ \\+ ({goal})", node_limit=50_000)


def test_a_constraint_is_one_step_of_a_tree():
    prolog, trace = engine(":- chr_constraint a/1, b/1. a(X) ==> b(X). go :- a(1)."), Trace()
    assert len(prolog.once("go", trace=trace).residuals) == 2
    assert len(trace.nodes) == 3
