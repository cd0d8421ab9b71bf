"""The searches, redundant constraints and neighbourhoods for schedules, judged by CP-SAT."""

from collections import defaultdict
from itertools import combinations, pairwise
from random import Random

import pytest

import ariane as ar
from ariane._core import flat, lcg
from ariane.base.budget import Budget
from ariane.cp.backend import Options
from ariane.cp.flat.kinds import holds, is_solution
from ariane.cp.lowering.source import ModelSource
from ariane.cp.portfolio.local import definitions_of
from ariane.cp.portfolio.neighbourhoods import schedules
from ariane.cp.portfolio.neighbourhoods.structure import Structure
from ariane.cp.portfolio.scheduling.problem import Problem
from ariane.cp.portfolio.scheduling.redundancy import strengthened
from ariane.cp.portfolio.scheduling.strategy import Scheduling
from ariane.cp.portfolio.shared import SharedState

HORIZON = range(120)


def aim(m, chance, ends):
    due = [chance.randint(0, 20) for _ in ends]
    late = sum(
        chance.randint(1, 3) * ar.maximum(0, x - day) for x, day in zip(ends, due, strict=True)
    )
    m.minimize(chance.choice([ar.maximum(ends), ar.maximum(ends), sum(ends), late]))


def shop(m, chance):
    machines, ends = defaultdict(list), []
    most, shares_starts = chance.choice([1, 3]), chance.random() < 0.5
    for _ in range(3):
        tasks = []
        for _ in range(3):
            step = {
                k: chance.randint(1, 9) for k in chance.sample(range(3), chance.randint(1, most))
            }
            tasks.append(task := m.interval(HORIZON[chance.randint(0, 4) :], set(step.values())))
            start = task.start if shares_starts else HORIZON
            options = [m.interval(start, size, optional=True) for size in step.values()]
            m.add(ar.alternative(task, options))
            for machine, option in zip(step, options, strict=True):
                machines[machine].append(option)
        m.add(a.end + chance.choice([0, 0, 2]) <= b.start for a, b in pairwise(tasks))
        ends.append(tasks[-1].end)
    for tasks in machines.values():
        setup = [[chance.randint(1, 2) for _ in tasks] for _ in tasks]
        m.add(ar.no_overlap(tasks, setup=setup if chance.random() < 0.3 else None))
    aim(m, chance, ends)


def shop_by_pairs(m, chance):
    machines, ends = defaultdict(list), []
    for _ in range(4):
        tasks = [(m.int(HORIZON), chance.randint(1, 9)) for _ in range(3)]
        m.add(s + d <= t for (s, d), (t, _) in pairwise(tasks))
        ends.append(sum(tasks[-1]))
        for machine, task in zip(chance.sample(range(3), 3), tasks, strict=True):
            machines[machine].append(task)
    for tasks in machines.values():
        m.add((s + d <= t) | (t + e <= s) for (s, d), (t, e) in combinations(tasks, 2))
    aim(m, chance, ends)


def project(m, chance):
    tasks, needs = [], []
    for _ in range(7):
        mode = m.int(range(chance.choice([1, 1, 3])))
        tasks.append(
            m.interval(HORIZON, ar.element([chance.randint(1, 6) for _ in range(3)], mode))
        )
        needs.append([ar.element([chance.randint(0, 4) for _ in range(3)], mode) for _ in range(2)])
    for j in range(2, 7):
        m.add(tasks[chance.randrange(j)].end + chance.randint(-2, 1) <= tasks[j].start)
    pause = m.interval(chance.randint(0, 8), 2)
    for demands in zip(*needs, strict=True):
        m.add(ar.cumulative([*tasks, pause], demands=[*demands, chance.randint(0, 4)], capacity=4))
    aim(m, chance, [task.end for task in tasks])


def rigid_project(m, chance):
    tasks = [m.interval(HORIZON, chance.randint(1, 6)) for _ in range(8)]
    for j in range(4, 8):
        m.add(tasks[chance.randrange(j)].end + chance.randint(-3, 1) <= tasks[j].start)
    for _ in range(3):
        m.add(ar.cumulative(tasks, demands=[chance.randint(0, 4) for _ in tasks], capacity=5))
    m.minimize(ar.maximum(task.end for task in tasks))


def paint_shop(m, chance):
    tasks = [m.interval(HORIZON[chance.randint(0, 9) :], chance.randint(4, 6)) for _ in range(6)]
    m.add(ar.no_overlap(tasks, setup=[[chance.randint(0, 9) for _ in tasks] for _ in tasks]))
    m.minimize(ar.maximum(task.end + chance.randint(0, 5) for task in tasks))


def orders_to_accept(m, chance):
    tasks = [
        m.interval(range(chance.randint(1, 15)), chance.randint(1, 6), optional=True)
        for _ in range(7)
    ]
    m.add(ar.no_overlap(tasks))
    m.maximize(sum(chance.randint(1, 9) * task.present for task in tasks))


def strip(m, chance):
    across, up, height = [], [], m.int(HORIZON)
    for _ in range(6):
        a, b, turned = chance.randint(1, 5), chance.randint(1, 8), chance.choice([0, m.bool()])
        across.append(m.interval(range(2, 9), a + (b - a) * turned))
        up.append(m.interval(HORIZON, b + (a - b) * turned))
        m.add(across[-1].end <= 9, up[-1].end <= height)
    m.add(ar.no_overlap_2d(*chance.sample([across, up], 2)))
    m.minimize(height)


FAMILIES = [shop_by_pairs, shop, project, rigid_project, paint_shop, orders_to_accept, strip]


def flattened(m, budget):
    return ModelSource(m._aiming(None, (), None)).flatten(budget)


def searched(model, budget, turns=12):
    shared = SharedState(model, Options(), budget)
    shared.once(Problem, lambda: strengthened(model, budget).problem)
    strategy = Scheduling(shared, budget)
    for _ in range(turns):
        strategy.run(100_000)
        assert shared.values is None or is_solution(model, shared.values)
    return shared, strategy


@pytest.mark.parametrize("family", FAMILIES)
def test_the_search_finds_optima_that_the_redundant_constraints_keep(family):
    hits = 0
    for seed in range(10):
        family(m := ar.Model(), Random(seed))
        optimum = abs(m.solve(solver="cpsat").cost)
        with Budget() as budget:
            plain = flattened(m, budget)
            shared, strategy = searched(plain, budget)
            assert not strategy.retired
            hits += abs(shared.cost) == optimum
            strong = strengthened(plain, budget)
            known = [(x, value, value) for x, value in enumerate(strong.solution(shared.values))]
            solver = lcg.Solver(flat.Model(strong.model, budget), budget)
            assert solver.solve(budget, 2**63, known) is lcg.Outcome.SOLUTION
        assert abs(m.solve(method="learn").cost) == optimum
    assert hits >= 8


@pytest.mark.parametrize("family", FAMILIES[1:-1])
def test_a_neighbourhood_holds_the_solution_that_it_came_from(family):
    chance = Random(0)
    for _ in range(5):
        family(m := ar.Model(), chance)
        with Budget() as budget:
            shared, _ = searched(flattened(m, budget), budget, turns=1)
            solver = lcg.Solver(shared.native, budget)
            structure = Structure(shared.model, definitions_of(shared, budget), solver, budget)
            for neighbourhood in schedules.neighbourhoods(structure):
                keep = neighbourhood(shared.values, 0.2, chance)
                assert all(holds(shared.model, extra, shared.values) for extra in keep.extra)


def test_a_plan_that_breaks_another_constraint_is_not_offered():
    m = ar.Model()
    tasks = [m.interval(HORIZON, 3) for _ in range(8)]
    m.add(ar.no_overlap(tasks), [task.start % 5 == 1 for task in tasks])
    m.minimize(ar.maximum(task.end for task in tasks))
    with Budget() as budget:
        assert searched(flattened(m, budget), budget)[0].values is None
    assert m.solve().cost == 39


@pytest.mark.parametrize("optimises", [False, True])
def test_a_thousand_tasks_on_one_machine_need_no_search(optimises):
    m, chance = ar.Model(), Random(0)
    sizes = [chance.randint(1, 50) for _ in range(1000)]
    starts = m.ints(1000, range(10**9))
    m.add(ar.no_overlap(starts, sizes))
    if optimises:
        m.minimize(ar.maximum(starts + sizes))
    result = m.solve(node_limit=100)
    tasks = sorted(zip(result.solution[starts], sizes, strict=True))
    assert all(start + size <= later for (start, size), (later, _) in pairwise(tasks))
    assert not optimises or (result.status, result.cost) == (ar.Status.OPTIMAL, sum(sizes))
