"""Routes by brute force, and small random problems to try them on."""

from dataclasses import dataclass
from itertools import pairwise

import ariane as ar


def plans(places, vehicles, optional=()):
    """Every set of routes, each route a tuple of stops."""
    found = [[]]
    for place in range(1, places):
        longer = [
            [*plan[:k], (*route[:at], place, *route[at:]), *plan[k + 1 :]]
            for plan in found
            for k, route in enumerate(plan)
            for at in range(len(route) + 1)
        ]
        longer += [[*plan, (place,)] for plan in found if len(plan) < vehicles]
        found = longer + found * (place in optional)
    return [frozenset(plan) for plan in found]


def as_plan(routes):
    return frozenset(tuple(route) for route in routes if route)


def length(plan, distances):
    return sum(distances[a][b] for route in plan for a, b in pairwise([0, *route, 0]))


@dataclass
class Deliveries:
    vehicles: int
    optional: list
    distances: list
    prizes: list
    demands: list
    limit: int
    windows: list | None

    @classmethod
    def random(cls, chance, places, horizon=12):
        opens = [chance.randrange(horizon // 2) for _ in range(places)]
        windows = [(0, horizon), *((t, chance.randint(t + 1, horizon)) for t in opens[1:])]
        return cls(
            chance.randint(1, max(1, places - 2)),
            [i for i in range(1, places) if chance.random() < 0.4],
            [[chance.randint(0, 4) * (i != j) for j in range(places)] for i in range(places)],
            [0, *(chance.randint(0, 6) for _ in range(1, places))],
            [0, *(chance.choice([-1, 0, 1, 1, 2, 2, 3]) for _ in range(1, places))],
            chance.randint(3, 6),
            chance.choice([None, windows, windows]),
        )

    def state(self):
        m = ar.Model()
        r = m.routes(len(self.demands), vehicles=self.vehicles, optional=self.optional)
        load = r.accumulate(self.demands, limit=self.limit)
        time = self.windows and r.accumulate(self.distances, windows=self.windows)
        m.minimize(r.total(self.distances) - r.total(self.prizes))
        return m, r, load, time

    def levels(self, plan):
        """The loads and the earliest times by place, or None if the plan breaks a rule."""
        windows = self.windows or [(0, float("inf"))] * len(self.demands)
        loads, times = [0] * len(windows), [opens for opens, _ in windows]
        for route in plan:
            for a, b in pairwise([0, *route]):
                loads[b] = loads[a] + self.demands[b]
                times[b] = max(times[b], times[a] + self.distances[a][b])
                if not 0 <= loads[b] <= self.limit or times[b] > windows[b][1]:
                    return None
            if times[route[-1]] + self.distances[route[-1]][0] > windows[0][1]:
                return None
        return loads, times

    def cost(self, plan):
        return length(plan, self.distances) - sum(self.prizes[i] for route in plan for i in route)

    def valid_plans(self):
        everything = plans(len(self.demands), self.vehicles, self.optional)
        return [plan for plan in everything if self.levels(plan)]
