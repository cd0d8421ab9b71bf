"""Violation-based local search. Values go by handle."""

from collections.abc import Sequence

from ariane._core.graph import Definitions
from ariane.base.budget import Budget

class Search:
    def adopt(self, focus: int, chain: int, starts: int, tenure: int, walks: bool, /) -> None:
        """Take up a style, and forget the weights."""
    def move_to(self, budget: Budget, values: Sequence[int], noise: float, /) -> None:
        """Start from the values, or from 0 where they end, with a share `noise` of them random."""
    def run(self, budget: Budget, work: int, limit: int | None, /) -> list[int] | None:
        """The best solution that costs less than `limit`, of those met in about `work` ticks."""
    @property
    def violated(self) -> int: ...
    @property
    def ticks(self) -> int: ...

def load(definitions: Definitions, seed: int, budget: Budget, /) -> Search | None:
    """None if the model has a kind that the search lacks, or numbers that could overflow."""
