"""Neighbourhoods for any model: a choice of decisions to free, and a way to hold the others."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, filterfalse
from operator import ne
from random import Random

from ariane.cp.portfolio.neighbourhoods import choices, costs, matrices
from ariane.cp.portfolio.neighbourhoods.base import Choice, Neighbourhood, Restriction
from ariane.cp.portfolio.neighbourhoods.structure import Structure

_Hold = Callable[[Sequence[int], list[int]], list[int]]
"""Takes the values and the decisions to free, and returns the handles to fix."""


@dataclass
class _Freeing:
    choose: Choice
    hold: _Hold
    decisions: int

    def __call__(self, values: Sequence[int], share: float, rng: Random) -> Restriction:
        size = min(self.decisions, 2 + int(share * self.decisions))
        return Restriction(self.hold(values, self.choose(values, size, rng)))


def neighbourhoods(structure: Structure) -> Iterator[Neighbourhood]:
    if not structure.decisions:
        return
    holds = [*_values(structure), *_ones(structure), *_orders(structure)]
    for family in (choices, matrices, costs):
        for choose in family.choices(structure):
            for hold in holds:
                yield _Freeing(choose, hold, len(structure.decisions))


def _values(structure: Structure) -> Iterator[_Hold]:
    def values(_: Sequence[int], free: list[int]) -> list[int]:
        return structure.all_but(free)

    yield values


def _ones(structure: Structure) -> Iterator[_Hold]:
    """Where most decisions are Booleans, fix only the true ones and leave the false free."""
    domains = structure.model.domains
    decisions = structure.decisions
    unpicked = [domains[x][0][0] if structure.width(x) == 1 else None for x in decisions]
    seen: Sequence[int] = ()
    picked: list[int] = []

    def ones(values: Sequence[int], free: list[int]) -> list[int]:
        nonlocal seen, picked
        if values is not seen:
            is_picked = map(ne, map(values.__getitem__, decisions), unpicked)
            seen, picked = values, list(compress(decisions, is_picked))
        return list(filterfalse(set(free).__contains__, picked))

    if 2 * unpicked.count(None) < len(decisions):
        yield ones


def _orders(structure: Structure) -> Iterator[_Hold]:
    """Keep how variables compare rather than their values, so that one gain can move them all."""
    orderings, decisions = set(structure.model.orderings), set(structure.decisions)
    literals_of: dict[int, list[int]] = {}
    for _, (terms, _, _, literal), _, _ in structure.budget.paced(structure.of_kind("linear_iff")):
        if literal in orderings:
            xs = [x for x in map(structure.base, terms[1::2]) if x in decisions]
            for x in xs if len(xs) > 1 else ():
                literals_of.setdefault(x, []).append(literal)
    literals = {literal for some in literals_of.values() for literal in some}
    compared = [x for x in literals_of if structure.width(x) > 1]

    def orders(_: Sequence[int], free: list[int]) -> list[int]:
        loose = {literal for x in free for literal in literals_of.get(x, ())}
        return [*structure.all_but(free + compared), *(literals - loose)]

    if compared:
        yield orders
