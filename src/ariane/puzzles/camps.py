"""Base camps: reach a summit that is further than the food one can carry, by stocking the way."""

from collections.abc import Iterable, Iterator
from math import inf
from typing import NamedTuple

from ariane.base import InputError, Phrase, whole_number
from ariane.puzzles.common.path_puzzle import PathPuzzle

__all__ = ["Camps", "Expedition"]

MOST_LEGS = 200
MOST_CAPACITY = 10_000


class Expedition(NamedTuple):
    """Where the team is, and the `food` at each camp, its packs included.

    Camp 0 has all the food it wants, and its entry stays 0.
    """

    camp: int
    food: tuple[int, ...]
    summit_reached: bool


class Camps(PathPuzzle[Expedition]):
    """An expedition over `legs` of so many days, eating a ration a day and carrying `capacity`.

    The cost is the days until the last camp, or until the first again with `round_trip`.

    >>> Camps([1, 1, 1, 2], capacity=3).solve().cost
    15
    """

    methods = ("astar", "idastar", "uniform-cost", "branch-and-bound", "greedy", "bfs")

    def __init__(
        self, legs: Iterable[int] = (1, 1, 1, 2), capacity: int = 3, *, round_trip: bool = False
    ) -> None:
        self.legs = [whole_number(days, "the days of a leg", least=1) for days in legs]
        if not 1 <= len(self.legs) <= MOST_LEGS:
            raise InputError(f"give from 1 to {MOST_LEGS} legs, not {len(self.legs)}")
        self.capacity = whole_number(capacity, "the capacity", 1, MOST_CAPACITY)
        self.round_trip = round_trip
        self.start = Expedition(0, (0,) * (len(self.legs) + 1), False)
        # Stocks can grow without end, so no search could prove this by exhaustion.
        if self.heuristic(self.start) == inf:
            self.obstacle = "one leg is too long to carry enough food across it"

    def successors(self, state: Expedition) -> Iterator[tuple[Expedition, int]]:
        here, summit = state.camp, len(self.legs)
        most = min(self.capacity, state.food[here]) if here else self.capacity
        for there in (here + 1, here - 1):
            if not 0 <= there <= summit:
                continue
            days = self.legs[min(here, there)]
            # Food is free at camp 0: one leaves it with full packs, and brings none back.
            least = max(days, most) if here == 0 else days
            for load in range(min(most, days) if there == 0 else most, least - 1, -1):
                food = list(state.food)
                food[here] -= load
                food[there] += load - days
                food[0] = 0
                yield Expedition(there, tuple(food), state.summit_reached or there == summit), days

    def is_goal(self, state: Expedition) -> bool:
        return state.summit_reached and (state.camp == 0 or not self.round_trip)

    def heuristic(self, state: Expedition) -> float:
        """From the top down, cross each leg just often enough to feed all the walking above it."""
        if self.is_goal(state):
            return 0
        days = stocked = 0  # above the leg
        for leg in reversed(range(len(self.legs))):
            length, is_above = self.legs[leg], state.camp > leg
            stocked += state.food[leg + 1]
            up = int(not is_above and not state.summit_reached)
            down = int(self.round_trip and (is_above or not state.summit_reached))
            if up and length > self.capacity:
                return inf
            lacking = days + (up + down) * length - stocked - up * self.capacity
            if lacking > 0:
                gain = self.capacity - 2 * length  # of one more trip up and down
                if gain <= 0:
                    return inf
                days += 2 * length * -(-lacking // gain)
            days += (up + down) * length
        return days

    def draw_state(self, state: Expedition) -> str:
        stocks = ["∞", *map(str, state.food[1:])]
        return "".join(
            f"[{stock}]".rjust(4) if camp == state.camp else f"{stock} ".rjust(4)
            for camp, stock in enumerate(stocks)
        )

    def describe(self, before: Expedition, after: Expedition) -> str:
        days = self.legs[min(before.camp, after.camp)]
        load = days + after.food[after.camp] - before.food[after.camp]
        return Phrase("A{} → A{} carrying {}", before.camp, after.camp, load)
