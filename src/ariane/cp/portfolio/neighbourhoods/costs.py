"""Decisions to free around the terms of the objective that cost most."""

from collections.abc import Iterator, Sequence
from random import Random

from ariane.cp.flat.model import EQUAL
from ariane.cp.portfolio.neighbourhoods.base import Choice
from ariane.cp.portfolio.neighbourhoods.structure import Structure

_MOST_TERMS = 3000  # looked at in one round
_DEEPEST = 3  # sums within sums


def choices(structure: Structure) -> Iterator[Choice]:
    domains = structure.model.domains
    terms = [
        (weight, x, domains[x][0][0] if weight > 0 else domains[x][-1][1])
        for x, weight in _weights(structure).items()
        if weight
    ]

    def costly(values: Sequence[int], size: int, chance: Random) -> list[int]:
        start = chance.randrange(len(terms)) if len(terms) > _MOST_TERMS else 0
        some = terms[start : start + _MOST_TERMS]
        regrets = [weight * (values[x] - ideal) for weight, x, ideal in some]
        count = chance.randint(1, 4)
        picked = chance.choices(some, regrets, k=count) if any(regrets) else []
        walker = structure.walker
        walk = chance.choice([walker.near_variables, walker.near_constraints])
        return walk([x for _, x, _ in picked], size, chance.getrandbits(32), structure.budget)

    if len(terms) > 2:
        yield costly


def _weights(structure: Structure) -> dict[int, int]:
    """The objective as a sum of variables, in which totals are replaced by their own terms."""
    model = structure.model
    sign, goal, _ = model.view(model.objectives[0].handle)
    weights = {goal: sign}
    for _ in range(_DEEPEST):
        structure.budget.check()
        # A sum of many terms is fine enough already.
        for total in list(weights) if len(weights) < 20 else ():
            if parts := _parts(structure, total):
                weight = weights.pop(total)
                for x, factor in parts:
                    weights[x] = weights.get(x, 0) + weight * factor
    return weights


def _parts(structure: Structure, total: int) -> list[tuple[int, int]]:
    """The variables and factors of the sum that defines a variable, if one does."""
    model, number = structure.model, structure.definitions.definer(total)
    if number is None:
        return []
    kind, arguments, _, _ = model.constraints[number]
    if kind == "equal":
        terms = [1, arguments[0], -1, arguments[1]]
    elif kind == "linear" and arguments[1] == EQUAL:
        terms = arguments[0]
    else:
        return []
    views = map(model.view, terms[1::2])
    signed = [(x, a * sign) for a, (sign, x, _) in zip(terms[::2], views, strict=True)]
    own = sum(a for x, a in signed if x == total)
    return [(x, -own * a) for x, a in signed if x != total and structure.width(x)]
