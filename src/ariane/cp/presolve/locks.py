"""Which way each variable can move without breaking a constraint or raising the cost.

A constraint locks a move that may break it (Achterberg, 2007). One that defines a variable locks
less when that variable is free to follow: `total = x + y` lets x fall, if the total may.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ariane.cp.flat.model import AT_MOST, EQUAL
from ariane.cp.presolve.rows import Row, Weights
from ariane.cp.presolve.workspace import Workspace

_EXTREMES = {"maximum": 1, "minimum": -1}


class Definition(NamedTuple):
    """The constraint at `number` gives `root` its value, and no other one locks `move`."""

    number: int
    root: int
    move: int


class Locks:
    """A move is 2 * root for a rise, plus 1 for a fall: the literal that it would make true."""

    def __init__(self, space: Workspace) -> None:
        self._space = space
        self.counts = [0] * (2 * len(space.low))
        """The number of locks on each move."""
        self.definitions: list[Definition] = []
        """Each comes after all those that read its root."""
        self.costs: Weights = {}
        """The objective, less a constant."""
        self.sums: set[int] = set()
        """The equations that only add up the costs."""
        self.scopes = {n: space.scope(c) for n, c in space.budget.paced(space.others.items())}
        self._candidates: dict[int, list[int]] = defaultdict(list)
        self._count()
        self._follow_definitions()
        self._spread_costs()

    def _count(self) -> None:
        space, counts, candidates = self._space, self.counts, self._candidates
        both: list[int] = []
        for number, row in space.budget.paced(space.rows.items()):
            weights, relation, _, literal, iff = row
            if relation == AT_MOST and not iff:
                for x, weight in weights.items():
                    counts[2 * x + (weight < 0)] += 1
            else:
                both += weights
            if literal is None:
                if relation == EQUAL:
                    for x in weights:
                        candidates[x].append(number)
            elif iff:
                both.append(literal >> 1)
                candidates[literal >> 1].append(number)
            else:
                counts[literal] += 1
        for number, (kind, arguments, _, _) in space.others.items():
            both += self.scopes[number]
            for x in space.roots(arguments[1:]) if kind in _EXTREMES else ():
                candidates[x].append(number)
        goals = [objective.handle for objective in space.model.objectives]
        for x, times in Counter(both + space.roots(goals[1:])).items():
            counts[2 * x] += times
            counts[2 * x + 1] += times
        for sign, root, _ in map(space.places.__getitem__, goals[:1]):
            if sign:
                self.costs[root] = sign
                counts[2 * root + (sign < 0)] += 1

    def _follow_definitions(self) -> None:
        counts, taken = self.counts, set()
        pending = [m for x in self._candidates for m in (2 * x, 2 * x + 1) if counts[m] == 1]
        pending.sort(key=lambda move: (move >> 1 in self.costs, counts[move ^ 1] > 1))
        while pending:
            self._space.builder.tick()
            move = pending.pop()
            for number in self._candidates.get(move >> 1, ()):
                if number in taken or (freed := self._freed_by(number, move)) is None:
                    continue
                taken.add(number)
                self.definitions.append(Definition(number, move >> 1, move))
                for other in freed:
                    counts[other] -= 1
                    if counts[other] == 1:
                        pending.append(other)

    def _freed_by(self, number: int, move: int) -> list[int] | None:
        """The moves that a constraint no longer locks, if it can answer them with this one."""
        space, root = self._space, move >> 1
        row = space.rows.get(number)
        if row is not None and row.literal is not None:
            if row.relation != AT_MOST:
                return [move ^ 1]
            sign = 1 if move == row.literal else -1
            return [move ^ 1, *_lowering(row, sign)]
        if len(space.domain(root)) > 1:
            return None
        direction = -1 if move & 1 else 1
        end = direction * (space.low[root] if move & 1 else space.high[root])
        if row is None:
            return self._freed_by_extreme(number, move, direction, end)
        if abs(row.weights[root]) != 1:
            return None
        # With this sign the move adds to the sum, and so makes up for whatever lowers it.
        sign = direction * row.weights[root]
        least = space.least(row.weights) if sign > 0 else -space.most(row.weights)
        reach = sign * row.constant - least + end - (space.high[root] - space.low[root])
        return list(_lowering(row, sign)) if reach <= end else None

    def _freed_by_extreme(
        self, number: int, move: int, direction: int, end: int
    ) -> list[int] | None:
        space = self._space
        kind, (xs, z), _, _ = space.others[number]
        sign, _, offset = space.places[z]
        way = sign * direction  # that of z
        places = [space.places[x] for x in xs]
        reaches = [
            way * (s * (space.high[x] if s * way > 0 else space.low[x]) + c) for s, x, c in places
        ]
        furthest = max if way == _EXTREMES[kind] else min
        if not xs or furthest(reaches) > end + way * offset:
            return None
        return [move ^ 1, *(2 * x + (s * way < 0) for s, x, _ in places if s)]

    def _spread_costs(self) -> None:
        """Replace each total among the costs by its terms, if nothing else mentions it."""
        space, rows, costs = self._space, self._space.rows, self.costs
        goal = set(costs)
        if not any(root in costs for _, root, _ in self.definitions):
            return
        degrees = Counter(x for row in rows.values() for x in row.roots())
        degrees.update(x for scope in self.scopes.values() for x in scope)
        degrees.update(space.roots(objective.handle for objective in space.model.objectives))
        for number, root, move in self.definitions:
            row = rows.get(number)
            if root not in costs or degrees[root] != 2 or row is None or row.literal is not None:
                continue
            # A limit on a part of the cost ties its terms together. One on the whole does not.
            if root in goal or self._freed_by(number, move ^ 1) is not None:
                factor = costs[root] * row.weights[root]
                for x, weight in row.weights.items():
                    costs[x] = costs.get(x, 0) - factor * weight
                del costs[root]
                self.sums.add(number)
        self.costs = {x: weight for x, weight in costs.items() if weight}


def _lowering(row: Row, sign: int) -> Iterator[int]:
    """The moves that lower sign * the sum."""
    return (2 * x + (sign * weight > 0) for x, weight in row.weights.items())
