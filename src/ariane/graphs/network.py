"""An undirected graph with numbered vertices, and the cliques that make its models strong."""

from collections.abc import Iterable, Iterator
from math import cos, pi, sin

from ariane.base import Budget, brief
from ariane.graphs.graph import GraphLike, as_graph
from ariane.graphs.independent import BitGraph, independent_sets
from ariane.view import Diagram, Point

_CLIQUE_EFFORT = 20_000  # nodes; a clique is only a bound, so its proof may be left unfinished


class Network:
    """Directions and weights are dropped. Vertices joined to themselves are kept in `loops`."""

    def __init__(self, graph: GraphLike, budget: Budget | None = None) -> None:
        budget = budget or Budget()
        graph = as_graph(graph, False, budget)
        self.names = graph.vertices
        self.index = {name: vertex for vertex, name in enumerate(self.names)}
        self.loops = [vertex for name, vertex in self.index.items() if name in graph[name]]
        self.neighbours = [
            {self.index[other] for other in graph[name] if other != name}
            for name in budget.paced(self.names)
        ]

    def __len__(self) -> int:
        return len(self.names)

    def edges(self) -> Iterator[tuple[int, int]]:
        return ((u, v) for u, others in enumerate(self.neighbours) for v in others if u < v)

    def by_degree(self, vertices: Iterable[int]) -> list[int]:
        return sorted(vertices, key=lambda vertex: (len(self.neighbours[vertex]), vertex))

    def components(self, vertices: set[int]) -> Iterator[list[int]]:
        """The connected components of the subgraph that has only these vertices."""
        seen: set[int] = set()
        for first in sorted(vertices):
            if first not in seen:
                seen.add(first)
                component = [first]
                for vertex in component:
                    reached = (self.neighbours[vertex] & vertices) - seen
                    component += reached
                    seen |= reached
                yield component

    def covering_cliques(self, vertices: set[int], budget: Budget) -> Iterator[list[int]]:
        """Maximal cliques that hold every edge among `vertices`, as a Sudoku's zones would."""
        uncovered = {v: self.neighbours[v] & vertices for v in budget.paced(sorted(vertices))}
        for vertex, fresh in uncovered.items():
            while fresh:
                budget.check()
                clique, common = [vertex], self.neighbours[vertex] & vertices
                while common:
                    clique.append(min(common & fresh or common))
                    common &= self.neighbours[clique[-1]]
                for member in clique:
                    uncovered[member].difference_update(clique)
                yield clique

    def large_clique(self, enough: int, budget: Budget) -> list[int]:
        """Usually a largest clique. Each vertex is tried with its neighbours of higher degree."""
        order = self.by_degree(range(len(self)))[::-1]
        best = order[:1]
        higher: set[int] = set()
        last_node = budget.stats.nodes + _CLIQUE_EFFORT
        for vertex in order:
            budget.check()
            if len(best) >= enough or budget.stats.nodes > last_node:
                break
            around = self.neighbours[vertex] & higher
            higher.add(vertex)
            if len(around) >= len(best):  # a clique is an independent set of the complement
                by_degree = self.by_degree(around)[::-1]
                apart = BitGraph({v: around - self.neighbours[v] for v in by_degree})
                for others in independent_sets(apart, len(best), budget, improving=True):
                    best = [vertex, *apart.named(others)]
        return best

    def diagram(self, marks: Iterable[tuple[str, int | None]]) -> Diagram:
        """The vertices on a circle. Each has a mark: a note to follow its name, and its group."""
        radius, step = 0.5 + len(self) / 5, 2 * pi / max(1, len(self))
        points = [
            Point(radius * sin(i * step), -radius * cos(i * step), brief(name) + note, group)
            for i, (name, (note, group)) in enumerate(zip(self.names, marks, strict=True))
        ]
        return Diagram(points, list(self.edges()))
