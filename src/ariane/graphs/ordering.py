"""Topological orders: repeatedly take a vertex that has no predecessor left (Kahn, 1962)."""

from bisect import bisect_left, insort
from collections.abc import Generator, Iterable
from heapq import heappop, heappush
from typing import Unpack

from ariane.base import Budget, Count, Limits, Outcome, Phrase, Solutions, Status, Stopped, brief
from ariane.base.phrases import START
from ariane.base.solutions import count_of
from ariane.graphs.cycles import CycleResult, find_cycle
from ariane.graphs.graph import Graph, GraphLike, Vertex, as_graph
from ariane.view.reporting import Tree

_MOST_PREFIXES = 500_000
# With more vertices ready at once, the subsets of half of them are already too many.
_MOST_READY = 21
_MOST_BITS = 2**30  # in all the prefixes of one length


class Orders(Solutions[list[Vertex]]):
    """Topological orders. If there is none, `cycle` holds the reason."""

    cycle: list[Vertex] | None = None


def topological_order(graph: GraphLike, **limits: Unpack[Limits]) -> CycleResult[list[Vertex]]:
    """An order in which every arc points forwards; or `NONE`, with a `cycle`.

    Of the vertices that may come next, the one mentioned first does.

    >>> topological_order({"shirt": ["tie"], "tie": ["jacket"], "belt": ["jacket"]}).solution
    ['shirt', 'tie', 'belt', 'jacket']
    >>> topological_order([(1, 2), (2, 3), (3, 2)]).cycle
    [2, 3]
    """
    with Budget(**limits) as budget:
        try:
            graph = as_graph(graph, budget=budget)
            order = _first_order(graph, budget)
            cycle = _cycle_in(graph, budget) if len(order) < len(graph) else None
        except Stopped as stop:
            return CycleResult(Status.STOPPED, stats=budget.stats, reason=stop.reason)
    if cycle:
        return CycleResult(Status.NONE, stats=budget.stats, cycle=cycle)
    return CycleResult(Status.SOLVED, order, stats=budget.stats)


def topological_orders(
    graph: GraphLike, *, limit: int | None = None, **limits: Unpack[Limits]
) -> Orders:
    """Every topological order, lazily, starting with that of `topological_order`.

    >>> list(topological_orders([(1, 2), (1, 3)]))
    [[1, 2, 3], [1, 3, 2]]
    """
    budget = Budget(**limits)
    cycle = stopped = None
    try:
        with budget:
            graph = as_graph(graph, budget=budget)
            cycle = _cycle_in(graph, budget)
    except Stopped as stop:
        stopped = stop

    def search() -> Generator[list[Vertex], None, None]:
        if stopped:
            raise stopped
        if not cycle:
            yield from _each_order(as_graph(graph), budget)

    orders = Orders(search(), budget, limit)
    orders.cycle = cycle
    return orders


def count_topological_orders(
    graph: GraphLike, *, limit: int | None = None, **limits: Unpack[Limits]
) -> Count:
    """How many orders there are. Beginnings that hold the same vertices are counted together.

    >>> count_topological_orders({vertex: [] for vertex in range(12)})
    479001600
    """
    with Budget(**limits) as budget:
        graph = as_graph(graph, budget=budget)
        if limit is None and budget.trace is None:
            count = _count_by_prefixes(graph, budget)
            if count is not None:
                return Count(count, budget.stats)
        listed = count_of(topological_orders(graph, limit=limit, **budget.rest()))
        budget.stats.add(listed.stats)
    return Count(listed, budget.stats)


def _numbered(graph: Graph, budget: Budget) -> tuple[list[list[int]], list[int]]:
    """For each vertex by number, its successors and how many predecessors it has."""
    numbers = {vertex: number for number, vertex in enumerate(budget.paced(graph))}
    heads = [[numbers[v] for v in graph[u]] for u in budget.paced(graph)]
    arrivals = [0] * len(graph)
    for successors in budget.paced(heads):
        for v in successors:
            arrivals[v] += 1
    return heads, arrivals


def _cycle_in(graph: Graph, budget: Budget) -> list[Vertex] | None:
    def successors(vertex: Vertex) -> Iterable[Vertex]:
        budget.check()
        return graph[vertex]

    return find_cycle(graph, successors)


def _first_order(graph: Graph, budget: Budget) -> list[Vertex]:
    """The first topological order, without the vertices that are on a cycle or after one."""
    vertices = graph.vertices
    heads, waiting = _numbered(graph, budget)
    tree = Tree.begin(budget.trace, "backtrack", "topological_order")
    node = None
    if tree:
        table = {"vertices": list(map(brief, vertices)), "successors": heads}
        node = tree.add(None, START, None, counted=False, _table=table)
    ready = [u for u, count in enumerate(waiting) if not count]
    order = []
    while ready:
        budget.visit()
        u = heappop(ready)
        order.append(vertices[u])
        node = tree.add(node, brief(vertices[u]), None, _table=u) if tree else None
        for v in heads[u]:
            waiting[v] -= 1
            if not waiting[v]:
                heappush(ready, v)
    if tree and len(order) < len(graph):
        tree.mark(node, Outcome.FAILURE, reason=Phrase("every vertex left has a predecessor"))
    elif tree:
        tree.mark(node, Outcome.SOLUTION)
    return order


def _each_order(graph: Graph, budget: Budget) -> Generator[list[Vertex], None, None]:
    vertices = graph.vertices
    heads, waiting = _numbered(graph, budget)
    tree = Tree.begin(budget.trace, "backtrack", "topological_orders")
    nodes = [tree.add(None, START, None, counted=False) if tree else None]
    ready = [u for u, count in enumerate(waiting) if not count]
    order: list[int] = []
    choice = 0  # the place in `ready` of the next vertex to try
    while True:
        if choice < len(ready):
            budget.visit()
            u = ready.pop(choice)
            order.append(u)
            nodes.append(tree.add(nodes[-1], brief(vertices[u]), None) if tree else None)
            for v in heads[u]:
                waiting[v] -= 1
                if not waiting[v]:
                    insort(ready, v)
            choice = 0
            continue
        if len(order) == len(vertices):
            if tree:
                tree.mark(nodes[-1], Outcome.SOLUTION)
            yield [vertices[u] for u in order]
        if not order:
            return
        u = order.pop()
        nodes.pop()
        for v in heads[u]:
            if not waiting[v]:
                del ready[bisect_left(ready, v)]
            waiting[v] += 1
        insort(ready, u)
        choice = bisect_left(ready, u) + 1


def _count_by_prefixes(graph: Graph, budget: Budget) -> int | None:
    """Count by dynamic programming over prefixes, as bit masks. None if they are too many."""
    heads, waiting = _numbered(graph, budget)
    tails: list[list[int]] = [[] for _ in budget.paced(heads)]
    for u, successors in enumerate(budget.paced(heads)):
        for v in successors:
            tails[v].append(u)
    most = min(_MOST_PREFIXES, _MOST_BITS // (1 + len(graph)))
    ways = {0: 1}
    ready = {0: tuple(u for u, count in enumerate(waiting) if not count)}
    for _ in graph:
        shorter, ways, choices, ready = ways, {}, ready, {}
        for taken, count in shorter.items():
            budget.visit()
            others = choices[taken]
            if len(others) > _MOST_READY or len(ways) > most:
                return None
            for at, u in enumerate(others):
                longer = taken | 1 << u
                if longer not in ways:
                    freed = (v for v in heads[u] if all(longer >> w & 1 for w in tails[v]))
                    ways[longer], ready[longer] = 0, (*others[:at], *others[at + 1 :], *freed)
                ways[longer] += count
    return sum(ways.values())
