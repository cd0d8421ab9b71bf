"""Local searches for schedules and packings."""

from collections.abc import Sequence
from typing import TypeAlias

from ariane.base.budget import Budget

_Mode: TypeAlias = tuple[int, int, float, Sequence[tuple[int, int, int, int, int]]]

class Plan:
    @property
    def starts(self) -> list[int]: ...
    @property
    def modes(self) -> list[int]: ...
    @property
    def positions(self) -> list[int]:
        """Across the strip, in a packing."""
    @property
    def lateness(self) -> float: ...
    @property
    def cost(self) -> float: ...

class Search:
    def adopt(self, plan: Plan, /) -> None: ...
    def run(self, budget: Budget, work: int, /) -> Plan | None:
        """Search on for `work` ticks, and give the best plan so far."""

class Project:
    """As in ariane/cp/portfolio/scheduling/project.py. searches.hpp says what each search needs."""

    def __init__(
        self,
        activities: Sequence[tuple[float, Sequence[_Mode]]],
        arcs: Sequence[tuple[int, int, Sequence[int]]],
        resources: Sequence[tuple[int, int, Sequence[int]]],
        /,
    ) -> None: ...
    def plan(self, starts: Sequence[int], modes: Sequence[int], /) -> Plan: ...
    def annealing(self, seed: int, /) -> Search: ...
    def tabu_search(self, seed: int, /) -> Search: ...
    def skyline_search(self, seed: int, /) -> Search: ...
