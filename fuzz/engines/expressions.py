"""The native nodes of expressions: shared, copied, collected, and lowered with huge numbers."""

import copy
import gc
import operator
from itertools import product

import ariane as ar
from fuzz.mutation import refusable

CASES = 150
DOMAIN = (-2, 0, 1, 3)
NUMBERS = [0, 1, -1, 2, 3, -5, True, 2**31, 2**59, 2**62, -(2**62), -(2**63), 2**64, 10**40]
STRANGERS = [None, 1.5, "a", [], ar.Model().int(DOMAIN)]
ARITHMETIC = ["add", "sub", "mul"]
RELATIONS = ["lt", "le", "eq", "ne", "gt", "ge"]


def make(chance):
    numbers = chance.choice([NUMBERS[:7], NUMBERS])

    def step():
        name = chance.choice([*ARITHMETIC * 5, *RELATIONS, "neg", "chain", "misuse", "collect"])
        other = chance.choice([["term", chance.randrange(60)], ["number", chance.choice(numbers)]])
        return [name, chance.randrange(60), other, chance.random() < 0.5]

    return [step() for _ in range(chance.randint(2, 14))]


def check(steps):
    model = ar.Model()
    xs = [model.int(DOMAIN) for _ in range(3)]
    rows = list(product(DOMAIN, repeat=3))
    terms = [(x, [row[at] for row in rows]) for at, x in enumerate(xs)]
    kept = [True] * len(rows)
    with refusable():
        for name, pick, (kind, other), swapped in steps:
            term, values = terms[pick % len(terms)]
            operand = terms[other % len(terms)] if kind == "term" else (other, [other] * len(rows))
            if name == "neg":
                terms.append((-term, [-value for value in values]))
            elif name == "chain":
                terms.append((sum([term] * 500), [500 * value for value in values]))
            elif name == "misuse":
                _misuse(term, STRANGERS[pick % len(STRANGERS)])
            elif name == "collect":
                gc.collect(1)
            else:
                sides = [operand, (term, values)] if swapped else [(term, values), operand]
                (left, lefts), (right, rights) = sides
                function = getattr(operator, name)
                made, results = function(left, right), list(map(function, lefts, rights))
                if name in RELATIONS and pick % 2:
                    model.add(made)
                    kept = list(map(operator.and_, kept, results))
                else:
                    terms.append((made, results))
        found = sorted(tuple(solution[x] for x in xs) for solution in model.solutions(timeout=1))
        assert found == [row for row, keep in zip(rows, kept, strict=True) if keep]


def _misuse(term, stranger):
    for function in (operator.add, operator.le, lambda a, b: b * a, lambda a, _: copy.copy(a)):
        try:
            function(term, stranger)
        except (TypeError, ar.ArianeError):
            continue
