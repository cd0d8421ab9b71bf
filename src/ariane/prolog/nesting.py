"""Prolog goals that a Python built-in runs, and that may call the same built-in again."""

from __future__ import annotations

from ariane.prolog import errors
from ariane.prolog.context import Context
from ariane.prolog.terms import Value

# Python's collector may run finalisers at any depth, and their errors reach nobody.
_SPARE_FRAMES = 50


def nested_once(engine: Context, goal: Value, module: str = "user") -> Value | None:
    """As `Context.once`; but running out of Python's stack is an error that Prolog can catch."""
    try:
        _descend(_SPARE_FRAMES)
        return engine.once(goal, module)
    except RecursionError:
        raise errors.resource_error("nested_calls") from None


def _descend(frames: int) -> None:
    if frames:
        _descend(frames - 1)
