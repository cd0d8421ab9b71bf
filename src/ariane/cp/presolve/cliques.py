"""Finds one constraint on many variables where the model has one on each pair of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest

from ariane.cp.flat.model import AT_MOST, EQUAL, NOT_EQUAL, STRENGTHS
from ariane.cp.presolve.rows import Row
from ariane.cp.presolve.workspace import Workspace

_MOST_STEPS = 1_500_000  # each is one element in an operation on sets
_STEPS_OF_A_CALL = 20
_LONGEST_TO_GROW = 100
# Variables in a clique, for it to become an all_different. With values to spare, that only saves
# clauses.
_FEWEST_IF_TIGHT, _FEWEST_IF_LOOSE = 4, 10
_MOST_VALUES = 256  # beyond that, the engine learns more from the pairs


def maximal_cliques(groups: Sequence[Sequence[int]]) -> Iterator[tuple[list[int], list[int]]]:
    """Extend the given cliques to maximal ones. Yields each with the groups that it covers.

    They grow greedily, from the largest group that is not yet covered, until the steps run out.
    """
    steps = _MOST_STEPS
    neighbours: dict[int, set[int]] = defaultdict(set)
    holders: dict[int, set[int]] = defaultdict(set)  # the groups, by their first member
    for i, group in enumerate(groups):
        if len(group) <= _LONGEST_TO_GROW and steps > _MOST_STEPS // 2:
            steps -= len(group) ** 2
            holders[group[0]].add(i)
            for x in group:
                neighbours[x].update(group)
    for i in sorted(range(len(groups)), key=lambda i: -len(groups[i])):
        clique = list(groups[i])
        if steps < 0:
            return
        if i not in holders[clique[0]]:
            continue
        around = sorted(map(neighbours.__getitem__, clique), key=len)
        steps -= _STEPS_OF_A_CALL + len(around[0]) * len(clique)
        common = set.intersection(*around).difference(clique)
        while common:
            steps -= (_STEPS_OF_A_CALL + len(common)) * min(len(common), _STEPS_OF_A_CALL)
            tried = nsmallest(_STEPS_OF_A_CALL, common)
            best = max(tried, key=lambda x: len(common & neighbours[x]))
            clique.append(best)
            common &= neighbours[best]
            common.remove(best)
        if len(clique) > 2:
            members, inside = set(clique), []
            for x in clique:
                steps -= 2 * len(holders[x])
                own = [j for j in holders[x] if members.issuperset(groups[j])]
                holders[x].difference_update(own)
                inside += own
            yield clique, inside


def merge_at_most_ones(space: Workspace) -> None:
    """At-most-ones and clauses of two literals become fewer and longer at-most-ones."""
    found = {
        number: literals
        for number, row in space.budget.paced(space.rows.items())
        if row.literal is None and (literals := _at_most_one(space, row))
    }
    numbers = list(found)
    for clique, inside in space.budget.paced(maximal_cliques(list(found.values()))):
        members = [numbers[i] for i in inside]
        same = [number for number in members if len(found[number]) == len(clique)]
        spare = [n for n in members if space.rows[n].relation == AT_MOST and n not in same[:1]]
        if not same and spare:
            space.post("at_most_one", list(map(space.handle, clique)))
        for number in spare:
            space.remove(number)


def _at_most_one(space: Workspace, row: Row) -> list[int] | None:
    """The row's literals, if it is exactly an at-most-one or an exactly-one."""
    weights, low, high = row.weights, space.low, space.high
    if row.relation == NOT_EQUAL or len(weights) < 2:
        return None
    for x in weights:
        if high[x] - low[x] != 1:
            return None
    sizes = sorted(map(abs, weights.values()))
    slack = row.constant - space.least(weights)
    if sizes[-1] <= slack < sizes[0] + sizes[1]:
        return [2 * x + (weight < 0) for x, weight in weights.items()]
    if row.relation == EQUAL and sizes[0] == sizes[-1] == space.most(weights) - row.constant:
        return [2 * x + (weight > 0) for x, weight in weights.items()]
    return None


def disequalities(space: Workspace, rows: Iterable[tuple[int, Row]]) -> dict[int, list[int]]:
    """The rows that say x != y of two small variables: [x, y] by row number."""
    return {
        number: list(weights)
        for number, (weights, relation, constant, literal, _) in rows
        if relation == NOT_EQUAL and literal is None and len(weights) == 2
        if constant == 0 == sum(weights.values())
        if all(space.high[x] - space.low[x] < _MOST_VALUES for x in weights)
    }


def find_all_different(space: Workspace) -> None:
    found = disequalities(space, space.rows.items())
    numbers = list(found)
    for clique, inside in space.budget.paced(maximal_cliques(list(found.values()))):
        values = max(space.high[x] for x in clique) - min(space.low[x] for x in clique) + 1
        is_tight = 3 * len(clique) > 2 * values
        if not (_FEWEST_IF_TIGHT if is_tight else _FEWEST_IF_LOOSE) <= len(clique) <= len(inside):
            continue
        space.post("all_different", clique, STRENGTHS.index("auto" if is_tight else "value"))
        for i in inside:
            space.remove(numbers[i])
