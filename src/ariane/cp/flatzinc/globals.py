"""The global constraints that the library in mznlib/ declares."""

from collections.abc import Sequence
from functools import partial

from ariane._core import fd
from ariane.base import InputError
from ariane.cp.domains import Domain
from ariane.cp.flatzinc.primitives import shifted
from ariane.cp.flatzinc.registry import Phase, predicate, same_length
from ariane.cp.lowering.builder import Builder

_global = partial(predicate, phase=Phase.GLOBAL)


def _positions(b: Builder, xs: Sequence[int], first: int) -> list[int]:
    return [shifted(b, x, first) for x in xs]


def task_variables(b: Builder) -> list[int]:
    """Those of the scheduling constraints, which act only within ±fd.LATEST."""
    return b.once(task_variables, list)


@_global("ariane_all_different(var int[])", graded=True)
def _all_different(b: Builder, xs: list[int], strength: fd.Strength) -> None:
    b.store.all_different(xs, strength)


@_global("ariane_table(var int[], int[])")
def _table(b: Builder, xs: list[int], cells: list[int]) -> None:
    if not xs or len(cells) % len(xs):
        raise InputError(f"{len(cells)} cells do not make rows of {len(xs)}")
    # The symbols keep each array alive, and give the same one for the same text.
    b.store.table(xs, b.once(("table", len(xs), id(cells)), lambda: b.rows(len(xs), cells)))
    b.budget.check()


@_global("ariane_automaton(var int[], int[], int, set)")
def _automaton(b: Builder, xs: list[int], moves: list[int], start: int, accepting: Domain) -> None:
    if len(moves) % 3:
        raise InputError("each move is three numbers: a state, a symbol and the next state")
    b.automaton(xs, moves, start, accepting)


@_global("ariane_circuit(var int[], int)")
def _circuit(b: Builder, successors: list[int], first: int) -> None:
    b.store.circuit(_positions(b, successors, first))


@_global("ariane_inverse(var int[], int, var int[], int)")
def _inverse(b: Builder, xs: list[int], first_x: int, ys: list[int], first_y: int) -> None:
    b.store.inverse(_positions(b, xs, first_y), _positions(b, ys, first_x))


@_global("ariane_lex_less(var int[], var int[], bool)")
def _lex_less(b: Builder, xs: list[int], ys: list[int], strict: int) -> None:
    b.store.lex_less(xs, ys, bool(strict))


@_global("ariane_count(var int[], int, var int)")
def _count(b: Builder, xs: list[int], value: int, total: int) -> None:
    b.store.count(xs, value, total)


@_global("ariane_cardinality(var int[], int[], var int[])")
def _cardinality(b: Builder, xs: list[int], values: list[int], counts: list[int]) -> None:
    same_length(values, counts)
    distinct: dict[int, int] = {}
    for value, count in zip(values, counts, strict=True):
        b.store.unify(distinct.setdefault(value, count), count)
    b.store.cardinality(xs, list(distinct), list(distinct.values()))


@_global("ariane_no_overlap(var int[], var int[])")
def _no_overlap(b: Builder, starts: list[int], durations: list[int]) -> None:
    same_length(starts, durations)
    task_variables(b).extend(starts + durations)
    b.store.no_overlap(starts, durations)
    b.machines.append([*starts, *durations])


@_global("ariane_cumulative(var int[], var int[], var int[], var int)")
def _cumulative(
    b: Builder, starts: list[int], durations: list[int], demands: list[int], capacity: int
) -> None:
    same_length(starts, durations, demands)
    task_variables(b).extend(starts + durations + demands)
    b.store.cumulative(starts, durations, demands, capacity)


@_global("ariane_bin_packing(var int[], int, var int[], int[])")
def _bin_packing(
    b: Builder, loads: list[int], first: int, bins: list[int], weights: list[int]
) -> None:
    same_length(bins, weights)
    if min(weights, default=0) < 0 or sum(weights) > fd.LATEST:
        raise InputError("its weights must be 0 or more, and add up to no more than 2^46")
    b.store.bin_packing(loads, _positions(b, bins, first), weights)
