"""The short constraints of a flat model, on roots: variables that stand for all their equals."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from ariane.base import Budget
from ariane.cp.flat.model import AT_MOST, EQUAL, FlatModel

CONSTANT = -1
_MOST_TERMS = 40

Place: TypeAlias = tuple[int, int, int]
"""sign * root + offset. A constant has the sign 0, and the root `CONSTANT`."""


class Linear(NamedTuple):
    """A linear relation that is enforced while `condition` is 1."""

    weights: dict[int, int]
    relation: int
    constant: int
    condition: Place = (0, CONSTANT, 1)


class Rule(NamedTuple):
    """A constraint that may give one root a value once the others have theirs."""

    kind: str
    roots: Sequence[int]
    arguments: Any


class ModelSummary:
    """Bounds, equalities and short constraints, all of which follow from the model."""

    def __init__(self, model: FlatModel, budget: Budget) -> None:
        self.model = model
        self.kinds: dict[str, list[Any]] = defaultdict(list)
        """By kind, the arguments of the constraints that have no enforcement literal."""
        self.linears: list[Linear] = []
        self.rules: dict[int, list[Rule]] = defaultdict(list)
        self.groups: dict[int, list[Place]] = {}
        """For a root, literals of which exactly one is 1."""
        self._budget = budget
        self._parents: dict[int, Place] = {}
        self._bounds: dict[int, tuple[int, int]] = {}
        sums = []
        for kind, arguments, enforcement, _ in budget.paced(model.constraints):
            if kind == "linear" and len(arguments[0]) <= 2 * _MOST_TERMS:
                sums.append((arguments, enforcement))
            elif enforcement is None:
                self.kinds[kind].append(arguments)
        sums += ((([1, x, -1, y], EQUAL, 0), None) for x, y in self.kinds["equal"])
        for x, domain in self.kinds["member"]:
            if domain:
                self._narrow(self.place(x), domain[0][0], domain[-1][1])
        for index, rows, result in self._lookups():
            if not index[0] and (found := [value for key, value in rows if key == index[2]]):
                self._narrow(result, min(found), max(found))
        for arguments, enforcement in budget.paced(sums):
            if enforcement is None and len(arguments[0]) <= 4:
                self._absorb(self.linear(*arguments))
        for arguments, enforcement in budget.paced(sums):
            self._add(
                self.linear(*arguments), None if enforcement is None else self.place(enforcement)
            )
        self._read_functions()
        self._read_implications()
        self._read_choices()

    def place(self, x: int) -> Place:
        sign, root, offset = self.model.view(x)
        while root in self._parents:
            inner, root, shift = self._parents[root]
            sign, offset = sign * inner, offset + sign * shift
        low, high = self.bounds(root)
        return (sign, root, offset) if low != high else (0, CONSTANT, sign * low + offset)

    def bounds(self, root: int) -> tuple[int, int]:
        domain = self.model.domains[root]
        return self._bounds.get(root) or (domain[0][0], domain[-1][1])

    def span(self, place: Place) -> tuple[int, int]:
        sign, root, offset = place
        low, high = self.bounds(root) if sign else (0, 0)
        return (low + offset, high + offset) if sign >= 0 else (offset - high, offset - low)

    def linear(self, terms: Sequence[int], relation: int, constant: int) -> Linear:
        return _linear(
            zip(terms[::2], map(self.place, terms[1::2]), strict=True), relation, constant
        )

    def _narrow(self, place: Place, low: int, high: int) -> None:
        sign, root, offset = place
        if sign:
            low, high = (low - offset, high - offset) if sign > 0 else (offset - high, offset - low)
            least, most = self.bounds(root)
            if max(low, least) <= min(high, most):
                self._bounds[root] = max(low, least), min(high, most)

    def _absorb(self, linear: Linear) -> None:
        weights, relation, constant, _ = linear
        if not weights or any(abs(weight) != 1 for weight in weights.values()):
            return
        *other, (root, sign) = sorted(weights.items())
        if not other and relation in (EQUAL, AT_MOST):
            place = sign, root, 0
            self._narrow(place, constant if relation == EQUAL else self.span(place)[0], constant)
        elif relation == EQUAL:
            parent = -sign * other[0][1], other[0][0], sign * constant
            self._narrow(parent, *self.bounds(root))
            self._parents[root] = parent

    def _add(self, linear: Linear, condition: Place | None = None) -> None:
        if not linear.weights or linear.relation not in (EQUAL, AT_MOST):
            return
        if condition is not None:
            if condition == (0, CONSTANT, 0):
                return
            linear = linear._replace(condition=condition)
        self.linears.append(linear)
        if linear.relation == EQUAL:
            self._add_rule("linear", [*linear.weights, linear.condition[1]], linear)

    def _add_rule(self, kind: str, roots: Iterable[int], arguments: Any) -> None:
        rule = Rule(kind, [root for root in dict.fromkeys(roots) if root != CONSTANT], arguments)
        for root in rule.roots:
            self.rules[root].append(rule)

    def _read_functions(self) -> None:
        for xs, z in self._budget.paced(self.kinds["maximum"]):
            for x in xs:
                self._add(self.linear([1, x, -1, z], AT_MOST, 0))
        for index, rows, result in self._lookups():
            self._add_rule("lookup", [index[1], result[1]], (index, rows, result))

    def _lookups(self) -> Iterator[tuple[Place, list[tuple[int, int]], Place]]:
        """For each small lookup: the index, its (index, result) pairs of values, and the result."""
        place = self.place
        for xs, index, z in self._budget.paced(self.kinds["element"]):
            if len(xs) <= _MOST_TERMS:
                rows = [(k, item[2]) for k, item in enumerate(map(place, xs)) if not item[0]]
                yield place(index), rows, place(z)
        for xs, number in self._budget.paced(self.kinds["table"]):
            if len(xs) == 2 and len(cells := self.model.tables[number].cells) <= 2 * _MOST_TERMS:
                yield place(xs[0]), list(zip(cells[::2], cells[1::2], strict=True)), place(xs[1])

    def _read_implications(self) -> None:
        """In a binary clause, the negation of one literal enforces the other's condition."""
        premises: dict[Place, list[Place]] = defaultdict(list)
        for (literals,) in self._budget.paced(self.kinds["clause"]):
            if len(literals) == 2:
                a, b = map(self.place, literals)
                premises[a].append(negation(b))
                premises[b].append(negation(a))
        for terms, relation, constant, x in self._budget.paced(self.kinds["linear_iff"]):
            literal = self.place(x)
            if len(terms) == 2:
                linear = self.linear(terms, relation, constant)
                self._add_rule("literal", [*linear.weights, literal[1]], (linear, literal))
            if literal in premises and len(terms) <= 2 * _MOST_TERMS:
                for premise in premises[literal]:
                    self._add(self.linear(terms, relation, constant), premise)

    def _read_choices(self) -> None:
        intervals = self.model.intervals
        groups = [list(map(self.place, literals)) for (literals,) in self.kinds["exactly_one"]]
        for weights, relation, constant, condition in self.linears:
            is_sum = relation == EQUAL and not condition[0] and set(weights.values()) == {constant}
            if is_sum and all(self.bounds(root) == (0, 1) for root in weights):
                groups.append([(1, root, 0) for root in weights])
        for number, numbers in self._budget.paced(self.kinds["alternative"]):
            task, options = intervals[number], [intervals[n] for n in numbers]
            chosen = [self.place(option.presence) for option in options]
            groups.append([negation(self.place(task.presence)), *chosen])
            for option, literal in zip(options, chosen, strict=True):
                self._add(self.linear([1, option.size, -1, task.size], EQUAL, 0), literal)
                self._add(self.linear([1, option.start, -1, task.start], EQUAL, 0), literal)
        for group in groups:
            literals = [literal for literal in group if literal[0]]
            is_open = not any(literal == (0, CONSTANT, 1) for literal in group)
            if is_open and len({root for _, root, _ in literals}) == len(literals):
                self.groups.update((root, literals) for _, root, _ in literals)


def negation(literal: Place) -> Place:
    return -literal[0], literal[1], 1 - literal[2]


def _linear(terms: Iterable[tuple[int, Place]], relation: int, constant: int) -> Linear:
    weights: dict[int, int] = {}
    for weight, (sign, root, offset) in terms:
        constant -= weight * offset
        if total := weights.pop(root, 0) + weight * sign:
            weights[root] = total
    return Linear(weights, relation, constant)
