"""Neighbourhoods from the linear relaxation: RINS (Danna, Rothberg and Le Pape, 2005) frees the
decisions on which it differs from the solution, and RENS (Berthold, 2014) those that it leaves
fractional.
"""

from collections.abc import Callable, Iterator, Sequence
from math import isfinite
from random import Random

from ariane.cp.portfolio.neighbourhoods.base import Neighbourhood, Restriction
from ariane.cp.portfolio.neighbourhoods.structure import Structure

_TOLERANCE = 1e-4


def neighbourhoods(
    structure: Structure, relaxed: Callable[[], Sequence[float]]
) -> Iterator[Neighbourhood]:
    """`relaxed` gives the relaxation's latest values by handle, with NaN where it has none."""
    decisions, point = structure.decisions, relaxed()
    known = [x for x in decisions if isfinite(point[x])]

    def all_but_about(wanted: list[int], share: float, rng: Random) -> list[int]:
        """The decisions to fix so that about `share` are free, the wanted ones first."""
        size = min(len(decisions), 2 + int(share * len(decisions)))
        if size <= len(wanted):
            return structure.all_but(rng.sample(wanted, size))
        return structure.all_but(wanted + rng.sample(decisions, size - len(wanted)))

    def rins(values: Sequence[int], share: float, rng: Random) -> Restriction:
        point = relaxed()
        differing = [x for x in known if abs(point[x] - values[x]) > _TOLERANCE]
        return Restriction(all_but_about(differing, share, rng))

    def rens(values: Sequence[int], share: float, rng: Random) -> Restriction:
        point, rounded = relaxed(), list(values)
        for x in known:
            if isfinite(point[x]):
                low, high = domains[x][0][0], domains[x][-1][1]
                rounded[x] = min(max(round(point[x]), low), high)
        fractional = [x for x in decisions if not abs(point[x] - rounded[x]) <= _TOLERANCE]
        return Restriction(all_but_about(fractional, share, rng), values=rounded)

    domains = structure.model.domains
    if known and 2 * len(known) >= len(decisions):
        yield from (rins, rens)
