"""Gives each nested node a handle: a variable for a term, a literal for a condition.

A term also has the literal of its being defined, if it may not be. A condition takes those of its
terms into its own literal, which is how an undefined term makes the nearest condition false.
"""

from ariane._core import nodes
from ariane.cp.decomposition import DECOMPOSITIONS, conditions_of
from ariane.cp.expressions import TRUE, Constraint, Node, Operand, bottom_up, condition
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.model import (
    AT_MOST,
    EQUAL,
    NOT_EQUAL,
)
from ariane.cp.flattening import flatten, is_linear
from ariane.cp.lowering.functions import FUNCTIONS, flat_index, pick
from ariane.cp.lowering.globals import post_predicate, table_literal

# As: sign * (left - right) `relation` limit.
COMPARISONS = {
    "eq": (1, EQUAL, 0),
    "ne": (1, NOT_EQUAL, 0),
    "le": (1, AT_MOST, 0),
    "lt": (1, AT_MOST, -1),
    "ge": (-1, AT_MOST, 0),
    "gt": (-1, AT_MOST, -1),
}


class Terms:
    def __init__(self, builder: Builder) -> None:
        self._b = builder
        self.needs: list[int] = []
        """Literals that must be 1 for the terms lowered since it was last emptied to be defined."""
        self.lowered: dict[Node, tuple[int, int | None]] = {}
        self._crossed: set[Node] = set()

    def comparison(self, node: Node) -> tuple[list[int], int, int]:
        """As the terms, relation and constant of a linear constraint."""
        sign, relation, limit = COMPARISONS[node._op]
        left, right = node._args
        terms, constant = self.linear(left, right, sign)
        return terms, relation, limit - constant

    def linear(self, left: Operand, right: Operand = 0, sign: int = 1) -> tuple[list[int], int]:
        """The terms and the constant of `sign * (left - right)`."""
        quick = nodes.flatten(left, right, sign, self.handle)
        return quick or flatten(left, right, sign, self.handle, self._b.tick)

    def handle(self, node: Operand) -> int:
        if isinstance(node, int):
            return self._b.constant(node)
        if node is TRUE:
            return self._b.constant(1)
        if node._op == "var":
            return node._data  # type: ignore[no-any-return]
        if node not in self.lowered:
            # From the leaves up, so that defining a node only ever looks one level down.
            for inner in bottom_up(node, self._is_ready):
                self._b.tick()
                if inner is node or not is_linear(inner):
                    self._define(inner)
                else:
                    self._crossed.add(inner)
        handle, defined = self.lowered[node]
        if defined is not None:
            self.needs.append(defined)
        return handle

    def _is_ready(self, node: Node) -> bool:
        self._b.tick()
        return node._op == "var" or node is TRUE or node in self.lowered or node in self._crossed

    def _define(self, node: Node) -> None:
        outer, self.needs = self.needs, []
        is_condition = isinstance(node, Constraint)
        handle = self._literal(node) if isinstance(node, Constraint) else self._term(node)
        needs, self.needs = self.needs, outer
        if not needs:
            self.lowered[node] = handle, None
        elif is_condition:
            self.lowered[node] = self._b.all_of([handle, *needs]), None
        else:
            self.lowered[node] = handle, self._b.all_of(needs)

    def _term(self, node: Node) -> int:
        if is_linear(node):
            return self._b.sum(*self.linear(node))
        if node._op in FUNCTIONS:
            args = [self.handle(arg) for arg in node._args]
            return FUNCTIONS[node._op](self._b, node._data, args, self.needs)
        if node._op == "if":
            test, then, otherwise = node._args
            return self._chosen((otherwise, then), self.handle(test))
        axes = len(node._data)
        indices = [self.handle(arg) for arg in node._args[:axes]]
        return self._chosen(node._args[axes:], flat_index(self._b, node._data, indices, self.needs))

    def _chosen(self, entries: tuple[Operand, ...], index: int) -> int:
        """Only the entry that is chosen needs to be defined."""
        needs, handles, defined = self.needs, [], []
        for entry in entries:
            self.needs = []
            handles.append(self.handle(entry))
            defined.append(self.needs[0] if self.needs else self._b.constant(1))
        self.needs = needs
        if set(defined) != {self._b.constant(1)}:
            needs.append(pick(self._b, defined, index))
        return pick(self._b, handles, index)

    def _literal(self, node: Constraint) -> int:
        b, op = self._b, node._op
        if op in COMPARISONS:
            return b.holds(*self.comparison(node))
        if op == "if":
            return self._term(node)
        args = [self.handle(arg) for arg in node._args]
        if op in DECOMPOSITIONS:
            return b.all_of([self.handle(condition(part)) for part in conditions_of(node)])
        match op:
            case "and":
                return b.all_of(args)
            case "or":
                return b.any_of(args)
            case "not":
                return b.negation(args[0])
            case "implies":
                return b.any_of([b.negation(args[0]), args[1]])
            case "xor":
                return b.holds([1, args[0], -1, args[1]], NOT_EQUAL, 0)
            case "table":
                return table_literal(b, node._data, args)
            case "in":
                return b.is_in(args[0], node._data)
        literal = b.boolean()
        post_predicate(b, node._data, args, literal)
        return literal
