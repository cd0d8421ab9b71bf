"""A FlatZinc file once it is read: a store, what to show of it, and what is asked."""

from ariane.cp.flatzinc.output import Output
from ariane.cp.flatzinc.strategy import Strategy
from ariane.cp.lowering.builder import Builder


class Problem:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.output = Output()
        self.strategy = Strategy()
        self.decisions: list[int] = []
        """The variables that the model declares, as opposed to those that MiniZinc introduced."""
        self.unbounded: dict[int, str] = {}
        """The variables declared without bounds, and their names."""
        self.objective: int | None = None
        """To be minimised: a `maximize` is negated."""
        self.maximises = False
        self.variables = self.constraints = 0
