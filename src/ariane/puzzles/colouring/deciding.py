"""Whether k colours are enough: greedily where that works, and by clause learning otherwise.

A colouring is a list with a colour from 1 for each vertex, or 0 while it has none.
"""

from collections import Counter
from heapq import heapify, heappop, heappush
from itertools import count

from ariane import sat
from ariane.base import Budget
from ariane.graphs.network import Network

_ORDERED_VERTICES = 60  # enough to bring in every colour, and the clauses stay short


def greedy(graph: Network, given: list[int], budget: Budget) -> list[int]:
    """Brélaz's DSATUR: the vertex that sees the most colours gets the least that it can take."""
    colours = list(given)
    seen = [{colours[v] for v in around} - {0} for around in graph.neighbours]

    def priority(vertex: int) -> tuple[int, int, int]:
        return -len(seen[vertex]), -len(graph.neighbours[vertex]), vertex

    waiting = [priority(vertex) for vertex, colour in enumerate(colours) if not colour]
    heapify(waiting)
    while waiting:
        vertex = heappop(waiting)[-1]
        if colours[vertex]:
            continue
        budget.visit()
        colour = colours[vertex] = next(c for c in count(1) if c not in seen[vertex])
        for other in graph.neighbours[vertex]:
            if not colours[other] and colour not in seen[other]:
                seen[other].add(colour)
                heappush(waiting, priority(other))
    return colours


def decide(
    graph: Network, k: int, given: list[int], clique: list[int], seed: int | None, budget: Budget
) -> list[int] | None:
    """A colouring with k colours, or None if there is none. Raises `Stopped` if it is cut short."""
    core, easy = _peeled(graph, k, given)
    order = connected_order(graph, core, [vertex for vertex in clique if vertex in core], budget)
    has = {vertex: range(k * i + 1, k * i + k + 1) for i, vertex in enumerate(order)}
    formula = sat.Formula()
    for vertex, literals in has.items():
        budget.check()
        formula.append([literals[given[vertex] - 1]] if given[vertex] else literals)
    for members in graph.covering_cliques(core, budget):
        for same_colour in zip(*map(has.__getitem__, members), strict=True):
            (formula.exactly_one if len(members) == k else formula.at_most_one)(same_colour)
    if not any(given):  # colours can be renamed, so each may wait until the one before is used
        for i, vertex in enumerate(order[: k + _ORDERED_VERTICES]):
            budget.check()
            for c in range(1, k):
                earlier = [has[other][c - 1] for other in order[c - 1 : i]]
                formula.append([-has[vertex][c], *earlier])
            formula.at_most_one(has[vertex])

    result = sat.solve(formula, variables=k * len(order), seed=seed, **budget.rest())
    budget.stats.add({"nodes": result.stats.nodes, "failures": result.stats.failures})
    if not result or result.solution is None:
        return None
    colours = list(given)
    for vertex, literals in has.items():
        true = (c for c, literal in enumerate(literals, 1) if result.solution[literal - 1] > 0)
        colours[vertex] = given[vertex] or next(true)
    for vertex in reversed(easy):
        taken = {colours[other] for other in graph.neighbours[vertex]}
        colours[vertex] = next(c for c in count(1) if c not in taken)
    return colours


def _peeled(graph: Network, k: int, given: list[int]) -> tuple[set[int], list[int]]:
    """The k-core, and the other vertices in the order of their removal.

    A vertex with fewer than k neighbours can be coloured last, so the search need not see it.
    """
    degrees = [len(around) for around in graph.neighbours]
    easy = [vertex for vertex, degree in enumerate(degrees) if degree < k and not given[vertex]]
    for vertex in easy:
        for other in sorted(graph.neighbours[vertex]):
            degrees[other] -= 1
            if degrees[other] == k - 1 and not given[other]:
                easy.append(other)
    return set(range(len(graph))).difference(easy), easy


def connected_order(
    graph: Network, vertices: set[int], first: list[int], budget: Budget
) -> list[int]:
    """After `first`, always the vertex with the most neighbours among those already listed."""
    links: Counter[int] = Counter()  # each vertex's neighbours among those listed
    waiting = [(0, -len(graph.neighbours[vertex]), vertex) for vertex in vertices]
    waiting += [(-len(graph), place, vertex) for place, vertex in enumerate(first)]
    heapify(waiting)
    order: dict[int, None] = {}
    while waiting:
        vertex = heappop(waiting)[-1]
        if vertex not in order:
            budget.check()
            order[vertex] = None
            for other in graph.neighbours[vertex] & vertices:
                links[other] += 1
                heappush(waiting, (-links[other], -len(graph.neighbours[other]), other))
    return list(order)
