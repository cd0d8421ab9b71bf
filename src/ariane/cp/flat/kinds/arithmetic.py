"""The kinds of comparisons, Boolean logic and arithmetic."""

from ariane.cp.domains import Domain, contains
from ariane.cp.flat.kinds.declaration import Values, kind
from ariane.cp.flat.model import (
    AT_MOST,
    EQUAL,
    FLOOR,
)


@kind("handle handle")
def equal(x: int, y: int) -> bool:
    return x == y


@kind("handle handle handle")
def equal_iff(x: int, y: int, literal: int) -> bool:
    return (x == y) == literal


@kind("handle domain", enforceable=True)
def member(x: int, domain: Domain) -> bool:
    return contains(domain, x)


@kind("handle domain handle")
def member_iff(x: int, domain: Domain, literal: int) -> bool:
    return contains(domain, x) == literal


@kind("terms int int", enforceable=True)
def linear(terms: int, relation: int, constant: int) -> bool:
    return terms <= constant if relation == AT_MOST else (terms == constant) == (relation == EQUAL)


@kind("terms int int handle")
def linear_iff(terms: int, relation: int, constant: int, literal: int) -> bool:
    return linear(terms, relation, constant) == literal


@kind("handles", enforceable=True)
def clause(literals: Values) -> bool:
    return any(literals)


@kind("handles handle")
def any_iff(literals: Values, literal: int) -> bool:
    return any(literals) == literal


@kind("handles")
def at_most_one(literals: Values) -> bool:
    return sum(literals) <= 1


@kind("handles")
def exactly_one(literals: Values) -> bool:
    return sum(literals) == 1


@kind("handle handle handle")
def product(x: int, y: int, z: int) -> bool:
    return x * y == z


def _divided(x: int, y: int, rounding: int) -> int:
    return x // y if rounding == FLOOR or (x < 0) == (y < 0) else -(-x // y)


@kind("handle handle handle int")
def quotient(x: int, y: int, z: int, rounding: int) -> bool:
    return y != 0 and _divided(x, y, rounding) == z


@kind("handle handle handle int")
def remainder(x: int, y: int, z: int, rounding: int) -> bool:
    return y != 0 and x - y * _divided(x, y, rounding) == z


@kind("handle handle handle")
def power(x: int, y: int, z: int) -> bool:
    return y >= 0 and (abs(x) <= 1 or y <= z.bit_length()) and bool(x**y == z)


@kind("handle handle")
def absolute(x: int, z: int) -> bool:
    return abs(x) == z


@kind("handles handle")
def maximum(xs: Values, z: int) -> bool:
    return max(xs, default=None) == z


@kind("handles handle")
def minimum(xs: Values, z: int) -> bool:
    return min(xs, default=None) == z
