"""The answer to "find one" and to "how many"."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Generic, Self, TypeVar

from ariane.base.errors import Stopped
from ariane.base.stats import Stats

S = TypeVar("S")


class Status(Enum):
    """How a search ended."""

    SOLVED = "solved"
    OPTIMAL = "optimal"
    NONE = "none"
    """There is no solution, and that is proved."""
    STOPPED = "stopped"
    """A limit came first; the result holds the best solution so far, if any."""


@dataclass(frozen=True)
class Result(Generic[S]):
    """The answer to a search for one solution.

    `bound` is the best cost not yet ruled out. `reason` is the limit that stopped the search or,
    where a puzzle knows it, why there is no solution.

    A result is true when it holds a solution and false when there is none. Stopped without one,
    it is neither, and `bool()` raises `Stopped`.
    """

    status: Status
    solution: S | None = None
    cost: float | None = None
    bound: float | None = None
    stats: Stats = field(default_factory=Stats, compare=False)
    reason: str | None = None

    def __bool__(self) -> bool:
        if self.status is not Status.STOPPED:
            return self.status is not Status.NONE
        if self.solution is None:
            raise Stopped(self.reason or "search", stats=self.stats)
        return True


class Count(int):
    """A number of solutions, with the `stats` of the search that counted them."""

    stats: Stats

    def __new__(cls, value: int, stats: Stats | None = None) -> Self:
        count = super().__new__(cls, value)
        count.stats = Stats() if stats is None else stats
        return count
