"""Arrays of variables, expressions or constants, indexed and combined as in NumPy."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress, product, zip_longest
from typing import Any, NoReturn

from ariane.base import InputError
from ariane.base.errors import MisuseError
from ariane.cp import hooks
from ariane.cp.expressions import (
    Constraint,
    Expression,
    Node,
    Symbol,
    is_boolean,
    is_collection,
    is_labelled,
    plain,
)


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

    __slots__ = ("__dict__", "_items", "_rows", "shape")
    __pandas_priority__ = 5000  # pandas then leaves `series * array` to us
    __hash__ = object.__hash__

    def __init__(self, items: Any) -> None:
        """From nested lists, a NumPy array or other iterables."""
        if not is_collection(items) or isinstance(items, Mapping):
            raise MisuseError(f"an array is made from a list or the like, not from {items!r}")
        level = list(plain(items))
        shape = [len(level)]
        while not _are_integers(level) and any(map(is_collection, level)):
            rows = [list(plain(row)) if is_collection(row) else None for row in level]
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
        return self.transpose()

    def transpose(self, *axes: Any) -> "Array":
        """With its axes in the given order, or reversed."""
        order = [self._axis(axis) for axis in _spread(axes)] or list(range(self.ndim))[::-1]
        if sorted(order) != list(range(self.ndim)):
            raise InputError(f"{axes} is not an order of the axes of shape {self.shape}")
        strides = self._strides()
        return self._gather(0, [_steps(range(self.shape[axis]), strides[axis]) for axis in order])

    def _axis(self, axis: int) -> int:
        if axis not in range(-self.ndim, self.ndim):
            raise _BadIndex(f"an array of shape {self.shape} has no axis {axis!r}")
        return axis % self.ndim

    def flatten(self) -> "Array":
        """The same as `flat`."""
        return self.flat

    ravel = flatten

    def reshape(self, *shape: Any) -> "Array":
        """The same items in another shape, where one length may be -1."""
        lengths = _spread(shape)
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
        return self._reduce(sum, axis)

    def min(self, axis: int | None = None) -> Any:
        """The least item, or the least along one axis."""
        return self._reduce(hooks.functions.minimum, axis)

    def max(self, axis: int | None = None) -> Any:
        """The greatest item, or the greatest along one axis."""
        return self._reduce(hooks.functions.maximum, axis)

    def any(self, axis: int | None = None) -> Any:
        """The condition that some item holds, or an array of such conditions along an axis."""
        return self._reduce(hooks.functions.any_of, axis)

    def all(self, axis: int | None = None) -> Any:
        """The condition that every item holds, or an array of such conditions along an axis."""
        return self._reduce(hooks.functions.all_of, axis)

    def _reduce(self, function: Callable[[list[Any]], Any], axis: int | None) -> Any:
        others = [] if axis is None else [a for a in range(self.ndim) if a != self._axis(axis)]
        if not others:
            return function(self._items)
        shape = [self.shape[a] for a in others]
        lines = self.transpose(*others, axis).reshape(math.prod(shape), self.shape[axis or 0])
        return Array._of([function(line._items) for line in lines], shape)

    def tolist(self) -> list[Any]:
        """The items, as nested lists."""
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
        keys = [Array(key) if is_collection(key) else key for key in keys]
        gap = next((i for i, key in enumerate(keys) if key is ...), len(keys))
        keys[gap : gap + 1] = [slice(None)] * (self.ndim - sum(map(_axes_taken, keys)))
        if sum(map(_axes_taken, keys)) != self.ndim or any(key is ... for key in keys):
            raise IndexError
        shape, indices = list(self.shape), list[Any]()
        for key in keys:
            if key is None:
                shape.insert(len(indices), 1)
                indices.append(slice(None))
            elif _is_mask(key):
                indices += _true_places(key, shape[len(indices) :])
            else:
                indices.append(key)
        array = self if len(shape) == self.ndim else Array._of(self._items, shape)
        listed = any(isinstance(key, Array) for key in indices)
        return array._pick_each(indices) if listed else array._pick(indices)

    def _pick(self, keys: Sequence[Any]) -> Any:
        """For each axis, a slice, an integer or an expression."""
        if all(isinstance(key, Node) for key in keys):
            return hooks.functions.look_up(self, keys)
        first = 0
        kept, chosen = [], []
        for key, length, stride in zip(keys, self.shape, self._strides(), strict=True):
            places = range(length)
            if isinstance(key, Node):
                chosen.append(_steps(places, stride))
            elif isinstance(key, slice):
                kept.append(_steps(places[key], stride))
            elif hasattr(key, "__index__"):
                first += places[key] * stride
            else:
                raise IndexError
        if not chosen:
            return self._gather(first, kept) if kept else self._items[first]
        look_up, indices = hooks.functions.look_up, [key for key in keys if isinstance(key, Node)]
        items = [look_up(self._gather(first + sum(at), chosen), indices) for at in product(*kept)]
        return Array._of(items, list(map(len, kept))) if kept else items[0]

    def _pick_each(self, keys: list[Any]) -> "Array":
        """Index by arrays as NumPy does: their axes stay put, or lead if a slice parts them."""
        listed = (x for key in keys if isinstance(key, Array) for x in key._items)
        if any(isinstance(x, Constraint) for x in listed):
            raise MisuseError(
                "conditions cannot pick items before the model is solved; write (a * mask).sum() "
                "for a[mask].sum(), or ar.if_else(mask, a, b)"
            )
        picked = elementwise(lambda *indices: self._pick(indices), *keys)
        pairs = zip(keys, self.shape, strict=True)
        sliced = [len(range(length)[key]) for key, length in pairs if isinstance(key, slice)]
        if not sliced:
            return picked
        items = [x for part in picked._items for x in part._items]
        whole = Array._of(items, [*picked.shape, *sliced])
        axes = [axis for axis, key in enumerate(keys) if not isinstance(key, slice)]
        ahead = axes[0] if axes[-1] - axes[0] < len(axes) else 0
        own, rest = range(picked.ndim), range(picked.ndim, picked.ndim + len(sliced))
        return whole.transpose(*rest[:ahead], *own, *rest[ahead:])

    @cached_property
    def _integers(self) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
        """Its shape and items, if all are integers: one copy shared by all look-ups."""
        return (self.shape, tuple(self._items)) if _are_integers(self._items) else None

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
        """The matrix product, also written `a @ b`."""
        other = other if isinstance(other, Array) else Array(other)
        if self.shape[-1] != len(other) or other.ndim > 2:
            raise InputError(f"shapes {self.shape} and {other.shape} have no matrix product")
        if self.ndim > 1:
            return Array([row @ other for row in self])
        return (self * other.T).sum(axis=-1)

    dot = __matmul__

    def __rmatmul__(self, other: Any) -> Any:
        return Array(other) @ self

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> Any:
        return hooks.call_ufunc(ufunc.__name__, method, operands, options)

    def __array_function__(self, function: Any, types: Any, arguments: Any, options: Any) -> Any:
        return hooks.call_function(function, arguments, options)

    def is_in(self, values: Any) -> "Array":
        """For each item, the condition that it is one of `values`."""
        options = list(values) if isinstance(values, Iterator) else values

        def is_one(item: Any) -> Any:
            if isinstance(item, Expression | Symbol):
                return item.is_in(options)
            if isinstance(options, range):
                return item in options
            return hooks.functions.any_of(item == option for option in options)

        return elementwise(is_one, self)

    def implies(self, conclusions: Any) -> "Array":
        """For each item, the condition that it implies the corresponding conclusion."""
        return elementwise(hooks.functions.implies, self, conclusions)

    def _comparand(self, other: Any) -> Any:
        """Among choices, a tuple that is one of the model's values is not a row of values."""
        first = self._items[0] if self._items else None
        if isinstance(other, tuple) and isinstance(first, Symbol) and first._knows(other):
            return Array._of([other], ())
        return other

    def __eq__(self, other: Any) -> "Array":  # type: ignore[override]
        return elementwise(operator.eq, self, self._comparand(other))

    def __ne__(self, other: Any) -> "Array":  # type: ignore[override]
        return elementwise(operator.ne, self, self._comparand(other))

    __add__, __radd__ = _binary(operator.add), _reflected(operator.add)
    __sub__, __rsub__ = _binary(operator.sub), _reflected(operator.sub)
    __mul__, __rmul__ = _binary(operator.mul), _reflected(operator.mul)
    __floordiv__, __rfloordiv__ = _binary(operator.floordiv), _reflected(operator.floordiv)
    __truediv__ = __rtruediv__ = _binary(operator.truediv)
    __mod__, __rmod__ = _binary(operator.mod), _reflected(operator.mod)
    __pow__, __rpow__ = _binary(operator.pow), _reflected(operator.pow)
    __and__ = __rand__ = _binary(operator.and_)
    __or__ = __ror__ = _binary(operator.or_)
    __xor__ = __rxor__ = _binary(operator.xor)
    __lt__, __le__ = _binary(operator.lt), _binary(operator.le)
    __gt__, __ge__ = _binary(operator.gt), _binary(operator.ge)

    def __neg__(self) -> "Array":
        return elementwise(operator.neg, self)

    def __pos__(self) -> "Array":
        return self

    def __abs__(self) -> "Array":
        return elementwise(abs, self)

    def __invert__(self) -> "Array":
        return elementwise(lambda item: not item if isinstance(item, bool) else ~item, self)


def _spread(arguments: tuple[Any, ...]) -> list[Any]:
    """The arguments as a list, whether given one by one or in a single sequence."""
    return list(arguments[0] if len(arguments) == 1 and is_collection(arguments[0]) else arguments)


def _are_integers(items: list[Any]) -> bool:
    return set(map(type, items)) == {int}


def _is_mask(key: Any) -> bool:
    return isinstance(key, Array) and key.size > 0 and all(map(is_boolean, key._items))


def _axes_taken(key: Any) -> int:
    return 0 if key is None or key is ... else key.ndim if _is_mask(key) else 1


def _true_places(mask: Array, shape: list[int]) -> list[Array]:
    """For each axis of the mask, the indices of its true items."""
    if list(mask.shape) != shape[: mask.ndim]:
        raise IndexError
    places = list(compress(product(*map(range, mask.shape)), mask._items))
    return [Array([place[axis] for place in places]) for axis in range(mask.ndim)]


def _steps(places: Sequence[int], stride: int) -> list[int]:
    return [place * stride for place in places]


def elementwise(function: Callable[..., Any], *operands: Any) -> Array:
    """Apply `function` item by item, stretching axes of length 1 and single values to fit.

    A table of variables keeps its labels.
    """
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
    if any(map(is_labelled, operands)):
        return hooks.labelled_as(operands, function, columns, shape)  # type: ignore[no-any-return]
    return Array._of(list(map(function, *columns)), shape)


def _stretched(array: Array, shape: list[int]) -> list[Any]:
    if list(array.shape) == shape:
        return array._items
    strides = [s * (n > 1) for n, s in zip(array.shape, array._strides(), strict=True)]
    strides = [0] * (len(shape) - array.ndim) + strides
    steps = [_steps(range(n), stride) for n, stride in zip(shape, strides, strict=True)]
    return array._gather(0, steps)._items
