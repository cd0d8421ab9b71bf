"""Cycles: finding one in a directed graph, and a basis of them all in an undirected one."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import TypeVar, Unpack

from ariane.base import Budget, Limits, Outcome, Result, Status, Stopped, brief
from ariane.graphs.graph import Graph, GraphLike, Vertex, as_graph
from ariane.view.reporting import Tree

S = TypeVar("S")

_MOST_NAMED = 30
_SHORT_CYCLE = 16
_ARCS_FOR_A_SHORT_CUT = 200


@dataclass(frozen=True)
class CycleResult(Result[S]):
    """A result that is `NONE` because of a `cycle`: its vertices in order, each once."""

    cycle: list[Vertex] | None = None


@dataclass(frozen=True)
class CycleCover(Result[list[list[Vertex]]]):
    """The cycles are the `solution`; the `bridges` are the edges that lie on no cycle."""

    bridges: list[tuple[Vertex, Vertex]] = field(default_factory=list)


def cycle_cover(graph: GraphLike, **limits: Unpack[Limits]) -> CycleCover:
    """Independent simple cycles that together cover every edge except the bridges.

    Directions are ignored, and parallel edges count as one. There are edges - vertices + components
    cycles, a basis: each closes a breadth-first spanning forest with one of the other edges,
    or takes a short cut by edges that are already covered. A cycle lists its vertices once each.

    >>> cover = cycle_cover([(1, 2), (2, 3), (3, 1), (3, 4)])
    >>> cover.solution, cover.bridges
    ([[1, 2, 3]], [(3, 4)])
    """
    budget = Budget(**limits)
    tree = Tree.begin(budget.trace, "backtrack", "cycle_cover")
    parents: dict[Vertex, Vertex] = {}
    depths: dict[Vertex, int] = {}
    done: set[Vertex] = set()
    cycles = []
    with budget:
        try:
            graph = as_graph(graph, directed=False, budget=budget)
            for root in graph:
                if root in depths:
                    continue
                depths[root] = 0
                queue = deque([(root, tree.add(None, brief(root), root) if tree else None)])
                while queue:
                    u, node = queue.popleft()
                    budget.visit()
                    for v in graph[u]:
                        if v in done:
                            continue
                        if v not in depths:
                            parents[v], depths[v] = u, depths[u] + 1
                            queue.append((v, tree.add(node, brief(v), v) if tree else None))
                            continue
                        budget.check()
                        cycles.append(
                            _closed_by(u, v, parents, depths, _SHORT_CYCLE)
                            or _short_cut(u, v, graph, done)
                            or _closed_by(u, v, parents, depths, len(graph) + 1)
                        )
                        if tree:
                            child = tree.add(node, brief(v), v, counted=False)
                            tree.mark(child, Outcome.SOLUTION, cycle=cycle_text(cycles[-1]))
                    done.add(u)
            for cycle in cycles:
                budget.check()
                for u, v in pairwise([*cycle, cycle[0]]):
                    if depths[u] != depths[v]:
                        upper, lower = (u, v) if depths[u] < depths[v] else (v, u)
                        if lower in parents and parents[lower] == upper:
                            del parents[lower]
        except Stopped as stop:
            return CycleCover(Status.STOPPED, stats=budget.stats, reason=stop.reason)
    bridges = [(u, v) for v, u in parents.items()]
    return CycleCover(Status.SOLVED, cycles, stats=budget.stats, bridges=bridges)


def _closed_by(
    u: Vertex, v: Vertex, parents: dict[Vertex, Vertex], depths: dict[Vertex, int], longest: int
) -> list[Vertex]:
    """From the nearest common ancestor down to u, and from v back up; empty if too long."""
    left, right = [u], [v]
    while left[-1] != right[-1]:
        if len(left) + len(right) > longest:
            return []
        deeper = left if depths[left[-1]] >= depths[right[-1]] else right
        deeper.append(parents[deeper[-1]])
    return left[::-1] + right[:-1]


def _short_cut(u: Vertex, v: Vertex, graph: Graph, done: set[Vertex]) -> list[Vertex]:
    """A way from u to v through vertices whose edges have all been met; empty if none is near.

    In a long strip, cycles that follow the forest would add up to a quadratic length.
    """
    before, reached = {v: v}, [v]
    arcs = ((a, b) for a in reached for b in graph[a])
    for a, b in islice(arcs, _ARCS_FOR_A_SHORT_CUT):
        if b == u and a != v:
            way = [u, a]
            while way[-1] != v:
                way.append(before[way[-1]])
            return way
        if b in done and b not in before:
            before[b] = a
            reached.append(b)
    return []


def find_cycle(vertices: Iterable[S], successors: Callable[[S], Iterable[S]]) -> list[S] | None:
    """A directed cycle, if there is one: a depth-first walk meets its own path."""
    done = set()
    path: dict[S, None] = {}
    stack = [iter(vertices)]
    while stack:
        for vertex in stack[-1]:
            if vertex in path:
                walk = list(path)
                return walk[walk.index(vertex) :]
            if vertex not in done:
                path[vertex] = None
                stack.append(iter(successors(vertex)))
                break
        else:
            stack.pop()
            if path:
                done.add(path.popitem()[0])
    return None


def cycle_text(cycle: Sequence[Vertex]) -> str:
    names = [brief(vertex) for vertex in cycle[:_MOST_NAMED]]
    if len(cycle) > _MOST_NAMED:
        names.append(f"({len(cycle) - _MOST_NAMED:,} more)")
    return " -> ".join([*names, names[0]])
