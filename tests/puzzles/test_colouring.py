import csv
import random
from itertools import combinations, product

import networkx as nx
import pytest

from ariane import InputError, Status, graphs
from ariane.puzzles.colouring import Colouring
from ariane.puzzles.independent_sets import IndependentSets
from ariane.puzzles.queens import attack_graph
from tests.support import Recorder, shared


def random_graphs(number, most):
    chance = random.Random(6)
    for seed in range(number):
        yield nx.gnp_random_graph(chance.randint(1, most), chance.uniform(0.1, 0.8), seed=seed)


def colourings(graph, k):
    every = product(range(1, k + 1), repeat=len(graph))
    return [colours for colours in every if all(colours[u] != colours[v] for u, v in graph.edges)]


def test_the_public_graphs(cli):
    with shared("data/colouring/expected.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            path, fewest = shared(f"data/colouring/{row['file']}"), int(row["chromatic_number"])
            ran = cli("graph", "colour", path, "--json")
            assert (ran.summary["status"], ran.summary["cost"]) == ("optimal", fewest)
            solution = {int(vertex): colour for vertex, colour in ran.solutions[0].items()}
            assert Colouring(graphs.read(path), fewest).is_solution(solution)


def test_small_graphs_against_brute_force():
    for graph in random_graphs(30, 6):
        fewest = next(k for k in range(1, 7) if colourings(graph, k))
        for method in Colouring.methods[:4]:
            result = Colouring(graph).solve(method=method)
            assert (result.status, result.cost) == (Status.OPTIMAL, fewest)
        assert Colouring(graph).count() == len(colourings(graph, fewest))
        expected = colourings(graph, 3)
        assert sorted(tuple(s.values()) for s in Colouring(graph, 3).solutions()) == expected
        partitions = {tuple(map(colours.index, colours)) for colours in expected}
        assert Colouring(graph, 3, distinct=True).count() == len(partitions)
        kept = [colours for colours in expected if colours[0] == 2]
        assert Colouring(graph, 3, given={0: 2}).count() == len(kept)
        partitions = {tuple(map(colours.index, colours)) for colours in kept}
        assert Colouring(graph, 3, given={0: 2}, distinct=True).count() == len(partitions)


def test_clause_learning_agrees_with_the_model():
    chance = random.Random(7)
    for graph in random_graphs(60, 22):
        fewest = Colouring(graph).solve()
        assert fewest.cost == fewest.bound == Colouring(graph).solve(method="propagate").cost
        assert Colouring(graph, fewest.cost).is_solution(fewest.solution)
        apart = sorted(nx.maximal_independent_set(graph, seed=1))[:4]
        given = {vertex: chance.randint(1, fewest.cost) for vertex in apart}
        puzzle = Colouring(graph, fewest.cost, given=given)
        result = puzzle.solve()
        assert result.status is puzzle.solve(method="propagate").status
        assert not result or puzzle.is_solution(result.solution)


def test_a_stopped_search_keeps_its_best_and_its_bound():
    graph = nx.mycielski_graph(7)
    result = Colouring(graph).solve(node_limit=2000)
    assert (result.status, result.cost, result.bound) == (Status.STOPPED, 7, 2)
    assert Colouring(graph).is_solution(result.solution)


def test_a_large_sparse_graph():
    assert Colouring(nx.cycle_graph(20_001)).solve().cost == 3
    assert IndependentSets(nx.path_graph(20_001)).solve().cost == 10_001
    assert Colouring([]).solve().solution == {}


def test_impossible_and_bad_requests(cli):
    ran = cli("graph", "colour", "-", stdin="a b\nb b\n")
    assert (ran.status, ran.out) == (1, "No solution: the vertex b is joined to itself.\n")
    ran = cli("graph", "colour", "-", "--colours", 2, stdin="a b\nb c\nc a\n")
    assert ran.status == 1
    assert "a, b, c are all joined" in ran.err
    assert cli("graph", "colour", "-", "--colours", 0, stdin="a b\n").status == 2
    with pytest.raises(InputError, match="both given the colour 1"):
        Colouring([("a", "b")], 2, given={"a": 1, "b": 1})
    with pytest.raises(InputError, match="not in the graph"):
        Colouring([("a", "b")], 2, given={"c": 1})


@pytest.mark.parametrize("kind", [Colouring, IndependentSets])
def test_traces_can_be_drawn(kind):
    heard = Recorder()
    assert kind(nx.petersen_graph()).solve(trace=heard).status is Status.OPTIMAL
    assert heard.count("solution")
    assert all(heard.draw(node.state).svg() for node in heard.nodes if node.state is not None)


def test_independent_sets_against_brute_force():
    for graph in random_graphs(25, 8):
        subsets = [list(s) for k in range(len(graph) + 1) for s in combinations(graph, k)]
        expected = [s for s in subsets if not graph.subgraph(s).edges]
        assert [s for s in subsets if IndependentSets(graph).is_solution(s)] == expected
        assert sorted(IndependentSets(graph).solutions()) == sorted(expected)
        maximal = sorted(map(sorted, nx.find_cliques(nx.complement(graph))))
        assert sorted(IndependentSets(graph, maximal=True).solutions()) == maximal
        for size in range(5):
            count = sum(len(s) == size for s in expected)
            assert IndependentSets(graph, size).count() == count
            assert bool(IndependentSets(graph, size).solve()) == bool(count)


def test_largest_sets_against_networkx():
    for graph in random_graphs(40, 35):
        result = IndependentSets(graph).solve()
        assert result.cost == result.bound == nx.max_weight_clique(nx.complement(graph), None)[1]
        assert IndependentSets(graph, maximal=True).is_solution(result.solution)


def test_queens_as_independent_sets(cli):
    assert IndependentSets(attack_graph(6), 6).count() == 4
    assert IndependentSets(attack_graph(8), 5, maximal=True).count() == 728
    assert cli("graph", "independent", "-", stdin="a b\nb c\nc c\n").out == "a\nsize: 1 (optimal)\n"
