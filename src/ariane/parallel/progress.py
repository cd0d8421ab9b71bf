"""How far a search has come, and how large it is expected to be."""

import math
from dataclasses import dataclass
from typing import Any, Self

from ariane.base import Budget
from ariane.base.result import figure_text, gap_between, gap_text

_UNITS = (("year", 365.25 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60))


@dataclass(frozen=True)
class Progress:
    """What a `progress=` function is given. All but `seconds` include the earlier runs.

    `parts` grows as long parts are split. `fraction` allows for that, and goes from 0 to 1. `cost`
    is the best so far, and `bound` the best not yet ruled out. `seconds_left` is a forecast, or
    None until one can be made. A search that is not split is one part, and its `fraction` is the
    share of its `timeout` that is used.
    """

    done: int
    parts: int
    fraction: float
    solutions: int
    cost: Any
    seconds: float
    seconds_left: float | None
    bound: Any = None

    @classmethod
    def _of_a_whole_search(cls, budget: Budget, solutions: int, is_over: bool) -> Self:
        seconds, left = budget.seconds_used(), budget.seconds_left()
        share = 1.0 if is_over or not left else seconds / (seconds + left)
        forecast = 0.0 if is_over else None if math.isinf(left) else left
        return cls(int(is_over), 1, share, solutions, None, seconds, forecast)

    @property
    def gap(self) -> float | None:
        """As that of a `Result`."""
        return gap_between(self.cost, self.bound)

    def __str__(self) -> str:
        words = [f"{self.done:,}/{self.parts:,} parts"] if self.parts > 1 else []
        if self.cost is None:
            words.append(_solutions(self.solutions))
        else:
            words.append(f"best {_figure(self.cost)}")
        if self.bound is not None:
            words.append(f"bound {_figure(self.bound)}")
        if self.gap is not None:
            words.append(f"gap {gap_text(self.gap)}")
        if self.seconds_left:
            words.append(f"{duration(self.seconds_left)} left")
        return ", ".join(words)


@dataclass(frozen=True)
class Estimate:
    """The `solutions`, `nodes` and `seconds` on one worker to expect of a complete search.

    `error` is the standard error of `seconds`, as a share of it; near 1, only the order of
    magnitude means anything. If the probes covered the whole search, it is `exact`.
    """

    solutions: int
    nodes: int
    seconds: float
    probes: int = 0
    error: float = 0.0
    exact: bool = True

    def __str__(self) -> str:
        time = f"{duration(self.seconds)} on one worker"
        if self.exact:
            return f"{_solutions(self.solutions)}, {_amount(self.nodes)} nodes, {time}"
        found = f"about {_solutions(self.solutions, 2)}"
        if not self.solutions:
            found = "an unknown number of solutions (no probe reached one)"
        if self.probes:
            time += f" (±{self.error:.0%}, from {self.probes:,} probes)"
        return f"{found}, {_amount(self.nodes, 2)} nodes, {time}"


def _solutions(number: int, digits: int | None = None) -> str:
    return "1 solution" if number == 1 else f"{_amount(number, digits)} solutions"


def _figure(cost: Any) -> str:
    return f"{cost:,}" if isinstance(cost, int) else figure_text(cost)


def _amount(number: int, digits: int | None = None) -> str:
    """With separators, rounded to so many `digits`; a very large number in scientific notation."""
    if number >= 10**21:
        exponent, fraction = divmod(math.log10(number), 1)
        return f"{10**fraction:.1f}e{exponent:.0f}"
    return f"{number if digits is None else round(number, digits - len(str(number))):,}"


def duration(seconds: float) -> str:
    if math.isinf(seconds):
        return "over 1e290 years"
    unit, length = next((pair for pair in _UNITS if seconds >= 2 * pair[1]), ("second", 1))
    value = seconds / length
    shown = _amount(round(value), 2) if value >= 10 else f"{max(value, 0.001):.2g}"
    return f"{shown} {unit}s"
