import random
from itertools import permutations, product

import pytest

import ariane as ar
from ariane.cp.flat.model import SELECTIONS, VALUE_ORDERS
from tests.cp.cases import CASES, apart, holds, is_tour, within_capacity
from tests.support import Recorder

ROUNDS = 30


def random_domains(chance, arity):
    low, high = chance.choice([(-3, 4), (-1, 3), (0, 3), (0, 5)])
    pool = range(low, high + 1)
    return [sorted(chance.sample(pool, chance.choice([1, 2, 3, 4, 4]))) for _ in range(arity)]


def declare(m, chance, domain):
    """Sometimes as a wider variable that a later constraint narrows."""
    spare = chance.choice([[], [], [], [-2, 5]])
    x = m.int(domain + spare)
    return x, ar.table([x], [[value] for value in domain])


@pytest.mark.parametrize("name", CASES)
def test_plain_negated_and_reified_forms_agree_with_brute_force(name):
    build, truth = CASES[name]
    arity = truth.__code__.co_argcount
    chance = random.Random(name)
    for round_ in range(ROUNDS):
        domains = random_domains(chance, arity)
        picks = [chance.randrange(arity) if round_ % 4 == 3 else i for i in range(arity)]
        m = ar.Model()
        xs, narrowings = zip(*(declare(m, chance, domain) for domain in domains), strict=True)
        flag = m.bool()
        constraint = build(*(xs[i] for i in picks))
        if round_ % 3:
            shuffled = chance.sample([*xs, flag], arity + 1)
            m.branch(shuffled, select=chance.choice(SELECTIONS), value=chance.choice(VALUE_ORDERS))
        verdicts = {v: holds(truth, [v[i] for i in picks]) for v in product(*domains)}

        def found(*assumed, **options):
            solutions = m.solutions(assume=[*assumed, narrowings], seed=round_, **options)  # noqa: B023
            return sorted((s[xs], s[flag]) for s in solutions)  # noqa: B023

        assert found(constraint, flag) == [(v, True) for v, ok in verdicts.items() if ok]
        assert found(~constraint, flag) == [(v, True) for v, ok in verdicts.items() if not ok]
        assert found(constraint == flag) == list(verdicts.items())
        if round_ < 3:
            method = ("exhaustive", "backtrack", "forward")[round_]
            assert found(constraint == flag, method=method) == list(verdicts.items())
        assert bool(m.solve(assume=[constraint, narrowings])) == any(verdicts.values())


def root_domains(m, xs):
    heard = Recorder(room=1)
    m.count(limit=1, trace=heard)
    return None if heard.nodes[0].outcome == "failure" else heard.nodes[0].state[xs]


DOMAIN_STRENGTH = [
    "equal", "opposite", "different", "member", "table", "lookup", "regular", "lex_less",
    "lex_less or equal", "predicate", "fixed cardinality", "all_different domain",
    "all_different domain of views", "precede", "precede upwards", "all_different except",
]  # fmt: skip
BOUNDS_STRENGTH = [
    "less", "sum", "at most", "minimum", "maximum", "count", "all_different bounds",
    "all_different bounds of views",
]  # fmt: skip


@pytest.mark.parametrize("name", DOMAIN_STRENGTH + BOUNDS_STRENGTH)
def test_claimed_strength(name):
    build, truth = CASES[name]
    chance = random.Random(name)
    for _ in range(ROUNDS * 2):
        domains = random_domains(chance, truth.__code__.co_argcount)
        if name in BOUNDS_STRENGTH:
            domains = [range(domain[0], domain[-1] + 1) for domain in domains]
        m = ar.Model()
        xs = [m.int(domain) for domain in domains]
        m.add(build(*xs))
        rows = [values for values in product(*domains) if holds(truth, values)]
        left = root_domains(m, xs)
        assert (left is None) == (not rows)
        for values, column in zip(left or (), zip(*rows, strict=True), strict=True):
            if name in BOUNDS_STRENGTH:
                assert (values[0], values[-1]) == (min(column), max(column))
            else:
                assert values == sorted(set(column))


@pytest.mark.parametrize("scale", [1, 30, 10**6, 2**59])
def test_every_kind_of_domain_gives_the_same_answers(scale):
    chance = random.Random(scale)
    for round_ in range(40):
        pool = [scale * k + chance.randrange(2) for k in range(-4, 4)]
        domains = [sorted(set(chance.sample(pool, 5))) for _ in range(4)]
        rows = {tuple(chance.choice(pool) for _ in range(2)) for _ in range(40)}
        m = ar.Model()
        a, b, c, d = xs = [m.int(domain) for domain in domains]
        m.add(ar.all_different(a, b, c, strength=chance.choice(["auto", "bounds", "domain"])))
        m.add(ar.table([a, d], rows), (abs(b) >= c) | (d == b), ar.maximum(a, c) != d)
        m.branch(xs, select=chance.choice(SELECTIONS), value=chance.choice(VALUE_ORDERS))
        expected = [
            [a, b, c, d]
            for a, b, c, d in product(*domains)
            if len({a, b, c}) == 3 and (a, d) in rows and (abs(b) >= c or d == b) and max(a, c) != d
        ]
        assert sorted(s[xs] for s in m.solutions(seed=round_)) == expected


def test_a_long_sum_and_a_wide_table():
    m = ar.Model()
    xs = m.bools(14)
    m.add(xs @ range(1, 15) == 40)
    assert m.count() == sum(
        sum(k * bit for k, bit in enumerate(bits, 1)) == 40 for bits in product((0, 1), repeat=14)
    )
    m = ar.Model()
    x, y = m.ints(2, range(20_000))
    rows = [(i, i * i % 19_997) for i in range(20_000)]
    m.add(ar.table([x, y], rows), y % 1000 == 1, x < 15_000)
    assert m.count() == sum(b % 1000 == 1 and a < 15_000 for a, b in rows)


def test_larger_tours_and_permutations():
    chance = random.Random(0)
    for _ in range(10):
        domains = [chance.sample(range(7), 5) for _ in range(7)]
        allowed = [p for p in permutations(range(7)) if all(map(list.__contains__, domains, p))]
        m = ar.Model()
        xs = [m.int(domain) for domain in domains]
        assert m.count(assume=ar.circuit(xs)) == sum(map(is_tour, allowed))
        for strength in ("auto", "value", "bounds", "domain"):
            assert m.count(assume=ar.all_different(xs, strength=strength)) == len(allowed)
        m.add(ar.inverse(xs, m.ints(7, range(7))))
        assert m.count() == len(allowed)


def test_tight_schedules():
    chance = random.Random(1)
    for _ in range(25):
        windows = [
            range(start := chance.randrange(8), start + chance.randint(2, 5)) for _ in range(5)
        ]
        lengths = [chance.randint(1, 3) for _ in windows]
        needs = [chance.randint(1, 3) for _ in windows]
        m = ar.Model()
        xs = [m.int(window) for window in windows]
        plans = list(product(*windows))
        assert m.count(assume=ar.no_overlap(xs, lengths)) == sum(apart(p, lengths) for p in plans)
        assert m.count(assume=ar.cumulative(xs, lengths, needs, 3)) == sum(
            within_capacity(p, lengths, needs, 3) for p in plans
        )
