"""Floyd-Warshall at sizes around its vectors and blocks, beside the triple loop."""

from math import inf

from ariane import graphs
from fuzz.kernels import both_ways

CASES = 40


def make(chance):
    size = chance.choice([1, 2, 7, 8, 9, 15, 16, 17, 24, 33])
    weights = chance.choice([[0, 1, 2], [1, 50, 2**45], [-1, 5, 9, 20], [0.1, 0.7, 1e300, inf]])
    arcs = range(chance.randint(1, 4 * size))
    return [[*chance.choices(range(size), k=2), chance.choice(weights)] for _ in arcs]


def triple_loop(vertices, arcs):
    costs = {u: {v: 0 if u == v else inf for v in vertices} for u in vertices}
    for u, v, weight in arcs:
        costs[u][v] = min(costs[u][v], weight)
    for k in vertices:
        for u in vertices:
            costs[u] = {v: min(costs[u][v], costs[u][k] + costs[k][v]) for v in vertices}
    if all(costs[u][u] == 0 for u in vertices):
        return [list(row.values()) for row in costs.values()]
    return None


def tables(graph):
    pairs = graphs.floyd_warshall(graph).solution
    return (pairs.distances, pairs.predecessors) if pairs else (None, None)


def check(arcs):
    graph = graphs.Graph(arcs)
    for given in (arcs, graph):
        assert both_ways(tables, given)[0] == triple_loop(graph.vertices, arcs)
