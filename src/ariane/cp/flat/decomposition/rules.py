"""The table of decompositions, and the small pieces that many of them use."""

from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

from ariane.cp.domains import contains, intersection, members
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.model import (
    EQUAL,
)

Handles: TypeAlias = Sequence[int]
Rule = TypeVar("Rule", bound=Callable[..., None])


DECOMPOSITIONS: dict[str, Callable[..., None]] = {}


class Unsupported(Exception):
    """A back end cannot take the constraint from `origin`."""

    def __init__(self, cause: str, origin: int) -> None:
        super().__init__(cause, origin)
        self.cause, self.origin = cause, origin


def decomposition(rule: Rule) -> Rule:
    """Declare the decomposition of the kind that a function is named after."""
    DECOMPOSITIONS[rule.__name__.lstrip("_")] = rule
    return rule


def equals(b: Builder, x: int, value: int) -> int:
    """The literal of x = value."""
    return b.holds([1, x], EQUAL, value) if contains(b.domain(x), value) else b.constant(0)


def ones(xs: Handles) -> list[int]:
    """The terms of a plain sum."""
    return [n for x in xs for n in (1, x)]


def within(b: Builder, x: int, length: int) -> list[int]:
    """Keep x to the positions of a list, and return those that it may take."""
    positions = ((0, length - 1),) if length else ()
    possible = intersection(b.domain(x), positions)
    b.post("member", x, positions)
    return list(members(possible))
