"""One form for all the ways in which people write a graph."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from numbers import Number
from typing import Any, Self, TypeAlias

from ariane.base import Budget, InputError, brief

Vertex: TypeAlias = Any
GraphLike: TypeAlias = "Graph | Mapping[Any, Any] | Iterable[Any]"

_NUMBERS = (int, float, Number)  # the first two are much quicker to test


class Graph:
    """Vertices in order of first mention; `graph[u]` maps each successor of u to the arc's weight.

    `data` is a dict (vertex -> neighbours, as a list or as a dict of weights), a list of edges
    `(u, v)` or `(u, v, weight)`, a networkx graph or one of its views, a square NumPy or SciPy
    matrix, or a square DataFrame with the same labels on both sides. The default weight is 1, and
    of parallel edges the lightest is kept. Without `directed`, a graph that knows its kind keeps
    it, and anything else is directed. An undirected edge is two opposite arcs.

    >>> graph = Graph([("a", "b", 3), ("b", "c")], directed=False)
    >>> graph.vertices, graph["b"]
    (['a', 'b', 'c'], {'a': 3, 'c': 1})
    """

    directed: bool

    def __init__(self, data: GraphLike = (), *, directed: bool | None = None) -> None:
        self._arcs: dict[Vertex, dict[Vertex, Any]] = {}
        self.directed = _is_directed(data) if directed is None else directed
        self._add(data, Budget())

    def _add(self, data: GraphLike, budget: Budget) -> None:
        source: Any = data
        if isinstance(data, Graph):
            self._add_adjacency(data._arcs, budget)
        elif hasattr(data, "is_multigraph"):
            self._add_networkx(data, budget)
        elif _is_edge_view(data):
            self._add_edge_view(data, budget)
        elif hasattr(data, "tocoo"):  # some sparse matrices are dicts too
            self._add_sparse(data, budget)
        elif hasattr(data, "columns") and hasattr(data, "iloc"):
            self._add_frame(data, budget)
        elif isinstance(data, Mapping):
            self._add_adjacency(data, budget)
        elif getattr(data, "ndim", None) == 2 and source.shape[0] == source.shape[1]:
            if len(source) in (2, 3):
                raise InputError(
                    "this array could be a matrix or a list of edges; "
                    "pass Graph.from_matrix(array) or array.tolist()"
                )
            self._add_matrix(source.tolist(), range(len(source)), budget)
        elif isinstance(data, Iterable) and not isinstance(data, str | bytes):
            _refuse_matrix(data)
            self._add_edges(budget.paced(source.tolist() if hasattr(data, "tolist") else data))
        else:
            raise InputError(
                f"a graph is a dict, a list of edges or a networkx graph, not {brief(repr(data))}; "
                "graphs.read() reads a file"
            )

    @classmethod
    def from_matrix(
        cls,
        matrix: Iterable[Iterable[Any]],
        *,
        vertices: Sequence[Hashable] | None = None,
        directed: bool = True,
    ) -> Self:
        """The graph of an adjacency matrix, with vertices 0, 1, ... unless they are given.

        None and infinity mean "no arc". So does 0 on the diagonal, and everywhere in a matrix
        that has no other way of saying so.
        """
        if hasattr(matrix, "tocoo") or hasattr(matrix, "iloc"):
            source: Any = matrix
            graph = cls(directed=directed)
            if hasattr(matrix, "tocoo"):
                graph._add_sparse(matrix, Budget(), vertices)
            else:
                graph._add_frame(matrix, Budget(), source.index if vertices is None else vertices)
            return graph
        rows = [list(row.tolist() if hasattr(row, "tolist") else row) for row in matrix]
        graph = cls(directed=directed)
        graph._add_matrix(rows, range(len(rows)) if vertices is None else vertices, Budget())
        return graph

    @property
    def vertices(self) -> list[Vertex]:
        return list(self._arcs)

    def edges(self) -> list[tuple[Vertex, Vertex, Any]]:
        """Each arc, or each undirected edge once, as `(u, v, weight)`."""
        rank = {vertex: number for number, vertex in enumerate(self._arcs)}
        return [
            (u, v, weight)
            for u, arcs in self._arcs.items()
            for v, weight in arcs.items()
            if self.directed or rank[u] <= rank[v]
        ]

    def successors(self, vertex: Vertex) -> Iterable[tuple[Vertex, Any]]:
        """The `(neighbour, weight)` pairs, as `ariane.search.astar` wants them."""
        return self[vertex].items()

    def add_vertex(self, vertex: Vertex) -> None:
        """Add a vertex, unless it is there."""
        try:
            self._arcs.setdefault(vertex, {})
        except TypeError:
            raise InputError(f"the vertex {brief(vertex)} is not hashable; use a tuple") from None

    def add_edge(self, u: Vertex, v: Vertex, weight: Any = 1) -> None:
        """Add an arc, or an edge if the graph is undirected, and its ends."""
        if not isinstance(weight, _NUMBERS) or weight != weight:
            raise InputError(
                f"the weight of the edge from {brief(u)} to {brief(v)} is {weight!r}, not a number"
            )
        try:
            arcs, back = self._arcs[u], self._arcs[v]
        except (KeyError, TypeError):
            self.add_vertex(u)
            self.add_vertex(v)
            arcs, back = self._arcs[u], self._arcs[v]
        if v not in arcs or weight < arcs[v]:
            arcs[v] = weight
            if not self.directed:
                back[u] = weight

    def __getitem__(self, vertex: Vertex) -> Mapping[Vertex, Any]:
        return self._arcs[vertex]

    def __iter__(self) -> Iterator[Vertex]:
        return iter(self._arcs)

    def __contains__(self, vertex: object) -> bool:
        return vertex in self._arcs

    def __len__(self) -> int:
        return len(self._arcs)

    def __repr__(self) -> str:
        kind = "directed" if self.directed else "undirected"
        return f"<{kind} Graph: {len(self)} vertices, {len(self.edges())} edges>"

    def _add_edges(self, edges: Iterable[Any]) -> None:
        for edge in edges:
            match edge:
                case (u, v):
                    self.add_edge(u, v)
                case (u, v, weight):
                    self.add_edge(u, v, _weight_in(weight))
                case _:
                    raise InputError(f"an edge is (u, v) or (u, v, weight), not {brief(edge)}")

    def _add_networkx(self, graph: Any, budget: Budget) -> None:
        for vertex in budget.paced(graph):
            self.add_vertex(vertex)
        if not graph.is_multigraph():
            for u, arcs in graph.adjacency():
                budget.check()
                self._add_arcs(u, {v: edge.get("weight", 1) for v, edge in arcs.items()})
            return
        for u, v, weight in budget.paced(graph.edges(data="weight", default=1)):
            self.add_edge(u, v, weight)
            if not graph.is_directed():
                self.add_edge(v, u, weight)

    def _add_edge_view(self, view: Any, budget: Budget) -> None:
        """A multigraph's view lists keys where weights would be, so its graph gives the weights."""
        graph, field = getattr(view, "_viewer", view)._graph, getattr(view, "_data", False)
        for u, v, *rest in budget.paced(view):
            weight = _weight_in(graph[u][v] if field is False else rest[-1])
            self.add_edge(u, v, 1 if weight is None else weight)
            if not graph.is_directed():
                self.add_edge(v, u, 1 if weight is None else weight)

    def _add_sparse(
        self, matrix: Any, budget: Budget, vertices: Sequence[Hashable] | None = None
    ) -> None:
        """Each stored entry is an arc, as in scipy.sparse.csgraph, but for a 0 on the diagonal."""
        if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
            raise InputError(f"the matrix of a graph is square, not {matrix.shape}")
        names = range(matrix.shape[0]) if vertices is None else vertices
        self._add_vertices(names, matrix.shape[0])
        entries = matrix.tocsr().tocoo(copy=True)
        entries.sum_duplicates()
        padded = matrix.format in ("bsr", "dia")
        arcs = zip(entries.row.tolist(), entries.col.tolist(), entries.data.tolist(), strict=True)
        for u, v, weight in budget.paced(arcs):
            if weight != math.inf and (weight or not (u == v or padded)):
                self.add_edge(names[u], names[v], weight)

    def _add_frame(self, frame: Any, budget: Budget, vertices: Any = None) -> None:
        """Columns are matched to rows by their labels, which `read_csv` may have made text."""
        side, top = ([str(label) for label in axis] for axis in (frame.index, frame.columns))
        if vertices is None and sorted(side) != sorted(top):
            raise InputError(
                "a DataFrame is a graph if its index and its columns hold the same vertices; for "
                "a table of edges, pass frame[[FROM, TO, WEIGHT]].itertuples(index=False)"
            )
        if vertices is None and len(side) in (2, 3) and side == [*"012"[: len(side)]]:
            raise InputError(
                "this DataFrame could be a matrix or a list of edges; "
                "pass Graph.from_matrix(frame) or frame.itertuples(index=False)"
            )
        if sorted(side) == sorted(top):
            place = {label: at for at, label in enumerate(top)}
            frame = frame.iloc[:, [place[label] for label in side]]
        rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
        others = [row[:at] + row[at + 1 :] for at, row in enumerate(rows)]
        if any(None in row for row in others) and any(0 in row for row in others):
            raise InputError(
                "with both NaN and 0, a 0 may mean no arc or an arc that costs nothing; "
                "pass frame.fillna(0), or frame.fillna(math.inf)"
            )
        self._add_matrix(rows, list(frame.index if vertices is None else vertices), budget)

    def _add_vertices(self, vertices: Sequence[Hashable], count: int) -> None:
        for vertex in vertices:
            self.add_vertex(vertex)
        if len(self) != count or len(vertices) != count:
            raise InputError(f"a matrix of {count} rows needs as many different vertices")

    def _add_adjacency(self, adjacency: Mapping[Any, Any], budget: Budget) -> None:
        for vertex in budget.paced(adjacency):
            self.add_vertex(vertex)
        for u, neighbours in adjacency.items():
            budget.check()
            if isinstance(neighbours, Mapping):
                self._add_arcs(u, neighbours)
            elif isinstance(neighbours, Iterable):
                # Sets of text have no lasting order, and answers must repeat from run to run.
                unordered = isinstance(neighbours, set | frozenset)
                for item in sorted(neighbours, key=repr) if unordered else neighbours:
                    self.add_edge(u, *(item if _is_weighted(item, u, adjacency) else [item]))
            else:
                raise InputError(
                    f"the neighbours of {brief(u)} must be a list or a dict, "
                    f"not {brief(neighbours)}"
                )

    def _add_arcs(self, u: Vertex, weights: Mapping[Vertex, Any]) -> None:
        """The first arcs out of `u`; in bulk when nothing about them needs a closer look."""
        kinds = set(map(type, weights.values()))
        plain = kinds <= {int} or (kinds == {float} and not math.isnan(sum(weights.values())))
        if self.directed and plain and weights.keys() <= self._arcs.keys():
            self._arcs[u] = dict(weights)
        else:
            for v, weight in weights.items():
                self.add_edge(u, v, _weight_in(weight))

    def _add_matrix(
        self, rows: list[list[Any]], vertices: Sequence[Hashable], budget: Budget
    ) -> None:
        self._add_vertices(vertices, len(rows))
        for number, row in enumerate(rows):
            if len(row) != len(rows):
                raise InputError(f"row {number} of the matrix has not {len(rows)} entries")
        absent: set[Any] = {None, math.inf}
        if all(absent.isdisjoint(row[:i] + row[i + 1 :]) for i, row in enumerate(rows)):
            absent.add(0)
        for u, row in zip(vertices, rows, strict=True):
            budget.check()
            arcs = {
                v: weight for v, weight in zip(vertices, row, strict=True) if weight not in absent
            }
            if arcs.get(u) == 0:
                del arcs[u]
            self._add_arcs(u, arcs)


def as_graph(data: GraphLike, directed: bool | None = None, budget: Budget | None = None) -> Graph:
    """`data` itself if it will do, to spare the copy. A `budget` that ends raises `Stopped`."""
    if isinstance(data, Graph) and directed in (None, data.directed):
        return data
    graph = Graph(directed=_is_directed(data) if directed is None else directed)
    graph._add(data, budget or Budget())
    return graph


def _refuse_matrix(rows: Any) -> None:
    """Three lists of three numbers, with a diagonal of zeros, would pass for three edges."""
    if not isinstance(rows, list) or len(rows) < 3:
        return
    if all(type(row) is list and len(row) == len(rows) for row in rows) and (
        len(rows) > 3 or all(row[at] == 0 for at, row in enumerate(rows))
    ):
        raise InputError(
            "this looks like a matrix; pass Graph.from_matrix(rows), or write edges as tuples"
        )


def _is_edge_view(data: Any) -> bool:
    """networkx's `G.edges` is a mapping too, from each edge to its attributes."""
    return hasattr(getattr(getattr(data, "_viewer", data), "_graph", None), "is_multigraph") and (
        "Edge" in type(data).__name__
    )


def _is_directed(data: Any) -> bool:
    if isinstance(data, Graph):
        return data.directed
    if _is_edge_view(data):
        data = getattr(data, "_viewer", data)._graph
    return bool(data.is_directed()) if hasattr(data, "is_multigraph") else True


def _weight_in(value: Any) -> Any:
    """networkx keeps an edge's weight among its attributes; a multigraph has them by key."""
    if type(value) in _NUMBERS or not isinstance(value, Mapping):
        return value
    if value and all(isinstance(edge, Mapping) for edge in value.values()):
        return min(edge.get("weight", 1) for edge in value.values())
    return value.get("weight", 1)


def _is_weighted(item: Any, owner: Vertex, adjacency: Mapping[Any, Any]) -> bool:
    """Is this a pair (neighbour, weight), rather than a neighbour such as the cell (0, 1)?"""
    if not (isinstance(item, tuple | list) and len(item) == 2 and isinstance(item[1], Number)):
        return False
    if isinstance(item, tuple) and isinstance(item[0], Hashable) and item in adjacency:
        return False
    return isinstance(item[0], tuple) or not isinstance(owner, tuple)
