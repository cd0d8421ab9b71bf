"""The local search and the neighbourhood search, each alone on a board."""

from itertools import permutations
from random import Random

import pytest

import ariane as ar
from ariane._core import lcg
from ariane.base.budget import Budget
from ariane.cp.backend import Options
from ariane.cp.flat.kinds import is_solution
from ariane.cp.portfolio.lns import NeighbourhoodSearch
from ariane.cp.portfolio.local import LocalSearch, definitions_of
from ariane.cp.portfolio.neighbourhoods import FAMILIES, matrices, relaxed
from ariane.cp.portfolio.neighbourhoods.structure import Structure
from ariane.cp.portfolio.shared import SharedState
from tests.local.models import RandomModel, solutions
from tests.local.test_search import SEARCHED, flattened


def board_of(model):
    return SharedState(model, Options(), Budget())


def structure_of(shared):
    budget = Budget()
    solver = lcg.Solver(shared.native, budget)
    return Structure(shared.model, definitions_of(shared, budget), solver, budget)


def run_next(strategy, work):
    while work > 0 and not (strategy.retired or strategy.shared.closed):
        work -= strategy.run(200_000)
        assert strategy.shared.values is None or is_solution(
            strategy.shared.model, strategy.shared.values
        )


def assignment(n):
    chance = Random(n)
    costs = [[chance.randint(1, 99) for _ in range(n)] for _ in range(n)]
    m = ar.Model()
    x = m.bools((n, n))
    m.add([sum(row) == 1 for row in x], [sum(column) == 1 for column in x.T])
    m.minimize(sum(costs[i][j] * x[i, j] for i in range(n) for j in range(n)))
    return board_of(flattened(m)), costs


def offer_any(shared):
    solver = lcg.Solver(shared.native, Budget(), seed=1)
    assert solver.solve(Budget(), 10**9) is lcg.Outcome.SOLUTION
    shared.offer(solver.values())


@pytest.mark.parametrize("strategy", [LocalSearch, NeighbourhoodSearch])
def test_it_reaches_the_best_assignment(strategy):
    shared, costs = assignment(8)
    offer_any(shared)
    run_next(strategy(shared, Budget()), 5_000_000)
    assert shared.cost == min(sum(map(list.__getitem__, costs, p)) for p in permutations(range(8)))


@pytest.mark.parametrize("seed", range(30))
def test_rounds_lead_from_the_worst_solution_to_the_best(seed):
    chance = Random(seed)
    model = RandomModel(chance, chance.sample(SEARCHED, 1)).model
    costs = [values[-1] for values in solutions(model)]
    shared = board_of(model)
    solver = lcg.Solver(shared.native, Budget(), optimises=False)
    solver.restrict(shared.objective, max(costs, default=0), 70)
    if solver.solve(Budget(), 10**9) is lcg.Outcome.SOLUTION:
        shared.offer(solver.values())
        run_next(NeighbourhoodSearch(shared, Budget()), 1_500_000)
    assert shared.cost == min(costs, default=None)


def test_the_local_search_starts_from_hints():
    m = ar.Model()
    x = m.ints(6, range(50))
    m.add(ar.all_different(x))
    model = flattened(m)
    model.hints.update(zip(range(6), [9, 3, 41, 7, 0, 12], strict=True))
    shared = board_of(model)
    run_next(LocalSearch(shared, Budget(), seed=5), 1)
    assert shared.values[:6] == [9, 3, 41, 7, 0, 12]


def test_a_greater_share_frees_more():
    shared, _ = assignment(20)
    offer_any(shared)
    structure, chance = structure_of(shared), Random(0)
    found = [each for family in FAMILIES for each in family(structure)]
    found += relaxed.neighbourhoods(structure, lambda: [0.05] * len(shared.values))
    assert len(found) > 20
    for each in found:
        few, many = (
            sum(len(each(shared.values, share, chance).fixed) for _ in range(5))
            for share in (0.8, 0.1)
        )
        assert few < many


def test_the_rows_and_columns_of_a_matrix_are_found():
    m = ar.Model()
    spare = m.ints(3, range(4))
    x = m.bools((12, 7))
    m.add([sum(row) <= 5 for row in x], [sum(column) >= 3 for column in x.T])
    m.minimize(sum(x.flat) + sum(spare))
    rows, columns, _ = matrices.choices(structure_of(board_of(flattened(m))))
    for seed in range(5):
        cells = [divmod(x - 3, 7) for x in rows([], 7, Random(seed)) if x >= 3]
        assert len(cells) == 7 * len({i for i, _ in cells}) <= 7
        cells = [divmod(x - 3, 7) for x in columns([], 12, Random(seed)) if x >= 3]
        assert len(cells) == 12 * len({j for _, j in cells}) <= 12
