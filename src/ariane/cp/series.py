"""Variables and expressions in pandas' tables. Imported only once a user passes such an object.

A column of plain objects would ask each comparison for its truth value, so these have a type of
their own. A missing item, as `shift` and `unstack` make, is None: operators pass it on, and sums
leave it out.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any, NoReturn

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray, ExtensionDtype, take
from pandas.api.indexers import check_array_indexer

from ariane.base import InputError
from ariane.base.errors import MisuseError
from ariane.cp.arrays import Array
from ariane.cp.expressions import EXPRESSIONS, Node, plain
from ariane.cp.functions import all_of, any_of, maximum, minimum

_REDUCTIONS: dict[str, Callable[[list[Any]], Any]] = {
    "sum": sum,
    "any": any_of,
    "all": all_of,
    "min": lambda items: minimum(items) if items else None,
    "max": lambda items: maximum(items) if items else None,
    "first": lambda items: items[0] if items else None,
    "last": lambda items: items[-1] if items else None,
}


class ExpressionDtype(ExtensionDtype):  # type: ignore[misc]
    name = EXPRESSIONS
    type = object
    na_value = None
    _is_numeric = True

    @classmethod
    def construct_array_type(cls) -> Any:
        return ExpressionArray


def _binary(function: Callable[[Any, Any], Any]) -> Callable[["ExpressionArray", Any], Any]:
    def method(self: "ExpressionArray", other: Any) -> Any:
        if isinstance(other, pd.Series | pd.DataFrame | pd.Index):
            return NotImplemented
        is_column = _is_column(other)
        others = plain(other) if is_column else [other] * len(self)
        if len(others) != len(self):
            raise InputError(f"{len(self)} items and {len(others)} do not fit together")
        is_ours = isinstance(other, ExpressionArray)
        return ExpressionArray(
            None if x is None or (y is None and is_ours) else function(x, y)
            for x, y in zip(self._items, others, strict=True)
        )

    return method


def _is_column(value: Any) -> bool:
    return isinstance(value, list) or bool(getattr(value, "ndim", 0))


def _both(function: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    return _binary(function), _binary(lambda x, y: function(y, x))


def _unary(function: Callable[[Any], Any]) -> Callable[["ExpressionArray"], Any]:
    return lambda self: ExpressionArray(None if x is None else function(x) for x in self._items)


def _item(value: Any) -> Any:
    return None if not isinstance(value, Node) and pd.isna(value) is True else value


class ExpressionArray(ExtensionArray):  # type: ignore[misc]
    __pandas_priority__ = 1500  # above that of other columns, below that of an index

    def __init__(self, items: Iterable[Any]) -> None:
        self._items = np.fromiter(items, object)

    @classmethod
    def _from_sequence(cls, scalars: Any, *, dtype: Any = None, copy: bool = False) -> Any:
        return cls(map(_item, scalars))

    @classmethod
    def _concat_same_type(cls, to_concat: Sequence[Any]) -> Any:
        return cls(item for part in to_concat for item in part._items)

    @property
    def dtype(self) -> Any:
        return ExpressionDtype()

    @property
    def nbytes(self) -> int:
        return self._items.nbytes

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Any:
        return iter(self._items)

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return np.array(self._items, dtype)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, int | np.integer):
            return self._items[key]
        part = ExpressionArray(())
        part._items = self._items[check_array_indexer(self, key)]
        return part

    def __setitem__(self, key: Any, value: Any) -> None:
        is_column = _is_column(value)
        items = self._from_sequence(value if is_column else [value])._items
        is_one = isinstance(key, int | np.integer)
        self._items[check_array_indexer(self, key)] = items[0] if is_one else items

    def isna(self) -> Any:
        return np.fromiter((item is None for item in self._items), bool, len(self))

    def take(self, indices: Any, *, allow_fill: bool = False, fill_value: Any = None) -> Any:
        places = take(np.arange(len(self)), indices, allow_fill=allow_fill, fill_value=-1)
        filler = _item(fill_value)
        return ExpressionArray(filler if at < 0 else self._items[at] for at in places.tolist())

    def copy(self) -> Any:
        return ExpressionArray(self._items)

    def map(self, mapper: Any, na_action: Any = None) -> Any:
        if not callable(mapper):
            raise MisuseError("to look variables up, write ar.element(dictionary, series)")
        return _unary(mapper)(self)

    def isin(self, values: Any) -> Any:
        allowed = list(plain(values))
        return _unary(lambda x: x.is_in(allowed) if hasattr(x, "is_in") else x in allowed)(self)

    def _by_value(self, *arguments: Any, **options: Any) -> NoReturn:
        """pandas would tell the expressions apart, rather than their values."""
        raise MisuseError(
            "variables have no values to count or group by until the model is solved; write "
            "ar.n_values(xs), ar.count(xs, value) or ar.all_different(xs)"
        )

    unique = factorize = duplicated = value_counts = _mode = _by_value

    def _reduce(self, name: str, *, keepdims: bool = False, **options: Any) -> Any:
        result = _reduction(name)([item for item in self._items if item is not None])
        return ExpressionArray([result]) if keepdims else result

    def _accumulate(self, name: str, **options: Any) -> Any:
        return ExpressionArray(_running(name, self._items))

    def _groupby_op(self, *, how: str, ngroups: int, ids: Any, **options: Any) -> Any:
        members: list[list[int]] = [[] for _ in range(ngroups)]
        for place, group in enumerate(ids.tolist()):
            if group >= 0 and self._items[place] is not None:
                members[group].append(place)
        if not how.startswith("cum"):
            reduce = _reduction(how)
            return ExpressionArray(reduce(self._items[places].tolist()) for places in members)
        result = ExpressionArray([None] * len(self))
        for places in members:
            result[places] = _running(how, self._items[places])
        return result

    __add__, __radd__ = _both(operator.add)
    __sub__, __rsub__ = _both(operator.sub)
    __mul__, __rmul__ = _both(operator.mul)
    __truediv__, __rtruediv__ = _both(operator.truediv)
    __floordiv__, __rfloordiv__ = _both(operator.floordiv)
    __mod__, __rmod__ = _both(operator.mod)
    __pow__, __rpow__ = _both(operator.pow)
    __and__, __rand__ = _both(operator.and_)
    __or__, __ror__ = _both(operator.or_)
    __xor__, __rxor__ = _both(operator.xor)
    __eq__, __ne__ = _binary(operator.eq), _binary(operator.ne)
    __lt__, __le__ = _binary(operator.lt), _binary(operator.le)
    __gt__, __ge__ = _binary(operator.gt), _binary(operator.ge)
    __neg__, __abs__ = _unary(operator.neg), _unary(abs)
    __invert__ = _unary(lambda item: not item if isinstance(item, bool) else ~item)


def _reduction(name: str) -> Callable[[list[Any]], Any]:
    if name not in _REDUCTIONS:
        raise MisuseError(f"{name} does not apply to variables; use sum, min, max, any or all")
    return _REDUCTIONS[name]


def _running(name: str, items: Any) -> list[Any]:
    reduce = _reduction(name.removeprefix("cum"))
    totals = accumulate((x for x in items if x is not None), lambda a, b: reduce([a, b]))
    return [None if item is None else next(totals) for item in items]


def labels_of(index: Any) -> list[str]:
    """The labels of an index, as they appear in the names of variables."""
    levels = [index.get_level_values(level).astype(str) for level in range(index.nlevels)]
    return [",".join(map(str, parts)) for parts in zip(*levels, strict=True)]


def table_of(items: Sequence[Any], axes: Sequence[Any]) -> Any:
    """A Series over one index, or a frame over two, which is filled row by row."""
    if len(axes) == 1:
        return pd.Series(ExpressionArray(items), index=axes[0])
    index, columns = axes
    parts = {j: ExpressionArray(items[j :: len(columns)]) for j in range(len(columns))}
    return pd.DataFrame(parts, index=index).set_axis(columns, axis=1)


def labelled_as(
    operands: Sequence[Any],
    function: Callable[..., Any],
    columns: list[list[Any]],
    shape: Sequence[int],
) -> Any:
    """The result of an operation item by item, with the labels of its operands, if it has them."""
    tables = [x for x in operands if isinstance(x, pd.Series | pd.DataFrame)]
    axes = max((table.axes for table in tables), key=len)
    for table in tables:
        if not all(
            own.equals(axis) for own, axis in zip(table.axes[::-1], axes[::-1], strict=False)
        ):
            raise InputError("these tables have different labels; line them up with reindex")
    rows = zip(*columns, strict=True)
    items = [None if any(x is None for x in row) else function(*row) for row in rows]
    return table_of(items, axes) if list(map(len, axes)) == list(shape) else Array._of(items, shape)


def read(table: Any, value_of: Callable[[Any], Any]) -> Any:
    """The same Series or frame, with values in place of its expressions."""
    if table.ndim == 2:
        columns = {j: read(table.iloc[:, j], value_of).array for j in range(table.shape[1])}
        return pd.DataFrame(columns, index=table.index).set_axis(table.columns, axis=1)
    if table.dtype != object and not isinstance(table.dtype, ExpressionDtype):
        return table.copy()
    return pd.Series(list(map(value_of, table)), index=table.index, name=table.name)
