"""What a neighbourhood is."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from ariane.cp.flat.model import FlatConstraint


class Restriction(NamedTuple):
    """What one round keeps of the current solution."""

    fixed: Sequence[int] = ()
    """Handles that are held at their values."""
    extra: Sequence[FlatConstraint] = ()
    values: list[int] | None = None
    """By handle, values to hold in place of the solution's."""


Neighbourhood: TypeAlias = Callable[[Sequence[int], float, Random], Restriction]
"""Takes the value of every handle, the share of the problem to free, and a random generator."""

Choice: TypeAlias = Callable[[Sequence[int], int, Random], list[int]]
"""Takes the values, a size and a random generator, and returns about that many decisions to free.
"""
