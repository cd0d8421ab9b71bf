"""What a built-in may ask of the engine that calls it."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from ariane._core.prolog import Machine
from ariane.prolog.database import Database
from ariane.prolog.objects import Objects
from ariane.prolog.settings import Flags
from ariane.prolog.terms import Value

T = TypeVar("T")


class StateFinder(Protocol):
    def __call__(self, kind: Callable[["Context"], T], /) -> T: ...


class Context(Protocol):
    """Limits, open queries, copying and the table of built-ins are left to the engine's owner."""

    machine: Machine
    database: Database
    flags: Flags
    objects: Objects
    allows_python: bool
    """Whether py_call/2 works. Only the engine's owner sets it: no goal and no flag does."""
    state: StateFinder
    """`state(kind)` is this engine's one `kind(engine)`, made on first use.

    A copy of the engine gets `state.copy(engine)` if there is such a method, and else a new one.
    """

    def once(self, goal: Value, module: str = "user") -> Value | None:
        """A copy of the goal as its first answer instantiates it, or None."""
