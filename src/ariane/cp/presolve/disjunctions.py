"""Finds machines in a model that says of each pair of tasks that one comes before the other.

The pairs may be written with "or", with implications, or with a big M. They stay, and a
`no_overlap` is added, which reasons on all the tasks at once.
"""

from collections import defaultdict
from collections.abc import Iterator

from ariane.cp.flat.model import AT_MOST
from ariane.cp.presolve.cliques import maximal_cliques
from ariane.cp.presolve.rows import Row
from ariane.cp.presolve.workspace import Workspace

_FEWEST_TASKS = 4
_LATEST_END = 2**56


def find_no_overlap(space: Workspace) -> None:
    gaps = _gaps(space)
    machines: dict[int, set[int]] = defaultdict(set)
    for machine, (tasks, _) in enumerate(space.of_kind("no_overlap")):
        for x in space.roots(space.model.intervals[task].start for task in tasks):
            machines[x].add(machine)
    pairs = [(x, y) for x, y in gaps if x < y and machines[x].isdisjoint(machines[y])]
    b = space.builder
    for starts, inside in space.budget.paced(maximal_cliques(pairs)):
        # A clique that mostly repeats earlier ones would cost more than it prunes.
        if len(starts) >= _FEWEST_TASKS and 3 * len(inside) >= len(starts) * (len(starts) - 1):
            sizes = [min(gaps[x, y] for y in starts if y != x) for x in starts]
            tasks = [
                b.interval(x, space.constant(size), presence=space.constant(1))
                for x, size in zip(starts, sizes, strict=True)
            ]
            space.post("no_overlap", tasks, [])


def _gaps(space: Workspace) -> dict[tuple[int, int], int]:
    """For each disjunctive pair: the least time from x to y, if x comes first."""
    orders: dict[int, dict[tuple[int, int], int]] = defaultdict(dict)
    for row in space.budget.paced(space.rows.values()):
        if row.relation == AT_MOST and len(row.weights) == 2 + (row.literal is None):
            for literal, x, y, gap in _conditional_orders(space, row):
                if gap > 0 and gap + max(space.high[x], -space.low[x]) < _LATEST_END:
                    orders[literal][x, y] = max(gap, orders[literal].get((x, y), 0))
    if not orders:
        return {}
    choices = [[literal, literal ^ 1] for literal in orders if literal & 1]
    short = (row for row in space.rows.values() if len(row.weights) == 2)
    choices += filter(None, map(space.clause, short))
    gaps: dict[tuple[int, int], int] = {}
    for first, second in space.budget.paced(choices):
        if first in orders and second in orders:
            for (x, y), gap in orders[first].items():
                if (back := orders[second].get((y, x))) is not None:
                    gaps[x, y], gaps[y, x] = gap, back
    return gaps


def _conditional_orders(space: Workspace, row: Row) -> Iterator[tuple[int, int, int, int]]:
    """Yields (literal, x, y, gap) for each x + gap <= y that a literal of the row implies."""
    weights, _, constant, literal, iff = row
    if literal is None:
        flags = [x for x in weights if space.is_binary(x)]
        if len(flags) != 1:
            return
        weights = dict(weights)
        big = weights.pop(flags[0])
        constant -= space.most({flags[0]: big})
        literal = 2 * flags[0] + (big < 0)
    (x, a), (y, b) = weights.items()
    if a + b == 0:
        x, y = (x, y) if a > 0 else (y, x)
        gap = -(constant // abs(a))
        yield literal, x, y, gap
        if iff:
            yield literal ^ 1, y, x, 1 - gap
