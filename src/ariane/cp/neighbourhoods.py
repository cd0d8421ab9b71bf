"""Ways to choose the variables that one round of large-neighbourhood search may change.

Each takes the current values, a source of chance and a size, and returns handles.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from heapq import nsmallest
from random import Random
from typing import Any

from ariane.base.budget import Budget
from ariane.cp.flat.kinds import handles_of
from ariane.cp.flat.model import FlatModel, Interval

Neighbourhood = Callable[[Sequence[int], Random, int], set[int]]
_WIDEST_LINK = 200


class Structure:
    """What the constraints say about which decisions belong together."""

    def __init__(self, model: FlatModel, decisions: Sequence[int], budget: Budget) -> None:
        self.decisions = decisions
        self.resources: list[tuple[list[Interval], bool]] = []
        """Tasks, and whether they run one at a time."""
        self.tours: list[list[int]] = []
        self._links: dict[int, list[list[int]]] = defaultdict(list)
        self._costs: dict[int, Sequence[int]] = {}
        """For a variable, the constants that it chooses among."""
        deciding = set(decisions)
        scopes: dict[int, dict[int, None]] = defaultdict(dict)
        for constraint in budget.paced(model.constraints):
            bases = (model.view(x)[1] for x in handles_of(model, constraint))
            scopes[constraint[3]].update(dict.fromkeys(x for x in bases if x in deciding))
            self._note(model, *constraint[:2])
        for scope in map(list, scopes.values()):
            for x in scope if 1 < len(scope) <= _WIDEST_LINK else ():
                self._links[x].append(scope)
        self._mapped = [
            tour
            for tour in self.tours
            if all(len(self._costs.get(x, ())) == len(tour) for x in tour)
        ]

    def _note(self, model: FlatModel, kind: str, arguments: tuple[Any, ...]) -> None:
        if kind in ("no_overlap", "cumulative"):
            tasks = [model.intervals[number] for number in arguments[0]]
            self.resources.append((tasks, kind == "no_overlap"))
        elif kind == "circuit" and arguments[0] and model.views.keys().isdisjoint(arguments[0]):
            self.tours.append(arguments[0])
        elif kind == "table" and len(arguments[0]) == 2:
            self._costs.setdefault(arguments[0][0], model.tables[arguments[1]].cells[1::2])

    def neighbourhoods(self) -> list[Neighbourhood]:
        return [
            self._scattered,
            self._declared_together,
            self._alike,
            *[self._linked] * bool(self._links),
            *[self._stretches] * bool(self.tours),
            *[self._nearby] * bool(self._mapped),
        ]

    def _scattered(self, values: Sequence[int], chance: Random, size: int) -> set[int]:
        return set(chance.sample(self.decisions, size))

    def _declared_together(self, values: Sequence[int], chance: Random, size: int) -> set[int]:
        """Rows of an array, as a rule: a few whole jobs, or a few people's weeks."""
        return _runs(self.decisions, chance, size, chance.randint(1, 3))

    def _alike(self, values: Sequence[int], chance: Random, size: int) -> set[int]:
        """A window of time, or the contents of a few bins."""
        by_value = sorted(
            chance.sample(self.decisions, len(self.decisions)), key=values.__getitem__
        )
        return _runs(by_value, chance, size, chance.randint(1, 2))

    def _linked(self, values: Sequence[int], chance: Random, size: int) -> set[int]:
        """Grown along the constraints."""
        chosen = [chance.choice(self.decisions)]
        known = set(chosen)
        for _ in range(10 * size):
            scope = chance.choice(self._links.get(chance.choice(chosen)) or [chosen])
            fresh = [x for x in scope if x not in known] or [chance.choice(self.decisions)]
            chosen += chance.sample(fresh, min(len(fresh), size - len(known)))
            known.update(chosen[-len(fresh) :])
            if len(known) >= size:
                break
        return known

    def _stretches(self, values: Sequence[int], chance: Random, size: int) -> set[int]:
        """Consecutive stops of a tour."""
        tour = chance.choice(self.tours)
        stops = [tour[0]]
        for _ in tour[1:]:
            stops.append(tour[values[stops[-1]]])
        return _runs(stops, chance, size * len(tour) // len(self.decisions), chance.randint(1, 3))

    def _nearby(self, values: Sequence[int], chance: Random, size: int) -> set[int]:
        """The stops around one or two places, wherever they come in the tour."""
        tour, places = chance.choice(self._mapped), chance.randint(1, 2)
        each = 2 + size * len(tour) // len(self.decisions) // places
        free = set()
        for centre in chance.choices(tour, k=places):
            nearest = nsmallest(each, range(len(tour)), key=self._costs[centre].__getitem__)
            free |= {centre, *(tour[stop] for stop in nearest)}
        return free


def _runs(items: Sequence[int], chance: Random, size: int, count: int) -> set[int]:
    starts = [chance.randrange(len(items)) for _ in range(count)]
    return {items[(start + i) % len(items)] for start in starts for i in range(-(-size // count))}
