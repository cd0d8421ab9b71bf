"""Neighbourhoods of circuits and routes: free the arcs at some places, and keep the others.

All else in the model is left free, as loads and times must follow the new routes.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from random import Random

from ariane.cp.flat.model import FlatConstraint
from ariane.cp.portfolio.neighbourhoods.base import Neighbourhood, Restriction
from ariane.cp.portfolio.neighbourhoods.structure import Structure
from ariane.cp.portfolio.routing.network import KINDS, Network

_MOST_PLACES_MEASURED = 2000
_Choice = Callable[[list[int], int, Random], set[int]]
"""Takes the successors, a size and a random generator, and returns about that many places to free.
"""


class _Tours:
    """Circuits of one length, such as successors and predecessors, are freed at the same places."""

    def __init__(self, structure: Structure, constraints: list[FlatConstraint]) -> None:
        self._structure, self._constraints = structure, constraints
        self._places = len(constraints[0][1][0])
        self._has_depot = constraints[0][0] == "routes"
        self._nearest: dict[int, list[int]] = {}

    def keep(
        self, choose: _Choice, values: Sequence[int], share: float, rng: Random
    ) -> Restriction:
        successors = [values[x] for x in rng.choice(self._constraints)[1][0]]
        free = choose(successors, min(self._places, 2 + int(share * self._places)), rng)
        free -= {0} if self._has_depot else set()
        fixed: list[int] = []
        for kind, arguments, _, _ in self._constraints:
            fixed += (
                x for i, x in enumerate(arguments[0]) if i not in free and values[x] not in free
            )
            if kind == "routes":
                fixed += (x for i, x in enumerate(arguments[1]) if values[x] and i not in free)
        return Restriction(fixed)

    @cached_property
    def _distances(self) -> list[Sequence[int]]:
        if self._places > _MOST_PLACES_MEASURED:
            return [()] * self._places
        structure = self._structure
        return Network(structure.model, self._constraints[0], structure.budget).distances()

    def _around(self, rng: Random) -> list[int]:
        """All the places, by their distance from one of them, or else at random."""
        centre, places = rng.randrange(self._places), range(self._places)
        if not (row := self._distances[centre]):
            return rng.sample(places, len(places))
        if centre not in self._nearest:
            self._nearest[centre] = sorted(places, key=lambda i: (i != centre, row[i]))
        return self._nearest[centre]

    def scattered(self, _: list[int], size: int, rng: Random) -> set[int]:
        return set(rng.sample(range(self._places), size))

    def near(self, _: list[int], size: int, rng: Random) -> set[int]:
        return set(islice((i for i in self._around(rng) if rng.random() < 0.8), size))

    def strings(self, successors: list[int], size: int, rng: Random) -> set[int]:
        """A few stretches that pass near one place."""
        length = max(1, size // rng.choice([1, 2, 2, 3, 4]))
        free: set[int] = set()
        before = {after: i for i, after in enumerate(successors) if after or not self._has_depot}
        for place in self._around(rng):
            if place in free:
                continue
            for _ in range(rng.randrange(length)):
                place = before.get(place, place)
            for _ in range(length):
                free.add(place)
                place = successors[place]
            if len(free) >= size:
                break
        return free


def neighbourhoods(structure: Structure) -> Iterator[Neighbourhood]:
    by_length: dict[int, list[FlatConstraint]] = {}
    for kind in KINDS:
        for constraint in structure.of_kind(kind):
            by_length.setdefault(len(constraint[1][0]), []).append(constraint)
    if (longest := max(by_length, default=0)) > 4:
        tours = _Tours(structure, by_length[longest])
        for choose in (tours.scattered, tours.near, tours.strings):
            yield partial(tours.keep, choose)
