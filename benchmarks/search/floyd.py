"""Floyd-Warshall with predecessors. Each side's time includes taking in the graph."""

from ariane import graphs
from benchmarks.harness import Bench

SIZE = 500


def race(bench, density, form):
    name = f"Floyd-Warshall, {SIZE} vertices, {density:.0%} of the arcs, from {form}"
    if not bench.wants(name):
        return
    import numpy as np

    rng = np.random.default_rng(1)
    matrix = rng.uniform(1, 100, (SIZE, SIZE)) * (rng.random((SIZE, SIZE)) < density)
    np.fill_diagonal(matrix, 0)
    graph = matrix
    if form != "an array":
        graph = {u: {v: w for v, w in enumerate(row) if w} for u, row in enumerate(matrix.tolist())}
    if form in ("a list of edges", "networkx"):
        graph = [(u, v, weight) for u, arcs in graph.items() for v, weight in arcs.items()]
    if form == "networkx":
        import networkx as nx

        graph = nx.DiGraph((u, v, {"weight": weight}) for u, v, weight in graph)

    def ours():
        paths = graphs.floyd_warshall(graph).solution
        return [round(paths.distance(v, 0), 6) for v in range(SIZE)]

    def scipy():
        from scipy.sparse.csgraph import floyd_warshall

        distances, _ = floyd_warshall(matrix, return_predecessors=True)
        return [round(distance, 6) for distance in distances[:, 0].tolist()]

    bench.race(name, ours, {"SciPy": scipy}, rounds=7)


def run(bench: Bench) -> None:
    for density in (1, 0.05):
        for form in ("an array", "a dict", "a list of edges", "networkx"):
            race(bench, density, form)
