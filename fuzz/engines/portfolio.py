"""Each strategy of the portfolio alone, and all together in small turns, beside brute force.

Whatever reaches the shared state is checked: solutions, bounds, and the claim that nothing is left.
"""

import operator
from itertools import combinations, permutations, product
from random import Random

import ariane as ar
from ariane._core import lcg
from ariane.base.budget import Budget
from ariane.cp.backend import Context, Options
from ariane.cp.flat.kinds import is_solution
from ariane.cp.lowering.source import ModelSource
from ariane.cp.portfolio.search import PortfolioSearch
from ariane.cp.routing.canonical import with_canonical_routes
from tests.cp.route_plans import Deliveries

CASES = 40
_SLICES = (300, 3000, 30_000, 100_000)  # ticks


def make(chance):
    family = chance.choice(["sums", "sums", "bits", "tasks", "tour", "deliveries"])
    steps = [[family, chance.randrange(10**6)]]
    steps += [["constrain", chance.randrange(10**6)] for _ in range(chance.randint(0, 5))]
    return [*steps, ["search", chance.randrange(10**6)]]


def _dot(weights, values):
    return sum(map(operator.mul, weights, values))


class Twin:
    """`rows` gives the cost of each solution, by the values of `xs`."""

    def __init__(self):
        self.m, self.xs, self.rows = None, [], {}

    def sums(self, chance, size=5, pool=range(-2, 6), width=4):
        self.m = m = ar.Model()
        domains = [sorted(chance.sample(pool, width)) for _ in range(size)]
        if chance.random() < 0.4:  # alike, for symmetries
            domains = domains[:1] * size
        self.xs = [m.int(domain) for domain in domains]
        weights = [chance.choice([1, 1, chance.randint(-9, 9)]) for _ in domains]
        extra, peak = chance.choice(
            [(lambda _: 0, lambda _: 0), (ar.maximum, max), (ar.minimum, min)]
        )
        self.rows = {row: _dot(weights, row) + peak(row) for row in product(*domains)}
        chance.choice([m.minimize, m.maximize])(_dot(weights, self.xs) + extra(self.xs))

    def bits(self, chance):
        self.sums(chance, size=10, pool=range(2), width=2)

    def tasks(self, chance):
        self.m = m = ar.Model()
        sizes, needs = ([chance.randint(1, 3) for _ in range(4)] for _ in range(2))
        capacity, apart = chance.randint(3, 5), chance.sample(range(4), chance.randint(2, 3))
        first, then = chance.sample(range(4), 2)
        self.xs = xs = list(m.ints(4, range(7)))
        m.add(ar.cumulative(xs, sizes, needs, capacity), xs[first] + sizes[first] <= xs[then])
        m.add(ar.no_overlap([xs[i] for i in apart], [sizes[i] for i in apart]))
        ours, theirs = chance.choice([(ar.maximum, max), (ar.maximum, max), (sum, sum)])
        m.minimize(ours(list(map(operator.add, xs, sizes))))

        def fits(row):
            running = [[s <= t < s + size for s, size in zip(row, sizes, strict=True)] for t in row]
            return row[first] + sizes[first] <= row[then] and all(
                _dot(needs, now) <= capacity and sum(now[i] for i in apart) <= 1 for now in running
            )

        rows = filter(fits, product(range(7), repeat=4))
        self.rows = {row: theirs(map(operator.add, row, sizes)) for row in rows}

    def tour(self, chance, n=6):
        self.m = m = ar.Model()
        km = [[chance.randint(0, 20) for _ in range(n)] for _ in range(n)]
        self.xs = xs = list(m.ints(n, range(n)))
        m.add(ar.circuit(xs))
        m.minimize(sum(ar.element(km[i], x) for i, x in enumerate(xs)))
        for order in permutations(range(1, n)):
            after = dict(zip((0, *order), (*order, 0), strict=True))
            self.rows[tuple(map(after.get, range(n)))] = sum(km[i][j] for i, j in after.items())

    def deliveries(self, chance):
        problem = Deliveries.random(chance, chance.randint(3, 6), horizon=16)
        self.m = problem.state()[0]
        self.rows = {plan: problem.cost(plan) for plan in problem.valid_plans()}

    def constrain(self, chance):
        if not self.xs:
            return
        weights, k = [chance.randint(-2, 6) for _ in self.xs], chance.randint(0, 3)
        a, b, c = some = chance.sample(range(len(self.xs)), 3)
        limit = _dot(weights, chance.choice([*self.rows] or [weights]))
        plain = [
            lambda v: _dot(weights, v) <= limit,
            lambda v: _dot(weights, v) >= limit,
            lambda v: _dot(weights, v) == limit,
            lambda v: sum(v) >= k + 2,
            lambda v: v[a] + v[b] + v[c] >= 1,
            lambda v: v[a] + v[b] <= k + 1,
            lambda v: (v[a] + k <= v[b]) | (v[c] == k),
            lambda v: v[a] * v[b] != v[c] + k,
            lambda v: abs(v[a] - v[b]) >= v[c],
            lambda v: sum(x == k for x in v) <= 2,
        ]
        pairs = [(test, test) for test in plain]
        pairs.append(
            (
                lambda v: ar.all_different([v[i] + i * k for i in some]),
                lambda v: all(v[i] + i * k != v[j] + j * k for i, j in combinations(some, 2)),
            )
        )
        stated, test = chance.choice(pairs)
        self.m.add(stated(self.xs))
        self.rows = {row: cost for row, cost in self.rows.items() if test(row)}

    def search(self, chance):
        source = ModelSource(with_canonical_routes(self.m._aiming(None, (), None)))
        options = Options(seed=chance.choice([None, 1, 2]))
        with Budget() as budget:

            def begin():
                search = PortfolioSearch(source.flatten(budget), Context(source, options, budget))
                return search.shared, [subsolver.strategy for subsolver in search.subsolvers()]

            for place in range(len(begin()[1])):
                shared, strategies = begin()
                if strategies[place].needs_solution or chance.random() < 0.3:
                    _offer_any(shared, budget)
                self._run_slice(shared, source, [strategies[place]] * len(_SLICES), _SLICES)
            shared, strategies = begin()
            turns = chance.choices(strategies, k=40)
            self._run_slice(shared, source, turns, chance.choices(_SLICES[:2], k=40))
            self._run_slice(shared, source, strategies, [3_000_000] * len(strategies))
            assert shared.closed

    def _run_slice(self, shared, source, turns, slices):
        sense = source.sense
        best = min((sense * cost for cost in self.rows.values()), default=None)
        for strategy, work in zip(turns, slices, strict=True):
            if shared.closed or strategy.retired or (strategy.needs_solution and not shared.values):
                continue
            strategy.run(work)
            who = type(strategy).__name__
            if shared.values is not None:
                assert is_solution(shared.model, shared.values), f"{who} offers no solution"
                assert best is not None, f"{who} solves what has no solution"
                assert shared.cost >= best, f"{who} beats the optimum"
                row = tuple(shared.values[shared.model.outputs[x._data]] for x in self.xs)
                assert not row or self.rows.get(row) == sense * shared.cost, f"{who} is wrong"
            if shared.cost != best:
                assert not shared.closed, f"{who} closes too soon"
                assert shared.bound is None or shared.bound <= best, f"{who} proves too much"


def _offer_any(shared, budget):
    solver = lcg.Solver(shared.native, budget, optimises=False)
    if solver.solve(budget, 2**63) is lcg.Outcome.SOLUTION:
        shared.offer(solver.values())


def check(steps):
    twin = Twin()
    for name, seed in steps:
        if twin.m or name not in ("constrain", "search"):
            getattr(twin, name)(Random(seed))
