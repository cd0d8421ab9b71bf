"""Formulas for the tests, and their truth by brute force."""

import random
from functools import reduce
from itertools import product


def is_model(clauses, model):
    true = set(model)
    return not any(-x in true for x in true) and all(true.intersection(c) for c in clauses)


def all_models(clauses, variables):
    lines = product(*((-x, x) for x in range(1, variables + 1)))
    return [list(line) for line in lines if is_model(clauses, line)]


def untidy(chance, variables, clauses):
    """With repeated literals, tautologies, units, unused variables and rarely an empty clause."""
    sizes = chance.choices(range(6), [0.05, 2, 8, 12, 4, 2], k=clauses)
    return [[literal(chance, variables) for _ in range(size)] for size in sizes]


def literal(chance, variables):
    return chance.choice((-1, 1)) * chance.randint(1, variables)


class Circuit:
    """Gates as clauses: the kind of formula that variable elimination feeds on."""

    def __init__(self):
        self.clauses = [[-1]]
        self.false = self.variables = 1

    def wire(self):
        self.variables += 1
        return self.variables

    def both(self, a, b):
        out = self.wire()
        self.clauses += [[-out, a], [-out, b], [out, -a, -b]]
        return out

    def differ(self, a, b):
        out = self.wire()
        self.clauses += [[-out, a, b], [-out, -a, -b], [out, -a, b], [out, a, -b]]
        return out

    def times(self, xs, ys):
        total = [self.false] * (len(xs) + len(ys))
        for shift, y in enumerate(ys):
            carry = self.false
            for place, x in enumerate(xs, shift):
                bit, old = self.both(x, y), total[place]
                half = self.differ(bit, old)
                total[place] = self.differ(half, carry)
                carry = -self.both(-self.both(bit, old), -self.both(half, carry))
            total[shift + len(xs)] = carry
        return total


def multiplier(bits):
    """(clauses, the bits of one factor, of the other, of the product), lowest bit first."""
    circuit = Circuit()
    xs, ys = ([circuit.wire() for _ in range(bits)] for _ in range(2))
    return circuit.clauses, xs, ys, circuit.times(xs, ys)


def spelling(number, wires):
    return [wire if number >> place & 1 else -wire for place, wire in enumerate(wires)]


def commutativity(bits, swap=True):
    """Unsatisfiable: x * y differs from y * x, or without `swap` from a copy of itself."""
    circuit = Circuit()
    xs, ys = ([circuit.wire() for _ in range(bits)] for _ in range(2))
    first, second = circuit.times(xs, ys), circuit.times(*((ys, xs) if swap else (xs, ys)))
    differences = list(map(circuit.differ, first, second))
    return [*circuit.clauses, differences]


def parity_in_two_orders(bits, seed):
    """Unsatisfiable: the exclusive-or of some bits depends on their order."""
    circuit = Circuit()
    wires = [circuit.wire() for _ in range(bits)]
    shuffled = random.Random(seed).sample(wires, bits)
    first, second = (reduce(circuit.differ, order) for order in (wires, shuffled))
    differs = circuit.differ(first, second)
    return [*circuit.clauses, [differs]]
