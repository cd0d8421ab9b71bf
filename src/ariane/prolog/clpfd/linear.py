"""The normal form of a linear relation, on integers of any size."""

import operator
from collections.abc import Callable, Mapping
from math import gcd
from typing import NamedTuple

from ariane.prolog.clpfd.ranges import Range, Set, plus, span, times
from ariane.prolog.terms import Term, Value, Var, subterms

OPPOSITES = {"#=": "#\\=", "#\\=": "#=", "#<": "#>=", "#>=": "#<", "#>": "#=<", "#=<": "#>"}


class Linear(NamedTuple):
    """Σ weight * variable `relation` constant. The relation is #=, #\\= or #=<."""

    weights: dict[Var, int]
    relation: str
    constant: int

    def term_ranges(self, domains: Mapping[Var, Set]) -> list[Range]:
        spans = ((weight, span(domains[x])) for x, weight in self.weights.items())
        return [Range(*sorted((times(a, r.low), times(a, r.high)))) for a, r in spans]

    def truth(self, domains: Mapping[Var, Set]) -> bool | None:
        """None unless the domains decide it."""
        low = high = 0
        for term in self.term_ranges(domains):
            low, high = plus(low, term.low), plus(high, term.high)
        if self.relation == "#=<":
            return True if high <= self.constant else False if low > self.constant else None
        can_meet = low <= self.constant <= high
        if len(self.weights) == 1:
            [(x, sign)] = self.weights.items()
            can_meet = any(piece.holds(sign * self.constant) for piece in domains[x])
        if can_meet and self.weights:
            return None
        return can_meet == (self.relation == "#=")


def normalised(relation: str, left: Value, right: Value) -> Linear:
    """The weights have no common factor, and none is 0."""
    sign = -1 if relation in ("#>", "#>=") else 1
    weights, rest = _collected([(right, -sign), (left, sign)])
    constant = -rest - (relation in ("#<", "#>"))
    relation = relation if relation in ("#=", "#\\=") else "#=<"
    factor = gcd(*weights.values()) or 1
    if constant % factor and relation != "#=<":
        return Linear({}, relation, 1)
    return Linear({x: a // factor for x, a in weights.items() if a}, relation, constant // factor)


def _collected(pending: list[tuple[Value, int]]) -> tuple[dict[Var, int], int]:
    weights: dict[Var, int] = {}
    constant = 0
    while pending:
        term, factor = pending.pop()
        match term:
            case int():
                constant += factor * term
            case Var():
                weights[term] = weights.get(term, 0) + factor
            case Term("+", (a, b)):
                pending += (b, factor), (a, factor)
            case Term("-", (a, b)):
                pending += (b, -factor), (a, factor)
            case Term("-", (a,)):
                pending.append((a, -factor))
            case Term("*", (a, b)) if not _is_ground(term):
                known, other = (b, a) if type(b) is int or not _is_ground(a) else (a, b)
                pending.append((other, factor * _value(known)))
            case _:
                constant += factor * _value(term)
    return weights, constant


def _is_ground(term: Value) -> bool:
    return not any(type(part) is Var for part in subterms(term))


def _value(term: Value) -> int:
    """Of a ground part, which the store has already found to be defined."""
    pending, values = [term], []
    while pending:
        item = pending.pop()
        if type(item) is int:
            values.append(item)
        elif type(item) is Term:
            pending += (item.name, len(item.args)), *item.args
        else:
            name, arity = item
            values.append(_FUNCTIONS[name, arity](*(values.pop() for _ in range(arity))))
    return int(values[0])


def _truncated(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


_FUNCTIONS: dict[tuple[str, int], Callable[..., int]] = {
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
    ("*", 2): operator.mul,
    ("-", 1): operator.neg,
    ("abs", 1): abs,
    ("min", 2): min,
    ("max", 2): max,
    ("//", 2): _truncated,
    ("div", 2): operator.floordiv,
    ("mod", 2): operator.mod,
    ("rem", 2): lambda a, b: a - b * _truncated(a, b),
}
