"""Floyd-Warshall with predecessors, on 500 vertices with random weights. ariane's time includes
converting the graph, while SciPy always gets an array.
"""

import numpy as np

from ariane import graphs
from benchmarks.harness import Bench
from benchmarks.results import Group

PEERS = ("scipy",)
FLOYD = Group("Floyd-Warshall", "SciPy", goal=2, each=True)
SIZE = 500


def run(bench: Bench) -> None:
    for density in bench.size((1, 0.05), (0.05,)):
        chance = np.random.default_rng(1)
        matrix = chance.uniform(1, 100, (SIZE, SIZE)) * (chance.random((SIZE, SIZE)) < density)
        np.fill_diagonal(matrix, 0)
        for form, graph in _forms(matrix):
            _race(bench, f"{density:.0%} of the arcs, as {form}", graph, matrix)


def _forms(matrix):
    import networkx as nx

    yield "an array", matrix
    arcs = {u: {v: w for v, w in enumerate(row) if w} for u, row in enumerate(matrix.tolist())}
    yield "a dict", arcs
    edges = [(u, v, weight) for u in arcs for v, weight in arcs[u].items()]
    yield "a list of edges", edges
    yield "a networkx graph", nx.DiGraph((u, v, {"weight": weight}) for u, v, weight in edges)


def _race(bench, name, graph, matrix):
    def ours():
        paths = graphs.floyd_warshall(graph).solution
        return [round(paths.distance(v, 0), 6) for v in range(SIZE)]

    def scipy():
        from scipy.sparse.csgraph import floyd_warshall

        distances, _ = floyd_warshall(matrix, return_predecessors=True)
        return [round(distance, 6) for distance in distances[:, 0].tolist()]

    bench.race(name, ours, {FLOYD: scipy}, rounds=4)
