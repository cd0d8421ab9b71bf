"""A whole model as text, for a person."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from ariane.base.errors import printable
from ariane.cp.arrays import Array
from ariane.cp.expressions import BoolVar, Variable
from ariane.cp.naming import Variables, families, members_of
from ariane.cp.printing import values_text
from ariane.cp.statement import Added, Goal, Statement

_MOST_ENTRIES = 60  # under one heading
_MOST_OF_A_GROUP = 4


def listing(statement: Statement) -> str:
    declared, groups, wishes = families(statement.variables), statement.groups, statement.wishes
    parts = [
        ("Variables", len(declared), (_declaration(*family) for family in declared)),
        ("Constraints", len(groups), map(_group, groups)),
        ("Wishes", len(wishes), (_group(w.added, f" (penalty {w.price})") for w in wishes)),
        ("Objectives", len(statement.goals), map(_goal, statement.goals)),
    ]
    lines = chain.from_iterable(_section(*part) for part in parts if part[1])
    return printable("\n".join(lines)) or "An empty model"


def _section(title: str, count: int, entries: Iterable[list[str]]) -> Iterator[str]:
    yield title
    for entry in islice(entries, _MOST_ENTRIES):
        yield from (f"  {line}" for line in entry)
    if count > _MOST_ENTRIES:
        yield f"  … and {count - _MOST_ENTRIES:,} more"


def _declaration(name: str, family: Any) -> list[str]:
    members = members_of(family)
    if isinstance(family, Array):
        name += f" ({' × '.join(map(str, family.shape))})"
    elif isinstance(family, dict):
        name += f" ({len(members):,} labels)" if len(members) > 1 else f"[{next(iter(family))}]"
    first = members[0]
    if any(x._domain != first._domain for x in members):
        lowest = min(x._domain[0][0] for x in members)
        return [f"{name}: within {lowest}..{max(x._domain[-1][1] for x in members)}"]
    return [f"{name}: {_values(first)}"]


def _values(x: Variable) -> str:
    return "true or false" if isinstance(x, BoolVar) else values_text(x, x._domain)


def _group(added: Added, remark: str = "") -> list[str]:
    constraints, name = added[:2]
    lines = list(map(str, constraints[:_MOST_OF_A_GROUP])) or ["True"]
    if len(constraints) > _MOST_OF_A_GROUP:
        lines[-1] = f"… and {len(constraints) - _MOST_OF_A_GROUP + 1:,} more"
    if name is None:
        return [lines[0] + remark, *(f"  {line}" for line in lines[1:])]
    if len(lines) == 1:
        return [f"{name}{remark}: {lines[0]}"]
    return [f"{name}{remark}:", *(f"  {line}" for line in lines)]


def _goal(goal: Goal) -> list[str]:
    return [f"minimize {goal.term}" if goal.sense > 0 else f"maximize {goal.term._args[1]}"]


def solution_text(variables: Variables, value_of: Any) -> str:
    """A line for each variable, and for each row of an array."""
    lines: list[str] = []
    for name, family in families(variables):
        if isinstance(family, dict):
            lines += (f"{x.name} = {value_of(x)!r}" for x in family.values())
        elif isinstance(family, Array) and family.ndim > 1:
            lines += (f"{name}[{i}] = {value_of(row)!r}" for i, row in enumerate(family))
        else:
            lines.append(f"{name} = {value_of(family)!r}")
    return "\n".join(lines)
