"""The river crossing: crocodiles on one bank and sheep on the other must change places.

On a bank or in the boat, crocodiles must never outnumber the sheep, if there are any.
"""

from collections.abc import Iterator
from typing import NamedTuple, Unpack

from ariane import search
from ariane.base import Limits, Phrase, Result, whole_number
from ariane.base.phrases import joined
from ariane.puzzles.common.path_puzzle import PathPuzzle
from ariane.search.methods import METHODS

__all__ = ["Banks", "River", "loads"]

MOST_ANIMALS = 100_000
MOST_SEATS = 500
_MOST_DRAWN = 12


class Banks(NamedTuple):
    """The animals on bank 1, and the bank of the boat: 1 or 2."""

    sheep: int
    crocodiles: int
    boat: int


def loads(seats: int) -> list[tuple[int, int]]:
    """What the boat may carry, as (sheep, crocodiles), by increasing surplus of sheep.

    >>> loads(2)
    [(0, 2), (0, 1), (1, 1), (1, 0), (2, 0)]
    """
    seats = whole_number(seats, "the number of seats", 1, MOST_SEATS)
    pairs = ((x, y) for x in range(seats + 1) for y in range(seats + 1 - x))
    safe = (load for load in pairs if any(load) and _is_safe(*load))
    return sorted(safe, key=lambda load: (load[0] - load[1], load[0]))


class River(PathPuzzle[Banks]):
    """`n` crocodiles and the boat start on bank 1, and `n` sheep on bank 2. The cost is crossings.

    >>> River(3, seats=2).solve().cost
    5
    """

    methods = ("bfs", *(method for method in METHODS if method != "bfs"))
    equal_costs = True

    def __init__(self, n: int, seats: int) -> None:
        self.n = whole_number(n, "the number of sheep", 1, MOST_ANIMALS)
        self.loads = loads(min(whole_number(seats, "the number of seats", 1), 2 * self.n))
        self.start = Banks(0, self.n, 1)

    def successors(self, state: Banks) -> Iterator[tuple[Banks, int]]:
        """Crocodiles are tried first on the way out, and sheep on the way back."""
        n, sign = self.n, -1 if state.boat == 1 else 1
        for x, y in self.loads if state.boat == 1 else reversed(self.loads):
            sheep, crocodiles = state.sheep + sign * x, state.crocodiles + sign * y
            possible = 0 <= sheep <= n and 0 <= crocodiles <= n
            if possible and _is_safe(sheep, crocodiles) and _is_safe(n - sheep, n - crocodiles):
                yield Banks(sheep, crocodiles, 3 - state.boat), 1

    def is_goal(self, state: Banks) -> bool:
        return state.sheep == self.n and state.crocodiles == 0

    def depth_first_run(
        self, **limits: Unpack[Limits]
    ) -> tuple[Result[list[Banks]], list[tuple[int, Banks]]]:
        """A solution by plain backtracking, and each (depth, state) entered on the way.

        It avoids only the states of its current path, so it may try a dead end many times.

        >>> result, entered = River(3, seats=4).depth_first_run()
        >>> [(depth, *state) for depth, state in entered]
        [(0, 0, 3, 1), (1, 0, 0, 2), (2, 3, 0, 1)]
        """
        entered = []
        depth = 0

        def neighbours(state: Banks) -> Iterator[Banks]:
            nonlocal depth
            depth += 1
            yield from dict(self.successors(state))
            depth -= 1

        def arrives(state: Banks) -> bool:
            entered.append((depth, state))
            return self.is_goal(state)

        result = search.dfs(self.start, neighbours, arrives, memory=0, **self._narrated(limits))
        return self._displayed(result), entered

    def draw_state(self, state: Banks) -> str:
        near = self._herd(state.sheep, state.crocodiles)
        far = self._herd(self.n - state.sheep, self.n - state.crocodiles)
        width = len(self._herd(self.n, self.n))
        water = r"\_/~~~~~" if state.boat == 1 else r"~~~~~\_/"
        return Phrase("{}{} |{}| {}", " " * (width - len(near)), near, water, far)

    def describe(self, before: Banks, after: Banks) -> str:
        sheep = abs(after.sheep - before.sheep)
        crocodiles = abs(after.crocodiles - before.crocodiles)
        aboard = []
        if sheep:
            aboard.append(Phrase("{} sheep", sheep) if sheep > 1 else Phrase("1 sheep"))
        if crocodiles:
            one = Phrase("1 crocodile")
            aboard.append(Phrase("{} crocodiles", crocodiles) if crocodiles > 1 else one)
        return Phrase("{} {}", "→" if before.boat == 1 else "←", joined(Phrase(" and "), aboard))

    def _herd(self, sheep: int, crocodiles: int) -> str:
        if self.n > _MOST_DRAWN:
            return Phrase("{} S, {} C", sheep, crocodiles)
        return joined("", [Phrase("S")] * sheep + ["C"] * crocodiles)


def _is_safe(sheep: int, crocodiles: int) -> bool:
    return sheep == 0 or sheep >= crocodiles
