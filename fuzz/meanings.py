"""Each constraint of the store: its arguments, how it is posted, and when it holds.

An argument is a variable (`x`), a `literal`, a `number`, a small `size`, a `set` or `row` of
numbers, or a `choice` among options. A plural is a list.
"""

import operator
from collections.abc import Callable
from itertools import chain, combinations
from typing import NamedTuple

from ariane._core import fd
from tests.cp.cases import in_order, is_partial_tour
from tests.prolog.clpfd.queries import truncated

RELATIONS = [(fd.EQUAL, operator.eq), (fd.NOT_EQUAL, operator.ne), (fd.AT_MOST, operator.le)]
ROUNDINGS = [(fd.Rounding.FLOOR, operator.floordiv), (fd.Rounding.TRUNCATE, truncated)]


class Constraint(NamedTuple):
    """What `post` returns must be kept alive. It declines by an `OverflowError`."""

    kinds: list[str]
    holds: Callable
    post: Callable

    def converted(self, arguments, convert):
        """The arguments, with `convert(kind, argument)` in place of each variable."""

        def one(kind, argument):
            if kind.endswith("s"):
                return [one(kind[:-1], item) for item in argument]
            return convert(kind, argument) if kind in ("x", "literal") else argument

        return [one(*pair) for pair in zip(self.kinds, arguments, strict=True)]


CONSTRAINTS = {}


def define(name, kinds, holds, post=None):
    CONSTRAINTS[name] = Constraint(kinds.split(), holds, post or getattr(fd.Store, name))


def among(options, choice):
    return options[choice % len(options)]


def points(values):
    return [(value, value) for value in values]


def post_linear(store, factors, xs, choice, constant, literal=None):
    terms = list(chain(*zip(factors, xs, strict=True)))
    store.linear(terms, among(RELATIONS, choice)[0], constant, literal)


def linear(factors, xs, choice, constant, literal=True):
    return among(RELATIONS, choice)[1](sum(map(operator.mul, factors, xs)), constant) == literal


def circuit(xs):
    seen, at = set(), 0
    while 0 <= at < len(xs) and at not in seen:
        seen.add(at)
        at = xs[at]
    return at == 0 and len(seen) == len(xs)


def routes(xs, firsts, vehicles):
    """The places are numbered from 1."""
    left = {place: after for place, after in enumerate(xs, 1) if after != place}
    for at in (place for place, first in enumerate(firsts, 1) if first):
        while at:
            if at not in left:
                return False
            at = left.pop(at)
    return not left and sum(firsts) <= vehicles


def accumulates(xs, firsts, values, amounts, opens, limit, choice):
    def arrives(before, place):
        value, reached = values[place - 1], before + amounts[place - 1]
        earliest = max(reached, opens[place - 1])
        return among([value == reached, value == earliest, value >= earliest], choice)

    def leaves(place, after):
        value = values[place - 1]
        if after in (0, place):
            return value == opens[place - 1] if after else value <= limit
        return 0 < after <= len(xs) and arrives(value, after)

    return (
        all(arrives(0, place) for place, first in enumerate(firsts, 1) if first)
        and all(leaves(place, after) for place, after in enumerate(xs, 1))
        and (choice % 3 == 0 or all(map(operator.ge, values, opens)))
    )


def zero(store):
    return store.variable([(0, 0)])


def post_accumulate(store, xs, firsts, values, amounts, opens, limit, choice):
    variables = ([zero(store), *others] for others in (xs, firsts, values))
    store.accumulate(*variables, [0, *amounts], [0, *opens], limit, choice % 3)


def no_overlap(starts, durations):
    pairs = combinations(zip(starts, durations, strict=True), 2)
    return min(durations) >= 0 and all(s + d <= t or t + e <= s for (s, d), (t, e) in pairs)


def cumulative(starts, durations, demands, capacity):
    tasks = list(zip(starts, durations, demands, strict=True))
    loads = [sum(demand for s, d, demand in tasks if s <= t < s + d) for t in starts]
    return min(*durations, *demands) >= 0 and max(loads) <= capacity


def setup_times(pauses):
    return [abs(a - b) + b % 2 for a in pauses for b in pauses] if pauses[0] % 2 else []


def optional_no_overlap(starts, durations, presences, pauses):
    n, setup = len(starts), setup_times(pauses) or [0] * len(starts) ** 2
    present = [i for i in range(n) if presences[i]]
    return all(durations[i] >= 0 for i in present) and all(
        any(starts[a] + durations[a] + setup[a * n + b] <= starts[b] for a, b in (pair, pair[::-1]))
        for pair in combinations(present, 2)
    )


def post_optional_no_overlap(store, starts, durations, presences, pauses):
    store.optional_no_overlap(starts, durations, presences, setup_times(pauses))


def no_overlap_2d(*columns):
    boxes = [box for *box, present in zip(*columns, strict=True) if present]
    return all(min(w, h) >= 0 for _, w, _, h in boxes) and all(
        no_overlap([a[0], b[0]], [a[1], b[1]]) or no_overlap([a[2], b[2]], [a[3], b[3]])
        for a, b in combinations(boxes, 2)
    )


def bin_packing(loads, bins, weights):
    totals = dict.fromkeys(range(len(loads)), 0)
    for chosen, weight in zip(bins, weights, strict=True):
        totals[chosen] = totals.get(chosen, 0) + weight
    return list(totals.values()) == loads


def post_cardinality(store, xs, values, counts):
    wanted = dict(zip(values, counts, strict=True))
    store.cardinality(xs, list(wanted), list(wanted.values()))


def accepts(xs, sources, letters, targets, accepting):
    states = {sources[0]}
    for x in xs:
        moves = zip(sources, letters, targets, strict=True)
        states = {target for source, letter, target in moves if source in states and letter == x}
    return bool(states & set(accepting))


def post_automaton(store, xs, sources, letters, targets, accepting):
    moves = list(chain(*zip(sources, letters, targets, strict=True)))
    if not store.small_automaton(xs, moves, sources[0], points(accepting)):
        raise OverflowError


def post_predicate(store, xs, literal):
    def is_even(values):
        return sum(values) % 2 == 0

    store.predicate(xs, is_even, literal)
    return is_even


define("unify", "x x", operator.eq)
define("restrict", "x set", lambda x, v: x in v, lambda s, x, v: s.restrict(x, points(v)))
define("linear", "numbers xs choice number", linear, post_linear)
define("switches", "numbers literals choice number", linear, post_linear)
define("linear_iff", "numbers xs choice number literal", linear, post_linear)
define(
    "difference",
    "x x choice number",
    lambda x, y, *rest: linear([1, -1], [x, y], *rest),
    lambda store, x, y, *rest: post_linear(store, [1, -1], [x, y], *rest),
)
define("equal_iff", "x x literal", lambda x, y, literal: (x == y) == literal)
define(
    "member_iff",
    "x set literal",
    lambda x, values, literal: (x in values) == literal,
    lambda store, x, values, literal: store.member_iff(x, points(values), literal),
)
define("clause", "literals", any)
define("any_iff", "literals literal", lambda literals, result: any(literals) == result)
define("product", "x x x", lambda x, y, z: x * y == z)
define(
    "quotient",
    "x x x choice",
    lambda x, y, z, choice: y != 0 and among(ROUNDINGS, choice)[1](x, y) == z,
    lambda store, x, y, z, choice: store.quotient(x, y, z, among(ROUNDINGS, choice)[0]),
)
define(
    "remainder",
    "x x x choice",
    lambda x, y, z, choice: y != 0 and x - y * among(ROUNDINGS, choice)[1](x, y) == z,
    lambda store, x, y, z, choice: store.remainder(x, y, z, among(ROUNDINGS, choice)[0]),
)
define("power", "x x x", lambda x, y, z: y >= 0 and x ** min(y, 64 + y % 2) == z)
define("absolute", "x x", lambda x, z: abs(x) == z)
define("maximum", "xs x", lambda xs, z: max(xs) == z)
define("minimum", "xs x", lambda xs, z: min(xs) == z)
define(
    "all_different",
    "xs choice",
    lambda xs, _: len(set(xs)) == len(xs),
    lambda store, xs, choice: store.all_different(xs, among(list(fd.Strength), choice)),
)
define(
    "all_different_except",
    "xs set",
    lambda xs, values: all(x != y or x in values for x, y in combinations(xs, 2)),
    lambda store, xs, values: store.all_different_except(xs, points(values)),
)
define("n_values", "xs x", lambda xs, total: len(set(xs)) == total)
define(
    "precede",
    "xs numbers",
    lambda xs, values: in_order(xs, dict.fromkeys(values)),
    lambda store, xs, values: store.precede(xs, list(dict.fromkeys(values))),
)
define("element", "xs x x", lambda xs, i, z: 0 <= i < len(xs) and xs[i] == z)
define(
    "element_2d",
    "xs xs x x x",
    lambda top, low, i, j, z: i in (0, 1) and 0 <= j < len(top) and [top, low][i][j] == z,
    lambda store, top, low, *rest: store.element_2d(top + low, len(top), *rest),
)
define("count", "xs number x", lambda xs, value, total: xs.count(value) == total)
define(
    "cardinality",
    "xs numbers xs",
    lambda xs, *pairs: all(xs.count(v) == n for v, n in dict(zip(*pairs, strict=True)).items()),
    post_cardinality,
)
define("inverse", "xs xs", lambda xs, ys: set(enumerate(xs)) == {(y, j) for j, y in enumerate(ys)})
define(
    "lex_less",
    "xs xs choice",
    lambda xs, ys, choice: xs < ys if choice % 2 else xs <= ys,
    lambda store, xs, ys, choice: store.lex_less(xs, ys, bool(choice % 2)),
)
define("circuit", "xs", circuit)
define("subcircuit", "xs", is_partial_tour)
define(
    "routes",
    "xs literals size",
    routes,
    lambda store, xs, firsts, vehicles: store.routes(
        [zero(store), *xs], [zero(store), *firsts], vehicles
    ),
)
define("accumulate", "xs literals xs sizes sizes size choice", accumulates, post_accumulate)
define(
    "table",
    "xs rows rows",
    lambda xs, some, more: xs in some + more,
    lambda store, xs, some, more: store.table(xs, fd.Rows(len(xs), list(chain(*some, *more)))),
)
define("automaton", "xs sizes numbers sizes sizes", accepts, post_automaton)
define("no_overlap", "xs xs", no_overlap)
define("cumulative", "xs xs xs x", cumulative)
define("optional_no_overlap", "xs xs literals sizes", optional_no_overlap, post_optional_no_overlap)
define("no_overlap_2d", "xs xs xs xs literals", no_overlap_2d)
define("bin_packing", "xs xs sizes", bin_packing)
define("predicate", "xs literal", lambda xs, even: (sum(xs) % 2 == 0) == even, post_predicate)
