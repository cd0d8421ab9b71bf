"""Circuits and routes in the learning engine and its relaxation, with every reason audited."""

from itertools import permutations
from random import Random

import pytest

from ariane.cp.flat.model import FREELY, NEVER, UNTIL_OPEN, FlatModel
from tests.cp.cases import is_partial_tour, is_tour
from tests.cp.route_plans import plans
from tests.lcg.harness import check, post, variable, view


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
