"""Search over any states, given a function that lists a state's successors."""

from ariane.search.all_paths import all_shortest_paths, count_shortest_paths
from ariane.search.and_or import SolutionGraph, aostar
from ariane.search.backtracking import backtrack
from ariane.search.best_first import astar, greedy, uniform_cost
from ariane.search.breadth_first import bfs, layers
from ariane.search.depth_first import (
    branch_and_bound,
    depth_limited,
    dfs,
    idastar,
    iterative_deepening,
)
from ariane.search.heuristics import HeuristicReport, Inconsistency, Overestimate, check_heuristic
from ariane.search.problem import unit_costs

__all__ = [
    "HeuristicReport",
    "Inconsistency",
    "Overestimate",
    "SolutionGraph",
    "all_shortest_paths",
    "aostar",
    "astar",
    "backtrack",
    "bfs",
    "branch_and_bound",
    "check_heuristic",
    "count_shortest_paths",
    "depth_limited",
    "dfs",
    "greedy",
    "idastar",
    "iterative_deepening",
    "layers",
    "uniform_cost",
    "unit_costs",
]
