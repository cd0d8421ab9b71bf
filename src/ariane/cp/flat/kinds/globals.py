"""The kinds of global constraints, other than those of routes and schedules."""

from collections import Counter
from collections.abc import Callable, Iterator

from ariane.cp.domains import Domain, contains
from ariane.cp.flat.kinds.declaration import Values, kind
from ariane.cp.flat.model import (
    Table,
)


@kind("handles handle handle")
def element(xs: Values, index: int, z: int) -> bool:
    return 0 <= index < len(xs) and xs[index] == z


@kind("handles int handle handle handle")
def element_2d(cells: Values, width: int, row: int, column: int, z: int) -> bool:
    return 0 <= column < width and element(cells, row * width + column, z)


def rows_of(rows: Table) -> Iterator[tuple[int, ...]]:
    return zip(*[iter(rows.cells)] * rows.arity, strict=True)


@kind("handles table")
def table(xs: Values, rows: Table) -> bool:
    return tuple(xs) in rows_of(rows)


@kind("handles ints int domain")
def automaton(xs: Values, moves: Values, start: int, accepting: Domain) -> bool:
    """`moves` holds a state, a letter and the next state, in turn."""
    triples = list(zip(moves[::3], moves[1::3], moves[2::3], strict=True))
    states = {start}
    for x in xs:
        states = {after for state, letter, after in triples if letter == x and state in states}
    return any(contains(accepting, state) for state in states)


@kind("handles int")
def all_different(xs: Values, strength: int) -> bool:
    return len(set(xs)) == len(xs)


@kind("handles domain")
def all_different_except(xs: Values, excepted: Domain) -> bool:
    return all(n == 1 or contains(excepted, x) for x, n in Counter(xs).items())


@kind("handles handle")
def n_values(xs: Values, total: int) -> bool:
    return len(set(xs)) == total


@kind("handles ints")
def precede(xs: Values, values: Values) -> bool:
    """The values differ. Each appears only after the one before it has."""
    listed = set(values)
    appearing = [x for x in dict.fromkeys(xs) if x in listed]
    return appearing == list(values[: len(appearing)])


@kind("handles int handle")
def count(xs: Values, value: int, total: int) -> bool:
    return xs.count(value) == total


@kind("handles ints handles")
def cardinality(xs: Values, values: Values, counts: Values) -> bool:
    """The values differ from each other. The xs may take others."""
    found = Counter(xs)
    return [found[value] for value in values] == list(counts)


@kind("handles handles")
def inverse(xs: Values, ys: Values) -> bool:
    return len(xs) == len(ys) and all(element(ys, x, i) for i, x in enumerate(xs))


@kind("handles handles int")
def lex_less(xs: Values, ys: Values, strict: int) -> bool:
    return list(xs) < list(ys) if strict else list(xs) <= list(ys)


@kind("handles handles ints")
def bin_packing(loads: Values, bins: Values, weights: Values) -> bool:
    """Weights are 0 or more."""
    filled = Counter[int]()
    for place, weight in zip(bins, weights, strict=True):
        filled[place] += weight
    inside = all(0 <= place < len(loads) for place in bins)
    return inside and all(filled[place] == load for place, load in enumerate(loads))


@kind("handles test handle")
def predicate(xs: Values, test: Callable[[Values], bool], literal: int) -> bool:
    return test(xs) == literal
