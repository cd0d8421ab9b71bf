"""The routing search: what it reads in a model, and what it finds there."""

import math
from itertools import pairwise, permutations
from random import Random

import pytest

import ariane as ar
from ariane._core import routing
from ariane.base.budget import Budget
from ariane.cp.backend import Options
from ariane.cp.flat.kinds import is_solution
from ariane.cp.lowering.source import ModelSource
from ariane.cp.portfolio.lns import NeighbourhoodSearch
from ariane.cp.portfolio.neighbourhoods import FAMILIES, tours
from ariane.cp.portfolio.routing.network import KINDS, Network
from ariane.cp.portfolio.routing.problem import Problem
from ariane.cp.portfolio.routing.strategy import Routing
from ariane.cp.portfolio.shared import SharedState
from ariane.cp.routing.canonical import with_canonical_routes
from tests.cp.route_plans import Deliveries, as_plan, length, plans


def flattened(m):
    return ModelSource(with_canonical_routes(m._aiming(None, (), None))).flatten(Budget())


def problem_in(m):
    model = flattened(m)
    return Problem(Network(model, next(c for c in model.constraints if c[0] in KINDS), Budget()))


def searched(problem):
    """The routes of the native search alone, unchecked."""
    search = routing.Search(problem, 0)
    with Budget() as budget:
        return search.best() if search.run(budget, 1_000_000) else None


def distances(n, seed=0):
    chance = Random(seed)
    points = [(chance.randrange(100), chance.randrange(100)) for _ in range(n)]
    return [[round(math.dist(a, b)) for b in points] for a in points]


def test_it_finds_the_optimum_of_small_deliveries():
    chance, solved = Random(5), 0
    for _ in range(40):
        problem = Deliveries.random(chance, 7, horizon=16)
        routes, valid = searched(problem_in(problem.state()[0])), problem.valid_plans()
        assert (routes is None) == (not valid)
        if valid:
            assert as_plan(routes) in valid
            assert problem.cost(routes) == min(map(problem.cost, valid))
            solved += 1
    assert solved > 20


KM = distances(7)
DEMANDS = [0, 3, 1, 4, 1, 5, 2]


def route_of(place, fleet):
    return next((k for k, route in enumerate(fleet) if place in route), -1)


def in_order(a, b, fleet):
    return any(a in route and b in route[route.index(a) :] for route in fleet)


RULES = {
    "together, in order": (
        lambda r, km: [r.vehicle[5] == r.vehicle[1], km[5] <= km[1], r.vehicle[2] == r.vehicle[4]],
        lambda fleet: in_order(5, 1, fleet) and route_of(2, fleet) == route_of(4, fleet),
    ),
    "apart": (
        lambda r, km: ar.all_different(r.vehicle[1], r.vehicle[2], r.vehicle[4]),
        lambda fleet: len({route_of(i, fleet) for i in (1, 2, 4)}) == 3,
    ),
    "named vehicles": (
        lambda r, km: [r.vehicle[1] == 2, r.vehicle[2] != 2, r.vehicle[3] == 0],
        lambda fleet: 1 in fleet[2] and 2 not in fleet[2] and 3 in fleet[0],
    ),
    "sizes": (
        lambda r, km: r.accumulate(DEMANDS, limit=[4, 7, 5])[0] == 0,
        lambda fleet: all(
            sum(DEMANDS[i] for i in route) <= most
            for route, most in zip(fleet, [4, 7, 5], strict=True)
        ),
    ),
    "arcs": (
        lambda r, km: [r.next[1] == 3, r.next[2].is_in([4, 5]), r.first[5], ~r.first[1]],
        lambda fleet: (
            (arcs := {arc for route in fleet for arc in pairwise([0, *route])}) >= {(1, 3), (0, 5)}
            and (2, 4) in arcs
            and (0, 1) not in arcs
        ),
    ),
    "totals": (
        lambda r, km: [r.used == 3, r.total(DEMANDS) >= 15],
        lambda fleet: all(fleet) and route_of(6, fleet) >= 0,
    ),
}


@pytest.mark.parametrize("rule", RULES)
def test_it_keeps_to_common_rules_by_itself(rule):
    state, holds = RULES[rule]
    m = ar.Model()
    r = m.routes(7, vehicles=3, optional=[6])
    m.add(state(r, r.accumulate(KM)))
    m.minimize(r.total(KM))
    valid = [
        fleet
        for plan in plans(7, 3, [6])
        for fleet in permutations([*plan, (), ()][:3])
        if holds(fleet)
    ]
    routes = searched(problem_in(m))
    assert as_plan(routes) in set(map(as_plan, valid))
    assert length(routes, KM) == min(length(fleet, KM) for fleet in valid)


def through_variables(m, after):
    legs, total = m.ints(7, range(200)), m.int(range(2000))
    m.add([leg == ar.element(row, x) for leg, row, x in zip(legs, KM, after, strict=True)])
    m.add(total == legs.sum())
    return total


def through_tables(m, after):
    legs = m.ints(7, range(200))
    m.add(ar.table([x, leg], enumerate(row)) for leg, row, x in zip(legs, KM, after, strict=True))
    return legs.sum()


@pytest.mark.parametrize(
    "cost",
    [
        lambda m, after: sum(ar.element(row, x) for row, x in zip(KM, after, strict=True)),
        lambda m, after: sum(ar.Array(KM).flat[7 * i + x] for i, x in enumerate(after)),
        lambda m, after: sum(ar.Array(KM)[i, x] for i, x in enumerate(after)),
        lambda m, after: sum(KM[i][j] * (after[i] == j) for i in range(7) for j in range(7)),
        through_variables,
        through_tables,
    ],
)
def test_it_reads_the_costs_of_a_tour_however_they_are_written(cost):
    m = ar.Model()
    after = m.ints(7, range(7))
    m.add(ar.circuit(after))
    m.minimize(cost(m, after))
    problem = problem_in(m)
    assert problem.is_exact
    assert list(problem.costs) == [
        KM[i][j] if i != j else math.inf for i in range(7) for j in range(7)
    ]


def run(m, *strategies, turns=10):
    model = flattened(m)
    with Budget() as budget:
        shared = SharedState(model, Options(), budget)
        subsolvers = [strategy(shared, budget) for strategy in strategies]
        for _ in range(turns):
            for subsolver in subsolvers:
                if not (
                    subsolver.retired
                    or shared.closed
                    or (subsolver.needs_solution and not shared.values)
                ):
                    subsolver.run(500_000)
                    assert shared.values is None or is_solution(model, shared.values)
    return shared


def test_a_round_trip_on_a_tank_of_fuel():
    km, gold = distances(9), [4, 9, 2, 7, 0, 5, 8, 3, 6]
    m = ar.Model()
    after = m.ints(9, range(9))
    m.add(ar.circuit(after, optional=True), after[4] == 2)
    m.add(sum(ar.element(row, x) for row, x in zip(km, after, strict=True)) <= 200)
    m.maximize(sum(g * (x != i) for i, (g, x) in enumerate(zip(gold, after, strict=True))))
    assert -run(m, Routing).cost == m.solve(method="propagate").cost


def with_a_rule_that_it_cannot_read():
    km = distances(9, seed=1)
    m = ar.Model()
    r = m.routes(9, vehicles=3)
    load = r.accumulate([0, *DEMANDS[1:], 2, 3], limit=9)
    m.add(load[1] + load[2] + load[3] == 11, load[4] % 2 == 0)
    m.minimize(r.total(km))
    return m


def test_the_engine_repairs_routes_that_break_other_rules():
    m = with_a_rule_that_it_cannot_read()
    assert run(m, Routing).cost >= m.solve(method="learn").cost


def test_neighbourhoods_of_routes_lead_to_the_optimum(monkeypatch):
    assert tours.neighbourhoods in FAMILIES
    monkeypatch.setattr("ariane.cp.portfolio.lns.FAMILIES", [tours.neighbourhoods])
    m = with_a_rule_that_it_cannot_read()
    assert run(m, Routing, NeighbourhoodSearch, turns=20).cost == m.solve(method="learn").cost


def test_sixty_places_on_a_circle_are_visited_in_turn():
    angles = Random(0).sample(range(60), 60)
    km = [[min(abs(a - b), 60 - abs(a - b)) for b in angles] for a in angles]
    m = ar.Model()
    after = m.ints(60, range(60))
    m.add(ar.circuit(after))
    m.minimize(sum(ar.element(row, x) for row, x in zip(km, after, strict=True)))
    assert run(m, Routing).cost == 60
