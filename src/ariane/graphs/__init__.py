"""Algorithms on explicit graphs: dicts, edge lists, networkx graphs and files."""

from typing import TYPE_CHECKING

from ariane.base.lazy import on_first_use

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


if TYPE_CHECKING:
    from ariane.graphs.and_or import AndOrGraph, read_and_or, read_heuristic
    from ariane.graphs.cycle_space import (
        fewest_covering_cycles,
        shortest_cycle_basis,
        simple_cycles,
    )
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
else:  # puzzles use one small module of this package, and should not load the readers
    __getattr__, __dir__ = on_first_use(
        __name__,
        dict.fromkeys(("AndOrGraph", "read_and_or", "read_heuristic"), "and_or")
        | dict.fromkeys(("fewest_covering_cycles", "shortest_cycle_basis"), "cycle_space")
        | dict.fromkeys(("CycleCover", "CycleResult", "cycle_cover"), "cycles")
        | dict.fromkeys(("AllPairs", "floyd_warshall"), "floyd")
        | dict.fromkeys(("topological_order", "topological_orders"), "ordering")
        | dict.fromkeys(("Orders", "count_topological_orders"), "ordering")
        | {"simple_cycles": "cycle_space", "Graph": "graph", "read": "reading"},
    )
