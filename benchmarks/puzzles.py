"""Magic figures beside Gecode, colouring beside CP-SAT, and the puzzles that have no peer."""

import time

from ariane import graphs
from ariane.puzzles.colouring import Colouring
from ariane.puzzles.knight import KnightsTour
from ariane.puzzles.magic import MagicCube, MagicHexagon, MagicSquare
from benchmarks.gecode import gecode
from benchmarks.harness import SHARED, Timed

FIGURES = {"square 4": MagicSquare(4), "hexagon": MagicHexagon(3), "cube": MagicCube(3)}
SEARCHES = [
    (select, value)
    for select in ("first_fail", "most_constrained", "dom_w_deg")
    for value in ("indomain_min", "indomain_split")
]


def run(bench):
    for name, figure in FIGURES.items():
        _race_figure(bench, f"count magic {name}", figure)
    files = sorted((SHARED / "data/colouring").glob("*.col"))
    if files and bench.wants(name := f"chromatic numbers of {len(files)} graphs"):
        networks = [graphs.read(file) for file in files]
        bench.race(
            name,
            lambda: [Colouring(graph).solve().cost for graph in networks],
            {
                "CP-SAT integers": lambda: _total(_with_integers, networks),
                "CP-SAT Booleans": lambda: _total(_with_booleans, networks),
            },
        )
    for name, puzzle, method in [
        ("knight's tour, 100x100", KnightsTour(100), "auto"),
        ("searched magic square 7", MagicSquare(7), "propagate"),
    ]:
        bench.race(name, lambda p=puzzle, m=method: p.is_solution(p.solve(method=m).solution), {})


def _race_figure(bench, name, figure):
    """Gecode gets the same model, and the best of six searches and two all_differents counts.

    The row of the default method differs in that ariane counts one solution of each class.
    """
    if not (bench.wants(f"{name}, same model") or bench.wants(f"{name}, default")):
        return
    trials = [
        peer
        for search in SEARCHES
        for peer in gecode(_minizinc(figure, *search), count=True, timeout=3).values()
    ]
    best = []

    def fastest():
        if not best:
            best.append(min(trials, key=lambda trial: trial().seconds))
        return best[0]()

    peers = {"Gecode": fastest}
    bench.race(f"{name}, same model", lambda: int(figure.count(method="propagate")), peers)
    bench.race(f"{name}, default", lambda: int(figure.count()), peers)


def _minizinc(figure, select, value):
    sums = (" + ".join(f"x[{cell + 1}]" for cell in line) for line in figure.lines().values())
    return "\n".join(
        [
            'include "all_different.mzn";',
            f"array[1..{figure.size}] of var 1..{figure.size}: x;",
            "constraint all_different(x);",
            *(f"constraint {line} = {figure.total};" for line in sums),
            f"solve :: int_search(x, {select}, {value}) satisfy;",
        ]
    )


def _total(state, networks):
    """CP-SAT is given a greedy bound and a largest clique to fix, and only its solving is timed."""
    import networkx as nx
    from ortools.sat.python import cp_model

    answers, seconds = [], 0.0
    for network in networks:
        graph = nx.Graph(edge[:2] for edge in network.edges())
        most = 1 + max(nx.greedy_color(graph, "DSATUR").values())
        model = cp_model.CpModel()
        state(model, graph, most, nx.max_weight_clique(graph, None)[0])
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.max_time_in_seconds = 20
        start = time.perf_counter()
        proved = solver.solve(model) == cp_model.OPTIMAL
        seconds += time.perf_counter() - start
        answers.append(round(solver.objective_value) if proved else None)
    return Timed(None if None in answers else answers, seconds)


def _with_integers(model, graph, most, clique):
    colour = {vertex: model.new_int_var(1, most, "") for vertex in graph}
    used = model.new_int_var(len(clique), most, "")
    for u, v in graph.edges:
        model.add(colour[u] != colour[v])
    for number, vertex in enumerate(clique, 1):
        model.add(colour[vertex] == number)
    model.add_max_equality(used, colour.values())
    model.minimize(used)


def _with_booleans(model, graph, most, clique):
    has = {vertex: [model.new_bool_var("") for _ in range(most)] for vertex in graph}
    used = [model.new_bool_var("") for _ in range(most)]
    for vertex in graph:
        model.add_exactly_one(has[vertex])
    for c in range(most):
        for u, v in graph.edges:
            model.add_at_most_one(has[u][c], has[v][c], ~used[c])
        if c:
            model.add_implication(used[c], used[c - 1])
    for c, vertex in enumerate(clique):
        model.add(has[vertex][c] == 1)
    model.minimize(sum(used))
