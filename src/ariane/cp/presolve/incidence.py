"""A model as a labelled graph, each of whose automorphisms is a symmetry of the model.

Its nodes are the open roots, and the values of categories: sets of variables whose values are only
names, such as colours or bins. A constraint is a shape, with a label for each of its nodes.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, TypeAlias

from ariane.cp.domains import members
from ariane.cp.flat.kinds import KINDS, Role
from ariane.cp.flat.model import AT_MOST, FlatConstraint
from ariane.cp.presolve.components import connected
from ariane.cp.presolve.locks import Definition
from ariane.cp.presolve.rows import Row
from ariane.cp.presolve.workspace import Workspace

_MOST_VALUES = 256
_LONGEST_LOOKUP = 32
_MOST_LABELS = 50_000  # for one constraint that is taken value by value
_UNORDERED = ("maximum", "minimum", "all_different", "all_different_except", "n_values")

Parts: TypeAlias = list[tuple[Hashable, int]]
"""Handles, each with its role in a constraint."""


class Incidence:
    def __init__(self, space: Workspace, definitions: Iterable[Definition]) -> None:
        self._space = space
        self.shapes: list[int] = []
        self.labels: list[dict[int, int]] = []
        self.colours: dict[int, int] = {}
        """The initial colour of each node."""
        self.categories: list[tuple[list[int], dict[int, int]]] = []
        """For each category: its variables, and the value that each of its nodes stands for."""
        self._numbers: dict[Hashable, int] = {}
        self._falling = {n: move for n, _, move in definitions}
        self._numeric: set[int] = set()
        self._same_category: list[list[int]] = []
        self._ceilings: dict[Hashable, set[int]] = defaultdict(set)
        self._named: list[tuple[int, int, int]] = []
        """A constraint, one of its variables, and the value of it that the constraint is about."""
        for row in space.budget.paced(space.rows.values()):
            self._add_row(row)
        for number, constraint in space.others.items():
            space.builder.tick()
            self._add_other(number, constraint)
        for rank, objective in enumerate(space.model.objectives):
            self._add(("objective", rank), [(0, objective.handle)])
        self._name_values()

    def _number(self, thing: Hashable) -> int:
        return self._numbers.setdefault(thing, len(self._numbers))

    def _add_row(self, row: Row) -> None:
        weights, relation, constant, literal, iff = row
        labels, form = {x: 4 * weight for x, weight in weights.items()}, "sum"
        is_difference = len(weights) == 2 and sorted(weights.values()) == [-1, 1]
        if relation != AT_MOST and is_difference and not constant:
            labels, form = dict.fromkeys(weights, 0), "pair"
            self._same_category.append([*weights])
        elif relation != AT_MOST and list(weights.values()) in ([1], [-1]):
            ((x, weight),) = weights.items()
            self._same_category.append([x])
            self._named.append((len(self.shapes), x, weight * constant))
            labels, form, constant = {x: 0}, "value", 0
        elif relation == AT_MOST and is_difference and literal is None:
            above, below = sorted(weights, key=weights.__getitem__)
            self._ceilings[above, constant].add(below)
            self._numeric.add(above)
        else:
            self._numeric.update(weights)
        if literal is not None:
            root = literal >> 1
            self._numeric.add(root)
            form = f"{form} of its own literal" if root in labels else form
            labels[root] = labels.get(root, 0) + 1 + (literal & 1)
        self.shapes.append(self._number((form, relation, constant, iff)))
        self.labels.append(labels)

    def _add(self, shape: Hashable, numeric: Parts, names: Parts | None = None) -> None:
        """Only the handles in `numeric` are used as numbers."""
        roles: dict[int, list[int]] = defaultdict(list)
        constants: list[int] = []
        for role, x in numeric + (names or []):
            sign, root, offset = self._space.places[x]
            (roles[root] if sign else constants).append(self._number((role, sign, offset)))
        self._numeric.update(self._space.roots(x for _, x in numeric))
        self.shapes.append(self._number((shape, *sorted(constants))))
        self.labels.append({x: self._number(tuple(sorted(own))) for x, own in roles.items()})

    def _shift(self, xs: Sequence[int]) -> int | None:
        """The offset that the open handles share. Their roots then name values as they do."""
        forms = {(s, offset) for s, _, offset in map(self._space.places.__getitem__, xs) if s}
        return min(forms)[1] if len(forms) == 1 and min(forms)[0] == 1 else None

    def _add_about(self, kind: str, value: int, names: Parts, numeric: Parts) -> None:
        """A constraint that depends only on which of `names` have a value."""
        places, xs = self._space.places, [x for _, x in names]
        if (shift := self._shift(xs)) is None:
            self._add((kind, value), numeric + names)
            return
        having = sorted(self._number(role) for role, x in names if places[x][::2] == (0, value))
        roots = self._space.roots(xs)
        self._same_category.append(roots)
        self._named.append((len(self.shapes), roots[0], value - shift))
        self._add((kind, "value", *having), numeric, [part for part in names if places[part[1]][0]])

    def _add_other(self, number: int, constraint: FlatConstraint) -> None:
        kind, arguments, enforcement, _ = constraint
        match kind, arguments:
            case "count", (xs, value, total):
                self._add_about("count", value, [(1, x) for x in xs], [("total", total)])
            case "cardinality", (xs, values, totals) if len(xs) * len(values) <= _MOST_LABELS:
                for value, total in zip(values, totals, strict=True):
                    self._add_about("count", value, [(1, x) for x in xs], [("total", total)])
            case "bin_packing", (loads, bins, sizes) if loads and self._picks(bins, len(loads)):
                items: Parts = list(zip(sizes, bins, strict=True))
                for value, load in enumerate(loads):
                    self._add_about("count", value, items, [("total", load)])
            case "element", (xs, index, z) if len(xs) <= _LONGEST_LOOKUP and self._picks(
                [index], len(xs)
            ):
                for value, x in enumerate(xs):
                    self._add_about(kind, value, [(1, index)], [("same", x), ("same", z)])
            case (("all_different" | "n_values" | "maximum"), (xs, last)) if (
                self._shift(xs) is not None
            ):
                self._add_on_names(number, kind, xs, last)
            case _:
                shape, parts = self._parts(kind, arguments)
                self._add(shape, parts + ([] if enforcement is None else [("if", enforcement)]))

    def _picks(self, xs: Sequence[int], size: int) -> bool:
        """Whether the handles stay among so many positions, few enough to take one by one."""
        space = self._space
        if size > _MOST_VALUES or size * len(xs) > _MOST_LABELS:
            return False
        return all(
            0 <= sign * end + offset < size
            for sign, root, offset in map(space.places.__getitem__, xs)
            for end in (space.low[root], space.high[root])
        )

    def _add_on_names(self, number: int, kind: str, xs: Sequence[int], last: int) -> None:
        places, roots = self._space.places, self._space.roots(xs)
        names: Parts = [(0, x) for x in xs]
        result: Parts = [] if kind == "all_different" else [("result", last)]
        sign, root, _ = places[last] if result else (0, 0, 0)
        if kind == "maximum" and sign and self._falling.get(number) == 2 * root + (sign > 0):
            self._ceilings[number].update(roots)
            self._add(kind, result, names)
        elif kind == "all_different" or (kind == "n_values" and len(roots) == len(xs)):
            self._same_category.append(roots)
            names = [(0, x) for x in xs if places[x][0]]
            self._add(kind, result, names)
            for taken in {places[x][2] for x in xs if not places[x][0]}:
                self._add_about("none", taken, names, [])
        else:
            self._add(kind, result + names)

    def _parts(self, kind: str, arguments: tuple[Any, ...]) -> tuple[Hashable, Parts]:
        """The shape and parts of any constraint. A role is a position, unless order is free."""
        if kind == "cumulative" or (kind == "no_overlap" and not arguments[1]):
            return kind, self._tasks(*arguments)
        shape: list[Hashable] = [kind]
        parts: Parts = []
        for i, (role, given) in enumerate(zip(KINDS[kind].roles, arguments, strict=True)):
            items = [given] if role in (Role.HANDLE, Role.INTERVAL) else given
            if role in (Role.HANDLE, Role.HANDLES):
                parts += (((i, kind in _UNORDERED or j), x) for j, x in enumerate(items))
            elif role in (Role.INTERVAL, Role.INTERVALS):
                for j, task in enumerate(map(self._space.model.intervals.__getitem__, items)):
                    parts += (((i, j, k), x) for k, x in enumerate(task) if x is not None)
            elif role is Role.TEST:
                shape.append(id(given))
            else:
                shape.append(given if isinstance(given, int) else tuple(given))
        return tuple(shape), parts

    def _tasks(self, numbers: Sequence[int], demands: Sequence[int], *capacity: int) -> Parts:
        """A task with one variable is known by its constants, and any other by its position."""
        space = self._space
        parts: Parts = [("capacity", x) for x in capacity]
        for j, number in enumerate(numbers):
            own = [x for x in space.model.intervals[number] if x is not None]
            own += demands[j : j + 1]
            roots = set(space.roots(own))
            if len(roots) == 1:
                parts.append((tuple(space.places[x][::2] for x in own), roots.pop()))
            else:
                parts += (((j, k, len(own)), x) for k, x in enumerate(own))
        return parts

    def _name_values(self) -> None:
        space = self._space
        nodes: dict[int, dict[int, int]] = {}  # by variable, then by value
        ceilings = defaultdict(list)
        for below in self._ceilings.values():
            for x in below:
                ceilings[x].append(below)
        for xs, _ in connected(dict(enumerate(self._same_category)), self._space.budget):
            space.builder.tick()
            if not self._numeric.isdisjoint(xs):
                continue
            if max(space.high[x] for x in xs) - min(space.low[x] for x in xs) >= _MOST_VALUES:
                continue
            # Renaming to lower values keeps the greatest of them all as low, but not that of some.
            over = {id(below): below for x in xs for below in ceilings[x]}
            if all(below.issuperset(xs) for below in over.values()):
                nodes.update(dict.fromkeys(xs, self._add_category(xs)))
        for constraint, x, value in self._named:
            if value in nodes.get(x, ()):
                self.labels[constraint][nodes[x][value]] = 3
            else:
                self.shapes[constraint] = self._number((self.shapes[constraint], "at", value))
        for x in {x for labels in self.labels for x in labels if x >= 0}:
            self.colours[x] = self._number((x in nodes, space.domain(x)))

    def _add_category(self, xs: list[int]) -> dict[int, int]:
        takers = defaultdict(list)
        for x in self._space.budget.paced(xs):
            for value in members(self._space.domain(x)):
                takers[value].append(x)
        nodes = {}
        for value in sorted(takers, reverse=True):
            node = nodes[value] = -1 - len(self.colours)
            self.colours[node] = self._number(("takers", *takers[value]))
        self.categories.append((xs, {node: value for value, node in nodes.items()}))
        return nodes
