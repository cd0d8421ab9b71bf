"""Arithmetic on unbounded integers, and all its errors. The machine has quick paths in front."""

import math
import operator
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from ariane.prolog import errors
from ariane.prolog.context import Context
from ariane.prolog.errors import PrologError
from ariane.prolog.terms import CONS, String, Term, Value, Var

if TYPE_CHECKING:
    from random import Random

Number = Any
_Function = Callable[..., Number]

# Python cannot be interrupted inside one operation, and past this size a single one takes minutes.
_MOST_BITS = 1 << 27


def _check_size(bits: float) -> None:
    if bits > _MOST_BITS:
        raise errors.resource_error("integer_size")


def _multiply(a: Number, b: Number) -> Number:
    if type(a) is type(b) is int:
        _check_size(a.bit_length() + b.bit_length())
    return a * b


def _divide(a: Number, b: Number) -> Number:
    if type(a) is type(b) is int:
        quotient, remainder = divmod(a, b)
        if not remainder:
            return quotient
    elif a == b == 0:
        raise ValueError
    return a / b


def _quotient(a: int, b: int) -> int:
    return a // b if (a < 0) == (b < 0) else -(-a // b)


def _shift_left(a: int, b: int) -> int:
    if b < 0 or a == 0:
        return a >> abs(b)
    _check_size(b)
    return a << b


def _power(a: Number, b: Number) -> Number:
    if b == 0 or (a == 1 and type(a) is int):
        return 1
    if a == 0 and b < 0:
        raise ZeroDivisionError
    if type(a) is not int or type(b) is not int or (b < 0 and a != -1):
        return math.pow(a, b)
    if abs(a) > 1:
        _check_size(min(b, _MOST_BITS + 1) * math.log2(abs(a)))
    return a ** abs(b)


def _extreme(pick: _Function) -> _Function:
    def extreme(a: Number, b: Number) -> Number:
        if a != a or b != b:
            return math.nan
        if a == b and type(a) is not type(b):
            return float(a)
        return pick(a, b, key=lambda x: (x, x == 0 and math.copysign(1, x)))

    return extreme


def _round(x: Number) -> int:
    whole: int = math.trunc(x)
    return whole + int(x - whole >= 0.5) - int(x - whole <= -0.5)


def _rounding(function: _Function) -> _Function:
    return lambda x: function(x) if type(x) is int or math.isfinite(x) else x


def _sign(x: Number) -> Number:
    return x if x != x else type(x)((x > 0) - (x < 0))


def _positive(n: int) -> int:
    if n <= 0:
        raise errors.domain_error("not_less_than_one", n)
    return n


def _natural(n: int) -> int:
    if n < 0:
        raise errors.domain_error("not_less_than_zero", n)
    return n


def _logarithm(function: _Function) -> _Function:
    def logarithm(x: Number) -> Number:
        if x == 0:
            raise OverflowError
        return function(x)

    return logarithm


def _character(term: Value) -> int:
    if type(term) is int:
        return term
    text = term.text if isinstance(term, String) else term
    if not isinstance(text, str) or len(text) != 1:
        raise errors.type_error("character", term)
    return ord(text)


def _by_arity(*groups: dict[str, _Function]) -> dict[tuple[str, int], _Function]:
    return {(name, arity): f for arity, group in enumerate(groups) for name, f in group.items()}


_ON_INTEGERS = _by_arity(
    {},
    {
        "\\": operator.invert,
        "msb": lambda n: _positive(n).bit_length() - 1,
        "lsb": lambda n: (_positive(n) & -n).bit_length() - 1,
        "popcount": lambda n: _natural(n).bit_count(),
        "succ": lambda n: _natural(n) + 1,
        "numerator": lambda n: n,
        "denominator": lambda n: 1,
    },
    {
        "//": _quotient,
        "mod": operator.mod,
        "rem": lambda a, b: a - b * _quotient(a, b),
        "div": operator.floordiv,
        "/\\": operator.and_,
        "\\/": operator.or_,
        "xor": operator.xor,
        "<<": _shift_left,
        ">>": lambda a, b: _shift_left(a, -b),
        "gcd": math.gcd,
        "lcm": math.lcm,
        "getbit": lambda n, i: _natural(n) >> _natural(i) & 1,
    },
    {"powm": lambda a, b, modulus: pow(_natural(a), _natural(b), _positive(modulus))},
)

_AS_IN_MATH = ("sqrt", "exp", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh")
_AS_IN_MATH_TOO = ("asinh", "acosh", "atanh", "erf", "erfc", "lgamma")

_ON_NUMBERS = _by_arity(
    {
        "pi": lambda: math.pi,
        "e": lambda: math.e,
        "inf": lambda: math.inf,
        "infinite": lambda: math.inf,
        "nan": lambda: math.nan,
        "epsilon": lambda: math.ulp(1.0),
        "max_integer": lambda: 2**63 - 1,
        "min_integer": lambda: -(2**63),
        "max_tagged_integer": lambda: 2**60 - 1,
        "min_tagged_integer": lambda: -(2**60),
        "cputime": time.process_time,
        "realtime": lambda: int(time.time()),
    },
    {
        **{name: getattr(math, name) for name in _AS_IN_MATH + _AS_IN_MATH_TOO},
        "-": operator.neg,
        "+": operator.pos,
        "eval": operator.pos,
        "abs": abs,
        "sign": _sign,
        "float": float,
        "integer": _rounding(_round),
        "round": _rounding(_round),
        "truncate": _rounding(math.trunc),
        "trunc": _rounding(math.trunc),
        "floor": _rounding(math.floor),
        "ceiling": _rounding(math.ceil),
        "ceil": _rounding(math.ceil),
        "float_integer_part": lambda x: x if type(x) is int else math.modf(x)[1],
        "float_fractional_part": lambda x: 0 if type(x) is int else math.modf(x)[0],
        "log": _logarithm(math.log),
        "log2": _logarithm(math.log2),
        "log10": _logarithm(math.log10),
        "cot": lambda x: 1 / math.tan(x),
        "acot": lambda x: math.atan(1 / x) if x else math.pi / 2,
        "acoth": lambda x: math.atanh(1 / x),
    },
    {
        "+": operator.add,
        "-": operator.sub,
        "plus": operator.add,
        "*": _multiply,
        "/": _divide,
        "**": _power,
        "^": _power,
        "min": _extreme(min),
        "max": _extreme(max),
        "atan": math.atan2,
        "atan2": math.atan2,
        "copysign": math.copysign,
        "nexttoward": math.nextafter,
        "log": lambda base, x: math.log(x) / math.log(base),
    },
)

EVALUABLES = (*_ON_INTEGERS, *_ON_NUMBERS, ("random", 1), ("random_float", 0))


def random_generator(engine: Context) -> "Random":
    from random import Random

    return Random()


def evaluate(engine: Context, name: str, operands: Sequence[Number]) -> Number:
    """Apply an evaluable function to numbers."""
    key = name, len(operands)
    try:
        if function := _ON_NUMBERS.get(key):
            result = function(*operands)
            return result if type(result) is int else _checked_float(result, operands)
        if name == CONS:
            return _character(operands[0])
        for operand in operands:
            if type(operand) is not int:
                raise errors.type_error("integer", operand)
        if name == "random":
            return engine.state(random_generator).randrange(_positive(operands[0]))
        if name == "random_float":
            return engine.state(random_generator).random() or 0.5  # the interval is open
        return _ON_INTEGERS[key](*operands)
    except ZeroDivisionError:
        formal = Term("evaluation_error", "zero_divisor")
    except OverflowError:
        formal = Term("evaluation_error", "float_overflow")
    except ValueError:
        formal = Term("evaluation_error", "undefined")
    except PrologError as error:
        formal = error.term.args[0]
    place = Term("context", Term(":", "system", Term("/", *key)), Var())
    raise PrologError(Term("error", formal, Var() if name == CONS else place))


def _checked_float(result: float, operands: Sequence[Number]) -> float:
    """An infinity or a NaN is an error, unless an operand was one already."""
    if math.isfinite(result) or not operands:
        return result
    floats = [operand for operand in operands if type(operand) is float]
    if math.isnan(result) and not any(map(math.isnan, floats)):
        raise ValueError
    if all(map(math.isfinite, floats)):
        raise OverflowError
    return result
