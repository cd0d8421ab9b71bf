"""Wishes, priorities, decimals and gaps, against brute force under every method."""

import copy
import io
import pickle
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise, product
from random import Random

import numpy as np
import pytest

import ariane as ar
from ariane.cp import METHODS

WAYS = [{"method": name} for name in ("auto", *METHODS, "lns")]
WAYS += [{"solver": "cpsat"}, {"workers": 2}]
everywhere = pytest.mark.parametrize("way", WAYS, ids=lambda way: str(*way.values()))


def dot(weights, xs):
    return sum(weight * x for weight, x in zip(weights, xs, strict=True))


def exactly(weights):
    return [Fraction(str(weight)) for weight in weights]


def knapsack(n=30):
    chance, m = Random(1), ar.Model()
    take = m.bools(n)
    for _ in range(3):
        m.add(take @ [chance.randint(20, 99) for _ in range(n)] <= 28 * n)
    return m, take, take @ [chance.randint(20, 99) for _ in range(n)]


@everywhere
@pytest.mark.parametrize("seed", range(6))
def test_wishes_and_priorities_agree_with_brute_force(way, seed):
    chance = Random(seed)

    def row():
        return [chance.choice([-2, -1, 0, 1, 3, 0.1, -0.25, 1.35]) for _ in range(3)]

    rules = [(row(), chance.choice([1, 2.5, 4])) for _ in range(2)]
    wishes = [(row(), chance.randint(-1, 2), chance.choice([1, 2, 0.5])) for _ in range(3)]
    goals, sense = [[chance.randint(-1, 1), 0, 0], row()], chance.choice([1, -1])
    m = ar.Model()
    xs = m.ints(3, range(-1, 4))
    m.add(dot(weights, xs) <= limit for weights, limit in rules)
    for number, (weights, least, price) in enumerate(wishes):
        m.prefer(dot(weights, xs) >= least, xs[number] != 1, penalty=price, name=str(number))
    (m.minimize if sense > 0 else m.maximize)(*(dot(weights, xs) for weights in goals))

    def broken(point):
        met = [dot(exactly(w), point) >= k and point[i] != 1 for i, (w, k, _) in enumerate(wishes)]
        return [number for number in range(3) if not met[number]]

    def rank(point):
        penalty = sum(Fraction(wishes[number][2]) for number in broken(point))
        return penalty, *(sense * dot(exactly(weights), point) for weights in goals)

    points = product(range(-1, 4), repeat=3)
    allowed = [p for p in points if all(dot(exactly(w), p) <= limit for w, limit in rules)]
    penalty, *costs = min(map(rank, allowed))
    best = m.solve(**way)
    assert (best.status, best.gap) == (ar.Status.OPTIMAL, 0)
    assert best.cost == best.bound == (penalty, *(sense * cost for cost in costs))
    point = best.solution[xs]
    assert rank(point) == (penalty, *costs)
    assert [int(group.name) for group in best.solution.broken] == broken(point)
    assert best.solution[m.penalty] == penalty
    assert m.count() == len(allowed)


@everywhere
def test_improving_ends_on_the_proof(way):
    m = ar.Model()
    xs = m.ints(4, range(5))
    m.add(ar.all_different(xs), xs[0] + xs[3] >= 5)
    m.maximize(xs[0] - xs[1], xs[2] + xs[3])
    *earlier, last = m.improving(**way)
    assert (last.status, last.cost) == (ar.Status.OPTIMAL, (4, 5))
    assert all(result.status is ar.Status.SOLVED for result in earlier)
    assert all(a.cost < b.cost for a, b in pairwise(earlier))


@everywhere
def test_an_undefined_later_objective_rules_a_solution_out(way):
    m = ar.Model()
    x = m.int(range(4))
    m.minimize(x, ar.element({1: 6, 2: 3, 3: 2}, x))
    assert m.solve(**way).cost == (1, 6)
    m.add(x == 0)
    assert m.solve(**way).status is ar.Status.NONE


def test_a_limit_leaves_work_for_the_later_objectives():
    m, _, value = knapsack(90)
    spare = m.ints(5, range(50))
    m.maximize(value, spare.sum() - 2 * spare[0])
    best = m.solve(method="propagate", node_limit=3000)
    assert (best.status, best.reason) == (ar.Status.STOPPED, "node_limit")
    assert best.cost[1] == 4 * 49
    assert best.cost[0] < best.bound[0]
    assert best.stats.nodes == 3000


def test_priorities_resume_from_their_journals(tmp_path):
    m, take, value = knapsack(12)
    m.maximize(take.sum(), value)
    costs = [m.solve(checkpoint=tmp_path / "journal").cost for _ in range(2)]
    assert costs == [m.solve().cost] * 2


def test_the_penalty_counts_later_wishes_and_may_be_traded():
    m = ar.Model()
    x = m.int(range(10))
    penalty = m.penalty
    m.minimize(penalty + x)
    m.add(penalty <= 10)
    m.prefer(x >= 8, penalty=5)
    assert m.solve().cost == m.solve().solution[penalty] == 5
    m.prefer([x >= 2, x >= 3], penalty=[1, 6], each=True)
    for twin in (m, copy.copy(m), pickle.loads(pickle.dumps(m))):
        best = twin.solve()
        assert (best.cost, twin.count()) == (8, 7)
        assert pickle.loads(pickle.dumps(best)).solution[twin.variables[:0]] == ()
    m.minimize(x, m.penalty)
    assert m.solve().cost == (3, 5)
    assert [str(wish.constraints) for wish in m.solve().solution.broken] == ["(x0 >= 8,)"]


@pytest.mark.parametrize("kind", [float, Decimal, Fraction, np.float64, np.float32])
def test_every_kind_of_number_means_what_it_prints(kind):
    m = ar.Model()
    x = m.ints(2, range(10))
    m.add(kind("0.1") * x[0] + x[1] * kind("0.2") == kind("0.3"), x[0] < kind("3.0"))
    m.minimize(np.array([kind("12.35"), kind("0.1")]) @ x)
    cost = m.solve().cost
    assert (m.count(), cost) == (1, Decimal("12.45"))
    assert type(cost) is (Fraction if kind is Fraction else Decimal)


def test_decimals_go_through_functions():
    m = ar.Model()
    i, fruit = m.int(range(3)), m.choice(["fig", "plum"])
    price = ar.element([1.5, 0.25, 2], i) * ar.element({"fig": 0.5, "plum": 3}, fruit)
    cost = ar.maximum(price, 0.7) + ar.if_else(i == 1, 0.01, 0) - abs(0.5 * i - 1)
    for solution in m.solutions():
        k, factor = solution[i], {"fig": 0.5, "plum": 3}[solution[fruit]]
        expected = max([1.5, 0.25, 2][k] * factor, 0.7) + 0.01 * (k == 1) - abs(0.5 * k - 1)
        assert solution[cost] == Decimal(f"{expected:.3f}")
    m.minimize(cost)
    assert m.solve().cost == Decimal("-0.25")


def test_decimals_print_as_they_were_written():
    m = ar.Model()
    x, y = m.int(range(9), name="x"), m.int(range(9), name="y")
    assert str(12.35 * x - y + 0.1 <= 100) == "12.35 * x - y + 0.1 <= 100"
    assert str(Fraction(1, 3) * x) == "1/3 * x"


@pytest.mark.parametrize(
    "way", [way for way in WAYS if way.get("method") not in METHODS[2:]], ids=str
)
def test_a_gap_ends_the_search(way):
    m, _, value = knapsack(150)
    m.maximize(value)
    best = m.solve(gap=1, **way)
    assert best.status in (ar.Status.SOLVED, ar.Status.OPTIMAL)
    assert best.reason is None
    assert best.gap == (best.bound - best.cost) / best.cost <= 1


@everywhere
def test_log_progress_and_history_tell_the_same_ending(way):
    m, _, value = knapsack(9)
    m.maximize(0.5 * value)
    log, heard = io.StringIO(), []
    best = m.solve(log=log, progress=heard.append, **way)
    assert log.getvalue().endswith(f"cost {best.cost}  bound {best.cost}  gap 0%  optimal\n")
    assert (heard[-1].cost, heard[-1].bound, heard[-1].gap) == (best.cost, best.cost, 0)
    assert f"bound {best.cost}, gap 0%" in str(heard[-1])
    assert best.history[-1][1:] == (best.cost, best.cost)
    assert all(moment.bound is None or moment.bound >= best.cost for moment in best.history)


def overflow(m, x):
    m.minimize(x * (1 / 3) + 10**4 * x)
    m.solve()


def late_decimals(m, x):
    m.minimize(m.penalty)
    m.prefer(x > 1, penalty=0.5)
    m.solve()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda m, x: x * float("nan"), "cannot hold nan"),
        (lambda m, x: x <= Decimal("Infinity"), "cannot hold Infinity"),
        (lambda m, x: x * Decimal("1e-999999999"), "too many digits"),
        (lambda m, x: x * 1e-30 + x, r"round\(price, 2\)"),
        (overflow, r"0\.3333333333333333 \* x.*multiplied by 10,000,000,000,000,000.*round"),
        (lambda m, x: (0.5 * x) % 2, "not an integer"),
        (lambda m, x: ar.all_different(x, 0.5), "not an integer"),
        (lambda m, x: m.prefer(x > 1, penalty=-1), "0 or more"),
        (lambda m, x: m.prefer(x > 1, penalty=x), "m.minimize"),
        (lambda m, x: m.prefer(x > 1, x > 2, penalty=[1], each=True), "2 wishes"),
        (lambda m, x: m.prefer(m.penalty < 3), "cannot be about"),
        (late_decimals, "call m.prefer first"),
        (lambda m, x: m.minimize([x, x]), r"sum\(costs\)"),
        (lambda m, x: m.solve(gap=0.1), "needs an objective"),
        (lambda m, x: m.solve(gap=5), "0.01 for 1%"),
        (lambda m, x: m.solve(gap=float("nan")), "0.01 for 1%"),
        (lambda m, x: m.solve(log="solver.log"), "open file"),
    ],
)
def test_mistakes_show_their_fix(mistake, message):
    m = ar.Model()
    with pytest.raises(ar.InputError, match=message):
        mistake(m, m.int(range(10**6), name="x"))
