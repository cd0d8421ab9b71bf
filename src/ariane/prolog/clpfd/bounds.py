"""What one arithmetic constraint says of its variables' bounds, on integers of any size.

Each rule yields operands with pieces that hold every value that they can take. A function of two
known operands is evaluated by the caller, so the rules need only be sound.
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf, log
from typing import TypeAlias

from ariane.prolog.clpfd.linear import OPPOSITES, Linear, normalised
from ariane.prolog.clpfd.ranges import (
    Empty,
    End,
    Range,
    Set,
    ceil_div,
    floor_div,
    hull,
    is_infinite,
    plus,
    span,
    times,
    united,
    without,
)
from ariane.prolog.terms import Term, Value, Var

LONGEST_BOUND = 1 << 20
"""In bits. A longer number is not worked out for the sake of a bound."""

_X, _Y, _Z = range(3)
_Claims: TypeAlias = Iterator[tuple[int, Set]]


def revise(form: Term, domains: dict[Var, Set]) -> list[tuple[Var, Set]]:
    """The variables that lose values, with those that they may keep. Raises `Empty`."""
    claims = _linear_form(form, domains) if form.name == "linear" else _function(form, domains)
    changes = []
    for operand, pieces in claims:
        allowed = united(pieces)
        if type(operand) is int:
            if not any(piece.holds(operand) for piece in allowed):
                raise Empty
        elif not any(piece & span(domains[operand]) == span(domains[operand]) for piece in allowed):
            changes.append((operand, allowed))
    return changes


def _linear_form(form: Term, domains: dict[Var, Set]) -> Iterator[tuple[Value, Set]]:
    relation, left, right, truth = form.args
    linear = normalised(OPPOSITES[relation] if truth == 0 else relation, left, right)
    known = linear.truth(domains)
    if type(truth) is Var:
        if known is not None:
            yield truth, [Range(int(known), int(known))]
    elif known is False:
        raise Empty
    elif known is None:
        yield from _linear(linear, domains)


def _linear(linear: Linear, domains: dict[Var, Set]) -> Iterator[tuple[Var, Set]]:
    if linear.relation == "#\\=":
        if len(linear.weights) == 1:
            [(x, sign)] = linear.weights.items()
            yield x, without(sign * linear.constant)
        return
    terms = linear.term_ranges(domains)
    least = _all_but_each([term.low for term in terms], -inf)
    most = _all_but_each([term.high for term in terms], inf)
    for (x, weight), low, high in zip(linear.weights.items(), least, most, strict=True):
        floor = plus(linear.constant, -high) if linear.relation == "#=" else -inf
        share = Range(floor, plus(linear.constant, -low))
        share, size = share if weight > 0 else -share, abs(weight)
        yield x, [Range(ceil_div(share.low, size), floor_div(share.high, size))]


def _all_but_each(ends: list[End], infinity: float) -> list[End]:
    """For each end, the sum of the others."""
    total = sum(end for end in ends if not is_infinite(end))
    endless = sum(map(is_infinite, ends))
    return [
        infinity if endless > is_infinite(end) else total if endless else total - end
        for end in ends
    ]


def _function(form: Term, domains: dict[Var, Set]) -> Iterator[tuple[Value, Set]]:
    name, *operands = form.args
    if rule := _RULES.get(name):
        spans = [Range(o, o) if type(o) is int else span(domains[o]) for o in operands]
        for position, pieces in rule(*spans):
            if not any(map(_is_runaway, pieces)):
                yield operands[position], pieces


def _is_runaway(piece: Range) -> bool:
    """A cycle of products doubles the length of a bound at each turn."""
    finite = [end for end in piece if not is_infinite(end)]
    return len(finite) == 1 and finite[0].bit_length() > LONGEST_BOUND


def _product(x: Range, y: Range, z: Range) -> _Claims:
    yield _Z, [hull(times(a, b) for a in x for b in y)]
    for position, other in ((_X, y), (_Y, x)):
        if not z.holds(0):
            yield position, without(0)
        if not (z.holds(0) and other.holds(0)):
            yield position, [*_factors(z, other.positive), *_factors(-z, (-other).positive)]


def _factors(z: Range, y: Range) -> Set:
    if y.is_empty:
        return []
    low = ceil_div(z.low, y.high if z.low > 0 else y.low)
    return [Range(low, floor_div(z.high, y.high if z.high < 0 else y.low))]


def _quotient(x: Range, y: Range, z: Range, *, floors: bool) -> _Claims:
    def divided(a: End, b: End) -> End:
        return floor_div(a, b) if floors or a >= 0 else ceil_div(a, b)

    dividends, divisors, quotients = [], [], []
    for sign in (1, -1):
        a, b = (x, y.positive) if sign > 0 else (-x, (-y).positive)
        if b.is_empty:
            continue
        q = z & hull(divided(top, bottom) for top in a for bottom in b)
        if q.is_empty:
            continue
        slack_below = not floors and q.low <= 0
        slack_above = floors or q.high >= 0
        low = min(plus(times(plus(q.low, -slack_below), d), +slack_below) for d in b)
        high = max(plus(times(plus(q.high, +slack_above), d), -slack_above) for d in b)
        if q.low > 0:
            b &= Range(1, floor_div(a.high, q.low))
        if a.low >= 0 and q.high >= 0:
            b &= Range(floor_div(a.low, plus(q.high, 1)) + 1)
        quotients.append(q)
        dividends.append(Range(low, high) if sign > 0 else -Range(low, high))
        divisors.append(b if sign > 0 else -b)
    yield from ((_X, dividends), (_Y, divisors), (_Z, quotients))


def _remainder(x: Range, y: Range, z: Range, *, floors: bool) -> _Claims:
    yield _Y, [Range(high=-z.nearest - 1), Range(low=z.nearest + 1)]
    if floors:
        yield _Z, [Range(min(plus(y.low, 1), 0), max(plus(y.high, -1), 0))]
    else:
        largest = plus(y.reach, -1)
        yield _Z, [hull((*x, 0)) & Range(-largest, largest)]
    if y.is_fixed and z.is_fixed and y.low:
        step = abs(y.low)
        low = x.low if is_infinite(x.low) else x.low + (z.low - x.low) % step
        high = x.high if is_infinite(x.high) else x.high - (x.high - z.low) % step
        yield _X, [Range(low, high)]


def _raised(base: End, exponent: End, otherwise: End) -> End:
    """For a base and an exponent from 0 on."""
    if exponent == 0 or base <= 1:
        return 1 if exponent == 0 else base
    if is_infinite(base) or is_infinite(exponent) or base.bit_length() * exponent > LONGEST_BOUND:
        return otherwise
    return base**exponent


def _root(value: End, exponent: int) -> End:
    """Rounded down, for a value from 0 on, by Newton's method."""
    if is_infinite(value) or value < 2:
        return value
    if exponent >= value.bit_length():
        return 1
    root = 1 << -(-value.bit_length() // exponent)
    while (better := ((exponent - 1) * root + value // root ** (exponent - 1)) // exponent) < root:
        root = better
    return root


def _logarithm(value: int, base: int) -> int:
    """Rounded down, for a value from 1 on."""
    exponent = max(int(log(value) / log(base)) - 1, 0)
    while base ** (exponent + 1) <= value:
        exponent += 1
    return exponent


def _power(x: Range, y: Range, z: Range) -> _Claims:
    if x.nearest > 1:
        yield _Y, [Range(low=0)]
    if y.high < 0:
        yield from ((_X, [Range(-1, 1)]), (_Z, [Range(-1, 1)]))
        return
    first = max(y.low, 0)
    least = _raised(x.nearest, first, x.nearest) if x.nearest else 0
    most = _raised(max(x.reach, 1), y.high, inf)
    is_even, is_odd = (y.is_fixed and y.low % 2 == parity for parity in (0, 1))
    positive = [] if is_odd and x.high < 0 else [Range(least, most)]
    yield _Z, positive + ([] if is_even or x.low >= 0 else [Range(-most, -least)])
    if y.low > 0:
        inner = _root(z.nearest - 1, y.high) + 1 if z.nearest and y.is_fixed else 0
        size = Range(inner, _root(z.reach, y.low))
        yield _X, [size] if is_odd and z.low >= 0 else [-size] if z.high < 0 else [-size, size]
    if x.nearest > 1 and 0 < z.reach < inf:
        yield _Y, [Range(0, _logarithm(z.reach, x.nearest))]
    if z.nearest > 1 and 1 < x.reach < inf:
        yield _Y, [Range(_logarithm(z.nearest - 1, x.reach) + 1)]


def _absolute(x: Range, _: Range, z: Range) -> _Claims:
    yield _Z, [Range(x.nearest, x.reach)]
    size = z & Range(low=0)
    yield _X, [-size, size]


def _maximum(x: Range, y: Range, z: Range) -> _Claims:
    yield _Z, [Range(max(x.low, y.low), max(x.high, y.high))]
    for position, other in ((_X, y), (_Y, x)):
        yield position, [z if other.high < z.low else Range(high=z.high)]


def _minimum(x: Range, y: Range, z: Range) -> _Claims:
    for position, pieces in _maximum(-x, -y, -z):
        yield position, [-piece for piece in pieces]


_RULES: dict[str, Callable[[Range, Range, Range], _Claims]] = {
    "*": _product,
    "//": partial(_quotient, floors=False),
    "div": partial(_quotient, floors=True),
    "rem": partial(_remainder, floors=False),
    "mod": partial(_remainder, floors=True),
    "^": _power,
    "abs": _absolute,
    "max": _maximum,
    "min": _minimum,
}
