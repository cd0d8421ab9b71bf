"""Decompositions of comparisons, Boolean logic and arithmetic."""

from itertools import product

from ariane.cp.domains import LARGEST, Domain, members
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.decomposition.rules import Handles, Unsupported, decomposition, ones
from ariane.cp.flat.model import (
    AT_MOST,
    EQUAL,
    FLOOR,
    NOT_EQUAL,
)

_MOST_POWERS = 1_000_000


@decomposition
def _equal(b: Builder, x: int, y: int) -> None:
    b.post("linear", [1, x, -1, y], EQUAL, 0)


@decomposition
def _equal_iff(b: Builder, x: int, y: int, literal: int) -> None:
    b.linear([1, x, -1, y], EQUAL, 0, literal)


@decomposition
def _member(b: Builder, x: int, domain: Domain) -> None:
    _member_iff(b, x, domain, b.constant(1))


@decomposition
def _member_iff(b: Builder, x: int, domain: Domain, literal: int) -> None:
    pieces = []
    for low, high in domain:
        b.tick()
        ends = [b.holds([-1, x], AT_MOST, -low), b.holds([1, x], AT_MOST, high)]
        pieces.append(b.all_of(ends))
    b.post("any_iff", pieces, literal)


@decomposition
def _any_iff(b: Builder, literals: Handles, literal: int) -> None:
    b.post("clause", [*literals, b.negation(literal)])
    for x in literals:
        b.post("clause", [b.negation(x), literal])


@decomposition
def _at_most_one(b: Builder, literals: Handles) -> None:
    b.post("linear", ones(literals), AT_MOST, 1)


@decomposition
def _exactly_one(b: Builder, literals: Handles) -> None:
    b.post("linear", ones(literals), EQUAL, 1)


def _reach(b: Builder, x: int) -> int:
    return max(map(abs, b.bounds(x)))


def _divide(b: Builder, x: int, y: int, quotient: int, rest: int, rounding: int) -> None:
    """x = quotient * y + rest, where the rest has the sign of y, or of x when truncating."""
    reach = _reach(b, x) + (_reach(b, y) if rounding == FLOOR else 0)
    if reach > LARGEST:
        raise OverflowError
    whole = b.helper(-reach, reach)
    b.post("product", quotient, y, whole)
    b.post("linear", [1, whole, 1, rest, -1, x], EQUAL, 0)
    b.post("linear", [1, y], NOT_EQUAL, 0)
    positive = b.holds([-1, y], AT_MOST, -1)
    upwards = positive if rounding == FLOOR else b.holds([-1, x], AT_MOST, 0)
    b.post("linear", [-1, rest], AT_MOST, 0, enforcement=upwards)
    b.post("linear", [1, rest], AT_MOST, 0, enforcement=b.negation(upwards))
    for sign in (1, -1):
        b.post("linear", [sign, rest, -1, y], AT_MOST, -1, enforcement=positive)
        b.post("linear", [sign, rest, 1, y], AT_MOST, -1, enforcement=b.negation(positive))


@decomposition
def _quotient(b: Builder, x: int, y: int, z: int, rounding: int) -> None:
    _divide(b, x, y, z, b.helper(-_reach(b, y), _reach(b, y)), rounding)


@decomposition
def _remainder(b: Builder, x: int, y: int, z: int, rounding: int) -> None:
    _divide(b, x, y, b.helper(-_reach(b, x), _reach(b, x)), z, rounding)


@decomposition
def _power(b: Builder, x: int, y: int, z: int) -> None:
    low, high = b.bounds(y)
    if 0 <= low == high < 64:
        so_far, reach = b.constant(1) if low == 0 else x, max(_reach(b, z), 1)
        for exponent in range(2, low + 1):
            limit = min(reach, _reach(b, x) ** exponent)
            so_far, before = b.helper(-limit, limit), so_far
            b.post("product", before, x, so_far)
        b.post("equal", so_far, z)
        return
    if b.size(x) * b.size(y) > _MOST_POWERS:
        cause = f"a variable exponent is tabulated, up to {_MOST_POWERS:,} pairs"
        raise Unsupported(cause, b.origin)
    pairs = b.budget.paced(product(members(b.domain(x)), members(b.domain(y))))
    rows = ((u, v, u**v) for u, v in pairs if v >= 0 and (abs(u) <= 1 or v < 64))
    cells = (cell for row in rows if abs(row[2]) <= LARGEST for cell in row)
    b.post("table", [x, y, z], b.rows(3, cells))


@decomposition
def _absolute(b: Builder, x: int, z: int) -> None:
    b.post("linear", [-1, z], AT_MOST, 0)
    b.post("maximum", [x, b.view(x, -1, 0)], z)


def _extremum(b: Builder, xs: Handles, z: int, sign: int) -> None:
    for x in xs:
        b.post("linear", [sign, x, -sign, z], AT_MOST, 0)
    b.post("clause", [b.holds([sign, z, -sign, x], AT_MOST, 0) for x in xs])


@decomposition
def _maximum(b: Builder, xs: Handles, z: int) -> None:
    _extremum(b, xs, z, 1)


@decomposition
def _minimum(b: Builder, xs: Handles, z: int) -> None:
    _extremum(b, xs, z, -1)
