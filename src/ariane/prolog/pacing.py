"""Loops over huge terms that let limits act, although the machine is waiting for Python."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeVar

from ariane._core.prolog import check_limits

T = TypeVar("T")

STRIDE = 4096
"""The steps between two checks. Ordinary terms are smaller, and never pay for one."""


def paced(items: Sequence[T]) -> Iterable[T]:
    return items if len(items) <= STRIDE else chain.from_iterable(_strides(items))


def _strides(items: Sequence[T]) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), STRIDE):
        check_limits()
        yield items[start : start + STRIDE]


def popped(stack: list[T]) -> Iterator[T]:
    """Pops until the stack is empty. The caller may push meanwhile."""
    steps = 0
    while stack:
        yield stack.pop()
        if (steps := steps + 1) == STRIDE:
            check_limits()
            steps = 0
