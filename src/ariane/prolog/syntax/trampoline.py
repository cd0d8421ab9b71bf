"""Recursion that does not use Python's stack: a generator yields the call that it wants made."""

from collections.abc import Generator
from typing import Any, TypeAlias

Steps: TypeAlias = Generator[Any, Any, Any]


def run(steps: Steps) -> Any:
    callers, result = [steps], None
    while callers:
        try:
            callers.append(callers[-1].send(result))
            result = None
        except StopIteration as done:
            callers.pop()
            result = done.value
    return result
