"""Linear equations, inequalities and disequations in solved form."""

import math
from collections.abc import Collection, Hashable
from itertools import product

from ariane.prolog.extensions.simplex import (
    ONE,
    Form,
    Number,
    combined,
    maximum,
    solved_for,
    substituted,
)

_MARGIN = "margin"


class InfeasibleError(Exception):
    pass


def unknowns(form: Form) -> list[Hashable]:
    return [key for key in form if key is not ONE]


class Polyhedron:
    """Each of `defined` is a form of the free variables, and `bounds` and `nonzero` speak of those.

    A bound `(form, is_strict)` says that the form is not negative, or is positive.
    """

    def __init__(self, unit: Number) -> None:
        self.unit = unit
        self.defined: dict[Hashable, Form] = {}
        self.bounds: list[tuple[Form, bool]] = []
        self.nonzero: list[Form] = []
        self._used: set[Hashable] = set()

    def reduced(self, form: Form) -> Form:
        for key in [key for key in form if key in self.defined]:
            form = substituted(form, key, self.defined[key])
        return form

    def equate(self, form: Form, preferred: Collection[Hashable] = ()) -> None:
        """Makes the form zero, by defining one of the `preferred` variables if it can."""
        form = self.reduced(form)
        if not (keys := unknowns(form)):
            if form:
                raise InfeasibleError
            return
        key = next((key for key in keys if key in preferred), keys[-1])
        value = solved_for(form, key)
        if key in self._used:
            self.defined = {k: substituted(f, key, value) for k, f in self.defined.items()}
        self.defined[key] = value
        self._used.update(value)

    def tighten(self) -> None:
        """Checks the bounds, and turns into equations those that no solution leaves room in."""
        while tight := self._tight_bounds():
            for form, is_strict in tight:
                if is_strict:
                    raise InfeasibleError
                self.equate(form)
        self.nonzero = [self.reduced(form) for form in self.nonzero]
        if not all(self.nonzero):
            raise InfeasibleError
        self.nonzero = [form for form in self.nonzero if unknowns(form)]

    def _tight_bounds(self) -> list[tuple[Form, bool]]:
        """Seeks a point that is well inside every bound. If the best margin is zero, the bounds
        that have a price are tight in all solutions."""
        reduced = [(self.reduced(form), is_strict) for form, is_strict in self.bounds]
        for form, is_strict in reduced:
            if not unknowns(form) and (form.get(ONE, 0) < 0 or (is_strict and not form)):
                raise InfeasibleError
        self.bounds = [bound for bound in reduced if unknowns(bound[0])]
        if not self.bounds:
            return []
        rows = [{**form, _MARGIN: -self.unit} for form, _ in self.bounds]
        best = maximum({_MARGIN: self.unit}, [*rows, {ONE: self.unit, _MARGIN: -self.unit}])
        assert best
        if best.value < 0:
            raise InfeasibleError
        return [] if best.value > 0 else [self.bounds[row] for row in best.prices]

    def supremum(self, form: Form) -> Number:
        best = maximum(self.reduced(form), [form for form, _ in self.bounds])
        assert best
        return best.value

    def project(self, kept: Collection[Hashable]) -> None:
        """Removes the other variables, but for those that a disequation still needs."""
        equations = [({**form, key: -self.unit}, key) for key, form in self.defined.items()]
        self.defined, self._used = {}, set()
        for form, key in equations:
            if key in kept:
                others = [other for other in unknowns(self.reduced(form)) if other not in kept]
                self.equate(form, others or [key])
        self.bounds = [(self.reduced(form), is_strict) for form, is_strict in self.bounds]
        self.nonzero = [self.reduced(form) for form in self.nonzero]
        self.defined = {key: form for key, form in self.defined.items() if key in kept}
        needed = {*kept, *(key for form in self.nonzero for key in form)}
        self._drop_redundant()
        while hidden := [k for form, _ in self.bounds for k in unknowns(form) if k not in needed]:
            self._eliminate(min(hidden, key=hidden.count))
            self._drop_redundant()

    def _eliminate(self, key: Hashable) -> None:
        """Fourier and Motzkin's step."""
        lower = [bound for bound in self.bounds if bound[0].get(key, 0) > 0]
        upper = [bound for bound in self.bounds if bound[0].get(key, 0) < 0]
        self.bounds = [bound for bound in self.bounds if key not in bound[0]]
        for (low, is_low_strict), (high, is_high_strict) in product(lower, upper):
            form = substituted(high, key, solved_for(low, key))
            if unknowns(form):
                self.bounds.append((form, is_low_strict or is_high_strict))

    def _drop_redundant(self) -> None:
        for index in reversed(range(len(self.bounds))):
            form, is_strict = self.bounds[index]
            rest = self.bounds[:index] + self.bounds[index + 1 :]
            best = maximum(combined({}, -1, form), [form for form, _ in rest])
            violation = best.value if best else math.inf
            is_kept_strict = best and any(rest[row][1] for row in best.prices)
            if violation < 0 or (violation == 0 and (is_kept_strict or not is_strict)):
                self.bounds = rest
