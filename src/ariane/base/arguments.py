"""Checks on the arguments of public functions."""

import operator
from collections.abc import Collection
from typing import Any

from ariane.base.errors import InputError


def whole_number(value: Any, name: str, least: int | None = 0, most: int | None = None) -> int:
    """`value` as an `int` within the bounds. NumPy's integers pass; floats and bools do not."""
    try:
        if isinstance(value, bool):
            raise TypeError
        number = operator.index(value)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {value!r}") from None
    if least is not None and number < least:
        raise InputError(f"{name} must be at least {least:,}, not {number:,}")
    if most is not None and number > most:
        raise InputError(f"{name} must be at most {most:,}, not {number:,}")
    return number


def one_of(value: object, name: str, choices: Collection[str]) -> str:
    if isinstance(value, str) and value in choices:
        return value
    raise InputError(f"unknown {name} {value!r}; choose from {', '.join(choices)}")
