"""Arrays of variables, expressions or constants, indexed and combined as in NumPy."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import product, zip_longest
from typing import Any, NoReturn

from ariane.base import InputError
from ariane.cp.errors import MisuseError
from ariane.cp.expressions import Node, is_collection


class _BadIndex(InputError, IndexError):
    pass


def _binary(function: Callable[[Any, Any], Any]) -> Callable[["Array", Any], "Array"]:
    return lambda self, other: elementwise(function, self, other)


def _reflected(function: Callable[[Any, Any], Any]) -> Callable[["Array", Any], "Array"]:
    return lambda self, other: elementwise(function, other, self)


class Array:
    """A rectangular array. Operators work on each item; an index may be a variable.

    >>> import ariane as ar
    >>> m = ar.Model()
    >>> grid = m.ints((2, 3), range(9), name="g")
    >>> grid[:, 1]
    Array([g[0,1], g[1,1]])
    >>> grid.T[0] + 1 < 5
    Array([g[0,0] + 1 < 5, g[1,0] + 1 < 5])
    >>> ar.Array([10, 20, 30])[grid[0, 0]]
    [10, 20, 30][g[0,0]]
    """

    __slots__ = ("_items", "_rows", "shape")
    __array_ufunc__ = None
    __hash__ = object.__hash__

    def __init__(self, items: Any) -> None:
        """From nested lists, a NumPy array or other iterables."""
        if not is_collection(items):
            raise MisuseError(f"an array is made from an iterable, not from {items!r}")
        level = list(items.tolist() if hasattr(items, "tolist") else items)
        shape = [len(level)]
        while any(map(is_collection, level)):
            rows = [list(row) if is_collection(row) else None for row in level]
            if len({None if row is None else len(row) for row in rows}) > 1:
                raise InputError("the rows of an array must all have one length")
            level = [item for row in rows for item in row or ()]
            shape.append(len(level) // len(rows))
        self._items: list[Any] = level
        self._rows: list[Array] | None = None
        self.shape: tuple[int, ...] = tuple(shape)

    @classmethod
    def _of(cls, items: list[Any], shape: Sequence[int]) -> "Array":
        array = cls.__new__(cls)
        array._items, array._rows, array.shape = items, None, tuple(shape)
        return array

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return len(self._items)

    @property
    def flat(self) -> "Array":
        """All the items, row by row."""
        return Array._of(self._items, (self.size,))

    @property
    def T(self) -> "Array":  # noqa: N802
        """With its axes reversed."""
        steps = [_steps(range(n), s) for n, s in zip(self.shape, self._strides(), strict=True)]
        return self._gather(0, steps[::-1])

    def reshape(self, *shape: Any) -> "Array":
        """The same items in another shape, where one length may be -1."""
        lengths = list(shape[0] if len(shape) == 1 and is_collection(shape[0]) else shape)
        if lengths.count(-1) == 1 and all(lengths):
            lengths[lengths.index(-1)] = self.size // -math.prod(lengths)
        if math.prod(lengths) != self.size or min(lengths, default=-1) < 0:
            raise InputError(f"{self.size} items do not fill the shape {shape}")
        return Array._of(self._items, lengths)

    def diagonal(self, offset: int = 0) -> "Array":
        """The items [i, i + offset] of a matrix."""
        if self.ndim != 2:
            raise InputError(f"only a matrix has diagonals, not an array of shape {self.shape}")
        rows = range(max(0, -offset), min(self.shape[0], self.shape[1] - offset))
        return Array._of([self[i, i + offset] for i in rows], (len(rows),))

    def sum(self, axis: int | None = None) -> Any:
        """The sum of all the items, or the array of the sums along one axis."""
        if axis is None or self.ndim == 1:
            return sum(self._items)
        before = (slice(None),) * (axis % self.ndim)
        shape = self.shape[: len(before)] + self.shape[len(before) + 1 :]
        zero = Array._of([0] * math.prod(shape), shape)
        return sum((self[(*before, i)] for i in range(self.shape[axis])), zero)

    def tolist(self) -> list[Any]:
        return self._nest(self._items)

    def _nest(self, items: list[Any]) -> list[Any]:
        for axis in range(self.ndim - 1, 0, -1):
            length = self.shape[axis]
            items = [
                items[i * length : (i + 1) * length] for i in range(math.prod(self.shape[:axis]))
            ]
        return list(items)

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._parts())

    def _parts(self) -> list[Any]:
        if len(self.shape) == 1:
            return self._items
        if self._rows is None:
            length = math.prod(self.shape[1:])
            self._rows = [
                Array._of(self._items[i * length : (i + 1) * length], self.shape[1:])
                for i in range(len(self))
            ]
        return self._rows

    def __getitem__(self, key: Any) -> Any:
        try:
            if type(key) is int:
                return self._parts()[key]
            if type(key) is tuple and len(key) == len(self.shape) == 2:
                row, column = key
                if type(row) is type(column) is int:
                    return self._parts()[row]._items[column]
            return self._select(list(key) if isinstance(key, tuple) else [key])
        except IndexError:
            raise _BadIndex(f"an array of shape {self.shape} has no index {key!r}") from None

    def _select(self, keys: list[Any]) -> Any:
        gap = next((i for i, key in enumerate(keys) if key is ...), len(keys))
        keys[gap : gap + 1] = [slice(None)] * (self.ndim - len(keys) + (gap < len(keys)))
        if len(keys) != self.ndim:
            raise IndexError
        if sum(map(is_collection, keys)) > 1:
            return elementwise(lambda *indices: self[indices], *keys)
        first = 0
        kept, chosen = [], []
        for axis, (key, stride) in enumerate(zip(keys, self._strides(), strict=True)):
            places = range(self.shape[axis])
            if isinstance(key, Node):
                chosen.append(_steps(places, stride))
            elif isinstance(key, slice):
                kept.append(_steps(places[key], stride))
            elif not is_collection(key):
                first += places[key] * stride
            elif any(isinstance(index, Node) for index in key):
                return Array([self[(*keys[:axis], index, *keys[axis + 1 :])] for index in key])
            else:
                kept.append(_steps([places[index] for index in key], stride))
        if not chosen:
            return self._gather(first, kept) if kept else self._items[first]

        from ariane.cp.functions import look_up

        indices = [key for key in keys if isinstance(key, Node)]
        items = [look_up(self._gather(first + sum(at), chosen), indices) for at in product(*kept)]
        return Array._of(items, list(map(len, kept))) if kept else items[0]

    def _strides(self) -> list[int]:
        return [math.prod(self.shape[axis + 1 :]) for axis in range(self.ndim)]

    def _gather(self, first: int, steps: list[list[int]]) -> "Array":
        places = [first]
        for axis in steps:
            places = [place + step for place in places for step in axis]
        return Array._of([self._items[place] for place in places], list(map(len, steps)))

    def __repr__(self) -> str:
        return f"Array({self.tolist()})" if self.size <= 100 else f"Array(shape={self.shape})"

    def __bool__(self) -> NoReturn:
        raise MisuseError(
            "an array has no truth value; write ar.all_of(array) or ar.any_of(array) for a "
            "condition, (1 <= a) & (a <= 3) for 1 <= a <= 3, and len(array) for its length"
        )

    def __matmul__(self, other: Any) -> Any:
        other = other if isinstance(other, Array) else Array(other)
        if self.shape[-1] != len(other) or other.ndim > 2:
            raise InputError(f"shapes {self.shape} and {other.shape} have no matrix product")
        if self.ndim > 1:
            return Array([row @ other for row in self])
        return (self * other.T).sum(axis=-1)

    def __rmatmul__(self, other: Any) -> Any:
        return Array(other) @ self

    def is_in(self, values: Any) -> "Array":
        """For each item, the condition that it is one of `values`."""
        options = values if isinstance(values, range) else list(values)
        return elementwise(lambda item: item.is_in(options), self)

    __add__, __radd__ = _binary(operator.add), _reflected(operator.add)
    __sub__, __rsub__ = _binary(operator.sub), _reflected(operator.sub)
    __mul__, __rmul__ = _binary(operator.mul), _reflected(operator.mul)
    __floordiv__, __rfloordiv__ = _binary(operator.floordiv), _reflected(operator.floordiv)
    __truediv__ = _binary(operator.truediv)
    __mod__, __rmod__ = _binary(operator.mod), _reflected(operator.mod)
    __pow__, __rpow__ = _binary(operator.pow), _reflected(operator.pow)
    __and__ = __rand__ = _binary(operator.and_)
    __or__ = __ror__ = _binary(operator.or_)
    __xor__ = __rxor__ = _binary(operator.xor)
    __eq__ = _binary(operator.eq)  # type: ignore[assignment]
    __ne__ = _binary(operator.ne)  # type: ignore[assignment]
    __lt__, __le__ = _binary(operator.lt), _binary(operator.le)
    __gt__, __ge__ = _binary(operator.gt), _binary(operator.ge)

    def __neg__(self) -> "Array":
        return elementwise(operator.neg, self)

    def __abs__(self) -> "Array":
        return elementwise(abs, self)

    def __invert__(self) -> "Array":
        return elementwise(lambda item: not item if isinstance(item, bool) else ~item, self)


def _steps(places: Sequence[int], stride: int) -> list[int]:
    return [place * stride for place in places]


def elementwise(function: Callable[..., Any], *operands: Any) -> Array:
    """Apply `function` item by item, stretching axes of length 1 and single values to fit."""
    arrays = [
        x if isinstance(x, Array) else Array(x) if is_collection(x) else Array._of([x], ())
        for x in operands
    ]
    shape: list[int] = []
    for lengths in zip_longest(*(array.shape[::-1] for array in arrays), fillvalue=1):
        others = set(lengths) - {1}
        if len(others) > 1:
            shapes = " and ".join(str(array.shape) for array in arrays)
            raise InputError(f"arrays of shapes {shapes} do not fit together")
        shape.insert(0, others.pop() if others else 1)
    columns = [_stretched(array, shape) for array in arrays]
    return Array._of(list(map(function, *columns)), shape)


def _stretched(array: Array, shape: list[int]) -> list[Any]:
    if list(array.shape) == shape:
        return array._items
    strides = [s * (n > 1) for n, s in zip(array.shape, array._strides(), strict=True)]
    strides = [0] * (len(shape) - array.ndim) + strides
    steps = [_steps(range(n), stride) for n, stride in zip(shape, strides, strict=True)]
    return array._gather(0, steps)._items
