"""Structured formulas for the SAT suite."""

import random

from ariane import sat
from tests.sat.formulas import commutativity, multiplier, parity_in_two_orders, spelling


def commuted_product(bits: int) -> sat.Formula:
    return sat.Formula(commutativity(bits))


def copied_product(bits: int) -> sat.Formula:
    return sat.Formula(commutativity(bits, swap=False))


def factoring(number: int, bits: int) -> sat.Formula:
    clauses, _, _, product = multiplier(bits)
    return sat.Formula(clauses + [[literal] for literal in spelling(number, product)])


def parities(bits: int, seed: int) -> sat.Formula:
    return sat.Formula(parity_in_two_orders(bits, seed))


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
