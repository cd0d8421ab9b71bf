"""The learning engine: lazy clause generation on a flat model, addressed by its handles."""

from collections.abc import Sequence
from enum import Enum

from ariane._core import fd, flat
from ariane.base.budget import Budget
from ariane.cp.flat.model import FlatConstraint
from ariane.cp.portfolio.tree import TreeReporter

def kinds() -> list[str]:
    """The kinds of constraint that it can load."""

class Outcome(Enum):
    SOLUTION = 0
    REFUTED = 1
    CORE = 2
    PAUSED = 3
    STOPPED = 4

class Choice(Enum):
    ACTIVITY = 0
    STAGES = 1
    ADVICE = 2

class Phases(Enum):
    SAVED = 0
    GUIDED = 1
    RANDOM = 2

class Exchange:
    """Passes short clauses and bounds between solvers of one model, with no `bounds` or `extra`."""

    def __init__(self) -> None: ...

class Region:
    """Bounds for every handle."""

    @property
    def open(self) -> int: ...

class Solver:
    def __init__(
        self,
        model: flat.Model,
        budget: Budget,
        *,
        seed: int = 0,
        bounds: Region | None = None,
        extra: list[FlatConstraint] | None = None,
        relaxation: int = 0,
        optimises: bool = True,
        exchange: Exchange | None = None,
    ) -> None:
        """Raises `Stopped` if a limit comes first. Unless it `optimises`, any solution will do."""
    def solve(
        self, budget: Budget, work: int, assumptions: Sequence[tuple[int, int, int]] = ()
    ) -> Outcome:
        """Search on for `work` ticks. An assumption is a handle, with bounds for its value."""
    def core(self) -> list[int]:
        """After CORE: the positions of assumptions that cannot hold together."""
    def values(self) -> list[int]:
        """Just after SOLUTION: the value of every handle."""
    def exclude(self, handles: Sequence[int], /) -> None:
        """Just after SOLUTION: later ones must differ from it on these handles."""
    def bounds(self, x: int, /) -> tuple[int, int]:
        """What is proved of the solutions that are still wanted, unless it is `refuted`."""
    def restrict(self, x: int, low: int, high: int, /) -> None: ...
    def beat(self, cost: int, /) -> None:
        """Only solutions that cost less are wanted from now on."""
    def set_stages(
        self, stages: Sequence[tuple[Sequence[int], fd.Select, fd.Value]], /
    ) -> None: ...
    def set_styles(self, styles: Sequence[tuple[Choice, Phases, float]], /) -> None:
        """They take turns at each restart. The number is Luby's unit, or 0 to restart by glue."""
    def follow(self, budget: Budget, handles: Sequence[int], values: Sequence[int], /) -> None:
        """Steer GUIDED phases toward these values. Call it before `beat`."""
    def neighbourhood(
        self, budget: Budget, solution: list[int], handles: Sequence[int], most_conflicts: int, /
    ) -> Region:
        """What propagation leaves once the handles, in turn, have their values in the solution.

        One whose value cannot be had is skipped; past `most_conflicts`, so are all the rest.
        """
    def probe(self, budget: Budget, work: int, /) -> bool:
        """Try literals both ways, from where the last call ended. Whether all have been tried."""
    def propagation_guided(
        self,
        budget: Budget,
        solution: Sequence[int],
        handles: Sequence[int],
        size: int,
        seed: int,
        /,
    ) -> list[int]:
        """Up to `size` of the handles, whose values in the solution narrow each other most."""
    def add_sum(self, terms: Sequence[int], low: int, high: int, /) -> int:
        """A new handle, between the two bounds, that is at least the sum of the terms."""
    def relaxed_values(self, of_root: bool = True) -> list[float]:
        """By handle, the relaxation's last solution at the root, or else at any node.

        It has NaN for a handle that the relaxation lacks, and is empty until one has been solved.
        """
    @property
    def relaxation_work(self) -> dict[str, int]:
        """Columns, rows, cuts, iterations, solves, conflicts and ticks; empty if there is none."""
    def watch(self, story: TreeReporter, shown: Sequence[int], named: Sequence[int], /) -> None:
        """Tell it of the search, and of the domains of `shown`. Call it after `set_stages`.

        Where several handles share a variable, it goes by the first of them in `named`.
        """
    def add_witness(self, twin: Solver, /) -> None:
        """For tests: raise RuntimeError on any reason that rules out the twin's solution."""
    @property
    def refuted(self) -> bool: ...
    @property
    def ticks(self) -> int: ...
    @property
    def work(self) -> tuple[int, int, int, int, int]:
        """Nodes, conflicts, restarts, propagations and depth."""
