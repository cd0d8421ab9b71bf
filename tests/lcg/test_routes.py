"""Circuits and routes in the learning engine and its relaxation, with every reason audited."""

import math
from itertools import permutations
from random import Random

import pytest

import ariane as ar
from ariane._core import flat, lcg
from ariane.base.budget import Budget
from ariane.cp.flat.model import FREELY, NEVER, UNTIL_OPEN, FlatModel
from ariane.cp.lowering.source import ModelSource
from ariane.cp.routing.canonical import with_canonical_routes
from tests.cp.cases import is_partial_tour, is_tour
from tests.cp.route_plans import Deliveries, plans
from tests.lcg.harness import ENDLESS, check, post, variable, view


def some(chance, values, share):
    return [value for value in values if chance.random() < share] or [chance.choice(values)]


def depot_and(model, domains):
    return [variable(model, values) for values in [[0], *domains]]


@pytest.mark.parametrize("kind", ["circuit", "subcircuit"])
def test_small_circuits_with_views_repeats_and_strays(kind):
    chance, found = Random(1), 0
    for seed in range(60):
        model, n = FlatModel(), chance.randint(0, 5)
        xs = [variable(model, some(chance, range(-1, n + 1), 0.7)) for _ in range(n)]
        if n and chance.random() < 0.4:
            xs[chance.randrange(n)] = view(
                model, chance.choice(xs), *chance.choice([(1, 0), (1, 1), (-1, n - 1)])
            )
        post(model, kind, xs)
        found += check(model, seed, rounds=8)
    assert found > 50


@pytest.mark.parametrize(("kind", "holds"), [("circuit", is_tour), ("subcircuit", is_partial_tour)])
def test_sparse_circuits(kind, holds):
    chance, found = Random(2), 0
    tours = [tour for tour in permutations(range(8)) if holds(tour)]
    for seed in range(15):
        model = FlatModel()
        domains = [
            {*some(chance, range(8), 0.45), *[i] * (chance.random() < 0.8)} for i in range(8)
        ]
        post(model, kind, [variable(model, values) for values in domains])
        solutions = [list(tour) for tour in tours if all(map(set.__contains__, domains, tour))]
        found += check(model, seed, solutions=solutions)
    assert found > 50


def arcs_of(plan, places):
    successors, firsts = list(range(places)), [0] * places
    for route in plan:
        firsts[route[0]] = 1
        for stop, after in zip(route, [*route[1:], 0], strict=True):
            successors[stop] = after
    return successors + firsts


def test_routes():
    chance, found = Random(3), 0
    for seed in range(25):
        model, n, vehicles = FlatModel(), chance.randint(1, 7), chance.randint(0, 3)
        domains = [some(chance, range(-1, n + 1), 0.7) for _ in range(1, n)]
        domains += [[0], *(some(chance, [0, 1], 0.9) for _ in range(1, n))]
        xs = depot_and(model, domains)
        post(model, "routes", xs[:n], xs[n:], vehicles)
        everything = (arcs_of(plan, n) for plan in plans(n, vehicles, range(n)))
        solutions = [s for s in everything if all(map(list.__contains__, domains, s[1:]))]
        found += check(model, seed, solutions=solutions, rounds=15)
    assert found > 200


@pytest.mark.parametrize("waiting", [NEVER, UNTIL_OPEN, FREELY, None])
def test_what_passes_along_arcs_even_without_routes(waiting):
    chance, found = Random(4), 0
    for seed in range(25):
        model, n = FlatModel(), chance.randint(1, 4)
        share = 0.6 if n == 4 else 0.9
        successors = depot_and(model, (some(chance, range(n), share) for _ in range(1, n)))
        firsts = depot_and(model, (some(chance, [0, 1], share) for _ in range(1, n)))
        values = [variable(model, [-1] if waiting is None else [0])]
        values += (variable(model, some(chance, range(-1, 4), share)) for _ in range(1, n))
        if waiting is None:
            post(model, "vehicles", successors, firsts, values, chance.randint(1, 3))
        else:
            amounts = [chance.randint(-1, 2) for _ in range(chance.choice([n, n * n]))]
            opens = [0, *(chance.randint(-1, 2) for _ in range(1, n))]
            post(model, "accumulate", successors, firsts, values, amounts, opens, 3, waiting)
        if chance.random() < 0.5:
            post(model, "routes", successors, firsts, 2)
        found += check(model, seed, rounds=10)
    assert found > 50


def flattened(m):
    return ModelSource(with_canonical_routes(m._aiming(None, (), None))).flatten(Budget())


def with_values(model, fixed):
    """All the values of each solution that has one of these assignments to the first handles."""
    with Budget() as budget:
        solver = lcg.Solver(flat.Model(model, budget), budget, optimises=False)
        for values in fixed:
            assumptions = [(x, value, value) for x, value in enumerate(values)]
            assert solver.solve(budget, ENDLESS, assumptions) is lcg.Outcome.SOLUTION
            yield solver.values()


@pytest.mark.parametrize("relaxation", [1, 2])
def test_the_cuts_of_routes_keep_every_solution(relaxation):
    chance, found = Random(5), 0
    for seed in range(12):
        problem = Deliveries.random(chance, 7, horizon=14)
        problem.demands = list(map(abs, problem.demands))
        problem.vehicles += 1
        model = flattened(problem.state()[0])
        solutions = list(with_values(model, (arcs_of(plan, 7) for plan in problem.valid_plans())))
        found += check(model, seed, relaxation, solutions, rounds=4)
    assert found > 500


def tour_of(km, prizes=None):
    m = ar.Model()
    after = m.ints(len(km), range(len(km)))
    m.add(ar.circuit(after, optional=bool(prizes)))
    lost = sum(prize * (after[i] == i) for i, prize in enumerate(prizes or ()))
    m.minimize(sum(ar.element(row, x) for row, x in zip(km, after, strict=True)) + lost)
    return m


def distances(chance, places):
    points = [(chance.randrange(100), chance.randrange(100)) for _ in range(places)]
    return [[round(math.dist(a, b)) for b in points] for a in points]


@pytest.mark.parametrize("optional", [False, True])
def test_the_cuts_of_circuits_keep_every_solution(optional):
    chance = Random(6)
    tours = list(filter(is_partial_tour if optional else is_tour, permutations(range(7))))
    for seed in range(4):
        prizes = [chance.randrange(70) for _ in range(7 * optional)]
        model = flattened(tour_of(distances(chance, 7), prizes))
        check(model, seed, 2, list(with_values(model, tours)), rounds=4)


def optimum(m, relaxation):
    model, best = flattened(m), None
    with Budget() as budget:
        solver = lcg.Solver(flat.Model(model, budget), budget, relaxation=relaxation)
        solver.set_styles([(lcg.Choice.ADVICE, lcg.Phases.GUIDED, 100)])
        while (outcome := solver.solve(budget, 10**8)) is lcg.Outcome.SOLUTION:
            best = solver.values()[model.objectives[0].handle]
    assert outcome is lcg.Outcome.REFUTED
    return best


@pytest.mark.parametrize("seed", range(2))
def test_branch_and_cut_agrees_with_cpsat(seed):
    chance = Random(seed)
    m = tour_of(distances(chance, 20))
    assert optimum(m, 1) == m.solve(solver="cpsat").cost
    m, km = ar.Model(), distances(chance, 12)
    r = m.routes(12, optional=[1, 2])
    r.accumulate([0, *(chance.randint(1, 9) for _ in km[1:])], limit=20)
    opens = [chance.randrange(200) for _ in km[1:]]
    r.accumulate(km, windows=[(0, 600), *((t, t + 150) for t in opens)], service=10)
    m.minimize(r.total(km) - r.total([0] + [30] * 11))
    assert optimum(m, 2) == m.solve(solver="cpsat").cost
