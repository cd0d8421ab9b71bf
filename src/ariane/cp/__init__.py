"""Finite-domain constraint programming: state a problem as a `Model`, and ask for its answers."""

from ariane.cp.arrays import Array
from ariane.cp.constraints import (
    all_different,
    circuit,
    cumulative,
    global_cardinality,
    inverse,
    lex_less,
    no_overlap,
    predicate,
    regular,
    table,
)
from ariane.cp.explanation import Explanation
from ariane.cp.expressions import BoolVar, Choice, Constraint, Expression, IntVar
from ariane.cp.functions import (
    all_of,
    any_of,
    count,
    element,
    if_else,
    implies,
    maximum,
    minimum,
    negate,
)
from ariane.cp.model import Model
from ariane.cp.solution import Solution
from ariane.cp.solving import METHODS, SOLVERS
from ariane.cp.statement import Group
from ariane.cp.tracing import Domains

__all__ = [
    "METHODS",
    "SOLVERS",
    "Array",
    "BoolVar",
    "Choice",
    "Constraint",
    "Domains",
    "Explanation",
    "Expression",
    "Group",
    "IntVar",
    "Model",
    "Solution",
    "all_different",
    "all_of",
    "any_of",
    "circuit",
    "count",
    "cumulative",
    "element",
    "global_cardinality",
    "if_else",
    "implies",
    "inverse",
    "lex_less",
    "maximum",
    "minimum",
    "negate",
    "no_overlap",
    "predicate",
    "regular",
    "table",
]
