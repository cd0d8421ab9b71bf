"""Decomposes kinds into simpler ones, for a back end that lacks them.

In the end they come down to `linear`, `linear_iff`, `clause`, `product` and `predicate`. Each
helper is a function of the older variables, so the number of solutions stays as it is.
"""

from collections.abc import Callable, Container
from operator import itemgetter

from ariane.base import Budget
from ariane.cp.domains import LARGEST
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.decomposition.rules import DECOMPOSITIONS, Unsupported
from ariane.cp.flat.kinds import KINDS, Role
from ariane.cp.flat.model import FlatConstraint, FlatModel, Interval

__all__ = ["Unsupported", "decomposed", "with_distant_ends"]

_LONGEST_SHIFT = 2**57  # of a start, for a task's end to be a view of it
_TASK_ROLES = (Role.INTERVAL, Role.INTERVALS)
_TRUTHS: dict[str, Callable[..., int]] = {
    "linear": Builder.holds,
    "member": Builder.is_in,
    "clause": Builder.any_of,
}


def decomposed(
    model: FlatModel,
    kinds: Container[str],
    budget: Budget,
    declines: Callable[[FlatModel, FlatConstraint], bool] | None = None,
) -> FlatModel:
    """The same problem with only these kinds, and none of the constraints that are declined.

    Handles keep their meaning, and the given model is left as it is. Raises `Unsupported`.
    """
    if not declines and all(name in kinds for name in set(map(itemgetter(0), model.constraints))):
        return model
    rules = _rules()
    b = Builder(budget, model.copy())
    posted = b.model.constraints
    pending = posted[::-1]
    posted.clear()
    while pending:
        b.tick()
        name, arguments, enforcement, b.origin = constraint = pending.pop()
        if name in kinds and not (declines and declines(b.model, constraint)):
            posted.append(constraint)
            continue
        before = len(posted)
        try:
            if enforcement is not None:
                b.clause([b.negation(enforcement), _TRUTHS[name](b, *arguments)])
            elif name in rules:
                rules[name](b, *arguments)
            else:
                raise Unsupported(f"it has no constraint for {name}", b.origin)
        except OverflowError:
            raise Unsupported("it needs numbers beyond ±2**62", b.origin) from None
        pending += reversed(posted[before:])
        del posted[before:]
    b.model.orderings = model.orderings.copy()
    return b.model


def with_distant_ends(model: FlatModel) -> Callable[[FlatModel, FlatConstraint], bool] | None:
    """A test for the constraints on tasks whose end is too large for a variable, if any."""

    def is_distant(task: Interval) -> bool:
        starts, sizes = model.domains[task.start], model.domains[task.size]
        is_view = sizes[0][0] == sizes[-1][1] and abs(sizes[0][0]) <= _LONGEST_SHIFT
        reach = max(-starts[0][0] - sizes[0][0], starts[-1][1] + sizes[-1][1])
        return task.end is None and not is_view and reach > LARGEST

    def declines(flat: FlatModel, constraint: FlatConstraint) -> bool:
        parts = zip(KINDS[constraint[0]].roles, constraint[1], strict=True)
        lists = ([x] if role is Role.INTERVAL else x for role, x in parts if role in _TASK_ROLES)
        return any(is_distant(flat.intervals[number]) for numbers in lists for number in numbers)

    return declines if any(map(is_distant, model.intervals)) else None


def _rules() -> dict[str, Callable[..., None]]:
    """Imported on first use, since most models need no decomposition."""
    from ariane.cp.flat.decomposition import arithmetic, globals, routing, scheduling  # noqa: F401

    return DECOMPOSITIONS
