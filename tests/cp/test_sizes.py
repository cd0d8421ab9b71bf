"""The store chooses propagators by the size of a constraint. Each side of each choice is tried."""

import random
from itertools import pairwise, product

import pytest

import ariane as ar
from tests.cp.test_propagators import root_domains


def listed(m, xs, chance):
    m.branch(chance.sample(list(xs), len(xs)), select="input_order", value="random")
    return sorted(tuple(s[list(xs)]) for s in m.solutions(seed=chance.randrange(99)))


def columns(rows):
    return [sorted(set(column)) for column in zip(*rows, strict=True)] or None


@pytest.mark.parametrize("seed", range(12))
def test_sums_of_two_valued_terms(seed):
    chance = random.Random(seed)
    domains = [chance.choice([(0, 1), (0, 1), (-1, 1), (3, 4), (2, 90)]) for _ in range(12)]
    domains += [(-2, 0, 1)] * (seed % 3)
    weights = [chance.choice([-5, -1, 1, 1, 2, 7]) for _ in domains]
    totals = {row: sum(map(int.__mul__, weights, row)) for row in product(*domains)}
    bound = chance.choice(list(totals.values()))
    m = ar.Model()
    xs = [m.int(set(domain)) for domain in domains]
    total = sum(weight * x for weight, x in zip(weights, xs, strict=True))
    m.branch(chance.sample(xs, len(xs)), select="input_order", value="random")
    assert m.count(assume=total == bound) == sum(t == bound for t in totals.values())
    assert m.count(assume=total <= bound) == sum(t <= bound for t in totals.values())
    assert m.count(assume=total > bound) == sum(t > bound for t in totals.values())


@pytest.mark.parametrize("rows", [60, 100, 700, 4500])
@pytest.mark.parametrize(("arity", "values"), [(5, 6), (3, 40), (3, 64), (3, 70)])
def test_tables_that_share_variables(rows, arity, values):
    chance = random.Random(rows + values)
    allowed = {tuple(chance.randrange(values) - 2 for _ in range(arity)) for _ in range(rows)}
    domains = [chance.sample(range(-2, values - 2), values * 3 // 4) for _ in range(arity)]
    inside = sorted(row for row in allowed if all(map(list.__contains__, domains, row)))
    m = ar.Model()
    xs = [m.int(domain) for domain in domains]
    m.add(ar.table(xs, allowed))
    assert root_domains(m, xs) == columns(inside)
    assert m.count(assume=ar.table([xs[0], *xs[:-1]], allowed)) == sum(
        (row[0], *row[:-1]) in allowed for row in inside
    )
    m.add(ar.table([-x for x in xs], [[-v for v in row] for row in allowed if sum(row) % 3]))
    assert listed(m, xs, chance) == [row for row in inside if sum(row) % 3]


@pytest.mark.parametrize(("states", "length"), [(3, 7), (9, 33), (64, 70), (65, 12)])
def test_automata(states, length):
    chance = random.Random(states)
    for _ in range(6):
        moves = {(q, a): chance.randrange(states) for q in range(states) for a in (4, 5, 7)}
        accepting = chance.sample(range(states), 1 + states // 3)
        domains = [[chance.choice([4, 5, 7])] for _ in range(length)]
        for i in chance.sample(range(length), 6):
            domains[i] = chance.sample([4, 5, 6, 7], 3)
        words = []
        for word in sorted(product(*domains)):
            state = 0
            for letter in word:
                state = moves.get((state, letter))
            words += [word] * (state in accepting)
        m = ar.Model()
        xs = [m.int(domain) for domain in domains]
        m.add(ar.regular(xs, moves, 0, accepting))
        assert root_domains(m, xs) == columns(words)
        assert listed(m, xs, chance) == words


@pytest.mark.parametrize("far", [20, 66, 130, 255, 300])
def test_hall_intervals_wherever_they_lie(far):
    chance = random.Random(far)
    for _ in range(60):
        base = chance.choice([0, far - 7, min(far - 7, 60)])
        lows = [base + chance.randrange(5) for _ in range(5)]
        domains = [range(low, low + chance.randint(2, 3)) for low in lows]
        domains += [range(2), range(far - 1, far + 1)]
        rows = [row for row in product(*domains) if len(set(row)) == len(row)]
        m = ar.Model()
        xs = [m.int(domain) for domain in domains]
        m.add(ar.all_different(xs, strength="bounds"))
        bounds = [
            found and [(values[0], values[-1]) for values in found]
            for found in (root_domains(m, xs), columns(rows))
        ]
        assert bounds[0] == bounds[1]
        assert m.count() == len(rows)


def test_all_different_with_many_values_given():
    m = ar.Model()
    xs = m.ints(400, range(800))
    m.add(ar.all_different([*xs, *range(0, 800, 2)], strength="value"))
    assert sorted(m.solve().solution[xs]) == list(range(1, 800, 2))


@pytest.mark.parametrize(("cells", "spread"), [(9, 5), (64, 500), (64, 10**9), (65, 500)])
def test_lookups(cells, spread):
    chance = random.Random(cells + spread)
    values = chance.choices([chance.randrange(spread) for _ in range(cells // 2)], k=cells)
    m = ar.Model()
    i, j = m.ints(2, range(cells))
    x = m.int(range(spread))
    m.add(ar.element(values, i) == x, ar.element(values[::-1], j) == x, i % 3 != 0)
    rows = [
        (a, b, values[a])
        for a, b in product(range(cells), repeat=2)
        if a % 3 and values[a] == values[-1 - b]
    ]
    assert root_domains(m, [i, j, x]) == columns(rows)
    assert listed(m, [i, j, x], chance) == rows


@pytest.mark.parametrize("top", [10**12, 2**61])
def test_an_impossible_cycle_fails_without_creeping_across_the_domains(top):
    m = ar.Model()
    x, y, z, *others = m.ints(40, range(top))
    gap, flag = m.int(range(1, 9)), m.bool()
    for cycle in (
        [x < y, y < z, z < x],
        [x + gap <= y, y <= x],
        [x + gap == y, ar.maximum(y, z) <= x],
        [flag == (x < y), flag == (y <= x)],
        [a < b for a, b in pairwise([x, *others, x])],
    ):
        assert m.solve(assume=cycle, timeout=60).status is ar.Status.NONE


def test_a_long_propagation_is_not_taken_for_an_impossible_cycle():
    m = ar.Model()
    x, y, z = m.ints(3, range(10**6))
    m.add(x <= y, y + 1 <= z, z <= x + 1, 1000 * x <= 999 * y)
    assert [s[x, y, z] for s in m.solutions()] == [(0, 0, 1)]


@pytest.mark.parametrize(
    "options", [{"method": "propagate"}, {"method": "learn"}, {"solver": "cpsat"}]
)
def test_excepted_and_distinct_values_in_wide_domains(options):
    m = ar.Model()
    xs = m.ints(4, range(10**6))
    m.add(ar.all_different(xs, except_=0), ar.n_values(xs) == 3, xs.sum() == 7)
    assert m.count(**options) == 3 * 12  # two zeros, beside 1 and 6, 2 and 5, or 3 and 4


def test_choices_may_be_excepted_and_ordered():
    m = ar.Model()
    seats = m.choices(3, [None, "Ada", "Bo"], name="seat")
    apart, ordered = ar.all_different(seats, except_=None), ar.precede(seats, ["Bo", "Ada"])
    assert m.count(assume=apart) == 13
    assert m.count(assume=[apart, ordered, ar.n_values(seats) == 2]) == 3
    assert str(apart).endswith("except_=[None])")
    assert str(ordered).endswith("['Bo', 'Ada'])")
