"""The vehicle routing problem within a flat model, for the native search.

It keeps the constraints that the search can handle, so the search's routes are only proposals.
"""

import math
from array import array
from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import TypeAlias

from ariane.base import Budget
from ariane.cp.flat.model import AT_MOST, EQUAL, NEVER, NOT_EQUAL, FlatModel
from ariane.cp.portfolio.routing.arc_sums import ArcSums
from ariane.cp.portfolio.routing.network import KINDS, Function, Network

Floats: TypeAlias = "array[float]"
_TOGETHER, _APART, _BEFORE = range(3)
_FEWEST_PLACES, _MOST_PLACES = 8, 2000
_MOST_QUOTAS = 4


class Problem:
    """Its attributes are those of native/routing/problem.hpp. Matrices go row by row.

    A circuit has one vehicle, and one of its nodes swaps numbers with node 0 to be the depot.
    """

    def __init__(self, network: Network) -> None:
        self._network, self._model = network, network.model
        self.has_depot = bool(network.firsts)
        self.places = n = network.places
        self.vehicles = network.vehicles
        depot = (
            0 if network.firsts else next((i for i in range(n) if (i, i) in network.forbidden), 0)
        )
        self._swapped = list(range(n))
        self._swapped[0], self._swapped[depot] = depot, 0
        self._sums = ArcSums(network)
        goal = self._model.objectives[0].terms if self._model.objectives else []
        functions, _, unknown = self._sums.expanded(goal)
        self.has_costs = bool(functions)
        self.is_exact = not unknown
        """Whether the costs are the whole objective."""
        self.costs = self._matrix(functions)
        self._forbid_arcs()
        self.capacities: list[tuple[Floats, Floats]] = []
        self.dimensions: list[tuple[Floats, Floats, Floats, bool]] = []
        self._differences = list(self._find_differences())
        self._cumuls: dict[int, tuple[int, int]] = {}
        for number, arguments in enumerate(network.own("accumulate")):
            self._add_quantity(*arguments[2:])
            if min(arguments[3]) >= 0:
                self._cumuls |= {x: (number, i) for i, x in enumerate(arguments[2]) if i}
        self.serves = self._serves()
        self.ties = list(self._ties())
        self.quotas = [quota for quota, _ in zip(self._quotas(), range(_MOST_QUOTAS), strict=False)]

    def tours(self, values: Sequence[int]) -> list[list[int]]:
        """The routes of a solution."""
        network, swapped = self._network, self._swapped
        after = [swapped[values[network.successors[node]]] for node in swapped]
        starts = (
            [i for i, x in enumerate(network.firsts) if values[x]] if network.firsts else after[:1]
        )
        tours = [[start] for start in starts if start]
        for tour in tours:
            while after[tour[-1]]:
                tour.append(after[tour[-1]])
        if not self.serves:
            return tours
        by_vehicle = {values[network.labels[tour[0]]]: tour for tour in tours}
        return [by_vehicle.get(vehicle, []) for vehicle in range(self.vehicles)]

    def assignment(self, tours: Sequence[Sequence[int]]) -> dict[int, int]:
        """The values that these routes give to the successors and to the arcs from the depot."""
        network, swapped = self._network, self._swapped
        after = list(range(self.places))
        values = dict.fromkeys(network.firsts, 0)
        for tour in filter(None, tours):
            for stop, following in zip(tour, [*tour[1:], 0], strict=True):
                after[stop] = following
            if network.firsts:
                values[network.firsts[tour[0]]] = 1
            else:
                after[0] = tour[0]
        return values | {network.successors[swapped[i]]: swapped[j] for i, j in enumerate(after)}

    def _forbid_arcs(self) -> None:
        n, swapped = self.places, self._swapped
        for key, value in self._network.budget.paced(self._network.forbidden):
            if self.has_depot <= key < n:
                self.costs[swapped[key] * n + swapped[value]] = math.inf
            elif n < key < 2 * n:  # it may not come first, or it must
                for before in [0] if value else range(1, n):
                    self.costs[before * n + key - n] = math.inf

    def _matrix(self, functions: list[tuple[float, Function]]) -> Floats:
        """The weight of each arc. A depot arc's weight leaves out what it adds when not driven."""
        n, swapped = self.places, self._swapped
        rows = [[0.0] * n for _ in range(n)]
        for weight, (key, values) in functions:
            self._network.budget.check()
            if key < n:
                rows[key] = [cell + weight * v for cell, v in zip(rows[key], values, strict=True)]
            else:
                rows[0][key - n] += weight * (values[1] - values[0])
        if swapped[0]:
            rows = [[rows[i][j] for j in swapped] for i in swapped]
        return array("d", chain.from_iterable(rows))

    def _find_differences(self) -> Iterator[tuple[int, int, int, int]]:
        """Each constraint on x - y, as x, y, a relation and a constant."""
        for kind, arguments, enforcement, _ in self._network.budget.paced(self._model.constraints):
            if kind == "equal":
                yield arguments[0], arguments[1], EQUAL, 0
            elif kind == "all_different" and set(arguments[0]) <= set(self._network.labels):
                yield from ((x, y, NOT_EQUAL, 0) for x, y in combinations(arguments[0], 2))
            elif kind == "linear" and enforcement is None and len(arguments[0]) == 4:
                (c, x, d, y), relation, constant = arguments
                if {c, d} == {1, -1} and x != y:
                    yield *((x, y) if c > 0 else (y, x)), relation, constant

    def _serves(self) -> list[int]:
        network, n = self._network, self.places
        keys = range(2 * n, 2 * n + len(network.labels))
        rows = [
            [int((key, v + 1) not in network.forbidden) for v in range(self.vehicles)]
            for key in keys
        ]
        may_go_in_order = all(all(row[:i]) for i, row in enumerate(rows))
        alike = may_go_in_order and all(len(set(limits)) == 1 for _, limits in self.capacities)
        return [] if alike else list(chain.from_iterable(rows))

    def _limits(self, values: Sequence[int], limit: int) -> list[int]:
        """Each vehicle's limit, from constraints of the form load[i] <= f(vehicle[i])."""
        places = {x: i for i, x in enumerate(values) if i}
        ceilings = {}
        for x, y, relation, constant in self._differences:
            function = self._network.function(y) if x in places and relation == AT_MOST else None
            if function and function.key == 2 * self.places + places[x]:
                allowed = (
                    (function.key, v) not in self._network.forbidden
                    for v in range(len(function.values))
                )
                ceilings[x] = [
                    v + constant if a else limit
                    for v, a in zip(function.values, allowed, strict=True)
                ][1:]
        if 2 * len(ceilings) < len(places):
            ceilings.clear()
        return list(map(min, zip([limit] * self.vehicles, *ceilings.values(), strict=True)))

    def _add_quantity(
        self,
        values: Sequence[int],
        amounts: Sequence[int],
        opens: Sequence[int],
        limit: int,
        waiting: int,
    ) -> None:
        n, start = self.places, opens[0]
        lows, highs = zip((start, limit), *map(self._network.bounds, values[1:]), strict=True)
        only_grows = waiting == NEVER and len(amounts) == n and amounts[0] == 0 <= min(amounts)
        no_floor = all(low <= start + x for low, x in zip(lows, amounts, strict=False))
        if only_grows and no_floor and min(highs) >= limit:
            room = (most - start for most in self._limits(values, limit))
            self.capacities.append((array("d", amounts), array("d", room)))
            return
        steps = array("d", amounts) * (n if len(amounts) == n else 1)
        self.dimensions.append((steps, array("d", lows), array("d", highs), waiting != NEVER))

    def _ties(self) -> Iterator[tuple[int, int, int]]:
        labels, cumuls = {x: i for i, x in enumerate(self._network.labels) if i}, self._cumuls
        for x, y, relation, constant in self._differences:
            if x != y and x in labels and y in labels and relation != AT_MOST and constant == 0:
                yield labels[x], labels[y], _APART if relation == NOT_EQUAL else _TOGETHER
            elif x in cumuls and y in cumuls and relation == AT_MOST and constant <= 0:
                (one, earlier), (other, later) = cumuls[x], cumuls[y]
                if one == other:
                    yield earlier, later, _BEFORE

    def _quotas(self) -> Iterator[tuple[Floats, float, float]]:
        for kind, arguments, enforcement, _ in self._network.budget.paced(self._model.constraints):
            if kind == "clause":
                kind, arguments = (
                    "linear",
                    ([n for x in arguments[0] for n in (-1, x)], AT_MOST, -1),
                )
            if kind != "linear" or enforcement is not None or arguments[1] == NOT_EQUAL:
                continue
            terms, relation, total = arguments
            functions, constant, unknown = self._sums.expanded(terms, depth=1)
            if len(unknown) > 1 or len({f.key for _, f in functions}) < 2:
                continue
            slack = sorted(c * end for c, x in unknown for end in self._network.bounds(x)) or [0, 0]
            low = total - constant - slack[1] if relation == EQUAL else -math.inf
            high = total - constant - slack[0]
            ends = [
                sorted((c * min(values), c * max(values)))
                for c, values in self._possible(functions)
            ]
            if low > sum(end[0] for end in ends) or high < sum(end[1] for end in ends):
                idle = sum(c * f.values[0] for c, f in functions if f.key >= self.places)
                yield self._matrix(functions), low - idle, high - idle

    def _possible(
        self, functions: list[tuple[float, Function]]
    ) -> Iterator[tuple[float, list[int]]]:
        forbidden = self._network.forbidden
        for c, (key, values) in functions:
            self._network.budget.check()
            yield c, [v for i, v in enumerate(values) if (key, i) not in forbidden] or [0]


def longest_problem(model: FlatModel, budget: Budget) -> Problem | None:
    """The problem of the circuit or routes with most places, if its size suits the search."""
    candidates = (c for c in model.constraints if c[0] in KINDS)
    constraint = max(candidates, key=lambda c: len(c[1][0]), default=None)
    if constraint is None or not _FEWEST_PLACES <= len(constraint[1][0]) <= _MOST_PLACES:
        return None
    if constraint[0] != "routes" and not model.objectives:
        return None
    return Problem(Network(model, constraint, budget))
