"""The solver of library(clpq) and library(clpr). It keeps nothing: the constraints go back to
Prolog in solved form, as a list of comparisons, and come again with the next one."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import reduce

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer
from ariane.prolog.context import Context
from ariane.prolog.extensions.polyhedra import InfeasibleError, Polyhedron, unknowns
from ariane.prolog.extensions.simplex import (
    ONE,
    Form,
    Number,
    combined,
    solved_for,
    value_at,
    whole_maximum,
)
from ariane.prolog.registry import builtin
from ariane.prolog.terms import Term, Value, Var, variables

# Of `left - right`: the sign that must not be negative, and whether zero is excluded too.
_INEQUALITIES = {
    ">=": (1, False),
    ">": (1, True),
    "=<": (-1, False),
    "<=": (-1, False),
    "<": (-1, True),
}
_POWERS = ("^", "**", "pow", "exp")
_FUNCTIONS: dict[tuple[str, int], Callable[..., Number]] = {
    ("abs", 1): abs,
    ("sin", 1): math.sin,
    ("cos", 1): math.cos,
    ("tan", 1): math.tan,
    ("min", 2): min,
    ("max", 2): max,
    **{(name, 2): pow for name in _POWERS},
}
_INVERSES = {"sin": math.asin, "cos": math.acos, "tan": math.atan}
_LINEAR = {("+", 1), ("-", 1), ("+", 2), ("-", 2), ("*", 2), ("/", 2)}
_SIMPLE_DENOMINATOR = 10**12


def _is_constant(form: Form | None) -> bool:
    return form is not None and not unknowns(form)


class _System(Polyhedron):
    """`delayed` are the constraints that are not linear yet."""

    def __init__(self, library: str, constraints: list[Value]) -> None:
        super().__init__(1.0 if library == "clpr" else Fraction(1))
        self.library, self.delayed = library, checks.finite(constraints)
        while True:
            count = len(self.delayed)
            self.delayed = [each for each in self.delayed if not self._post(each)]
            self.tighten()
            if len(self.delayed) in (0, count):
                break

    def number(self, value: Number) -> Number:
        if self.library == "clpr":
            return float(value)
        simple = (
            Fraction(value).limit_denominator(_SIMPLE_DENOMINATOR) if type(value) is float else None
        )
        return simple if simple is not None and float(simple) == value else Fraction(value)

    def _constant(self, value: Number) -> Form:
        return combined({}, self.number(value), {ONE: 1})

    def _post(self, constraint: Value) -> bool:
        name, arity = checks.functor(constraint)
        if arity != 2 or name not in ("=", "=:=", "=\\=", *_INEQUALITIES):
            raise errors.type_error(f"{self.library}_constraint", constraint)
        left, right = constraint.args
        form = self.linear(Term("-", left, right))
        if form is None:
            return name in ("=", "=:=") and (self._invert(left, right) or self._invert(right, left))
        if name in _INEQUALITIES:
            sign, is_strict = _INEQUALITIES[name]
            self.bounds.append((combined({}, sign, form), is_strict))
        elif name == "=\\=":
            self.nonzero.append(form)
        else:
            self.equate(form, [left] if type(left) is Var else ())
        return True

    def _invert(self, known: Value, term: Value) -> bool:
        """Solves `known = f(unknown)`, where f has an inverse."""
        parts = [self.linear(part) for part in (known, *getattr(term, "args", ()))]
        values: list[Number] = [
            part.get(ONE, 0) if part is not None and _is_constant(part) else None for part in parts
        ]
        try:
            match term, values:
                case Term(name, (inner,)), [y, None] if name in _INVERSES and y is not None:
                    value = _INVERSES[name](y)
                case Term("/", (_, inner)), [y, top, None] if y and top:
                    value = top / y
                case Term(name, (_, inner)), [y, base, None] if name in _POWERS and None not in (
                    y,
                    base,
                ):
                    value = math.log(y) / math.log(base)
                case Term(name, (inner, _)), [y, None, power] if (
                    name in _POWERS and y is not None and power
                ):
                    is_odd = power % 2 == 1
                    value = (
                        math.copysign(abs(y) ** (1 / power), y)
                        if is_odd
                        else math.pow(y, 1 / power)
                    )
                case _:
                    return False
        except (ValueError, ZeroDivisionError):
            raise InfeasibleError from None
        return self._post(Term("=", inner, self.number(value)))

    def linear(self, expression: Value) -> Form | None:
        """As a form of the free variables; None while it is not linear."""
        results: list[Form | None] = []
        pending = [(expression, False)]
        while pending:
            term, is_ready = pending.pop()
            if is_ready:
                start = len(results) - len(term.args)
                results[start:] = [self._applied(term.name, results[start:])]
            elif type(term) is Var:
                results.append(self.defined.get(term, {term: self.unit}))
            elif type(term) in (int, float, Fraction) and abs(term) < math.inf:
                results.append(self._constant(term))
            elif type(term) is Term and (term.name, len(term.args)) in _LINEAR | _FUNCTIONS.keys():
                pending += [(term, True), *((part, False) for part in reversed(term.args))]
            else:
                raise errors.type_error(f"{self.library}_expression", term)
        return results[0]

    def _applied(self, name: str, operands: list[Form | None]) -> Form | None:
        if name == "*" and {} in operands:
            return {}
        forms = [form for form in operands if form is not None]
        if len(forms) < len(operands):
            return None
        first, last = forms[0] if len(forms) == 2 else {}, forms[-1]
        try:
            if name in ("+", "-"):
                return combined(first, 1 if name == "+" else -1, last)
            if name == "*" and _is_constant(first):
                return combined({}, first[ONE], last)
            if name in ("*", "/"):
                factor = last.get(ONE, 0)
                return (
                    combined({}, factor if name == "*" else 1 / factor, first)
                    if _is_constant(last)
                    else None
                )
            if name in _POWERS and last == {ONE: 1}:
                return first
            if not all(map(_is_constant, forms)):
                return None
            value = _FUNCTIONS[name, len(forms)](*(form.get(ONE, 0) for form in forms))
        except ZeroDivisionError:
            raise InfeasibleError from None
        except OverflowError:
            raise errors.evaluation_error("float_overflow") from None
        if isinstance(value, complex):
            raise InfeasibleError
        return self._constant(value)

    def objective(self, expression: Value) -> Form:
        if (form := self.linear(expression)) is None:
            raise errors.instantiation_error()
        return form

    def fixed(self) -> list[Value]:
        values = ((key, form) for key, form in self.defined.items() if _is_constant(form))
        return [Term("-", key, self.number(form.get(ONE, 0))) for key, form in values]

    def constraints(self) -> Iterator[Value]:
        for key, form in self.defined.items():
            if not _is_constant(form):
                yield Term("=", key, self._expression(form))
        for form, is_strict in self.bounds:
            is_lower = form[unknowns(form)[0]] > 0
            yield self._comparison(((">=", ">") if is_lower else ("=<", "<"))[is_strict], form)
        yield from (self._comparison("=\\=", form) for form in self.nonzero)
        yield from self.delayed

    def _comparison(self, name: str, form: Form) -> Value:
        """With the variables on the left, and 1 for the first one's coefficient."""
        first = unknowns(form)[0]
        rest = solved_for(form, first)
        bound = self.number(rest.pop(ONE, 0))
        return Term(name, self._expression(combined({first: self.unit}, -1, rest)), bound)

    def _expression(self, form: Form) -> Value:
        def times(coefficient: Number, key: Value) -> Value:
            if key is ONE:
                return coefficient
            return (
                key
                if coefficient == 1
                else Term("-", key)
                if coefficient == -1
                else Term("*", coefficient, key)
            )

        def add(total: Value, key: Value) -> Value:
            return Term("+" if form[key] > 0 else "-", total, times(abs(form[key]), key))

        first, *rest = sorted(form, key=lambda key: key is not ONE)
        return reduce(add, rest, times(form[first], first))


def _solving(name: str, arity: int) -> Callable[[Callable[..., Value]], None]:
    """Declares `name(Library, Constraints, ..., Result)`, which fails if there is no solution."""

    def declare(function: Callable[..., Value]) -> None:
        @builtin(name, arity)
        def solve(engine: Context, library: str, constraints: Value, *rest: Value) -> Answer:
            try:
                result = function(_System(library, constraints), *rest[:-1])
            except InfeasibleError:
                return False
            return result is not None and (*[None] * (arity - 1), result)

    return declare


@_solving("$clpqr_solve", 3)
def _solve(system: _System) -> Value:
    return [list(system.constraints()), system.fixed()]


@_solving("$clpqr_project", 4)
def _project(system: _System, kept: list[Var]) -> Value:
    system.project({*kept, *variables(system.delayed)})
    return list(system.constraints())


@_solving("$clpqr_supremum", 4)
def _supremum(system: _System, expression: Value) -> Value:
    value = system.supremum(system.objective(expression))
    return None if value == math.inf else system.number(value)


@_solving("$clpqr_whole_infimum", 6)
def _whole_infimum(
    system: _System, expression: Value, whole: list[Value], tolerance: float
) -> Value:
    forms = [system.objective(each) for each in whole]
    rows = [form for form, _ in system.bounds]
    for form in forms:
        rows += _whole_bounds(system, form)
    best = whole_maximum(combined({}, -1, system.objective(expression)), rows, forms, tolerance)
    if best is None or best.value == math.inf:
        return None
    return [system.number(0 - best.value), [round(value_at(form, best.point)) for form in forms]]


def _whole_bounds(system: _System, form: Form) -> Iterator[Form]:
    """An integer stays a whole step away from a strict bound that is an integer."""
    for sign in (1, -1):
        signed = combined({}, sign, form)
        best = whole_maximum(signed, [row for row, _ in system.bounds], [])
        if best and any(system.bounds[row][1] for row in best.prices):
            yield combined(combined({}, -1, signed), math.ceil(best.value) - 1, {ONE: system.unit})
