"""What every engine shares: results, limits, errors, search events and checks on arguments."""

from typing import TYPE_CHECKING

from ariane.base.errors import ArianeError, Busy, InputError, InputWarning, Stopped
from ariane.base.lazy import on_first_use
from ariane.base.stats import Stats

__all__ = [
    "ArianeError",
    "Budget",
    "Busy",
    "Count",
    "InputError",
    "InputWarning",
    "Limits",
    "Listener",
    "Outcome",
    "Phrase",
    "Result",
    "Solutions",
    "Stats",
    "Status",
    "Stopped",
    "brief",
    "one_of",
    "whole_number",
]

if TYPE_CHECKING:
    from ariane.base.arguments import one_of, whole_number
    from ariane.base.budget import Budget, Limits
    from ariane.base.events import Listener, Outcome
    from ariane.base.phrases import Phrase, brief
    from ariane.base.result import Count, Result, Status
    from ariane.base.solutions import Solutions
else:  # a Prolog script needs few of these, and `result` alone would make it start a fifth later
    __getattr__, __dir__ = on_first_use(
        __name__,
        dict.fromkeys(("one_of", "whole_number"), "arguments")
        | dict.fromkeys(("Budget", "Limits"), "budget")
        | dict.fromkeys(("Listener", "Outcome"), "events")
        | dict.fromkeys(("Phrase", "brief"), "phrases")
        | dict.fromkeys(("Count", "Result", "Status"), "result")
        | {"Solutions": "solutions"},
    )
