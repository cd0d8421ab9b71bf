import random
from itertools import combinations, pairwise, permutations

import pytest

import ariane as ar
from tests.support import Recorder


def tour(n, seed):
    chance = random.Random(seed)
    places = [complex(chance.randrange(100), chance.randrange(100)) for _ in range(n)]
    lengths = [[round(abs(a - b)) for b in places] for a in places]
    m = ar.Model()
    after = m.ints(n, range(n))
    m.add(ar.circuit(after))
    m.minimize(sum(ar.element(row, x) for row, x in zip(lengths, after, strict=True)))
    return m, after, lengths


def shop(n, seed, style):
    chance = random.Random(seed)
    m = ar.Model()
    starts = m.ints((n, n), range(20 * n * n))
    lengths = ar.Array([[chance.randint(1, 20) for _ in range(n)] for _ in range(n)])
    routes = [chance.sample(range(n), n) for _ in range(n)]
    m.add((starts + lengths)[:, :-1] <= starts[:, 1:])
    for machine in range(n):
        tasks = [
            (starts[j, r.index(machine)], lengths[j, r.index(machine)])
            for j, r in enumerate(routes)
        ]
        if style == "pairs":
            m.add((s + d <= t) | (t + e <= s) for (s, d), (t, e) in combinations(tasks, 2))
        elif style == "cumulative":
            m.add(ar.cumulative(*zip(*tasks, strict=True), [1 + j % 2 for j in range(n)], 2))
        else:
            m.add(ar.no_overlap(*zip(*tasks, strict=True)))
    m.minimize(ar.maximum((starts + lengths)[:, -1]))
    return m


@pytest.mark.parametrize("seed", range(3))
def test_on_a_small_tour_it_proves_the_optimum(seed):
    m, _, lengths = tour(8, seed)
    best = min(
        sum(lengths[a][b] for a, b in pairwise([0, *p, 0])) for p in permutations(range(1, 8))
    )
    result = m.solve(method="lns", seed=seed)
    assert (result.status, result.cost, result.bound) == (ar.Status.OPTIMAL, best, best)


@pytest.mark.parametrize("style", ["pairs", "cumulative", "no_overlap"])
def test_it_agrees_with_cpsat_on_small_schedules(style):
    m = shop(4, 1, style)
    assert m.solve(method="lns").cost == m.solve(solver="cpsat").cost


def test_on_a_large_tour_it_beats_branch_and_bound_and_claims_no_proof():
    m, after, lengths = tour(50, 0)
    costs = []
    with pytest.raises(ar.Stopped):  # noqa: PT012
        for better in m.improving(method="lns", node_limit=5000):
            stops = better.solution[after]
            assert sorted(stops) == list(range(50))
            assert better.cost == sum(lengths[i][j] for i, j in enumerate(stops))
            costs.append(better.cost)
    result = m.solve(method="lns", node_limit=5000)
    assert costs == sorted(set(costs), reverse=True)
    assert (result.status, result.reason) == (ar.Status.STOPPED, "node_limit")
    assert (
        result.bound < result.cost == costs[-1] < m.solve(method="propagate", node_limit=5000).cost
    )


def test_it_can_be_watched_and_needs_an_objective():
    m = shop(8, 0, "pairs")
    heard = Recorder()
    result = m.solve(method="lns", node_limit=20_000, trace=heard)
    rounds = [node for node in heard.nodes if node.label.startswith("round")]
    costs = [node.facts["cost"] for node in heard.nodes if node.outcome == "solution"]
    assert len(rounds) == result.stats.rounds > 0
    assert min(costs) == result.cost == m.solve(method="lns", node_limit=20_000).cost
    with pytest.raises(ar.InputError, match="objective"):
        m.count(method="lns")
    assert m.solve(method="lns", assume=False).status is ar.Status.NONE
