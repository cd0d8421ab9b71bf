"""Every constraint beside a few lines of plain Python that say when it holds."""

from itertools import combinations, pairwise

import ariane as ar


def at(items, index):
    if not 0 <= index < len(items):
        raise ArithmeticError
    return items[index]


def power(base, exponent):
    if exponent < 0:
        raise ArithmeticError
    return base**exponent


def is_tour(successors):
    place, seen = 0, []
    while 0 <= place < len(successors) and place not in seen:
        seen.append(place)
        place = successors[place]
    return place == 0 and len(seen) == len(successors)


def is_partial_tour(successors):
    visited = [i for i, after in enumerate(successors) if after != i]
    return all(successors[i] in visited for i in visited) and is_tour(
        [visited.index(successors[i]) for i in visited]
    )


def apart(starts, durations):
    tasks = list(zip(starts, durations, strict=True))
    return min(durations) >= 0 and all(
        a + p <= b or b + q <= a for (a, p), (b, q) in combinations(tasks, 2)
    )


def within_capacity(starts, durations, demands, capacity):
    tasks = list(zip(starts, durations, demands, strict=True))
    loads = [sum(r for s, d, r in tasks if s <= t < s + d) for t in range(-12, 24)]
    return min(*durations, *demands) >= 0 and max(loads) <= capacity


def accepted(word):
    state = "a"
    for letter in word:
        state = MOVES.get((state, letter))
    return state in ("a", "c")


def distinct(*xs):
    return len(set(xs)) == len(xs)


def in_order(xs, values):
    return all(b not in xs or a in xs[: xs.index(b)] for a, b in pairwise(values))


def is_packed(bins, sizes, loads):
    items = list(zip(bins, sizes, strict=True))
    return all(0 <= b < len(loads) for b in bins) and all(
        sum(size for b, size in items if b == place) in load for place, load in enumerate(loads)
    )


ROWS = [(a, b, (a * a + 2 * b) % 5 - 1) for a in range(-3, 5) for b in range(-3, 5) if (a + b) % 3]
MOVES = {("a", 0): "a", ("a", 1): "b", ("b", 1): "c", ("b", 2): "a", ("c", 0): "b", ("c", 3): "c"}
GRID = [[3, -1, 2], [0, 2, 2]]


def same(function):
    return function, function


# name: (the constraint on variables, its truth on integers). An ArithmeticError means false.
CASES = {
    "equal": same(lambda a, b: a == b + 1),
    "opposite": same(lambda a, b: a == 2 - b),
    "different": same(lambda a, b: a != 1 - b),
    "less": same(lambda a, b: a < b),
    "unary": same(lambda a: 2 * a >= 3),
    "sum": same(lambda a, b, c: a + b == c),
    "weighted sum": same(lambda a, b, c, d: 2 * a - 3 * b + c - 1 == 4 * d),
    "even sum": same(lambda a, b: 2 * a + 4 * b == 3),
    "at most": same(lambda a, b, c: 3 * a - 2 * b + c <= 1),
    "sum differs": same(lambda a, b, c: 2 * a + b != -c),
    "huge weights": same(lambda a, b, c: 2**60 * a + (2**60 + 1) * b <= c + 2**61),
    "huge equality": same(lambda a, b, c: 2**60 * a - 2**60 * b + a == c),
    "product": same(lambda a, b, c: a * b == c),
    "products": same(lambda a, b, c: a * b * c <= a - 2),
    "quotient": same(lambda a, b, c: a // b == c),
    "large quotient": same(lambda a, b, c: (7 * a + c) // b > c),
    "remainder": same(lambda a, b, c: a % b == c),
    "wide remainder": same(lambda a, b, c: (300 * a + c) % b == c),
    "fixed modulus": same(lambda a, b: (301 * a + b) % -7 < b),
    "absolute": same(lambda a, b, c: abs(a - b) == c),
    "wide absolute": same(lambda a, b: abs(100 * a) != 100 * b),
    "square": same(lambda a, b: a**2 == b + 1),
    "cube": same(lambda a, b: a**3 < 3 * b),
    "power": (lambda a, b, c: a**b == c, lambda a, b, c: power(a, b) == c),
    "power bound": (lambda a, b, c: a**b >= 5 * c, lambda a, b, c: power(a, b) >= 5 * c),
    "minimum": (lambda a, b, c, d: ar.minimum(a, b, c) == d, lambda a, b, c, d: min(a, b, c) == d),
    "maximum": (lambda a, b, c: ar.maximum([a, b, 1]) == c, lambda a, b, c: max(a, b, 1) == c),
    "member": (lambda a: a.is_in([-2, 0, 1, 4]), lambda a: a in (-2, 0, 1, 4)),
    "logic": same(lambda a, b, c: ((a < b) | (b == c)) & ((c > 0) ^ (a != 1))),
    "truths as terms": same(lambda a, b, c: (a > 0) + (b == c) + (a != c) == 2),
    "implication": (
        lambda a, b, c: ar.implies(a > b, [c != 0, c < 3]),
        lambda a, b, c: a <= b or 0 != c < 3,
    ),
    "undefined option": (
        lambda a, b: (a // b == 1) | (a == 0),
        lambda a, b: (b != 0 and a // b == 1) or a == 0,
    ),
    "if_else": (
        lambda a, b, c: ar.if_else(a > 0, b // a, c % b) == c - 1,
        lambda a, b, c: (b // a if a > 0 else c % b) == c - 1,
    ),
    "element": (
        lambda a, b, i, r: ar.element([a, 2, b, a + 1], i) == r,
        lambda a, b, i, r: at([a, 2, b, a + 1], i) == r,
    ),
    "lookup": (
        lambda i, j, r: ar.element(GRID, (i, j)) == r,
        lambda i, j, r: at(at(GRID, i), j) == r,
    ),
    "matrix element": (
        lambda a, i, j: ar.Array([[a, 1], [2, -a]])[i, j] > 0,
        lambda a, i, j: at(at([[a, 1], [2, -a]], i), j) > 0,
    ),
    "table": (lambda a, b, c: ar.table([a, b, c], ROWS), lambda a, b, c: (a, b, c) in ROWS),
    "count": (
        lambda a, b, c, n: ar.count([a, b, c], 1) == n,
        lambda a, b, c, n: [a, b, c].count(1) == n,
    ),
    "count of a variable": (
        lambda a, b, c, v: ar.count([a, b, c], v) >= 2,
        lambda a, b, c, v: [a, b, c].count(v) >= 2,
    ),
    "cardinality": (
        lambda a, b, c, n: ar.global_cardinality([a, b, c], {2: n, 0: 1, 1: range(2)}),
        lambda a, b, c, n: (
            [a, b, c].count(2) == n and [a, b, c].count(0) == 1 >= [a, b, c].count(1)
        ),
    ),
    "all_different except": (
        lambda a, b, c, d: ar.all_different(a, b, c + 1, d, except_=0),
        lambda a, b, c, d: distinct(*(x for x in (a, b, c + 1, d) if x != 0)),
    ),
    "wide all_different except": (
        lambda a, b, c: ar.all_different(900 * a, 900 * b, 450 * c, 0, except_=range(-900, 1)),
        lambda a, b, c: distinct(*(x for x in (2 * a, 2 * b, c) if not -2 <= x <= 0)),
    ),
    "at_most_one": (
        lambda a, b, c: ar.at_most_one(a > 0, [b == c, c < 1], False),
        lambda a, b, c: (a > 0) + (b == c) + (c < 1) <= 1,
    ),
    "exactly_one": (
        lambda a, b, c: ar.exactly_one(a > 0, b == c, a // c == 1),
        lambda a, b, c: (a > 0) + (b == c) + (c != 0 and a // c == 1) == 1,
    ),
    "n_values": (
        lambda a, b, c, n: ar.n_values(a, b, -c, 1) == n,
        lambda a, b, c, n: len({a, b, -c, 1}) == n,
    ),
    "wide n_values": (
        lambda a, b, c, n: ar.n_values(900 * a, 900 * b, 450 * c) == n,
        lambda a, b, c, n: len({2 * a, 2 * b, c}) == n,
    ),
    "precede": (
        lambda a, b, c, d: ar.precede([a, b, c, d], [1, -1, 2]),
        lambda a, b, c, d: in_order([a, b, c, d], [1, -1, 2]),
    ),
    "precede upwards": (
        lambda a, b, c, d: ar.precede([a, b, c, d], range(9)),
        lambda a, b, c, d: in_order([a, b, c, d], range(9)),
    ),
    "bin_packing": (
        lambda a, b, c, n: ar.bin_packing([a, b, c, 1], [2, 1, 0, 1], [n, range(1, 4), [0, 2]]),
        lambda a, b, c, n: is_packed([a, b, c, 1], [2, 1, 0, 1], [[n], [1, 2, 3], [0, 2]]),
    ),
    "fixed cardinality": (
        lambda a, b, c, d: ar.global_cardinality([a, b, c, d], {0: 1, 1: 2}),
        lambda a, b, c, d: [a, b, c, d].count(0) == 1 and [a, b, c, d].count(1) == 2,
    ),
    "inverse": (
        lambda a, b, c, d, e: ar.inverse([a, b, c], [d, e, 1]),
        lambda a, b, c, d, e: [at([d, e, 1], x) for x in (a, b, c)] == [0, 1, 2],
    ),
    "lex_less": (
        lambda a, b, c, d: ar.lex_less([a, b], [c, d]),
        lambda a, b, c, d: [a, b] < [c, d],
    ),
    "lex_less or equal": (
        lambda a, b, c, d: ar.lex_less([a, b, 0], [c, d, 0], strict=False),
        lambda a, b, c, d: [a, b] <= [c, d],
    ),
    "lex_less prefix": (lambda a, b, c: ar.lex_less([a], [b, c]), lambda a, b, c: [a] < [b, c]),
    "circuit": (
        lambda a, b, c, d: ar.circuit([a, b, c, d]),
        lambda a, b, c, d: is_tour([a, b, c, d]),
    ),
    "optional circuit": (
        lambda a, b, c, d: ar.circuit([a, b, c, d], optional=True),
        lambda a, b, c, d: is_partial_tour([a, b, c, d]),
    ),
    "regular": (
        lambda a, b, c, d: ar.regular([a, b, c, d], MOVES, "a", ["a", "c"]),
        lambda a, b, c, d: accepted([a, b, c, d]),
    ),
    "no_overlap": (
        lambda a, b, c, d: ar.no_overlap([a, b, c, d], [2, 1, 3, 1]),
        lambda a, b, c, d: apart([a, b, c, d], [2, 1, 3, 1]),
    ),
    "no_overlap of open length": (
        lambda a, b, c, d: ar.no_overlap([a, b, c], [d, 2, 0]),
        lambda a, b, c, d: apart([a, b, c], [d, 2, 0]),
    ),
    "cumulative": (
        lambda a, b, c, d: ar.cumulative([a, b, c, d], [3, 2, 2, 4], [2, 2, 3, 1], 3),
        lambda a, b, c, d: within_capacity([a, b, c, d], [3, 2, 2, 4], [2, 2, 3, 1], 3),
    ),
    "open cumulative": (
        lambda a, b, d, r, c: ar.cumulative([a, b, 1], [d, 3, 2], [1, r, 1], c),
        lambda a, b, d, r, c: within_capacity([a, b, 1], [d, 3, 2], [1, r, 1], c),
    ),
    "predicate": (
        lambda a, b, c: ar.predicate(lambda x, ys: x * x < sum(ys), a, [b, c]),
        lambda a, b, c: a * a < b + c,
    ),
    "wide predicate": (
        lambda a, b, c: ar.predicate(
            lambda x, y, z: (x + y) % 3 == z % 2, 50 * a + b, 40 * b - a, c
        ),
        lambda a, b, c: (49 * a + 41 * b) % 3 == c % 2,
    ),
} | {
    f"all_different {strength}{' of views' * shifted}": (
        lambda a, b, c, d, *, s=strength, k=shifted: ar.all_different(
            a, b + k, -c if k else c, d, strength=s
        ),
        lambda a, b, c, d, *, k=shifted: distinct(a, b + k, -c if k else c, d),
    )
    for strength in ("auto", "value", "bounds", "domain")
    for shifted in (0, 1)
}


def holds(truth, values):
    try:
        return bool(truth(*values))
    except ArithmeticError:
        return False
