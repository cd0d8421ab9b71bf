"""What a strategy of the portfolio is."""

from ariane.base.budget import Budget
from ariane.cp.portfolio.shared import SharedState


class Strategy:
    """One way to search, run in slices of counted work, so that its answers repeat.

    Work goes in ticks of about ten nanoseconds. Making a strategy should cost next to nothing, as
    it may never get a turn. A limit of the budget raises `Stopped`.
    """

    name = ""
    fades = False
    """Whether its share shrinks while it gains nothing. A search for a proof must not fade."""
    needs_solution = False
    """It gets no turn before the shared state has one."""

    def __init__(self, shared: SharedState, budget: Budget, seed: int = 0) -> None:
        self.shared = shared
        self.budget = budget
        self.seed = seed
        self.retired = False
        """It has nothing more to give, or declines the model."""
        self.promise = 1.0
        """A factor on its share of the work, for one that can tell how much it has to give."""

    def run(self, work: int) -> int:
        """Do about so much work, share the solutions and bounds found, and return the work done."""
        raise NotImplementedError
