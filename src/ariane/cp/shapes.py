"""The shape in which variables are declared: lengths for an array, or indexes of pandas."""

import math
import sys
from collections.abc import Sequence
from itertools import product
from typing import Any, TypeAlias

from ariane.base import InputError, whole_number
from ariane.base.errors import MisuseError
from ariane.cp.arrays import Array
from ariane.cp.expressions import is_collection

Shape: TypeAlias = int | Sequence[int] | Any
_MOST_VARIABLES = 100_000_000


def is_from_pandas(item: Any, *classes: str) -> bool:
    """Test for a pandas class without importing pandas: if it is not loaded, the answer is no."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(item, tuple(getattr(pandas, c) for c in classes))


def axes_of(shape: Shape) -> list[Any]:
    """The axes of a shape: ranges for lengths, or else the indexes of pandas."""
    if is_from_pandas(shape, "Series", "DataFrame"):
        raise MisuseError("variables are declared over an index, as in m.bools(frame.index)")
    given = [shape] if is_from_pandas(shape, "Index") or not is_collection(shape) else list(shape)  # type: ignore[arg-type]
    labelled = [is_from_pandas(axis, "Index") for axis in given]
    if any(labelled) and (len(given) > 2 or not all(labelled)):
        raise MisuseError(
            "a shape is one index, or two for a frame; for more, use pd.MultiIndex.from_product"
        )
    lengths = [len(n) if any(labelled) else whole_number(n, "a length") for n in given]  # type: ignore[arg-type]
    if not lengths or math.prod(lengths) > _MOST_VARIABLES:
        raise InputError(f"an array has one axis or more, and at most {_MOST_VARIABLES:,} items")
    return given if any(labelled) else list(map(range, lengths))


def labels(axes: Sequence[Any]) -> list[str]:
    """What stands between the brackets of each item's name, row by row."""
    if isinstance(axes[0], range):
        return list(map(",".join, product(*(map(str, axis) for axis in axes))))
    from ariane.cp.series import labels_of

    return list(map(",".join, product(*map(labels_of, axes))))


def arranged(items: list[Any], axes: Sequence[Any]) -> Any:
    if isinstance(axes[0], range):
        return Array._of(items, list(map(len, axes)))
    from ariane.cp.series import table_of

    return table_of(items, axes)
