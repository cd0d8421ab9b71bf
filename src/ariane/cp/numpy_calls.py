"""What NumPy's functions do when they are given an `Array`."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ariane.base.errors import MisuseError
from ariane.cp.arrays import Array, elementwise
from ariane.cp.functions import if_else, maximum, minimum, negate

_UFUNCS: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "floor_divide": operator.floordiv,
    "remainder": operator.mod,
    "power": operator.pow,
    "square": lambda x: x**2,
    "negative": operator.neg,
    "absolute": abs,
    "minimum": minimum,
    "maximum": maximum,
    "equal": operator.eq,
    "not_equal": operator.ne,
    "less": operator.lt,
    "less_equal": operator.le,
    "greater": operator.gt,
    "greater_equal": operator.ge,
    "invert": negate,
    "logical_not": negate,
    **{
        f"{family}_{name}": getattr(operator, f"__{name}__")
        for family in ("bitwise", "logical")
        for name in ("and", "or", "xor")
    },
}

# On an array of objects, NumPy's own would ask for truth values.
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": Array.min,
    "amin": Array.min,
    "max": Array.max,
    "amax": Array.max,
    "any": Array.any,
    "all": Array.all,
    "where": if_else,
}


def call_ufunc(name: str, method: str, operands: Sequence[Any], options: Mapping[str, Any]) -> Any:
    if "out" in options:
        raise MisuseError("a NumPy array cannot be updated by variables; write a = a + x")
    if method == "__call__" and not options:
        if name == "matmul":
            return Array(operands[0]) @ operands[1]
        if name in _UFUNCS:
            return elementwise(_UFUNCS[name], *operands)
    call = name if method == "__call__" else f"{name}.{method}"
    raise MisuseError(f"numpy.{call} does not apply to variables; use operators, or ar.predicate")


def call_function(function: Any, arguments: Sequence[Any], options: Mapping[str, Any]) -> Any:
    """Most functions only move or add items, which NumPy can do itself on an array of objects."""
    if function.__name__ in _FUNCTIONS:
        return _FUNCTIONS[function.__name__](*arguments, **options)
    keywords = {name: _for_numpy(value) for name, value in options.items()}
    return _from_numpy(function(*map(_for_numpy, arguments), **keywords))


def _for_numpy(value: Any) -> Any:
    import numpy as np

    if isinstance(value, Array):
        return np.fromiter(value._items, object, value.size).reshape(value.shape)
    return type(value)(map(_for_numpy, value)) if type(value) in (list, tuple) else value


def _from_numpy(value: Any) -> Any:
    import numpy as np

    if isinstance(value, np.ndarray):
        return Array._of(value.ravel().tolist(), value.shape) if value.ndim else value.item()
    return type(value)(map(_from_numpy, value)) if type(value) in (list, tuple) else value
