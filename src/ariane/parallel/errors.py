"""What can go wrong with a journal or a worker."""

from ariane.base import ArianeError, InputError


class JournalError(InputError):
    """A checkpoint, or its output `file`, cannot be used for this search. It is left as it was."""


class WorkerError(ArianeError):
    """Workers cannot be reached, run another version, or keep dying."""
