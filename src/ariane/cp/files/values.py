"""Constants in JSON: those of operations, and the values of choices.

A list stands for a tuple. Whatever else JSON lacks is an object with one key, which names its type.
"""

import math
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import Any

from ariane.base import InputError
from ariane.cp.constraints import Automaton
from ariane.cp.decimals import ratio

_PLAIN = {int, str, bool, type(None)}


def encoded(value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    match value:
        case tuple():
            return list(value if set(map(type, value)) <= _PLAIN else map(encoded, value))
        case str():
            return str.__str__(value)
        case Integral():
            return int(value)
        case float():
            return float(value) if math.isfinite(value) else {"float": str(value)}
        case list():
            return {"list": encoded(tuple(value))}
        case set() | frozenset():
            return {"set": sorted(map(encoded, value), key=repr)}
        case dict() if set(map(type, value.values())) <= {type(None)}:
            return {"keys": list(map(encoded, value))}
        case dict():
            return {"pairs": list(map(encoded, value.items()))}
        case Automaton():
            return {"automaton": encoded((value.moves, value.accepting))}
        case Decimal() | Fraction():
            return {"decimal" if isinstance(value, Decimal) else "fraction": str(value)}
        case datetime():
            return {"datetime": value.isoformat()}
        case date() | time():
            return {"date" if isinstance(value, date) else "time": value.isoformat()}
        case timedelta():
            return {"timedelta": [value.days, value.seconds, value.microseconds]}
    raise InputError(
        f"{value!r} cannot be saved: a file holds no objects of class {type(value).__name__}; use "
        "text, numbers, dates or tuples of them as the values of a choice"
    )


def encoded_price(price: Any) -> Any:
    """NumPy's short floats too, by their digits."""
    is_kept = isinstance(price, Integral | float | Decimal | Fraction) or ratio(price) is None
    return encoded(price if is_kept else Decimal(str(price)))


def _fraction(text: str) -> Fraction:
    return Fraction(*map(int, text.split("/")))  # an exponent could take for ever


_DECODERS: dict[str, Callable[[Any], Any]] = {
    "float": float,
    "list": list,
    "set": frozenset,
    "keys": dict.fromkeys,
    "pairs": dict,
    "automaton": lambda parts: Automaton(*parts),
    "decimal": Decimal,
    "fraction": _fraction,
    "datetime": datetime.fromisoformat,
    "date": date.fromisoformat,
    "time": time.fromisoformat,
    "timedelta": lambda parts: timedelta(*parts),
}


def decoded(data: Any) -> Any:
    if isinstance(data, list):
        return tuple(data if set(map(type, data)) <= _PLAIN else map(decoded, data))
    if isinstance(data, dict):
        ((kind, content),) = data.items()
        return _DECODERS[kind](decoded(content))
    return data
