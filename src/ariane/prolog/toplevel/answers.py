"""The text of one answer: its bindings, then its residual goals."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, pairwise

from ariane.prolog import checks
from ariane.prolog.builtins.term_io import occurrences
from ariane.prolog.context import Context
from ariane.prolog.notation import Notation
from ariane.prolog.syntax.cycles import cut_cycles
from ariane.prolog.syntax.writer import Style, variable_name
from ariane.prolog.terms import Term, Value, Var, identical, is_term

_BELOW_EQUALS = 699


def answer_text(
    engine: Context, bindings: dict[str, Value], residuals: list[Value], *, in_full: bool = False
) -> str:
    """Without the final full stop. Unless `in_full`, deep terms and long lists are cut."""
    groups = _groups(bindings)
    goals = [_plain(engine, goal) for goal in residuals]
    (values, goals), equations = cut_cycles([[value for _, value in groups], goals])
    cycles = dict(equations)
    names = {}
    for (aliases, _), value in zip(groups, values, strict=True):
        if type(value) is Var:
            names[value] = aliases[-1]
    unnamed = [hole for hole in cycles if hole not in names]
    names |= {hole: f"_S{number}" for number, hole in enumerate(unnamed, 1)}
    fresh = _fresh_names(bindings)
    for variable, times in occurrences([values, goals, list(cycles.values())]).items():
        if variable not in names:
            names[variable] = "_" if times == 1 else next(fresh)

    style = _style(engine, names, in_full)
    write = engine.state(Notation).write

    def equation(name: str, value: Value) -> str:
        return f"{name} = {write(value, style._replace(priority=_BELOW_EQUALS, operand=True))}"

    lines = []
    for (aliases, _), value in zip(groups, values, strict=True):
        chain = [f"{left} = {right}" for left, right in pairwise(aliases)]
        if type(value) is not Var or value in cycles:
            chain.append(equation(aliases[-1], cycles[value] if type(value) is Var else value))
        if chain:
            lines.append(", ".join(chain))
    lines += (equation(names[hole], cycles[hole]) for hole in unnamed)
    lines += (write(goal, style._replace(priority=999)) for goal in goals)
    return ",\n".join(lines) or "true"


def _groups(bindings: dict[str, Value]) -> list[tuple[list[str], Value]]:
    """The names that have the same value, and that value."""
    groups: list[tuple[list[str], Value]] = []
    for name, value in bindings.items():
        for aliases, other in groups:
            if identical(value, other):
                aliases.append(name)
                break
        else:
            groups.append(([name], value))
    return groups


def _fresh_names(taken: dict[str, Value]) -> Iterator[str]:
    return (name for number in count() if (name := f"_{variable_name(number)}") not in taken)


def _style(engine: Context, names: dict[Var, str], in_full: bool) -> Style:
    options = checks.options(engine.flags["answer_write_options"])
    depth = options.get("max_depth", 0)
    return Style(
        quoted=options.get("quoted") == "true",
        numbervars=True,
        spacing=options.get("spacing") == "next_argument",
        max_depth=0 if in_full or type(depth) is not int else depth,
        names=names,
        portray=options.get("portray") == "true",
    )


def _plain(engine: Context, qualified: Value) -> Value:
    """A goal without the module names that the user would not have to type."""
    module, goal = checks.unqualified(qualified)
    if type(goal) is not Term:
        return qualified
    arguments = (a.args[1] if is_term(a, ":", 2) and a.args[0] == "user" else a for a in goal.args)
    goal = Term(goal.name, *arguments)
    visible = engine.database.predicate("user", goal.name, len(goal.args))
    meant = engine.database.predicate(module, goal.name, len(goal.args))
    is_same = visible is not None and meant is not None and visible.module == meant.module
    return goal if is_same or module == "user" else Term(":", module, goal)
