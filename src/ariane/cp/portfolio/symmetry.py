"""The learning engine on the model with its symmetries broken, which shortens proofs.

It also makes solutions rarer, so the other strategies search the model as it is.
"""

from ariane.base import Budget
from ariane.cp.flat.model import FlatConstraint
from ariane.cp.portfolio.learning import Learning
from ariane.cp.portfolio.shared import SharedState
from ariane.cp.presolve.passes import size_of

_TICKS_TO_DETECT = 200  # for each unit of a model's size
_FEWEST_SWAPS = 4  # each at best halves a proof, and this strategy has only a share of the work


class SymmetryBreaking(Learning):
    """Skips its time slices until they add up to the cost of detection, to spare easy models."""

    name = "symmetry"

    def __init__(self, shared: SharedState, budget: Budget, seed: int = 0) -> None:
        super().__init__(shared, budget, seed)
        self._saved = 0

    def run(self, work: int) -> int:
        if not self._extra:
            self._saved += work
            if self._saved < _TICKS_TO_DETECT * self.shared.once(size_of, self._size):
                return work
            find = self.shared.symmetry_breaking
            self._extra = self.shared.once(find, lambda: find(self.budget))
            self.retired = _swaps_in(self._extra) < _FEWEST_SWAPS
        return work if self.retired else super().run(work)

    def _size(self) -> int:
        return size_of(self.shared.model, self.budget)


def _swaps_in(constraints: list[FlatConstraint]) -> int:
    return sum(len(parts[1]) - 1 if kind == "precede" else 1 for kind, parts, _, _ in constraints)
