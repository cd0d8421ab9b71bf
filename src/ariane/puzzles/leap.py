"""The mini-taquin: in one row, black and white pieces change sides through a single gap.

A piece 1, 2 or 3 cells from the gap moves into it, and that distance is the cost.
"""

from collections.abc import Callable, Iterator
from itertools import compress, count

from ariane.base import one_of, whole_number
from ariane.puzzles.common.path_puzzle import PathPuzzle

__all__ = ["HEURISTICS", "Leap"]

MOST_PIECES = 1000
_REACH = 3
_DEPTH_FIRST_WEIGHT = 3
_IS_WHITE = bytes.maketrans(b"WB_", b"\1\0\0")


def _matching(row: str) -> int:
    """The distance of the i-th piece of each colour from that colour's i-th goal cell."""
    # Whites can only be right of their cells and blacks left, so each colour needs just a sum.
    # The black one follows from the white one and the gap.
    n = len(row) // 2
    return 2 * sum(compress(count(), row.encode().translate(_IS_WHITE))) + row.index("_") - n * n


def _distance(row: str) -> int:
    """How deep the pieces are in the wrong half; a gap outside the middle adds 2."""
    middle = len(row) // 2
    depths = sum(middle - at for at, piece in enumerate(row[:middle]) if piece == "B")
    depths += sum(at for at, piece in enumerate(row[middle:]) if piece == "W")
    return depths + 2 * (row[middle] != "_")


def _misplaced(row: str) -> int:
    """The cells that differ from the goal's, the gap's included."""
    n = len(row) // 2
    return sum(a != b for a, b in zip(row, "W" * n + "_" + "B" * n, strict=True))


def _inversions(row: str) -> int:
    """For each white piece, the black ones to its left."""
    return sum(row.count("B", 0, at) for at, piece in enumerate(row) if piece == "W")


_ESTIMATES: dict[str, Callable[[str], int]] = {
    "matching": _matching,
    "distance": _distance,
    "misplaced": _misplaced,
    "inversions": _inversions,
}
HEURISTICS = tuple(_ESTIMATES)
"""What `heuristic=` takes."""


class Leap(PathPuzzle[str]):
    """From "BB_WW" to "WW_BB", with `n` pieces of each colour. `fewest_moves` makes moves cost 1.

    Of the `HEURISTICS`, "matching" and "inversions" are admissible.

    >>> Leap(4).solve().cost, Leap(4, fewest_moves=True).solve().cost
    (40, 16)
    """

    def __init__(self, n: int, *, fewest_moves: bool = False, heuristic: str = "matching") -> None:
        n = whole_number(n, "the number of pieces", 1, MOST_PIECES)
        self.start = "B" * n + "_" + "W" * n
        self.equal_costs = fewest_moves
        self.admissible = one_of(heuristic, "heuristic", HEURISTICS) in ("matching", "inversions")
        self._estimate = _ESTIMATES[heuristic]

    def successors(self, state: str) -> Iterator[tuple[str, int]]:
        gap = state.index("_")
        for at in range(max(0, gap - _REACH), gap):
            row = f"{state[:at]}_{state[at + 1 : gap]}{state[at]}{state[gap + 1 :]}"
            yield row, 1 if self.equal_costs else gap - at
        for at in range(gap + 1, min(len(state), gap + _REACH + 1)):
            row = f"{state[:gap]}{state[at]}{state[gap + 1 : at]}_{state[at + 1 :]}"
            yield row, 1 if self.equal_costs else at - gap

    def is_goal(self, state: str) -> bool:
        return state[::-1] == self.start

    def heuristic(self, state: str) -> int:
        cost = self._estimate(state)
        return -(-cost // _REACH) if self.equal_costs else cost

    def draw_state(self, state: str) -> str:
        return " ".join(state)

    def describe(self, before: str, after: str) -> str:
        step = before.index("_") - after.index("_")
        return f"{after[before.index('_')]} {'→' if step > 0 else '←'} {abs(step)}"

    def _priority(self, child: str, cost: int) -> int:
        return cost + _DEPTH_FIRST_WEIGHT * self._estimate(child)
