"""Decompositions of global constraints, other than those of routes and schedules."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from ariane.cp.domains import LARGEST, Domain, contains, domain_of, members
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.decomposition.rules import Handles, decomposition, equals, ones, within
from ariane.cp.flat.kinds.globals import rows_of
from ariane.cp.flat.model import (
    AT_MOST,
    EQUAL,
    NOT_EQUAL,
)


@decomposition
def _element(b: Builder, xs: Handles, index: int, z: int) -> None:
    for i in within(b, index, len(xs)):
        b.tick()
        b.post("linear", [1, xs[i], -1, z], EQUAL, 0, enforcement=equals(b, index, i))


@decomposition
def _element_2d(b: Builder, cells: Handles, width: int, row: int, column: int, z: int) -> None:
    within(b, row, len(cells) // width)
    within(b, column, width)
    index = b.helper(0, max(len(cells) - 1, 0))
    b.post("linear", [width, row, 1, column, -1, index], EQUAL, 0)
    b.post("element", cells, index, z)


@decomposition
def _table(b: Builder, xs: Handles, number: int) -> None:
    """A literal for each row, and for each value the rows that support it."""
    supports: list[dict[int, list[int]]] = [{} for _ in xs]
    for row in dict.fromkeys(b.budget.paced(rows_of(b.model.tables[number]))):
        b.tick()
        if all(contains(b.domain(x), value) for x, value in zip(xs, row, strict=True)):
            chosen = b.all_of([equals(b, x, value) for x, value in zip(xs, row, strict=True)])
            for column, value in zip(supports, row, strict=True):
                column.setdefault(value, []).append(chosen)
    for x, column in zip(xs, supports, strict=True):
        b.post("member", x, domain_of(column))
        for value, rows in column.items():
            b.post("clause", [b.negation(equals(b, x, value)), *rows])


@decomposition
def _automaton(b: Builder, xs: Handles, moves: Handles, start: int, accepting: Domain) -> None:
    """A chain of tables, one per step, which is domain consistent."""
    rows, states = b.rows(3, moves), domain_of([start, *moves[2::3]])
    state = b.constant(start)
    for x in xs:
        b.tick()
        before, state = state, b.variable(states)
        b.post("table", [before, x, state], rows)
    b.post("member", state, accepting)


@decomposition
def _all_different(b: Builder, xs: Handles, strength: int) -> None:
    for x, y in combinations(xs, 2):
        b.tick()
        b.post("linear", [1, x, -1, y], NOT_EQUAL, 0)


def _literals_by_value(b: Builder, xs: Handles, excepted: Domain = ()) -> list[list[int]] | None:
    """For each value, the literals of the xs that take it; None if pairs of xs are fewer."""
    if sum(map(b.size, xs)) > len(xs) * (len(xs) + 32):
        return None
    by_value: dict[int, list[int]] = {}
    for x in xs:
        for value in members(b.domain(x)):
            b.tick()
            if not contains(excepted, value):
                by_value.setdefault(value, []).append(equals(b, x, value))
    return list(by_value.values())


@decomposition
def _all_different_except(b: Builder, xs: Handles, excepted: Domain) -> None:
    """Among wide domains, each x has a value of its own in place of the excepted ones."""
    if (by_value := _literals_by_value(b, xs, excepted)) is not None:
        for literals in by_value:
            b.post("at_most_one", literals)
        return
    spared = [b.is_in(x, excepted) for x in xs]
    top = max(b.bounds(x)[1] for x in xs)
    if top + len(xs) > LARGEST:
        for (x, free), (y, _) in combinations(zip(xs, spared, strict=True), 2):
            b.tick()
            b.post("linear", [1, x, -1, y], NOT_EQUAL, 0, enforcement=b.negation(free))
        return
    ys = []
    for own, (x, free) in enumerate(zip(xs, spared, strict=True), top + 1):
        b.tick()
        ys.append(b.helper(b.bounds(x)[0], own))
        b.post("element", [x, b.constant(own)], free, ys[-1])
    b.post("all_different", ys, 0)


@decomposition
def _n_values(b: Builder, xs: Handles, total: int) -> None:
    """Count the values used or, among wide domains, the xs that differ from all before them."""
    if (by_value := _literals_by_value(b, xs)) is not None:
        news = list(map(b.any_of, by_value))
    else:
        news = [
            b.all_of([b.holds([1, x, -1, y], NOT_EQUAL, 0) for y in b.budget.paced(xs[:i])])
            for i, x in enumerate(xs)
        ]
    b.post("linear", [*ones(news), -1, total], EQUAL, 0)


@decomposition
def _precede(b: Builder, xs: Handles, values: Sequence[int]) -> None:
    for first, second in pairwise(values):
        seen = b.constant(0)
        for x in xs:
            b.tick()
            b.post("clause", [b.negation(equals(b, x, second)), seen])
            seen = b.any_of([seen, equals(b, x, first)])


@decomposition
def _count(b: Builder, xs: Handles, value: int, total: int) -> None:
    b.post("linear", [*ones([equals(b, x, value) for x in xs]), -1, total], EQUAL, 0)


@decomposition
def _cardinality(b: Builder, xs: Handles, values: Sequence[int], counts: Handles) -> None:
    for value, total in zip(values, counts, strict=True):
        b.post("count", xs, value, total)


@decomposition
def _inverse(b: Builder, xs: Handles, ys: Handles) -> None:
    if len(xs) != len(ys):
        b.post("clause", [])
        return
    pairs = [(i, j) for i, x in enumerate(xs) for j in within(b, x, len(ys))]
    pairs += [(i, j) for j, y in enumerate(ys) for i in within(b, y, len(xs))]
    for i, j in dict.fromkeys(pairs):
        b.tick()
        b.post("equal", equals(b, xs[i], j), equals(b, ys[j], i))


@decomposition
def _lex_less(b: Builder, xs: Handles, ys: Handles, strict: int) -> None:
    tied = b.constant(1)
    for x, y in zip(xs, ys, strict=False):
        b.tick()
        b.post("linear", [1, x, -1, y], AT_MOST, 0, enforcement=tied)
        tied = b.all_of([tied, b.holds([1, y, -1, x], AT_MOST, 0)])
    if len(xs) > len(ys) or (strict and len(xs) == len(ys)):
        b.post("clause", [b.negation(tied)])


@decomposition
def _bin_packing(b: Builder, loads: Handles, bins: Handles, weights: Sequence[int]) -> None:
    contents: list[list[int]] = [[-1, load] for load in loads]
    for x, weight in zip(bins, weights, strict=True):
        for place in within(b, x, len(loads)):
            b.tick()
            contents[place] += weight, equals(b, x, place)
    for terms in contents:
        b.post("linear", terms, EQUAL, 0)
    b.post("linear", ones(loads), EQUAL, sum(weights))
