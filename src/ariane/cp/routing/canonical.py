"""Makes times and vehicle numbers follow from the routes, where the model leaves them free.

Solutions that differ only in those would be no use to count or to list, and slow to refute.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ariane.base import Budget
from ariane.cp.constraints import parts
from ariane.cp.expressions import Constraint, Node, make
from ariane.cp.flat.model import FREELY, UNTIL_OPEN
from ariane.cp.functions import all_of
from ariane.cp.statement import Statement, nodes_of

_OWN = ("accumulate", "vehicles")
_EQUALITIES = ("eq", "ne", "all_different")


@dataclass(frozen=True)
class Numbering:
    """Numbers the routes in a solution by their lowest places. The fields are variable numbers."""

    successors: Sequence[int]
    firsts: Sequence[int]
    labels: Sequence[int]

    def __call__(self, values: list[int]) -> None:
        tours = [[i] for i, first in enumerate(self.firsts) if values[first]]
        for tour in tours:
            # Without its `routes`, as `relax` may leave a model, a tour need not end.
            while (after := values[self.successors[tour[-1]]]) and len(tour) < len(self.labels):
                tour.append(after)
        for label in self.labels:
            values[label] = -1
        for number, tour in enumerate(sorted(tours, key=min)):
            for place in tour:
                values[self.labels[place]] = number


def with_canonical_routes(statement: Statement) -> Statement:
    """The result has a solution, at the same cost, whenever the given statement has one."""
    own = [node for added in statement.groups for node in added[0] if node._op in _OWN]
    if not own:
        return statement
    constraint_of: dict[Node, Node] = {x: node for node in own for x in parts(node._args, 3)[2]}
    compared, used = _uses(statement, constraint_of)
    replacements: dict[Node, Constraint] = {}
    derived, hints = list(statement.derived), dict(statement.hints)
    for node in own:
        if node in used:
            continue
        if node._op == "accumulate":
            if node._data[-1] == FREELY:
                replacements[node] = make(
                    Constraint, node._op, node._args, (*node._data[:-1], UNTIL_OPEN)
                )
        elif node in compared:
            replacements[node] = make(Constraint, node._op, node._args, (node._data[0], True))
        else:  # the labels are fixed for the search, and worked out afterwards
            labels = parts(node._args, 3)[2]
            replacements[node] = all_of(x == x._domain[0][0] for x in labels)
            derived.append(Numbering(*([x._data for x in xs] for xs in parts(node._args, 3))))
            for x in labels:
                hints.pop(x._data, None)
    groups = [
        (tuple(replacements.get(node, node) for node in added[0]), *added[1:])
        for added in statement.groups
    ]
    return replace(statement, groups=groups, derived=derived, hints=hints)


def _uses(statement: Statement, constraint_of: dict[Node, Node]) -> tuple[set[Node], set[Node]]:
    """The constraints whose variables are compared with each other, and those used otherwise."""
    compared = {
        constraint_of[x]
        for i in statement.over or ()
        if (x := statement.variables[i]) in constraint_of
    }
    used = {constraint_of[statement.objective]} if statement.objective in constraint_of else set()
    for node in nodes_of(replace(statement, branchings=()), Budget()):
        if node._op in _OWN:
            continue
        found = [constraint_of[x] for x in node._args if isinstance(x, Node) and x in constraint_of]
        alike = node._op in _EQUALITIES and len(found) == len(node._args) and len(set(found)) == 1
        (compared if alike and found[0]._op == "vehicles" else used).update(found)
    return compared, used
