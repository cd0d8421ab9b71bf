"""How a kind is declared: the roles of its arguments, and its meaning."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeAlias, TypeVar

Values: TypeAlias = Sequence[int]
Meaning = TypeVar("Meaning", bound=Callable[..., bool])


class Role(Enum):
    """What an argument is. A literal is a handle."""

    HANDLE = auto()
    HANDLES = auto()
    TERMS = auto()
    """Coefficients and handles, in turn."""
    INT = auto()
    INTS = auto()
    DOMAIN = auto()
    TABLE = auto()
    """A position in the model's `tables`."""
    INTERVAL = auto()
    """A position in the model's `intervals`."""
    INTERVALS = auto()
    TEST = auto()
    """A Python function of a list of values."""


class Kind(NamedTuple):
    roles: tuple[Role, ...]
    names: tuple[str, ...]
    meaning: Callable[..., bool]
    enforceable: bool
    """Whether a constraint of this kind may have an enforcement literal."""


KINDS: dict[str, Kind] = {}


def kind(roles: str, enforceable: bool = False) -> Callable[[Meaning], Meaning]:
    """Declare the kind that a function is named after, and gives the meaning of."""

    def declare(meaning: Meaning) -> Meaning:
        signature = tuple(Role[role.upper()] for role in roles.split())
        names = meaning.__code__.co_varnames[: len(signature)]
        KINDS[meaning.__name__.rstrip("_")] = Kind(signature, names, meaning, enforceable)
        return meaning

    return declare
