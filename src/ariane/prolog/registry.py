"""How a built-in predicate is written in Python.

The function gets the engine and copies of the arguments, whose `Var`s stand for the caller's
variables. It returns `False` to fail, `True` or `None` to succeed, a tuple to be unified with the
arguments (`None` skips one), a `Call`, or an iterator of such answers.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from ariane.prolog.terms import Value

F = TypeVar("F", bound=Callable[..., Any])


class Call:
    """Returned by a built-in that goes on as `call(goal)`."""

    __slots__ = ("goal",)

    def __init__(self, goal: Value) -> None:
        self.goal = goal


class Builtin(NamedTuple):
    function: Callable[..., Any]
    meta: str = ""
    lookahead: bool = True


BUILTINS: dict[tuple[str, int], Builtin] = {}


def builtin(name: str, arity: int, *, meta: str = "", lookahead: bool = True) -> Callable[[F], F]:
    """Declare `name/arity` in the module `system`.

    `meta` has a character for each argument, as in meta_predicate/1. With `lookahead`, an iterator
    is read one answer ahead, so that its last answer leaves no choice point.
    """

    def declare(function: F) -> F:
        BUILTINS[name, arity] = Builtin(function, meta, lookahead)
        return function

    return declare
