"""The kinds of tours and routes."""

from itertools import accumulate

from ariane.cp.flat.kinds.declaration import Values, kind
from ariane.cp.flat.model import (
    FREELY,
    NEVER,
)


@kind("handles")
def circuit(successors: Values) -> bool:
    if sorted(successors) != list(range(len(successors))):
        return False
    return len(set(accumulate(successors, lambda at, _: successors[at]))) == len(successors)


@kind("handles")
def subcircuit(successors: Values) -> bool:
    """A position that is its own successor is skipped."""
    if sorted(successors) != list(range(len(successors))):
        return False
    visited = [x for i, x in enumerate(successors) if x != i]
    return len(set(accumulate(visited, lambda at, _: successors[at]))) == len(visited)


@kind("handles handles int")
def routes(successors: Values, firsts: Values, vehicles: int) -> bool:
    """Place 0 is the depot, whose own successor and literal are 0. `firsts` are its arcs."""
    stops = [i for i in range(1, len(successors)) if successors[i] != i]
    reached = [i for i in stops if firsts[i]]
    for at in reached:
        if not 0 <= successors[at] < len(successors) or len(reached) > len(stops):
            return False
        reached += [successors[at]] if successors[at] else []
    return sorted(reached) == stops and sum(firsts[i] for i in stops) == sum(firsts) <= vehicles


def _arcs(successors: Values, firsts: Values) -> list[tuple[int, int]]:
    return [(0, j) for j, first in enumerate(firsts) if first] + list(enumerate(successors))[1:]


def amount_of(amounts: Values, places: int, i: int, j: int) -> int:
    """`amounts` go by the place reached, or by arc and row by row."""
    return amounts[j if len(amounts) == places else i * places + j]


@kind("handles handles handles ints ints int int")
def accumulate_(
    successors: Values,
    firsts: Values,
    values: Values,
    amounts: Values,
    opens: Values,
    limit: int,
    waiting: int,
) -> bool:
    """Values grow along the arcs of `routes`, and `limit` holds on coming back to the depot.

    The depot, and a place that is skipped, have the value of their opening.
    """

    def follows(i: int, j: int) -> bool:
        reached = values[i] + amount_of(amounts, len(opens), i, j)
        if j in (0, i):
            return values[i] == opens[i] if j else reached <= limit
        least = reached if waiting == NEVER else max(reached, opens[j])
        return values[j] >= least if waiting == FREELY else values[j] == least

    is_open = waiting == NEVER or all(x >= low for x, low in zip(values, opens, strict=True))
    arcs = _arcs(successors, firsts)
    return (
        values[0] == opens[0]
        and is_open
        and all(0 <= j < len(values) and follows(i, j) for i, j in arcs)
    )


@kind("handles handles handles int")
def vehicles(successors: Values, firsts: Values, labels: Values, fleet: int) -> bool:
    """Each route has a label of its own, below `fleet`. The depot and skipped places have -1."""
    starts = [label for label, first in zip(labels, firsts, strict=True) if first]
    return len(set(starts)) == len(starts) and all(
        labels[i] == -1
        if j == i
        else 0 <= j < len(labels) and 0 <= labels[i] == labels[j or i] < fleet
        for i, j in enumerate(successors)
    )
