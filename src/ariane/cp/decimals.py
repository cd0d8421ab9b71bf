"""Numbers that are not whole, as integers over a scale, and back again. Nothing is ever rounded."""

import math
from functools import lru_cache
from numbers import Rational, Real
from typing import Any, TypeAlias

from ariane.base import InputError
from ariane.cp.domains import LARGEST

Scale: TypeAlias = tuple[int, bool]
"""A denominator, and whether values over it are given back as decimals rather than fractions."""

WHOLE: Scale = (1, True)
ROUND_THEM = "round them, as in round(price, 2), or write Fraction(1, 3) for a third"
_MOST_DIGITS = 400


def ratio(value: Any) -> tuple[int, Scale] | None:
    """None if it is no real number. A float, NumPy's too, means the digits that it prints as."""
    if isinstance(value, float):
        return _ratio_of_digits(str(value))
    from decimal import Decimal

    if isinstance(value, Rational):
        denominator = int(value.denominator)
        return int(value.numerator), (denominator, denominator == 1)
    return _ratio_of_digits(str(value)) if isinstance(value, Real | Decimal) else None


@lru_cache(1 << 12)
def _ratio_of_digits(value: str) -> tuple[int, Scale]:
    from decimal import Decimal

    digits = Decimal(value)
    if not digits.is_finite():
        raise InputError(f"a model cannot hold {value}; fill in or drop the missing numbers")
    if digits and abs(digits.adjusted()) > _MOST_DIGITS:
        raise InputError(f"{value} has too many digits for a model; change the unit")
    numerator, denominator = digits.as_integer_ratio()
    return numerator, (denominator, True)


def whole(value: Any) -> int | None:
    """The integer that a number such as 3.0 is equal to, if any."""
    try:
        exact = ratio(value)
    except InputError:
        return None
    return exact[0] if exact and exact[1][0] == 1 else None


def common(scales: list[Scale]) -> Scale:
    if len(scales) == 2 and scales[0] == scales[1]:  # the usual case within a long sum
        return scales[0]
    return checked(math.lcm(*(scale[0] for scale in scales)), all(scale[1] for scale in scales))


def checked(denominator: int, is_decimal: bool) -> Scale:
    if denominator > LARGEST:
        raise InputError(f"these numbers need a scale beyond 2**62 to become whole; {ROUND_THEM}")
    return denominator, is_decimal


def unscaled(number: int, scale: Scale) -> Any:
    """An `int` if the scale is 1, and otherwise a `Decimal` or a `Fraction`."""
    denominator, is_decimal = scale
    if denominator == 1:
        return number
    if not is_decimal:
        from fractions import Fraction

        return Fraction(number, denominator)
    from decimal import Decimal

    places = next(n for n in range(64) if 10**n % denominator == 0)
    # Built from text, so that no context rounds it.
    return Decimal(f"{number * (10**places // denominator)}e-{places}")
