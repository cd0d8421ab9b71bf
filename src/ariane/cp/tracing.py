"""Tells a listener of a search over a model: decisions, narrowed domains, failed constraints."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from ariane.base import InputError, Listener, Outcome
from ariane.cp.domains import Domain, contains, size_of
from ariane.cp.expressions import Node
from ariane.cp.printing import values_text
from ariane.cp.solution import Snapshot
from ariane.cp.statement import Statement

_MOST_SHOWN = 40
_MOST_LISTED = 100_000


class Domains(Snapshot):
    """The state of a node in a trace: `domains[x]` lists the values still open to a variable.

    Past 100,000 values it gives the range from the least to the greatest.
    """

    __slots__ = ("_changes", "_parent")

    def __init__(
        self, statement: Statement, parent: "Domains | None", changes: Mapping[int, Domain]
    ) -> None:
        self._statement = statement
        self._parent = parent
        self._changes = changes

    def _domain(self, index: int) -> Domain:
        state: Domains | None = self
        while state is not None:
            if index in state._changes:
                return state._changes[index]
            state = state._parent
        return self._statement.variables[index]._domain

    def _read(self, node: Node) -> Any:
        if node._op != "var":
            raise InputError(f"a search's state holds the domains of variables, not of `{node}`")
        domain = self._domain(node._data)
        if (
            domain
            and domain[-1][1] - domain[0][0] >= _MOST_LISTED
            and size_of(domain) > _MOST_LISTED
        ):
            return range(domain[0][0], domain[-1][1] + 1)
        return [node._decode(code) for low, high in domain for code in range(low, high + 1)]

    def _constant(self, value: Any) -> Any:
        return [value]

    def __str__(self) -> str:
        variables = self._statement.variables
        lines = []
        for x in variables[:_MOST_SHOWN]:
            domain = self._domain(x._data)
            values = values_text(x, domain)
            lines.append(
                f"{x.name} = {values}" if size_of(domain) == 1 else f"{x.name} ∈ {{{values}}}"
            )
        return "\n".join(lines + ["…"] * (len(variables) > _MOST_SHOWN))


class Reporter:
    """Nodes go by the listener's numbers; None is a node that found no room."""

    def __init__(self, listener: Listener, statement: Statement, method: str) -> None:
        self._listener = listener
        self._statement = statement
        self._states: dict[int, Domains] = {}
        self._texts: dict[int, tuple[Node, str]] = {}  # holding the node keeps its id taken
        listener.begin("constraints", method, str)

    @property
    def full(self) -> bool:
        return self._listener.full

    def node(
        self, parent: int | None, label: str, changes: Mapping[int, Domain], **facts: Any
    ) -> int | None:
        if self.full:
            return None
        before = None if parent is None else self._states[parent]
        state = Domains(self._statement, before, changes)
        variables = self._statement.variables
        narrowed = {
            variables[i].name: values_text(variables[i], domain)
            for i, domain in islice(sorted(changes.items()), _MOST_SHOWN)
        }
        node = self._listener.node(parent, label, state, narrowed=narrowed, **facts)
        self._states[node] = state
        return node

    def decision(self, index: int, relation: str, value: int) -> str:
        x = self._statement.variables[index]
        shown = repr(x._decode(value)) if contains(x._domain, value) else value
        return f"{x.name} {relation} {shown}"

    def failure(self, node: int | None, cause: str) -> None:
        if node is not None:
            self._listener.update(node, Outcome.FAILURE, failed=cause)

    def mark(self, node: int | None, outcome: Outcome, **facts: Any) -> None:
        if node is not None:
            self._listener.update(node, outcome, **facts)

    def solution(self, node: int | None, objective: int | None) -> None:
        cost = {} if objective is None else {"cost": self._statement.sense * objective}
        self.mark(node, Outcome.SOLUTION, **cost)

    def constraint_text(self, constraint: Node, name: str | None) -> str:
        """Written once, since the same few constraints fail again and again."""
        if id(constraint) not in self._texts:
            self._texts[id(constraint)] = constraint, str(constraint)
        text = self._texts[id(constraint)][1]
        return text if name is None else f"{name}: {text}"
