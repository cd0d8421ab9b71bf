"""Finite-domain constraint programming: state a problem as a `Model`, and ask for its answers."""

from importlib import import_module
from typing import TYPE_CHECKING

from ariane.base.lazy import on_first_use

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
    "Interval",
    "Model",
    "Routes",
    "Solution",
    "Span",
    "all_different",
    "all_of",
    "alternative",
    "any_of",
    "at_most_one",
    "bin_packing",
    "circuit",
    "count",
    "cumulative",
    "element",
    "exactly_one",
    "global_cardinality",
    "if_else",
    "implies",
    "inverse",
    "lex_less",
    "maximum",
    "minimum",
    "n_values",
    "negate",
    "no_overlap",
    "no_overlap_2d",
    "precede",
    "predicate",
    "regular",
    "table",
]

if TYPE_CHECKING:
    from ariane.cp.arrays import Array
    from ariane.cp.constraints import (
        all_different,
        at_most_one,
        bin_packing,
        circuit,
        exactly_one,
        global_cardinality,
        inverse,
        lex_less,
        precede,
        predicate,
        regular,
        table,
    )
    from ariane.cp.driver import METHODS, SOLVERS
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
        n_values,
        negate,
    )
    from ariane.cp.intervals import Interval, Span
    from ariane.cp.model import Model
    from ariane.cp.routing.routes import Routes
    from ariane.cp.scheduling import alternative, cumulative, no_overlap, no_overlap_2d
    from ariane.cp.solution import Solution
    from ariane.cp.statement import Group
    from ariane.cp.tracing import Domains
else:
    _NAMES = {
        "arrays": "Array",
        "constraints": (
            "all_different circuit global_cardinality inverse lex_less "
            "predicate regular table "
            "at_most_one bin_packing exactly_one precede"
        ),
        "explanation": "Explanation",
        "expressions": "BoolVar Choice Constraint Expression IntVar",
        "functions": "all_of any_of count element if_else implies maximum minimum n_values negate",
        "intervals": "Interval Span",
        "model": "Model",
        "scheduling": "alternative cumulative no_overlap no_overlap_2d",
        "routing.routes": "Routes",
        "solution": "Solution",
        "driver": "METHODS SOLVERS",
        "statement": "Group",
        "tracing": "Domains",
    }
    _load, __dir__ = on_first_use(
        __name__, {name: home for home, names in _NAMES.items() for name in names.split()}
    )

    def __getattr__(name):
        found = _load(name)
        if name not in _NAMES["driver"].split():
            import_module("ariane.cp.language")
        return found
