"""Python values that are not terms themselves. Most have an obvious one; the rest are opaque."""

import operator
from collections.abc import Iterator, Mapping, MappingView, Sequence, Set
from numbers import Number, Rational, Real
from os import PathLike, fspath

from ariane.base.errors import InputError
from ariane.prolog.terms import Opaque, String, Term, Value, Var

_CONVERTED = (Real, PathLike, Term, Var, String, Opaque, Mapping, Sequence)
# These were surely meant as data, so an opaque term would only hide the mistake.
_REFUSED = (type(None), Set, MappingView, Iterator, Number)


def is_opaque_anyway(value: object) -> bool:
    """Whether `value` is the same term as `Opaque(value)`."""
    if isinstance(value, _CONVERTED + _REFUSED):
        return False
    return not hasattr(type(value), "tolist") and not hasattr(type(value), "__index__")


def term_for(value: object) -> Value:
    """The term for `value`, one level deep: the machine converts what it holds.

    A rational number is given as the tuple of its numerator and denominator.
    """
    if isinstance(value, Opaque):
        return Opaque(value.value)
    if hasattr(type(value), "tolist"):  # NumPy's arrays and scalars
        value = value.tolist()  # type: ignore[attr-defined]
    if isinstance(value, bool):
        return "true" if value else "false"
    if hasattr(type(value), "__index__"):
        return int(operator.index(value))  # type: ignore[arg-type]
    if isinstance(value, Rational):
        return int(value.numerator), int(value.denominator)
    if isinstance(value, Real):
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
    if is_opaque_anyway(value):
        return Opaque(value)
    raise InputError(
        f"{'None' if value is None else 'a ' + type(value).__name__} has no Prolog term: "
        "use a str, a number, a list, a dict, a Term, a String or a Var, "
        "or pass it untouched as Opaque(value)"
    )
