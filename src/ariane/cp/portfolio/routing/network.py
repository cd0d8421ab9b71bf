"""The successors of a circuit or of routes, and what else in a flat model depends on one arc."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain
from operator import sub
from typing import Any, NamedTuple

from ariane.base import Budget
from ariane.cp.domains import contains
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.kinds.arithmetic import linear
from ariane.cp.flat.kinds.globals import rows_of
from ariane.cp.flat.model import EQUAL, FlatConstraint, FlatModel

KINDS = ("routes", "circuit", "subcircuit")
_MOST_CELLS_PER_ARC = 20
_MOST_CELLS = 2_000_000  # in addition to the cells allowed per arc


class Function(NamedTuple):
    """The values of a handle, for each value of a key.

    A key below the number of places is the successor of that place. As many again are the literals
    of the arcs that leave the depot, and the rest are the places' vehicles, from -1 on. A constant
    has the key -1, and one value.
    """

    key: int
    values: Sequence[int]


class Network:
    """Without a depot, `firsts` is empty."""

    def __init__(self, model: FlatModel, constraint: FlatConstraint, budget: Budget) -> None:
        kind, arguments, _, _ = constraint
        self.model, self.budget = model, budget
        self.successors: Sequence[int] = arguments[0]
        self.firsts: Sequence[int] = arguments[1] if kind == "routes" else ()
        self.vehicles: int = arguments[2] if kind == "routes" else 1
        self.places = n = len(self.successors)
        self.forbidden: set[tuple[int, int]] = {(i, i) for i in range(n) if kind == "circuit"}
        """Pairs of a key and a value that it cannot take."""
        self._known = _with_unary_constraints(model, budget)
        self._functions: dict[int, Function] = {}
        self._cells_left = _MOST_CELLS + _MOST_CELLS_PER_ARC * n * n
        self._pending: list[int] = []
        self.labels: Sequence[int] = next((own[2] for own in self.own("vehicles")), ())
        self._ranges = range(n), range(2), range(-1, self.vehicles)
        for key, x in enumerate(chain(self.successors, self.firsts, self.labels)):
            budget.check()
            self._define(x, key, self._ranges[key // n])
            if self._known.size(x) == 1:
                self._pending.append(model.view(x)[1])
        self._spread()

    def own(self, kind: str) -> list[tuple[Any, ...]]:
        """The arguments of the constraints of this kind on the same successors."""
        found = (c[1] for c in self.model.constraints if c[0] == kind and self.firsts)
        return [arguments for arguments in found if list(arguments[0]) == list(self.successors)]

    def distances(self) -> list[Sequence[int]]:
        """For each place, the most varied numbers that the model has for its arcs, if any."""
        n = self.places
        found = [f for f in self._functions.values() if 0 <= f.key < n]
        for _, _, _, amounts, *_ in self.own("accumulate"):
            found += (
                Function(i, amounts[i * n : (i + 1) * n]) for i in range(n) if len(amounts) > n
            )
        rows: list[tuple[int, Sequence[int]]] = [(2, ())] * n
        for key, values in self.budget.paced(found):
            steps = len(set(map(sub, values[1:], values)))  # an index into an array has only one
            if steps > rows[key][0] and len(set(values)) > 2:
                rows[key] = steps, values
        return [values for _, values in rows]

    def bounds(self, x: int) -> tuple[int, int]:
        return self._known.bounds(x)

    def function(self, x: int) -> Function | None:
        sign, base, offset = self.model.view(x)
        known = self._functions.get(base)
        if known is None:
            low, high = self.bounds(x)
            return Function(-1, [low]) if low == high else None
        return (
            known if x == base else Function(known.key, [sign * v + offset for v in known.values])
        )

    def _define(self, x: int, key: int, values: Sequence[int | None]) -> None:
        """Make x a function of the key, and forbid the key's values that leave x no value."""
        domain = self._known.domain(x)
        sign, base, offset = self.model.view(x)
        low, high = domain[0][0], domain[-1][1]
        kept = []
        for i, v in enumerate(values):
            if v is None or not (low <= v <= high and (len(domain) == 1 or contains(domain, v))):
                self.forbidden.add((key, i))
            kept.append(sign * ((low if v is None else v) - offset))
        if low < high and base not in self._functions:
            self._functions[base] = Function(key, kept)
            self._pending.append(base)

    def _spread(self) -> None:
        watching = defaultdict(list)
        for constraint in self.budget.paced(self.model.constraints):
            if constraint[0] in _RULES and constraint[2] is None:
                inputs = _RULES[constraint[0]][0](*constraint[1])
                for x in inputs if len(inputs) <= 4 else ():
                    watching[self.model.view(x)[1]].append(constraint)
        while self._pending and self._cells_left > 0:
            for kind, arguments, _, _ in watching.pop(self._pending.pop(), ()):
                self.budget.check()
                self._cells_left -= self.places
                _RULES[kind][1](self, *arguments)

    def _columns(self, xs: Sequence[int]) -> tuple[int, list[Sequence[int]]] | None:
        """The values of handles that are constants, or functions of one and the same key."""
        functions = [f for x in xs if (f := self.function(x)) is not None]
        keys = {f.key for f in functions} - {-1}
        if len(functions) < len(xs) or len(keys) > 1:
            return None
        key = max(keys, default=-1)
        size = len(self._ranges[key // self.places]) if keys else 1
        return key, [f.values if f.key == key else [f.values[0]] * size for f in functions]

    def _derive(self, result: int, xs: Sequence[int], rule: Callable[..., int | None]) -> None:
        if (found := self._columns(xs)) is not None:
            self._define(result, found[0], list(map(rule, *found[1])))

    def _totals(self, terms: Sequence[int]) -> Function | None:
        if (found := self._columns(terms[1::2])) is None:
            return None
        scaled = ([c * v for v in column] for c, column in zip(terms[::2], found[1], strict=True))
        return Function(found[0], list(map(sum, zip(*scaled, strict=True))))

    def _linear(self, terms: Sequence[int], relation: int, constant: int) -> None:
        unknown = [i for i in range(0, len(terms), 2) if self.function(terms[i + 1]) is None]
        if not unknown and (totals := self._totals(terms)):
            values = enumerate(totals.values)
            self.forbidden.update(
                (totals.key, i) for i, v in values if not linear(v, relation, constant)
            )
        elif len(unknown) == 1 and relation == EQUAL:
            at = unknown[0]
            if (c := terms[at]) and (totals := self._totals([*terms[:at], *terms[at + 2 :]])):
                rests = (constant - v for v in totals.values)
                self._define(terms[at + 1], totals.key, [None if v % c else v // c for v in rests])

    def _linear_iff(self, terms: Sequence[int], relation: int, constant: int, result: int) -> None:
        if totals := self._totals(terms):
            self._define(result, totals.key, [linear(v, relation, constant) for v in totals.values])

    def _equal(self, x: int, y: int) -> None:
        self._linear([1, x, -1, y], EQUAL, 0)

    def _equal_iff(self, x: int, y: int, result: int) -> None:
        self._linear_iff([1, x, -1, y], EQUAL, 0, result)

    def _member_iff(self, x: int, domain: Any, result: int) -> None:
        self._derive(result, [x], lambda v: contains(domain, v))

    def _product(self, x: int, y: int, result: int) -> None:
        self._derive(result, [x, y], lambda u, v: u * v)

    def _entry(self, cells: Sequence[int], at: int) -> int | None:
        return self.bounds(cells[at])[0] if 0 <= at < len(cells) else None

    def _look_up(self, cells: Sequence[int], result: int, key: int, places: list[int]) -> None:
        if all(self._known.size(cells[at]) == 1 for at in places if 0 <= at < len(cells)):
            self._define(result, key, [self._entry(cells, at) for at in places])

    def _element(self, cells: Sequence[int], index: int, result: int) -> None:
        if found := self._columns([index]):
            self._look_up(cells, result, found[0], list(found[1][0]))

    def _element_2d(
        self, cells: Sequence[int], width: int, row: int, column: int, result: int
    ) -> None:
        if found := self._columns([row, column]):
            places = [
                i * width + j if 0 <= j < width else -1 for i, j in zip(*found[1], strict=True)
            ]
            self._look_up(cells, result, found[0], places)

    def _table(self, xs: Sequence[int], number: int) -> None:
        unknown = [i for i, x in enumerate(xs) if self.function(x) is None]
        if len(unknown) != 1 or not self._columns(given := [x for x in xs if x != xs[unknown[0]]]):
            return
        at, table = unknown[0], self.model.tables[number]
        if results := self._known.once((number, at), lambda: _results(list(rows_of(table)), at)):
            self._derive(xs[at], given, lambda *row: results.get(row))


def _results(rows: list[tuple[int, ...]], at: int) -> dict[tuple[int, ...], int]:
    """Map the other columns to column `at`; empty if they do not determine it."""
    results = {row[:at] + row[at + 1 :]: row[at] for row in rows}
    return results if len(results) == len(rows) else {}


def _with_unary_constraints(model: FlatModel, budget: Budget) -> Builder:
    known = Builder(budget, FlatModel(model.domains, model.views))
    for kind, arguments, enforcement, _ in budget.paced(model.constraints):
        if enforcement is not None:
            continue
        if kind == "member":
            known.restrict(*arguments)
        elif kind == "linear" and len(arguments[0]) == 2:
            known.linear(*arguments)
        elif kind == "clause" and len(arguments[0]) == 1:
            known.clause(*arguments)
    return known


_RULES: dict[str, tuple[Callable[..., Sequence[int]], Callable[..., None]]] = {
    "linear": (lambda terms, *_: terms[1::2], Network._linear),
    "linear_iff": (lambda terms, *_: terms[1::2], Network._linear_iff),
    "equal": (lambda x, y: (x, y), Network._equal),
    "equal_iff": (lambda x, y, _: (x, y), Network._equal_iff),
    "member_iff": (lambda x, *_: (x,), Network._member_iff),
    "product": (lambda x, y, _: (x, y), Network._product),
    "element": (lambda _, index, __: (index,), Network._element),
    "element_2d": (lambda *arguments: arguments[2:4], Network._element_2d),
    "table": (lambda xs, _: xs, Network._table),
}
"""For each kind, the handles that it computes from, and how."""
