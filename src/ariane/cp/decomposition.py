"""Global constraints decomposed into simpler ones, for when they stand inside logic.

No decomposition brings in a free variable, so it can be negated, and never repeats a solution.
Whether the arguments are defined is left to the caller.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import Any

from ariane.cp.arrays import Array
from ariane.cp.constraints import Automaton, Packing, all_different, parts
from ariane.cp.domains import Domain, domain_of
from ariane.cp.expressions import FALSE, TRUE, Constraint, Operand, Term, make
from ariane.cp.functions import all_of, any_of, look_up
from ariane.cp.routing import conditions as routing
from ariane.cp.scheduling import (
    alternative_conditions,
    cumulative_conditions,
    no_overlap_2d_conditions,
    no_overlap_conditions,
    with_intervals,
)

Conditions = Iterator[Any]


def conditions_of(constraint: Constraint) -> Conditions:
    """Conditions that hold together exactly when the global constraint does."""
    return DECOMPOSITIONS[constraint._op](constraint._data, constraint._args)


def _equal(x: Operand, y: Operand) -> Constraint:
    return make(Constraint, "eq", (x, y))  # `==` would read a choice's code as a value


def _item(xs: Sequence[Operand], index: Operand) -> Operand:
    """Undefined out of range even among conditions, where `element` would give false."""
    if all(isinstance(x, int) for x in xs):
        return make(Term, "lookup", [index], ((len(xs),), tuple(xs)))
    return make(Term, "element", [index, *xs], (len(xs),))


def _all_different(_: str, xs: Sequence[Operand]) -> Conditions:
    return (make(Constraint, "ne", pair) for pair in combinations(xs, 2))


def _at_most_one(_: None, conditions: Sequence[Any]) -> Conditions:
    yield sum(conditions) <= 1


def _exactly_one(_: None, conditions: Sequence[Any]) -> Conditions:
    yield sum(conditions) == 1


def _is_in(x: Operand, domain: Domain) -> Constraint:
    return make(Constraint, "in", (x,), domain)


def _all_different_except(excepted: Domain, xs: Sequence[Operand]) -> Conditions:
    for i, x in enumerate(xs):
        spared = _is_in(x, excepted)
        yield from (spared | make(Constraint, "ne", (x, y)) for y in xs[i + 1 :])


def _precede(values: Sequence[int], xs: Sequence[Operand]) -> Conditions:
    for first, second in pairwise(values):
        seen = FALSE
        for x in xs:
            yield _equal(x, second).implies(seen)
            seen |= _equal(x, first)


def _bin_packing(data: Packing, args: Sequence[Operand]) -> Conditions:
    sizes, limits = data
    items, totals = list(zip(args, sizes, strict=False)), iter(args[len(sizes) :])
    yield from (_is_in(x, domain_of(range(len(limits)))) for x, _ in items)
    for place, limit in enumerate(limits):
        load = sum(size * _equal(x, place) for x, size in items)
        yield _equal(load, next(totals)) if limit is None else _is_in(load, limit)


def _cardinality(values: Sequence[int], args: Sequence[Operand]) -> Conditions:
    xs, counts = args[: len(args) - len(values)], args[len(args) - len(values) :]
    for value, total in zip(values, counts, strict=True):
        yield _equal(make(Term, "count", [*xs, value]), total)


def _inverse(_: None, args: Sequence[Operand]) -> Conditions:
    xs, ys = parts(args, 2)
    return (_equal(_item(ys, x), i) for i, x in enumerate(xs))


def _lex_less(data: tuple[int, bool], args: Sequence[Any]) -> Conditions:
    xs, ys = args[: data[0]], args[data[0] :]
    rest = TRUE if len(xs) < len(ys) or (len(xs) == len(ys) and not data[1]) else FALSE
    for x, y in reversed(list(zip(xs, ys, strict=False))):
        rest = any_of(x < y, all_of(x == y, rest))
    yield rest


def _circuit(_: None, successors: Sequence[Operand]) -> Conditions:
    tour = list(successors[:1])
    for _step in successors[1:]:
        tour.append(_item(successors, tour[-1]))
    yield all_different(tour)
    yield not tour or _equal(tour[-1], 0)


def _regular(automaton: Automaton, xs: Sequence[Operand]) -> Conditions:
    symbols = {x: i for i, x in enumerate(dict.fromkeys(x for _, x in automaton.moves))}
    states = range(max((max(s, t) for (s, _), t in automaton.moves.items()), default=0) + 1)
    targets = [automaton.moves.get((s, x), -1) for s in states for x in symbols]
    moves = Array._of(targets, (len(states), len(symbols)))
    state: Operand = 0
    for x in xs:
        state = look_up(moves, [state, make(Term, "position", [x], symbols)])
    yield any_of(_equal(state, final) for final in sorted(automaton.accepting))


DECOMPOSITIONS: dict[str, Callable[[Any, Sequence[Any]], Conditions]] = {
    "all_different": _all_different,
    "all_different_except": _all_different_except,
    "at_most_one": _at_most_one,
    "exactly_one": _exactly_one,
    "precede": _precede,
    "bin_packing": _bin_packing,
    "global_cardinality": _cardinality,
    "inverse": _inverse,
    "lex_less": _lex_less,
    "circuit": _circuit,
    **routing.CONDITIONS,
    "regular": _regular,
    "no_overlap": lambda _, args: no_overlap_conditions((), with_intervals(args, 2)),
    "cumulative": lambda _, args: cumulative_conditions(None, with_intervals(args, 3)),
    "interval_no_overlap": no_overlap_conditions,
    "interval_cumulative": cumulative_conditions,
    "no_overlap_2d": no_overlap_2d_conditions,
    "alternative": alternative_conditions,
}
