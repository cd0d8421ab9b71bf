"""The global constraints that the library in mznlib/ declares."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from ariane.base import InputError
from ariane.cp.domains import Domain
from ariane.cp.flat.builder import Builder
from ariane.cp.flatzinc.primitives import shifted
from ariane.cp.flatzinc.registry import Phase, predicate, same_length

_global = partial(predicate, phase=Phase.GLOBAL)


def _positions(b: Builder, xs: Sequence[int], first: int) -> list[int]:
    return [shifted(b, x, first) for x in xs]


@_global("ariane_all_different(var int[])", graded=True)
def _all_different(b: Builder, xs: list[int], strength: int) -> None:
    b.post("all_different", xs, strength)


@_global("ariane_all_different_except(var int[], set)")
def _all_different_except(b: Builder, xs: list[int], excepted: Domain) -> None:
    b.post("all_different_except", xs, excepted)


@_global("ariane_n_values(var int[], var int)")
def _n_values(b: Builder, xs: list[int], total: int) -> None:
    b.post("n_values", xs, total)


@_global("ariane_precede(var int[], int[])")
def _precede(b: Builder, xs: list[int], values: list[int]) -> None:
    if len(set(values)) == len(values):
        b.post("precede", xs, values)
        return
    for first, second in pairwise(values):
        if first != second:
            b.post("precede", xs, [first, second])
        else:
            b.post("count", xs, first, b.constant(0))


@_global("ariane_table(var int[], int[])")
def _table(b: Builder, xs: list[int], cells: list[int]) -> None:
    if not xs or len(cells) % len(xs):
        raise InputError(f"{len(cells)} cells do not make rows of {len(xs)}")
    # An array that many calls share is hashed once. Holding it stops its id from being reused.
    _, rows = b.once(
        ("table", len(xs), id(cells)),
        lambda: (cells, b.once(("table", len(xs), tuple(cells)), lambda: b.rows(len(xs), cells))),
    )
    b.post("table", xs, rows)
    b.budget.check()


@_global("ariane_automaton(var int[], int[], int, set)")
def _automaton(b: Builder, xs: list[int], moves: list[int], start: int, accepting: Domain) -> None:
    if len(moves) % 3:
        raise InputError("each move is three numbers: a state, a symbol and the next state")
    b.post("automaton", xs, moves, start, accepting)


@_global("ariane_circuit(var int[], int)")
def _circuit(b: Builder, successors: list[int], first: int) -> None:
    b.post("circuit", _positions(b, successors, first))


@_global("ariane_subcircuit(var int[], int)")
def _subcircuit(b: Builder, successors: list[int], first: int) -> None:
    b.post("subcircuit", _positions(b, successors, first))


@_global("ariane_inverse(var int[], int, var int[], int)")
def _inverse(b: Builder, xs: list[int], first_x: int, ys: list[int], first_y: int) -> None:
    b.post("inverse", _positions(b, xs, first_y), _positions(b, ys, first_x))


@_global("ariane_lex_less(var int[], var int[], bool)")
def _lex_less(b: Builder, xs: list[int], ys: list[int], strict: int) -> None:
    b.post("lex_less", xs, ys, strict)


@_global("ariane_count(var int[], int, var int)")
def _count(b: Builder, xs: list[int], value: int, total: int) -> None:
    b.post("count", xs, value, total)


@_global("ariane_cardinality(var int[], int[], var int[])")
def _cardinality(b: Builder, xs: list[int], values: list[int], counts: list[int]) -> None:
    same_length(values, counts)
    distinct: dict[int, int] = {}
    for value, count in zip(values, counts, strict=True):
        b.equal(distinct.setdefault(value, count), count)
    b.post("cardinality", xs, list(distinct), list(distinct.values()))


@_global("ariane_no_overlap(var int[], var int[])")
def _no_overlap(b: Builder, starts: list[int], durations: list[int]) -> None:
    same_length(starts, durations)
    b.post("no_overlap", list(map(b.interval, starts, durations)), [])


@_global("ariane_cumulative(var int[], var int[], var int[], var int)")
def _cumulative(
    b: Builder, starts: list[int], durations: list[int], demands: list[int], capacity: int
) -> None:
    same_length(starts, durations, demands)
    b.post("cumulative", list(map(b.interval, starts, durations)), demands, capacity)


def _intervals(b: Builder, starts: list[int], sizes: list[int], present: list[int]) -> list[int]:
    same_length(starts, sizes, present)
    return [b.interval(s, d, None, x) for s, d, x in zip(starts, sizes, present, strict=True)]


@_global("ariane_optional_no_overlap(var int[], var int[], var bool[])")
def _optional_no_overlap(b: Builder, *tasks: list[int]) -> None:
    b.post("no_overlap", _intervals(b, *tasks), [])


@_global("ariane_optional_cumulative(var int[], var int[], var bool[], var int[], var int)")
def _optional_cumulative(
    b: Builder,
    starts: list[int],
    sizes: list[int],
    present: list[int],
    demands: list[int],
    capacity: int,
) -> None:
    same_length(starts, demands)
    b.post("cumulative", _intervals(b, starts, sizes, present), demands, capacity)


@_global("ariane_no_overlap_2d(var int[], var int[], var int[], var int[], var bool[])")
def _no_overlap_2d(
    b: Builder,
    xs: list[int],
    widths: list[int],
    ys: list[int],
    heights: list[int],
    present: list[int],
) -> None:
    b.post("no_overlap_2d", _intervals(b, xs, widths, present), _intervals(b, ys, heights, present))


@_global("ariane_alternative(var int, var int, var bool, var int[], var int[], var bool[])")
def _alternative(b: Builder, start: int, size: int, present: int, *options: list[int]) -> None:
    b.post("alternative", b.interval(start, size, None, present), _intervals(b, *options))


@_global("ariane_bin_packing(var int[], int, var int[], int[])")
def _bin_packing(
    b: Builder, loads: list[int], first: int, bins: list[int], weights: list[int]
) -> None:
    same_length(bins, weights)
    if min(weights, default=0) < 0 or sum(weights) > 2**46:
        raise InputError("its weights must be 0 or more, and add up to no more than 2^46")
    b.post("bin_packing", loads, _positions(b, bins, first), weights)
