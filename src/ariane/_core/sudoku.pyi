"""Sudoku kernels. A grid is its cells row by row, a byte each; work is charged to the budget."""

from collections.abc import Sequence

from ariane.base.budget import Budget

class Search:
    def __init__(self, box: tuple[int, int], grid: bytes, /) -> None: ...
    def advance(self, budget: Budget, wanted: int, patience: int, /) -> int:
        """Find up to `wanted` more solutions within `patience` nodes, and say how many."""

    def solution(self) -> bytes:
        """The last solution, if `advance` has just found all that were wanted."""

    @property
    def exhausted(self) -> bool: ...

def solve_each(
    box: tuple[int, int], grids: bytes, wanted: int, budget: Budget, /
) -> tuple[bytes, bytes]:
    """For each grid that the budget allows: its count of solutions, to `wanted`, and the first."""

def make(
    box: tuple[int, int],
    seed: int,
    twins: Sequence[int],
    fewest: int,
    budget: Budget,
    /,
) -> tuple[bytes, bytes] | None:
    """A puzzle and its only solution (see maker.hpp), or None if the budget ran out."""
