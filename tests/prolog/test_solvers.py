"""library(clpb), library(clpq), library(clpr) and library(simplex), against brute force."""

import random
from fractions import Fraction
from itertools import combinations, product

import pytest

from ariane.prolog import Prolog

NAMES = ["A", "B", "C", "D"]
CONNECTIVES = {
    "+": lambda a, b: a | b,
    "*": lambda a, b: a & b,
    "#": lambda a, b: a ^ b,
    "=<": lambda a, b: a <= b,
    "=:=": lambda a, b: a == b,
    ">": lambda a, b: a > b,
}


def with_library(name):
    engine = Prolog()
    engine.once(f"use_module(library({name}))")
    return engine


def formula(generator, depth):
    """Its text, and its value as a function of the assignment."""
    if depth == 0:
        index = generator.randrange(len(NAMES))
        return NAMES[index], lambda values: values[index]
    (left, f), (right, g) = (
        formula(generator, depth - 1),
        formula(generator, generator.randrange(depth)),
    )
    match generator.choice([*CONNECTIVES, "~", "card"]):
        case "~":
            return f"~({left})", lambda values: not f(values)
        case "card":
            return f"card([0, 2-2], [{left}, {right}, A])", lambda v: f(v) + g(v) + v[0] in (0, 2)
        case name:
            return f"({left}) {name} ({right})", lambda v: CONNECTIVES[name](bool(f(v)), bool(g(v)))


def test_boolean_constraints_keep_exactly_the_solutions():
    engine, generator = with_library("clpb"), random.Random(1)
    for _ in range(60):
        (first, f), (second, g) = formula(generator, 3), formula(generator, 2)
        link, holds = generator.choice(
            [("true", lambda v: True), ("B = D", lambda v: v[1] == v[3]), ("C = 1", lambda v: v[2])]
        )
        wanted = [v for v in product((0, 1), repeat=4) if f(v) and g(v) and holds(v)]
        goal = f"Vs = [A, B, C, D], sat({first}), {link}, sat({second})"
        assert sorted(tuple(a["Vs"]) for a in engine.query(f"{goal}, labeling(Vs)")) == wanted, goal
        if wanted:
            answer = engine.once(
                f"{goal}, include(integer, Vs, Fixed), weighted_maximum([3, -1, 2, 0], Vs, Max)"
            )
            assert len(answer["Fixed"]) == sum(
                len(set(column)) == 1 for column in zip(*wanted, strict=True)
            )
            assert answer["Max"] == max(3 * a - b + 2 * c for a, b, c, _ in wanted)


def test_a_diagram_may_be_deeper_than_pythons_stack():
    goal = "length(_Vs, 1500), sat_count(+_Vs, Count)"
    assert with_library("clpb").once(goal)["Count"] == 2**1500 - 1


def corners(rows):
    """Of the polygon where each `a*x + b*y =< c`."""
    for (a, b, c), (d, e, f) in combinations(rows, 2):
        if determinant := a * e - b * d:
            x, y = Fraction(c * e - b * f, determinant), Fraction(a * f - c * d, determinant)
            if all(p * x + q * y <= r for p, q, r in rows):
                yield x, y


def polygons():
    generator = random.Random(2)
    for _ in range(60):
        rows = [
            (generator.randint(-3, 3), generator.randint(-3, 3), generator.randint(-4, 9))
            for _ in range(3)
        ]
        yield (
            [*rows, (1, 0, 6), (0, 1, 6), (-1, 0, 0), (0, -1, 0)],
            generator.randint(-3, 3),
            generator.randint(1, 3),
        )


@pytest.mark.parametrize("library", ["clpq", "clpr"])
def test_linear_constraints_have_the_polygons_extremes(library):
    engine = with_library(library)
    for rows, p, q in polygons():
        posted = ", ".join(f"{{({a})*X + ({b})*Y =< {c}}}" for a, b, c in rows)
        answer = engine.once(
            f"{posted}, sup(({p})*X + {q}*Y, Top), (var(X) -> dump([X], [x], Range) ; Range = []),"
            f"(bb_inf([X, Y], ({p})*X + {q}*Y, Least) -> true ; Least = none)"
        )
        points = list(corners(rows))
        assert (answer is not None) == bool(points), posted
        if points:
            xs = {x for x, _ in points}
            whole = [
                (x, y)
                for x in range(7)
                for y in range(7)
                if all(a * x + b * y <= c for a, b, c in rows)
            ]
            assert answer["Top"] == pytest.approx(max(p * x + q * y for x, y in points)), posted
            ends = sorted(bound.args[1] for bound in answer["Range"])
            assert ends == pytest.approx([min(xs), max(xs)] if len(xs) > 1 else []), posted
            assert answer["Least"] == pytest.approx(
                min((p * x + q * y for x, y in whole), default="none")
            )


def test_linear_programs_reach_the_best_corner():
    engine = with_library("simplex")
    for rows, p, q in polygons():
        constraints = ", ".join(f"[{a} * x, {b} * y] =< {c}" for a, b, c in rows)
        answer = engine.once(
            f"gen_state(_S), foldl(constraint, [{constraints}], _S, _T),"
            f"maximize([{p} * x, {q} * y], _T, _U), objective(_U, Top)"
        )
        assert (answer and answer["Top"]) == max(
            (p * x + q * y for x, y in corners(rows)), default=None
        )


def test_an_answer_speaks_only_of_the_querys_variables():
    engine = with_library("clpq")
    engine.consult_text("""
        loan(Debt, 0, _) :- {Debt = 0}.
        loan(Debt, Years, Paid) :-
            Years > 0, Fewer is Years - 1, {Left = Debt * 2 - Paid}, loan(Left, Fewer, Paid).
    """)
    answer = engine.once("loan(Debt, 3, Paid)")
    assert len(answer.residuals) == 1
    assert "," not in str(answer.residuals[0])
    assert engine.once("loan(Debt, 3, Paid), Paid = 8")["Debt"] == 7
