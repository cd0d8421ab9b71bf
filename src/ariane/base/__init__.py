"""What every engine shares: results, limits, errors and search events."""

from ariane.base.errors import ArianeError, Busy, InputError, InputWarning, Stopped
from ariane.base.events import Listener, Outcome
from ariane.base.result import Count, Result, Status
from ariane.base.solutions import Solutions
from ariane.base.stats import Stats

__all__ = [
    "ArianeError",
    "Busy",
    "Count",
    "InputError",
    "InputWarning",
    "Listener",
    "Outcome",
    "Result",
    "Solutions",
    "Stats",
    "Status",
    "Stopped",
]
