"""Pattern databases and IDA* for sliding tiles; see native/kernels/tiles.hpp."""

from collections.abc import Callable, Sequence

from ariane.base.budget import Budget

MOST_CELLS: int

def build_table(
    rows: int,
    columns: int,
    cells: Sequence[int],
    blank: int,
    budget: Budget,
    progress: Callable[[int], object],
    /,
) -> bytes | None:
    """None if the budget ran out."""

def solve(
    rows: int,
    columns: int,
    board: Sequence[int],
    patterns: Sequence[tuple[int, bytes, Sequence[int], Sequence[int]]],
    budget: Budget,
    /,
) -> tuple[list[int] | None, int, int, int]:
    """The blank's cells (None if stopped), the last bound, and the nodes expanded and generated."""
