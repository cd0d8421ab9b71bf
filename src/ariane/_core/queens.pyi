from collections.abc import Sequence

from ariane.base.budget import Budget

LARGEST: int

def count(rows: Sequence[int], enough: int, budget: Budget, /) -> tuple[int, int, int, bool]:
    """The solutions within each column's mask of rows, nodes, failures, and whether it stopped."""
