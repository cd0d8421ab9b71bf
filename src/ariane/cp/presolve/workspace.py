"""The model as the passes read and change it. Every handle keeps its number and its meaning."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any

from ariane.base import Budget
from ariane.cp.domains import LARGEST, Domain, intersection
from ariane.cp.flat.builder import Builder, image
from ariane.cp.flat.kinds import handles_of
from ariane.cp.flat.model import AT_MOST, NOT_EQUAL, FlatConstraint, FlatModel
from ariane.cp.presolve.aliases import places_of
from ariane.cp.presolve.rows import KINDS_OF_ROWS, Row, Weights, row_of


class Infeasible(Exception):
    """The model has no solution."""


class Workspace:
    """The model, as rows and other constraints within the domains of the roots.

    Both are keyed by their positions in the model's list of constraints.
    """

    def __init__(self, model: FlatModel, bounds: Sequence[tuple[int, int]], budget: Budget) -> None:
        """`bounds` are indexed by handle, and hold in every solution."""
        self.budget = budget
        self.model = model.copy()
        self.builder = Builder(budget, self.model)
        """What is posted through it is redundant, or replaces rows: no pass will read it."""
        self.low = [low for low, _ in bounds]
        self.high = [high for _, high in bounds]
        self.places = places_of(model, budget)
        self.rows: dict[int, Row] = {}
        self.others: dict[int, FlatConstraint] = {}
        self.changes = 0
        self.choices: list[tuple[int, int, dict[int, int]]] = []
        """The arguments of each `fix`, in order."""
        self._gapped: dict[int, Domain] = {}
        self._removed: set[int] = set()
        self._fixed: set[int] = set()
        self._fold_fixed()
        for x, domain in enumerate(model.domains):
            if len(domain) > 1:
                self._restrict_handle(x, domain)
        for number, constraint in budget.paced(enumerate(model.constraints)):
            kind, arguments, enforcement, _ = constraint
            if kind in KINDS_OF_ROWS:
                self._read(number)
            elif kind == "member" and enforcement is None:
                self._restrict_handle(*arguments)
            else:
                self.others[number] = constraint
        self.remove_fixed()

    def _read(self, number: int) -> None:
        row = row_of(self.model.constraints[number], self.places)
        if row is None:
            self._removed.add(number)
        elif row.literal is not None:
            self.rows[number] = row
        elif row.relation == AT_MOST and self.most(row.weights) <= row.constant:
            self._removed.add(number)
        elif not row.weights:
            if not row.admits(0):
                raise Infeasible
        elif row.relation == NOT_EQUAL and len(row.weights) == 1:
            ((x, weight),) = row.weights.items()
            value, rest = divmod(row.constant, weight)
            if not rest and abs(value) < LARGEST:
                self._restrict_handle(x, ((-LARGEST, value - 1), (value + 1, LARGEST)))
        else:
            self.rows[number] = row

    def _fold_fixed(self) -> None:
        low, high = self.low, self.high
        self.places = [
            (0, root, sign * low[root] + offset) if low[root] == high[root] else place
            for place in self.places
            for sign, root, offset in (place,)
        ]

    def _restrict_handle(self, x: int, allowed: Domain) -> None:
        sign, root, offset = self.places[x]
        if sign:
            self._narrow(root, image(allowed, sign, -sign * offset))
        elif not intersection(allowed, ((offset, offset),)):
            raise Infeasible

    def _narrow(self, root: int, allowed: Domain) -> None:
        domain = intersection(self.domain(root), allowed)
        if not domain:
            raise Infeasible
        self.low[root], self.high[root] = domain[0][0], domain[-1][1]
        self._gapped.pop(root, None)
        if len(domain) > 1:
            self._gapped[root] = domain
        elif self.low[root] == self.high[root]:
            self._fixed.add(root)

    # What is known.

    def domain(self, root: int) -> Domain:
        return self._gapped.get(root) or ((self.low[root], self.high[root]),)

    def is_binary(self, root: int) -> bool:
        return self.high[root] - self.low[root] == 1

    def assignment_of(self, move: int) -> tuple[int, int]:
        """The root of a literal or a move, and the bound that making it true gives the root."""
        return move >> 1, (self.low if move & 1 else self.high)[move >> 1]

    def least(self, weights: Weights) -> int:
        low, high = self.low, self.high
        return sum([w * (low[x] if w > 0 else high[x]) for x, w in weights.items()])

    def most(self, weights: Weights) -> int:
        low, high = self.low, self.high
        return sum([w * (high[x] if w > 0 else low[x]) for x, w in weights.items()])

    def roots(self, handles: Iterable[int]) -> list[int]:
        """The roots of the handles that are not fixed."""
        return [root for sign, root, _ in map(self.places.__getitem__, handles) if sign]

    def scope(self, constraint: FlatConstraint) -> list[int]:
        return self.roots(handles_of(self.model, constraint))

    def of_kind(self, kind: str) -> list[tuple[Any, ...]]:
        """The arguments of the constraints of a kind that is no row."""
        return [arguments for name, arguments, _, _ in self.others.values() if name == kind]

    def clause(self, row: Row) -> list[int] | None:
        """The literals of which a row asks for at least one, if that is all it does."""
        weights, low, high = row.weights, self.low, self.high
        if row.relation != AT_MOST or row.literal is not None:
            return None
        if any(high[x] - low[x] != 1 for x in weights):
            return None
        if not 0 < self.most(weights) - row.constant <= min(map(abs, weights.values())):
            return None
        return [2 * x + (weight > 0) for x, weight in weights.items()]

    # Changes.

    def restrict(self, root: int, low: int, high: int) -> None:
        if low > self.low[root] or high < self.high[root]:
            self.changes += 1
            self._narrow(root, ((low, high),) if low <= high else ())

    def fix(self, root: int, value: int, instead: Iterable[tuple[int, int]] = ()) -> None:
        """Fix a root. Any solution stays as good when given this value and those in `instead`."""
        self.choices.append((root, value, dict(instead)))
        self.restrict(root, value, value)

    def remove_fixed(self) -> None:
        """Take the roots that have been fixed out of the rows."""
        while fixed := self._fixed:
            self._fixed = set()
            self._fold_fixed()
            for number in [n for n, row in self.rows.items() if not fixed.isdisjoint(row.roots())]:
                self.builder.tick()
                del self.rows[number]
                self._read(number)

    def remove(self, number: int) -> None:
        self.changes += 1
        self._removed.add(number)
        del self.rows[number]

    def replace(self, number: int, row: Row) -> None:
        """Put this row in the place of another, unless its numbers are too large."""
        if max(abs(row.constant), sum(map(abs, row.weights.values()))) > LARGEST:
            return
        self.changes += 1
        self.rows[number] = row
        origin = self.model.constraints[number][3]
        self.model.constraints[number] = (*self._written(row), origin)

    def _written(self, row: Row) -> tuple[str, tuple[Any, ...], int | None]:
        terms = [part for x, weight in row.weights.items() for part in (weight, x)]
        literal = None if row.literal is None else self.handle(row.literal)
        if row.iff:
            return "linear_iff", (terms, row.relation, row.constant, literal), None
        return "linear", (terms, row.relation, row.constant), literal

    def post(self, kind: str, *arguments: Any) -> None:
        self.changes += 1
        self.builder.post(kind, *arguments)

    def handle(self, literal: int) -> int:
        """A handle that is 1 where the literal holds, and 0 elsewhere."""
        root = literal >> 1
        sign, offset = (-1, self.high[root]) if literal & 1 else (1, -self.low[root])
        x = self.builder.once((root, sign), lambda: self.builder.view(root, sign, offset))
        if x == len(self.places):
            self.places.append((sign, root, offset))
        return x

    def constant(self, value: int) -> int:
        x = self.builder.constant(value)
        if x == len(self.places):
            self.places.append((0, 0, value))
        return x

    def snapshot(self) -> "Workspace":
        """A read-only copy, whose domains and rows later changes do not touch."""
        twin = copy(self)
        twin.low, twin.high, twin.rows = self.low.copy(), self.high.copy(), self.rows.copy()
        twin._gapped = self._gapped.copy()
        return twin

    def result(self) -> FlatModel:
        model = self.model.copy()
        removed, domains = self._removed, model.domains
        model.constraints = [c for n, c in enumerate(model.constraints) if n not in removed]
        # The store merges two variables cheaply only before other constraints mention them.
        model.constraints.sort(key=lambda constraint: constraint[0] != "equal")
        for x, (sign, root, offset) in self.budget.paced(enumerate(self.places)):
            low, high = sign * self.low[root] + offset, sign * self.high[root] + offset
            within = ((low, high),) if low <= high else ((high, low),)
            if domains[x] != within:
                domains[x] = intersection(domains[x], within)
                if not domains[x]:
                    raise Infeasible
        return model
