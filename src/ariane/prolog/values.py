"""Python values that are not terms themselves but have an obvious one."""

import operator
from collections.abc import Mapping, Sequence
from numbers import Rational, Real
from os import PathLike, fspath

from ariane.base.errors import InputError
from ariane.prolog.terms import Term, Value


def plain_value(value: object) -> Value:
    """The term for `value`, one level deep: the machine converts what it holds."""
    if hasattr(value, "tolist"):  # NumPy's arrays and scalars
        value = value.tolist()
    if isinstance(value, bool):
        return "true" if value else "false"
    if hasattr(value, "__index__"):
        return int(operator.index(value))
    if isinstance(value, Real) and not isinstance(value, Rational):
        return float(value)
    if isinstance(value, PathLike):
        value = fspath(value)
    if isinstance(value, str):
        return value
    if isinstance(value, Term):
        return Term(value.name, *value.args)
    if isinstance(value, Mapping):
        return [Term("-", key, item) for key, item in value.items()]
    if isinstance(value, Sequence):
        return list(value)
    raise InputError(
        f"{'None' if value is None else 'a ' + type(value).__name__} has no Prolog term: "
        "use a str, a number, a list, a dict, a Term, a String or a Var"
    )
