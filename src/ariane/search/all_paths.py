"""All the cheapest paths: A* that keeps every best parent of a state, then a walk back."""

from collections.abc import Generator, Iterator
from heapq import heappop, heappush
from math import inf
from typing import Any, Generic, TypeVar, Unpack

from ariane.base import Budget, Count, Limits, Outcome, Solutions, whole_number
from ariane.base.solutions import count_of
from ariane.search.problem import (
    Goal,
    Heuristic,
    Successors,
    checked_estimate,
    checked_step,
    estimator,
    exceeds,
    goal_test,
    watched,
)
from ariane.search.tracing import PathTree

S = TypeVar("S")


def all_shortest_paths(
    start: S,
    successors: Successors[S],
    goal: Goal[S],
    heuristic: Heuristic[S] | None = None,
    *,
    limit: int | None = None,
    **limits: Unpack[Limits],
) -> Solutions[list[S]]:
    """Every cheapest path that repeats no state and ends at the first goal it meets, lazily.

    The heuristic must be admissible; the arguments and errors are `astar`'s. Costs that differ
    only by the rounding of floats count as equal.

    >>> list(all_shortest_paths(1, lambda n: [(n + 1, 1), (n + 2, 1)], 4))
    [[1, 2, 4], [1, 3, 4]]
    """
    budget = Budget(**limits)
    paths = _CheapestPaths(start, successors, goal, estimator(heuristic), budget)

    def search() -> Generator[list[S], None, None]:
        paths.explore()
        yield from paths.each()

    return Solutions(search(), budget, limit)


def count_shortest_paths(
    start: S,
    successors: Successors[S],
    goal: Goal[S],
    heuristic: Heuristic[S] | None = None,
    *,
    limit: int | None = None,
    **limits: Unpack[Limits],
) -> Count:
    """How many paths `all_shortest_paths` gives. Only cycles of cost 0 make it list them.

    >>> right_or_down = lambda p: [((p[0] + 1, p[1]), 1), ((p[0], p[1] + 1), 1)]
    >>> count_shortest_paths((0, 0), right_or_down, (20, 20))
    137846528820
    """
    most = inf if limit is None else whole_number(limit, "limit")
    with Budget(**limits) as budget:
        paths = _CheapestPaths(start, successors, goal, estimator(heuristic), budget)
        paths.explore()
        count = paths.count()
        if count is None:
            return count_of(Solutions(paths.each(), budget, limit))
    return Count(int(min(count, most)), budget.stats)


class _CheapestPaths(Generic[S]):
    def __init__(
        self,
        start: S,
        successors: Successors[S],
        goal: Goal[S],
        heuristic: Heuristic[S],
        budget: Budget,
    ) -> None:
        self._start = start
        self._is_goal = goal_test(start, goal)
        self._successors = watched(successors, budget)
        self._heuristic = heuristic
        self._budget = budget
        self._parents: dict[S, dict[S, None]] = {start: {}}  # ordered sets
        self._goals: list[S] = []

    def explore(self) -> None:
        budget, start, stats = self._budget, self._start, self._budget.stats
        tree = PathTree.begin(budget.trace, "all_shortest_paths")
        stats.generated = 1
        least: dict[S, Any] = {start: 0}
        frontier = [(0, 0, 1, 0, start)]
        optimum = inf
        if tree:
            tree.root(start, g=0)
        while frontier and not exceeds(frontier[0][0], optimum):
            _, _, _, g, state = heappop(frontier)
            if g > least[state]:
                continue
            budget.visit()
            if tree:
                tree.select_from_frontier(state, stats.nodes)
            if self._is_goal(state):
                optimum = min(optimum, g)
                self._goals.append(state)
                if tree:
                    tree.end(Outcome.SOLUTION)
                continue
            for step in self._successors(state):
                child, cost = checked_step(state, step)
                stats.generated += 1
                cost = g + cost
                if child in least and not exceeds(least[child], cost):
                    if not exceeds(cost, least[child]) and child != start:
                        self._parents[child][state] = None
                    if tree:
                        tree.drop(child, Outcome.REPEATED, g=cost)
                    continue
                h = checked_estimate(child, self._heuristic(child))
                if inf not in (cost, h):
                    least[child], self._parents[child] = cost, {state: None}
                    heappush(frontier, (cost + h, h, stats.generated, cost, child))
                    if tree:
                        tree.keep(child, g=cost, h=h, f=cost + h)
                elif tree:
                    tree.drop(child, Outcome.PRUNED, g=cost, h=h)

    def each(self) -> Generator[list[S], None, None]:
        path: dict[S, None] = {}  # from a goal backwards
        stack: list[Iterator[S]] = [iter(self._goals)]
        while stack:
            self._budget.check()
            for state in stack[-1]:
                if state not in path:
                    path[state] = None
                    stack.append(iter(self._parents[state]))
                    if not self._parents[state]:
                        yield list(reversed(path))
                    break
            else:
                stack.pop()
                if path:
                    path.popitem()

    def count(self) -> int | None:
        """A state has as many paths as its parents together. None if parents form a cycle."""
        counts = {self._start: 1}
        waiting: set[S] = set()
        stack = list(self._goals)
        while stack:
            self._budget.check()
            state = stack[-1]
            unknown = [parent for parent in self._parents[state] if parent not in counts]
            if unknown:
                waiting.add(state)
                if not waiting.isdisjoint(unknown):
                    return None
                stack += unknown
            elif stack.pop() not in counts:
                counts[state] = sum(counts[parent] for parent in self._parents[state])
        return sum(counts[goal] for goal in self._goals)
