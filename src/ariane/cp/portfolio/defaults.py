"""Which strategies search a model by default, and their shares of the work."""

from ariane.base import Budget
from ariane.cp.portfolio.bound_probing import BoundProbing
from ariane.cp.portfolio.cores import Cores
from ariane.cp.portfolio.learning import FixedSearch, Learning
from ariane.cp.portfolio.lns import NeighbourhoodSearch
from ariane.cp.portfolio.local import LocalSearch
from ariane.cp.portfolio.propagating import Propagating
from ariane.cp.portfolio.relaxed import Relaxed
from ariane.cp.portfolio.routing.strategy import Routing
from ariane.cp.portfolio.scheduling.strategy import Scheduling
from ariane.cp.portfolio.shared import SharedState
from ariane.cp.portfolio.strategy import Strategy
from ariane.cp.portfolio.symmetry import SymmetryBreaking
from ariane.cp.portfolio.time_sharing import Subsolver

Shares = list[tuple[type[Strategy], float, float]]
"""Each strategy with its shares before and after the first solution. The first listed runs first.
"""

_FREE: Shares = [
    (Scheduling, 3, 3),
    (Routing, 2, 2),
    (Learning, 4, 4),
    (Relaxed, 3.5, 3.5),
    (Cores, 0.5, 1),
    (BoundProbing, 1, 1.2),
    (NeighbourhoodSearch, 2, 1.5),
    (LocalSearch, 1.5, 0.3),
    (Propagating, 1, 0.3),
    (SymmetryBreaking, 3, 2),
]
# Where learning helps it is many times faster, so a small share is enough.
_FIXED: Shares = [(Propagating, 4, 4), (FixedSearch, 1, 1)]


def default_subsolvers(shared: SharedState, budget: Budget, seed: int) -> list[Subsolver]:
    chosen = _FIXED if shared.model.stages and not shared.options.free else _FREE
    return [
        Subsolver(strategy(shared, budget, seed), later, first) for strategy, first, later in chosen
    ]
