"""What every engine shares: results, limits, errors and search events."""

from importlib import import_module
from typing import TYPE_CHECKING

from ariane.base.errors import ArianeError, Busy, InputError, InputWarning, Stopped
from ariane.base.stats import Stats

if TYPE_CHECKING:
    from ariane.base.events import Listener, Outcome
    from ariane.base.result import Count, Result, Status
    from ariane.base.solutions import Solutions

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

# A Prolog script needs none of these, and `result` alone would make it start a fifth later.
_HOMES = {
    **dict.fromkeys(("Listener", "Outcome"), "events"),
    **dict.fromkeys(("Count", "Result", "Status"), "result"),
    "Solutions": "solutions",
}

if not TYPE_CHECKING:  # hidden from type checkers, which would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'ariane.base' has no attribute {name!r}")
        globals()[name] = found = getattr(import_module(f"ariane.base.{_HOMES[name]}"), name)
        return found
