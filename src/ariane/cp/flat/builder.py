"""Writes a flat model, and works out the bounds of the helper variables that it brings in."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from ariane.base import Budget
from ariane.cp.domains import LARGEST, Domain, intersection, size_of
from ariane.cp.flat.model import (
    AT_MOST,
    BOOLEAN,
    ENDLESS,
    EQUAL,
    NOT_EQUAL,
    UNBOUNDED,
    FlatModel,
    Interval,
    Table,
)

T = TypeVar("T")
_TICKS_BETWEEN_CHECKS = 500
_PARTS_IN_A_BATCH = 50_000
_LARGEST_OFFSET = 2**58
_MOST_PIECES_FOLLOWED = 500
_INFINITY = float("inf")


class Builder:
    """Every helper variable is a function of the older ones, so helpers never multiply solutions.

    A number that no back end could hold raises OverflowError.
    """

    def __init__(self, budget: Budget, model: FlatModel | None = None) -> None:
        self.model = FlatModel() if model is None else model
        self.budget = budget
        self.origin = -1
        """Where the constraints that are posted now come from."""
        self.tabulated = 0
        self.unary: list[tuple[Sequence[int], int, int]] = []
        """Linear constraints on one variable that `domain` has yet to take into account."""
        self._narrowed: dict[int, Domain] = {}
        self._negations: dict[int, int] = {}
        self._memory: dict[Hashable, Any] = {}
        self._ticks = 0

    def tick(self) -> None:
        self._ticks += 1
        if self._ticks > _TICKS_BETWEEN_CHECKS:
            self._ticks = 0
            self.budget.check()

    def batches(self, items: Iterable[T], cost: int) -> Iterator[list[T]]:
        """The items in lists, with a look at the limits before each. An item has `cost` parts."""
        rest = iter(items)
        while batch := list(islice(rest, 1 + _PARTS_IN_A_BATCH // cost)):
            self.budget.check()
            yield batch

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Call `make` the first time that this key is asked for, and remember the result."""
        if (known := self._memory.get(key)) is None:
            self._memory[key] = known = make()
        return known

    # What is known of a handle: its domain, less what constraints on it alone have ruled out.

    def domain(self, x: int) -> Domain:
        if self.unary:
            self._apply_unary()
        if self._narrowed:
            sign, base, offset = self.model.view(x)
            if (narrowed := self._narrowed.get(base)) is not None:
                return narrowed if base == x else image(narrowed, sign, offset)
        return self.model.domains[x]

    def bounds(self, x: int) -> tuple[int, int]:
        domain = self.domain(x)
        return domain[0][0], domain[-1][1]

    def size(self, x: int) -> int:
        return size_of(self.domain(x))

    def fits(self, x: int) -> bool:
        domain = self.domain(x)
        return domain[0][0] >= -LARGEST and domain[-1][1] <= LARGEST

    def _apply_unary(self) -> None:
        unary, self.unary = self.unary, []
        for (weight, x), relation, constant in unary:
            self.tick()
            if weight:
                self._narrow(x, _solutions(weight, relation, constant))

    def _narrow(self, x: int, allowed: Domain) -> None:
        sign, base, offset = self.model.view(x)
        known = self._narrowed.get(base) or self.model.domains[base]
        if len(known) > _MOST_PIECES_FOLLOWED and base in self._narrowed:
            return
        if base != x:
            allowed = image(allowed, sign, -sign * offset)
        common = intersection(known, allowed)
        if common and common != known:  # if none is left, a back end will find that out
            self._narrowed[base] = common

    # Variables.

    def variable(self, domain: Domain) -> int:
        if not domain:
            self.post("clause", [])
        domains = self.model.domains
        domains.append(domain or ((0, 0),))
        return len(domains) - 1

    def boolean(self) -> int:
        return self.variable(BOOLEAN)

    def constant(self, value: int) -> int:
        if (x := self._memory.get(value)) is None:
            if abs(value) > LARGEST:
                raise OverflowError("a value is too large")
            x = self._memory[value] = self.variable(((value, value),))
        return x

    def helper(self, low: int, high: int, arguments: Sequence[int] = ()) -> int:
        """A variable for a result within bounds that were worked out from those of `arguments`."""
        if max(-low, high) <= LARGEST and all(map(self.fits, arguments)):
            return self.variable(((low, high),))
        if not arguments and low == high:
            raise OverflowError("a value is too large")
        return self.checked(self.variable(UNBOUNDED))

    def checked(self, x: int) -> int:
        if not self.fits(x):
            self.model.oversized.setdefault(x, self.origin)
        return x

    def view(self, x: int, sign: int, offset: int) -> int:
        """A handle for sign * x + offset."""
        inner, base, shift = self.model.view(x)
        sign, offset = sign * inner, sign * shift + offset
        if sign == 1 and offset == 0:
            return base
        if abs(offset) >= _LARGEST_OFFSET:
            return self._total({base: sign}, offset)
        view = self.variable(image(self.model.domains[base], sign, offset))
        self.model.views[view] = sign, base, offset
        return view

    def negation(self, literal: int) -> int:
        if (opposite := self._negations.get(literal)) is None:
            model = self.model
            if model.domains[literal] == BOOLEAN and literal not in model.views:
                opposite = self.variable(BOOLEAN)
                model.views[opposite] = -1, literal, 1
            else:
                opposite = self.view(literal, -1, 1)
            self._negations[literal], self._negations[opposite] = opposite, literal
        return opposite

    def sum(self, terms: Sequence[int], constant: int = 0) -> int:
        """A handle for the sum of `terms`, which are coefficients and handles in turn."""
        if constant == 0 and len(terms) == 2 and terms[0] == 1:
            return terms[1]
        check_coefficients(terms)
        weights: dict[int, int] = {}
        views = self.model.views
        for weight, x in self.budget.paced(zip(terms[::2], terms[1::2], strict=True)):
            if x in views:
                sign, x, offset = views[x]
                weight, constant = weight * sign, constant + weight * offset
            domain = self.domain(x)
            if domain[0][0] == domain[-1][1]:
                constant += weight * domain[0][0]
            else:
                weights[x] = weights.get(x, 0) + weight
        weights = {x: weight for x, weight in weights.items() if weight}
        if not weights:
            return self.constant(constant)
        if len(weights) == 1:
            ((x, weight),) = weights.items()
            if abs(weight) == 1:
                return self.checked(self.view(x, weight, constant))
        return self.checked(self._total(weights, constant))

    def _total(self, weights: dict[int, int], constant: int) -> int:
        low: float = constant
        high: float = constant
        terms: list[int] = []
        for x, weight in self.budget.paced(weights.items()):
            domain = self.domain(x)
            least, most = domain[0][0], domain[-1][1]
            if weight < 0:
                least, most = most, least
            low += weight * least if -ENDLESS < least < ENDLESS else -_INFINITY
            high += weight * most if -ENDLESS < most < ENDLESS else _INFINITY
            terms += weight, x
        total = self.variable(((_lower(low), -_lower(-high)),))
        self.linear([*terms, -1, total], EQUAL, -constant)
        return total

    def any_of(self, literals: Sequence[int]) -> int:
        if len(literals) == 1:
            return literals[0]
        result = self.boolean()
        self.post("any_iff", literals, result)
        return result

    def all_of(self, literals: Sequence[int]) -> int:
        if len(literals) == 1:
            return literals[0]
        return self.negation(self.any_of([self.negation(x) for x in literals]))

    def holds(self, terms: list[int], relation: int, constant: int) -> int:
        """The literal of a linear relation."""
        if relation == NOT_EQUAL:
            return self.negation(self.holds(terms, EQUAL, constant))
        key = (relation, constant, *terms)
        if (literal := self._memory.get(key)) is None:
            check_coefficients(terms)
            self._memory[key] = literal = self.variable(BOOLEAN)
            self.post("linear_iff", terms, relation, constant, literal)
            if relation == AT_MOST and len(terms) > 2:
                self.model.orderings.append(literal)
        return literal

    def is_in(self, x: int, domain: Domain) -> int:
        literal = self.boolean()
        self.post("member_iff", x, self._clipped(x, domain), literal)
        return literal

    def _clipped(self, x: int, domain: Domain) -> Domain:
        """The domain within ±LARGEST. Raises if that drops values which `x` might take."""
        if not domain or (domain[0][0] >= -LARGEST and domain[-1][1] <= LARGEST):
            return domain
        if not self.fits(x):
            raise OverflowError("a value is too large")
        return intersection(domain, ((-LARGEST, LARGEST),))

    def rows(self, arity: int, cells: Iterable[int]) -> int:
        """The number of a new table."""
        packed = array("q", cells)
        if packed and max(-min(packed), max(packed)) > LARGEST:
            raise OverflowError("a value is too large")
        self.model.tables.append(Table(arity, packed))
        return len(self.model.tables) - 1

    def interval(
        self, start: int, size: int, end: int | None = None, presence: int | None = None
    ) -> int:
        """The number of a new interval. The caller ties its `end`, if it has one, to the rest."""
        present = self.constant(1) if presence is None else presence
        self.model.intervals.append(Interval(start, size, end, present))
        return len(self.model.intervals) - 1

    # Constraints.

    def post(self, kind: str, *arguments: Any, enforcement: int | None = None) -> None:
        self.model.constraints.append((kind, arguments, enforcement, self.origin))

    def linear(
        self, terms: list[int], relation: int, constant: int, literal: int | None = None
    ) -> None:
        """With a literal, the relation holds if and only if that is 1."""
        check_coefficients(terms)
        if literal is not None:
            self.post("linear_iff", terms, relation, constant, literal)
            return
        self.post("linear", terms, relation, constant)
        if len(terms) == 2:
            self.unary.append((terms, relation, constant))

    def clause(self, literals: Sequence[int]) -> None:
        self.post("clause", literals)
        if len(literals) == 1:
            self.unary.append(((1, literals[0]), EQUAL, 1))

    def restrict(self, x: int, domain: Domain) -> None:
        domain = self._clipped(x, domain)
        self.post("member", x, domain)
        self._narrow(x, domain)

    def equal(self, x: int, y: int) -> None:
        self.post("equal", x, y)
        if (left := self.domain(x)) != (right := self.domain(y)):
            self._narrow(x, right)
            self._narrow(y, left)


def check_coefficients(terms: Sequence[int]) -> None:
    if sum(map(abs, terms[::2])) > LARGEST:
        raise OverflowError("the coefficients are too large")


def image(domain: Domain, sign: int, offset: int) -> Domain:
    """The values of sign * x + offset. An end that is endless stays so."""
    ends = domain if sign > 0 else [(-high, -low) for low, high in reversed(domain)]
    return tuple(
        (low if low <= -ENDLESS else low + offset, high if high >= ENDLESS else high + offset)
        for low, high in ends
    )


def _lower(bound: float) -> int:
    """A lower bound, weakened until it fits."""
    return -ENDLESS if bound < -LARGEST else int(min(bound, LARGEST + 1))


def _solutions(weight: int, relation: int, constant: int) -> Domain:
    """At least the values of x for which weight * x stands in that relation to the constant."""
    value, rest = divmod(constant, abs(weight))
    if abs(value) >= LARGEST or (rest and relation != AT_MOST):
        return UNBOUNDED
    if relation == AT_MOST:
        return ((-ENDLESS, value),) if weight > 0 else ((-value, ENDLESS),)
    value = value if weight > 0 else -value
    if relation == EQUAL:
        return ((value, value),)
    return (-ENDLESS, value - 1), (value + 1, ENDLESS)
