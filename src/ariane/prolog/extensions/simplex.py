"""The simplex method on sparse rows, in exact fractions or in floats."""

import math
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from ariane._core.prolog import check_limits

Number: TypeAlias = Any
"""A `Fraction` or a `float`, the same throughout a problem."""
Form: TypeAlias = dict[Hashable, Number]
"""A sum of coefficients times variables, none of them zero. The key `ONE` has the constant."""

ONE = None
_CANCELLED = 1e-10
_AUXILIARY = -1


def combined(form: Form, factor: Number, other: Form) -> Form:
    """`form + factor * other`. Floats that nearly cancel are taken to cancel."""
    result = dict(form)
    for key, coefficient in other.items():
        added = factor * coefficient
        total = result.get(key, 0) + added
        if total == 0 or (type(total) is float and abs(total) <= _CANCELLED * abs(added)):
            result.pop(key, None)
        else:
            result[key] = total
    return result


def without(form: Form, key: Hashable) -> Form:
    return {other: coefficient for other, coefficient in form.items() if other != key}


def solved_for(form: Form, key: Hashable) -> Form:
    """What `key` equals where `form` is zero."""
    return {other: -value / form[key] for other, value in form.items() if other != key}


def substituted(form: Form, key: Hashable, value: Form) -> Form:
    return combined(without(form, key), form[key], value) if key in form else form


class Optimum(NamedTuple):
    value: Number
    """`math.inf` if there is no bound."""
    point: Form
    prices: dict[int, Number]
    """By row: how much the optimum would gain from a unit more in its constant, if anything."""


class _Dictionary:
    """Basic variables as forms of the others. Slacks are the numbers of their rows; no other
    variable is an integer."""

    def __init__(self, rows: Sequence[Form], objective: Form) -> None:
        self.slacks: dict[Any, Form] = dict(enumerate(rows))
        self.others: dict[Any, Form] = {"objective": objective}
        for number in range(len(rows)):
            free = [key for key in self.slacks[number] if key is not ONE and type(key) is not int]
            if free:
                self.pivot(number, free[0])

    def pivot(self, leaving: int, entering: Any) -> None:
        check_limits()
        row = self.slacks.pop(leaving)
        value = solved_for({**row, leaving: -1}, entering)
        for forms in (self.slacks, self.others):
            for key, form in forms.items():
                if entering in form:
                    forms[key] = substituted(form, entering, value)
        (self.slacks if type(entering) is int else self.others)[entering] = value

    def climb(self, goal: str) -> bool:
        """Maximises `others[goal]` by Bland's rule, which cannot cycle. False if unbounded."""
        while rising := [k for k, c in self.others[goal].items() if type(k) is int and c > 0]:
            entering = min(rising)
            limits = [
                (row.get(ONE, 0) / -row[entering], slack)
                for slack, row in self.slacks.items()
                if row.get(entering, 0) < 0
            ]
            if not limits:
                return False
            self.pivot(min(limits)[1], entering)
        return True

    def make_feasible(self) -> bool:
        violated = {slack: row[ONE] for slack, row in self.slacks.items() if row.get(ONE, 0) < 0}
        if not violated:
            return True
        worst = min(violated, key=violated.__getitem__)
        unit = violated[worst] / violated[worst]
        for slack in violated:
            self.slacks[slack] = {**self.slacks[slack], _AUXILIARY: unit}
        self.others["violation"] = {_AUXILIARY: -unit}
        self.pivot(worst, _AUXILIARY)
        self.climb("violation")
        if self.others.pop("violation").get(ONE, 0) < 0:
            return False
        if row := self.slacks.get(_AUXILIARY):
            self.pivot(_AUXILIARY, next(key for key in row if key is not ONE))
        for forms in (self.slacks, self.others):
            forms.update({key: without(form, _AUXILIARY) for key, form in forms.items()})
        return True


def maximum(objective: Form, rows: Sequence[Form]) -> Optimum | None:
    """Where no row is negative; None if there is no such point. Variables have no other bounds."""
    table = _Dictionary(rows, objective)
    if not table.make_feasible():
        return None
    is_free = any(key is not ONE and type(key) is not int for key in table.others["objective"])
    if is_free or not table.climb("objective"):
        return Optimum(math.inf, {}, {})
    best = table.others.pop("objective")
    point = {key: form.get(ONE, 0) for key, form in table.others.items()}
    return Optimum(best.get(ONE, 0), point, {k: -c for k, c in best.items() if type(k) is int})


def value_at(form: Form, point: Form) -> Number:
    return sum(c * (1 if key is ONE else point.get(key, 0)) for key, c in form.items())


def whole_maximum(
    objective: Form, rows: Sequence[Form], whole: Iterable[Form], tolerance: float = 0
) -> Optimum | None:
    """As `maximum`, where the forms in `whole` are integers, by branch and bound."""
    forms, best = list(whole), None
    pending: list[dict[tuple[int, int], Form]] = [{}]
    while pending:
        cuts = pending.pop()
        found = maximum(objective, [*rows, *cuts.values()])
        if found is None or (best and found.value <= best.value):
            continue
        if found.value == math.inf:
            return found
        values = (value_at(form, found.point) for form in forms)
        broken = ((i, v) for i, v in enumerate(values) if abs(v - round(v)) > tolerance)
        if (first := next(broken, None)) is None:
            best = found
            continue
        index, value = first
        unit = 1.0 if type(value) is float else Fraction(1)
        above = combined(forms[index], -math.ceil(value), {ONE: unit})
        below = combined(combined({}, -1, forms[index]), math.floor(value), {ONE: unit})
        pending += {**cuts, (index, 1): above}, {**cuts, (index, -1): below}
    return best
