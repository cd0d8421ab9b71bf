"""The cheapest way between two vertices of an explicit graph."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Any

from ariane import search
from ariane.base import InputError, Limits, brief
from ariane.graphs.graph import GraphLike, Vertex, as_graph
from ariane.puzzles.common.path_puzzle import PathPuzzle

__all__ = ["Route"]


class Route(PathPuzzle[Vertex]):
    """The cheapest path in a graph. `heuristic` maps vertices to a guess of the cost that remains.

    The guesses are checked: if one is too high, `overestimate` names it and no answer that
    relies on them is called optimal. A negative weight raises `InputError`.

    >>> Route([("a", "b", 3), ("b", "c", 1), ("a", "c", 5)], "a", "c").solve().solution
    ['a', 'b', 'c']
    """

    overestimate: search.Overestimate | None

    def __init__(
        self,
        graph: GraphLike,
        start: Vertex,
        goal: Vertex,
        *,
        heuristic: Mapping[Vertex, Any] | None = None,
    ) -> None:
        self.graph = as_graph(graph)
        for end in (start, goal):
            if end not in self.graph:
                raise InputError(f"the graph has no vertex {brief(end)}")
        weights = set()
        for u, v, weight in self.graph.edges():
            if weight < 0:
                raise InputError(
                    f"the edge from {brief(u)} to {brief(v)} has the negative cost {weight}; "
                    "Floyd-Warshall (`graph floyd`) allows those"
                )
            weights.add(weight)
        self.start, self.goal = start, goal
        self.equal_costs = len(weights) <= 1
        self._estimates = heuristic or {}
        self.overestimate = None
        if heuristic:
            report = search.check_heuristic(start, self.successors, self.is_goal, self.heuristic)
            self.overestimate = report.overestimate
        self.admissible = not self.overestimate
        if self.overestimate:
            self._estimates = without_dead_ends(self._estimates)

    def successors(self, state: Vertex) -> Iterable[tuple[Vertex, Any]]:
        return self.graph[state].items()

    def is_goal(self, state: Vertex) -> bool:
        return bool(state == self.goal)

    def heuristic(self, state: Vertex) -> Any:
        return self._estimates.get(state, 0)

    def draw_state(self, state: Vertex) -> str:
        return str(state)

    def describe(self, before: Vertex, after: Vertex) -> str:
        return f"+{amount(self.graph[before][after])}"

    def _narrated(self, limits: Limits) -> Limits:
        return limits  # a vertex's own name is the best label


def without_dead_ends(estimates: Mapping[Vertex, Any]) -> dict[Vertex, Any]:
    """An infinite estimate prunes its state, which a heuristic known to be wrong must not do."""
    return {vertex: estimate for vertex, estimate in estimates.items() if estimate != inf}


def amount(cost: Any) -> str:
    """Without the noise that adding floats leaves in the last digits."""
    return f"{cost:.12g}" if isinstance(cost, float) else str(cost)
