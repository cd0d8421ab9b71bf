"""Exit statuses. A batch returns its highest."""

from enum import IntEnum


class Exit(IntEnum):
    ANSWERED = 0
    NO_SOLUTION = 1
    BAD_INPUT = 2
    STOPPED = 3
    FAILURE = 4
    INTERRUPTED = 130
    PIPE_CLOSED = 141
