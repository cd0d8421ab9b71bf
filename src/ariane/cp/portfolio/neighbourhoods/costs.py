"""Decisions to free around the terms of the objective that cost most."""

from collections.abc import Iterator, Sequence
from random import Random

from ariane.cp.portfolio.neighbourhoods.base import Choice
from ariane.cp.portfolio.neighbourhoods.structure import Structure

_MOST_TERMS = 3000  # looked at in one round


def choices(structure: Structure) -> Iterator[Choice]:
    domains, pairs = structure.model.domains, structure.model.objectives[0].terms
    terms = [
        (weight, x, domains[x][0][0] if weight > 0 else domains[x][-1][1])
        for weight, x in zip(pairs[::2], pairs[1::2], strict=True)
    ]

    def costly(values: Sequence[int], size: int, rng: Random) -> list[int]:
        start = rng.randrange(len(terms)) if len(terms) > _MOST_TERMS else 0
        some = terms[start : start + _MOST_TERMS]
        regrets = [weight * (values[x] - ideal) for weight, x, ideal in some]
        picked = rng.choices(some, regrets, k=rng.randint(1, 4)) if any(regrets) else []
        seeds = [structure.base(x) for _, x, _ in picked]
        walk = rng.choice([structure.walker.near_variables, structure.walker.near_constraints])
        return walk(seeds, size, rng.getrandbits(32), structure.budget)

    if len(terms) > 2:
        yield costly
