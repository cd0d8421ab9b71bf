"""The solver of library(simplex)."""

import math
from fractions import Fraction

from ariane.prolog.builtins.answers import Answer
from ariane.prolog.context import Context
from ariane.prolog.extensions.simplex import ONE, Form, combined, whole_maximum
from ariane.prolog.registry import builtin
from ariane.prolog.terms import Value


def _form(pairs: list[Value]) -> Form:
    """From `[Coefficient, Name]`s. A name is wrapped, since integers stand for slacks."""
    total: Form = {}
    for coefficient, name in pairs:
        total = combined(total, Fraction(coefficient), {(_key(name),): 1})
    return total


def _key(name: Value) -> Value:
    return tuple(map(_key, name)) if type(name) is list else name


@builtin("$linear_program", 5)
def _solve(
    engine: Context, objective: Value, constraints: Value, names: Value, whole: Value, _: Value
) -> Answer:
    """Maximises. A constraint is `[Pairs, Relation, Bound]`, and no variable is negative.

    The answer is `[Optimum, Values of the names, Shadow prices of the constraints]`.
    """
    rows = [_form([[1, name]]) for name in names]
    owners: list[tuple[int, int]] = []
    for number, (pairs, relation, bound) in enumerate(constraints):
        excess = combined(_form(pairs), -Fraction(bound), {ONE: 1})
        for sign in {">=": (1,), "=<": (-1,), "=": (1, -1)}[relation]:
            rows.append(combined({}, sign, excess))
            owners.append((number, sign))
    best = whole_maximum(_form(objective), rows, (_form([[1, name]]) for name in whole))
    if best is None or best.value == math.inf:
        return False
    prices = [Fraction(0)] * len(constraints)
    for row, (number, sign) in enumerate(owners, len(names)):
        prices[number] -= sign * best.prices.get(row, 0)
    values = [best.point.get((_key(name),), 0) for name in names]
    return None, None, None, None, [best.value, values, prices]
