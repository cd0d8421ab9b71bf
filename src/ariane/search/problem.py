"""What the path searches share: the user's functions, checks on what they return, and paths."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias, TypeVar

from ariane.base import Budget, InputError, brief

S = TypeVar("S")
T = TypeVar("T")

Neighbours: TypeAlias = Callable[[S], Iterable[S]]
Successors: TypeAlias = Callable[[S], Iterable[tuple[S, Any]]]
Goal: TypeAlias = S | set[S] | Callable[[S], object]
Heuristic: TypeAlias = Callable[[S], Any]

# A path is (cost, last state, the path before it or None), so paths share their beginnings.
Path: TypeAlias = tuple[Any, Any, Any]

# What Python raises when a step is not a pair, a cost not a number or a state not hashable.
MISUSE = (TypeError, ValueError, ArithmeticError)

_ROUNDING = 1e-12


def unit_costs(neighbours: Neighbours[S]) -> Successors[S]:
    """The successor function in which every step to a neighbour costs 1.

    >>> list(unit_costs(lambda n: [n + 1, 2 * n])(5))
    [(6, 1), (10, 1)]
    """
    return lambda state: ((child, 1) for child in neighbours(state))


def estimator(heuristic: Heuristic[S] | None) -> Heuristic[S]:
    """The heuristic, once it is known to be usable; without one, every estimate is 0."""
    if heuristic is None:
        return lambda state: 0
    if not callable(heuristic):
        raise InputError(
            f"the heuristic must be a function of a state, not {brief(heuristic)}; "
            "for a dict of estimates, pass its method .get"
        )
    return heuristic


def goal_test(start: S, goal: Goal[S]) -> Callable[[S], object]:
    """The goal as a test, once the start and the goal are known to be usable."""
    require_hashable(start)
    if callable(goal):
        return goal
    if isinstance(goal, set):
        return goal.__contains__
    require_hashable(goal, "goal")
    return lambda state: state == goal


def watched(expand: Callable[[S], Iterable[T]], budget: Budget) -> Callable[[S], Iterable[T]]:
    """`expand`, checking the limits between its items, which may be slow or endless."""
    if not callable(expand):
        raise InputError(
            f"expected a function that lists a state's successors, not {brief(expand)}; "
            "for an explicit graph, pass graphs.Graph(data).successors"
        )

    def checked(state: S) -> Iterator[T]:
        for item in listed(state, expand(state)):
            budget.check()
            yield item

    return checked if budget.limited else lambda state: listed(state, expand(state))


def listed(state: object, successors: Iterable[T]) -> Iterator[T]:
    """An iterator over what the user's function gave for `state`, or an error that names it."""
    try:
        return iter(successors)
    except TypeError:
        raise InputError(
            f"the successors of {brief(state)} are {brief(repr(successors))}; "
            "return or yield them, and give [] for a state that has none"
        ) from None


def states_of(path: Path | None) -> list[Any]:
    states = []
    while path:
        _, state, path = path
        states.append(state)
    return states[::-1]


def exceeds(a: Any, b: Any) -> bool:
    """a > b, by more than the rounding of floats explains."""
    if not a > b:
        return False
    inexact = isinstance(a, float) or isinstance(b, float)
    return not (inexact and math.isclose(a, b, rel_tol=_ROUNDING))


def require_hashable(state: object, role: str = "state") -> None:
    try:
        hash(state)
    except TypeError:
        raise InputError(
            f"the {role} {brief(state)} is not hashable; "
            "use tuples for lists, frozensets for sets, or a frozen dataclass"
        ) from None


def checked_step(state: object, step: Any) -> tuple[Any, Any]:
    """The child and cost in an item of `successors(state)`, or an error that names the fault."""
    try:
        child, cost = step
    except MISUSE:
        raise InputError(
            f"the successors of {brief(state)} must be pairs (state, cost), not {brief(step)}; "
            "search.unit_costs(neighbours) makes every step cost 1"
        ) from None
    require_hashable(child)
    if not _is_number(cost) or cost < 0:
        raise InputError(
            f"the step from {brief(state)} to {brief(child)} costs {brief(repr(cost))}; "
            "a cost must be a number, neither negative nor NaN"
        )
    return child, cost


def checked_estimate(state: object, estimate: Any, least: Any = 0) -> Any:
    """The estimate, raised to `least`: a goal estimated below 0 would be selected too early."""
    if not _is_number(estimate):
        shown = "NaN" if estimate != estimate else brief(repr(estimate))
        raise InputError(f"the heuristic gives {shown} for {brief(state)}; it must give a number")
    return max(estimate, least)


def checked_amount(value: Any, name: str) -> Any:
    if not _is_number(value) or value < 0:
        raise InputError(f"{name} must be a number, 0 or more, not {value!r}")
    return value


def _is_number(value: Any) -> bool:
    try:
        return bool(value >= 0 or value < 0)
    except MISUSE:
        return False
