"""Writes a predicate as a table, since a file holds no code."""

import math
from itertools import product

from ariane.base import InputError
from ariane.cp.domains import members, size_of
from ariane.cp.evaluation import Evaluator
from ariane.cp.expressions import Constraint, Node, Variable, bottom_up, make
from ariane.cp.statement import Added, group_of

MOST_COMBINATIONS = 1_000_000


def as_table(predicate: Node, added: Added | None) -> Constraint:
    """Over the variables that it depends on. `added` is the group that a refusal names."""
    variables = [x for x in bottom_up(predicate) if isinstance(x, Variable)]
    size = math.prod(size_of(x._domain) for x in variables)
    if size > MOST_COMBINATIONS:
        cause = (
            f"`{predicate}` cannot be saved: a file holds a predicate as its table, and this one "
            f"has more than {MOST_COMBINATIONS:,} combinations of values; narrow its domains, or "
            "say it with other constraints"
        )
        if added is None:
            raise InputError(cause)
        group = group_of(added)
        raise InputError(f"{group.name}: {cause}" if group.name else cause, group.file, group.line)
    holds, numbers = Evaluator(predicate), [x._data for x in variables]
    rows = product(*(members(x._domain) for x in variables))
    allowed = (row for row in rows if holds(dict(zip(numbers, row, strict=True))))  # type: ignore[arg-type]
    return make(Constraint, "table", variables, dict.fromkeys(allowed))
