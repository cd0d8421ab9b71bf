"""Each kind of constraint, declared once: the roles of its arguments, and what it means.

A meaning is a function of plain values. It gets a handle's value, the total of a sum's terms, a
table's rows and an interval as a `Task`. Positions count from 0. The modules of this package fill
`KINDS`, and the functions here work on any constraint by the roles of its arguments.
"""

from collections.abc import Callable
from operator import mul
from typing import Any

from ariane.cp.domains import contains
from ariane.cp.flat.kinds import arithmetic, globals, routing, scheduling  # noqa: F401
from ariane.cp.flat.kinds.declaration import KINDS, Role, Values
from ariane.cp.flat.kinds.scheduling import Task
from ariane.cp.flat.model import FlatConstraint, FlatModel

__all__ = ["KINDS", "Role", "handles_of", "holds", "is_solution", "renamed"]


def handles_of(model: FlatModel, constraint: FlatConstraint) -> list[int]:
    """The constraint's handles, with those of its intervals and its enforcement literal."""
    name, arguments, enforcement, _ = constraint
    handles = [] if enforcement is None else [enforcement]
    for role, argument in zip(KINDS[name].roles, arguments, strict=True):
        if role is Role.HANDLE:
            handles.append(argument)
        elif role is Role.HANDLES:
            handles += argument
        elif role is Role.TERMS:
            handles += argument[1::2]
        elif role is Role.INTERVAL or role is Role.INTERVALS:
            for number in [argument] if role is Role.INTERVAL else argument:
                handles += (x for x in model.intervals[number] if x is not None)
    return handles


def renamed(constraint: FlatConstraint, new: Callable[[int], int]) -> FlatConstraint:
    """The constraint with `new(x)` for each handle x. Intervals are left to the caller."""
    name, arguments, enforcement, origin = constraint

    def rename(role: Role, argument: Any) -> Any:
        if role is Role.TERMS:
            argument = list(argument)
            argument[1::2] = map(new, argument[1::2])
        elif role is Role.HANDLES:
            return list(map(new, argument))
        return new(argument) if role is Role.HANDLE else argument

    literal = None if enforcement is None else new(enforcement)
    return name, tuple(map(rename, KINDS[name].roles, arguments)), literal, origin


def holds(model: FlatModel, constraint: FlatConstraint, values: Values) -> bool:
    """`values` is indexed by handle."""
    name, arguments, enforcement, _ = constraint

    def task(number: int) -> Task:
        start, size, _, presence = model.intervals[number]
        return Task(values[start], values[size], bool(values[presence]))

    def value(role: Role, argument: Any) -> Any:
        match role:
            case Role.HANDLE:
                return values[argument]
            case Role.HANDLES:
                return [values[x] for x in argument]
            case Role.TERMS:
                return sum(map(mul, argument[::2], (values[x] for x in argument[1::2])))
            case Role.TABLE:
                return model.tables[argument]
            case Role.INTERVAL:
                return task(argument)
            case Role.INTERVALS:
                return list(map(task, argument))
        return argument

    if enforcement is not None and not values[enforcement]:
        return True
    return KINDS[name].meaning(*map(value, KINDS[name].roles, arguments))


def is_solution(model: FlatModel, values: Values) -> bool:
    """`values` is indexed by handle."""
    return (
        all(map(contains, model.domains, values))
        and all(values[x] == sign * values[y] + c for x, (sign, y, c) in model.views.items())
        and all(holds(model, constraint, values) for constraint in model.constraints)
    )
