"""FlatZinc's built-in constraints on integers and Booleans. Its arrays count from 1."""

import math
from collections.abc import Sequence
from itertools import product
from operator import mul

from ariane.base import InputError
from ariane.cp.domains import LARGEST, members
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.model import (
    AT_MOST,
    EQUAL,
    NOT_EQUAL,
    TRUNCATE,
    UNBOUNDED,
)
from ariane.cp.flatzinc.registry import Phase, Step, predicate, same_length, template

_MOST_TO_TABULATE = 20_000  # assignments, for one equation
_MOST_TABULATED = 2_000_000  # in one model


def shifted(b: Builder, x: int, first: int) -> int:
    """A position counted from `first`, as one counted from 0."""
    return b.view(x, 1, -first)


def _terms(coefficients: Sequence[int], xs: Sequence[int]) -> list[int]:
    same_length(coefficients, xs)
    terms = [0] * (2 * len(xs))
    terms[::2], terms[1::2] = coefficients, xs
    return terms


def _equation(
    b: Builder, coefficients: list[int], xs: list[int], constant: int, strength: int
) -> None:
    """An equation annotated with domain consistency: a table, if it is small enough."""
    terms = _terms(coefficients, xs)
    if not _tabulated(b, coefficients, xs, constant):
        b.linear(terms, EQUAL, constant)


def _tabulated(b: Builder, coefficients: list[int], xs: list[int], constant: int) -> bool:
    """Post an equation as the table of its solutions, if they are few enough to list."""
    if not xs or 0 in coefficients or (len(xs) <= 2 and set(coefficients) <= {1, -1}):
        return False
    terms = sorted(zip(coefficients, xs, strict=True), key=lambda term: b.size(term[1]))
    *weights, last = (weight for weight, _ in terms)
    *others, widest = (x for _, x in terms)
    size = math.prod(map(b.size, others))
    if size > _MOST_TO_TABULATE or b.tabulated > _MOST_TABULATED or not b.fits(widest):
        return False
    domains = tuple(tuple(b.domain(x)) for x in others)

    def rows() -> int:
        b.budget.check()
        b.tabulated += size
        cells: list[int] = []
        for values in product(*map(members, domains)):
            share, rest = divmod(constant - sum(map(mul, weights, values)), last)
            if not rest and abs(share) <= LARGEST:
                cells += *values, share
        return b.rows(len(xs), cells)

    b.post(
        "table", [*others, widest], b.once(("equation", *weights, last, constant, domains), rows)
    )
    return True


_DIFFERENCE, _TERMS = Step.DIFFERENCE(0, 1), Step.TERMS(0, 1)
_NUMBER, _PAIR = Step.NUMBER, Step.PAIR(0, 1)

for _name, _relation, _limit in (("ne", NOT_EQUAL, 0), ("le", AT_MOST, 0), ("lt", AT_MOST, -1)):
    _parts = _DIFFERENCE, _NUMBER(_relation), _NUMBER(_limit)
    template(f"int_{_name}(var int, var int)", "linear", *_parts)
    template(f"int_{_name}_reif(var int, var int, var bool)", "linear_iff", *_parts, 2)

for _call, _relation in (
    ("int_eq_reif(var int, var int, var bool)", EQUAL),
    ("bool_eq_reif(var bool, var bool, var bool)", EQUAL),
    ("bool_xor(var bool, var bool, var bool)", NOT_EQUAL),
    ("bool_xor_reif(var bool, var bool, var bool)", NOT_EQUAL),
):
    template(_call, "linear_iff", _DIFFERENCE, _NUMBER(_relation), _NUMBER(0), 2)

for _name, _relation in (("eq", EQUAL), ("ne", NOT_EQUAL), ("le", AT_MOST)):
    _call = f"int_lin_{_name}_reif(int[], var int[], int, var bool)"
    template(_call, "linear_iff", _TERMS, _NUMBER(_relation), 2, 3, orders=_relation == AT_MOST)

template("int_lin_ne(int[], var int[], int)", "linear", _TERMS, _NUMBER(NOT_EQUAL), 2)
template("int_lin_le(int[], var int[], int)", "linear", _TERMS, _NUMBER(AT_MOST), 2)
template("bool_lin_le(int[], var bool[], int)", "linear", _TERMS, _NUMBER(AT_MOST), 2)
template(
    "int_lin_eq(int[], var int[], int)",
    *("linear", _TERMS, _NUMBER(EQUAL), 2),
    post=_equation,
    graded=True,
)

for _call in (
    "int_eq(var int, var int)",
    "bool_eq(var bool, var bool)",
    "bool2int(var bool, var int)",
):
    template(_call, "equal", 0, 1, phase=Phase.MERGE)
for _call in "bool_not(var bool, var bool)", "bool_xor(var bool, var bool)":
    template(_call, "equal", Step.NEGATION(0), 1, phase=Phase.MERGE)
template("set_in(var int, set)", "member", 0, 1, phase=Phase.MERGE)
template("set_in_reif(var int, set, var bool)", "member_iff", 0, 1, 2)

template("int_times(var int, var int, var int)", "product", 0, 1, 2, phase=Phase.PRODUCT)
template("int_div(var int, var int, var int)", "quotient", 0, 1, 2, _NUMBER(TRUNCATE))
template("int_mod(var int, var int, var int)", "remainder", 0, 1, 2, _NUMBER(TRUNCATE))
template("int_abs(var int, var int)", "absolute", 0, 1)
template("int_max(var int, var int, var int)", "maximum", _PAIR, 2)
template("int_min(var int, var int, var int)", "minimum", _PAIR, 2)
template("array_int_maximum(var int, var int[])", "maximum", 1, 0)
template("array_int_minimum(var int, var int[])", "minimum", 1, 0)

for _name in ("int", "var_int", "bool", "var_bool"):
    _type = f"var {_name.removeprefix('var_')}"
    _call = f"array_{_name}_element(var int, {_type}[], {_type})"
    template(_call, "element", 1, Step.POSITION(0), 2, phase=Phase.GLOBAL)

template("bool_clause(var bool[], var bool[])", "clause", Step.LITERALS(0, 1))
template("bool_clause_reif(var bool[], var bool[], var bool)", "any_iff", Step.LITERALS(0, 1), 2)
template("array_bool_or(var bool[], var bool)", "any_iff", 0, 1)
template("array_bool_and(var bool[], var bool)", "any_iff", Step.LITERALS(-1, 0), Step.NEGATION(1))


@predicate("bool_lin_eq(int[], var bool[], var int)")
def _weighted_count(b: Builder, coefficients: list[int], xs: list[int], total: int) -> None:
    b.linear([*_terms(coefficients, xs), -1, total], EQUAL, 0)


@predicate("int_plus(var int, var int, var int)")
def _plus(b: Builder, x: int, y: int, z: int) -> None:
    b.linear([1, x, 1, y, -1, z], EQUAL, 0)


@predicate("int_pow(var int, var int, var int)", "int_pow_fixed(var int, var int, var int)")
def _power(b: Builder, x: int, y: int, z: int) -> None:
    """A negative exponent gives 1 div x^-y: as if x were 0 unless it is ±1, and undefined at 0."""
    if b.bounds(y)[0] >= 0:
        b.post("power", x, y, z)
        return
    natural = b.holds([-1, y], AT_MOST, 0)
    b.clause([natural, b.holds([1, x], NOT_EQUAL, 0)])
    base, exponent = (b.checked(b.variable(UNBOUNDED)) for _ in range(2))
    b.post("product", x, b.any_of([natural, b.is_in(x, ((-1, 1),))]), base)
    b.post("absolute", y, exponent)
    b.post("power", base, exponent, z)


@predicate(
    "ariane_element_2d(var int, var int, int, int, int, var int[], var int)", phase=Phase.GLOBAL
)
def _element_2d(
    b: Builder, row: int, column: int, top: int, left: int, width: int, xs: list[int], z: int
) -> None:
    if xs and (width < 1 or len(xs) % width):
        raise InputError(f"{len(xs)} cells do not make rows of {width}")
    b.post("element_2d", xs, max(width, 1), shifted(b, row, top), shifted(b, column, left), z)


@predicate("bool_or(var bool, var bool)", "bool_or(var bool, var bool, var bool)")
def _or(b: Builder, x: int, y: int, truth: int | None = None) -> None:
    b.post("any_iff", [x, y], b.constant(1) if truth is None else truth)


@predicate("bool_and(var bool, var bool)", "bool_and(var bool, var bool, var bool)")
def _and(b: Builder, x: int, y: int, truth: int | None = None) -> None:
    _or(b, b.negation(x), b.negation(y), b.constant(0) if truth is None else b.negation(truth))


@predicate("bool_le(var bool, var bool)", "bool_le_reif(var bool, var bool, var bool)")
def _implies(b: Builder, x: int, y: int, truth: int | None = None) -> None:
    _or(b, b.negation(x), y, truth)


@predicate("bool_lt(var bool, var bool)", "bool_lt_reif(var bool, var bool, var bool)")
def _only_second(b: Builder, x: int, y: int, truth: int | None = None) -> None:
    _and(b, b.negation(x), y, truth)


@predicate("array_bool_xor(var bool[])")
def _odd(b: Builder, xs: list[int]) -> None:
    odd = b.constant(0)
    for x in xs:
        b.tick()
        odd = b.holds([1, odd, -1, x], NOT_EQUAL, 0)
    b.clause([odd])
