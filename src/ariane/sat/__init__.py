"""Boolean satisfiability, from the truth table to clause learning.

A formula is a list of clauses and a clause a list of literals: `3` is variable 3, `-3` its
negation. An assignment is the list of its true literals.

>>> from ariane import sat
>>> sat.solve([[-1, 2], [1, 2, -3], [-2]]).solution
[-1, -2, -3]
"""

from ariane.sat.assignments import eliminate, next_assignment, satisfies
from ariane.sat.dimacs import parse, parse_clause, read, write
from ariane.sat.formula import Formula
from ariane.sat.generators import pigeonhole, random_formula
from ariane.sat.incremental import Solver
from ariane.sat.result import SatResult
from ariane.sat.solving import METHODS, SOLVERS, count, solutions, solve

__all__ = [
    "METHODS",
    "SOLVERS",
    "Formula",
    "SatResult",
    "Solver",
    "count",
    "eliminate",
    "next_assignment",
    "parse",
    "parse_clause",
    "pigeonhole",
    "random_formula",
    "read",
    "satisfies",
    "solutions",
    "solve",
    "write",
]
