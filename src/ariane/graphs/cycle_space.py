"""All the simple cycles of an undirected graph, and the best choices among them.

A set of edges is an integer with a bit for each edge.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias, Unpack

from ariane.base import Budget, InputError, Limits, Outcome, Solutions, Status, Stopped
from ariane.graphs.cycles import CycleCover, cycle_cover, cycle_text
from ariane.graphs.graph import GraphLike, Vertex, as_graph
from ariane.view.reporting import Tree

Cycle: TypeAlias = list[Vertex]
Adjacency: TypeAlias = dict[Vertex, dict[Vertex, int]]  # the number of each edge, from both ends

MOST_EDGES = 5000
MOST_CANDIDATES = 200_000


def simple_cycles(
    graph: GraphLike, *, limit: int | None = None, **limits: Unpack[Limits]
) -> Solutions[Cycle]:
    """Every cycle that repeats no vertex, lazily and once each. Directions are ignored.

    >>> list(simple_cycles([(1, 2), (2, 3), (3, 1), (3, 4), (4, 1)]))
    [[1, 2, 3], [1, 2, 3, 4], [1, 3, 4]]
    """
    budget = Budget(**limits)

    def search() -> Generator[Cycle, None, None]:
        _, edges = _without_bridges(graph, budget)
        yield from _reported(_all_cycles(edges, budget), "simple_cycles", budget)

    return Solutions(search(), budget, limit)


def shortest_cycle_basis(graph: GraphLike, **limits: Unpack[Limits]) -> CycleCover:
    """As `cycle_cover`, with the fewest edges in all: that total is the `cost` (Horton, 1987).

    >>> shortest_cycle_basis([(1, 2), (2, 3), (3, 1), (3, 4), (4, 1)]).cost
    6
    """
    return _best(graph, _shortest_basis, lambda cycles: sum(map(len, cycles)), Budget(**limits))


def fewest_covering_cycles(graph: GraphLike, **limits: Unpack[Limits]) -> CycleCover:
    """The fewest simple cycles that hold every edge but the bridges. It takes exponential time.

    >>> fewest_covering_cycles([(1, 2), (2, 3), (3, 1), (3, 4), (4, 1)]).cost
    2
    """
    return _best(graph, _fewest, len, Budget(**limits))


def _best(
    graph: GraphLike,
    choose: Callable[[list[Cycle], Adjacency, Budget], list[Cycle]],
    cost_of: Callable[[list[Cycle]], int],
    budget: Budget,
) -> CycleCover:
    try:
        with budget:
            cover, edges = _without_bridges(graph, budget)
            if len(set().union(*(around.values() for around in edges.values()))) > MOST_EDGES:
                raise InputError(
                    f"more than {MOST_EDGES:,} edges lie on cycles, which is the limit"
                )
            cycles = choose(cover.solution or [], edges, budget)
            cost = cost_of(list(_reported(iter(cycles), "cycle_cover", budget)))
    except Stopped as stop:
        return CycleCover(Status.STOPPED, stats=budget.stats, reason=stop.reason)
    best = replace(cover, status=Status.OPTIMAL, solution=cycles, stats=budget.stats)
    return replace(best, cost=cost, bound=cost)


def _without_bridges(graph: GraphLike, budget: Budget) -> tuple[CycleCover, Adjacency]:
    graph = as_graph(graph, directed=False, budget=budget)
    cover = cycle_cover(graph, timeout=budget.rest()["timeout"], cancel=budget.cancel)
    if cover.solution is None:
        raise budget.stopped()
    bridges = set(map(frozenset, cover.bridges))
    edges: Adjacency = {vertex: {} for vertex in graph}
    kept = ((u, v) for u, v, _ in budget.paced(graph.edges()) if frozenset((u, v)) not in bridges)
    for number, (u, v) in enumerate(kept):
        edges[u][v] = edges[v][u] = number
    return cover, edges


def _reported(cycles: Iterator[Cycle], method: str, budget: Budget) -> Iterator[Cycle]:
    tree = Tree.begin(budget.trace, "backtrack", method)
    for cycle in cycles:
        if tree:
            tree.mark(tree.add(None, cycle_text(cycle), None, counted=False), Outcome.SOLUTION)
        yield cycle


def _all_cycles(edges: Adjacency, budget: Budget) -> Iterator[Cycle]:
    """List the cycles through an edge, then delete it, and whatever that leaves dangling."""
    left = {vertex: dict(around) for vertex, around in edges.items()}
    for u, around in left.items():
        while around:
            v = next(iter(around))
            del around[v]
            left[v].pop(u, None)
            yield from [[u]] if u == v else _ways_back(left, u, v, budget)
            for end in (u, v):
                while len(left[end]) == 1 and end not in left[end]:
                    following, _ = left[end].popitem()
                    del left[following][end]
                    end = following


def _ways_back(edges: Adjacency, home: Vertex, first: Vertex, budget: Budget) -> Iterator[Cycle]:
    """Johnson (1975): a vertex that led nowhere stays blocked until a neighbour is freed."""
    path, blocked = [home, first], {first}
    waiting: dict[Vertex, set[Vertex]] = defaultdict(set)
    stack, fruitful = [iter(edges[first])], [False]
    while stack:
        for vertex in stack[-1]:
            if vertex == home:
                fruitful[-1] = True
                yield list(path)
            elif vertex not in blocked:
                budget.visit()
                path.append(vertex)
                blocked.add(vertex)
                stack.append(iter(edges[vertex]))
                fruitful.append(False)
                break
        else:
            stack.pop()
            vertex = path.pop()
            if fruitful.pop():
                fruitful[-1:] = [True]
                for freed in (freeing := [vertex]):
                    if freed in blocked:
                        blocked.remove(freed)
                        freeing += waiting.pop(freed, ())
            else:
                for neighbour in edges[vertex]:
                    waiting[neighbour].add(vertex)


def _by_edges(cycles: Iterator[Cycle], edges: Adjacency, budget: Budget) -> dict[int, Cycle]:
    candidates: dict[int, Cycle] = {}
    for cycle in cycles:
        budget.check()
        bits = sum(1 << edges[u][v] for u, v in pairwise([*cycle, cycle[0]]))
        candidates.setdefault(bits, cycle)
        if len(candidates) > MOST_CANDIDATES:
            raise InputError(f"there are more than {MOST_CANDIDATES:,} cycles to choose from")
    return candidates


def _shortest_basis(basis: list[Cycle], edges: Adjacency, budget: Budget) -> list[Cycle]:
    """Take the shortest candidates first, unless they are sums of those already taken.

    Long candidates are many, so the length allowed starts low and doubles.
    """
    # A cycle has a vertex of degree 3 or more, unless it stands alone, and so is in any basis.
    roots = dict.fromkeys([v for v in edges if len(edges[v]) > 2] + [cycle[0] for cycle in basis])
    chosen: list[Cycle] = []
    reduced: dict[int, int] = {}
    longest = 2
    while len(chosen) < len(basis):
        longest *= 2
        cycles = (c for root in roots for c in _closing_a_tree(edges, root, longest, budget))
        candidates = _by_edges(cycles, edges, budget)
        for bits in sorted(candidates, key=int.bit_count):
            budget.visit()
            rest = bits
            while rest.bit_length() in reduced:
                rest ^= reduced[rest.bit_length()]
            if rest:
                reduced[rest.bit_length()] = rest
                chosen.append(candidates[bits])
    return chosen


def _closing_a_tree(
    edges: Adjacency, root: Vertex, longest: int, budget: Budget
) -> Iterator[Cycle]:
    """The cycles made of two shortest paths from `root`, and an edge between their ends."""
    parents, depths, branches = {root: root}, {root: 0}, {root: root}

    def upwards(vertex: Vertex) -> Iterator[Vertex]:
        while vertex != root:
            yield vertex
            vertex = parents[vertex]

    if root in edges[root]:
        yield [root]
    for u in (reached := [root]):
        budget.visit()
        if 2 * depths[u] >= longest:
            return
        for v in edges[u]:
            if v not in depths:
                parents[v], depths[v] = u, depths[u] + 1
                branches[v] = v if u == root else branches[u]
                reached.append(v)
            elif depths[v] >= depths[u] and branches[u] != branches[v]:
                yield [root, *reversed(list(upwards(u))), *upwards(v)]


def _fewest(basis: list[Cycle], edges: Adjacency, budget: Budget) -> list[Cycle]:
    """Parts that share no cycle are covered one by one."""
    cycles = _by_edges(_all_cycles(edges, budget), edges, budget)
    parts: list[int] = []
    for bits in _by_edges(iter(basis), edges, budget):
        budget.check()
        joined = sum(part for part in parts if part & bits)
        parts = [part for part in parts if not part & bits] + [joined | bits]
    covers = (_set_cover(part, [c for c in cycles if c & part], budget) for part in parts)
    return [cycles[bits] for cover in covers for bits in cover]


def _set_cover(everything: int, sets: list[int], budget: Budget) -> tuple[int, ...]:
    """Iterative deepening. Some set must hold the first element that is still missing."""
    sets.sort(key=int.bit_count)
    largest, allowed = sets[-1].bit_count(), 0
    while True:
        allowed += 1
        stack: list[tuple[int, tuple[int, ...]]] = [(everything, ())]
        while stack:
            budget.visit()
            missing, chosen = stack.pop()
            if not missing:
                return chosen
            room, first = (allowed - len(chosen) - 1) * largest, missing & -missing
            useful = {missing & ~bits: bits for bits in sets if bits & first}
            stack += [
                (rest, (*chosen, b)) for rest, b in useful.items() if rest.bit_count() <= room
            ]
