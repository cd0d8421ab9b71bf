import math
import random

import pytest

from ariane import Stopped, sat
from tests.sat.formulas import multiplier, spelling


def test_counts_too_large_to_list():
    assert sat.count([], variables=100) == 2**100
    assert sat.count([range(1, 101)]) == 2**100 - 1
    assert sat.count([[x, -(x + 1)] for x in range(1, 2000, 2)]) == 3**1000
    assert sat.count(sat.pigeonhole(7, 7)) == math.factorial(7)


def test_a_chain_is_counted_from_the_cache():
    fibonacci = [1, 2]
    while len(fibonacci) <= 3000:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    count = sat.count([[x, x + 1] for x in range(1, 3000)])
    assert count == fibonacci[3000]
    assert count.stats.cache_hits


@pytest.mark.parametrize("seed", range(12))
def test_counting_agrees_with_listing_on_large_components(seed):
    chance = random.Random(seed)
    formula = sat.random_formula(70, 295, seed=seed)
    models = list(sat.solutions(formula))
    assert sat.count(formula) == len(models) == len(set(map(tuple, models)))
    over = chance.sample(range(1, 71), chance.randint(1, 40))
    shadows = {tuple(model[x - 1] for x in over) for model in models}
    assert sat.count(formula, over=over) == len(shadows)
    assert sorted(map(tuple, sat.solutions(formula, over=over))) == sorted(shadows)


def test_all_factorisations_while_variables_are_eliminated():
    clauses, xs, _, product = multiplier(13)
    number = 7_207_200
    divisors = [d for d in range(1, 8192) if number % d == 0 and number // d < 8192]
    ask = {"over": xs, "assume": spelling(number, product)}
    models = sat.solutions(clauses, **ask)
    assert sorted(models) == sorted(spelling(d, xs) for d in divisors)
    assert models.stats.eliminated
    assert sat.count(clauses, **ask) == len(divisors)


def test_the_work_of_a_refutation_is_counted():
    formula = sat.pigeonhole(5)
    assert sat.count(formula).stats.nodes == sat.solve(formula).stats.nodes


def test_limit():
    assert sat.count([], variables=100, limit=5) == 5
    assert sat.count([], variables=100, limit=10**20) == 10**20
    assert sat.count([[1, 2]], limit=10**20) == 3
    assert len(list(sat.solutions([], variables=100, limit=7))) == 7


@pytest.mark.parametrize("method", sat.METHODS)
def test_a_stopped_listing_carries_its_count(method):
    seen = []
    with pytest.raises(Stopped) as stop:
        seen.extend(sat.solutions(sat.random_formula(14, 9, seed=0), method=method, node_limit=150))
    assert stop.value.count == len(seen) > 0


@pytest.mark.parametrize("seed", range(20))
def test_a_stopped_count_is_a_lower_bound_that_grows(seed):
    size = (14, 24, 46, 52)[seed % 4]
    formula = list(sat.random_formula(size, int(3.8 * size), seed=seed))
    formula += [[x + size * (1 if x > 0 else -1) for x in clause] for clause in formula]
    over = range(1, 2 * size + 3, 1 + seed % 3)
    total = sat.count(formula, over=over)
    bounds = []
    for nodes in range(0, total.stats.nodes, 1 + total.stats.nodes // 60):
        with pytest.raises(Stopped) as stop:
            sat.count(formula, over=over, node_limit=nodes)
        bounds.append(stop.value.count)
    assert bounds == sorted(bounds)
    assert bounds[0] == 0
    assert (total > 0) <= bounds[-1] <= total


def test_a_partial_count_may_be_huge_and_may_settle_a_limit():
    formula = sat.random_formula(200, 400, seed=0)
    with pytest.raises(Stopped, match=r"node limit after about 10\^\d+ solutions") as stop:
        sat.count(formula, variables=20_000, node_limit=2000)
    assert stop.value.count > 2**19_800
    assert sat.count(formula, variables=20_000, node_limit=2000, limit=10**9) == 10**9
