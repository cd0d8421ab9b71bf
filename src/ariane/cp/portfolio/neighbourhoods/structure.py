"""What neighbourhoods know of a model."""

from collections import defaultdict
from collections.abc import Iterable

from ariane._core import graph, lcg
from ariane.base import Budget
from ariane.cp.flat.model import FlatConstraint, FlatModel

_FEWEST_SEARCHED = 5  # with fewer variables in the stages, they are not the decisions


class Structure:
    """One thread's view of a model. Its `decisions` are distinct, and none is a view.

    They are the variables that the model asks to branch on, or else those that no others define.
    """

    def __init__(
        self, model: FlatModel, definitions: graph.Definitions, solver: lcg.Solver, budget: Budget
    ) -> None:
        self.model = model
        self.solver = solver
        """Holds the whole model, and is used only to propagate."""
        self.budget = budget
        self._kinds: dict[str, list[FlatConstraint]] = defaultdict(list)
        for constraint in budget.paced(model.constraints):
            self._kinds[constraint[0]].append(constraint)
        self.searched = self._open(x for stage in model.stages for x in stage.handles)
        if len(self.searched) < _FEWEST_SEARCHED:
            self.searched = []
        self.decisions = self.searched or self._open(definitions.undefined())
        self.walker = graph.Walker(definitions, self.decisions)

    def base(self, x: int) -> int:
        return self.model.view(x)[1]

    def of_kind(self, kind: str) -> list[FlatConstraint]:
        return self._kinds.get(kind, [])

    def all_but(self, free: Iterable[int]) -> list[int]:
        """The decisions other than these handles and their bases."""
        return self.walker.all_but(list(free))

    def width(self, x: int) -> int:
        domain = self.model.domains[x]
        return domain[-1][1] - domain[0][0]

    def _open(self, handles: Iterable[int]) -> list[int]:
        """The unfixed bases of the handles, less the objective: fixing it would allow no gain."""
        goals = {self.base(objective.handle) for objective in self.model.objectives}
        bases = dict.fromkeys(map(self.base, handles))
        return [x for x in self.budget.paced(list(bases)) if x not in goals and self.width(x)]
