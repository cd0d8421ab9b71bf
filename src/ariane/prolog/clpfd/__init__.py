"""The Python built-ins under library(clpfd). What they need is imported on first use."""

from __future__ import annotations

from ariane.prolog.context import Context
from ariane.prolog.registry import builtin
from ariane.prolog.terms import Term, Value, Var


@builtin("$fd_revise", 4)
def revise(
    _engine: Context, form: Term, variables: list[Var], sets: list[list[Term]], _changes: Value
) -> tuple[Value, ...] | bool:
    """Gives change(Origin, Variable, Allowed) for each domain that the constraint narrows."""
    from ariane.prolog.clpfd import bounds, ranges

    domains = dict(zip(variables, map(ranges.read_set, sets), strict=True))
    try:
        changes = bounds.revise(form, domains)
    except ranges.Empty:
        return False
    # With one variable left, a change is all that the constraint has to say, and must not be lost.
    origin = "stated" if len(variables) == 1 and form.name == "linear" else "derived"
    return None, None, None, [Term("change", origin, x, ranges.set_term(s)) for x, s in changes]


@builtin("$fd_worded", 4)
def worded(
    _engine: Context, form: Term, variables: list[Var], sets: list[list[Term]], _goals: Value
) -> tuple[Value, ...]:
    """Gives the residual goal of a linear constraint in a list, or none if it is entailed."""
    from ariane.prolog.clpfd import ranges, wording

    domains = dict(zip(variables, map(ranges.read_set, sets), strict=True))
    return None, None, None, wording.goals(form, domains)
