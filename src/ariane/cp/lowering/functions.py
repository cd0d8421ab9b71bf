"""The variable and the propagator of each function that is not linear.

A function here gets the handles of its arguments, and adds to `needs` the literals that must be 1
for it to be defined.
"""

import math
from array import array
from collections.abc import Callable, Sequence
from itertools import chain, product
from typing import Any

from ariane.cp.domains import Domain, domain_of, intersection
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.model import (
    AT_MOST,
    ENDLESS,
    EQUAL,
    FLOOR,
    NOT_EQUAL,
    UNBOUNDED,
)

_NOT_ZERO = ((-ENDLESS, -1), (1, ENDLESS))
_NOT_NEGATIVE = ((0, ENDLESS),)


def guarded(b: Builder, x: int, valid: Domain, needs: list[int]) -> int:
    """`x` where it is valid, and some valid value elsewhere; `needs` gets the literal of that.

    An operation on the result is then always defined, and prunes nothing that it should not.
    """
    domain = tuple(b.domain(x))
    common = intersection(domain, valid)
    if common == domain:
        return x
    if not common:
        needs.append(b.constant(0))
        return b.constant(valid[-1][0])
    if b.fits(x) or valid[-1][1] < ENDLESS:
        inside, safe = b.is_in(x, valid), b.variable(common)
        other = common[0][0]
    else:  # no listed set holds a value that is too large, though that is valid
        is_divisor = valid is _NOT_ZERO
        inside = b.holds([1, x], NOT_EQUAL, 0) if is_divisor else b.holds([-1, x], AT_MOST, 0)
        other = 1
        safe = b.checked(b.variable(UNBOUNDED))
        b.linear([1, safe] if is_divisor else [-1, safe], NOT_EQUAL if is_divisor else AT_MOST, 0)
    b.post("equal_iff", safe, x, inside)
    b.clause([inside, b.holds([1, safe], EQUAL, other)])
    needs.append(inside)
    return safe


def _reach(b: Builder, x: int) -> int:
    return max(map(abs, b.bounds(x)))


def _product(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    x, y = args
    corners = [u * v for u in b.bounds(x) for v in b.bounds(y)]
    result = b.helper(min(corners), max(corners), args)
    b.post("product", x, y, result)
    return result


def _quotient(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    x, y = args[0], guarded(b, args[1], _NOT_ZERO, needs)
    result = b.helper(-_reach(b, x), _reach(b, x), [x])
    b.post("quotient", x, y, result, FLOOR)
    return result


def _remainder(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    x, y = args[0], guarded(b, args[1], _NOT_ZERO, needs)
    low, high = b.bounds(y)
    result = b.helper(min(low + 1, 0), max(high - 1, 0), [y])
    b.post("remainder", x, y, result, FLOOR)
    return result


def _power(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    x, y = args[0], guarded(b, args[1], _NOT_NEGATIVE, needs)
    reach = max(_reach(b, x), 1) ** min(b.bounds(y)[1], 64)
    result = b.helper(-reach, reach, [x, y])
    b.post("power", x, y, result)
    return result


def _absolute(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    result = b.helper(0, _reach(b, args[0]), args)
    b.post("absolute", args[0], result)
    return result


def _one_of(b: Builder, xs: list[int]) -> int:
    bounds = [b.bounds(x) for x in xs]
    return b.helper(min(low for low, _ in bounds), max(high for _, high in bounds), xs)


def _minimum(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    result = _one_of(b, args)
    b.post("minimum", args, result)
    return result


def _maximum(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    result = _one_of(b, args)
    b.post("maximum", args, result)
    return result


def _count(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    *xs, value = args
    low, high = b.bounds(value)
    if low < high:
        equal = (b.holds([1, x, -1, value], EQUAL, 0) for x in xs)
        return b.sum([term for literal in equal for term in (1, literal)])
    result = b.helper(0, len(xs))
    b.post("count", xs, low, result)
    return result


def _n_values(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    result = b.helper(min(len(args), 1), len(args))
    b.post("n_values", args, result)
    return result


def _position(b: Builder, places: dict[int, int], args: list[int], needs: list[int]) -> int:
    if not places:
        return _undefined(b, needs)
    key, result = guarded(b, args[0], domain_of(places), needs), b.helper(0, len(places) - 1)
    b.post("table", [key, result], b.rows(2, list(chain.from_iterable(places.items()))))
    return result


def _lookup(
    b: Builder, data: tuple[Sequence[int], Sequence[int]], args: list[int], needs: list[int]
) -> int:
    shape, entries = data
    if not entries:
        return _undefined(b, needs)

    def prepared() -> tuple[int, int, int]:
        cells = array("q")
        for batch in b.batches(zip(product(*map(range, shape)), entries, strict=True), 4):
            cells.extend([cell for at, entry in batch for cell in (*at, entry)])
        return b.rows(len(shape) + 1, cells), min(entries), max(entries)

    # Data that many terms share is hashed once. Holding it stops its id from being reused.
    _, (rows, low, high) = b.once(
        ("lookup", id(data)), lambda: (data, b.once(("lookup", data), prepared))
    )
    indices = _in_range(b, shape, args, needs)
    result = b.helper(low, high)
    b.post("table", [*indices, result], rows)
    return result


def _undefined(b: Builder, needs: list[int]) -> int:
    needs.append(b.constant(0))
    return b.constant(0)


def _in_range(b: Builder, shape: Sequence[int], indices: list[int], needs: list[int]) -> list[int]:
    return [guarded(b, x, ((0, n - 1),), needs) for x, n in zip(indices, shape, strict=True)]


def flat_index(b: Builder, shape: Sequence[int], indices: list[int], needs: list[int]) -> int:
    if len(shape) == 1:
        return _in_range(b, shape, indices, needs)[0]
    places = range(math.prod(shape))
    return _lookup(b, (shape, places), indices, needs)


def pick(b: Builder, entries: list[int], index: int) -> int:
    result = _one_of(b, entries)
    b.post("element", entries, index, result)
    return result


def _interval(b: Builder, _: str | None, args: list[int], needs: list[int]) -> int:
    """Returns a position in the model's `intervals`, not a handle."""
    start, size, presence, *end = args
    return b.interval(start, size, end[0] if end else None, presence)


FUNCTIONS: dict[str, Callable[[Builder, Any, list[int], list[int]], int]] = {
    "mul": _product,
    "floordiv": _quotient,
    "mod": _remainder,
    "pow": _power,
    "abs": _absolute,
    "minimum": _minimum,
    "maximum": _maximum,
    "count": _count,
    "n_values": _n_values,
    "position": _position,
    "lookup": _lookup,
    "interval": _interval,
}
