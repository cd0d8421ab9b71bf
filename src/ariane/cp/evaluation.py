"""What each operation means: a plain evaluator, on which solutions and textbook methods rely.

None stands for an undefined term. It spreads upwards until a condition turns it into false.
"""

import operator
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Any, TypeAlias

from ariane.base import InputError
from ariane.cp.constraints import Automaton, Packing, parts
from ariane.cp.domains import contains
from ariane.cp.expressions import Constraint, Node, bottom_up
from ariane.cp.flat.kinds import routing, scheduling
from ariane.cp.flat.kinds.globals import all_different_except, precede

Values: TypeAlias = Sequence[int]
_MOST_BITS = 1 << 24


def _power(base: int, exponent: int) -> int | None:
    if abs(base) > 1 and base.bit_length() * exponent > _MOST_BITS:
        raise InputError(f"{base} ** {exponent} is too large to work out")
    return base**exponent if exponent >= 0 else None


def _place(shape: Values, indices: Sequence[int | None]) -> int | None:
    place = 0
    for length, index in zip(shape, indices, strict=False):
        if index is None or not 0 <= index < length:
            return None
        place = place * length + index
    return place


def _lookup(data: tuple[Values, Values], indices: Values) -> int | None:
    place = _place(data[0], indices)
    return None if place is None else data[1][place]


def _element(shape: Values, args: Values) -> int | None:
    place = _place(shape, args)
    return None if place is None else args[len(shape) + place]


def _cardinality(values: Values, args: Values) -> bool:
    xs, counts = args[: len(args) - len(values)], args[len(args) - len(values) :]
    return all(xs.count(value) == count for value, count in zip(values, counts, strict=True))


def _bin_packing(data: Packing, args: Values) -> bool:
    sizes, limits = data
    loads, totals = [0] * len(limits), iter(args[len(sizes) :])
    for place, size in zip(args, sizes, strict=False):
        if not 0 <= place < len(loads):
            return False
        loads[place] += size
    return all(
        load == next(totals) if limit is None else contains(limit, load)
        for load, limit in zip(loads, limits, strict=True)
    )


def _inverse(_: None, args: Values) -> bool:
    xs, ys = parts(args, 2)
    return all(0 <= x < len(ys) and ys[x] == i for i, x in enumerate(xs))


def _lex_less(data: tuple[int, bool], args: Values) -> bool:
    xs, ys = list(args[: data[0]]), list(args[data[0] :])
    return xs < ys if data[1] else xs <= ys


def _circuit(_: None, successors: Values) -> bool:
    if sorted(successors) != list(range(len(successors))):
        return False
    return len(set(accumulate(successors, lambda at, _: successors[at]))) == len(successors)


def _accumulate(rule: tuple[Values, Values, int, int], args: Values) -> bool:
    successors, firsts, values = parts(args, 3)
    return routing.accumulate_(successors, firsts, values, *rule)


def _vehicles(data: tuple[int, bool], args: Values) -> bool:
    successors, firsts, labels = parts(args, 3)
    in_order = all(after - before <= 1 for before, after in pairwise(accumulate(labels, max)))
    return routing.vehicles(successors, firsts, labels, data[0]) and (in_order or not data[1])


def _regular(automaton: Automaton, xs: Values) -> bool:
    state = 0
    for x in xs:
        state = automaton.moves.get((state, x), -1)
    return state in automaton.accepting


def _tasks(starts: Values, durations: Values) -> list[scheduling.Task]:
    return [scheduling.Task(*task, present=True) for task in zip(starts, durations, strict=True)]


def _cumulative(_: None, args: Values) -> bool:
    starts, durations, demands = parts(args[:-1], 3)
    return scheduling.cumulative(_tasks(starts, durations), demands, args[-1])


def _interval_cumulative(_: None, args: Sequence[Any]) -> bool:
    tasks, demands = parts(args[:-1], 2)
    return scheduling.cumulative(tasks, demands, args[-1])


_OPERATORS: dict[str, Callable[..., int | None]] = {
    **{op: getattr(operator, op) for op in ("add", "sub", "mul", "neg", "abs", "xor")},
    **{op: getattr(operator, op) for op in ("eq", "ne", "lt", "le", "gt", "ge")},
    "floordiv": lambda x, y: x // y if y else None,
    "mod": lambda x, y: x % y if y else None,
    "pow": _power,
    "scaled": operator.pos,
    "not": operator.not_,
    "implies": operator.le,
}

_FUNCTIONS: dict[str, Callable[[Any, Any], Any]] = {
    "and": lambda _, xs: all(xs),
    "or": lambda _, xs: any(xs),
    "in": lambda domain, xs: contains(domain, xs[0]),
    "if": lambda _, xs: xs[1] if xs[0] else xs[2],
    "minimum": lambda _, xs: min(xs),
    "maximum": lambda _, xs: max(xs),
    "count": lambda _, xs: xs.count(xs[-1]) - 1,
    "position": lambda places, xs: places.get(xs[0]),
    "lookup": _lookup,
    "element": _element,
    "all_different": lambda _, xs: len(set(xs)) == len(xs),
    "all_different_except": lambda excepted, xs: all_different_except(xs, excepted),
    "at_most_one": lambda _, xs: sum(xs) <= 1,
    "exactly_one": lambda _, xs: sum(xs) == 1,
    "n_values": lambda _, xs: len(set(xs)),
    "precede": lambda values, xs: precede(xs, values),
    "bin_packing": _bin_packing,
    "table": lambda rows, xs: tuple(xs) in rows,
    "global_cardinality": _cardinality,
    "inverse": _inverse,
    "lex_less": _lex_less,
    "circuit": _circuit,
    "subcircuit": lambda _, successors: routing.subcircuit(successors),
    "routes": lambda vehicles, args: routing.routes(
        args[: len(args) // 2], args[len(args) // 2 :], vehicles
    ),
    "accumulate": _accumulate,
    "vehicles": _vehicles,
    "regular": _regular,
    "no_overlap": lambda _, xs: scheduling.no_overlap(_tasks(*parts(xs, 2)), ()),
    "cumulative": _cumulative,
    "interval": lambda _, xs: scheduling.Task(xs[0], xs[1], bool(xs[2])),
    "interval_no_overlap": lambda setup, tasks: scheduling.no_overlap(tasks, setup),
    "interval_cumulative": _interval_cumulative,
    "no_overlap_2d": lambda _, extents: scheduling.no_overlap_2d(*parts(extents, 2)),
    "alternative": lambda _, tasks: scheduling.alternative(tasks[0], tasks[1:]),
    "predicate": lambda test, xs: test(xs),
}

_CHOOSERS = ("if", "element")  # what they do not choose may be undefined


def is_operation(op: str) -> bool:
    return op in _OPERATORS or op in _FUNCTIONS


def _meaning(node: Node) -> Callable[[list[Any]], int | None]:
    undefined = False if isinstance(node, Constraint) else None
    data = node._data
    if node._op in _OPERATORS:
        apply = _OPERATORS[node._op]
        return lambda args: undefined if None in args else apply(*args)
    function = _FUNCTIONS[node._op]
    if node._op in _CHOOSERS:
        return lambda args: function(data, args)
    return lambda args: undefined if None in args else function(data, args)


def applied(node: Node, args: list[Any]) -> int | None:
    """The value of a node, given those of its arguments."""
    return _meaning(node)(args)


class Evaluator:
    """A node as a straight-line program, to be run on the values of all variables."""

    def __init__(self, root: Node) -> None:
        registers: dict[Node, int] = {}
        self._start: list[int | None] = []
        self._inputs: list[tuple[int, int]] = []
        self._steps: list[tuple[int, Callable[[list[Any]], int | None], list[int]]] = []

        def register(value: int | None) -> int:
            self._start.append(value)
            return len(self._start) - 1

        for node in bottom_up(root):
            args = [register(x) if isinstance(x, int) else registers[x] for x in node._args]
            registers[node] = target = register(None)
            if node._op == "var":
                self._inputs.append((target, node._data))
            else:
                self._steps.append((target, _meaning(node), args))

    @property
    def scope(self) -> list[int]:
        """The numbers of its variables, in ascending order."""
        return sorted(index for _, index in self._inputs)

    def __call__(self, values: Values) -> int | None:
        registers = self._start.copy()
        for target, index in self._inputs:
            registers[target] = values[index]
        for target, meaning, args in self._steps:
            registers[target] = meaning([registers[arg] for arg in args])
        return registers[-1]
