"""A FlatZinc file once it is read: a store, what to show of it, and what is asked."""

from dataclasses import dataclass, field

from ariane.cp.flatzinc.output import Output
from ariane.cp.flatzinc.strategy import Strategy
from ariane.cp.lowering.builder import Builder


@dataclass
class Problem:
    builder: Builder
    output: Output = field(default_factory=Output)
    strategy: Strategy = field(default_factory=Strategy)
    decisions: list[int] = field(default_factory=list)
    """The variables that the model declares, as opposed to those that MiniZinc introduced."""
    unbounded: dict[int, str] = field(default_factory=dict)
    """The variables declared without bounds, and their names."""
    objective: int | None = None
    """To be minimised: a `maximize` is negated."""
    maximises: bool = False
    variables: int = 0
    constraints: int = 0
