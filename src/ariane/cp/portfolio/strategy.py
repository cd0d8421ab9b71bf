"""What a strategy of the portfolio is."""

from ariane.base import Budget
from ariane.cp.portfolio.shared import SharedState


class Strategy:
    """One way to search, run in slices of counted work, so that its answers repeat.

    Work goes in ticks of about ten nanoseconds. Making a strategy should cost next to nothing, as
    it may never get a turn. A limit of the budget raises `Stopped`.
    """

    name = ""
    decays = False
    """Whether its share shrinks while it gains nothing. A search for a proof must not decay."""
    needs_solution = False
    """Whether it gets no time slice until some strategy has found a solution."""

    def __init__(self, shared: SharedState, budget: Budget, seed: int = 0) -> None:
        self.shared = shared
        self.budget = budget
        self.seed = seed
        self.retired = False
        """Set once it has no more work to do, or finds that it does not suit the model."""
        self.priority = 1.0
        """A factor on its share of the work, which a strategy may adapt to its own progress."""

    def run(self, work: int) -> int:
        """Search for about `work` ticks, share what is found, and return the ticks used."""
        raise NotImplementedError
