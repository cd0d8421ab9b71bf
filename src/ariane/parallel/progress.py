"""How far a search in parts has come."""

import math
from dataclasses import dataclass
from typing import Any, Self

from ariane.base.budget import Budget
from ariane.base.result import figure_text, gap_between, gap_text

_UNITS = (("year", 365.25 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60))


@dataclass(frozen=True)
class Progress:
    """What a `progress=` function hears. All but `seconds` include the runs that this one resumes.

    `parts` grows as long parts are split; `fraction` allows for that, and goes from 0 to 1. `cost`
    is the best so far, and `bound` the best not yet ruled out. `seconds_left` is a forecast, None
    until there is ground for one. A search that runs whole is one part, and measures itself by its
    `timeout`.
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
        words = [f"{self.done:,}/{self.parts:,} parts"] * (self.parts > 1)
        if self.cost is None:
            words.append(f"{amount(self.solutions)} solution{'s' * (self.solutions != 1)}")
        else:
            words.append(f"best {_figure(self.cost)}")
        if self.bound is not None:
            words.append(f"bound {_figure(self.bound)}")
        if self.gap is not None:
            words.append(f"gap {gap_text(self.gap)}")
        if self.seconds_left:
            words.append(f"{duration(self.seconds_left)} left")
        return ", ".join(words)


def _figure(cost: Any) -> str:
    return f"{cost:,}" if isinstance(cost, int) else figure_text(cost)


def amount(number: int, digits: int | None = None) -> str:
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
    return f"{amount(round(value), 2) if value >= 10 else f'{max(value, 0.001):.2g}'} {unit}s"
