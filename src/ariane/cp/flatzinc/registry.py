"""The constraints that a file may call: their signatures, and when each is posted."""

from collections.abc import Callable, Sized
from enum import IntEnum
from typing import Any, NamedTuple, TypeVar

from ariane.base import InputError

Post = TypeVar("Post", bound=Callable[..., object])


class Phase(IntEnum):
    """Variables merge for free while nothing watches them. Sums and globals choose their
    propagators by the domains that they find, which products may narrow."""

    MERGE = 0
    PRODUCT = 1
    PLAIN = 2
    GLOBAL = 3


class Step(IntEnum):
    """How the native parser makes an argument of a flat constraint from one or two of a call's."""

    ARGUMENT = 0
    NUMBER = 1
    """The first number itself."""
    TERMS = 2
    """From coefficients and variables."""
    DIFFERENCE = 3
    """The terms of one variable less another."""
    PAIR = 4
    LITERALS = 5
    """One array, then the negations of another. -1 stands for an empty array."""
    NEGATION = 6
    POSITION = 7
    """An index that counts from 1, as one that counts from 0."""

    def __call__(self, first: int, second: int = -1) -> tuple[int, int, int]:
        return self, first, second


class Predicate(NamedTuple):
    """A call becomes one constraint of this `kind` by the `template`, or else is given to `post`.

    `post` takes the builder and the arguments, then the strength if it is `graded`. A predicate
    that has both is given to `post` only when domain strength is asked for.
    """

    types: tuple[str, ...]
    phase: Phase
    post: Callable[..., object] | None = None
    graded: bool = False
    kind: str | None = None
    template: tuple[tuple[int, int, int], ...] = ()
    orders: bool = False
    """Whether its last argument is a literal that a search may want to decide."""


PREDICATES: dict[str, list[Predicate]] = {}


def _register(signature: str, phase: Phase, **how: Any) -> None:
    name, _, types = signature.removesuffix(")").partition("(")
    PREDICATES.setdefault(name, []).append(Predicate(tuple(types.split(", ")), phase, **how))


def predicate(
    *signatures: str, phase: Phase = Phase.PLAIN, graded: bool = False
) -> Callable[[Post], Post]:
    """Register a function under signatures such as "int_lin_le(int[], var int[], int)"."""

    def register(post: Post) -> Post:
        for signature in signatures:
            _register(signature, phase, post=post, graded=graded)
        return post

    return register


def template(
    signature: str,
    kind: str,
    *parts: int | tuple[int, int, int],
    phase: Phase = Phase.PLAIN,
    **how: Any,
) -> None:
    """Register a call that is one flat constraint. A plain number is an argument's position."""
    steps = tuple(Step.ARGUMENT(part) if isinstance(part, int) else part for part in parts)
    _register(signature, phase, kind=kind, template=steps, **how)


def same_length(*arrays: Sized) -> None:
    if len(set(map(len, arrays))) > 1:
        lengths = " and ".join(str(len(array)) for array in arrays)
        raise InputError(f"its arrays must be equally long, but have {lengths} elements")
