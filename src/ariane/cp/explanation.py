"""Why a model has no solution: a minimal set of its groups that is enough to rule all out."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from ariane.base import Budget, InputError, Stats, Stopped
from ariane.base.errors import MisuseError, printable
from ariane.cp.expressions import is_collection
from ariane.cp.statement import Added, Group, Statement, Wish, group_of
from ariane.cp.wishes import check_price, goal, total

Refuter: TypeAlias = Callable[[Sequence[int]], Container[int] | None]
"""Takes group numbers, and returns a subset that cannot all hold, or None if they all can."""


class Explanation(list[Group]):
    """Groups that contradict each other. Without any one of them, the rest can hold.

    It is empty when the model has a solution. If a limit came first, `reason` names it: the groups
    still cannot all hold, but some might be spared.
    """

    stats: Stats
    reason: str | None = None
    _remark = ""

    def __str__(self) -> str:
        if not self:
            return "The model has a solution."
        title = "This cannot hold" if len(self) == 1 else "These cannot all hold"
        spared = " (a limit came first, so fewer might do)" * (self.reason is not None)
        return printable("\n  ".join([f"{title}{self._remark}{spared}:", *map(str, self)]))


def explain(statement: Statement, among: Any, budget: Budget) -> Explanation:
    from ariane.cp.cores import Cores

    groups, explanation = statement.groups, Explanation()
    everything = list(range(len(groups)))
    named = everything if among is None else _numbers_of(groups, among)
    others = sorted(set(everything).difference(named))
    conflict: list[int] | None = None
    try:
        with budget:
            for conflict in _shrinking(named, Cores(statement, named, others, budget)):
                explanation._remark = ", beside the rest of the model" * bool(others)
                if not conflict:
                    break
            if conflict == []:
                conflict, explanation._remark = others, ", even without those named"
                for conflict in _shrinking(others, Cores(statement, others, [], budget)):  # noqa: B007
                    pass
    except Stopped as stop:
        if conflict is None:
            raise
        explanation.reason = stop.reason
    explanation += (group_of(groups[number]) for number in conflict or ())
    explanation.stats = budget.stats
    return explanation


def _shrinking(numbers: list[int], refute: Refuter) -> Iterator[list[int]]:
    """Smaller and smaller conflicts, the last of them minimal; none if there is a solution.

    It leaves out a run of groups at a time, the later ones first. The runs grow while they can be
    spared, so that k groups among n take about k log n searches even if no core is of any help.
    """
    if (core := refute(numbers)) is None:
        return
    candidates = [number for number in numbers if number in core]
    needed: list[int] = []
    length = len(candidates) // 2 if len(candidates) == len(numbers) else 1
    yield candidates.copy()
    while candidates:
        length = max(1, min(length, len(candidates) // 2))
        rest = candidates[:-length]
        if (core := refute(rest + needed)) is not None:
            candidates, length = [number for number in rest if number in core], 2 * length
            yield candidates + needed
        elif length > 1:
            length //= 2
        else:
            needed.insert(0, candidates.pop())


def relaxed(statement: Statement, among: Any, may_go: Sequence[int]) -> Statement:
    """With wishes in place of the groups `among`, or else of those that `may_go`."""
    groups = statement.groups
    prices = dict(among.items()) if hasattr(among, "items") else {}
    for value in prices.values():
        check_price(value, "cost")
    chosen = may_go if among is None else _numbers_of(groups, prices or among)
    wishes = [Wish(groups[number], prices.get(groups[number][1], 1)) for number in chosen]
    soft = set(chosen)
    kept = [added for number, added in enumerate(groups) if number not in soft]
    aim = goal(total(wishes, statement.owner), 1)
    return replace(statement, groups=kept, wishes=wishes, goals=(aim,)).aiming_at(aim)


def _numbers_of(groups: Sequence[Added], among: Any) -> list[int]:
    if not isinstance(among, str | Mapping) and not is_collection(among):
        raise MisuseError(f"among is a list of the names that were given to m.add, not {among!r}")
    names = [among] if isinstance(among, str) else list(among)
    known = dict.fromkeys(added[1] for added in groups if added[1] is not None)
    for name in names:
        if not isinstance(name, str) or name not in known:
            raise InputError(f"among: no group is named {name!r}; {_hint(name, list(known))}")
    wanted = set(names)
    return [number for number, added in enumerate(groups) if added[1] in wanted]


def _hint(name: object, known: list[str]) -> str:
    from difflib import get_close_matches

    if close := get_close_matches(str(name), map(str, known), n=1):
        return f"did you mean {close[0]!r}?"
    if not known:
        return 'name one, as in m.add(x < y, name="order")'
    return f"the names are {', '.join(map(repr, known[:8]))}{', …' * (len(known) > 8)}"
