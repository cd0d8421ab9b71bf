"""`Model.routes` beside brute force."""

import math
import pickle
from collections import Counter
from decimal import Decimal
from itertools import permutations
from random import Random

import numpy as np
import pytest

import ariane as ar
from ariane.base.budget import Budget
from ariane.cp import driver
from ariane.cp.backend import Context, Options, Source
from ariane.cp.flat.decomposition import decomposed
from ariane.cp.flat.kinds import KINDS, is_solution
from ariane.cp.lowering.source import ModelSource
from tests.cp.route_plans import Deliveries, as_plan, length, plans

METHODS = ["propagate", "forward", "backtrack", "learn"]
WAYS = [*({"method": method} for method in METHODS), {"solver": "cpsat"}]
each_way = pytest.mark.parametrize("way", WAYS, ids=lambda way: next(iter(way.values())))


@pytest.mark.parametrize(
    ("places", "count"), [(1, 1), (2, 1), (3, 3), (4, 13), (6, 501), (8, 37633)]
)
def test_a_count_is_of_sets_of_routes(places, count):
    m = ar.Model()
    m.routes(places)
    assert m.count() == count  # the sets of lists, A000262


@each_way
def test_each_plan_comes_once_with_its_loads_and_earliest_times(way):
    chance, total = Random(1), 0
    for _ in range(12):
        problem = Deliveries.random(chance, chance.randint(1, 4 if way in WAYS[1:3] else 5))
        m, r, load, time = problem.state()
        found = []
        for solution in m.solutions(**way):
            found.append(as_plan(solution[r]))
            loads, times = problem.levels(found[-1])
            assert solution[load] == loads
            assert time is None or solution[time] == times
            assert solution[r] == sorted(solution[r], key=min)
            routes = {i: k for k, route in enumerate(solution[r]) for i in route}
            assert solution[r.vehicle] == [routes.get(i, -1) for i in range(r.places)]
            assert solution[r.visited] == [i == 0 or i in routes for i in range(r.places)]
            assert solution[r.used] == len(solution[r])
        assert Counter(found) == Counter(problem.valid_plans())
        total += len(found)
    assert total > 15


@pytest.mark.parametrize("way", [{}, {"method": "lns"}, *WAYS], ids=str)
def test_optima(way):
    chance = Random(2)
    for _ in range(10):
        problem = Deliveries.random(chance, 4 if way in WAYS[1:3] else 7, horizon=16)
        m, r, _, _ = problem.state()
        best = m.solve(**way)
        assert best.cost == min(map(problem.cost, problem.valid_plans()), default=None)
        assert not best or problem.cost(best.solution[r]) == best.cost


def test_generate_and_test():
    m = ar.Model()
    r = m.routes(3, optional=[2])
    r.accumulate([0, 1, 2], limit=2)
    assert sorted(s[r] for s in m.solutions(method="exhaustive")) == [[[1]], [[1], [2]]]


@each_way
def test_comparing_vehicles_keeps_them_alike(way):
    m = ar.Model()
    r = m.routes(4, vehicles=3)
    m.add(r.vehicle[1] != r.vehicle[3])
    apart = [plan for plan in plans(4, 3) if not any({1, 3} <= set(route) for route in plan)]
    found = [s[r] for s in m.solutions(**way)]
    assert Counter(map(as_plan, found)) == Counter(apart)
    assert all(routes == sorted(routes, key=min) for routes in found)


@each_way
def test_naming_a_vehicle_tells_them_apart(way):
    m = ar.Model()
    r = m.routes(4, vehicles=3, optional=[2])
    m.add(r.vehicle[1] == 2)
    fleets = {
        fleet
        for plan in plans(4, 3, [2])
        for fleet in permutations([*plan, (), ()][:3])
        if 1 in fleet[2]
    }
    assert sorted(tuple(map(tuple, s[r])) for s in m.solutions(**way)) == sorted(fleets)


@each_way
def test_a_limit_for_each_vehicle(way):
    km = [[0, 1, 2, 1], [2, 0, 1, 3], [1, 1, 0, 2], [1, 2, 1, 0]]
    m = ar.Model()
    r = m.routes(4, vehicles=2, optional=[3])
    r.accumulate(km, limit=[2, 4])
    fleets = [
        list(fleet)
        for plan in plans(4, 2, [3])
        for fleet in permutations([*plan, ()][:2])
        if all(length([route], km) <= most for route, most in zip(fleet, [2, 4], strict=True))
    ]
    assert sorted(list(map(tuple, s[r])) for s in m.solutions(**way)) == sorted(fleets) != []


@each_way
def test_a_time_that_is_mentioned_may_be_later(way):
    m = ar.Model()
    r = m.routes(3)
    time = r.accumulate([[0, 1, 3], [1, 0, 1], [3, 1, 0]], windows=[(0, 8), (0, 5), range(2, 6)])
    assert m.count(**way) == 3
    m.add(time[1] == time[2])
    assert sorted(s[time] for s in m.solutions(**way)) == [[0, t, t] for t in (3, 4, 5)]
    assert m.count(over=r.next, **way) == 1


def test_a_time_in_the_objective_may_be_later():
    m = ar.Model()
    time = m.routes(2).accumulate([[0, 1], [2, 0]], windows=[(0, 9), None])
    m.maximize(time[1])
    assert m.solve().cost == 7


def test_service_limits_and_open_ends():
    travel = np.array([[0, 2, 4], [2, 0, 3], [4, 3, 0]])
    m = ar.Model()
    r = m.routes(3, vehicles=1)
    time = r.accumulate(travel, service=10, windows=[(5, None), (None, 7), (30, None)])
    km = r.accumulate(travel.astype(float), limit=9)
    balance = r.accumulate([7, -9, 1])
    (solution,) = m.solutions()
    assert solution[time, km, balance] == ([5, 7, 30], [0, 2, 5], [7, -2, -1])
    r.accumulate(travel, limit=8, name="range")
    assert not m.solve()
    assert m.explain()[-1].name == "range"
    assert m.explain()[-1].file == __file__


def test_a_place_that_opens_after_the_limit_is_skipped():
    m = ar.Model()
    r = m.routes(2, optional=True)
    r.accumulate([[0, 1], [-9, 0]], windows=[None, (7, 8)], limit=5)
    assert [s[r] for s in m.solutions()] == [[]]


@each_way
def test_no_vehicles(way):
    for optional in (False, True):
        m = ar.Model()
        m.routes(3, vehicles=0, optional=optional)
        assert m.count(**way) == optional
    m = ar.Model()
    m.routes(4, optional=True)
    assert m.count(**way) == len(plans(4, 3, range(4)))


def test_totals():
    distances = [[9, 1, 2], [3, math.inf, 4], [5, 6, None]]
    m = ar.Model()
    r = m.routes(3, optional=np.array([False, False, True]))
    for solution in m.solutions():
        routes = solution[r]
        assert solution[r.total(distances)] == length(routes, distances)
        assert (
            solution[r.total([100, 1, 10])] == 100 * len(routes) + 1 + 10 * solution[r.visited[2]]
        )


def test_a_total_with_decimals():
    m = ar.Model()
    r = m.routes(3)
    m.minimize(
        r.total(np.array([[0, 0.1, 2.25], [0.2, 0, 0.1], [0.1, 9, 0]]))
        + r.total([Decimal("0.5"), 0, 0])
    )
    assert float(m.solve().cost) == 0.8


def test_routes_as_hints_and_assumptions_and_in_copies():
    m = ar.Model()
    r = m.routes(7, vehicles=3, optional=[5])
    routes = [[4, 1], [6, 2, 3]]
    assert m.solve(hint={r: routes}).solution[r] == routes
    assert m.count(assume={r: routes}) == 1
    solution = m.solve(assume={r: routes}).solution
    assert m.solve(hint=solution).solution == solution
    copy, its_routes = pickle.loads(pickle.dumps((m, r)))
    assert copy.solve(assume={its_routes: routes}).solution[its_routes] == routes
    assert m.count(workers=2) == len(plans(7, 3, [5]))


def flat_solutions(flat):
    flat.outputs = list(range(len(flat.domains)))
    with Budget() as budget:
        context = Context(Source(flat), Options(method="propagate", exhaustive=True), budget)
        return [list(values) for values in driver.begin(context).solutions()]


@pytest.mark.parametrize("seed", range(4))
def test_the_constraints_mean_the_same_inside_logic_and_decomposed(seed):
    problem = Deliveries.random(Random(seed), 4, horizon=6)
    problem.vehicles += 1
    m, r, _, _ = problem.state()
    m.add(r.vehicle[1] >= -1)
    everything = m.count()
    flat = ModelSource(m._statement(None, ())).flatten(Budget())
    plain = decomposed(flat, set(KINDS) - {"routes", "accumulate", "vehicles"}, Budget())
    assert len(solutions := flat_solutions(plain)) == len(flat_solutions(flat))
    assert all(is_solution(flat, values) for values in solutions)
    m._groups = [(tuple(c + 0 == 1 for c in added[0]), *added[1:]) for added in m._groups]
    assert m.count() == len(solutions) >= everything


@pytest.mark.parametrize(
    ("state", "message"),
    [
        (lambda m: m.routes(0), "from 1 to 2,000 places"),
        (lambda m: m.routes(10**9), "from 1 to 2,000 places"),
        (lambda m: m.routes([1, 2]), "number of places"),
        (lambda m: m.routes(3, vehicles=-1), "vehicles"),
        (lambda m: m.routes(3, optional=[0]), "0 is the depot"),
        (lambda m: m.routes(3, optional=[True]), "optional has 1 items"),
        (lambda m: m.routes(3, optional="yes"), "True, False or a list"),
        (lambda m: m.routes(3).total([1, 2]), "2 items, but there are 3 places"),
        (lambda m: m.routes(2).total([[0, 1], [1]]), r"amounts\[1\] has 1 items"),
        (lambda m: m.routes(2).total({0: 1, 1: 2}), "is a list"),
        (lambda m: m.routes(2).accumulate([[0, 1.5], [1, 0]]), r"amounts\[0\]\[1\] is 1.5"),
        (lambda m: m.routes(2).accumulate([0, math.nan]), r"amounts\[1\] is nan"),
        (lambda m: m.routes(2).total([[0, math.inf], [1, 0]]), r"r.next\[i\] != j"),
        (lambda m: m.routes(2).total([[0, math.sqrt(2)], [1, 0]]), "round"),
        (lambda m: m.routes(2).accumulate([0, 2**41]), "larger unit"),
        (lambda m: m.routes(2).accumulate([0, m.bool()]), "is a constant"),
        (lambda m: m.routes(2).accumulate([0, 1], limit=-1), "below what a route starts with"),
        (lambda m: m.routes(2).accumulate([0, 1], windows=[None, (5, 4)]), "opens at 5"),
        (lambda m: m.routes(2).accumulate([0, 1], windows=(0, 9)), r"windows\[0\] is \(earliest"),
        (lambda m: m.routes(4).accumulate(range(4), limit=[5, 6]), "each of 3 vehicles"),
        (lambda m: m.solve(hint={m.routes(3): [1, 2]}), "lists of stops"),
        (lambda m: m.solve(hint={m.routes(3): [[0, 1, 2, 0]]}), "0 is the depot"),
        (lambda m: ar.circuit(m.ints(3, range(3)), optional=[1]), "True or False"),
    ],
)
def test_bad_input(state, message):
    with pytest.raises(ar.InputError, match=message):
        state(ar.Model())
