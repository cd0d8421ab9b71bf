"""An undirected graph with numbered vertices, and the cliques that make its models strong."""

from collections.abc import Iterable, Iterator, Sequence
from math import cos, pi, sin

from ariane.base.budget import Budget
from ariane.graphs.graph import GraphLike, as_graph
from ariane.puzzles.common.independent import Bits, larger_sets
from ariane.puzzles.common.tracing import BranchTracer
from ariane.view import Diagram, Point
from ariane.view.reporting import brief

_CLIQUE_EFFORT = 20_000  # nodes; a clique is only a bound, so its proof may be left unfinished


class Network:
    """Directions and weights are dropped. Vertices joined to themselves are kept in `loops`."""

    def __init__(self, graph: GraphLike, budget: Budget | None = None) -> None:
        budget = budget or Budget()
        graph = as_graph(graph, False, budget)
        self.names = graph.vertices
        self.index = {name: vertex for vertex, name in enumerate(self.names)}
        self.loops = [name for name in self.names if name in graph[name]]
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

    def covering_cliques(self, vertices: Iterable[int], budget: Budget) -> Iterator[list[int]]:
        """Maximal cliques that hold every edge among `vertices`, as a Sudoku's zones would."""
        inside = set(vertices)
        uncovered = {v: self.neighbours[v] & inside for v in budget.paced(sorted(inside))}
        for vertex, fresh in uncovered.items():
            while fresh:
                budget.check()
                clique, common = [vertex], self.neighbours[vertex] & inside
                while common:
                    clique.append(min(common & fresh or common))
                    common &= self.neighbours[clique[-1]]
                for member in clique:
                    uncovered[member].difference_update(clique)
                yield clique

    def large_clique(self, enough: int, budget: Budget) -> list[int]:
        """Usually a largest clique. Each vertex is tried with its neighbours of higher degree."""
        best: list[int] = []
        higher: set[int] = set()
        last_node = budget.stats.nodes + _CLIQUE_EFFORT
        for vertex in reversed(self.by_degree(range(len(self)))):
            budget.check()
            around = self.neighbours[vertex] & higher
            higher.add(vertex)
            if len(around) < len(best):
                continue
            apart = Bits({v: around - self.neighbours[v] for v in self.by_degree(around)[::-1]})
            for others in larger_sets(apart, len(best) - 1, budget, BranchTracer.silent()):
                best = [vertex, *apart.named(others)]
            if len(best) >= enough or budget.stats.nodes > last_node:
                break
        return best

    def diagram(self, groups: Sequence[int | None], notes: Sequence[str]) -> Diagram:
        """The vertices on a circle, each with its name and a note."""
        radius, step = 0.5 + len(self) / 5, 2 * pi / max(1, len(self))
        points = [
            Point(radius * sin(i * step), -radius * cos(i * step), brief(name) + note, group)
            for i, (name, note, group) in enumerate(zip(self.names, notes, groups, strict=True))
        ]
        return Diagram(points, list(self.edges()))
