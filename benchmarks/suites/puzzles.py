"""For magic figures, ariane's time includes building the model. Gecode has the same model as the
method `propagate`, and uses the fastest of six searches and three forms of `all_different`. The
method `auto` also breaks symmetry, which Gecode's model does not.

The graphs to colour are public. CP-SAT has one worker, and uses the faster of an integer and a
Boolean model. Both have a greedy bound, and a largest clique already coloured. Only its solving is
timed.
"""

import time
from functools import cache, partial

from ariane import graphs
from ariane.puzzles.colouring import Colouring
from ariane.puzzles.knight import KnightsTour
from ariane.puzzles.magic import MagicCube, MagicHexagon, MagicSquare
from benchmarks.harness import Bench, Patience, Timed
from benchmarks.peers import gecode
from benchmarks.processes import shared
from benchmarks.results import Group
from benchmarks.wording import duration

PEERS = ("Gecode", "ortools")
SAME_MODEL = Group("Counting magic figures, `propagate`", "Gecode", goal=3)
DEFAULT = Group("Counting magic figures, `auto`", "Gecode", goal=2, each=True)
COLOURING = Group("Chromatic numbers", "CP-SAT", goal=1, headline=True)

FIGURES = {"squares of order 4": MagicSquare(4), "hexagons": MagicHexagon(3), "cubes": MagicCube(3)}
STRENGTHS = ("val", "bounds", "decomposed")
SEARCHES = [
    (select, value)
    for select in ("first_fail", "most_constrained", "dom_w_deg")
    for value in ("indomain_min", "indomain_split")
]


def run(bench: Bench) -> None:
    for name, figure in bench.size(FIGURES.items(), [*FIGURES.items()][1:]):
        _race_figure(bench, name, figure)
    _race_colouring(bench)
    for name, puzzle, method in [
        ("a knight's tour of 100x100", KnightsTour(100), "auto"),
        ("a searched magic square of order 7", MagicSquare(7), "propagate"),
    ]:
        if bench.wants(name):
            start = time.process_time()
            solution = puzzle.solve(method=method).solution
            seconds = time.process_time() - start
            assert puzzle.is_solution(solution)
            bench.tabulate(("Without a peer", "Time"), name, duration(seconds))


def _race_figure(bench, name, figure):
    patience = Patience(10)
    settings = {
        f"{select}, {value}, {strength}".replace("indomain_", ""): work
        for select, value in SEARCHES
        for strength, work in gecode.settings(
            _minizinc(figure, select, value), count=True, patience=patience, strengths=STRENGTHS
        ).items()
    }
    for group, method in ((SAME_MODEL, "propagate"), (DEFAULT, "auto")):
        bench.race(name, partial(_count, figure, method), {group: settings})
        if rows := [row for row in bench.results.groups.get(group, []) if row.work == name]:
            best = rows[0].remark
            settings = {best: settings[best]} if best in settings else settings


def _count(figure, method):
    return int(figure.count(method=method))


def _race_colouring(bench):
    @cache
    def networks():
        return [graphs.read(file) for file in sorted(shared("colouring").glob("*.col"))]

    def ours():
        given, start = networks(), time.process_time()
        costs = [Colouring(graph).solve().cost for graph in given]
        return Timed(costs, time.process_time() - start)

    patience = Patience(60)
    settings = {
        "Booleans": lambda: _total(_with_booleans, networks(), patience),
        "integers": lambda: _total(_with_integers, networks(), patience),
    }
    bench.race("the DIMACS graphs, proved", ours, {COLOURING: settings})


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


def _total(state, networks, patience):
    import networkx as nx
    from ortools.sat.python import cp_model

    answers, seconds, elapsed = [], 0.0, 0.0
    for network in networks:
        graph = nx.Graph(edge[:2] for edge in network.edges())
        most = 1 + max(nx.greedy_color(graph, "DSATUR").values())
        model = cp_model.CpModel()
        state(model, graph, most, nx.max_weight_clique(graph, None)[0])
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.max_time_in_seconds = max(patience.seconds - elapsed, 0)
        start = time.process_time()
        proved = solver.solve(model) == cp_model.OPTIMAL
        seconds += time.process_time() - start
        elapsed += solver.wall_time
        if not proved:
            return Timed(None, seconds)
        answers.append(round(solver.objective_value))
    patience.finished_in(elapsed)
    return Timed(answers, seconds)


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
