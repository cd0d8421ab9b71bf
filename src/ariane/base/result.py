"""The answer to "find one" and to "how many"."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Generic, NamedTuple, Self, TypeVar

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


class Moment(NamedTuple):
    """The best cost and the bound, so many seconds into a search."""

    seconds: float
    cost: Any
    bound: Any


@dataclass(frozen=True)
class Result(Generic[S]):
    """The answer to a search for one solution.

    `bound` is the best cost not yet ruled out. `reason` is the limit that stopped the search or,
    where a puzzle knows it, why there is no solution. A model's `history` has a `Moment` for each
    change of its cost or its bound.

    A result is true when it holds a solution and false when there is none. Stopped without one,
    it is neither, and `bool()` raises `Stopped`.
    """

    status: Status
    solution: S | None = None
    cost: Any = None
    bound: Any = None
    stats: Stats = field(default_factory=Stats, compare=False)
    reason: str | None = None
    history: Sequence[Moment] = field(default=(), compare=False, repr=False, kw_only=True)

    @property
    def gap(self) -> float | None:
        """How far the bound is from the cost, as a share of the cost; None without both."""
        return gap_between(self.cost, self.bound)

    def __bool__(self) -> bool:
        if self.status is not Status.STOPPED:
            return self.status is not Status.NONE
        if self.solution is None:
            raise Stopped(self.reason or "search", stats=self.stats)
        return True


def gap_between(cost: Any, bound: Any) -> float | None:
    """The relative gap. With several objectives, that of the first one not yet proved."""
    pairs = zip(cost, bound, strict=True) if type(cost) is type(bound) is tuple else [(cost, bound)]
    for reached, proved in pairs:
        if reached is None or proved is None:
            return None
        if reached != proved:
            return float(abs((reached - proved) / reached)) if reached else math.inf
    return 0.0


def gap_text(gap: float) -> str:
    return "over 1000%" if gap > 10 else f"{gap:.1%}" if gap >= 0.001 else f"{100 * gap:.1g}%"


def figure_text(figure: Any) -> str:
    """A cost or a bound, for a person."""
    if isinstance(figure, tuple):
        return f"({', '.join(map(figure_text, figure))})"
    return "-" if figure is None else str(figure)


class Count(int):
    """A number of solutions, with the `stats` of the search that counted them."""

    stats: Stats

    def __new__(cls, value: int, stats: Stats | None = None) -> Self:
        count = super().__new__(cls, value)
        count.stats = Stats() if stats is None else stats
        return count
