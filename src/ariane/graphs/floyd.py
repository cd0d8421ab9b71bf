"""Floyd-Warshall: the cheapest paths between all pairs, one intermediate vertex at a time.

After round k, each entry is the cheapest path whose inner vertices are among the first k.
"""

from array import array
from collections.abc import Callable, Iterable, MutableSequence, Sequence
from fractions import Fraction
from functools import partial
from itertools import islice
from math import inf
from typing import Any, NamedTuple, Unpack

from ariane._core import floyd as kernel
from ariane.base import Budget, InputError, Limits, Phrase, Status, Stopped, brief
from ariane.graphs.cycles import CycleResult
from ariane.graphs.graph import Graph, GraphLike, Vertex, as_graph
from ariane.view import Board, Cell
from ariane.view.reporting import Tree

MOST_VERTICES = 10_000
_MOST_DRAWN = 30
_EXACT_IN_A_FLOAT = 2**53
_BATCH = 50_000  # edges loaded between two checks of the limits


class AllPairs:
    """The cheapest paths between all pairs. Matrices follow the order of `vertices`."""

    vertices: list[Vertex]

    def __init__(
        self, vertices: list[Vertex], costs: Sequence[Any], before: Sequence[int], kind: Any
    ) -> None:
        self.vertices = vertices
        self._numbers = {vertex: number for number, vertex in enumerate(vertices)}
        self._costs = costs
        self._before = before
        self._kind = kind

    def distance(self, u: Vertex, v: Vertex) -> Any:
        """The least cost from u to v; infinite if there is no path."""
        return self._shown(self._costs[self._number(u) * len(self.vertices) + self._number(v)])

    def predecessor(self, u: Vertex, v: Vertex) -> Vertex | None:
        """The vertex before v on a cheapest path from u; u for u itself; None without a path."""
        i, j = self._number(u), self._number(v)
        return None if self.distance(u, v) == inf else self.vertices[self._previous(i, j)]

    def path(self, u: Vertex, v: Vertex) -> list[Vertex] | None:
        """A cheapest path, both ends included, or None."""
        if self.distance(u, v) == inf:
            return None
        return [u] if u == v else [*self._leading_to(self._number(u), self._number(v)), v]

    @property
    def distances(self) -> list[list[Any]]:
        n = len(self.vertices)
        return [list(map(self._shown, self._costs[i * n : (i + 1) * n])) for i in range(n)]

    @property
    def predecessors(self) -> list[list[Vertex | None]]:
        n = len(self.vertices)
        entries = zip(self._costs, self._before, strict=True)
        flat = [None if cost == inf else self.vertices[before] for cost, before in entries]
        return [flat[i * n : (i + 1) * n] for i in range(n)]

    def _leading_to(self, i: int, j: int) -> list[Vertex]:
        """The path from i to j, without j; a cycle if they are the same."""
        walk = [self._previous(i, j)]
        while walk[-1] != i:
            if len(walk) > len(self.vertices):
                raise InputError("rounding has tied a path in a loop; use integers or fractions")
            walk.append(self._previous(i, walk[-1]))
        return [self.vertices[number] for number in reversed(walk)]

    def _previous(self, i: int, j: int) -> int:
        return self._before[i * len(self.vertices) + j]

    def _shown(self, cost: Any) -> Any:
        return cost if cost == inf or self._kind is None else self._kind(cost)

    def _number(self, vertex: Vertex) -> int:
        try:
            return self._numbers[vertex]
        except (KeyError, TypeError):
            raise InputError(f"the graph has no vertex {brief(vertex)}") from None

    def __repr__(self) -> str:
        return f"<AllPairs of {len(self.vertices)} vertices>"


def floyd_warshall(graph: GraphLike, **limits: Unpack[Limits]) -> CycleResult[AllPairs]:
    """The cheapest paths between all pairs, `OPTIMAL`; or `NONE`, with a negative `cycle`.

    Weights may be negative. Integers and fractions stay exact. Over 10,000 vertices, or a weight
    of minus infinity, raises `InputError`.

    >>> paths = floyd_warshall([("a", "b", 3), ("b", "c", -1), ("a", "c", 4)]).solution
    >>> paths.distance("a", "c"), paths.path("a", "c"), paths.path("c", "a")
    (2, ['a', 'b', 'c'], None)
    >>> floyd_warshall([("a", "b", 3), ("b", "a", -4)]).cycle
    ['b', 'a']
    """
    with Budget(**limits) as budget:
        try:
            matrix = _in_bulk(graph, budget)
            if matrix is None:
                graph = as_graph(graph, budget=budget)
                matrix = _in_floats(graph, budget) or _exact(graph, budget)
            paths, cycle = _solve(matrix, budget)
            if cycle and matrix.kind is float:
                graph = as_graph(graph, budget=budget)
                if not _is_negative(graph, cycle):
                    # In floats, 0.3 - 0.1 - 0.2 is negative; take the weights as they were written.
                    matrix = _exact(_as_written(graph, budget), budget)
                    paths, cycle = _solve(matrix._replace(kind=float), budget)
        except Stopped as stop:
            return CycleResult(Status.STOPPED, stats=budget.stats, reason=stop.reason)
    if cycle:
        return CycleResult(Status.NONE, stats=budget.stats, cycle=cycle)
    return CycleResult(Status.OPTIMAL, paths, stats=budget.stats)


class _Matrix(NamedTuple):
    """The weights row after row: an array of floats that stand for numbers of `kind`, or a list."""

    vertices: list[Vertex]
    costs: Any
    kind: Any


def _in_bulk(data: Any, budget: Budget) -> _Matrix | None:
    """The usual forms of a graph, without a copy into a `Graph`; None for any other."""
    if type(data) is list and len(data) > 3:  # three rows may be a matrix
        return _from_edges(data, budget)
    if hasattr(data, "is_multigraph") and not data.is_multigraph():
        data = dict(data.adjacency())
    if isinstance(data, dict) and all(type(arcs) is dict for arcs in data.values()):
        return _in_floats(data, budget)
    return _from_array(data)


def _from_edges(edges: list[Any], budget: Budget) -> _Matrix | None:
    ends: dict[Vertex, None] = {}
    batches = []
    for at in range(0, len(edges), _BATCH):
        budget.check()
        batches.append(edges[at : at + _BATCH])
        try:
            if not kernel.collect_ends(batches[-1], ends):
                return None
        except TypeError:  # an unhashable vertex, which `Graph` will name
            return None
    return _loaded(list(ends), (partial(kernel.load_edges, batch) for batch in batches), budget)


def _from_array(data: Any) -> _Matrix | None:
    """A NumPy matrix of ordinary numbers, read as `Graph` reads it but in bulk."""
    n = len(data) if getattr(data, "ndim", None) == 2 else 0
    plain = type(data).__name__ == "ndarray" and data.dtype.kind in "fiu"
    if not (plain and 3 < n <= MOST_VERTICES and data.shape == (n, n) and data.min() > -inf):
        return None
    kind = float if data.dtype.kind == "f" else int
    weights = data.astype("d")
    if kind is int and 2 * n * abs(weights).max() >= _EXACT_IN_A_FLOAT:
        return None
    absent = weights == inf
    if absent.sum() == absent.diagonal().sum():
        weights[weights == 0] = inf
    return _Matrix(list(range(n)), array("d", weights.tobytes()), kind)


def _in_floats(graph: Graph | dict[Any, Any], budget: Budget) -> _Matrix | None:
    return _loaded(list(graph), (partial(kernel.load_row, u, graph[u]) for u in graph), budget)


def _loaded(
    vertices: list[Vertex], loaders: Iterable[Callable[..., Any]], budget: Budget
) -> _Matrix | None:
    """The matrix that the kernel's `loaders` fill. None if floats cannot stand for the weights."""
    n = len(vertices)
    if n > MOST_VERTICES:
        raise InputError(
            f"the graph has {n:,} vertices, and all pairs are limited to {MOST_VERTICES:,}; "
            "search for the paths that you need one by one"
        )
    columns = {vertex: column for column, vertex in enumerate(vertices)}
    costs = array("d")
    for _ in budget.paced(vertices):
        costs += array("d", [inf]) * n
    kind: type = int
    heaviest = 0.0
    for load in loaders:
        budget.check()
        if not (loaded := load(columns, costs)):
            return None
        has_floats, largest = loaded
        kind = float if has_floats else kind
        heaviest = max(heaviest, largest)
    exact = kind is float or 2 * n * heaviest < _EXACT_IN_A_FLOAT
    return _Matrix(vertices, costs, kind) if exact else None


def _exact(graph: Graph, budget: Budget) -> _Matrix:
    costs: list[Any] = []
    for u in graph:
        budget.check()
        if -inf in graph[u].values():
            raise InputError(f"an arc from {brief(u)} has a weight of minus infinity")
        costs += (graph[u].get(v, inf) for v in graph)
    return _Matrix(graph.vertices, costs, None)


def _solve(matrix: _Matrix, budget: Budget) -> tuple[AllPairs, list[Vertex] | None]:
    vertices, costs, kind = matrix
    n = len(vertices)
    before = array("i")
    for i in range(n):
        budget.check()
        costs[i * n + i] = min(0, costs[i * n + i])
        before += array("i", [i]) * n
    if n and isinstance(costs, array) and budget.trace is None:
        rounds = kernel.run(n, costs, before, budget)
        budget.stats.nodes += rounds
    else:
        rounds = _rounds(vertices, costs, before, budget)
    paths = AllPairs(vertices, costs, before, kind)
    if rounds == n:
        return paths, None
    budget.check()
    if costs[rounds * n + rounds] >= 0:
        raise budget.stopped()
    return paths, paths._leading_to(rounds, rounds)


def _rounds(
    vertices: list[Vertex], costs: MutableSequence[Any], before: "array[int]", budget: Budget
) -> int:
    """What the kernel does, for any numbers. It ends at a vertex that closes a negative cycle."""
    n = len(vertices)
    tree = Tree.begin(budget.trace, "backtrack", "floyd_warshall", partial(_drawn, vertices))
    pictured = tree is not None and n <= _MOST_DRAWN
    node = None
    table: dict[str, Any] = {"most_vertices": _MOST_DRAWN}
    if pictured:
        table = {"vertices": list(map(brief, vertices)), "start": _matrices(costs, before)}
    for k in range(n):
        if costs[k * n + k] < 0:
            return k
        budget.visit()
        onwards = [(j, cost) for j, cost in enumerate(costs[k * n : (k + 1) * n]) if cost != inf]
        improved, older = 0, tuple(costs) if pictured else ()
        for i in range(n):
            budget.check()
            if (first := costs[i * n + k]) != inf:
                for j, second in onwards:
                    if first + second < costs[i * n + j]:
                        costs[i * n + j] = first + second
                        before[i * n + j] = before[k * n + j]
                        improved += 1
        if tree:
            state = (older, tuple(costs)) if pictured else None
            table = table | {"after": _matrices(costs, before)} if pictured else table
            label = Phrase("through {}", brief(vertices[k]))
            node, table = tree.add(node, label, state, improved=improved, _table=table), {}
    return n


def _matrices(costs: Sequence[Any], before: Sequence[int]) -> list[list[Any]]:
    """The distances and predecessors, as the table of steps shows them."""
    return [list(map(_text, costs)), list(before)]


def _text(cost: Any) -> str:
    return "∞" if cost == inf else f"{cost:.15g}" if isinstance(cost, float) else str(cost)


def _drawn(vertices: list[Vertex], state: tuple[Sequence[Any], Sequence[Any]]) -> Board:
    """The distances after a round; those that it improved are in focus."""
    cells = (
        Cell(_text(new), "focus" if new != old else "") for old, new in zip(*state, strict=True)
    )
    names = [Cell(brief(vertex), "given") for vertex in vertices]
    return Board([[Cell(), *names], *([name, *islice(cells, len(names))] for name in names)])


def _is_negative(graph: Graph, cycle: list[Vertex]) -> bool:
    arcs = zip(cycle, cycle[1:] + cycle[:1], strict=True)
    return sum(Fraction(str(graph[u][v])) for u, v in arcs) < 0


def _as_written(graph: Graph, budget: Budget) -> Graph:
    arcs = {}
    for u in graph:
        budget.check()
        arcs[u] = {v: Fraction(str(weight)) for v, weight in graph[u].items() if weight != inf}
    return as_graph(arcs, budget=budget)
