"""Decisions to free: at random, by their places, by their values, or along the constraints."""

from collections.abc import Iterator, Sequence
from random import Random

from ariane.cp.portfolio.neighbourhoods.base import Choice
from ariane.cp.portfolio.neighbourhoods.structure import Structure


def choices(structure: Structure) -> Iterator[Choice]:
    decisions, walker, budget = structure.decisions, structure.walker, structure.budget
    integers = [x for x in decisions if structure.width(x) > 1]

    def scattered(values: Sequence[int], size: int, rng: Random) -> list[int]:
        return rng.sample(decisions, size)

    def declared_together(values: Sequence[int], size: int, rng: Random) -> list[int]:
        return runs(decisions, size, rng.randint(1, 3), rng)

    def alike(values: Sequence[int], size: int, rng: Random) -> list[int]:
        """Free decisions with near values: a window of time, or the contents of a few bins."""
        turn = rng.randrange(len(integers))
        by_value = sorted(integers[turn:] + integers[:turn], key=values.__getitem__)
        size = 2 + size * len(integers) // len(decisions)
        return runs(by_value, size, rng.randint(1, 3), rng) + others

    def scattered_constraints(values: Sequence[int], size: int, rng: Random) -> list[int]:
        return walker.scattered_constraints(size, rng.getrandbits(32), budget)

    def near_variables(values: Sequence[int], size: int, rng: Random) -> list[int]:
        return walker.near_variables([], size, rng.getrandbits(32), budget)

    def near_constraints(values: Sequence[int], size: int, rng: Random) -> list[int]:
        return walker.near_constraints([], size, rng.getrandbits(32), budget)

    def propagating(values: Sequence[int], size: int, rng: Random) -> list[int]:
        seed = rng.getrandbits(32)
        return structure.solver.propagation_guided(budget, values, decisions, size, seed)

    yield from (scattered, declared_together, propagating)
    yield from (scattered_constraints, near_variables, near_constraints)
    if 4 * len(integers) > len(decisions):
        others = [x for x in decisions if structure.width(x) == 1]
        yield alike


def runs(items: Sequence[int], size: int, count: int, rng: Random) -> list[int]:
    """About `size` of the items, in `count` runs that may wrap round."""
    length = min(len(items), -(-size // count))
    taken: list[int] = []
    for _ in range(count):
        start = rng.randrange(len(items))
        taken += items[start : start + length]
        taken += items[: max(0, start + length - len(items))]
    return taken
