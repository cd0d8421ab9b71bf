"""The finite-domain store beside a list of solutions, kept by brute force.

A variable is declared with any domain, even an infinite one, and followed on a few of its values.
Propagation must keep every solution on those, and a search within them must find no other.
"""

from contextlib import suppress

from ariane._core import fd
from ariane.base.budget import Budget
from fuzz.meanings import CONSTRAINTS, among

CASES = 300
MOST_ROWS = 600
PALETTES = [
    range(4),
    range(-1, 5),
    range(-4, 5),
    [
        0,
        1,
        -1,
        2,
        *(sign * 2**bits + step for sign in (1, -1) for bits in (15, 30) for step in (-1, 0)),
    ],
    [0, 1, 2, 62, 63, 64, 65, 127, 128, -64, 5000, 10**6],
    [0, 1, 2, -1, *(sign * 2**bits for sign in (1, -1) for bits in (31, 46, 59, 61, 62))],
    [0, 1, -1, *(sign * (fd.LARGEST - step) for sign in (1, -1) for step in (0, 1, 2, 64))],
]


def make(chance):
    palette = chance.choice(PALETTES)

    def values():
        return sorted(chance.sample(palette, chance.choice([1, 2, 3, 3, 4, 4])))

    def variable():
        followed = values()
        margin = chance.choice([0, 0, 30, 200, 10**5, 2**63])
        around = [[max(v - margin, -fd.LARGEST), min(v + margin, fd.LARGEST)] for v in followed]
        hull = [[followed[0], followed[-1]]]
        return ["variable", followed, chance.choice([around, around, hull, None])]

    def argument(kind, length):
        if kind.endswith("s"):
            return [argument(kind[:-1], length) for _ in range(length)]
        match kind:
            case "number":
                return chance.choice(palette)
            case "set":
                return values()
            case "row":
                return argument("numbers", length)
            case "size":
                return chance.randrange(4)
        return chance.randrange(60)

    def step():
        match chance.randrange(12):
            case 0:
                return chance.choice([variable(), ["variable", [0, 1], [[0, 1]]]])
            case 1:
                return [
                    "view",
                    chance.choice([1, -1, -1, 2]),
                    chance.randrange(60),
                    chance.choice(palette),
                ]
            case 2 | 3 | 4:
                return [chance.choice(["push", "pop", "propagate"])]
            case 5:
                return search()
        name, length = chance.choice(list(CONSTRAINTS)), chance.randint(1, 4)
        arguments = (argument(kind, length) for kind in CONSTRAINTS[name].kinds)
        return ["post", name, chance.choice([0, 1, 1, 1]), *arguments]  # most leave a solution

    def search():
        select, value = chance.choice(list(fd.Select)), chance.choice(list(fd.Value))
        objective = chance.choice([None, None, chance.randrange(60)])
        return ["search", select.name, value.name, objective, chance.choice([None, 1, 2])]

    steps = [variable() for _ in range(chance.randint(2, 4))] + [["variable", [0, 1], [[0, 1]]]]
    for _ in range(chance.randint(1, 4)):
        steps += [["push"], *(step() for _ in range(chance.randint(1, 9))), search(), ["pop"]]
    return steps


class Twin:
    """`rows` are the solutions, each a dict from handles to values."""

    def __init__(self):
        self.store = fd.Store()
        self.rows, self.followed, self.literals, self.kept = [{}], {}, [], []
        self.marks = []
        self.usable = True

    def variable(self, values, domain):
        if len(self.rows) * len(values) > MOST_ROWS:
            return
        x = self.store.variable(list(map(tuple, domain))) if domain else self.store.unbounded()
        self.followed = self.followed | {x: values}
        self.rows = [row | {x: value} for row in self.rows for value in values]
        if domain == [[0, 1]] and values == [0, 1]:
            negation = self.store.negation(x)
            self._derive(negation, x, lambda value: 1 - value)
            self.literals = [*self.literals, x, negation]

    def view(self, factor, pick, offset):
        x = self.handle(pick)
        if all(abs(factor * value + offset) <= fd.LARGEST for value in self.followed[x]):
            view = self.store.linear_view([factor, x], offset)
            self._derive(view, x, lambda value: factor * value + offset)

    def _derive(self, view, x, function):
        self.followed = self.followed | {view: list(map(function, self.followed[x]))}
        self.rows = [row | {view: function(row[x])} for row in self.rows]

    def handle(self, pick):
        return among(list(self.followed), pick)

    def post(self, name, fewest_left, *picks):
        constraint = CONSTRAINTS[name]

        def chosen(kind, pick):
            return among(self.literals if kind == "literal" else list(self.followed), pick)

        def holds(row):
            return constraint.holds(*constraint.converted(arguments, lambda _, x: row[x]))

        arguments = constraint.converted(picks, chosen)
        if len(rows := list(filter(holds, self.rows))) >= fewest_left:
            with suppress(OverflowError):
                self.kept.append(constraint.post(self.store, *arguments))
                self.rows = rows

    def propagate(self):
        with Budget(timeout=0.02) as budget:  # bounds may creep across a huge domain
            outcome = self.store.propagate(budget)
        self.usable = outcome is fd.Propagation.CONSISTENT
        assert outcome is not fd.Propagation.FAILED or not self.rows
        for x in self.followed if self.usable else ():
            domain = self.store.domain(x)
            for value in {row[x] for row in self.rows}:
                assert any(low <= value <= high for low, high in domain), (x, value, domain)

    def push(self):
        if self.usable:
            self.propagate()
        if self.usable:
            self.store.push()
            self.marks.append((self.rows, self.followed, self.literals, self._domains()))
        else:
            self.marks.append(None)

    def pop(self):
        if self.marks and (mark := self.marks.pop()):
            self.store.pop()
            self.rows, self.followed, self.literals, domains = mark
            self.usable = True
            assert self._domains() == domains

    def _domains(self):
        return list(map(self.store.domain, self.followed))

    def search(self, select, value, objective, seed):
        self.push()
        if self.usable:
            for x, values in self.followed.items():
                self.store.restrict(x, [(v, v) for v in values])
            self.propagate()
        if self.usable:
            self._search(fd.Select[select], fd.Value[value], objective, seed)
        self.pop()

    def _search(self, select, value, objective, seed):
        xs = list(self.followed)
        cost = None if objective is None else self.handle(objective)
        stages = [(xs, select, value, False)]
        restarts = cost is not None and seed == 2
        search = fd.Search(self.store, stages, xs, objective=cost, seed=seed, restarts=restarts)
        found = []
        with Budget() as budget:
            while search.advance(budget, 1, 2**62)[0] is fd.Outcome.SOLUTION:
                found.append(search.values())
        expected = [[row[x] for x in xs] for row in self.rows]
        if cost is None or not expected:
            assert sorted(found) == sorted(expected)
        else:
            assert found[-1] in expected
            assert found[-1][xs.index(cost)] == min(row[cost] for row in self.rows)


def check(steps):
    twin = Twin()
    for name, *arguments in steps:
        if twin.usable or name in ("push", "pop"):
            getattr(twin, name)(*arguments)
