"""Checks a solution against the constraints as they were written, before the user sees it."""

from collections.abc import Sequence

from ariane._core import nodes
from ariane.base import ArianeError, Budget
from ariane.cp.domains import contains
from ariane.cp.evaluation import applied
from ariane.cp.statement import Statement


def check(statement: Statement, values: Sequence[int]) -> None:
    """Ignores the limits, since the best solution of a stopped search must be checked too."""
    inside = list(map(contains, [x._domain for x in statement.variables], values))
    if not all(inside):
        raise _wrong(f"the domain of {statement.variables[inside.index(False)].name}")
    constraints = [node for added in statement.groups for node in added[0]]
    truths = nodes.values_of(constraints, values, applied, Budget())
    if not all(truths):
        broken = next(node for node, truth in zip(constraints, truths, strict=True) if not truth)
        raise _wrong(f"`{broken}`")


def _wrong(what: str) -> ArianeError:
    return ArianeError(
        f"the search gave a solution that breaks {what}. Unless a predicate has changed its "
        "answer, this is a fault in ariane: please report it, with the model"
    )
