"""The native local search, against the kinds' meanings."""

from random import Random

import pytest

import ariane as ar
from ariane._core import flat, local
from ariane.base.budget import Budget
from ariane.cp.flat.definitions import find_definitions
from ariane.cp.flat.kinds import KINDS, is_solution
from ariane.cp.lowering.source import ModelSource
from ariane.cp.portfolio.local import STYLES
from tests.local.models import RandomModel, solutions

DECLINED = {"predicate", "routes", "accumulate", "vehicles"}
SEARCHED = sorted(set(KINDS) - DECLINED)


def flattened(m):
    return ModelSource(m._aiming(None, (), None)).flatten(Budget())


def load(model):
    budget = Budget()
    return local.load(find_definitions(model, flat.Model(model, budget), budget), 0, budget)


def least_cost(model):
    search, best = load(model), None
    for style in STYLES * 2:
        search.adopt(*style)
        search.move_to(Budget(), [], 1.0)
        if values := search.run(Budget(), 20_000, best):
            assert is_solution(model, values)
            assert best is None or values[-1] < best
            best = values[-1]
    return best


@pytest.mark.parametrize("kind", SEARCHED)
def test_it_finds_the_optimum_of_small_models_and_nothing_false(kind):
    for seed in range(12):
        chance = Random(seed)
        model = RandomModel(chance, [kind, *chance.sample(SEARCHED, seed % 3)]).model
        assert least_cost(model) == min((v[-1] for v in solutions(model)), default=None), seed


@pytest.mark.parametrize("kind", SEARCHED)
def test_no_solution_counts_as_violated(kind):
    for seed in range(6):
        model = RandomModel(Random(seed), [kind]).model
        search = load(model)
        for values in solutions(model):
            search.move_to(Budget(), values, 0.0)
            assert search.violated == 0, (seed, values)


@pytest.mark.parametrize("kind", SEARCHED)
def test_huge_values_give_nothing_false(kind):
    for seed in range(3):
        model = RandomModel(Random(seed), [kind], extremes=(-(2**52), 2**32, 2**52)).model
        least_cost(model)  # it checks each solution


def solved(m, work):
    model = flattened(m)
    search = load(model)
    search.adopt(*STYLES[0])
    search.move_to(Budget(), [], 0.0)
    values = search.run(Budget(), work, None)
    assert is_solution(model, values)
    return values[model.objectives[0].handle] if model.objectives else None


def test_a_matrix_with_tight_sums_is_immediate():
    m = ar.Model()
    x = m.bools((35, 7))
    m.add([sum(row) <= 5 for row in x], [sum(column) == 25 for column in x.T])
    solved(m, 200_000)


def test_the_least_of_a_long_sum_is_immediate():
    m = ar.Model()
    x = m.ints(100_000, range(10))
    m.add(sum(x) >= 1000)
    m.minimize(sum(x))
    assert solved(m, 200_000) == 1000


def test_it_declines_predicates_and_sums_that_could_overflow():
    m = ar.Model()
    m.add(ar.predicate(lambda a, b: a < b, *m.ints(2, range(10**6))))
    assert load(flattened(m)) is None
    m = ar.Model()
    m.add(2**20 * m.int(range(2**50)) + m.int(range(9)) <= 2**60)
    assert load(flattened(m)) is None


def test_totals_truths_and_slacks_are_not_decisions():
    m = ar.Model()
    x = m.ints(4, range(5))
    total, under, over = m.ints(3, range(21))
    m.add(total == sum(x), x[0] + x[1] + under - over == 3, (x[2] == 1) | (abs(x[3] - x[0]) > 2))
    m.minimize(total + 10 * under + 2 * over)
    model, budget = flattened(m), Budget()
    assert find_definitions(model, flat.Model(model, budget), budget).undefined() == [0, 1, 2, 3]
    assert solved(m, 50_000) == 3
