"""Fixes variables at values that some optimal solution has. These passes drop solutions."""

from collections import defaultdict

from ariane.cp.presolve.locks import Locks
from ariane.cp.presolve.workspace import Workspace


def fix_duals(space: Workspace, locks: Locks) -> None:
    """Dual fixing: a variable with no lock in one direction is fixed at that bound.

    An integer moves away from 0 only to lower the cost, so a free task is not put off to the end.
    """
    defined = {root for _, root, _ in locks.definitions}
    counts = locks.counts
    for move in [move for move, count in enumerate(counts) if not count and counts[move ^ 1]]:
        root, value = space.assignment_of(move)
        is_modest = space.is_binary(root) or abs(value) <= abs(space.assignment_of(move ^ 1)[1])
        if root not in defined and (is_modest or root in locks.costs):
            space.fix(root, value)


def fix_dominated_columns(space: Workspace, locks: Locks) -> None:
    """A literal is false if others, at no more cost, satisfy its clauses (Beasley, 1987)."""
    prices = _prices(space, locks)
    covers: dict[int, set[int]] = defaultdict(set)
    offers: dict[int, list[int]] = {}  # by clause, the cheapest first
    for number, row in space.budget.paced(space.rows.items() if prices else ()):
        if literals := space.clause(row):
            offers[number] = sorted(filter(prices.get, literals), key=prices.__getitem__)
            for literal in literals:
                covers[literal].add(number)

    def replacements(literal: int) -> list[int] | None:
        allowance, uncovered, chosen = prices[literal], covers[literal], []
        while uncovered:
            others = (x for x in offers[min(uncovered)] if x != literal and x in prices)
            if (cheapest := next(others, None)) is None or prices[cheapest] > allowance:
                return None
            chosen.append(cheapest)
            allowance -= prices[cheapest]
            uncovered = uncovered - covers[cheapest]
        return chosen

    for literal in space.budget.paced(sorted(prices, key=prices.__getitem__)[::-1]):
        if locks.counts[literal ^ 1] == len(covers[literal]) and (others := replacements(literal)):
            del prices[literal]
            space.fix(*space.assignment_of(literal ^ 1), map(space.assignment_of, others))


def _prices(space: Workspace, locks: Locks) -> dict[int, int]:
    """The literals that only the longest sum of costs locks, with their weights in it."""
    sums = [(space.rows[n].weights, x, move) for n, x, move in locks.definitions if n in locks.sums]
    if not sums:
        return {}
    weights, total, move = max(sums, key=lambda entry: len(entry[0]))
    sign = -weights[total] if move & 1 else weights[total]
    defined = {root for _, root, _ in locks.definitions}
    return {
        literal: abs(weight)
        for x, weight in weights.items()
        if locks.counts[literal := 2 * x + (sign * weight < 0)] == 1
        if space.is_binary(x) and x not in defined
    }
