"""Kinds said with simpler ones, for a back end that lacks them.

In the end they come down to `linear`, `linear_iff`, `clause`, `product` and `predicate`. Each
helper is a function of the older variables, so the number of solutions stays as it is.
"""

from collections.abc import Callable, Container, Sequence
from itertools import combinations, pairwise, product
from operator import itemgetter
from typing import TypeAlias, TypeVar

from ariane.base.budget import Budget
from ariane.cp.domains import LARGEST, Domain, contains, domain_of, intersection, members
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.kinds import KINDS, Role, amount_of, rows_of
from ariane.cp.flat.model import (
    AT_MOST,
    EQUAL,
    FLOOR,
    FREELY,
    NEVER,
    NOT_EQUAL,
    FlatConstraint,
    FlatModel,
    Interval,
)

Handles: TypeAlias = Sequence[int]
Rule = TypeVar("Rule", bound=Callable[..., None])
_MOST_POWERS = 1_000_000
_LONGEST_SHIFT = 2**57  # of a start, for a task's end to be a view of it
_TASK_ROLES = (Role.INTERVAL, Role.INTERVALS)

DECOMPOSITIONS: dict[str, Callable[..., None]] = {}


class Unsupported(Exception):
    """A back end cannot take the constraint from `origin`."""

    def __init__(self, cause: str, origin: int) -> None:
        super().__init__(cause, origin)
        self.cause, self.origin = cause, origin


def decomposed(
    model: FlatModel,
    kinds: Container[str],
    budget: Budget,
    declines: Callable[[FlatModel, FlatConstraint], bool] | None = None,
) -> FlatModel:
    """The same problem with only these kinds, and none of the constraints that are declined.

    Handles keep their meaning, and the given model is left as it is. Raises `Unsupported`.
    """
    if not declines and all(name in kinds for name in set(map(itemgetter(0), model.constraints))):
        return model
    b = Builder(budget, model.copy())
    posted = b.model.constraints
    pending = posted[::-1]
    posted.clear()
    while pending:
        b.tick()
        name, arguments, enforcement, b.origin = constraint = pending.pop()
        if name in kinds and not (declines and declines(b.model, constraint)):
            posted.append(constraint)
            continue
        before = len(posted)
        try:
            if enforcement is not None:
                b.clause([b.negation(enforcement), _TRUTHS[name](b, *arguments)])
            elif name in DECOMPOSITIONS:
                DECOMPOSITIONS[name](b, *arguments)
            else:
                raise Unsupported(f"it has no constraint for {name}", b.origin)
        except OverflowError:
            raise Unsupported("it needs numbers beyond ±2**62", b.origin) from None
        pending += reversed(posted[before:])
        del posted[before:]
    b.model.orderings = model.orderings.copy()
    return b.model


def with_distant_ends(model: FlatModel) -> Callable[[FlatModel, FlatConstraint], bool] | None:
    """What declines constraints on tasks whose ends no variable could hold, if there are any."""

    def is_distant(task: Interval) -> bool:
        starts, sizes = model.domains[task.start], model.domains[task.size]
        is_view = sizes[0][0] == sizes[-1][1] and abs(sizes[0][0]) <= _LONGEST_SHIFT
        reach = max(-starts[0][0] - sizes[0][0], starts[-1][1] + sizes[-1][1])
        return task.end is None and not is_view and reach > LARGEST

    def declines(flat: FlatModel, constraint: FlatConstraint) -> bool:
        parts = zip(KINDS[constraint[0]].roles, constraint[1], strict=True)
        lists = ([x] if role is Role.INTERVAL else x for role, x in parts if role in _TASK_ROLES)
        return any(is_distant(flat.intervals[number]) for numbers in lists for number in numbers)

    return declines if any(map(is_distant, model.intervals)) else None


_TRUTHS: dict[str, Callable[..., int]] = {
    "linear": Builder.holds,
    "member": Builder.is_in,
    "clause": Builder.any_of,
}


def decomposition(rule: Rule) -> Rule:
    """Declare the decomposition of the kind that a function is named after."""
    DECOMPOSITIONS[rule.__name__.lstrip("_")] = rule
    return rule


def equals(b: Builder, x: int, value: int) -> int:
    """The literal of x = value."""
    return b.holds([1, x], EQUAL, value) if contains(b.domain(x), value) else b.constant(0)


def ones(xs: Handles) -> list[int]:
    """The terms of a plain sum."""
    return [n for x in xs for n in (1, x)]


def _within(b: Builder, x: int, length: int) -> list[int]:
    """Keep x to the positions of a list, and return those that it may take."""
    positions = ((0, length - 1),) if length else ()
    possible = intersection(b.domain(x), positions)
    b.post("member", x, positions)
    return list(members(possible))


@decomposition
def _equal(b: Builder, x: int, y: int) -> None:
    b.post("linear", [1, x, -1, y], EQUAL, 0)


@decomposition
def _equal_iff(b: Builder, x: int, y: int, literal: int) -> None:
    b.linear([1, x, -1, y], EQUAL, 0, literal)


@decomposition
def _member(b: Builder, x: int, domain: Domain) -> None:
    _member_iff(b, x, domain, b.constant(1))


@decomposition
def _member_iff(b: Builder, x: int, domain: Domain, literal: int) -> None:
    pieces = []
    for low, high in domain:
        b.tick()
        ends = [b.holds([-1, x], AT_MOST, -low), b.holds([1, x], AT_MOST, high)]
        pieces.append(b.all_of(ends))
    b.post("any_iff", pieces, literal)


@decomposition
def _any_iff(b: Builder, literals: Handles, literal: int) -> None:
    b.post("clause", [*literals, b.negation(literal)])
    for x in literals:
        b.post("clause", [b.negation(x), literal])


@decomposition
def _at_most_one(b: Builder, literals: Handles) -> None:
    b.post("linear", ones(literals), AT_MOST, 1)


@decomposition
def _exactly_one(b: Builder, literals: Handles) -> None:
    b.post("linear", ones(literals), EQUAL, 1)


def _reach(b: Builder, x: int) -> int:
    return max(map(abs, b.bounds(x)))


def _divide(b: Builder, x: int, y: int, quotient: int, rest: int, rounding: int) -> None:
    """x = quotient * y + rest, where the rest has the sign of y, or of x when truncating."""
    reach = _reach(b, x) + (_reach(b, y) if rounding == FLOOR else 0)
    if reach > LARGEST:
        raise OverflowError
    whole = b.helper(-reach, reach)
    b.post("product", quotient, y, whole)
    b.post("linear", [1, whole, 1, rest, -1, x], EQUAL, 0)
    b.post("linear", [1, y], NOT_EQUAL, 0)
    positive = b.holds([-1, y], AT_MOST, -1)
    upwards = positive if rounding == FLOOR else b.holds([-1, x], AT_MOST, 0)
    b.post("linear", [-1, rest], AT_MOST, 0, enforcement=upwards)
    b.post("linear", [1, rest], AT_MOST, 0, enforcement=b.negation(upwards))
    for sign in (1, -1):
        b.post("linear", [sign, rest, -1, y], AT_MOST, -1, enforcement=positive)
        b.post("linear", [sign, rest, 1, y], AT_MOST, -1, enforcement=b.negation(positive))


@decomposition
def _quotient(b: Builder, x: int, y: int, z: int, rounding: int) -> None:
    _divide(b, x, y, z, b.helper(-_reach(b, y), _reach(b, y)), rounding)


@decomposition
def _remainder(b: Builder, x: int, y: int, z: int, rounding: int) -> None:
    _divide(b, x, y, b.helper(-_reach(b, x), _reach(b, x)), z, rounding)


@decomposition
def _power(b: Builder, x: int, y: int, z: int) -> None:
    low, high = b.bounds(y)
    if 0 <= low == high < 64:
        so_far, reach = b.constant(1) if low == 0 else x, max(_reach(b, z), 1)
        for exponent in range(2, low + 1):
            limit = min(reach, _reach(b, x) ** exponent)
            so_far, before = b.helper(-limit, limit), so_far
            b.post("product", before, x, so_far)
        b.post("equal", so_far, z)
        return
    if b.size(x) * b.size(y) > _MOST_POWERS:
        cause = f"a variable exponent is tabulated, up to {_MOST_POWERS:,} pairs"
        raise Unsupported(cause, b.origin)
    pairs = b.budget.paced(product(members(b.domain(x)), members(b.domain(y))))
    rows = ((u, v, u**v) for u, v in pairs if v >= 0 and (abs(u) <= 1 or v < 64))
    cells = (cell for row in rows if abs(row[2]) <= LARGEST for cell in row)
    b.post("table", [x, y, z], b.rows(3, cells))


@decomposition
def _absolute(b: Builder, x: int, z: int) -> None:
    b.post("linear", [-1, z], AT_MOST, 0)
    b.post("maximum", [x, b.view(x, -1, 0)], z)


def _extremum(b: Builder, xs: Handles, z: int, sign: int) -> None:
    for x in xs:
        b.post("linear", [sign, x, -sign, z], AT_MOST, 0)
    b.post("clause", [b.holds([sign, z, -sign, x], AT_MOST, 0) for x in xs])


@decomposition
def _maximum(b: Builder, xs: Handles, z: int) -> None:
    _extremum(b, xs, z, 1)


@decomposition
def _minimum(b: Builder, xs: Handles, z: int) -> None:
    _extremum(b, xs, z, -1)


@decomposition
def _element(b: Builder, xs: Handles, index: int, z: int) -> None:
    for i in _within(b, index, len(xs)):
        b.tick()
        b.post("linear", [1, xs[i], -1, z], EQUAL, 0, enforcement=equals(b, index, i))


@decomposition
def _element_2d(b: Builder, cells: Handles, width: int, row: int, column: int, z: int) -> None:
    _within(b, row, len(cells) // width)
    _within(b, column, width)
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
    """One table for each step. As a chain, they reach domain strength."""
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


def _takers(b: Builder, xs: Handles, excepted: Domain = ()) -> list[list[int]] | None:
    """For each value, the literals of the xs that take it; None if pairs of xs are fewer."""
    if sum(map(b.size, xs)) > len(xs) * (len(xs) + 32):
        return None
    takers: dict[int, list[int]] = {}
    for x in xs:
        for value in members(b.domain(x)):
            b.tick()
            if not contains(excepted, value):
                takers.setdefault(value, []).append(equals(b, x, value))
    return list(takers.values())


@decomposition
def _all_different_except(b: Builder, xs: Handles, excepted: Domain) -> None:
    """Among wide domains, each x has a value of its own in place of the excepted ones."""
    if (takers := _takers(b, xs, excepted)) is not None:
        for literals in takers:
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
    """It counts the values that are used or, among wide domains, the xs that bring a new one."""
    if (takers := _takers(b, xs)) is not None:
        news = list(map(b.any_of, takers))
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
    pairs = [(i, j) for i, x in enumerate(xs) for j in _within(b, x, len(ys))]
    pairs += [(i, j) for j, y in enumerate(ys) for i in _within(b, y, len(xs))]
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
        for place in _within(b, x, len(loads)):
            b.tick()
            contents[place] += weight, equals(b, x, place)
    for terms in contents:
        b.post("linear", terms, EQUAL, 0)
    b.post("linear", ones(loads), EQUAL, sum(weights))


@decomposition
def _circuit(b: Builder, successors: Handles) -> None:
    """Each place but the first has its rank in the tour (Miller, Tucker and Zemlin)."""
    places = len(successors)
    ranks = [b.helper(1, places - 1) if i else b.constant(0) for i in range(places)]
    b.post("all_different", successors, 0)
    for i, x in enumerate(successors):
        for j in _within(b, x, places):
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
        for j in _within(b, x, len(successors)):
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
        for j in _within(b, successors[i], len(values)):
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


def _not_negative(b: Builder, x: int, presence: int) -> None:
    if b.bounds(x)[0] < 0:
        b.post("linear", [-1, x], AT_MOST, 0, enforcement=presence)


@decomposition
def _no_overlap(b: Builder, numbers: Sequence[int], setup: Sequence[int]) -> None:
    tasks = [b.model.intervals[number] for number in numbers]

    def precedes(i: int, j: int) -> int:
        gap = setup[i * len(tasks) + j] if setup else 0
        return b.holds([1, tasks[i].start, 1, tasks[i].size, -1, tasks[j].start], AT_MOST, -gap)

    if setup:  # a back end may have the plain constraint, which reasons on whole sets
        b.post("no_overlap", numbers, [])
    for task in tasks:
        _not_negative(b, task.size, task.presence)
    for i, j in combinations(range(len(tasks)), 2):
        b.tick()
        absent = [b.negation(tasks[k].presence) for k in (i, j)]
        b.post("clause", [*absent, precedes(i, j), precedes(j, i)])


@decomposition
def _cumulative(b: Builder, numbers: Sequence[int], demands: Handles, capacity: int) -> None:
    """The load peaks where some task starts."""
    tasks = [b.model.intervals[number] for number in numbers]
    b.post("linear", [-1, capacity], AT_MOST, 0)
    for task, own in zip(tasks, demands, strict=True):
        _not_negative(b, task.size, task.presence)
        _not_negative(b, own, task.presence)
        load = [-1, capacity]
        for other, demand in zip(tasks, demands, strict=True):
            b.tick()
            begun = b.holds([1, other.start, -1, task.start], AT_MOST, 0)
            lasts = b.holds([1, task.start, -1, other.start, -1, other.size], AT_MOST, -1)
            running = b.all_of([other.presence, begun, lasts])
            low, high = b.bounds(demand)
            if low == high:
                load += low, running
            else:
                load += 1, b.helper(min(low, 0), max(high, 0))
                b.post("product", running, demand, load[-1])
        b.post("linear", load, AT_MOST, 0)


@decomposition
def _no_overlap_2d(b: Builder, across: Sequence[int], up: Sequence[int]) -> None:
    intervals = b.model.intervals
    rectangles = [(intervals[x], intervals[y]) for x, y in zip(across, up, strict=True)]
    if any(x.presence != y.presence for x, y in rectangles):
        both = [b.all_of(sorted({x.presence, y.presence})) for x, y in rectangles]
        axes = (
            [b.interval(x.start, x.size, x.end, there) for x, there in zip(axis, both, strict=True)]
            for axis in zip(*rectangles, strict=True)
        )
        b.post("no_overlap_2d", *axes)
        return
    for x, y in rectangles:
        _not_negative(b, x.size, x.presence)
        _not_negative(b, y.size, y.presence)
    for (x, y), (u, v) in combinations(rectangles, 2):
        b.tick()
        ways = [
            b.holds([1, first.start, 1, first.size, -1, second.start], AT_MOST, 0)
            for first, second in ((x, u), (u, x), (y, v), (v, y))
        ]
        b.post("clause", [*ways, b.negation(x.presence), b.negation(u.presence)])


@decomposition
def _alternative(b: Builder, number: int, numbers: Sequence[int]) -> None:
    task, *options = (b.model.intervals[n] for n in (number, *numbers))
    b.post("exactly_one", [b.negation(task.presence), *(option.presence for option in options)])
    for option in options:
        for own, shared in ((option.start, task.start), (option.size, task.size)):
            if own != shared:
                b.post("linear", [1, own, -1, shared], EQUAL, 0, enforcement=option.presence)
