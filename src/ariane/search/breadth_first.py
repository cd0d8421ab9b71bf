"""Breadth-first search: all the states one step away, then two, and so on."""

from collections import deque
from collections.abc import Generator
from typing import TypeVar, Unpack

from ariane.base import Budget, Limits, Outcome, Result, Solutions, Status, Stopped
from ariane.search.problem import (
    Goal,
    Neighbours,
    Path,
    goal_test,
    require_hashable,
    states_of,
    watched,
)
from ariane.search.tracing import PathTree

S = TypeVar("S")


def bfs(
    start: S, neighbours: Neighbours[S], goal: Goal[S], **limits: Unpack[Limits]
) -> Result[list[S]]:
    """A path with the fewest steps, always `OPTIMAL`; its `cost` is the number of steps.

    `neighbours(state)` yields states, which must be hashable (or `InputError` is raised).
    `goal` is a state, a set of states or a test.

    >>> bfs(1, lambda n: [n + 1, 2 * n], 10).solution
    [1, 2, 4, 5, 10]
    """
    budget = Budget(**limits)
    is_goal = goal_test(start, goal)
    neighbours = watched(neighbours, budget)
    tree = PathTree.begin(budget.trace, "bfs")
    stats = budget.stats
    stats.generated = 1
    seen = {start}
    frontier: deque[Path] = deque([(0, start, None)])
    if tree:
        tree.root(start, g=0)
    with budget:
        try:
            while frontier:
                steps, state, _ = path = frontier.popleft()
                budget.visit()
                if tree:
                    tree.select_from_frontier(state, stats.nodes)
                if is_goal(state):
                    if tree:
                        tree.end(Outcome.SOLUTION)
                        tree.show_path(state)
                    return Result(Status.OPTIMAL, states_of(path), steps, steps, stats)
                for child in neighbours(state):
                    stats.generated += 1
                    known = len(seen)
                    try:
                        seen.add(child)
                    except TypeError:
                        require_hashable(child)
                        raise
                    if len(seen) > known:
                        frontier.append((steps + 1, child, path))
                        if tree:
                            tree.keep(child, g=steps + 1)
                    elif tree:
                        tree.drop(child, Outcome.REPEATED, g=steps + 1)
        except Stopped as stop:
            return Result(Status.STOPPED, bound=steps, stats=stats, reason=stop.reason)
    return Result(Status.NONE, stats=stats)


def layers(start: S, neighbours: Neighbours[S], **limits: Unpack[Limits]) -> Solutions[list[S]]:
    """The states that are 0, 1, 2... steps from `start` and no fewer: a list for each, lazily.

    >>> list(layers(0, lambda n: [(n + 2) % 6, (n + 3) % 6]))
    [[0], [2, 3], [4, 5], [1]]
    """
    budget = Budget(**limits)
    require_hashable(start)
    neighbours = watched(neighbours, budget)

    def search() -> Generator[list[S], None, None]:
        layer, seen, steps = [start], {start}, 0
        if tree := PathTree.begin(budget.trace, "bfs"):
            tree.root(start, g=0)
        while layer:
            yield list(layer)
            parents, layer, steps = layer, [], steps + 1
            for state in parents:
                budget.visit()
                if tree:
                    tree.select_from_frontier(state, budget.stats.nodes)
                for child in neighbours(state):
                    require_hashable(child)
                    if child not in seen:
                        seen.add(child)
                        layer.append(child)
                        if tree:
                            tree.keep(child, g=steps)

    return Solutions(search(), budget)
