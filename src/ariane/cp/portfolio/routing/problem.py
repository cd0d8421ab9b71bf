"""The vehicle routing problem within a flat model, for the native search.

It has what that search can handle, and leaves out the rest. So its answers are only proposals.
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import TypeAlias

from ariane.cp.flat.model import AT_MOST, EQUAL, NEVER, NOT_EQUAL
from ariane.cp.portfolio.routing.network import Function, Network

Floats: TypeAlias = "array[float]"
Terms: TypeAlias = list[tuple[float, int]]
_TOGETHER, _APART, _BEFORE = range(3)
_MOST_QUOTAS = 4
_DEEPEST_SUM = 6


class Problem:
    """Its attributes are those of native/routing/problem.hpp. Matrices go row by row.

    A circuit has one vehicle, and one of its nodes has changed numbers with 0 to be the depot.
    """

    def __init__(self, network: Network) -> None:
        self._network, self._model = network, network.model
        self.places = n = network.places
        self.vehicles = min(network.vehicles, n - 1)
        depot = 0 if network.firsts else next((i for i in range(n) if (i, i) in network.barred), 0)
        self._swapped = list(range(n))
        self._swapped[0], self._swapped[depot] = depot, 0
        self._equations = defaultdict(list)
        for kind, arguments, enforcement, _ in self._model.constraints:
            if kind == "equal":
                kind, arguments = "linear", ([1, arguments[0], -1, arguments[1]], EQUAL, 0)
            if kind == "linear" and enforcement is None and arguments[1] == EQUAL:
                for x in arguments[0][1::2]:
                    self._equations[self._model.view(x)[1]].append(arguments)

        goal = self._model.objectives[0].terms if self._model.objectives else []
        functions, _, unknown = self._expanded(goal, set())
        self.has_costs = bool(functions)
        self.is_exact = not unknown
        """Whether the costs are the whole objective."""
        self.costs = self._matrix(functions)
        for key, value in network.barred:
            if key < n and (key or not network.firsts):
                self.costs[self._swapped[key] * n + self._swapped[value]] = math.inf
            elif key > n and value:
                self.costs[key - n] = math.inf
        self.capacities: list[tuple[Floats, float]] = []
        self.dimensions: list[tuple[Floats, Floats, Floats, bool]] = []
        self._labels: dict[int, int] = {}
        self._clocks: dict[int, tuple[int, int]] = {}
        self._read_own_constraints()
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
        return tours

    def assignment(self, tours: Sequence[Sequence[int]]) -> dict[int, int]:
        """What some routes say of handles."""
        network, swapped = self._network, self._swapped
        after = list(range(self.places))
        values = dict.fromkeys(network.firsts, 0)
        for tour in tours:
            for stop, following in zip(tour, [*tour[1:], 0], strict=True):
                after[stop] = following
            if network.firsts:
                values[network.firsts[tour[0]]] = 1
            else:
                after[0] = tour[0]
        return values | {network.successors[swapped[i]]: swapped[j] for i, j in enumerate(after)}

    def _expanded(
        self, terms: Sequence[float], used: set[int], depth: int = 0
    ) -> tuple[list[tuple[float, Function]], float, Terms]:
        """A sum as functions of arcs, a constant, and other terms. Equations are each used once."""
        functions, constant, unknown = [], 0.0, []
        for weight, handle in zip(terms[::2], terms[1::2], strict=True):
            sign, x, offset = self._model.view(int(handle))
            weight, constant = weight * sign, constant + weight * offset
            if (function := self._network.function(x)) is not None:
                if function.key < 0:
                    constant += weight * function.values[0]
                else:
                    functions.append((weight, function))
            elif depth < _DEEPEST_SUM and (inner := self._definition(x, weight, used, depth)):
                functions += inner[0]
                constant += inner[1]
                unknown += inner[2]
            else:
                unknown.append((weight, x))
        return functions, constant, unknown

    def _definition(
        self, x: int, weight: float, used: set[int], depth: int
    ) -> tuple[list[tuple[float, Function]], float, Terms] | None:
        for terms, _, total in self._equations[x]:
            if id(terms) in used:
                continue
            used.add(id(terms))
            own, rest = 0, []
            for c, y in zip(terms[::2], terms[1::2], strict=True):
                sign, base, offset = self._model.view(y)
                if base == x:
                    own, total = own + c * sign, total - c * offset
                else:
                    rest.append((c, y))
            if own:
                scaled = [n for c, y in rest for n in (-weight * c / own, y)]
                functions, constant, unknown = self._expanded(scaled, used, depth + 1)
                if functions:
                    return functions, constant + weight * total / own, unknown
        return None

    def _matrix(self, functions: list[tuple[float, Function]]) -> Floats:
        """Without what the arcs that leave the depot add when they are not driven."""
        n, swapped = self.places, self._swapped
        rows = [[0.0] * n for _ in range(n)]
        for weight, (key, values) in functions:
            if key < n:
                rows[key] = [cell + weight * v for cell, v in zip(rows[key], values, strict=True)]
            else:
                rows[0][key - n] += weight * (values[1] - values[0])
        if swapped[0]:
            rows = [[rows[i][j] for j in swapped] for i in swapped]
        return array("d", chain.from_iterable(rows))

    def _read_own_constraints(self) -> None:
        for number, (kind, arguments, _, _) in enumerate(self._model.constraints):
            if kind not in ("accumulate", "vehicles") or list(arguments[0]) != list(
                self._network.successors
            ):
                continue
            if kind == "vehicles":
                self._labels = {x: i for i, x in enumerate(arguments[2]) if i}
                continue
            self._add_quantity(*arguments[2:])
            if min(arguments[3]) >= 0:
                self._clocks |= {x: (number, i) for i, x in enumerate(arguments[2]) if i}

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
            self.capacities.append((array("d", amounts), limit - start))
            return
        steps = array("d", amounts) * (n if len(amounts) == n else 1)
        self.dimensions.append((steps, array("d", lows), array("d", highs), waiting != NEVER))

    def _ties(self) -> Iterator[tuple[int, int, int]]:
        labels, clocks = self._labels, self._clocks
        for kind, arguments, enforcement, _ in self._model.constraints if labels or clocks else ():
            if kind == "all_different" and all(x in labels for x in arguments[0]):
                yield from (
                    (labels[x], labels[y], _APART) for x, y in combinations(set(arguments[0]), 2)
                )
            elif (
                kind == "equal" and all(x in labels for x in arguments) and len(set(arguments)) == 2
            ):
                yield labels[arguments[0]], labels[arguments[1]], _TOGETHER
            if kind != "linear" or enforcement is not None or len(arguments[0]) != 4:
                continue
            (c, x, d, y), relation, constant = arguments
            if c == 0 or c != -d or x == y:
                continue
            x, y = (x, y) if c > 0 else (y, x)
            if x in labels and y in labels and relation != AT_MOST and constant == 0:
                yield labels[x], labels[y], _APART if relation == NOT_EQUAL else _TOGETHER
            elif (
                x in clocks
                and y in clocks
                and clocks[x][0] == clocks[y][0]
                and relation == AT_MOST
                and constant <= 0
            ):
                yield clocks[x][1], clocks[y][1], _BEFORE

    def _quotas(self) -> Iterator[tuple[Floats, float, float]]:
        for kind, arguments, enforcement, _ in self._model.constraints:
            if kind == "clause":
                kind, arguments = (
                    "linear",
                    ([n for x in arguments[0] for n in (-1, x)], AT_MOST, -1),
                )
            if kind != "linear" or enforcement is not None or arguments[1] == NOT_EQUAL:
                continue
            terms, relation, total = arguments
            functions, constant, unknown = self._expanded(terms, {id(terms)}, _DEEPEST_SUM - 1)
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
        barred = self._network.barred
        for c, (key, values) in functions:
            yield c, [v for i, v in enumerate(values) if (key, i) not in barred] or [0]
