"""Numbers as Prolog spells them."""

import math
from functools import cache, partial

from ariane.prolog.pacing import check_limits

# Python refuses to convert more than a few thousand digits at once, and may be set to 640.
_SAFE_DIGITS = 600


def integer_text(number: int) -> str:
    if number.bit_length() < 3 * _SAFE_DIGITS:
        return str(number)
    import decimal

    # Dividing huge integers takes quadratic time, but decimals multiply quickly and print at once.
    exact = decimal.Context(decimal.MAX_PREC, Emax=decimal.MAX_EMAX)
    power_of_two = cache(partial(exact.power, 2))

    def converted(part: int, bits: int) -> decimal.Decimal:
        if bits < 3 * _SAFE_DIGITS:
            return decimal.Decimal(part)
        check_limits()
        half = bits // 2
        high, low = converted(part >> half, bits - half), converted(part & ~(-1 << half), half)
        return exact.fma(high, power_of_two(half), low)

    return "-" * (number < 0) + str(converted(abs(number), number.bit_length()))


def integer_value(digits: str, base: int = 10) -> int:
    if len(digits) <= _SAFE_DIGITS:
        return int(digits, base)
    check_limits()
    half = len(digits) // 2
    scale: int = base**half
    return integer_value(digits[:-half], base) * scale + integer_value(digits[-half:], base)


def float_text(number: float) -> str:
    """The shortest text that reads back as `number`, always with a dot."""
    if not math.isfinite(number):
        return "1.5NaN" if math.isnan(number) else "1.0Inf" if number > 0 else "-1.0Inf"
    text = repr(number)
    if 1e15 <= abs(number) < 1e16:  # Python turns to exponents one digit later
        sign, digits = "-" * (number < 0), text.lstrip("-").replace(".", "").rstrip("0")
        return f"{sign}{digits[0]}.{digits[1:] or 0}e+15"
    if "e" not in text:
        return text
    mantissa, _, exponent = text.partition("e")
    return f"{mantissa}{'' if '.' in mantissa else '.0'}e{int(exponent):+}"


def number_text(number: int | float) -> str:
    return float_text(number) if isinstance(number, float) else integer_text(number)
