"""A flat model, said to CP-SAT. There is a method for each kind that it has a constraint for.

Variables take the domains that our propagation left them, which keeps CP-SAT's numbers small.
"""

from collections.abc import Sequence
from itertools import product
from typing import Any

from ortools.sat.python import cp_model

from ariane._core import fd
from ariane.cp.backend import Context
from ariane.cp.domains import Domain, members
from ariane.cp.flat.decomposition import Unsupported, decomposed
from ariane.cp.flat.kinds import KINDS, rows_of
from ariane.cp.flat.model import FLOOR, FlatConstraint, FlatModel
from ariane.cp.store.bounding import finite, settle
from ariane.cp.store.loading import Loaded

Handles = Sequence[int]
_MOST_POWERS = 1_000_000


class _Unsupported(Exception):
    pass


def _domain(intervals: Domain) -> Any:
    return cp_model.Domain.from_intervals([list(interval) for interval in intervals])


def _declines(flat: FlatModel, constraint: FlatConstraint) -> bool:
    name, arguments, enforcement, _ = constraint
    if name in ("quotient", "remainder"):
        return bool(arguments[3] != FLOOR)
    return enforcement is not None or (name == "no_overlap" and bool(arguments[1]))


class Translation:
    def __init__(self, flat: FlatModel, context: Context) -> None:
        self.model: Any = cp_model.CpModel()
        self._variables: dict[int, tuple[Any, int]] = {}
        self._equalities: dict[tuple[int, int], Any] = {}
        kinds = {name for name in KINDS if hasattr(self, f"_{name}")}
        try:
            self._flat = decomposed(finite(flat, context), kinds, context.budget, _declines)
            loaded = Loaded(self._flat, context)
            settle(loaded)
            self._store = self.store = loaded.store
            for constraint in () if self.store.failed else self._flat.constraints:
                context.budget.check()
                try:
                    getattr(self, f"_{constraint[0]}")(*constraint[1])
                except _Unsupported as reason:
                    raise Unsupported(str(reason), constraint[3]) from None
        except Unsupported as lack:
            raise context.source.refusal(
                lack.origin, f"cannot go to CP-SAT: {lack.cause}"
            ) from None

    def affine(self, x: int) -> tuple[Any, int, int]:
        """`x` as sign * variable + offset. A variable of two neighbouring values is a Boolean."""
        sign, offset = self._store.placement(x)
        identity = self._store.identity(x)
        if identity not in self._variables:
            ends = [sorted(sign * (end - offset) for end in pair) for pair in self._store.domain(x)]
            low, high = min(ends)[0], max(ends)[1]
            if high - low == 1:
                self._variables[identity] = self.model.new_bool_var(""), low
            else:  # counted from its least value, as the codes of choices are large
                shifted = _domain([(a - low, b - low) for a, b in ends])
                self._variables[identity] = self.model.new_int_var_from_domain(shifted, ""), low
        variable, low = self._variables[identity]
        return variable, sign, offset + sign * low

    def term(self, x: int) -> Any:
        if self._store.size(x) == 1:
            return self._store.bounds(x)[0]
        variable, sign, offset = self.affine(x)
        return sign * variable + offset

    def _terms(self, xs: Handles) -> list[Any]:
        return [self.term(x) for x in xs]

    def _literal(self, x: int) -> Any:
        if self._store.size(x) == 1:
            return self.model.new_constant(self._store.bounds(x)[0])
        variable, sign, _ = self.affine(x)
        return variable if sign > 0 else ~variable

    def _equals(self, x: int, value: int) -> Any:
        if (x, value) not in self._equalities:
            literal = self._equalities[x, value] = self.model.new_bool_var("")
            self._sum_in([1, x], [(value, value)], literal)
        return self._equalities[x, value]

    def _sum_in(
        self, terms: list[int], allowed: Sequence[tuple[float, float]], literal: Any
    ) -> None:
        """The literal holds exactly when the sum lies in one of the intervals."""
        variables, weights = [], []
        constant = low = high = 0
        for weight, x in zip(terms[::2], terms[1::2], strict=True):
            least, most = sorted(weight * bound for bound in self._store.bounds(x))
            low, high = low + least, high + most
            if least == most:
                constant += least
                continue
            variable, sign, offset = self.affine(x)
            variables.append(variable)
            weights.append(sign * weight)
            constant += weight * offset
        if max(constant - low, high - constant) >= fd.LARGEST:
            raise _Unsupported("its sum can exceed 2**62")
        pieces = [(int(max(a, low)) - constant, int(min(b, high)) - constant) for a, b in allowed]
        inside = _domain([(a, b) for a, b in pieces if a <= b])
        if inside.is_empty() or not variables:  # CP-SAT would drop such a constraint unread
            holds = not inside.is_empty()
            self.model.add_bool_or([holds if literal is None else literal if holds else ~literal])
            return
        total = cp_model.LinearExpr.weighted_sum(variables, weights)
        holding = self.model.add_linear_expression_in_domain(total, inside)
        if literal is not None:
            holding.only_enforce_if(literal)
            failing = self.model.add_linear_expression_in_domain(total, inside.complement())
            failing.only_enforce_if(~literal)

    def _linear(
        self, terms: list[int], relation: int, constant: int, literal: int | None = None
    ) -> None:
        endless = float("inf")
        allowed: dict[int, list[tuple[float, float]]] = {
            fd.EQUAL: [(constant, constant)],
            fd.AT_MOST: [(-endless, constant)],
            fd.NOT_EQUAL: [(-endless, constant - 1), (constant + 1, endless)],
        }
        self._sum_in(terms, allowed[relation], None if literal is None else self._literal(literal))

    _linear_iff = _linear

    def _equal(self, x: int, y: int) -> None:
        self._linear([1, x, -1, y], fd.EQUAL, 0)

    def _member(self, x: int, domain: Domain) -> None:
        self._sum_in([1, x], domain, None)

    def _equal_iff(self, x: int, y: int, literal: int) -> None:
        self._linear([1, x, -1, y], fd.EQUAL, 0, literal)

    def _member_iff(self, x: int, domain: Domain, literal: int) -> None:
        self._sum_in([1, x], domain, self._literal(literal))

    def _clause(self, literals: Handles) -> None:
        self.model.add_bool_or([self._literal(x) for x in literals])

    def _any_iff(self, literals: Handles, result: int) -> None:
        options, whole = [self._literal(x) for x in literals], self._literal(result)
        self.model.add_bool_or([*options, ~whole])
        self.model.add_bool_and([~option for option in options]).only_enforce_if(~whole)

    def _helper(self, reach: int) -> Any:
        if reach > fd.LARGEST // 2:
            raise _Unsupported("it needs numbers beyond 2**61")
        return self.model.new_int_var(-reach, reach, "")

    def _reach(self, x: int) -> int:
        return max(map(abs, self._store.bounds(x)))

    def _product(self, x: int, y: int, result: int) -> None:
        self.model.add_multiplication_equality(self.term(result), self._terms([x, y]))

    def _quotient(self, x: int, y: int, result: int, _: int) -> None:
        self._divide(x, y, self.term(result), self._helper(self._reach(y)))

    def _remainder(self, x: int, y: int, result: int, _: int) -> None:
        self._divide(x, y, self._helper(self._reach(x)), self.term(result))

    def _divide(self, x: int, y: int, quotient: Any, rest: Any) -> None:
        """CP-SAT's own division truncates; this floors."""
        model, divisor = self.model, self.term(y)
        whole, positive = self._helper(self._reach(x) + self._reach(y)), model.new_bool_var("")
        model.add_multiplication_equality(whole, [quotient, divisor])
        model.add(whole + rest == self.term(x))
        for bound in (rest >= 0, rest < divisor):
            model.add(bound).only_enforce_if(positive)
        for bound in (rest <= 0, rest > divisor):
            model.add(bound).only_enforce_if(~positive)

    def _power(self, x: int, exponent: int, result: int) -> None:
        store = self._store
        low, high = store.bounds(exponent)
        if low == high and self._reach(x) > 1:
            factors = [self.term(x)] * low or [1]
            self.model.add_multiplication_equality(self.term(result), factors)
            return
        if store.size(x) * store.size(exponent) > _MOST_POWERS:
            raise _Unsupported(f"a variable exponent is tabulated, up to {_MOST_POWERS:,} pairs")
        pairs = product(members(store.domain(x)), members(store.domain(exponent)))
        rows = [(a, b, a**b) for a, b in pairs if abs(a) <= 1 or b < 64]
        self._allow([x, exponent, result], rows)

    def _absolute(self, x: int, result: int) -> None:
        self.model.add_abs_equality(self.term(result), self.term(x))

    def _maximum(self, xs: Handles, result: int) -> None:
        self.model.add_max_equality(self.term(result), self._terms(xs))

    def _minimum(self, xs: Handles, result: int) -> None:
        self.model.add_min_equality(self.term(result), self._terms(xs))

    def _all_different(self, xs: Handles, _: int) -> None:
        self.model.add_all_different(self._terms(xs))

    def _element(self, xs: Handles, index: int, result: int) -> None:
        self.model.add_element(self.term(index), self._terms(xs), self.term(result))

    def _count(self, xs: Handles, value: int, total: int) -> None:
        self.model.add(sum(self._equals(x, value) for x in xs) == self.term(total))

    def _cardinality(self, xs: Handles, values: Sequence[int], counts: Handles) -> None:
        for value, total in zip(values, counts, strict=True):
            self._count(xs, value, total)

    def _inverse(self, xs: Handles, ys: Handles) -> None:
        for (i, x), (j, y) in product(enumerate(xs), enumerate(ys)):
            self.model.add(self._equals(x, j) == self._equals(y, i))

    def _lex_less(self, xs: Handles, ys: Handles, strict: bool) -> None:
        ties: list[Any] = []
        for x, y in zip(xs, ys, strict=False):
            self.model.add(self.term(x) <= self.term(y)).only_enforce_if(ties)
            tie, still = self.model.new_bool_var(""), self.model.new_bool_var("")
            self._sum_in([1, x, -1, y], [(0, 0)], tie)
            self.model.add_min_equality(still, [*ties, tie])
            ties = [still]
        if len(xs) > len(ys) or (strict and len(xs) == len(ys)):
            self.model.add_bool_or([~tie for tie in ties])

    def _circuit(self, successors: Handles) -> None:
        if len(successors) > 1:
            self.model.add_circuit(
                [
                    (i, j, self._equals(x, j))
                    for i, x in enumerate(successors)
                    for j in members(self._store.domain(x))
                ]
            )

    def _table(self, xs: Handles, number: int) -> None:
        self._allow(xs, list(rows_of(self._flat.tables[number])))

    def _allow(self, xs: Handles, rows: Sequence[Sequence[int]]) -> None:
        bounds = [self._store.bounds(x) for x in xs]
        fitting = [
            row
            for row in rows
            if all(low <= cell <= high for cell, (low, high) in zip(row, bounds, strict=True))
        ]
        self.model.add_allowed_assignments(self._terms(xs), fitting)

    def _intervals(self, numbers: Sequence[int]) -> list[Any]:
        intervals = []
        for s, d, _, present in map(self._flat.intervals.__getitem__, numbers):
            start, duration = self.term(s), self.term(d)
            end = start + duration
            if self._store.size(d) > 1:
                end = self._helper(self._reach(s) + self._reach(d))
                self.model.add(end == start + duration)
            intervals.append(
                self.model.new_optional_interval_var(
                    start, duration, end, self._literal(present), ""
                )
            )
        return intervals

    def _no_overlap(self, numbers: Sequence[int], _: Sequence[int]) -> None:
        self.model.add_no_overlap(self._intervals(numbers))

    def _cumulative(self, numbers: Sequence[int], demands: Handles, capacity: int) -> None:
        tasks = self._intervals(numbers)
        self.model.add_cumulative(tasks, self._terms(demands), self.term(capacity))

    def _predicate(self, xs: Handles, *_: object) -> None:
        raise _Unsupported("it runs no Python, and these domains are too large to tabulate")
