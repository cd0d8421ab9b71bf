"""FlatZinc's built-in constraints on integers and Booleans. Its arrays count from 1."""

import math
from collections.abc import Callable, Sequence
from itertools import product
from operator import mul

from ariane.base import InputError
from ariane.cp.domains import LARGEST, Domain, members
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.model import (
    AT_MOST,
    EQUAL,
    NOT_EQUAL,
    STRENGTHS,
    TRUNCATE,
    UNBOUNDED,
)
from ariane.cp.flatzinc.registry import Phase, predicate, same_length

_MOST_TO_TABULATE = 20_000  # assignments, for one equation
_MOST_TABULATED = 2_000_000  # in one model


def shifted(b: Builder, x: int, first: int) -> int:
    """A position counted from `first`, as one counted from 0."""
    return b.view(x, 1, -first)


def _terms(coefficients: Sequence[int], xs: Sequence[int]) -> list[int]:
    if len(coefficients) != len(xs):
        same_length(coefficients, xs)
    terms = [0] * (2 * len(xs))
    terms[::2], terms[1::2] = coefficients, xs
    return terms


def _comparison(relation: int, gap: int = 0) -> Callable[..., None]:
    def post(b: Builder, x: int, y: int, truth: int | None = None) -> None:
        b.linear([1, x, -1, y], relation, -gap, truth)

    return post


def _sum(relation: int) -> Callable[..., None]:
    def post(
        b: Builder, coefficients: list[int], xs: list[int], constant: int, truth: int | None = None
    ) -> None:
        b.linear(_terms(coefficients, xs), relation, constant, truth)
        if truth is not None and relation == AT_MOST:
            b.model.orderings.append(truth)

    return post


for _name, _post in {
    "ne": _comparison(NOT_EQUAL),
    "le": _comparison(AT_MOST),
    "lt": _comparison(AT_MOST, gap=1),
}.items():
    predicate(f"int_{_name}(var int, var int)", f"int_{_name}_reif(var int, var int, var bool)")(
        _post
    )

predicate("int_eq_reif(var int, var int, var bool)", "bool_eq_reif(var bool, var bool, var bool)")(
    _comparison(EQUAL)
)
predicate("bool_xor(var bool, var bool, var bool)", "bool_xor_reif(var bool, var bool, var bool)")(
    _comparison(NOT_EQUAL)
)
predicate("int_lin_eq_reif(int[], var int[], int, var bool)")(_sum(EQUAL))
predicate("int_lin_ne(int[], var int[], int)", "int_lin_ne_reif(int[], var int[], int, var bool)")(
    _sum(NOT_EQUAL)
)
predicate(
    "int_lin_le(int[], var int[], int)",
    "int_lin_le_reif(int[], var int[], int, var bool)",
    "bool_lin_le(int[], var bool[], int)",
)(_sum(AT_MOST))


@predicate(
    "int_eq(var int, var int)",
    "bool_eq(var bool, var bool)",
    "bool2int(var bool, var int)",
    phase=Phase.MERGE,
)
def _equal(b: Builder, x: int, y: int) -> None:
    b.equal(x, y)


@predicate("bool_not(var bool, var bool)", "bool_xor(var bool, var bool)", phase=Phase.MERGE)
def _opposite(b: Builder, x: int, y: int) -> None:
    b.equal(b.negation(x), y)


@predicate("set_in(var int, set)", phase=Phase.MERGE)
def _within(b: Builder, x: int, values: Domain) -> None:
    b.restrict(x, values)


@predicate("set_in_reif(var int, set, var bool)")
def _member(b: Builder, x: int, values: Domain, truth: int) -> None:
    if values:
        b.post("member_iff", x, values, truth)
    else:
        b.restrict(truth, [(0, 0)])


@predicate("int_lin_eq(int[], var int[], int)", graded=True)
def _equation(
    b: Builder, coefficients: list[int], xs: list[int], constant: int, strength: int
) -> None:
    terms = _terms(coefficients, xs)
    if not (STRENGTHS[strength] == "domain" and _tabulated(b, coefficients, xs, constant)):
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


@predicate("bool_lin_eq(int[], var bool[], var int)")
def _weighted_count(b: Builder, coefficients: list[int], xs: list[int], total: int) -> None:
    b.linear([*_terms(coefficients, xs), -1, total], EQUAL, 0)


@predicate("int_plus(var int, var int, var int)")
def _plus(b: Builder, x: int, y: int, z: int) -> None:
    b.linear([1, x, 1, y, -1, z], EQUAL, 0)


@predicate("int_times(var int, var int, var int)", phase=Phase.PRODUCT)
def _times(b: Builder, x: int, y: int, z: int) -> None:
    b.post("product", x, y, z)


@predicate("int_div(var int, var int, var int)")
def _quotient(b: Builder, x: int, y: int, z: int) -> None:
    b.post("quotient", x, y, z, TRUNCATE)


@predicate("int_mod(var int, var int, var int)")
def _remainder(b: Builder, x: int, y: int, z: int) -> None:
    b.post("remainder", x, y, z, TRUNCATE)


@predicate("int_abs(var int, var int)")
def _absolute(b: Builder, x: int, z: int) -> None:
    b.post("absolute", x, z)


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


@predicate("int_max(var int, var int, var int)")
def _greater(b: Builder, x: int, y: int, z: int) -> None:
    b.post("maximum", [x, y], z)


@predicate("int_min(var int, var int, var int)")
def _lesser(b: Builder, x: int, y: int, z: int) -> None:
    b.post("minimum", [x, y], z)


@predicate("array_int_maximum(var int, var int[])")
def _maximum(b: Builder, z: int, xs: list[int]) -> None:
    b.post("maximum", xs, z)


@predicate("array_int_minimum(var int, var int[])")
def _minimum(b: Builder, z: int, xs: list[int]) -> None:
    b.post("minimum", xs, z)


@predicate(
    "array_int_element(var int, var int[], var int)",
    "array_var_int_element(var int, var int[], var int)",
    "array_bool_element(var int, var bool[], var bool)",
    "array_var_bool_element(var int, var bool[], var bool)",
    phase=Phase.GLOBAL,
)
def _element(b: Builder, index: int, xs: list[int], z: int) -> None:
    b.post("element", xs, shifted(b, index, 1), z)


@predicate(
    "ariane_element_2d(var int, var int, int, int, int, var int[], var int)", phase=Phase.GLOBAL
)
def _element_2d(
    b: Builder, row: int, column: int, top: int, left: int, width: int, xs: list[int], z: int
) -> None:
    if xs and (width < 1 or len(xs) % width):
        raise InputError(f"{len(xs)} cells do not make rows of {width}")
    b.post("element_2d", xs, max(width, 1), shifted(b, row, top), shifted(b, column, left), z)


def _literals(b: Builder, true: Sequence[int], false: Sequence[int]) -> list[int]:
    return [*true, *map(b.negation, false)]


@predicate("bool_clause(var bool[], var bool[])")
def _clause(b: Builder, true: list[int], false: list[int]) -> None:
    b.clause(_literals(b, true, false))


@predicate("bool_clause_reif(var bool[], var bool[], var bool)")
def _clause_iff(b: Builder, true: list[int], false: list[int], truth: int) -> None:
    b.post("any_iff", _literals(b, true, false), truth)


@predicate("array_bool_or(var bool[], var bool)")
def _any(b: Builder, xs: list[int], truth: int) -> None:
    b.post("any_iff", xs, truth)


@predicate("array_bool_and(var bool[], var bool)")
def _all(b: Builder, xs: list[int], truth: int) -> None:
    b.post("any_iff", _literals(b, (), xs), b.negation(truth))


@predicate("bool_or(var bool, var bool)", "bool_or(var bool, var bool, var bool)")
def _or(b: Builder, x: int, y: int, truth: int | None = None) -> None:
    _any(b, [x, y], b.constant(1) if truth is None else truth)


@predicate("bool_and(var bool, var bool)", "bool_and(var bool, var bool, var bool)")
def _and(b: Builder, x: int, y: int, truth: int | None = None) -> None:
    _all(b, [x, y], b.constant(1) if truth is None else truth)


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
