"""Sums, clauses and their reified forms, in one normal form, which is all that a pass reads.

A root is a variable that stands for all the handles which are equal to it, up to a sign and an
offset. A literal is twice a root of two adjacent values, for "it has the higher"; `^ 1` negates it.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from ariane.cp.flat.model import AT_MOST, EQUAL, NOT_EQUAL, FlatConstraint

Place: TypeAlias = tuple[int, int, int]
"""A handle as sign * root + offset. The sign of a fixed handle is 0."""
Weights: TypeAlias = dict[int, int]

KINDS_OF_ROWS = frozenset(
    (
        "linear",
        "linear_iff",
        "equal",
        "equal_iff",
        "clause",
        "any_iff",
        "at_most_one",
        "exactly_one",
    )
)


class Row(NamedTuple):
    """A sum of open roots in a relation to a constant, which holds if the literal does."""

    weights: Weights
    """No weight is 0, and the mapping is never changed."""
    relation: int
    constant: int
    literal: int | None = None
    iff: bool = False
    """Whether the literal also holds if the relation does."""

    def negation(self) -> "Row":
        literal = None if self.literal is None else self.literal ^ 1
        if self.relation == AT_MOST:
            return Row(opposite(self.weights), AT_MOST, -self.constant - 1, literal, self.iff)
        relation = NOT_EQUAL if self.relation == EQUAL else EQUAL
        return Row(self.weights, relation, self.constant, literal, self.iff)

    def roots(self) -> list[int]:
        return [*self.weights] if self.literal is None else [*self.weights, self.literal >> 1]

    def admits(self, total: int) -> bool:
        if self.relation == AT_MOST:
            return total <= self.constant
        return (total == self.constant) == (self.relation == EQUAL)


def opposite(weights: Weights) -> Weights:
    return {x: -weight for x, weight in weights.items()}


def row_of(constraint: FlatConstraint, places: Sequence[Place]) -> Row | None:
    """None if its enforcement literal is false. Its kind is one of KINDS_OF_ROWS."""
    kind, arguments, condition, _ = constraint
    factors, handles, relation, constant = _as_sum(kind, arguments)
    weights: Weights = {}
    for factor, x in zip(factors, handles):  # noqa: B905 (a keyword makes it slower)
        sign, root, offset = places[x]
        if offset:
            constant -= factor * offset
        if sign:
            weights[root] = weights.get(root, 0) + sign * factor
    if 0 in weights.values():
        weights = {x: weight for x, weight in weights.items() if weight}
    iff = kind.endswith("_iff")
    if iff:
        condition = arguments[-1]
    if condition is not None:
        sign, root, value = places[condition]
        if sign:
            return Row(weights, relation, constant, 2 * root + (sign < 0), iff)
        if not value:
            return Row(weights, relation, constant).negation() if iff else None
    return Row(weights, relation, constant)


def _as_sum(kind: str, arguments: tuple[Any, ...]) -> tuple[Sequence[int], Sequence[int], int, int]:
    first = arguments[0]
    if kind in ("linear", "linear_iff"):
        return first[::2], first[1::2], arguments[1], arguments[2]
    if kind in ("clause", "any_iff"):
        return (-1,) * len(first), first, AT_MOST, -1
    if kind in ("equal", "equal_iff"):
        return (1, -1), arguments[:2], EQUAL, 0
    return (1,) * len(first), first, EQUAL if kind == "exactly_one" else AT_MOST, 1
