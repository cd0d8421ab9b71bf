"""The native copy of a flat model, which the native back ends share."""

from ariane.base.budget import Budget
from ariane.cp.flat.model import FlatModel

class Model:
    def __init__(self, source: FlatModel, budget: Budget, /) -> None:
        """The caller keeps the source's predicates alive. Every domain must be bounded."""
