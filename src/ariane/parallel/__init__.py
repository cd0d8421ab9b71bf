"""Runs the parts of a search on an executor, and journals them. It knows split, run and merge."""

from ariane.parallel.errors import JournalError, WorkerError
from ariane.parallel.estimates import Estimate
from ariane.parallel.progress import Progress

__all__ = ["Estimate", "JournalError", "Progress", "WorkerError"]
