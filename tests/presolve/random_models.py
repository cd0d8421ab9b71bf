"""Small seeded models, each kind written to give some pass something to do."""

from itertools import combinations

from ariane.base.budget import Budget
from ariane.cp.domains import domain_of
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.model import AT_MOST, EQUAL, NOT_EQUAL, Objective


def family(write):
    """`write` gets a builder and a Random, and returns the terms of the cost, if there is one."""

    def model(chance):
        b = Builder(Budget())
        terms = write(b, chance)
        if terms:
            b.model.objectives.append(Objective(b.sum(terms), terms, 0))
        b.model.outputs = list(range(len(b.model.domains)))
        return b.model

    model.__name__ = write.__name__
    return model


def terms_of(weights, xs):
    return [part for term in zip(weights, xs, strict=True) for part in term]


def ones(xs, weight=1):
    return terms_of([weight] * len(xs), xs)


def some(chance, xs, low, high):
    return chance.sample(xs, min(len(xs), chance.randint(low, high)))


def weighted(chance, xs, low=-3, high=3):
    return terms_of([chance.randint(low, high) for _ in xs], xs)


def maximum(b, kind, xs):
    z = b.variable(((min(b.bounds(x)[0] for x in xs), max(b.bounds(x)[1] for x in xs)),))
    b.post(kind, xs, z)
    return z


def sometimes_spoil(b, chance, xs):
    """A constraint that may take away the structure."""
    if chance.random() < 0.4:
        relation = chance.choice((AT_MOST, AT_MOST, NOT_EQUAL))
        b.linear(weighted(chance, some(chance, xs, 1, 3), -1, 2), relation, chance.randint(0, 3))


@family
def mixed(b, chance):
    xs = [b.variable(domain_of(some(chance, range(-1, 4), 2, 5))) for _ in range(3)]
    literals = [b.boolean() for _ in range(chance.randint(1, 3))]
    for _ in range(chance.randint(1, 7)):
        terms = weighted(chance, some(chance, xs + literals, 1, 3))
        relation, constant = (
            chance.choice((AT_MOST,) * 4 + (EQUAL, NOT_EQUAL)),
            chance.randint(0, 5),
        )
        match chance.randrange(12):
            case 0:
                xs.append(b.sum(terms))
            case 1 | 2:
                literals.append(b.holds(terms, relation, constant))
            case 3:
                literals.append(b.negation(b.any_of(some(chance, literals, 1, 3))))
            case 4:
                xs.append(maximum(b, chance.choice(("maximum", "minimum")), some(chance, xs, 1, 3)))
            case 5:
                xs.append(b.view(chance.choice(xs), chance.choice((1, -1)), chance.randint(-1, 2)))
            case 6:
                b.post("linear", terms, relation, constant, enforcement=chance.choice(literals))
            case 7:
                b.post(chance.choice(("clause", "at_most_one")), some(chance, literals, 2, 3))
            case 8:
                b.equal(*chance.sample(xs, 2))
            case 9:
                b.restrict(chance.choice(xs), domain_of(some(chance, range(-2, 6), 5, 7)))
            case _:
                b.linear(terms, relation, constant)
    return weighted(chance, some(chance, xs[::-1] + literals, 0, 5))


@family
def parallel_rows(b, chance):
    xs = [b.variable(((-1, 3),)) for _ in range(3)] + [b.boolean()]
    xs.append(b.sum([chance.choice((2, -2, 3)), xs[0]], 1))
    for _ in range(2):
        own = some(chance, xs, 2, 4)
        weights = [chance.choice((-2, -1, 1, 2, 12)) for _ in own]
        for _ in range(chance.randint(1, 3)):
            factor = chance.choice((1, 1, 2, -1, -3))
            relation = chance.choice((AT_MOST,) * 5 + (EQUAL,))
            b.linear(terms_of([factor * w for w in weights], own), relation, chance.randint(-2, 14))
    return weighted(chance, xs)


@family
def conditions(b, chance):
    xs = [b.variable(((0, 2),)) for _ in range(3)]
    weights = [chance.choice((-2, -1, 1, 2)) for _ in xs]
    literals = []
    for _ in range(5):
        sign, relation = chance.choice((1, -1)), chance.choice((AT_MOST, EQUAL, NOT_EQUAL))
        literals.append(b.boolean())
        terms = terms_of([sign * weight for weight in weights], xs)
        b.linear(terms, relation, chance.randint(-1, 0), literals[-1])
    b.clause(some(chance, literals, 2, 3))
    return weighted(chance, literals)


@family
def copies(b, chance):
    """Three blocks under constraints of any kind, alike but for an odd detail."""
    shared = b.variable(((0, 2),))
    kind = chance.choice(("product", "element", "table", "lex_less", "member_iff", "minimum"))
    table, costs = b.rows(3, chance.choices(range(3), k=30)), []
    for _ in range(3):
        x, y = b.variable(((0, 2),)), b.boolean()
        is_odd = chance.random() < 0.15
        own = [y, x, shared] if is_odd else [x, y, shared]
        match kind:
            case "product":
                b.post(kind, *own)
            case "element" | "minimum":
                b.post(kind, own[:2], *[y] * (kind == "element"), b.view(shared, 1, -is_odd))
            case "table":
                b.post(kind, own, table)
            case "lex_less":
                b.post(kind, own[:2], own[1:], 0)
            case "member_iff":
                b.post(kind, x, ((1 + is_odd, 2),), y)
        costs += 2, x, -1, y
    b.linear([1, shared, *ones(costs[1::4], -1)], AT_MOST, -chance.randint(0, 3))
    return costs


@family
def cover(b, chance):
    xs = [b.boolean() for _ in range(8)]
    literals = [x if chance.random() < 0.8 else b.negation(x) for x in xs]
    for _ in range(6):
        b.linear(ones(some(chance, literals, 2, 4), -1), AT_MOST, -1)
    sometimes_spoil(b, chance, xs)
    if chance.random() < 0.7:
        return weighted(chance, literals, 1, 6)
    part = b.sum(weighted(chance, literals[:6], 1, 6))
    b.restrict(part, ((chance.randint(-3, 3), chance.randint(6, 40)),))
    return [chance.choice((1, 2, -1)), part, *weighted(chance, literals[4:], -2, 6)]


@family
def conflicts(b, chance):
    xs = [b.boolean() for _ in range(7)]
    literals = xs + [b.negation(x) for x in xs[:2]]
    for _ in range(chance.randint(5, 16)):
        own = some(chance, literals, 2, chance.choice((2, 3)))
        match chance.randrange(12):
            case 0:
                b.post("exactly_one", own)
            case 1:
                b.linear(ones(own), EQUAL, len(own) - 1)
            case 2 | 3 | 4:
                b.clause([b.negation(x) for x in own[:2]])
            case _:
                b.linear(weighted(chance, own, 2, 3), AT_MOST, chance.choice((3, 3, 3, 4)))
    return weighted(chance, xs, -4, 1)


@family
def parts(b, chance):
    xs = [b.variable(((0, 2),)) for _ in range(6)]
    for x, y in zip(xs[::2], xs[1::2], strict=True):
        match chance.randrange(4):
            case 0:
                b.post(
                    "no_overlap",
                    [b.interval(z, b.constant(chance.randint(1, 2))) for z in (x, y)],
                    [],
                )
            case 1:
                b.post("table", [x, y], b.rows(2, chance.choices(range(3), k=8)))
            case _:
                b.linear(weighted(chance, [x, y], -3, -1), AT_MOST, -chance.randint(1, 4))
    sometimes_spoil(b, chance, xs)
    if chance.random() < 0.6:
        return weighted(chance, some(chance, xs, 0, 9), -1, 4)
    halves = [b.sum(weighted(chance, xs[i::2], 1, 3)) for i in (0, 1)]
    b.restrict(halves[0], ((chance.randint(-2, 2), chance.randint(3, 18)),))
    return weighted(chance, halves, 1, 3)


@family
def colouring(b, chance):
    xs = [b.variable(((1, chance.choice((4,) * 12 + (3,))),)) for _ in range(5)]
    density = chance.choice((0.4, 0.85))
    for x, y in combinations(xs, 2):
        if chance.random() < density:
            b.linear([1, x, -1, y], NOT_EQUAL, 0)
    if chance.random() < 0.2:
        b.post("all_different", [*some(chance, xs, 2, 2), b.constant(chance.randint(1, 4))], 3)
    sometimes_spoil(b, chance, xs)
    seen = xs if chance.random() < 0.7 else some(chance, xs, 2, 4)
    total = b.variable(((chance.choice((0, 0, 0, 3)), 5),))
    match chance.randrange(6):
        case 0:
            b.post("n_values", seen, total)
        case 1:
            for x in seen:
                b.linear([1, x, -1, total], AT_MOST, 0)
        case 2:
            b.post(
                "element", [b.constant(chance.choice((3, 3, 4))) for _ in range(5)], xs[1], total
            )
        case 3:
            b.post("count", seen, 2, total)
        case _:
            b.post("maximum", seen, total)
    return [chance.choice((1, 1, 1, -1)), total]


@family
def far_from_zero(b, chance):
    base = chance.choice((2**61, -(2**61), 2**62 - 3))
    xs = [b.variable(((base, base + chance.randint(1, 3)),)) for _ in range(6)]
    for _ in range(chance.randint(2, 9)):
        x, y = chance.sample(xs, 2)
        match chance.randrange(5):
            case 0:
                b.linear([1, x, -1, y], AT_MOST, chance.randint(-1, 1))
            case 1 if abs(base) <= 2**61:
                b.linear([1, x, 1, y], AT_MOST, 2 * base + 1)
            case 2:
                b.clause([b.holds([1, x], EQUAL, base), b.holds([1, x, -1, y], EQUAL, 0)])
            case _:
                b.linear([1, x, -1, y], NOT_EQUAL, 0)
    return [chance.choice((1, -1)), xs[0]]


@family
def machine(b, chance):
    sizes = [chance.randint(1, 2) for _ in range(4)]
    starts = [b.variable(((0, sum(sizes) - size),)) for size in sizes]
    for (x, p), (y, q) in combinations(zip(starts, sizes, strict=True), 2):
        forth, back = [1, x, -1, y], [1, y, -1, x]
        p += chance.random() < 0.1
        match chance.randrange(3):
            case 0:
                b.clause([b.holds(forth, AT_MOST, -p), b.holds(back, AT_MOST, -q)])
            case 1:
                b.linear(back, AT_MOST, -q, b.negation(b.holds(forth, AT_MOST, -p)))
            case 2:
                first, big = b.boolean(), chance.choice((5, 20, 20))
                b.linear([*forth, big, first], AT_MOST, big - p)
                b.linear([*back, -big, first], AT_MOST, -q)
    return [1, maximum(b, "maximum", [b.view(x, 1, p) for x, p in zip(starts, sizes, strict=True)])]


@family
def tasks(b, chance):
    starts = [b.variable(((0, 4),)) for _ in range(4)]
    own = [b.interval(x, b.constant(chance.choice((1, 1, 2)))) for x in starts]
    if chance.random() < 0.5:
        b.post("no_overlap", own, [])
    else:
        b.post("cumulative", own, [b.constant(chance.randint(1, 2)) for _ in own], b.constant(3))
    sometimes_spoil(b, chance, starts)
    return weighted(chance, starts, 1, 2)


def spread(b, chance, loads):
    if chance.random() < 0.5:
        high, low = maximum(b, "maximum", loads), maximum(b, "minimum", loads)
    else:
        high, low = b.variable(((0, 4),)), b.variable(((0, 2),))
        for load in loads:
            b.linear([1, load, -1, high], AT_MOST, 0)
            b.linear([1, low, -1, load], AT_MOST, 0)
    return chance.choice(([1, high, -1, low], [1, high, -1, low], [1, high], [-1, low]))


@family
def matrix(b, chance):
    height, width = chance.choice(((2, 4), (3, 3), (3, 4), (4, 2)))
    cells = [b.boolean() for _ in range(height * width)]
    if chance.random() < 0.2:
        chance.shuffle(cells)
    for j in range(width):
        sign, relation = chance.choice(((1, EQUAL),) * 8 + ((-1, AT_MOST), (1, AT_MOST)))
        b.linear(ones(cells[j::width], sign), relation, sign)
    sizes = [chance.choice((1, 1, 2)) for _ in range(width)]
    rows = [terms_of(sizes, cells[i : i + width]) for i in range(0, len(cells), width)]
    sometimes_spoil(b, chance, cells)
    if chance.random() < 0.7:
        return spread(b, chance, [b.sum(row, chance.random() < 0.1) for row in rows])
    used = [b.boolean() for _ in rows]
    for row, flag in zip(rows, used, strict=True):
        b.linear([*row, -3, flag], AT_MOST, 0)
    return ones(used)


@family
def bins(b, chance):
    xs = [b.variable(((1, 3),)) for _ in range(4)]
    sizes = [chance.choice((1, 1, 2)) for _ in xs]
    sometimes_spoil(b, chance, xs)
    items = xs if chance.random() < 0.8 else [*xs[1:], b.constant(2)]
    if chance.random() < 0.4:
        held = [[b.holds([1, x], EQUAL, value) for x in items] for value in (1, 2, 3)]
        return spread(b, chance, [b.sum(terms_of(sizes, row)) for row in held])
    loads = [b.variable(((0, chance.choice((4, 4, 4, 4, 2))),)) for _ in range(3)]
    if chance.random() < 0.5:
        b.post("bin_packing", loads, [b.view(x, 1, -1) for x in items], sizes)
    else:
        b.post("cardinality", items, [1, 2, chance.choice((3, 3, 4))], loads)
    return spread(b, chance, loads)
