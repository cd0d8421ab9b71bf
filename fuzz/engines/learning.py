"""The learning engine on flat models that mix all kinds, beside their solutions by brute force.

The harness of its tests audits every explanation against those solutions, and checks cores, optima,
refutations and listings, with and without probing.
"""

from itertools import product
from random import Random

from ariane._core import lcg
from ariane.base.budget import Budget
from ariane.cp.domains import domain_of, members
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.kinds import KINDS, Role, holds
from ariane.cp.flat.model import EQUAL, Objective
from tests.lcg import harness

CASES = 100
MOST_ROWS = 1500
_ATTEMPTS = 4  # at arguments that leave a solution
_WITH_ROUTES = {"accumulate", "vehicles"}


def make(chance):
    kinds = chance.sample(sorted(set(lcg.kinds()) - _WITH_ROUTES), chance.randint(2, 6))
    steps = [["variable", chance.randrange(10**6)] for _ in range(chance.randint(3, 5))]
    steps += [
        ["post", chance.randrange(10**6), chance.choice(kinds), chance.random() < 0.04]
        for _ in range(chance.randint(2, 9))
    ]
    steps += [["aim", chance.randrange(10**6)]] * chance.randrange(2)
    return steps + [
        ["search", chance.randrange(10**6), level] for level in (0, chance.randint(1, 2))
    ]


class Twin:
    """`rows` are the solutions. Each step draws its arguments from a seed of its own."""

    def __init__(self):
        self.b, self.rows, self.chance = Builder(Budget()), [[]], Random(0)
        self.ints, self.bools = [self.b.constant(1)], [self.b.boolean(), self.b.boolean()]
        self.rows, self.known = self._extended(self.rows, 0), len(self.b.model.domains)

    def _extended(self, rows, known):
        model = self.b.model
        for x in range(known, len(model.domains)):
            sign, base, offset = model.view(x)
            if base == x:
                rows = [[*row, v] for row in rows for v in members(model.domains[x])]
            else:
                rows = [[*row, sign * row[base] + offset] for row in rows]
        return rows

    def _catch_up(self):
        self.rows, self.known = self._extended(self.rows, self.known), len(self.b.model.domains)

    def _new(self, values):
        """A variable if brute force can afford one, and otherwise a constant."""
        self._catch_up()
        if len(self.rows) * len(values) > MOST_ROWS:
            return self.b.constant(self.chance.choice(values))
        return self.b.variable(domain_of(values))

    def variable(self):
        pool = self.chance.choice([range(4), range(4), range(5), range(-2, 6), range(0, 90, 9)])
        self.ints.append(self._new(self.chance.sample(pool, self.chance.randint(3, 4))))

    def n(self, low=0, high=3):
        return self.chance.randint(low, high)

    def ns(self, count, low=0, high=3):
        return [self.n(low, high) for _ in range(count)]

    def x(self):
        x = self.chance.choice(self.ints)
        others = [self.literal, lambda: self.b.constant(self.n())]
        others.append(lambda: self.b.view(x, *self.chance.choice([(1, 1), (1, -1), (-1, 3)])))
        return x if self.n() else self.chance.choice(others)()

    def xs(self, count):
        if self.n(0, 1) and count < len(self.ints):
            return self.chance.sample(self.ints[1:], count)
        return [self.x() for _ in range(count)]

    def result(self):
        """Mostly a new variable, which later constraints may use."""
        if not self.n():
            return self.x()
        self.ints.append(self._new(range(self.n(-2, 0), self.n(3, 6))))
        return self.ints[-1]

    def literal(self):
        if not self.n(0, 5):
            self.bools.append(self._new([0, 1]))
        x = self.chance.choice(self.bools)
        return x if self.n(0, 1) else self.b.negation(x)

    def task(self):
        size = self.b.constant(self.n(0, 2)) if self.n() else self.x()
        presence = self.b.constant(1) if self.n() else self.literal()
        return self.b.interval(self.x(), size, None, presence)

    def _argument(self, role, name, size):
        match name:
            case "literal":
                return self.literal()
            case "literals":
                return [self.literal() for _ in range(size)]
            case "z" | "total":
                return self.result()
            case "relation":
                return self.n(0, 2)
            case "rounding" | "strict":
                return self.n(0, 1)
            case "values":
                return self.chance.sample(range(4), size)
            case "setup":
                return self.ns(size * size * self.n(0, 1), 0, 1)
            case "cells":
                return self.xs(4)
            case "width":
                return 2
            case "moves":
                moves = (move for move in product(range(4), range(4)) if self.n(0, 4))
                return [n for move in moves for n in (*move, self.n())]
        return {
            Role.HANDLE: self.x,
            Role.HANDLES: lambda: self.xs(size),
            Role.TERMS: lambda: [n for x in self.xs(size) for n in (self.n(-3, 3), x)],
            Role.INT: self.n,
            Role.INTS: lambda: self.ns(size, 0, 2),
            Role.DOMAIN: lambda: domain_of(self.ns(3, -1, 4)),
            Role.TABLE: lambda: self.b.rows(size, self.ns(size * 3**size)),
            Role.INTERVAL: self.task,
            Role.INTERVALS: lambda: [self.task() for _ in range(size)],
            Role.TEST: lambda: _is_even,
        }[role]()

    def post(self, kind, may_refute):
        if kind == "routes":
            self._routes()
            return
        declared = KINDS[kind]
        for _ in range(_ATTEMPTS):
            size, parameters = self.n(1, 4), zip(declared.roles, declared.names, strict=True)
            arguments = [self._argument(role, name, size) for role, name in parameters]
            enforcement = self.literal() if declared.enforceable and self.n(0, 1) else None
            if self._keep(kind, *arguments, enforcement=enforcement, may_refute=may_refute):
                break

    def _routes(self):
        places, zero = 3, self.b.constant(0)
        arcs = [zero, *self.xs(places - 1)], [zero, self.literal(), self.literal()]
        if not self._keep("routes", *arcs, self.n(1, 2)):
            return
        levels = [zero, self.result(), self.result()]
        amounts, opens = self.ns(places ** self.n(1, 2), 0, 2), [0, *self.ns(places - 1, 0, 2)]
        self._keep("accumulate", *arcs, levels, amounts, opens, self.n(3, 6), self.n(0, 2))
        labels = [self.b.constant(-1), *(self._new([-1, 0, 1]) for _ in range(places - 1))]
        self._keep("vehicles", *arcs, labels, 2)

    def _keep(self, kind, *arguments, enforcement=None, may_refute=False):
        self._catch_up()
        model, constraint = self.b.model, (kind, arguments, enforcement, 0)
        rows = [row for row in self.rows if holds(model, constraint, row)]
        if rows or may_refute:
            self.rows = rows
            model.constraints.append(constraint)
        return bool(rows or may_refute)

    def aim(self):
        terms = self._argument(Role.TERMS, "terms", 4)
        self._catch_up()
        pairs = list(zip(terms[::2], terms[1::2], strict=True))
        self.rows = [[*row, sum(weight * row[x] for weight, x in pairs)] for row in self.rows]
        cost, self.known = self.b.variable(((-2000, 2000),)), self.known + 1
        self._keep("linear", [*terms, -1, cost], EQUAL, 0, may_refute=True)
        self.b.model.objectives = [Objective(cost, terms, 0)]

    def search(self, relaxation):
        self._catch_up()
        harness.check(self.b.model, self.n(0, 10**6), relaxation, self.rows, rounds=12)


def _is_even(values):
    return sum(values) % 2 == 0


def check(steps):
    twin = Twin()
    for name, seed, *arguments in steps:
        twin.chance = Random(seed)
        getattr(twin, name)(*arguments)
