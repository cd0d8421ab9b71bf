"""Each kind of constraint, declared once: the roles of its arguments, and what it means.

A meaning is a function of plain values. It gets a handle's value, the total of a sum's terms, a
table's rows and an interval as a `Task`. Positions count from 0. decomposition.py says most kinds
again with simpler ones.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate, combinations, pairwise
from operator import itemgetter, mul
from typing import Any, NamedTuple, TypeAlias, TypeVar

from ariane.cp.domains import Domain, contains
from ariane.cp.flat.model import (
    AT_MOST,
    EQUAL,
    FLOOR,
    FREELY,
    NEVER,
    FlatConstraint,
    FlatModel,
    Table,
)

Values: TypeAlias = Sequence[int]
Meaning = TypeVar("Meaning", bound=Callable[..., bool])


class Role(Enum):
    """What an argument is. A literal is a handle."""

    HANDLE = auto()
    HANDLES = auto()
    TERMS = auto()
    """Coefficients and handles, in turn."""
    INT = auto()
    INTS = auto()
    DOMAIN = auto()
    TABLE = auto()
    """A position in the model's `tables`."""
    INTERVAL = auto()
    """A position in the model's `intervals`."""
    INTERVALS = auto()
    TEST = auto()
    """A Python function of a list of values."""


class Kind(NamedTuple):
    roles: tuple[Role, ...]
    names: tuple[str, ...]
    meaning: Callable[..., bool]
    enforceable: bool
    """Whether a constraint of this kind may have an enforcement literal."""


class Task(NamedTuple):
    """The values of an interval."""

    start: int
    size: int
    present: bool

    @property
    def end(self) -> int:
        return self.start + self.size


KINDS: dict[str, Kind] = {}


def kind(roles: str, enforceable: bool = False) -> Callable[[Meaning], Meaning]:
    """Declare the kind that a function is named after, and gives the meaning of."""

    def declare(meaning: Meaning) -> Meaning:
        signature = tuple(Role[role.upper()] for role in roles.split())
        names = meaning.__code__.co_varnames[: len(signature)]
        KINDS[meaning.__name__.rstrip("_")] = Kind(signature, names, meaning, enforceable)
        return meaning

    return declare


@kind("handle handle")
def equal(x: int, y: int) -> bool:
    return x == y


@kind("handle handle handle")
def equal_iff(x: int, y: int, literal: int) -> bool:
    return (x == y) == literal


@kind("handle domain", enforceable=True)
def member(x: int, domain: Domain) -> bool:
    return contains(domain, x)


@kind("handle domain handle")
def member_iff(x: int, domain: Domain, literal: int) -> bool:
    return contains(domain, x) == literal


@kind("terms int int", enforceable=True)
def linear(terms: int, relation: int, constant: int) -> bool:
    return terms <= constant if relation == AT_MOST else (terms == constant) == (relation == EQUAL)


@kind("terms int int handle")
def linear_iff(terms: int, relation: int, constant: int, literal: int) -> bool:
    return linear(terms, relation, constant) == literal


@kind("handles", enforceable=True)
def clause(literals: Values) -> bool:
    return any(literals)


@kind("handles handle")
def any_iff(literals: Values, literal: int) -> bool:
    return any(literals) == literal


@kind("handles")
def at_most_one(literals: Values) -> bool:
    return sum(literals) <= 1


@kind("handles")
def exactly_one(literals: Values) -> bool:
    return sum(literals) == 1


@kind("handle handle handle")
def product(x: int, y: int, z: int) -> bool:
    return x * y == z


def _divided(x: int, y: int, rounding: int) -> int:
    return x // y if rounding == FLOOR or (x < 0) == (y < 0) else -(-x // y)


@kind("handle handle handle int")
def quotient(x: int, y: int, z: int, rounding: int) -> bool:
    return y != 0 and _divided(x, y, rounding) == z


@kind("handle handle handle int")
def remainder(x: int, y: int, z: int, rounding: int) -> bool:
    return y != 0 and x - y * _divided(x, y, rounding) == z


@kind("handle handle handle")
def power(x: int, y: int, z: int) -> bool:
    return y >= 0 and (abs(x) <= 1 or y <= z.bit_length()) and bool(x**y == z)


@kind("handle handle")
def absolute(x: int, z: int) -> bool:
    return abs(x) == z


@kind("handles handle")
def maximum(xs: Values, z: int) -> bool:
    return max(xs, default=None) == z


@kind("handles handle")
def minimum(xs: Values, z: int) -> bool:
    return min(xs, default=None) == z


@kind("handles handle handle")
def element(xs: Values, index: int, z: int) -> bool:
    return 0 <= index < len(xs) and xs[index] == z


@kind("handles int handle handle handle")
def element_2d(cells: Values, width: int, row: int, column: int, z: int) -> bool:
    return 0 <= column < width and element(cells, row * width + column, z)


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


@kind("intervals ints")
def no_overlap(tasks: Sequence[Task], setup: Values) -> bool:
    """`setup` is empty, or gives row by row the least time from a task to any that follows."""
    present = [(i, task) for i, task in enumerate(tasks) if task.present]

    def precedes(i: int, j: int) -> bool:
        return tasks[i].end + (setup[i * len(tasks) + j] if setup else 0) <= tasks[j].start

    present.sort(key=itemgetter(1))
    pairs = combinations(present, 2) if setup else pairwise(present)
    return all(task.size >= 0 for _, task in present) and all(
        precedes(i, j) or precedes(j, i) for (i, _), (j, _) in pairs
    )


@kind("intervals handles handle")
def cumulative(tasks: Sequence[Task], demands: Values, capacity: int) -> bool:
    present = [(task, need) for task, need in zip(tasks, demands, strict=True) if task.present]
    changes = [(task.start, need) for task, need in present]
    changes += [(task.end, -need) for task, need in present]
    peak = max(accumulate((change for _, change in sorted(changes)), initial=0))
    return all(task.size >= 0 and need >= 0 for task, need in present) and peak <= capacity


@kind("intervals intervals")
def no_overlap_2d(across: Sequence[Task], up: Sequence[Task]) -> bool:
    present = [(x, y) for x, y in zip(across, up, strict=True) if x.present and y.present]
    crossing: list[tuple[Task, Task]] = []  # a line that sweeps across them
    for x, y in sorted(present):
        crossing = [(u, v) for u, v in crossing if u.end > x.start]
        if min(x.size, y.size) < 0 or any(v.start < y.end and y.start < v.end for _, v in crossing):
            return False
        crossing.append((x, y))
    return True


@kind("interval intervals")
def alternative(task: Task, options: Sequence[Task]) -> bool:
    return [option for option in options if option.present] == [task] * task.present


# What any constraint allows, by the roles of its arguments.


def rows_of(rows: Table) -> Iterator[tuple[int, ...]]:
    return zip(*[iter(rows.cells)] * rows.arity, strict=True)


def handles_of(model: FlatModel, constraint: FlatConstraint) -> list[int]:
    """All that it mentions, with those of its intervals and its enforcement literal."""
    name, arguments, enforcement, _ = constraint
    handles = [] if enforcement is None else [enforcement]
    for role, argument in zip(KINDS[name].roles, arguments, strict=True):
        if role is Role.HANDLE:
            handles.append(argument)
        elif role is Role.HANDLES:
            handles += argument
        elif role is Role.TERMS:
            handles += argument[1::2]
        elif role is Role.INTERVAL or role is Role.INTERVALS:
            for number in [argument] if role is Role.INTERVAL else argument:
                handles += (x for x in model.intervals[number] if x is not None)
    return handles


def renamed(constraint: FlatConstraint, new: Callable[[int], int]) -> FlatConstraint:
    """With `new(x)` for each handle x. The handles of intervals are the model's to rename."""
    name, arguments, enforcement, origin = constraint

    def rename(role: Role, argument: Any) -> Any:
        if role is Role.TERMS:
            argument = list(argument)
            argument[1::2] = map(new, argument[1::2])
        elif role is Role.HANDLES:
            return list(map(new, argument))
        return new(argument) if role is Role.HANDLE else argument

    literal = None if enforcement is None else new(enforcement)
    return name, tuple(map(rename, KINDS[name].roles, arguments)), literal, origin


def holds(model: FlatModel, constraint: FlatConstraint, values: Values) -> bool:
    """`values` go by handle."""
    name, arguments, enforcement, _ = constraint

    def task(number: int) -> Task:
        start, size, _, presence = model.intervals[number]
        return Task(values[start], values[size], bool(values[presence]))

    def value(role: Role, argument: Any) -> Any:
        match role:
            case Role.HANDLE:
                return values[argument]
            case Role.HANDLES:
                return [values[x] for x in argument]
            case Role.TERMS:
                return sum(map(mul, argument[::2], (values[x] for x in argument[1::2])))
            case Role.TABLE:
                return model.tables[argument]
            case Role.INTERVAL:
                return task(argument)
            case Role.INTERVALS:
                return list(map(task, argument))
        return argument

    if enforcement is not None and not values[enforcement]:
        return True
    return KINDS[name].meaning(*map(value, KINDS[name].roles, arguments))


def is_solution(model: FlatModel, values: Values) -> bool:
    """`values` go by handle."""
    return (
        all(map(contains, model.domains, values))
        and all(values[x] == sign * values[y] + c for x, (sign, y, c) in model.views.items())
        and all(holds(model, constraint, values) for constraint in model.constraints)
    )
