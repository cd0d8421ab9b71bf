"""Global constraints too long for brute force, each built around a solution.

Lengths and domains straddle the 64 bits of a word. The solution must survive propagation, before
and after a search, and whatever the search finds must satisfy the constraint.
"""

from itertools import accumulate
from operator import mul

from ariane._core import fd
from ariane.base.budget import Budget
from fuzz.meanings import CONSTRAINTS

CASES = 100


def _solved(chance, n):
    """For each constraint, arguments that satisfy it."""

    def some(bound, count=n):
        return [chance.randrange(bound) for _ in range(count)]

    width = chance.choice([2, 5, 64, 70, 300])
    xs, ys, sizes, order = some(width), some(width), some(6), chance.sample(range(n), n)
    at, kind = chance.randrange(n), chance.randrange(4)
    factors = [chance.choice([1, -1, 1, 3, -7]) for _ in xs]
    total = sum(map(mul, factors, xs))
    successors = dict(zip(order, order[1:] + order[:1], strict=True))
    starts = [0, *accumulate(size + chance.randrange(2) for size in sizes)][:n]
    demands, bins = some(4), some(n // 3 + 1)
    tasks = list(zip(xs, sizes, demands, strict=True))
    peak = max(sum(demand for s, d, demand in tasks if s <= t < s + d) for t in xs)
    loads = [sum(w for w, b in zip(sizes, bins, strict=True) if b == i) for i in range(n // 3 + 1)]
    columns = chance.randint(1, min(n, 6))
    rows = [some(width, columns) for _ in range(chance.choice([3, 63, 64, 200, 700]))]
    flags, states, letters = some(2), [0, *some(6)], some(5)
    moves = [*zip(states, letters, states[1:], strict=False), *(some(6, 3) for _ in range(5))]
    return {
        "automaton": [letters, *map(list, zip(*moves, strict=True)), states[-1:]],
        "switches": [factors, flags, kind % 2 * 2, sum(map(mul, factors, flags))],
        "linear": [factors, xs, chance.choice([0, 2]), total],
        "linear_iff": [factors, xs, 0, total + kind % 2, 1 - kind % 2],
        "clause": [[int(i == at) for i in range(n)]],
        "any_iff": [[int(i == at) for i in range(n)], 1],
        "maximum": [xs, max(xs)],
        "all_different": [chance.sample(range(n + chance.choice([0, 1, width])), n), kind],
        "element": [xs, at, xs[at]],
        "element_2d": [xs, ys, 1, at, ys[at]],
        "count": [xs, xs[at], xs.count(xs[at])],
        "cardinality": [xs, order, list(map(xs.count, order))],
        "inverse": [order, list(map(order.index, range(n)))],
        "lex_less": [*sorted([xs, xs[:at] + ys[at:]]), 0],
        "circuit": [[successors[i] for i in range(n)]],
        "table": [xs[:columns], rows, [xs[:columns]]],
        "no_overlap": [starts, sizes],
        "cumulative": [xs, sizes, demands, peak],
        "bin_packing": [loads, bins, sizes],
    }


def make(chance):
    solved = _solved(chance, chance.choice([5, 9, 20, 63, 64, 65, 130]))
    name = chance.choice(list(solved))
    spread, fixed = chance.choice([1, 3, 10, 70, 5000]), chance.choice([0, 0.3, 0.8])

    def variable(kind, value):
        domain = [[value, value]]
        if kind == "literal":
            return [value, [[0, 1]]]
        for _ in range(0 if chance.random() < fixed else chance.randint(1, 3)):
            low = value + chance.randint(-spread, spread)
            domain.append([low, low + chance.choice([0, spread])])
        return [value, domain]

    select, value = chance.choice(list(fd.Select)), chance.choice(list(fd.Value))
    arguments = CONSTRAINTS[name].converted(solved[name], variable)
    return [[name, select.name, value.name, chance.randrange(4), arguments]]


def check(steps):
    for name, select, value, seed, arguments in steps:
        _check(name, fd.Select[select], fd.Value[value], seed, arguments)


def _check(name, select, value, seed, arguments):
    store, planted = fd.Store(), {}

    def declare(_, variable):
        x = store.variable(list(map(tuple, variable[1])))
        planted[x] = variable[0]
        return x

    handles = CONSTRAINTS[name].converted(arguments, declare)
    CONSTRAINTS[name].post(store, *handles)
    xs = list(planted)
    with Budget(node_limit=200) as budget:
        assert store.propagate(budget) is fd.Propagation.CONSISTENT
        store.push()
        options = {"objective": xs[-1], "restarts": True} if seed == 0 else {"seed": seed}
        search = fd.Search(store, [(xs, select, value, False)], xs, **options)
        for found in range(5):
            outcome, _ = search.advance(budget, 1, 2**62)
            if outcome is not fd.Outcome.SOLUTION:
                assert found or outcome is fd.Outcome.STOPPED
                break
            values = dict(zip(xs, search.values(), strict=True))
            assert CONSTRAINTS[name].holds(
                *CONSTRAINTS[name].converted(handles, lambda _, x, v=values: v[x])
            )
        store.pop()
        for x in xs:
            store.restrict(x, [(planted[x], planted[x])])
            assert store.propagate(budget) is fd.Propagation.CONSISTENT
