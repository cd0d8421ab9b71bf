"""Which variables of a flat model are decided, and which follow from those."""

from ariane._core import flat, graph
from ariane.base import Budget
from ariane.cp.flat.kinds import KINDS, Role
from ariane.cp.flat.model import FlatModel

_LETTERS = {
    Role.HANDLE: "h",
    Role.HANDLES: "h",
    Role.TERMS: "t",
    Role.INTERVAL: "i",
    Role.INTERVALS: "i",
}


def find_definitions(model: FlatModel, native: flat.Model, budget: Budget) -> graph.Definitions:
    signatures = {
        name: "".join(_LETTERS.get(role, "-") for role in kind.roles)
        for name, kind in KINDS.items()
    }
    searched = [x for stage in model.stages for x in stage.handles]
    return graph.Definitions(graph.Graph(native, signatures, budget), searched, budget)
