"""Posts the global constraints that must hold, given the handles of their arguments."""

import math
from array import array
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import blake2b
from itertools import chain, product
from typing import Any

from ariane.cp.constraints import Automaton, Packing, Test, parts
from ariane.cp.domains import LARGEST, Domain, domain_of, intersection, members
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.model import (
    AT_MOST,
    EQUAL,
    STRENGTHS,
)

_SMALL_PREDICATE = 10_000
_TINY_PREDICATE = 256
_MOST_TABULATED = 2_000_000  # calls in one model, after which only tiny predicates are tabulated


def _table(b: Builder, rows: dict[tuple[int, ...], None], xs: list[int]) -> None:
    if not xs:
        b.clause([b.constant(len(rows))])
        return
    cells = array("q")
    digest = blake2b()  # equal tables are prepared once
    for batch in b.batches(rows, len(xs)):
        part = list(chain.from_iterable(batch))
        if max(-min(part), max(part)) > LARGEST:  # no variable can match such a row
            if not all(map(b.fits, xs)):
                raise OverflowError
            part = [cell for row in batch if max(map(abs, row)) <= LARGEST for cell in row]
        packed = array("q", part)
        digest.update(packed)
        cells += packed
    b.post("table", xs, b.once(("table", len(xs), digest.digest()), lambda: b.rows(len(xs), cells)))


def table_literal(b: Builder, rows: dict[tuple[int, ...], None], xs: list[int]) -> int:
    """The literal of a table that stands inside logic: some row matches in every column."""
    equal = cache(lambda x, value: b.holds([1, x], EQUAL, value))
    matches = []
    for row in rows:
        b.tick()
        matches.append(b.all_of(list(map(equal, xs, row))))
    return b.any_of(matches)


def _cardinality(b: Builder, values: Sequence[int], args: list[int]) -> None:
    split = len(args) - len(values)
    _check_sizes(values)
    b.post("cardinality", args[:split], list(values), args[split:])


def _all_different_except(b: Builder, excepted: Domain, xs: list[int]) -> None:
    held = intersection(excepted, ((-LARGEST, LARGEST),))
    if held != excepted and not all(map(b.fits, xs)):
        raise OverflowError
    b.post("all_different_except", xs, held)


def _precede(b: Builder, values: Sequence[int], xs: list[int]) -> None:
    _check_sizes(values)
    b.post("precede", xs, list(values))


def _bin_packing(b: Builder, data: Packing, args: list[int]) -> None:
    sizes, limits = data
    totals, possible = iter(args[len(sizes) :]), ((0, sum(sizes)),)
    loads = [next(totals) if x is None else b.variable(intersection(x, possible)) for x in limits]
    b.post("bin_packing", loads, args[: len(sizes)], list(sizes))


def post_regular(b: Builder, automaton: Automaton, xs: list[int]) -> None:
    cells = [cell for move, target in automaton.moves.items() for cell in (*move, target)]
    _check_sizes(cells)
    b.post("automaton", xs, cells, 0, domain_of(automaton.accepting))


def _check_sizes(numbers: Sequence[int]) -> None:
    if max(map(abs, numbers), default=0) > LARGEST:
        raise OverflowError


def _no_overlap(b: Builder, _: None, args: list[int]) -> None:
    b.post("no_overlap", list(map(b.interval, *parts(args, 2))), [])


def _cumulative(b: Builder, _: None, args: list[int]) -> None:
    starts, durations, demands = parts(args[:-1], 3)
    b.post("cumulative", list(map(b.interval, starts, durations)), demands, args[-1])


def post_predicate(b: Builder, test: Test, xs: list[int], literal: int | None = None) -> None:
    """Tabulated over the present domains when they are small, and otherwise forward-checked."""
    size = math.prod(map(b.size, xs))
    if not xs or size > (_SMALL_PREDICATE if b.tabulated < _MOST_TABULATED else _TINY_PREDICATE):
        b.post("predicate", xs, test, b.constant(1) if literal is None else literal)
        return
    domains = tuple(tuple(b.domain(x)) for x in xs)

    def tabulated() -> int:
        b.tabulated += size
        cells: list[int] = []
        for values in product(*map(members, domains)):
            b.budget.check()
            if literal is not None:
                cells += *values, int(test(values))
            elif test(values):
                cells += values
        return b.rows(len(xs) + (literal is not None), cells)

    plain = test.decoders is None and test.layout is None
    key = ("predicate", id(test.function if plain else test), domains, literal is None)
    b.post("table", xs if literal is None else [*xs, literal], b.once(key, tabulated))


def _vehicles(b: Builder, data: tuple[int, bool], args: list[int]) -> None:
    """With `in_order`, no label is more than one above all those before it."""
    fleet, in_order = data
    successors, firsts, labels = parts(args, 3)
    b.post("vehicles", successors, firsts, labels, fleet)
    highest = labels[0]
    for label in labels[1:] if in_order else ():
        b.linear([1, label, -1, highest], AT_MOST, 1)
        before, highest = highest, b.helper(-1, fleet - 1)
        b.post("maximum", [before, label], highest)


GLOBALS: dict[str, Callable[[Builder, Any, list[int]], None]] = {
    "all_different": lambda b, name, xs: b.post("all_different", xs, STRENGTHS.index(name)),
    "all_different_except": _all_different_except,
    "at_most_one": lambda b, _, literals: b.post("at_most_one", literals),
    "exactly_one": lambda b, _, literals: b.post("exactly_one", literals),
    "precede": _precede,
    "bin_packing": _bin_packing,
    "table": _table,
    "global_cardinality": _cardinality,
    "inverse": lambda b, _, args: b.post("inverse", *parts(args, 2)),
    "lex_less": lambda b, data, args: b.post(
        "lex_less", args[: data[0]], args[data[0] :], int(data[1])
    ),
    "circuit": lambda b, _, successors: b.post("circuit", successors),
    "subcircuit": lambda b, _, successors: b.post("subcircuit", successors),
    "routes": lambda b, vehicles, args: b.post("routes", *parts(args, 2), vehicles),
    "accumulate": lambda b, rule, args: b.post("accumulate", *parts(args, 3), *rule),
    "vehicles": _vehicles,
    "regular": post_regular,
    "no_overlap": _no_overlap,
    "cumulative": _cumulative,
    "interval_no_overlap": lambda b, setup, tasks: b.post("no_overlap", tasks, list(setup)),
    "interval_cumulative": lambda b, _, args: b.post("cumulative", *parts(args[:-1], 2), args[-1]),
    "no_overlap_2d": lambda b, _, extents: b.post("no_overlap_2d", *parts(extents, 2)),
    "alternative": lambda b, _, tasks: b.post("alternative", tasks[0], tasks[1:]),
    "predicate": post_predicate,
}
