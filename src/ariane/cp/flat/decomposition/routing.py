"""Decompositions of tours and routes."""

from collections.abc import Sequence

from ariane.cp.flat.builder import Builder
from ariane.cp.flat.decomposition.rules import Handles, decomposition, equals, ones, within
from ariane.cp.flat.kinds.routing import amount_of
from ariane.cp.flat.model import (
    AT_MOST,
    EQUAL,
    FREELY,
    NEVER,
)


@decomposition
def _circuit(b: Builder, successors: Handles) -> None:
    """Each place but the first has its rank in the tour (Miller, Tucker and Zemlin)."""
    places = len(successors)
    ranks = [b.helper(1, places - 1) if i else b.constant(0) for i in range(places)]
    b.post("all_different", successors, 0)
    for i, x in enumerate(successors):
        for j in within(b, x, places):
            b.tick()
            step = 1 if j else 1 - places
            b.post("linear", [1, ranks[j], -1, ranks[i]], EQUAL, step, enforcement=equals(b, x, j))


@decomposition
def _subcircuit(b: Builder, successors: Handles) -> None:
    """Ranks count from the lowest place that is visited."""
    ranks = [b.helper(0, len(successors) - 1) for _ in successors]
    leaders, none_yet = [], b.constant(1)
    b.post("all_different", successors, 0)
    for i, x in enumerate(successors):
        leaders.append(b.all_of([none_yet, b.negation(equals(b, x, i))]))
        none_yet = b.all_of([none_yet, equals(b, x, i)])
        b.post(
            "linear", [1, ranks[i]], EQUAL, 0, enforcement=b.any_of([leaders[i], equals(b, x, i)])
        )
    for i, x in enumerate(successors):
        for j in within(b, x, len(successors)):
            b.tick()
            if j != i:
                onwards = b.all_of([equals(b, x, j), b.negation(leaders[j])])
                b.post("linear", [1, ranks[j], -1, ranks[i]], EQUAL, 1, enforcement=onwards)


@decomposition
def _routes(b: Builder, successors: Handles, firsts: Handles, vehicles: int) -> None:
    """Counting the stops along each route leaves no loop that avoids the depot."""
    places = len(successors)
    b.post("linear", ones(firsts), AT_MOST, vehicles)
    for j in range(1, places):
        b.budget.check()
        b.post("exactly_one", [firsts[j], *(equals(b, x, j) for x in successors[1:])])
    ranks = [b.helper(0, places) for _ in successors]
    b.post("accumulate", successors, firsts, ranks, [1] * places, [0] * places, places, NEVER)


@decomposition
def _accumulate(
    b: Builder,
    successors: Handles,
    firsts: Handles,
    values: Handles,
    amounts: Sequence[int],
    opens: Sequence[int],
    limit: int,
    waiting: int,
) -> None:
    def follow(i: int, j: int, driven: int) -> None:
        amount, gap = amount_of(amounts, len(opens), i, j), [1, values[i], -1, values[j]]
        if j == i:
            b.post("linear", [1, values[i]], EQUAL, opens[i], enforcement=driven)
        elif j == 0:
            b.post("linear", [1, values[i]], AT_MOST, limit - amount, enforcement=driven)
        else:
            b.post(
                "linear", gap, EQUAL if waiting == NEVER else AT_MOST, -amount, enforcement=driven
            )
            if waiting not in (NEVER, FREELY):
                late = b.all_of([driven, b.holds([-1, values[j]], AT_MOST, -opens[j] - 1)])
                b.post("linear", gap, EQUAL, -amount, enforcement=late)

    b.post("linear", [1, values[0]], EQUAL, opens[0])
    for i in range(1, len(values)):
        if waiting != NEVER:
            b.post("linear", [-1, values[i]], AT_MOST, -opens[i])
        follow(0, i, firsts[i])
        for j in within(b, successors[i], len(values)):
            b.tick()
            follow(i, j, equals(b, successors[i], j))


@decomposition
def _vehicles(
    b: Builder, successors: Handles, firsts: Handles, labels: Handles, fleet: int
) -> None:
    starts = []
    for i, (x, label) in enumerate(zip(successors, labels, strict=True)):
        b.budget.check()
        b.post("member", label, ((-1, fleet - 1),))
        b.post("equal", equals(b, x, i), equals(b, label, -1))
        b.post("element", [label, *labels[1:]], x, label)
        starts.append(b.helper(-2, fleet - 1))
        b.post("element", [b.constant(-2), label], firsts[i], starts[i])
    b.post("cardinality", starts, list(range(-1, fleet)), [b.boolean() for _ in range(-1, fleet)])
