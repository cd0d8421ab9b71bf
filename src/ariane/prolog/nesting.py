"""Prolog goals that a Python built-in runs, and that may call the same built-in again."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ariane.prolog import errors
from ariane.prolog.terms import Value

if TYPE_CHECKING:
    from ariane.prolog.engine import Engine


def nested_once(engine: Engine, goal: Value, module: str = "user") -> Value | None:
    """As `Engine.once`; but running out of Python's stack is an error that Prolog can catch."""
    try:
        return engine.once(goal, module)
    except RecursionError:
        raise errors.resource_error("nested_calls") from None
