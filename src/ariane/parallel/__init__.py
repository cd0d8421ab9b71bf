"""Runs the parts of a search on an executor, and journals them. It knows split, run and merge."""

from typing import TYPE_CHECKING

from ariane.base.lazy import on_first_use
from ariane.parallel.errors import JournalError, WorkerError

__all__ = ["Estimate", "JournalError", "Progress", "WorkerError"]

if TYPE_CHECKING:
    from ariane.parallel.estimates import Estimate
    from ariane.parallel.progress import Progress
else:
    __getattr__, __dir__ = on_first_use(__name__, {"Estimate": "estimates", "Progress": "progress"})
