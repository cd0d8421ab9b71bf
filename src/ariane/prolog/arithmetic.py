"""The evaluable functions that are defined by others, or that ask the system.

The primitive ones are the machine's (native/prolog/arithmetic.cpp). No function is in both.
"""

import math
import time
from collections.abc import Callable, Sequence
from typing import Any

from ariane.prolog import checks, errors
from ariane.prolog.context import Context
from ariane.prolog.errors import PrologError
from ariane.prolog.registry import builtin
from ariane.prolog.terms import Term, Value, Var

Number = Any


def _positive(n: Number) -> int:
    if checks.integer(n) <= 0:
        raise errors.domain_error("not_less_than_one", n)
    return int(n)


def _rationalize(x: Number) -> Number:
    """The first convergent of the float's continued fraction that rounds to the float."""
    from fractions import Fraction

    if type(x) is not float:
        return x
    if math.isinf(x):
        raise errors.evaluation_error("rational_overflow")
    top, bottom = abs(x).as_integer_ratio()
    p, q, earlier_p, earlier_q = 1, 0, 0, 1
    while not q or p / q != abs(x):
        (whole, bottom), top = divmod(top, bottom), bottom
        p, q, earlier_p, earlier_q = whole * p + earlier_p, whole * q + earlier_q, p, q
    return Fraction(-p if x < 0 else p, q)


def _compare_exactly(a: Number, b: Number) -> int:
    if a != a or b != b:
        raise ValueError
    return int(a > b) - int(a < b)


def _exact_extreme(sign: int) -> Callable[[Number, Number], Number]:
    def extreme(a: Number, b: Number) -> Number:
        if a != a or b != b:
            return a if b != b else b
        if a == b:
            return b if type(a) is float else a
        return a if _compare_exactly(a, b) == sign else b

    return extreme


_FUNCTIONS: dict[tuple[str, int], Callable[..., Number]] = {
    ("max_integer", 0): lambda: 2**63 - 1,
    ("min_integer", 0): lambda: -(2**63),
    ("max_tagged_integer", 0): lambda: 2**60 - 1,
    ("min_tagged_integer", 0): lambda: -(2**60),
    ("cputime", 0): time.process_time,
    ("realtime", 0): lambda: int(time.time()),
    ("succ", 1): lambda n: checks.natural(n) + 1,
    ("rationalize", 1): _rationalize,
    ("cot", 1): lambda x: 1 / math.tan(x),
    ("acot", 1): lambda x: math.atan(1 / x) if x else math.pi / 2,
    ("acoth", 1): lambda x: math.atanh(1 / x),
    ("log", 2): lambda base, x: math.log(x) / math.log(base),
    ("cmpr", 2): _compare_exactly,
    ("maxr", 2): _exact_extreme(1),
    ("minr", 2): _exact_extreme(-1),
    ("powm", 3): lambda a, b, m: pow(checks.natural(a), checks.natural(b), _positive(m)),
}
EVALUABLES = tuple(_FUNCTIONS)


def evaluate(engine: Context, name: str, operands: Sequence[Number]) -> Number:
    """Apply one of `EVALUABLES` to numbers."""
    key = name, len(operands)
    try:
        return _FUNCTIONS[key](*operands)
    except ZeroDivisionError:
        formal = Term("evaluation_error", "zero_divisor")
    except OverflowError:
        formal = Term("evaluation_error", "float_overflow")
    except ValueError:
        formal = Term("evaluation_error", "undefined")
    except PrologError as error:
        formal = error.term.args[0]
    place = Term("context", Term(":", "system", Term("/", *key)), Var())
    raise PrologError(Term("error", formal, place))


@builtin("$evaluables", 1)
def _evaluables(engine: Context, _: Value) -> tuple[Value]:
    return ([Term("/", *key) for key in sorted(engine.machine.evaluables())],)


@builtin("float_parts", 4)
def _float_parts(engine: Context, number: Value, *_: Value) -> tuple[Value, ...]:
    if type(number) is not float:
        raise checks.wrong_type("float", number)
    mantissa, exponent = math.frexp(number)
    return None, mantissa, 2, exponent
