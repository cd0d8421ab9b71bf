import io
import math
import random
import threading
from fractions import Fraction
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

from ariane import InputError, Status, Stopped, graphs
from tests.support import Recorder, both_kernels

G1 = "1-2 1-3 1-6 1-10 2-3 2-5 3-5 4-7 4-9 5-7 6-7 6-10 8-9 8-10"
G2 = "1-2 1-4 1-11 2-3 2-4 2-5 4-5 4-6 4-11 5-11 6-7 6-12 7-8 8-9 9-12 10-11 10-13 11-14 13-14"
FLOYD = "1 2 3\n1 3 8\n1 4 7\n2 3 2\n3 1 5\n3 4 1\n4 1 2\n"


def closed(cycle):
    return list(pairwise([*cycle, cycle[0]]))


def test_orders_agree_with_networkx():
    for seed in range(150):
        graph = nx.gnp_random_graph(seed % 7, 0.22, seed, directed=True)
        result, orders = graphs.topological_order(graph), graphs.topological_orders(graph)
        if nx.is_directed_acyclic_graph(graph):
            expected = sorted(nx.all_topological_sorts(graph))
            assert (result.solution, list(orders)) == (expected[0], expected)
            assert graphs.count_topological_orders(graph) == len(expected)
            assert graphs.count_topological_orders(graph, limit=2) == min(2, len(expected))
        else:
            assert (result.status, list(orders)) == (Status.NONE, [])
            assert all(graph.has_edge(*arc) for arc in closed(result.cycle))
            assert graphs.count_topological_orders(graph) == 0


def test_a_long_chain_needs_no_stack():
    arcs = list(pairwise(range(20_000)))
    assert list(graphs.topological_orders(arcs)) == [list(range(20_000))]
    assert len(graphs.topological_order([*arcs, (19_999, 0)]).cycle) == 20_000
    assert graphs.count_topological_orders([*arcs, (0, "aside")]) == 20_000
    assert len(graphs.cycle_cover(arcs).bridges) == 19_999


@pytest.mark.parametrize("number", [int, float, lambda n: Fraction(n, 3), lambda n: n * 10**20 + 1])
@both_kernels
def test_floyd_agrees_with_bellman_ford(number):
    for seed in range(120):
        rng = random.Random(seed)
        size = 37 if seed < 6 else rng.randint(1, 8)
        graph = nx.gnp_random_graph(size, 2.5 / size, seed, directed=True)
        for _, _, attributes in graph.edges(data=True):
            attributes["weight"] = number(rng.randint(-1 - (seed > 60), 4))
        result = graphs.floyd_warshall(graph)
        watched = graphs.floyd_warshall(graph, trace=Recorder())
        assert (watched.cycle, watched.stats.nodes) == (result.cycle, result.stats.nodes)
        if nx.negative_edge_cycle(graph):
            assert len(set(result.cycle)) == len(result.cycle)
            assert sum(graph[u][v]["weight"] for u, v in closed(result.cycle)) < 0
            continue
        paths = result.solution
        assert watched.solution.predecessors == paths.predecessors
        for u, costs in nx.all_pairs_bellman_ford_path_length(graph):
            assert [paths.distance(u, v) for v in graph] == [costs.get(v, math.inf) for v in graph]
            assert all(nx.path_weight(graph, paths.path(u, v), "weight") == costs[v] for v in costs)


@pytest.mark.parametrize("absent", [0, math.inf])
def test_floyd_reads_an_array_as_graph_does(absent):
    rng = np.random.default_rng(0)
    matrix = np.where(rng.random((24, 24)) < 0.2, rng.integers(0, 9, (24, 24)), absent).T
    direct, built = (graphs.floyd_warshall(g).solution for g in (matrix, graphs.Graph(matrix)))
    assert (direct.distances, direct.predecessors) == (built.distances, built.predecessors)


@pytest.mark.parametrize("seed", range(8))
def test_floyd_reads_edges_and_networkx_as_graph_does(seed):
    rng = random.Random(seed)
    names = ["a", "b", 3, (4, 5), "e", 6.5]
    weights = [(), (0,), (7,), (2,), ({"weight": 3},), ({},), (0.5,), (Fraction(1, 3),)][: seed + 1]
    edges = [(*rng.choices(names, k=2), *rng.choice(weights)) for _ in range(16)]
    plain = [(u, v, {"weight": w}) for u, v, w in graphs.Graph(edges).edges()]
    forms = [edges, list(map(list, edges)), nx.DiGraph(plain), nx.Graph(plain)]
    for form in [*forms, forms[-1].subgraph(names[:4]), nx.MultiGraph(plain)]:
        direct, built = (graphs.floyd_warshall(g).solution for g in (form, graphs.Graph(form)))
        assert direct.vertices == built.vertices
        assert (direct.distances, direct.predecessors) == (built.distances, built.predecessors)


@pytest.mark.parametrize("edge", ["ab", (1,), (1, 2, 3, 4), ([1], 2), (1, 2, "3"), 5, {0: 1, 1: 2}])
def test_floyd_names_a_bad_edge(edge):
    with pytest.raises(InputError):
        graphs.floyd_warshall([(1, 2)] * 4 + [edge])


@pytest.mark.parametrize(
    "ask",
    [
        graphs.topological_order,
        graphs.count_topological_orders,
        lambda *graph, **limits: list(graphs.topological_orders(*graph, **limits)),
        graphs.cycle_cover,
        graphs.floyd_warshall,
    ],
)
def test_limits_act_while_a_graph_is_taken_in(ask):
    cancel = threading.Event()

    def edges():
        for number in range(5000):
            if number == 1000:
                cancel.set()
            yield number, number + 1
        pytest.fail("the whole graph was read")

    with pytest.raises(Stopped, match="cancellation"):
        bool(ask(edges(), cancel=cancel))


@pytest.mark.parametrize("size", [3, 4])
def test_nested_lists_that_form_a_matrix_are_not_taken_for_edges(size):
    rows = [[abs(i - j) for j in range(size)] for i in range(size)]
    with pytest.raises(InputError, match="from_matrix"):
        graphs.floyd_warshall(rows)
    assert graphs.floyd_warshall(graphs.Graph.from_matrix(rows)).solution.distances == rows


@both_kernels
def test_rounding_makes_no_negative_cycle():
    arcs = [("a", "b", -0.1), ("b", "c", -0.2), ("c", "a", 0.3)]
    assert graphs.floyd_warshall(arcs).solution.distance("a", "c") == -0.3


@both_kernels
def test_floyd_takes_odd_graphs():
    assert graphs.floyd_warshall({}).solution.distances == []
    assert graphs.floyd_warshall([("a", "a", -1)]).cycle == ["a"]
    assert graphs.floyd_warshall([(1, 2, math.inf)]).solution.path(1, 2) is None
    assert graphs.floyd_warshall(np.ones((4, 4)), node_limit=2).reason == "node_limit"
    assert graphs.floyd_warshall({1: {2: 5}}).solution.distances == [[0, 5], [math.inf, 0]]
    with pytest.raises(InputError, match="nan, not a number"):
        graphs.floyd_warshall({1: {2: math.nan}, 2: {}})
    with pytest.raises(InputError, match="minus infinity"):
        graphs.floyd_warshall([(1, 2, -math.inf)])


def rank_over_gf2(cycles):
    bits, basis = {}, []
    for cycle in cycles:
        vector = sum(1 << bits.setdefault(frozenset(edge), len(bits)) for edge in closed(cycle))
        for known in basis:
            vector = min(vector, vector ^ known)
        basis.append(vector)
    return sum(map(bool, basis))


def test_the_cycle_cover_is_a_basis():
    known = [nx.Graph(edge.split("-") for edge in text.split()) for text in (G1, G2)]
    known += [nx.cycle_graph(40), nx.circular_ladder_graph(30), nx.lollipop_graph(4, 30)]
    known += [nx.watts_strogatz_graph(120, 4, 0.02, seed) for seed in range(5)]
    for graph in known + [nx.gnp_random_graph(seed % 15, 0.25, seed) for seed in range(100)]:
        cover = graphs.cycle_cover(graph)
        size = len(graph.edges) - len(graph) + nx.number_connected_components(graph)
        assert len(cover.solution) == rank_over_gf2(cover.solution) == size
        for cycle in cover.solution:
            assert len(set(cycle)) == len(cycle) > 2
            assert all(graph.has_edge(*edge) for edge in closed(cycle))
        assert set(map(frozenset, cover.bridges)) == set(map(frozenset, nx.bridges(graph)))


def test_the_cycles_of_a_long_strip_are_short():
    strip = [(i, i + step) for i in range(2000) for step in (1, 2)]
    assert max(map(len, graphs.cycle_cover(strip).solution)) <= 16


def test_cycles_command(cli):
    assert len(cli("graph", "cycles", "-", "--json", stdin=G1).solutions[0]) == 5
    ran = cli("graph", "cycles", "-", "--json", stdin=G2)
    assert (len(ran.solutions[0]), ran.summary["bridges"]) == (6, [[2, 3], [4, 6]])
    assert "bridges: 2 - 3, 4 - 6" in cli("graph", "cycles", "-", stdin=G2).out


def test_floyd_command(cli):
    [matrices] = cli("graph", "floyd", "-", "--json", stdin=FLOYD).solutions
    assert matrices["distances"] == [[0, 3, 5, 6], [5, 0, 2, 3], [3, 6, 0, 1], [2, 5, 7, 0]]
    assert matrices["predecessors"] == [[1, 1, 2, 3], [4, 2, 2, 3], [4, 1, 3, 3], [4, 1, 2, 4]]
    assert cli("graph", "floyd", "-", "--from", 2, "--to", 1, stdin=FLOYD).out.startswith(
        "2 -> 3 -> 4 -> 1"
    )
    ran = cli("graph", "floyd", "-", stdin="a b 1\nb a -2")
    assert (ran.status, ran.err) == (1, "ariane: the graph has a negative cycle: b -> a -> b\n")


def test_order_command(cli):
    assert cli("graph", "order", "-", "--count", stdin="1 2\n1 3\n2 4\n3 4\n3 5").out == "5\n"
    ran = cli("graph", "order", "-", "--all", stdin="a -> b -> c -> b")
    assert (ran.status, ran.err) == (1, "ariane: the graph has a cycle: b -> c -> b\n")


def test_path_command(cli, tmp_path):
    def path(*options, graph="S A 1\nS B 3\nA B 1\nB G 3"):
        return cli(
            "graph", "path", "-", "--from", "S", "--to", "G", "--json", *options, stdin=graph
        )

    estimates = tmp_path / "h.txt"
    estimates.write_text("h(A) = 4")
    ran = path("--heuristic", estimates)
    assert (ran.solutions, ran.summary["status"], ran.summary["cost"]) == (
        [list("SABG")],
        "optimal",
        5,
    )
    estimates.write_text("vertex;estimate\nA;40")
    ran = path("--heuristic", estimates)
    assert (ran.summary["status"], ran.summary["cost"]) == ("solved", 6)
    assert "not admissible: h(A) = 40" in ran.err
    estimates.write_text("note,h,vertex\nwrong,inf,B")
    assert path("--heuristic", estimates).summary["cost"] == 5
    assert path("--method", "bfs").summary["status"] == "solved"
    assert path(graph="G S").status == 1
    assert path("--undirected", graph="G S").status == 0
    assert "negative cost" in path(graph="S G 1\nS A 2\nA G -5").err
    assert "no vertex G" in path(graph="S A").err


def test_a_heuristic_names_known_vertices():
    with pytest.raises(InputError, match="line 2: the graph has no vertex Z"):
        graphs.read_heuristic(io.StringIO("A 1\nZ 2"), "AB")
