"""The constraints that a file may call: their signatures, and when each is posted."""

from collections.abc import Callable, Sized
from enum import IntEnum
from typing import NamedTuple, TypeVar

from ariane.base import InputError

Post = TypeVar("Post", bound=Callable[..., object])


class Phase(IntEnum):
    """Variables merge for free while nothing watches them. Sums and globals choose their
    propagators by the domains that they find, which products may narrow."""

    MERGE = 0
    PRODUCT = 1
    PLAIN = 2
    GLOBAL = 3


class Predicate(NamedTuple):
    """`post` takes the builder and the arguments, then the strength if it is `graded`."""

    types: tuple[str, ...]
    post: Callable[..., object]
    phase: Phase
    graded: bool


PREDICATES: dict[str, list[Predicate]] = {}


def predicate(
    *signatures: str, phase: Phase = Phase.PLAIN, graded: bool = False
) -> Callable[[Post], Post]:
    """Register a function under signatures such as "int_lin_le(int[], var int[], int)"."""

    def register(post: Post) -> Post:
        for signature in signatures:
            name, _, types = signature.removesuffix(")").partition("(")
            overload = Predicate(tuple(types.split(", ")), post, phase, graded)
            PREDICATES.setdefault(name, []).append(overload)
        return post

    return register


def same_length(*arrays: Sized) -> None:
    if len(set(map(len, arrays))) > 1:
        lengths = " and ".join(str(len(array)) for array in arrays)
        raise InputError(f"its arrays must be equally long, but have {lengths} elements")
