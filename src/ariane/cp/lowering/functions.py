"""The variable and the propagator of each function that is not linear.

A function here gets the handles of its arguments, and adds to `needs` the literals that must be 1
for it to be defined.
"""

import math
from collections.abc import Callable, Sequence
from itertools import chain, product
from typing import Any

from ariane._core import fd
from ariane.cp.domains import LARGEST, domain_of
from ariane.cp.lowering.builder import Builder

_NOT_ZERO = ((-LARGEST, -1), (1, LARGEST))


def _reach(b: Builder, x: int) -> int:
    return max(map(abs, b.store.bounds(x)))


def _product(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    x, y = args
    corners = [u * v for u in b.store.bounds(x) for v in b.store.bounds(y)]
    result = b.helper(min(corners), max(corners), args)
    b.store.product(x, y, result)
    return result


def _quotient(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    x, y = args[0], b.guarded(args[1], _NOT_ZERO, needs)
    result = b.helper(-_reach(b, x), _reach(b, x), [x])
    b.store.quotient(x, y, result, fd.Rounding.FLOOR)
    return result


def _remainder(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    x, y = args[0], b.guarded(args[1], _NOT_ZERO, needs)
    low, high = b.store.bounds(y)
    result = b.helper(min(low + 1, 0), max(high - 1, 0), [y])
    b.store.remainder(x, y, result, fd.Rounding.FLOOR)
    return result


def _power(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    x, y = args[0], b.guarded(args[1], ((0, LARGEST),), needs)
    reach = max(_reach(b, x), 1) ** min(b.store.bounds(y)[1], 64)
    result = b.helper(-reach, reach, [x, y])
    b.store.power(x, y, result)
    return result


def _absolute(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    result = b.helper(0, _reach(b, args[0]), args)
    b.store.absolute(args[0], result)
    return result


def _one_of(b: Builder, xs: list[int]) -> int:
    bounds = [b.store.bounds(x) for x in xs]
    return b.helper(min(low for low, _ in bounds), max(high for _, high in bounds), xs)


def _minimum(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    result = _one_of(b, args)
    b.store.minimum(args, result)
    return result


def _maximum(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    result = _one_of(b, args)
    b.store.maximum(args, result)
    return result


def _count(b: Builder, _: None, args: list[int], needs: list[int]) -> int:
    *xs, value = args
    low, high = b.store.bounds(value)
    if low < high:
        equal = (b.holds([1, x, -1, value], fd.EQUAL, 0) for x in xs)
        return b.sum([term for literal in equal for term in (1, literal)])
    result = b.helper(0, len(xs))
    b.store.count(xs, low, result)
    return result


def _position(b: Builder, places: dict[int, int], args: list[int], needs: list[int]) -> int:
    if not places:
        return _undefined(b, needs)
    key, result = b.guarded(args[0], domain_of(places), needs), b.helper(0, len(places) - 1)
    b.store.table([key, result], b.rows(2, list(chain.from_iterable(places.items()))))
    return result


def _lookup(
    b: Builder, data: tuple[Sequence[int], Sequence[int]], args: list[int], needs: list[int]
) -> int:
    shape, entries = data
    if not entries:
        return _undefined(b, needs)

    def prepared() -> tuple[fd.Rows, int, int]:
        cells: list[int] = []
        for batch in b.batches(zip(product(*map(range, shape)), entries, strict=True), 4):
            cells += [cell for at, entry in batch for cell in (*at, entry)]
        return b.rows(len(shape) + 1, cells), min(entries), max(entries)

    # Data that many terms share is hashed once; keeping it keeps its identity its own.
    _, (rows, low, high) = b.once(
        ("lookup", id(data)), lambda: (data, b.once(("lookup", data), prepared))
    )
    indices = _in_range(b, shape, args, needs)
    result = b.helper(low, high)
    b.store.table([*indices, result], rows)
    return result


def _undefined(b: Builder, needs: list[int]) -> int:
    needs.append(b.constant(0))
    return b.constant(0)


def _in_range(b: Builder, shape: Sequence[int], indices: list[int], needs: list[int]) -> list[int]:
    return [b.guarded(x, ((0, n - 1),), needs) for x, n in zip(indices, shape, strict=True)]


def flat_index(b: Builder, shape: Sequence[int], indices: list[int], needs: list[int]) -> int:
    if len(shape) == 1:
        return _in_range(b, shape, indices, needs)[0]
    places = range(math.prod(shape))
    return _lookup(b, (shape, places), indices, needs)


def pick(b: Builder, entries: list[int], index: int) -> int:
    result = _one_of(b, entries)
    b.store.element(entries, index, result)
    return result


FUNCTIONS: dict[str, Callable[[Builder, Any, list[int], list[int]], int]] = {
    "mul": _product,
    "floordiv": _quotient,
    "mod": _remainder,
    "pow": _power,
    "abs": _absolute,
    "minimum": _minimum,
    "maximum": _maximum,
    "count": _count,
    "position": _position,
    "lookup": _lookup,
}
