"""How the variables of a flat model depend on each other. A limit raises `Stopped`."""

from collections.abc import Mapping, Sequence

from ariane._core import flat
from ariane.base.budget import Budget

class Graph:
    def __init__(self, model: flat.Model, signatures: Mapping[str, str], budget: Budget, /) -> None:
        """A signature has a letter an argument: h, t or i for handles, terms or intervals."""

class Definitions:
    def __init__(self, graph: Graph, searched: Sequence[int], budget: Budget, /) -> None:
        """Guesses which variables follow from others. A sum seldom defines a `searched` one."""
    def undefined(self) -> list[int]:
        """The variables of constraints that are neither views, nor constant, nor defined."""

class Walker:
    """Each walk gives up to `size` of the decisions. Only one thread may use a walker."""

    def __init__(self, definitions: Definitions, decisions: Sequence[int], /) -> None:
        """The decisions differ, and none is a view."""
    def support(self, constraint: int, size: int, budget: Budget, /) -> list[int]: ...
    def scattered_constraints(self, size: int, seed: int, budget: Budget, /) -> list[int]: ...
    def near_variables(
        self, start: Sequence[int], size: int, seed: int, budget: Budget, /
    ) -> list[int]: ...
    def near_constraints(
        self, start: Sequence[int], size: int, seed: int, budget: Budget, /
    ) -> list[int]: ...
    def all_but(self, free: Sequence[int], /) -> list[int]: ...
