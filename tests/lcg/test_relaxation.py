"""The linear relaxation: every bound, conflict and cut is audited against brute force."""

from array import array
from itertools import product
from math import inf
from random import Random

import pytest
from scipy.optimize import linear_sum_assignment, milp

import ariane as ar
from ariane._core import flat, lcg
from ariane.base.budget import Budget
from ariane.cp.domains import LARGEST, domain_of, members
from ariane.cp.flat.model import AT_MOST, EQUAL, FlatModel, Objective, Table
from ariane.cp.lowering.source import ModelSource
from tests.lcg import test_linear
from tests.lcg.harness import ENDLESS, audited, brute_force, check, post, variable, view

LEADING = [(lcg.Choice.ADVICE, lcg.Phases.GUIDED, 5)]


def terms(weights, xs):
    return [part for pair in zip(weights, xs, strict=True) for part in pair]


def with_objective(model, solutions, chance, largest=20):
    """Adds a random sum to minimise, and its value to each solution."""
    xs = [x for x, domain in enumerate(model.domains) if abs(domain[0][0]) < 2**30]
    unit = chance.choice((1, 1, 3))
    weights = [unit * chance.randint(-largest, largest) for _ in xs]
    reach = 7 + sum(
        abs(w) * max(-model.domains[x][0][0], model.domains[x][-1][1])
        for w, x in zip(weights, xs, strict=True)
    )
    total = variable(model, range(-reach, reach + 1))
    post(model, "linear", [*terms(weights, xs), -1, total], EQUAL, -7)
    spelled = Objective(total, terms(weights, xs), 7)
    model.objectives = [chance.choice((spelled, Objective(total, [1, total], 0)))]
    for values in solutions:
        values.append(7 + sum(w * values[x] for w, x in zip(weights, xs, strict=True)))
    return total


def check_optimum(model, chance, level, largest=20):
    """The witnesses are the best solutions, which are the last to be ruled out."""
    solutions = list(brute_force(model))
    total = with_objective(model, solutions, chance, largest)
    solutions.sort(key=lambda values: values[total])
    with Budget() as budget:
        solver = audited(model, solutions[:40], budget, chance.randrange(4), level)
        solver.set_styles(LEADING)
        best = None
        while solver.solve(budget, ENDLESS) is lcg.Outcome.SOLUTION:
            best = solver.values()
            assert best in solutions
    assert (best and best[total]) == (solutions[0][total] if solutions else None)
    return solver.relaxation_work


def integer_program(chance, booleans, integers, largest):
    model = FlatModel()
    xs = [variable(model, (0, 1)) for _ in range(booleans)]
    xs += [variable(model, range(chance.randint(-3, 1), 4)) for _ in range(integers)]
    for _ in range(chance.randint(2, 12 if largest == 1 else 5)):
        some = chance.sample(xs, chance.randint(2, min(len(xs), 4 if largest == 1 else 10)))
        weights = [chance.choice((1, 1, -1)) * chance.randint(1, largest) for _ in some]
        limit = sum(weights) // 2 + chance.randint(0, largest // 2)
        post(
            model,
            "linear",
            terms(weights, some),
            EQUAL if chance.random() < 0.1 / largest else AT_MOST,
            limit,
        )
    return model


@pytest.mark.parametrize(
    ("booleans", "integers", "largest"),
    [(10, 0, 1), (10, 0, 30), (4, 3, 9), (0, 4, 50), (6, 2, 10**9)],
)
def test_bounds_and_cuts_keep_the_best_solutions(booleans, integers, largest):
    cuts = 0
    for seed in range(60):
        chance = Random(seed)
        model = integer_program(chance, booleans, integers, largest)
        cuts += check_optimum(model, chance, 1 + seed % 2, max(largest, 20)).get("cuts", 0)
    assert cuts > 0


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize("shape", [(4, 4, 3, 0), (1, 3, 6, 0), (3, 5, 2, LARGEST - 20)])
def test_linear_relations_and_logic(level, shape):
    for seed in range(50):
        check(test_linear.random_model(Random(seed), *shape), seed, level, rounds=8)
        check_optimum(test_linear.random_model(Random(seed), *shape), Random(seed), level)


def _arguments(kind, model, chance):
    def some(count, low=-2, high=3, most=4):
        xs = [
            variable(model, chance.sample(range(low, high + 1), chance.randint(1, most)))
            for _ in range(count)
        ]
        if count > 2 and low < 0 and chance.random() < 0.3:
            xs[-1] = view(model, xs[0], chance.choice((1, -1)), 1)
        return xs

    def whole(low, high):
        return variable(model, range(low, high + 1))

    def numbers(count, low=-2, high=3):
        return [chance.randint(low, high) for _ in range(count)]

    def cells(count):
        constants = [whole(value, value) for value in numbers(count - 1)]
        return [*constants, *some(1, most=chance.choice((1, 3)))]

    match kind:
        case "maximum" | "minimum":
            return some(3), whole(-2, 3)
        case "absolute":
            return whole(-4, chance.randint(-1, 5)), whole(0, 4)
        case "product":
            x, y = some(2)
            return x, chance.choice((x, y, y)), whole(-6, 9)
        case "quotient":
            return whole(-7, 9), *some(1, 1, 3, 1), whole(-7, 9), chance.randrange(2)
        case "element":
            return cells(6), whole(-1, 6), whole(-2, 3)
        case "element_2d":
            return cells(6), 3, *some(1, 0, 1, 2), whole(0, 2), whole(-2, 3)
        case "table":
            model.tables.append(Table(3, array("q", numbers(120))))
            return some(3), len(model.tables) - 1
        case "automaton":
            pairs = chance.sample(list(product(range(3), range(3))), 7)
            moves = [n for pair in pairs for n in (*pair, chance.randrange(3))]
            return some(4, 0, 2, 3), moves, 0, domain_of(chance.sample(range(3), 2))
        case "all_different":
            return some(4, 0, chance.randint(3, 5)), chance.randrange(4)
        case "all_different_except":
            return some(4, 0, 3), ((0, 0),)
        case "inverse":
            return [whole(0, 2) for _ in range(3)], some(3, 0, 2, 3)
        case "count":
            return some(4), 1, whole(0, 3)
        case "cardinality":
            return some(3, 0, 3), [0, 2], some(2, 0, 3)
        case "bin_packing":
            return [whole(0, 5), whole(1, 6)], some(4, 0, 1, 2), numbers(4, 0, 4)
    return some(4), whole(1, 3)


KINDS = """maximum minimum absolute product quotient element element_2d table automaton
all_different all_different_except inverse count cardinality bin_packing n_values"""


@pytest.mark.parametrize("kind", KINDS.split())
def test_each_kind_is_relaxed_soundly(kind):
    for seed in range(40):
        chance, model = Random(seed), FlatModel()
        post(model, kind, *_arguments(kind, model, chance))
        x = chance.randrange(len(model.domains))
        value = chance.choice(list(members(model.domains[x])))
        post(model, "linear_iff", [1, x], chance.randrange(3), value, variable(model, (0, 1)))
        check_optimum(model, chance, 1 + (seed % 3 > 0))


def least_cost(m, level, work):
    """By the relaxation alone, within so many ticks. None if there is no solution."""
    with Budget() as budget:
        model = ModelSource(m._aiming(None, (), None)).flatten(budget)
        solver = lcg.Solver(flat.Model(model, budget), budget, relaxation=level)
        solver.set_styles([(lcg.Choice.ADVICE, lcg.Phases.GUIDED, 100)])
        cost = None
        while (
            outcome := solver.solve(budget, max(0, work - solver.ticks))
        ) is lcg.Outcome.SOLUTION:
            cost = solver.values()[model.objectives[0].handle]
    assert outcome is lcg.Outcome.REFUTED
    return cost


def _knapsacks(chance):
    rows = [[chance.randint(1, 1000) for _ in range(40)] for _ in range(5)]
    costs = [-sum(own) // 5 - chance.randint(0, 500) for own in zip(*rows, strict=True)]
    return costs, [1] * 40, rows, [sum(row) // 2 for row in rows]


def _covers(chance):
    rows = [[-(chance.random() < 0.08) for _ in range(150)] for _ in range(100)]
    return [chance.randint(1, 100) for _ in range(150)], [1] * 150, rows, [-1] * 100


def _packings(chance):
    rows = [[0] * 50 for _ in range(200)]
    for row in rows:
        for column in chance.sample(range(50), 2):
            row[column] = 1
    return [-chance.randint(1, 9) for _ in range(50)], [1] * 50, rows, [1] * 200


def _fixed_charges(chance):
    """Twelve amounts, each with a literal that allows it, meet five demands."""
    rows = [[(j == i) - 40 * (j == 12 + i) for j in range(24)] for i in range(12)]
    rows += [[-chance.randint(0, 4) * (j < 12) for j in range(24)] for _ in range(5)]
    costs = [chance.randint(1, 9) * (1 if j < 12 else 15) for j in range(24)]
    return (
        costs,
        [60] * 12 + [1] * 12,
        rows,
        [0] * 12 + [-chance.randint(90, 150) for _ in range(5)],
    )


@pytest.mark.parametrize("family", [_knapsacks, _covers, _packings, _fixed_charges])
@pytest.mark.parametrize("seed", range(4))
def test_it_proves_the_optimum_that_highs_finds(family, seed):
    costs, highs, rows, limits = family(Random(seed))
    m = ar.Model()
    xs = ar.Array([m.int(range(high + 1)) for high in highs])
    m.add(xs @ row <= limit for row, limit in zip(rows, limits, strict=True))
    m.minimize(xs @ costs)
    known = milp(
        costs,
        constraints=(rows, -inf, limits),
        integrality=1,
        bounds=(0, highs),
        options={"mip_rel_gap": 0},
    )
    assert least_cost(m, 1 + seed % 2, 50_000_000) == round(known.fun)


def test_an_assignment_needs_no_search():
    chance = Random(0)
    costs = [[chance.randint(1, 10**6) for _ in range(40)] for _ in range(40)]
    m = ar.Model()
    x = m.ints(40, range(40))
    m.add(ar.all_different(x))
    m.minimize(sum(ar.Array(row)[own] for row, own in zip(costs, x, strict=True)))
    least = sum(row[j] for row, j in zip(costs, linear_sum_assignment(costs)[1], strict=True))
    assert least_cost(m, 2, 3_000_000) == least
