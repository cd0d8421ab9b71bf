"""Algorithms on explicit graphs: dicts, edge lists, networkx graphs and files."""

from ariane.graphs.and_or import AndOrGraph, read_and_or, read_heuristic
from ariane.graphs.cycle_space import fewest_covering_cycles, shortest_cycle_basis, simple_cycles
from ariane.graphs.cycles import CycleCover, CycleResult, cycle_cover
from ariane.graphs.floyd import AllPairs, floyd_warshall
from ariane.graphs.graph import Graph
from ariane.graphs.ordering import (
    Orders,
    count_topological_orders,
    topological_order,
    topological_orders,
)
from ariane.graphs.reading import read

__all__ = [
    "AllPairs",
    "AndOrGraph",
    "CycleCover",
    "CycleResult",
    "Graph",
    "Orders",
    "count_topological_orders",
    "cycle_cover",
    "fewest_covering_cycles",
    "floyd_warshall",
    "read",
    "read_and_or",
    "read_heuristic",
    "shortest_cycle_basis",
    "simple_cycles",
    "topological_order",
    "topological_orders",
]
