"""Each global constraint and operation under the learning engine, with every reason audited."""

from array import array
from itertools import chain, product
from random import Random

import pytest

import ariane as ar
from ariane._core import flat, lcg
from ariane.base.budget import Budget
from ariane.cp.domains import LARGEST, domain_of, members
from ariane.cp.flat.kinds import KINDS, is_solution
from ariane.cp.flat.model import AT_MOST, EQUAL, NOT_EQUAL, FlatModel, Table
from tests.cp.cases import CASES, holds
from tests.lcg.harness import check, post, variable, view

MOST_ASSIGNMENTS = 1500


class Maker:
    """Makes arguments: new variables while brute force can afford them, and otherwise old ones."""

    def __init__(self, seed, scale=1, shift=0):
        self.chance, self.model = Random(seed), FlatModel()
        self.scale, self.shift = scale, shift
        self.assignments, self.made = 1, []

    def value(self, low=-2, high=4):
        return self.chance.randint(low, high) * self.scale + self.shift

    def among(self, pool, most=4):
        chance, size = self.chance, self.chance.randint(2, most)
        if self.made and (chance.random() < 0.1 or self.assignments * size > MOST_ASSIGNMENTS):
            x = chance.choice(self.made)
            return chance.choice([x, x, view(self.model, x, -1), self.constant(pool[0])])
        size = 1 if chance.random() < 0.1 else min(size, len(pool))
        first = chance.randint(0, len(pool) - size)
        values = chance.choice([pool[first : first + size], chance.sample(pool, size)])
        self.assignments *= size
        if chance.random() < 0.3:
            x = view(self.model, variable(self.model, [1 - v for v in values]), -1, 1)
        else:
            x = variable(self.model, values)
        self.made.append(x)
        return x

    def x(self, low=-2, high=4, most=4):
        return self.among([v * self.scale + self.shift for v in range(low, high + 1)], most)

    def xs(self, fewest, most, low=-1, high=3):
        return [self.x(low, high) for _ in range(self.chance.randint(fewest, most))]

    def small(self, low, high, most=5):
        return self.among(range(low, high + 1), most)

    def constant(self, value):
        return variable(self.model, [value])

    def cells(self, size):
        """Constants, variables or both."""
        share = self.chance.choice([0, 0, 0.3, 1])
        values = [self.value() for _ in range(size)]
        if self.chance.random() < 0.3:
            values.sort(reverse=self.chance.random() < 0.5)
        return [
            self.x(most=3) if self.chance.random() < share else self.constant(v) for v in values
        ]

    def rows(self, arity, cells):
        self.model.tables.append(Table(arity, array("q", cells)))
        return len(self.model.tables) - 1

    def entangle(self):
        """Other constraints, which give variables equality literals and make the search fail."""
        for _ in range(self.chance.randrange(4) if self.made else 0):
            x, y = self.chance.choices(self.made, k=2)
            value = self.chance.choice(list(members(self.model.domains[x])))
            if x == y:
                post(self.model, "linear_iff", [1, x], EQUAL, value, variable(self.model, (0, 1)))
            else:
                relation = self.chance.choice((NOT_EQUAL, NOT_EQUAL, AT_MOST))
                post(self.model, "linear", [1, x, -1, y], relation, self.chance.randint(0, 2))


def element(m):
    index, z, size = m.small(-1, 5, 6), m.x(most=6), m.chance.randint(1, 6)
    return m.cells(size), index, z


def element_2d(m):
    row, column, z = m.small(-1, 2), m.small(0, 3), m.x(most=6)
    return m.cells(9), 3, row, column, z


def table(m):
    xs = m.xs(1, 5)
    domains = [[*members(m.model.domains[x]), m.value()] for x in xs]
    rows = [map(m.chance.choice, domains) for _ in range(m.chance.choice([0, 3, 10, 30, 200]))]
    return xs, m.rows(len(xs), chain(*rows))


def array_as_table(m):
    shape = m.chance.choice([(4,), (3, 4), (2, 1)])
    rows = [(*place, m.value()) for place in product(*map(range, shape))]
    return [*(m.small(-1, 3) for _ in shape), m.x(most=6)], m.rows(len(shape) + 1, chain(*rows))


def automaton(m):
    states = range(m.chance.randint(1, 4))
    moves = [
        (m.chance.choice(states), m.value(0, 2), m.chance.choice(states))
        for _ in range(5 * len(states))
    ]
    accepting = domain_of(m.chance.choices(states, k=2))
    return m.xs(0, 6, 0, 2), list(chain(*moves)), 0, accepting


def cardinality(m):
    values = list(dict.fromkeys(m.value(-1, 3) for _ in range(m.chance.randint(0, 4))))
    counts = [m.small(0, 2, 3) for _ in values]
    return m.xs(0, 4), values, counts


def inverse(m):
    size = m.chance.randint(0, 3)
    xs = [m.small(-(size < 3), size - 1, 6) for _ in range(size)]
    return xs, m.chance.choice([xs, [m.small(0, size - 1, 6) for _ in xs]])


def bin_packing(m):
    bins = [m.small(0, 2) for _ in range(m.chance.randint(0, 4))]
    return (
        [m.small(0, 4) for _ in range(m.chance.randint(2, 3))],
        bins,
        m.chance.choices(range(3), k=len(bins)),
    )


def division(m):
    return m.x(-15, 15, 20), m.x(-5, 5, 7), m.small(-4, 4, 9), m.chance.randrange(2)


def division_by_a_constant(m):
    divisor = m.constant(m.value(-5, 5))
    return m.x(-15, 15, 25), divisor, m.small(-4, 4, 9), m.chance.randrange(2)


def is_even(values):
    return sum(values) % 2 == 0


MAKERS = {
    "element": element,
    "element_2d": element_2d,
    "table": table,
    "table that is an array": array_as_table,
    "automaton": automaton,
    "maximum": lambda m: (m.xs(0, 4, -2, 6), m.x(-2, 6, 8)),
    "minimum": lambda m: (m.xs(1, 4, -2, 6), m.x(-2, 6, 8)),
    "absolute": lambda m: (m.x(-6, 6, 12), m.x(-1, 6, 7)),
    "all_different": lambda m: (m.xs(0, 6, 0, 5), m.chance.randrange(4)),
    "all_different_except": lambda m: (m.xs(0, 5), domain_of([m.value(), m.value(0, 1)])),
    "count": lambda m: (m.xs(0, 5), m.value(0, 2), m.small(-1, 4)),
    "cardinality": cardinality,
    "n_values": lambda m: (m.xs(0, 5), m.small(0, 5)),
    "precede": lambda m: (m.xs(0, 6, 0, 3), list(dict.fromkeys(m.value(0, 3) for _ in range(4)))),
    "precede upwards": lambda m: (m.xs(0, 6, 0, 3), [m.value(v, v) for v in range(1, 4)]),
    "lex_less": lambda m: (m.xs(0, 4, 0, 2), m.xs(2, 4, 0, 2), m.chance.randrange(2)),
    "lex_less of bits": lambda m: (m.xs(4, 4, 0, 1), m.xs(4, 4, 0, 1), m.chance.randrange(2)),
    "predicate": lambda m: (m.xs(0, 4), is_even, variable(m.model, (0, 1))),
}
UNSCALED = {
    "inverse": inverse,
    "bin_packing": bin_packing,
    "product": lambda m: (m.x(-4, 4, 7), m.x(-4, 4, 7), m.x(-12, 12, 25)),
    "product of naturals": lambda m: (m.x(0, 7, 8), m.x(0, 7, 8), m.x(0, 30, 22)),
    "quotient": division,
    "quotient by a constant": division_by_a_constant,
    "remainder": division,
    "remainder by a constant": division_by_a_constant,
    "power": lambda m: (m.x(-3, 3, 7), m.x(-1, 4, 5), m.x(-9, 27, 37)),
    "power by a constant": lambda m: (m.x(-5, 5, 11), m.constant(m.value(0, 4)), m.x(-27, 27, 55)),
}


def made(name, maker):
    post(maker.model, name.split()[0], *(MAKERS | UNSCALED)[name](maker))
    maker.entangle()
    return maker.model


@pytest.mark.parametrize("name", MAKERS | UNSCALED)
def test_it_agrees_with_brute_force(name):
    counts = [check(made(name, Maker(seed)), seed, rounds=12) for seed in range(70)]
    assert sum(map(bool, counts)) >= 10


@pytest.mark.parametrize("name", MAKERS)
@pytest.mark.parametrize(("scale", "shift"), [(2**59, 0), (1, LARGEST - 8)])
def test_it_holds_up_to_the_limits(name, scale, shift):
    counts = [check(made(name, Maker(seed, scale, shift)), seed, rounds=8) for seed in range(20)]
    assert any(counts)


@pytest.mark.parametrize("kind", ["product", "quotient", "remainder", "power"])
def test_arithmetic_at_the_limits(kind):
    pool = [0, 1, 2, 3, 61, 62, 2**31 - 1, 2**31, 2**31 + 1, 2**61, LARGEST - 1, LARGEST]
    pool += [-value for value in pool]
    for seed in range(150):
        chance, model = Random(seed), FlatModel()
        xs, ys = (chance.sample(pool, chance.randint(1, 4)) for _ in range(2))
        results = {chance.choice(pool)}
        for x, y in product(xs, ys):
            power = x**y if 0 <= y <= 62 else 1
            results |= {x * y, power, *(divmod(x, y) if y else ()), *(divmod(-x, y) if y else ())}
        zs = [z for z in sorted(results) if abs(z) <= LARGEST]
        handles = [variable(model, values) for values in (xs, ys, zs)]
        post(model, kind, *handles, *[seed % 2] * (len(KINDS[kind].roles) - 3))
        check(model, seed, rounds=8)


def wide(model, values):
    """A variable that the engine takes for wide, though another constraint leaves it these."""
    x = variable(model, range(-(10**6), 10**6))
    flags = [variable(model, (0, 1)) for _ in values]
    for flag, value in zip(flags, values, strict=True):
        post(model, "linear_iff", [1, x], EQUAL, value, flag)
    post(model, "clause", flags)
    return x


@pytest.mark.parametrize("kind", ["all_different", "all_different_except", "n_values"])
def test_wide_domains_without_literals(kind):
    for seed in range(60):
        chance, model = Random(seed), FlatModel()
        domains = [chance.sample(range(6), 3) for _ in range(chance.randint(2, 5))]
        xs = [wide(model, domain) for domain in domains]
        total = variable(model, range(1, 6) if kind == "n_values" else [0])
        last = {"all_different": seed % 4, "all_different_except": ((2, 2),), "n_values": total}
        post(model, kind, xs, last[kind])
        solutions = [
            [
                *chain(
                    *([x, *(int(x == v) for v in d)] for x, d in zip(values, domains, strict=True))
                ),
                n,
            ]
            for values in product(*domains)
            for n in members(model.domains[total])
            if KINDS[kind].meaning(values, n if kind == "n_values" else last[kind])
        ]
        check(model, seed, solutions=solutions)


@pytest.mark.parametrize(
    ("arity", "values", "rows"), [(5, 14, 6000), (3, 140, 4000), (2, 900, 140_000)]
)
def test_a_large_table(arity, values, rows):
    chance, model = Random(rows), FlatModel()
    listed = {tuple(chance.choices(range(values), k=arity)) for _ in range(rows + rows // 8)}
    xs = [variable(model, range(values)) for _ in range(arity)]
    model.tables.append(Table(arity, array("q", chain(*listed))))
    post(model, "table", xs, 0)
    total = (arity - 1) * values
    post(model, "linear", [*chain(*enumerate(xs, 1))], EQUAL, total)
    solutions = [list(r) for r in listed if sum(i * v for i, v in enumerate(r, 1)) == total]
    assert check(model, solutions=solutions, rounds=25) >= 5


@pytest.mark.parametrize("variables", [0, 3])
def test_a_long_array(variables):
    chance, model = Random(variables), FlatModel()
    entries = [chance.randrange(20_000) for _ in range(33_000)]
    constants = {v: variable(model, [v]) for v in range(0, 20_000, 400)}
    open_ones = [variable(model, (3, 4)) for _ in range(variables)]
    cells = [constants[v - v % 400] if v > 3 else chance.choice(open_ones or [0]) for v in entries]
    index, z = variable(model, range(33_000)), variable(model, range(5))
    post(model, "element", cells, index, z)
    if variables:
        post(model, "linear", [1, z], NOT_EQUAL, 0)
    solutions = [
        [*values, i, values[cell]]
        for free in product((3, 4), repeat=variables)
        for values in [[*constants, *free]]
        for i, cell in enumerate(cells)
        if (variables > 0) <= values[cell] < 5
    ]
    assert check(model, solutions=chance.sample(solutions, len(solutions)), rounds=10) > 10


def test_many_different_values_from_a_huge_range():
    m = ar.Model()
    xs = m.ints(10_000, range(10**9))
    m.add(ar.all_different(xs))
    found = m.solve(method="learn", node_limit=20_000)
    assert len(set(found.solution[xs])) == 10_000
    assert found.stats.failures == 0


def test_too_few_values_for_a_few_wide_domains():
    m = ar.Model()
    xs = m.ints(30, range(10**9))
    m.add(ar.all_different(xs))
    m.minimize(ar.maximum(xs))
    best = m.solve(method="learn", node_limit=20_000)
    assert (best.status, best.cost) == (ar.Status.OPTIMAL, 29)


def test_a_huge_automaton():
    m = ar.Model()
    digits = m.ints(50, range(10))
    moves = {(rest, digit): (10 * rest + digit) % 601 for rest in range(601) for digit in range(10)}
    m.add(ar.regular(digits, moves, 0, [0]), digits.sum() == 400)
    found = m.solve(method="learn").solution[digits]
    assert (int("".join(map(str, found))) % 601, sum(found)) == (0, 400)


def test_an_inverse_too_long_for_literals():
    size, model = 800, FlatModel()
    xs, ys = ([variable(model, range(size)) for _ in range(size)] for _ in range(2))
    post(model, "inverse", xs, ys)
    post(model, "linear", [1, xs[0], -1, ys[0]], EQUAL, 7)
    with Budget() as budget:
        solver = lcg.Solver(flat.Model(model, budget), budget)
        assert solver.solve(budget, 10**8) is lcg.Outcome.SOLUTION
        assert is_solution(model, solver.values())


@pytest.mark.parametrize("name", CASES)
def test_a_model_lists_the_solutions_of_brute_force(name):
    build, truth = CASES[name]
    chance = Random(name)
    for _ in range(4):
        domains = [chance.sample(range(-1, 4), 3) for _ in range(truth.__code__.co_argcount)]
        m = ar.Model()
        xs = [m.int(domain) for domain in domains]
        m.add(build(*xs))
        expected = sorted(list(values) for values in product(*domains) if holds(truth, values))
        assert sorted(s[xs] for s in m.solutions(method="learn")) == expected
