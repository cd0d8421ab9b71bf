"""Best-first search: always extend the most promising path of the frontier.

A*, uniform-cost and greedy search are one loop. They differ in how they rank a path, from g, its
cost, and h, the heuristic's estimate of what remains (Hart, Nilsson and Raphael, 1968).
"""

from collections.abc import Iterable
from heapq import heappop, heappush
from math import inf
from typing import Any, TypeVar, Unpack

from ariane.base import Budget, InputError, Limits, Outcome, Result, Status, Stopped
from ariane.search.problem import (
    MISUSE,
    Goal,
    Heuristic,
    Successors,
    checked_amount,
    checked_estimate,
    checked_step,
    estimator,
    exceeds,
    goal_test,
    listed,
    watched,
)
from ariane.search.tracing import PathTree

S = TypeVar("S")

_Entry = tuple[Any, Any, int, Any, Any, int]  # f, h, age, g, state, its parent's number


def astar(
    start: S,
    successors: Successors[S],
    goal: Goal[S],
    heuristic: Heuristic[S] | None = None,
    *,
    weight: Any = 1,
    admissible: bool = True,
    **limits: Unpack[Limits],
) -> Result[list[S]]:
    """A cheapest path, found by extending the path of least g + weight * h.

    `successors(state)` yields pairs (state, cost). `goal` is a state, a set of states or a test.
    The result is `OPTIMAL` provided that the heuristic never overestimates; it need not be
    consistent, since states are reopened. It is merely `SOLVED` if you say `admissible=False`, if
    the search itself sees an overestimate, or with a weight above 1, which trades cost (at most
    `weight` times the least) for speed. An infinite estimate declares a dead end.

    An unhashable state, a negative cost or a NaN raises `InputError`.

    >>> roads = {"S": {"A": 1, "B": 3}, "A": {"B": 1}, "B": {"G": 3}}
    >>> result = astar("S", lambda s: roads[s].items(), "G", lambda s: 4 if s == "A" else 0)
    >>> result.solution, result.cost, result.status.name
    (['S', 'A', 'B', 'G'], 5, 'OPTIMAL')
    """
    if checked_amount(weight, "weight") == inf:
        raise InputError("weight must be finite; search.greedy() ranks by the heuristic alone")
    budget = Budget(**limits)
    return best_first("astar", start, successors, goal, heuristic, budget, weight, admissible)


def uniform_cost(
    start: S, successors: Successors[S], goal: Goal[S], **limits: Unpack[Limits]
) -> Result[list[S]]:
    """A cheapest path, always `OPTIMAL`, by Dijkstra's method: `astar` without a heuristic.

    >>> uniform_cost(1, lambda n: [(n + 1, 1), (3 * n, 2)], 10).solution
    [1, 3, 9, 10]
    """
    return best_first("uniform_cost", start, successors, goal, None, Budget(**limits))


def greedy(
    start: S,
    successors: Successors[S],
    goal: Goal[S],
    heuristic: Heuristic[S],
    **limits: Unpack[Limits],
) -> Result[list[S]]:
    """Some path, found by extending the one of least h. Arguments and errors are `astar`'s.

    >>> greedy(1, lambda n: [(n + 1, 1), (3 * n, 9)], 10, lambda n: abs(10 - n)).cost
    19
    """
    budget = Budget(**limits)
    return best_first("greedy", start, successors, goal, heuristic, budget, admissible=False)


def best_first(
    method: str,
    start: S,
    successors: Successors[S],
    goal: Goal[S],
    heuristic: Heuristic[S] | None,
    budget: Budget,
    weight: Any = 1,
    admissible: bool = True,
    ceiling: Any = inf,
) -> Result[list[S]]:
    """The loop itself. Paths whose g + h is above `ceiling` are dropped."""
    is_goal = goal_test(start, goal)
    guarded = watched(successors, budget)
    successors = guarded if budget.limited else successors  # saves a call for each state
    if heuristic is None:
        weight, admissible = 1, True
    heuristic = estimator(heuristic)
    is_greedy = method == "greedy"
    lowest_estimate = -inf if is_greedy else 0
    tree = PathTree.begin(budget.trace, method)
    # The usual case has a fast path, which leaves dead ends at the back of the frontier.
    is_plain = not is_greedy and not tree and ceiling == inf and weight > 0
    stats, limited = budget.stats, budget.limited
    expanded, generated = 0, 1
    highest = 0  # The highest f selected. An admissible heuristic keeps it within weight * optimum.
    found = reason = None
    steps: Iterable[Any] = ()
    # Indexed by order of expansion, from 1. Linked tuples would keep the garbage collector busy.
    states, parents = [start], [0]

    with budget:
        h = checked_estimate(start, heuristic(start), lowest_estimate)
        cheapest: dict[S, Any] = {start: 0}
        # Ties go to the lower h, then to the older path; so states are never compared.
        frontier: list[_Entry] = []
        if h != inf and h <= ceiling:
            frontier.append((weight * h, h, generated, 0, start, 0))
        if tree:
            tree.root(start, g=0, h=h, f=frontier[0][0] if frontier else h)
        try:
            while frontier:
                f, _, _, g, state, parent = heappop(frontier)
                if g > cheapest[state]:
                    continue
                if f > highest:
                    if f == inf:
                        break
                    highest = f
                if limited:
                    stats.nodes = expanded
                    budget.visit()
                expanded += 1
                states.append(state)
                parents.append(parent)
                if tree:
                    tree.select_from_frontier(state, expanded)
                if is_goal(state):
                    found = g
                    break
                for step in (steps := successors(state)):
                    generated += 1
                    try:
                        child, cost = step
                        known = cheapest.get(child)
                        if not cost >= 0:
                            raise ValueError
                    except MISUSE:
                        checked_step(state, step)
                        raise
                    cost = g + cost
                    if known is not None and (cost >= known or is_greedy):
                        if tree:
                            tree.drop(child, Outcome.REPEATED, g=cost)
                        continue
                    h = heuristic(child)
                    try:
                        f = cost + weight * h
                        ordinary = is_plain and h >= 0
                    except MISUSE:
                        ordinary = False
                    if not ordinary:
                        h = checked_estimate(child, h, lowest_estimate)
                        if h == inf or cost == inf or exceeds(cost + h, ceiling):
                            if tree:
                                tree.drop(child, Outcome.PRUNED, g=cost, h=h)
                            continue
                        f = h if is_greedy else cost + weight * h
                    cheapest[child] = cost
                    heappush(frontier, (f, h, generated, cost, child, expanded))
                    if tree:
                        tree.keep(child, g=cost, h=h, f=f)
        except Stopped as stop:
            reason = stop.reason
        except TypeError:
            listed(state, steps)
            raise

    stats.nodes, stats.generated = expanded, generated
    bound = None if not admissible else highest / weight if weight > 1 else highest
    if reason:
        return Result(Status.STOPPED, bound=bound, stats=stats, reason=reason)
    if found is None:
        return Result(Status.NONE, stats=stats)
    if tree:
        tree.end(Outcome.SOLUTION)
        tree.show_path(states[-1])
    cost, path = found, _last_path(states, parents)
    if bound is not None and exceeds(bound, cost):  # the heuristic has overestimated
        bound = None
    if bound is not None and weight <= 1:
        return Result(Status.OPTIMAL, path, cost, cost, stats)
    return Result(Status.SOLVED, path, cost, bound, stats)


def _last_path(states: list[S], parents: list[int]) -> list[S]:
    path, number = [], len(states) - 1
    while number:
        path.append(states[number])
        number = parents[number]
    return path[::-1]
