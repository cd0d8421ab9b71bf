"""Operators, and the naming of variables for writing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from ariane.prolog import checks
from ariane.prolog.context import Context
from ariane.prolog.notation import Notation
from ariane.prolog.pacing import popped
from ariane.prolog.registry import builtin
from ariane.prolog.syntax.writer import Style, variable_name
from ariane.prolog.terms import Value, Var, children


def occurrences(term: Value) -> Counter[Var]:
    """The variables in order of first occurrence; those that occur just once count 1."""
    counts: Counter[Var] = Counter()
    entered: Counter[int] = Counter()
    pending = [term]
    for part in popped(pending):
        if type(part) is Var:
            counts[part] += 1
        elif children(part) and entered[id(part)] < 2:  # twice tells enough, and ends on cycles
            entered[id(part)] += 1
            pending.extend(reversed(children(part)))
    return counts


def letter_names(term: Value, given: Mapping[Var, str] = {}) -> dict[Var, str]:
    """A, B, ... for the variables that have no `given` name, and `_` for those that occur once."""
    taken = set(given.values())
    letters = (name for n in range(1 << 62) if (name := variable_name(n)) not in taken)
    return {
        var: given.get(var) or ("_" if count == 1 else next(letters))
        for var, count in occurrences(term).items()
    }


def canonical(engine: Context, term: Value) -> str:
    style = Style(quoted=True, ignore_ops=True, no_braces=True, names=letter_names(term))
    return engine.state(Notation).write(term, style)


@builtin("op", 3)
def _op(engine: Context, priority: Value, kind: Value, names: Value) -> None:
    notation = engine.state(Notation)
    module, names = checks.unqualified(names, notation.module)
    notation.define(priority, kind, names, module)
