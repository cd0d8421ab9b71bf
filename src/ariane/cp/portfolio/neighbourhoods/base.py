"""What a neighbourhood is."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from ariane.cp.flat.model import FlatConstraint


class Keep(NamedTuple):
    """What one round keeps of the current solution, which must satisfy it."""

    fixed: Sequence[int] = ()
    """Handles that are held at their values."""
    extra: Sequence[FlatConstraint] = ()


Neighbourhood: TypeAlias = Callable[[Sequence[int], float, Random], Keep]
"""It gets the value of every handle, the share of the problem to free, and a source of chance."""

Choice: TypeAlias = Callable[[Sequence[int], int, Random], list[int]]
"""From the values, a size and a source of chance, about that many decisions to free."""
