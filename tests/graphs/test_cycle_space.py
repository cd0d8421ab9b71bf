"""Simple cycles and the best covers, against brute force over sets of edges."""

import random
from collections import Counter
from itertools import combinations, pairwise

import pytest

from ariane import InputError, Status, graphs


def edges_of(cycle):
    return frozenset(map(frozenset, pairwise([*cycle, cycle[0]])))


def is_cycle(edges):
    degrees = Counter(end for edge in edges for end in edge)
    reached = set(edges[0])
    for _ in edges:
        reached.update(*(edge for edge in edges if reached.intersection(edge)))
    return set(degrees.values()) == {2} and reached == set(degrees)


def sums_of(cycles):
    sums = {frozenset()}
    for cycle in cycles:
        sums |= {other ^ cycle for other in sums}
    return sums


@pytest.mark.parametrize("seed", range(40))
def test_against_brute_force(seed):
    chance = random.Random(seed)
    pairs = [*combinations(range(chance.randint(5, 8)), 2), (0, 0), (1, 1)]
    edges = chance.sample(pairs, chance.randint(3, 10))
    subsets = (some for n in range(1, 9) for some in combinations(edges, n))
    truth = [frozenset(map(frozenset, some)) for some in subsets if is_cycle(some)]
    assert Counter(map(edges_of, graphs.simple_cycles(edges))) == Counter(truth)

    greedy = []
    for cycle in truth:
        greedy += [cycle] * (cycle not in sums_of(greedy))
    basis = graphs.shortest_cycle_basis(edges)
    assert basis.cost == sum(map(len, greedy))
    assert sums_of(map(edges_of, basis.solution)) == sums_of(greedy)

    covered, fewest = frozenset().union(*truth), graphs.fewest_covering_cycles(edges)
    assert frozenset().union(*map(edges_of, fewest.solution)) == covered
    fewer = combinations(truth, fewest.cost - 1) if truth else ()
    assert all(frozenset().union(*some) != covered for some in fewer)


def test_long_rings_and_chains_take_linear_work():
    ring = [(i, (i + 1) % 2000) for i in range(2000)]
    chain = [(i, i + step) for i in range(0, 2000, 2) for step in (1, 2)]
    chain += [(i + 1, i + 2) for i in range(0, 2000, 2)]
    assert graphs.shortest_cycle_basis(ring, node_limit=10_000).cost == 2000
    assert graphs.shortest_cycle_basis(chain, node_limit=20_000).cost == 3000
    assert len(list(graphs.simple_cycles(ring, node_limit=5000))) == 1


def test_limits(monkeypatch):
    complete = list(combinations(range(7), 2))
    assert graphs.fewest_covering_cycles(complete, node_limit=9).status is Status.STOPPED
    with pytest.raises(InputError, match="5,000 edges"):
        graphs.shortest_cycle_basis([(i, (i + 1) % 5001) for i in range(5001)])
    monkeypatch.setattr("ariane.graphs.cycle_space.MOST_CANDIDATES", 100)
    with pytest.raises(InputError, match="more than 100 cycles"):
        graphs.fewest_covering_cycles(complete)
