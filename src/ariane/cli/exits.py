"""The message and the exit status for each way of ending. A batch returns its highest status."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum


class Exit(IntEnum):
    ANSWERED = 0
    NO_SOLUTION = 1
    BAD_INPUT = 2
    STOPPED = 3
    FAILURE = 4
    INTERRUPTED = 130
    PIPE_CLOSED = 141


_FAULTS_OF_WRITING = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def explain(error: BaseException) -> Exit:
    """Say on standard error why the command ends, and return its status."""
    if is_interruption(error):
        status, message = Exit.INTERRUPTED, "interrupted"
    elif is_out_of_memory(error):
        error.__traceback__ = None  # its frames hold what filled the memory
        status, message = Exit.FAILURE, "out of memory"
    elif isinstance(error, BrokenPipeError):
        return Exit.PIPE_CLOSED
    else:
        status, message = _diagnosis(error)
    with suppress(OSError):
        sys.stdout.flush()
    with suppress(OSError, MemoryError):
        past_echo = "\n" * (status is Exit.INTERRUPTED and sys.stderr.isatty())  # of ^C
        print(f"{past_echo}ariane: {message}", file=sys.stderr)
    return status


def is_interruption(error: BaseException | None) -> bool:
    return any(isinstance(cause, KeyboardInterrupt) for cause in _causes(error))


def is_out_of_memory(error: BaseException) -> bool:
    return any(
        isinstance(cause, MemoryError)
        or (isinstance(cause, OSError) and cause.errno == errno.ENOMEM)
        for cause in _causes(error)
    )


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error and its causes, since imports and class statements wrap errors in their own."""
    while error is not None:
        yield error
        error = error.__cause__ or (error.__context__ if isinstance(error, ImportError) else None)


def _diagnosis(error: BaseException) -> tuple[Exit, str]:
    if isinstance(error, ImportError):  # before the imports below, which may fail as well
        return Exit.FAILURE, f"cannot load {error.name or 'a module'}: {error}"
    if isinstance(error, RuntimeError) and "start new thread" in str(error):
        return Exit.FAILURE, "the system will not start another thread; see `ulimit -u` and `-v`"

    from ariane.base import ArianeError, Stopped
    from ariane.parallel.errors import WorkerError

    if isinstance(error, Stopped):
        return Exit.STOPPED, str(error)
    if isinstance(error, ArianeError):
        return Exit.FAILURE if isinstance(error, WorkerError) else Exit.BAD_INPUT, str(error)
    if isinstance(error, OSError):
        place = "standard output" if error.errno in _FAULTS_OF_WRITING else "the system says"
        return Exit.FAILURE, f"{error.filename or place}: {error.strerror or error}"
    if os.environ.get("ARIANE_DEBUG"):
        raise error
    return Exit.FAILURE, f"internal error: {error!r}. Please report it; ARIANE_DEBUG=1 shows where."
