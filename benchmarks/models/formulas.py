"""Structured formulas for the SAT suite."""

import functools
import random

from ariane import sat
from tests.sat.formulas import Circuit, commutativity, multiplier, spelling


def commuted_product(bits: int) -> sat.Formula:
    return sat.Formula(commutativity(bits))


def copied_product(bits: int) -> sat.Formula:
    return sat.Formula(commutativity(bits, swap=False))


def factoring(number: int, bits: int) -> sat.Formula:
    clauses, _, _, product = multiplier(bits)
    return sat.Formula(clauses + [[literal] for literal in spelling(number, product)])


def parities(bits: int, seed: int) -> sat.Formula:
    """Unsatisfiable: the exclusive-or of some bits depends on their order."""
    circuit = Circuit()
    wires = [circuit.wire() for _ in range(bits)]
    shuffled = random.Random(seed).sample(wires, bits)
    first, second = (functools.reduce(circuit.differ, order) for order in (wires, shuffled))
    differs = circuit.differ(first, second)
    return sat.Formula([*circuit.clauses, [differs]])


def latin_square(seed: int, size: int = 30) -> sat.Formula:
    """To complete, with 58% of the cells given."""
    chance = random.Random(seed)
    rows, columns = (chance.sample(range(size), size) for _ in range(2))

    def holds(row: int, column: int, symbol: int) -> int:
        return (row * size + column) * size + symbol + 1

    formula = sat.Formula()
    for a in range(size):
        for b in range(size):
            formula.exactly_one(holds(a, b, x) for x in range(size))
            formula.exactly_one(holds(a, x, b) for x in range(size))
            formula.exactly_one(holds(x, a, b) for x in range(size))
            if chance.random() < 0.58:
                formula.append([holds(a, b, (rows[a] + columns[b]) % size)])
    return formula
