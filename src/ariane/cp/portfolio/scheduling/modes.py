"""The ways in which one activity can run: the values of a choice, and what follows from each."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from ariane.cp.flat.model import AT_MOST, EQUAL
from ariane.cp.portfolio.scheduling.summary import CONSTANT, Linear, ModelSummary, Place, Rule

_MOST_MODES = 40
_MOST_RULES = 200  # of one root


class Case(NamedTuple):
    key: tuple[int, int] | None
    """A root, with the value that it has in this case only."""
    values: dict[int, int]
    """The values of roots, if the activity starts at 0."""
    moving: set[int]
    """The roots whose values shift with the activity's start."""

    def value(self, place: Place) -> int:
        return place[0] * self.values[place[1]] + place[2]


class CaseSplitter:
    def __init__(self, summary: ModelSummary, starts: Container[int]) -> None:
        self._summary = summary
        self._starts = starts

    def of(self, start: int, needed: list[int]) -> list[Case] | None:
        """Cases that cover all solutions. Each gives every needed root a value."""
        if not needed:
            return [self._closed(None, {}, start)]
        for choices in self._choices(needed):
            cases = [self._closed(key, values, start) for key, values in choices]
            if all(
                root in case.values and root not in case.moving for case in cases for root in needed
            ):
                return cases
        return None

    def _choices(self, needed: list[int]) -> Iterator[list[tuple[tuple[int, int], dict[int, int]]]]:
        summary = self._summary
        near = (
            root for x in needed[:4] for rule in summary.rules.get(x, ())[:8] for root in rule.roots
        )
        candidates = [root for root in dict.fromkeys([*needed, *near]) if root not in self._starts]
        for root in candidates[:_MOST_MODES]:
            if 0 < len(group := summary.groups.get(root, ())) <= _MOST_MODES:
                none = {x: -sign * offset for sign, x, offset in group}
                keys = [(x, sign * (1 - offset)) for sign, x, offset in group]
                yield [(key, none | dict([key])) for key in keys]
        for root in sorted(candidates, key=lambda x: summary.bounds(x)[1] - summary.bounds(x)[0])[
            :8
        ]:
            low, high = summary.bounds(root)
            if high - low < _MOST_MODES:
                domain = summary.model.domains[root]
                values = (v for a, b in domain for v in range(max(a, low), min(b, high) + 1))
                yield [((root, value), {root: value}) for value in values]

    def _closed(self, key: tuple[int, int] | None, values: dict[int, int], start: int) -> Case:
        case = Case(key, values | {CONSTANT: 0, start: 0}, {start} - {CONSTANT})
        pending = [*values, start]
        while pending:
            for rule in self._summary.rules.get(pending.pop(), ())[:_MOST_RULES]:
                unknown = [root for root in rule.roots if root not in case.values]
                if len(unknown) == 1 and unknown[0] not in self._starts:
                    _deduce(rule, unknown[0], case)
                    pending += unknown * (unknown[0] in case.values)
        return case


def _deduce(rule: Rule, root: int, case: Case) -> None:
    if rule.kind == "linear":
        _solve(rule.arguments, root, case)
        return
    sign, target, offset = rule.arguments[-1]
    if target != root or not case.moving.isdisjoint(rule.roots):
        return
    if rule.kind == "literal":
        weights, relation, constant, _ = rule.arguments[0]
        if root in weights:
            return
        total = sum(weight * case.values[x] for x, weight in weights.items())
        holds = (
            total <= constant if relation == AT_MOST else (total == constant) == (relation == EQUAL)
        )
        results = [int(holds)]
    else:
        index, rows, _ = rule.arguments
        results = [result for key, result in rows if index[1] != root and key == case.value(index)]
    if len(results) == 1:
        case.values[root] = sign * (results[0] - offset)


def _solve(equation: Linear, root: int, case: Case) -> None:
    weights, _, constant, condition = equation
    if condition[1] == root or condition[1] in case.moving or not case.value(condition):
        return
    if abs(own := weights[root]) != 1:
        return
    others = [(x, weight) for x, weight in weights.items() if x != root]
    pace = -own * sum(weight for x, weight in others if x in case.moving)
    if pace in (0, 1):
        case.values[root] = own * (constant - sum(weight * case.values[x] for x, weight in others))
        case.moving.update([root] * pace)
