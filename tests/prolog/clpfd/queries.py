"""Seeded random constraints, each as Prolog text and as a Python test of the values."""

import itertools
import operator
from typing import NamedTuple

NAMES = "XYZ"


class Undefined(Exception):
    pass


class Formula(NamedTuple):
    text: str
    value: object  # a function of the variables' values


def nonzero(divisor):
    if divisor == 0:
        raise Undefined
    return divisor


def truncated(a, b):
    return abs(a) // abs(nonzero(b)) * (1 if (a < 0) == (b < 0) else -1)


def power(a, b):
    if b < 0 and abs(a) > 1:
        raise Undefined
    return a ** abs(b)


LINEAR = {"+": operator.add, "-": operator.sub}
FUNCTIONS = {
    **LINEAR,
    "*": operator.mul,
    "//": truncated,
    "div": lambda a, b: a // nonzero(b),
    "mod": lambda a, b: a % nonzero(b),
    "rem": lambda a, b: a - b * truncated(a, b),
    "min": min,
    "max": max,
}
RELATIONS = {
    "#=": operator.eq,
    "#\\=": operator.ne,
    "#<": operator.lt,
    "#=<": operator.le,
    "#>": operator.gt,
    "#>=": operator.ge,
}
CONNECTIVES = {
    "#/\\": operator.and_,
    "#\\/": operator.or_,
    "#\\": operator.ne,
    "#<==>": operator.eq,
    "#==>": operator.le,
    "#<==": operator.ge,
}


def applied(name, function, *parts):
    text = f"{name}({', '.join(part.text for part in parts)})"
    return Formula(text, lambda values: function(*(part.value(values) for part in parts)))


def constant(number):
    return Formula(str(number), lambda _: number)


def variable(random):
    name = random.choice(NAMES)
    return Formula(name, operator.itemgetter(name))


def expression(random, numbers, depth, functions=FUNCTIONS):
    if depth == 0 or random.random() < 0.25:
        return variable(random) if random.random() < 0.7 else constant(random.choice(numbers))
    left, right = (expression(random, numbers, depth - 1, functions) for _ in range(2))
    kind = random.random()
    if kind < 0.1:
        return applied("*", operator.mul, constant(random.choice(numbers)), left)
    if kind < 0.2 and functions is FUNCTIONS:
        return applied(*random.choice([("abs", abs), ("-", operator.neg)]), left)
    if kind < 0.3 and functions is FUNCTIONS:
        small = applied("rem", FUNCTIONS["rem"], right, constant(4))
        return applied("^", power, left, random.choice([small, constant(random.randint(0, 3))]))
    return applied(*random.choice(list(functions.items())), left, right)


def relation(random, numbers, depth=2, functions=FUNCTIONS):
    sides = (expression(random, numbers, depth, functions) for _ in range(2))
    partial = applied(*random.choice(list(RELATIONS.items())), *sides)

    def holds(values):
        try:
            return partial.value(values)
        except Undefined:
            return False

    return Formula(partial.text, holds)


def formula(random, numbers, depth=2):
    kind = random.random()
    if kind < 0.1:
        x, (low, high) = variable(random), sorted(random.sample(numbers, 2))
        return Formula(f"({x.text} in {low} .. {high})", lambda v: low <= x.value(v) <= high)
    if depth == 0 or kind < 0.4:
        return relation(random, numbers, 1)
    left, right = (formula(random, numbers, depth - 1) for _ in range(2))
    if kind < 0.5:
        return applied("#\\", operator.not_, left)
    return applied(*random.choice(list(CONNECTIVES.items())), left, right)


def global_constraint(random, numbers):
    def operands(count):
        parts = [expression(random, numbers, 0) for _ in range(count)]
        text = f"[{', '.join(part.text for part in parts)}]"
        return Formula(text, lambda values: [part.value(values) for part in parts])

    def fixed(value):
        return Formula(str(value), lambda _: value)

    def in_turn(starts, lengths):
        pairs = itertools.combinations(zip(starts, lengths, strict=True), 2)
        return all(a + m <= b or b + n <= a for (a, m), (b, n) in pairs)

    def fits(starts):
        tasks = list(zip(starts, lengths, demands, strict=True))
        return all(sum(c for s, d, c in tasks if s <= t < s + d + 1) <= 2 for t in starts)

    def counted(xs, counts):
        return set(xs) <= set(keys) and [xs.count(key) for key in keys] == counts

    xs, ys, x, y = operands(3), operands(3), variable(random), variable(random)
    rows = [[random.choice(numbers) for _ in range(3)] for _ in range(20)]
    lengths, demands = ([random.randint(0, 2) for _ in range(3)] for _ in range(2))
    keys = random.sample(numbers, 3)
    tasks = ", ".join(
        f"task({s}, {d + 1}, _, {c}, t)"
        for s, d, c in zip(xs.text[1:-1].split(", "), lengths, demands, strict=True)
    )
    pairs = f"[{keys[0]}-{x.text}, {keys[1]}-1, {keys[2]}-{y.text}]"
    return random.choice(
        [
            applied("all_different", lambda v: len(set(v)) == 3, xs),
            applied("all_distinct", lambda v: len(set(v)) == 3, xs),
            applied("element", lambda i, v, w: 1 <= i <= 3 and v[i - 1] == w, x, xs, y),
            applied("serialized", in_turn, xs, fixed(lengths)),
            relation_to_distance(random, numbers),
            applied("circuit", lambda v: v in ([2, 3, 1], [3, 1, 2]), xs),
            Formula(f"tuples_in([{xs.text}], {rows})", lambda v: xs.value(v) in rows),
            Formula(f"lex_chain([{xs.text}, {ys.text}])", lambda v: xs.value(v) <= ys.value(v)),
            Formula(f"cumulative([{tasks}], [limit(2)])", lambda v: fits(xs.value(v))),
            Formula(
                f"global_cardinality({xs.text}, {pairs})",
                lambda v: counted(xs.value(v), [x.value(v), 1, y.value(v)]),
            ),
            Formula(f"zcompare(_, {x.text}, {y.text})", lambda _: True),
        ]
    )


def relation_to_distance(random, numbers):
    distance = applied("abs", abs, applied("-", operator.sub, variable(random), variable(random)))
    sides = random.sample([distance, constant(random.choice(numbers))], 2)
    return applied(*random.choice(list(RELATIONS.items())), *sides)


def unification(random, numbers):
    return applied("=", operator.eq, variable(random), expression(random, numbers, 0))


def problem(random, numbers):
    """Goals in a random order, so that domains may come last, and their solutions, sorted."""
    domains = {name: sorted(random.sample(numbers, 5)) for name in NAMES}
    makers = [relation, relation, formula, global_constraint, unification]
    constraints = [random.choice(makers)(random, numbers) for _ in range(random.randint(1, 3))]
    goals = [constraint.text for constraint in constraints]
    goals += [f"{name} in " + " \\/ ".join(map(str, domains[name])) for name in NAMES]
    random.shuffle(goals)
    solutions = [
        list(values)
        for values in itertools.product(*domains.values())
        if all(c.value(dict(zip(NAMES, values, strict=True))) for c in constraints)
    ]
    return goals, solutions
