"""Small random flat models with constraints of any kind, and their solutions by brute force."""

from array import array
from itertools import product

from ariane.cp.domains import domain_of, members
from ariane.cp.flat.kinds import KINDS, Role, is_solution
from ariane.cp.flat.model import AT_MOST, EQUAL, FlatModel, Interval, Objective, Table


class RandomModel:
    def __init__(self, chance, kinds, extremes=()):
        self.chance, self.extremes = chance, extremes
        self.model = FlatModel()
        self.literals = [self.variable([0, 1]) for _ in range(2)]
        self.literals += [self.view(self.literals[0], -1, 1), self.variable([1])]
        self.handles = [self.variable(self.values()) for _ in range(3)]
        self.handles.append(self.view(self.handles[0], chance.choice([1, -1]), 1))
        self.handles += [self.variable([chance.randint(0, 2)]), *self.literals[1:3]]
        for name in kinds:
            self.post(name)
        self.aim()

    def values(self):
        low = self.chance.choice([-2, 0, 0])
        return [
            *self.chance.sample(range(low, low + 5), self.chance.choice([3, 4, 5])),
            *self.extremes,
        ]

    def variable(self, values):
        self.model.domains.append(domain_of(values))
        return len(self.model.domains) - 1

    def view(self, base, sign, offset):
        x = self.variable([sign * v + offset for v in members(self.model.domains[base])])
        self.model.views[x] = sign, base, offset
        return x

    def aim(self):
        """The cost is the last variable, so that brute force can work it out."""
        xs = self.chance.sample(self.handles, 3)
        terms = [n for x in xs for n in (self.chance.choice([-2, -1, 1, 3]), x)]
        reach = 70 + 9 * max(self.extremes, default=0)
        cost = self.variable(range(-reach, reach + 1))
        self.model.constraints.append(("linear", ([*terms, -1, cost], EQUAL, 0), None, 0))
        self.model.objectives.append(Objective(cost, terms, 0))

    def post(self, name):
        kind, self.length = KINDS[name], self.chance.choice([1, 2, 3, 3])
        arguments = tuple(map(self.argument, [name] * 9, kind.names, kind.roles))
        enforced = kind.enforceable and self.chance.random() < 0.4
        literal = self.chance.choice(self.literals) if enforced else None
        self.model.constraints.append((name, arguments, literal, 0))

    def argument(self, kind, name, role):
        chance, n = self.chance, self.length
        pool = self.literals if name.startswith("literal") else self.handles
        match role:
            case Role.HANDLE:
                return chance.choice(pool)
            case Role.HANDLES:
                n = {"cells": 2 * n, "ys": chance.randint(0, 3) if kind == "lex_less" else n}.get(
                    name, n
                )
                return (
                    chance.sample(pool, n) if chance.random() < 0.7 else chance.choices(pool, k=n)
                )
            case Role.TERMS:
                xs = chance.choices(pool, k=n)
                return [k for x in xs for k in (chance.choice([-3, -1, -1, 1, 1, 2]), x)]
            case Role.DOMAIN:
                return domain_of(chance.sample(range(-1, 4), chance.randint(1, 3)))
            case Role.TABLE:
                rows = {tuple(chance.choices(range(-1, 4), k=n)) for _ in range(3 * n * n)}
                if chance.random() < 0.5:
                    rows = {row[:-1]: row for row in rows}.values()
                self.model.tables.append(Table(n, array("q", [v for r in sorted(rows) for v in r])))
                return len(self.model.tables) - 1
            case Role.INTERVAL:
                return self.interval()
            case Role.INTERVALS:
                return [self.interval() for _ in range(n)]
        return {
            "relation": chance.randint(EQUAL, AT_MOST),
            "rounding": chance.randint(0, 1),
            "strict": chance.randint(0, 1),
            "width": 2,
            "values": chance.sample(range(4), n),
            "weights": chance.choices(range(3), k=n),
            "setup": chance.choices(range(2), k=n * n) * chance.randint(0, 1),
            "moves": chance.choices(range(3), k=24),
        }.get(name, chance.randint(0, 2))

    def interval(self):
        start, size = self.chance.choices(self.handles, k=2)
        self.model.intervals.append(Interval(start, size, None, self.chance.choice(self.literals)))
        return len(self.model.intervals) - 1


def solutions(model):
    terms = model.objectives[0].terms
    domains = [[0] if x in model.views else members(d) for x, d in enumerate(model.domains[:-1])]
    for values in map(list, product(*domains)):
        for x, (sign, base, offset) in model.views.items():
            values[x] = sign * values[base] + offset
        values.append(sum(a * values[x] for a, x in zip(terms[::2], terms[1::2], strict=True)))
        if is_solution(model, values):
            yield values
