"""Each kind of the flat model: its meaning, beside the store, its decomposition and CP-SAT."""

import random
from itertools import product

import pytest

import ariane as ar
from ariane.base.budget import Budget
from ariane.cp import driver
from ariane.cp.backend import Context, Options, Source
from ariane.cp.domains import domain_of, members
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.decomposition import Unsupported, decomposed
from ariane.cp.flat.kinds import KINDS, handles_of, holds, is_solution, renamed
from ariane.cp.lowering.source import ModelSource
from ariane.cp.store.bounding import finite
from ariane.cp.store.search import StoreSearch


class Draw:
    """Random arguments, over four variables and two literals."""

    def __init__(self, chance):
        self.chance, self.b = chance, Builder(Budget())
        low = chance.choice([-2, 0, 0])
        self.ints = [self.b.variable(self.domain(low)) for _ in range(4)]
        self.bools = [self.b.boolean(), self.b.boolean()]
        self.b.model.outputs = self.ints + self.bools

    def n(self, low=0, high=2):
        return self.chance.randint(low, high)

    def ns(self, count, low=0, high=2):
        return [self.n(low, high) for _ in range(count)]

    def domain(self, low=-1):
        return domain_of(self.chance.sample(range(low, low + 5 - (low == 0)), 3))

    def x(self):
        x = self.chance.choice(self.ints)
        return x if self.n(0, 5) else self.b.view(x, self.chance.choice([1, -1]), 1)

    def xs(self, count=3):
        return self.ints[:count] if self.n() else [self.x() for _ in range(count)]

    def literal(self):
        x = self.chance.choice(self.bools)
        return x if self.n(0, 1) else self.b.negation(x)

    def literals(self):
        return [self.literal() for _ in range(self.n(0, 3))]

    def terms(self):
        return [n for x in self.xs(self.n(1, 3)) for n in (self.n(-3, 3), x)]

    def tasks(self):
        sizes = [self.b.constant(self.n()), self.b.constant(self.n(1)), self.ints[3]]
        return list(map(self.b.interval, self.xs(), sizes))


ARGUMENTS = {
    "equal": lambda d: (d.x(), d.x()),
    "equal_iff": lambda d: (d.x(), d.x(), d.literal()),
    "member": lambda d: (d.x(), d.domain()),
    "member_iff": lambda d: (d.x(), d.domain(), d.literal()),
    "linear": lambda d: (d.terms(), d.n(), d.n(-2)),
    "linear_iff": lambda d: (d.terms(), d.n(), d.n(-2), d.literal()),
    "clause": lambda d: (d.literals(),),
    "any_iff": lambda d: (d.literals(), d.literal()),
    "at_most_one": lambda d: (d.literals(),),
    "exactly_one": lambda d: (d.literals(),),
    "product": lambda d: d.xs(),
    "quotient": lambda d: (*d.xs(), d.n(0, 1)),
    "remainder": lambda d: (*d.xs(), d.n(0, 1)),
    "power": lambda d: (d.x(), d.x() if d.n(0, 1) else d.b.constant(d.n(0, 3)), d.x()),
    "absolute": lambda d: d.xs(2),
    "maximum": lambda d: (d.xs(), d.x()),
    "minimum": lambda d: (d.xs(), d.x()),
    "element": lambda d: (d.xs(), d.x(), d.x()),
    "element_2d": lambda d: (d.xs(4), 2, *d.xs()),
    "table": lambda d: (d.xs(2), d.b.rows(2, d.ns(12, -1))),
    "automaton": lambda d: (
        d.xs(),
        [n for move in product(range(3), repeat=2) if d.n(0, 4) for n in (*move, d.n())],
        0,
        d.domain(),
    ),
    "all_different": lambda d: (d.xs(), d.n(0, 3)),
    "count": lambda d: (d.xs(), d.n(), d.x()),
    "cardinality": lambda d: (d.xs(), [2, 0], [d.x(), d.literal()]),
    "inverse": lambda d: (d.xs(2), [d.x(), d.literal()]),
    "lex_less": lambda d: (d.xs(2), [d.x() for _ in range(d.n(1, 3))], d.n(0, 1)),
    "bin_packing": lambda d: (d.xs(2), [d.x(), d.literal(), d.literal()], d.ns(3)),
    "circuit": lambda d: (d.xs(d.n(1, 4)),),
    "no_overlap": lambda d: (d.tasks(), []),
    "cumulative": lambda d: (d.tasks(), [d.literal(), d.b.constant(2), d.x()], d.x()),
}


def listed(model, **options):
    context = Context(Source(model), Options(exhaustive=True, **options))
    with context.budget:
        return sorted(driver.begin(context).solutions())


def brute_force(model):
    bases = [x for x in range(len(model.domains)) if x not in model.views]
    for chosen in product(*(members(model.domains[x]) for x in bases)):
        known = dict(zip(bases, chosen, strict=True))
        views = map(model.view, range(len(model.domains)))
        values = [sign * known[base] + offset for sign, base, offset in views]
        if holds(model, model.constraints[0], values):
            assert is_solution(model, values)
            yield [values[x] for x in model.outputs]


@pytest.mark.parametrize("kind", ARGUMENTS)
def test_every_back_end_agrees_with_the_meaning(kind):
    chance = random.Random(kind)
    for round_ in range(16):
        draw = Draw(chance)
        enforcement = draw.literal() if KINDS[kind].enforceable and round_ % 2 else None
        draw.b.post(kind, *ARGUMENTS[kind](draw), enforcement=enforcement)
        model = draw.b.model
        expected = sorted(brute_force(model))
        assert listed(model, method="propagate") == expected
        simple = decomposed(model, {"linear", "linear_iff", "clause", "product"}, Budget())
        assert listed(simple, method="propagate") == expected
        if round_ < 4:
            assert listed(model, solver="cpsat") == expected


def test_handles_are_listed_and_renamed_by_their_roles():
    model = Builder(Budget()).model
    constraint = ("linear", ([5, 1, 7, 2], 0, 3), 4, 9)
    assert handles_of(model, constraint) == [4, 1, 2]
    assert renamed(constraint, lambda x: 10 * x) == ("linear", ([5, 10, 7, 20], 0, 3), 40, 9)


def test_a_kind_without_a_decomposition_is_not_dropped():
    b = Builder(Budget())
    b.origin = 7
    b.post("predicate", [b.boolean()], any, b.constant(1))
    with pytest.raises(Unsupported) as lack:
        decomposed(b.model, {"linear", "clause"}, Budget())
    assert lack.value.origin == 7


def flattened(m):
    context = Context(ModelSource(m._aiming(None, (), None)))
    return context.source.flatten(context.budget), context


def test_propagation_gives_finite_domains_or_a_refusal():
    m = ar.Model()
    x, y = m.ints(2, range(1, 2**40))
    m.add(x * y <= 50)
    model, context = flattened(m)
    assert max(domain[-1][1] for domain in finite(model, context).domains[2:]) == 50
    m.add(x**y != 5, name="tower")
    with pytest.raises(ar.InputError, match=r"tower: .* beyond ±2\*\*62"):
        finite(*flattened(m))


def knapsack(seed):
    chance = random.Random(seed)
    m = ar.Model()
    xs = m.ints(10, range(3))
    m.add(xs @ [chance.randint(20, 99) for _ in xs] <= 500)
    m.maximize(xs @ [chance.randint(20, 99) for _ in xs])
    return m


def to_the_end(turn):
    while True:
        try:
            next(turn)
        except StopIteration as end:
            return end.value


@pytest.mark.parametrize("seed", range(4))
def test_a_search_in_slices_does_the_same_work_and_takes_up_better_solutions(seed):
    m = knapsack(seed)
    whole = m.solve(method="propagate")
    model, context = flattened(m)
    search, slices = StoreSearch(model, context), 1
    next(search.run())  # the greedy dive, which a slice that is too short would give up
    while not to_the_end(search.run(20)):
        slices += 1
    assert slices > 3
    assert (-context.sink.cost, context.budget.stats.nodes) == (whole.cost, whole.stats.nodes)

    best = context.sink
    for turns in range(1, 12):
        model, context = flattened(m)
        search = StoreSearch(model, context)
        for _ in range(turns):
            to_the_end(search.run(5))
        context.sink.offer(best.values, best.cost, best.assignment)
        assert list(search.run()) == []
        assert context.sink.bound <= best.cost
