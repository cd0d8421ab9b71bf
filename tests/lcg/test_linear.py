from random import Random

import pytest

import ariane as ar
from ariane.cp.domains import LARGEST, domain_of, members
from ariane.cp.flat.kinds import is_solution
from ariane.cp.flat.model import AT_MOST, EQUAL, NOT_EQUAL, FlatModel
from tests.lcg.harness import check, post, variable, view

SMALL = [(d, b) for d in range(-1, 2) for b in (0, 1)]


def some_values(chance, most):
    low = chance.randint(-4, 3)
    if chance.random() < 0.6:
        return range(low, low + chance.randint(1, most))
    return chance.sample(range(low, low + 2 * most), chance.randint(1, most))


def random_model(chance, integers, most, booleans, shift=0):
    model = FlatModel()
    xs = [variable(model, [v + shift for v in some_values(chance, most)]) for _ in range(integers)]
    xs += [view(model, x, chance.choice((1, -1)), chance.randint(-2, 2)) for x in xs[:1]]
    literals = [variable(model, (0, 1)) for _ in range(booleans)]
    literals += [view(model, x, -1, 1) for x in literals]
    planted = {x: chance.choice(list(members(domain))) for x, domain in enumerate(model.domains)}
    for _ in range(chance.randint(1, 6)):
        size = chance.choice((1, 2, 2, 2, 3, 3, 5))
        chosen = chance.choices(chance.choice((xs, xs, xs + literals, literals)), k=size)
        weights = chance.choices(chance.choice(((1, -1), (1, -1, 2, -3, 7, 0))), k=size)
        terms = [part for pair in zip(weights, chosen, strict=True) for part in pair]
        total = sum(weight * planted[x] for weight, x in zip(weights, chosen, strict=True))
        linear = (
            terms,
            chance.choice((EQUAL, NOT_EQUAL, AT_MOST, AT_MOST)),
            total + chance.randint(0, 1),
        )
        x, y, literal = chance.choice(xs), chance.choice(xs), chance.choice(literals)
        among = domain_of(v + shift for v in some_values(chance, most))
        some = chance.choices(literals, k=chance.randint(1, 4))
        maybe = chance.choice((None, literal))
        kind, arguments, enforcement = chance.choice(
            [
                *[("linear", linear, maybe), ("linear_iff", (*linear, literal), None)] * 5,
                ("equal", (x, y), None),
                ("equal_iff", (x, y, literal), None),
                ("member", (x, among), maybe),
                ("member_iff", (x, among, literal), None),
                ("clause", (some,), maybe),
                ("any_iff", (some, literal), None),
                ("at_most_one", (some,), None),
                ("exactly_one", (some,), None),
            ]
        )
        post(model, kind, *arguments, enforcement=enforcement)
    return model


@pytest.mark.parametrize(
    ("integers", "most", "booleans", "shift", "models"),
    [(4, 4, 3, 0, 300), (2, 30, 2, 0, 100), (1, 3, 7, 0, 100), (3, 5, 2, LARGEST - 20, 150)],
)
def test_sums_and_logic_agree_with_brute_force(integers, most, booleans, shift, models):
    counts = [
        check(random_model(Random(seed), integers, most, booleans, shift), seed, rounds=15)
        for seed in range(models)
    ]
    assert sum(map(bool, counts)) > models / 3


@pytest.mark.parametrize("seed", range(30))
def test_a_difference_of_wide_variables(seed):
    chance, model = Random(seed), FlatModel()
    x, y, b = variable(model, range(300)), variable(model, range(3)), variable(model, (0, 1))
    post(model, "linear_iff", [1, x, chance.choice((-1, 5)), y], EQUAL, chance.randrange(9), b)
    assert check(model, seed) == 900


def test_many_literals_of_which_one_is_true():
    model = FlatModel()
    xs = [variable(model, (0, 1)) for _ in range(40)]
    post(model, "exactly_one", xs)
    check(model, solutions=[[int(x == y) for y in xs] for x in xs])


def test_wide_domains_stay_cheap():
    m = ar.Model()
    x, y, z = m.ints(3, range(10**12))
    m.add(x + 2 * y == z + 12345, x != y, (x + 10**9 <= y) | (y + 10**10 <= x), z >= 10**11)
    m.minimize(x + y)
    best = m.solve(method="learn", node_limit=5000)
    assert (best.status, best.cost) == (ar.Status.OPTIMAL, 50_000_006_173)


def test_a_cycle_of_precedences_fails_at_once():
    m = ar.Model()
    x, y, z = m.ints(3, range(10**15))
    b = m.bool()
    m.add(x < y, y < z, b.implies(z < x), (~b).implies(z + 5 < y))
    assert m.solve(method="learn", node_limit=10).status is ar.Status.NONE


def test_a_cycle_through_sums_fails_at_once():
    m = ar.Model()
    x, y, z = m.ints(3, range(10**15))
    d, e = m.ints(2, range(1, 50))
    b = m.bool()
    m.add(x + d <= y, 3 * y + 2 * e <= 3 * z, b.implies(z + d - e <= x), (~b).implies(z + d <= y))
    m.add(d >= e)
    assert m.solve(method="learn", node_limit=2000).status is ar.Status.NONE


@pytest.mark.parametrize("seed", range(8))
def test_cycles_are_audited_on_domains_wide_enough_to_creep(seed):
    chance, model = Random(seed), FlatModel()
    x, y = variable(model, range(400)), variable(model, range(400))
    d, b = variable(model, range(-1, 2)), variable(model, (0, 1))
    weight = chance.choice((1, 2))
    post(model, "linear", [weight, x, 1, d, -weight, y], AT_MOST, chance.randint(-1, 0))
    post(model, "linear", [1, y, -1, x], AT_MOST, 0, enforcement=b)
    post(model, "linear", [1, y, -1, x], AT_MOST, 1)
    near = ([v, w, *rest] for v in range(400) for w in range(v - 2, v + 2) for rest in SMALL)
    check(model, seed, solutions=[values for values in near if is_solution(model, values)])


def test_differences_without_literals_for_their_values():
    m = ar.Model()
    x = m.ints(3000, range(100))
    m.add(x[:-1] != x[1:], x[:-2] + x[1:-1] != x[2:])
    values = m.solve(method="learn", node_limit=200_000).solution[x]
    assert all(
        a != b and a + b != c for a, b, c in zip(values, values[1:], values[2:], strict=False)
    )
