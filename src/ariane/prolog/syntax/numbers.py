"""The digits of numbers that are too large for the machine's own reader and writer."""

import math
from functools import cache, partial
from numbers import Rational

from ariane._core.prolog import check_limits

# Python refuses to convert more than a few thousand digits at once, and may be set to 640.
_SAFE_DIGITS = 600
_FEW_DIGITS = 20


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


def _digits(number: int, base: int, least: int = 1) -> str:
    """Of a natural number, with zeros in front if it has under `least`."""
    if (half := int(number.bit_length() / math.log2(base)) // 2) > _FEW_DIGITS:
        check_limits()
        high, low = divmod(number, base**half)
        return _digits(high, base, least - half) + _digits(low, base, half)
    digits = ""
    while number:
        number, digit = divmod(number, base)
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + digits
    return digits.zfill(least)


def exact_text(number: Rational, base: int = 10) -> str:
    """Of an integer, or of a rational in base 10."""
    numerator, denominator = int(number.numerator), int(number.denominator)
    if base != 10:
        return "-" * (numerator < 0) + _digits(abs(numerator), base)
    return integer_text(numerator) + (f"r{integer_text(denominator)}" if denominator > 1 else "")
