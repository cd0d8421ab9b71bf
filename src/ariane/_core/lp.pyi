"""The dual simplex method of the linear relaxation, on its own. All bounds are finite."""

from collections.abc import Sequence
from enum import Enum

class Status(Enum):
    OPTIMAL = 0
    INFEASIBLE = 1
    CUT_OFF = 2
    UNFINISHED = 3

class Simplex:
    def __init__(self, columns: Sequence[tuple[float, float, float]], /) -> None:
        """A column is its cost, its least value and its greatest."""
    def set_bounds(self, column: int, low: float, high: float, /) -> None: ...
    def add_row(self, entries: Sequence[tuple[int, float]], low: float, high: float, /) -> None: ...
    def remove_loose_rows(self) -> list[bool]:
        """Which rows have gone."""
    def solve(self, iterations: int, cutoff: float, /) -> Status: ...
    def values(self) -> list[float]: ...
    def duals(self) -> list[float]: ...
    def ray(self) -> list[float]:
        """After INFEASIBLE: multipliers of the rows that show it."""
