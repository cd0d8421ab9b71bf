"""Removes what the model says twice. These passes keep every solution."""

from collections import defaultdict
from collections.abc import Hashable
from math import gcd

from ariane.cp.flat.model import AT_MOST, EQUAL, NOT_EQUAL
from ariane.cp.presolve.workspace import Infeasible, Workspace

_MOST_COMPARISONS = 300_000


def merge_equal_conditions(space: Workspace) -> None:
    """Two literals of one condition are equal. The engine merges those on a single variable."""
    known: dict[Hashable, int] = {}
    long = [(n, row) for n, row in space.rows.items() if row.iff and len(row.weights) > 1]
    for number, row in space.budget.paced(long):
        if row.relation == NOT_EQUAL or (
            row.relation == AT_MOST and row.weights[min(row.weights)] < 0
        ):
            row = row.negation()
        assert row.literal is not None
        key = row.relation, row.constant, frozenset(row.weights.items())
        if key in known:
            space.remove(number)
            space.post("equal", space.handle(known[key]), space.handle(row.literal))
        else:
            known[key] = row.literal


def remove_subsumed_clauses(space: Workspace) -> None:
    """A clause that has all the literals of a shorter one says nothing more."""
    rows = space.budget.paced(space.rows.items())
    clauses = {n: frozenset(own) for n, row in rows if (own := space.clause(row))}
    holders = defaultdict(list)
    for number, literals in clauses.items():
        for literal in literals if len(literals) > 2 else ():
            holders[literal].append(number)
    comparisons = _MOST_COMPARISONS
    for literals in space.budget.paced(clauses.values() if holders else ()):
        others = min(map(holders.__getitem__, literals), key=len)
        if (comparisons := comparisons - len(others)) < 0:
            return
        for number in others:
            if literals < clauses[number] and number in space.rows:
                space.remove(number)


def merge_parallel_rows(space: Workspace) -> None:
    """Of the rows on one sum, or on multiples of it, only the tightest are kept."""
    alike: dict[frozenset[int], list[int]] = defaultdict(list)
    for number, (weights, relation, _, literal, _) in space.budget.paced(space.rows.items()):
        if literal is None and relation != NOT_EQUAL and weights:
            alike[frozenset(weights)].append(number)
    for numbers in space.budget.paced(alike.values()):
        if len(numbers) > 1:
            parallel = defaultdict(list)
            for number in numbers:
                terms = sorted(space.rows[number].weights.items())
                factor = gcd(*(weight for _, weight in terms)) * (1 if terms[0][1] > 0 else -1)
                parallel[tuple(weight // factor for _, weight in terms)].append((number, factor))
            for rows in parallel.values():
                _keep_tightest(space, rows)


def _keep_tightest(space: Workspace, rows: list[tuple[int, int]]) -> None:
    """Keep the tightest row on each side. Each comes with its factor on the common sum."""
    limits: dict[int, list[tuple[int, bool, int]]] = {1: [], -1: []}  # on the sum, on its opposite
    for number, factor in rows:
        row, side = space.rows[number], 1 if factor > 0 else -1
        limits[side].append((row.constant // abs(factor), row.relation != EQUAL, number))
        if row.relation == EQUAL:
            limits[-side].append((-row.constant // abs(factor), False, number))
    tightest = [min(side) for side in limits.values() if side]
    if len(tightest) == 2 and tightest[0][0] + tightest[1][0] < 0:
        raise Infeasible
    for number, _ in rows:
        if all(number != kept for _, _, kept in tightest):
            space.remove(number)
