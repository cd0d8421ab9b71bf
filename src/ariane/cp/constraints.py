"""Global constraints. Each has a propagator of its own, and may be nested in logic too."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeAlias

from ariane.base import InputError, one_of
from ariane.base.errors import MisuseError
from ariane.cp.arrays import Array
from ariane.cp.domains import MOST_LISTED, Domain, domain_of
from ariane.cp.expressions import (
    Constraint,
    Node,
    Operand,
    Symbol,
    Term,
    condition,
    flatten,
    is_boolean,
    is_collection,
    make,
    number,
    plain,
)
from ariane.cp.functions import all_of, comparable, numbers
from ariane.cp.labels import by_number, lined_up

STRENGTHS = ("auto", "value", "bounds", "domain")
_MOST_PACKED = 2**46


def all_different(*xs: Any, strength: str = "auto", except_: Any = ()) -> Constraint:
    """No two of the expressions, given one by one or in a list, are equal.

    `strength` changes the work, never the answers. "value" takes each fixed value from the others;
    "bounds" also narrows bounds by Hall intervals; "domain" removes every value that belongs to no
    solution of this constraint. "auto" is "value", helped by more for as long as that pays.

    `except_` is a value, or a list or range of values, that any number of them may take. With one,
    the strength is always "auto".
    """
    strength = one_of(strength, "strength", STRENGTHS)
    items = comparable(list(flatten(xs)))
    if isinstance(except_, range) and not any(isinstance(x, Symbol) for x in items):
        excepted = domain_of(except_)
    else:
        listed = plain(except_) if is_collection(except_) else [except_]
        excepted = domain_of(map(_common_encoder(items), listed))
    if excepted:
        return make(Constraint, "all_different_except", items, excepted)
    return make(Constraint, "all_different", items, strength)


def at_most_one(*conditions: Any) -> Constraint:
    """No two of the conditions hold; they may come in lists, arrays or generators."""
    return make(Constraint, "at_most_one", [condition(c) for c in flatten(conditions)])


def exactly_one(*conditions: Any) -> Constraint:
    """Exactly one of the conditions holds; they may come in lists, arrays or generators."""
    return make(Constraint, "exactly_one", [condition(c) for c in flatten(conditions)])


def precede(xs: Any, values: Iterable[Any]) -> Constraint:
    """The `values` first appear in `xs` in the given order. Other values are free.

    Where those values are interchangeable, as colours or bins are, this keeps one solution of all
    that differ only by a renaming.

    >>> import ariane as ar
    >>> m = ar.Model()
    >>> teams = m.choices(4, ["red", "green", "blue"])
    >>> m.add(ar.precede(teams, ["red", "green", "blue"]))
    >>> m.count()
    14
    """
    if not is_collection(values) or isinstance(values, Set):
        raise MisuseError(f"values is a list in order, as in precede(xs, [0, 1]), not {values!r}")
    items = comparable(list(flatten(xs)))
    encode = _common_encoder(items)
    codes: dict[int, None] = {}
    for value in plain(values):
        if (code := encode(value)) in codes:
            raise InputError(f"{value!r} stands twice among the values of precede; list it once")
        if len(codes) == MOST_LISTED:
            raise InputError(f"precede takes at most {MOST_LISTED:,} values; list those in use")
        codes[code] = None
    return make(Constraint, "precede", items, tuple(codes))


def bin_packing(bins: Any, sizes: Any, loads: Any) -> Constraint:
    """Item i goes in bin `bins[i]`, and `loads[b]` is the sum of the sizes of the items in bin b.

    Bins count from 0. Sizes are integers, 0 or more. A load is an expression, an integer that must
    be met exactly, or a range of the sums allowed.

    >>> import ariane as ar
    >>> m = ar.Model()
    >>> van = m.ints(4, range(2))
    >>> m.add(ar.bin_packing(van, [5, 4, 3, 2], [range(8)] * 2))
    >>> sorted(solution[van] for solution in m.solutions())
    [[0, 1, 1, 0], [1, 0, 0, 1]]
    """
    sizes = lined_up(sizes, bins, "sizes")
    places, given = side_by_side("bin_packing", bins=bins, sizes=sizes)
    weights = []
    for item, size in enumerate(given):
        if not isinstance(size, int):
            raise MisuseError(
                f"item {item} has the size `{size}`, but bin_packing takes constants; write each "
                "load as sum((bins[i] == b) * sizes[i] for i in ...)"
            )
        if size < 0:
            raise InputError(f"item {item} has the size {size}; sizes must be 0 or more")
        weights.append(size)
    if sum(weights) > _MOST_PACKED:
        raise InputError("the sizes of bin_packing add up to more than 2**46; use a larger unit")
    if not is_collection(loads) or isinstance(loads, range):
        raise MisuseError(
            f"loads has an entry for each bin, not {loads!r}; for 3 bins that hold up to 10, write "
            "[range(11)] * 3"
        )
    entries = by_number(loads, "loads")
    limits = tuple(domain_of(load) if is_collection(load) else None for load in entries)
    totals = [number(load) for load in entries if not is_collection(load)]
    return make(Constraint, "bin_packing", places + totals, (tuple(weights), limits))


Packing: TypeAlias = tuple[tuple[int, ...], tuple[Domain | None, ...]]
"""The sizes, and each bin's allowed loads. Where that is None, the load is an argument."""


def table(xs: Any, rows: Iterable[Iterable[Any]]) -> Constraint:
    """The values of `xs` are one of the `rows`. `~table(xs, rows)` forbids the rows instead."""
    if not is_collection(rows):
        raise MisuseError(f"rows is a list, as in table([x, y], [(1, 2), (2, 3)]), not {rows!r}")
    columns = comparable(list(flatten(xs)))
    encoders = [_encoder(x) for x in columns]
    symbolic = any(isinstance(x, Symbol) for x in columns)
    rows = list(plain(rows))
    if not symbolic and _are_plain(rows, len(columns)):
        return make(Constraint, "table", columns, dict.fromkeys(map(tuple, rows)))
    allowed: dict[tuple[int, ...], None] = {}
    for place, given in enumerate(rows, 1):
        row = tuple(given) if isinstance(given, Iterable) else None
        if row is None or len(row) != len(columns):
            raise InputError(f"row {place} of the table must hold {len(columns)} values: {given!r}")
        allowed[tuple(encode(value) for encode, value in zip(encoders, row, strict=True))] = None
    return make(Constraint, "table", columns, allowed)


def _are_plain(rows: list[Any], length: int) -> bool:
    return (
        set(map(type, rows)) <= {list, tuple}
        and set(map(len, rows)) == {length}
        and set(map(type, chain.from_iterable(rows))) == {int}
    )


def _encoder(x: Operand | None) -> Callable[[Any], int]:
    def encode(value: Any) -> int:
        code = x._encode(value) if isinstance(x, Symbol) else number(value)
        if isinstance(code, Node):
            raise MisuseError(f"expected a constant, not `{value}`")
        return code

    return encode


def _common_encoder(xs: list[Operand]) -> Callable[[Any], int]:
    return _encoder(next((x for x in xs if isinstance(x, Symbol)), None))


def global_cardinality(xs: Any, counts: Mapping[Any, Any]) -> Constraint:
    """Each key of `counts` occurs among `xs` as often as it says; other values are left free.

    A count is an integer, an expression, or a range of the numbers allowed.

    >>> import ariane as ar
    >>> m = ar.Model()
    >>> week = m.choices(3, ["day", "night", "off"])
    >>> m.add(ar.global_cardinality(week, {"night": 1, "off": range(1, 3)}))
    >>> m.count()
    9
    """
    if not isinstance(counts, Mapping):
        raise MisuseError("counts is a dictionary, as in global_cardinality(xs, {1: 2, 5: y})")
    items = comparable(list(flatten(xs)))
    encode = _common_encoder(items)
    totals: list[Operand] = []
    ranges = []
    for value, wanted in counts.items():
        if is_collection(wanted):
            total = make(Term, "count", [*items, encode(value)])
            ranges.append(total.is_in(wanted))
            totals.append(total)
        else:
            totals.append(number(wanted))
    whole = make(Constraint, "global_cardinality", items + totals, tuple(map(encode, counts)))
    return all_of(whole, ranges) if ranges else whole


def inverse(xs: Any, ys: Any) -> Constraint:
    """`xs` and `ys` are permutations of 0, 1, ..., and xs[i] == j exactly when ys[j] == i."""
    forwards, backwards = side_by_side("inverse", xs=xs, ys=ys)
    return make(Constraint, "inverse", forwards + backwards)


def lex_less(xs: Any, ys: Any, *, strict: bool = True) -> Constraint:
    """`xs` comes before `ys` as Python orders lists; unless `strict`, they may be equal."""
    left = numbers(xs)
    return make(Constraint, "lex_less", left + numbers(ys), (len(left), bool(strict)))


def circuit(successors: Any, *, optional: bool = False) -> Constraint:
    """Going from each position i to successors[i] visits all of 0, 1, ... in a single loop.

    With `optional`, a position that is its own successor is skipped, and all of them may be.
    """
    if not is_boolean(optional):
        raise MisuseError("optional is True or False; to require a visit, add successors[i] != i")
    return make(Constraint, "subcircuit" if optional else "circuit", numbers(successors))


@dataclass(frozen=True)
class Automaton:
    """States are numbers, and the start is 0."""

    moves: dict[tuple[int, int], int]
    accepting: frozenset[int]


def regular(
    xs: Any, transitions: Any, start: Hashable, accepting: Iterable[Hashable]
) -> Constraint:
    """A deterministic automaton accepts the sequence `xs`.

    `transitions` is {(state, value): next}, {state: {value: next}} or triples (state, value, next).
    States are any hashable values; a missing transition rejects.

    >>> import ariane as ar
    >>> m = ar.Model()
    >>> bits = m.bools(5)
    >>> no_two_ones = {("free", 0): "free", ("free", 1): "one", ("one", 0): "free"}
    >>> m.add(ar.regular(bits, no_two_ones, "free", ["free", "one"]))
    >>> m.count()
    13
    """
    items = comparable(list(flatten(xs)))
    encode = _common_encoder(items)
    states = {start: 0}
    moves: dict[tuple[int, int], int] = {}
    for source, value, target in _triples(transitions):
        move = states.setdefault(source, len(states)), encode(value)
        if moves.setdefault(move, states.setdefault(target, len(states))) != states[target]:
            raise InputError(f"state {source!r} has two transitions on {value!r}")
    if not is_collection(accepting):
        raise MisuseError(f"accepting is a list of states: write [{accepting!r}]")
    final = frozenset(states[state] for state in accepting if state in states)
    return make(Constraint, "regular", items, Automaton(moves, final))


def _triples(transitions: Any) -> Iterator[Sequence[Any]]:
    if not is_collection(transitions):
        raise MisuseError(f"transitions is a dictionary or a list of triples, not {transitions!r}")
    for entry in transitions.items() if isinstance(transitions, Mapping) else transitions:
        match tuple(entry) if is_collection(entry) else entry:
            case (source, Mapping() as moves):
                yield from ((source, value, target) for value, target in moves.items())
            case ((source, value), target) | (source, value, target):
                yield source, value, target
            case _:
                raise MisuseError(f"a transition is (state, value, next state), not {entry!r}")


def side_by_side(constraint: str, **sequences: Any) -> list[list[Operand]]:
    """Sequences of one length. A single value is repeated to the length of the first."""
    first, *others = sequences.values()
    lists = [numbers(first)]
    lists += [numbers(x) if is_collection(x) else [number(x)] * len(lists[0]) for x in others]
    if len(set(map(len, lists))) > 1:
        lengths = ", ".join(f"{len(xs)} {name}" for name, xs in zip(sequences, lists, strict=True))
        raise InputError(f"{constraint} needs sequences of one length, not {lengths}")
    return lists


@dataclass(frozen=True, eq=False)
class Test:
    """A user's function, called with the integers of its flattened arguments."""

    function: Callable[..., Any]
    decoders: tuple[Callable[[int], Any], ...] | None
    layout: tuple[Array | None, ...] | None
    key: str | None = None

    def __call__(self, codes: Sequence[int]) -> bool:
        values: Sequence[Any] = codes
        if self.decoders:
            values = [decode(code) for decode, code in zip(self.decoders, codes, strict=True)]
        if self.layout:
            rest = iter(values)
            values = [
                next(rest) if array is None else array._nest([next(rest) for _ in array._items])
                for array in self.layout
            ]
        return bool(self.function(*values))


def predicate(function: Callable[..., Any], *arguments: Any, key: str | None = None) -> Constraint:
    """`function(*values)` is true, for the values of the arguments. An array arrives as a list.

    The function must be pure, and defined on all values of the domains. Where they are few it is
    tabulated; otherwise it is asked once all arguments but one are fixed. An exception that it
    raises reaches the caller.

    A search with a `checkpoint` knows the function by its `key`: a text of your choice, to be
    changed whenever the function's meaning changes.
    """
    if not callable(function):
        raise MisuseError("the function comes first, as in predicate(lambda a, b: a < b, x, y)")
    if not isinstance(key, str | None):
        raise MisuseError(f"the key of a predicate is a string, not {key!r}")
    layout = tuple(Array(x) if is_collection(x) else None for x in arguments)
    given = [
        x if array is None else array._items for x, array in zip(arguments, layout, strict=True)
    ]
    xs = [x if isinstance(x, Symbol) else number(x) for x in flatten(given)]
    integral = not any(isinstance(x, Symbol | Constraint) for x in xs)
    decoders = None if integral else tuple(x._decode if isinstance(x, Node) else int for x in xs)
    nested = any(array is not None for array in layout)
    test = Test(function, decoders, layout if nested else None, key)
    return make(Constraint, "predicate", xs, test)


def parts(items: Sequence[Any], count: int) -> list[Sequence[Any]]:
    """The arguments of a constraint on `count` sequences of one length, cut apart again."""
    length = len(items) // count
    return [items[i * length : (i + 1) * length] for i in range(count)]
