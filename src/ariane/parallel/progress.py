"""How far a search in parts has come."""

import math
from dataclasses import dataclass

_UNITS = (("year", 365.25 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60))


@dataclass(frozen=True)
class Progress:
    """What a `progress=` function hears. All but `seconds` include the runs that this one resumes.

    `parts` grows as long parts are split; `fraction` allows for that, and goes from 0 to 1. `cost`
    is the best so far. `seconds_left` is a forecast, None until there is ground for one.
    """

    done: int
    parts: int
    fraction: float
    solutions: int
    cost: int | None
    seconds: float
    seconds_left: float | None

    def __str__(self) -> str:
        words = [f"{self.done:,}/{self.parts:,} parts"]
        if self.cost is None:
            words.append(f"{amount(self.solutions)} solution{'s' * (self.solutions != 1)}")
        else:
            words.append(f"best {self.cost:,}")
        if self.seconds_left:
            words.append(f"{duration(self.seconds_left)} left")
        return ", ".join(words)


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
