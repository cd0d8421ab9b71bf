"""CP-SAT's variables for the handles of a flat model, and sums of them."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from ortools.sat.python import cp_model

from ariane._core import fd
from ariane.cp.domains import LARGEST, Domain, contains, members
from ariane.cp.flat.builder import image
from ariane.cp.flat.model import FlatModel

Ranges: TypeAlias = Sequence[tuple[float, float]]
_FAR_FROM_ZERO = 2**31


class TooLarge(Exception):
    pass


def domain_for_cpsat(intervals: Domain) -> Any:
    return cp_model.Domain.from_intervals([list(interval) for interval in intervals])


class Variables:
    """Handles that the store has merged share a variable. Each is made when it is first needed."""

    def __init__(self, flat: FlatModel, store: fd.Store, in_store: int) -> None:
        """The first `in_store` handles are the store's too."""
        self.model: Any = cp_model.CpModel()
        self.flat = flat
        self._store = store
        self._in_store = in_store
        self._variables: dict[int, tuple[Any, int]] = {}
        self._equalities: dict[tuple[int, int], Any] = {}

    def placement(self, x: int) -> tuple[int, int, int]:
        """`x` as a sign, the identity of a variable, and an offset. Later helpers are greater."""
        sign, base, offset = self.flat.view(x)
        if base >= self._in_store:
            return sign, base + _FAR_FROM_ZERO, offset
        inner, shift = self._store.placement(base)
        return sign * inner, self._store.identity(base), sign * shift + offset

    def bounds(self, x: int) -> tuple[int, int]:
        domain = self.flat.domains[x]
        return domain[0][0], domain[-1][1]

    def is_fixed(self, x: int) -> bool:
        low, high = self.bounds(x)
        return low == high

    def affine(self, x: int) -> tuple[Any, int, int]:
        """`x` as sign * variable + offset. A variable of two neighbouring values is a Boolean."""
        sign, identity, offset = self.placement(x)
        if identity not in self._variables:
            domain = image(self.flat.domains[x], sign, -sign * offset)
            low, high = domain[0][0], domain[-1][1]
            if high - low == 1:
                self._variables[identity] = self.model.new_bool_var(""), low
            else:  # the codes of choices are large
                shift = low if low > _FAR_FROM_ZERO or high < -_FAR_FROM_ZERO else 0
                shifted = domain_for_cpsat(image(domain, 1, -shift))
                self._variables[identity] = self.model.new_int_var_from_domain(shifted, ""), shift
        variable, shift = self._variables[identity]
        return variable, sign, offset + sign * shift

    def term(self, x: int) -> Any:
        if self.is_fixed(x):
            return self.bounds(x)[0]
        variable, sign, offset = self.affine(x)
        return variable if (sign, offset) == (1, 0) else sign * variable + offset

    def terms(self, xs: Sequence[int]) -> list[Any]:
        return [self.term(x) for x in xs]

    def plain(self, x: int) -> Any:
        """For the constraints that take no expressions."""
        variable, sign, offset = self.affine(x)
        if (sign, offset) == (1, 0):
            return variable
        copy = self.model.new_int_var_from_domain(domain_for_cpsat(self.flat.domains[x]), "")
        self.model.add(copy == self.term(x))
        return copy

    def literal(self, x: int) -> Any:
        if self.is_fixed(x):
            return self.model.new_constant(self.bounds(x)[0])
        variable, sign, _ = self.affine(x)
        return variable if sign > 0 else ~variable

    def literals(self, xs: Sequence[int]) -> list[Any]:
        return [self.literal(x) for x in xs]

    def equals(self, x: int, value: int) -> Any:
        """The literal of x = value."""
        if self.is_fixed(x) or not contains(self.flat.domains[x], value):
            return self.model.new_constant(int(self.bounds(x) == (value, value)))
        if (x, value) not in self._equalities:
            literal = self._equalities[x, value] = self.model.new_bool_var("")
            self.model.add(self.term(x) == value).only_enforce_if(literal)
            self.model.add(self.term(x) != value).only_enforce_if(~literal)
        return self._equalities[x, value]

    def choose(self, x: int) -> None:
        """Give each value of x its literal at once, which takes fewer constraints."""
        values = list(members(self.flat.domains[x]))
        if len(values) > 2 and not any(self.has_literal(x, value) for value in values):
            literals = [self.model.new_bool_var("") for _ in values]
            self._equalities.update(zip(((x, value) for value in values), literals, strict=True))
            self.model.add_exactly_one(literals)
            self.model.add(self.term(x) == cp_model.LinearExpr.weighted_sum(literals, values))

    def has_literal(self, x: int, value: int) -> bool:
        return (x, value) in self._equalities

    def weighted(self, terms: Sequence[int]) -> tuple[Any, int, int, int]:
        """A sum as an expression or None, a constant to add to it, and the bounds of the whole."""
        variables, weights = [], []
        constant = low = high = 0
        for weight, x in zip(terms[::2], terms[1::2], strict=True):
            least, most = self.bounds(x)
            if weight < 0:
                least, most = most, least
            low, high = low + weight * least, high + weight * most
            if least == most or not weight:
                constant += weight * least
                continue
            variable, sign, offset = self.affine(x)
            variables.append(variable)
            weights.append(sign * weight)
            constant += weight * offset
        if max(constant - low, high - constant) >= LARGEST:
            raise TooLarge("its sum can exceed 2**62")
        total = cp_model.LinearExpr.weighted_sum(variables, weights) if variables else None
        return total, constant, low, high

    def sum_in(self, terms: Sequence[int], allowed: Ranges, enforcement: Any = None) -> None:
        """The sum lies in one of the ranges, if the literal holds."""
        total, constant, low, high = self.weighted(terms)
        clipped = ((max(a, low), min(b, high)) for a, b in allowed)
        pieces = [(int(a) - constant, int(b) - constant) for a, b in clipped if a <= b]
        if not pieces:  # CP-SAT would drop such a constraint unread
            self.model.add_bool_or([] if enforcement is None else [~enforcement])
        elif total is not None:
            posted = self.model.add_linear_expression_in_domain(total, domain_for_cpsat(pieces))
            if enforcement is not None:
                posted.only_enforce_if(enforcement)
