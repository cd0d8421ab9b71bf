"""The loop of Floyd and Warshall; see native/kernels/floyd.hpp."""

from array import array
from collections.abc import Mapping
from typing import Any

from ariane.base.budget import Budget

def load_row(
    tail: Any, arcs: Mapping[Any, Any], columns: dict[Any, int], distances: array[float], /
) -> tuple[bool, float] | None:
    """Copy weights to the row of `tail`; say if any is a float, and the largest size.

    None if one is neither a float nor an integer, is NaN or minus infinity, or has no column.
    """

def collect_ends(edges: list[Any], ends: dict[Any, None], /) -> bool:
    """Add the ends as keys, in order. False if an edge is not a tuple or list of 2 or 3 items."""

def load_edges(
    edges: list[Any], columns: dict[Any, int], distances: array[float], /
) -> tuple[bool, float] | None:
    """As `load_row`, for edges (u, v) or (u, v, weight), of which the lightest counts."""

def run(n: int, distances: array[float], predecessors: array[int], budget: Budget, /) -> int: ...
