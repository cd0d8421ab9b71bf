"""Any path search by its name, for the puzzles and commands that let the user choose."""

from dataclasses import replace
from itertools import pairwise
from typing import Any, TypeVar, Unpack

from ariane.base import InputError, Limits, Result, Status, one_of
from ariane.search.best_first import astar, greedy, uniform_cost
from ariane.search.breadth_first import bfs
from ariane.search.depth_first import branch_and_bound, dfs, idastar, iterative_deepening
from ariane.search.problem import Goal, Heuristic, Neighbours, Successors, estimator

S = TypeVar("S")

METHODS = (
    "astar",
    "idastar",
    "uniform-cost",
    "branch-and-bound",
    "greedy",
    "bfs",
    "deepening",
    "dfs",
)


def find_path(
    method: str,
    start: S,
    successors: Successors[S],
    goal: Goal[S],
    heuristic: Heuristic[S] | None = None,
    *,
    weight: Any = 1,
    admissible: bool = True,
    equal_costs: bool = False,
    **limits: Unpack[Limits],
) -> Result[list[S]]:
    """The cost is the path's own, even by a method that counts steps.

    Such a method is optimal only if all steps have `equal_costs`.
    """
    if one_of(method, "method", METHODS) == "astar":
        return astar(
            start, successors, goal, heuristic, weight=weight, admissible=admissible, **limits
        )
    if weight != 1:
        raise InputError(f"a weight applies to the method astar, not to {method}")
    match method:
        case "idastar":
            return idastar(start, successors, goal, heuristic, admissible=admissible, **limits)
        case "uniform-cost":
            return uniform_cost(start, successors, goal, **limits)
        case "branch-and-bound":
            return branch_and_bound(start, successors, goal, **limits)
        case "greedy":
            return greedy(start, successors, goal, estimator(heuristic), **limits)
        case "bfs":
            result = bfs(start, without_costs(successors), goal, **limits)
        case "deepening":
            result = iterative_deepening(start, without_costs(successors), goal, **limits)
        case _:
            result = dfs(start, without_costs(successors), goal, **limits)
    return priced(result, successors, equal_costs)


def without_costs(successors: Successors[S]) -> Neighbours[S]:
    return lambda state: (child for child, _ in successors(state))


def priced(
    result: Result[list[S]], successors: Successors[S], equal_costs: bool = False
) -> Result[list[S]]:
    """The result of a method that counts steps, with the true cost of its path."""
    if result.solution is None:
        return replace(result, bound=None)
    steps = pairwise(result.solution)
    cost = sum(min(cost for child, cost in successors(a) if child == b) for a, b in steps)
    if equal_costs and result.status is Status.OPTIMAL:
        return replace(result, cost=cost, bound=cost)
    return replace(result, status=Status.SOLVED, cost=cost, bound=None)
