"""Tells a listener of a search over a model: decisions, narrowed domains, failed constraints."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import islice
from typing import Any

from ariane.base import InputError, Listener, Outcome, Phrase
from ariane.cp.domains import Domain, contains, size_of
from ariane.cp.expressions import IntVar, Node
from ariane.cp.printing import values_text
from ariane.cp.solution import Snapshot
from ariane.cp.statement import Statement

_MOST_SHOWN = 40
_MOST_LISTED = 100_000
_ROOM_FOR_STATES = 10_000_000  # domain changes; past this, nodes keep their facts but no state
_SIZE_OF_AN_INTERVAL = 4


class Domains(Snapshot):
    """The state of a node in a trace: `domains[x]` lists the values still open to a variable.

    Past 100,000 values it gives the range from the least to the greatest.
    """

    __slots__ = ("_changes", "_cursor", "_depth", "_parent")

    def __init__(
        self, cursor: "_Cursor", parent: "Domains | None", changes: dict[int, Domain]
    ) -> None:
        self._statement = cursor.statement
        self._cursor = cursor
        self._parent = parent
        self._depth: int = 0 if parent is None else parent._depth + 1
        self._changes = changes

    def _domain(self, index: int) -> Domain:
        domain = self._cursor.narrowed_at(self).get(index)
        return self._statement.variables[index]._domain if domain is None else domain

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
        codes = [code for low, high in domain for code in range(low, high + 1)]
        return codes if type(node) is IntVar else list(map(node._decode, codes))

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


class _Cursor:
    """The domains at one node. States are mostly read in the search's order, so it moves little."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self._domains: dict[int, Domain | None] = {}
        # Each state, with the domains that it replaced.
        self._path: list[tuple[Domains, dict[int, Domain | None]]] = []

    def narrowed_at(self, state: Domains) -> dict[int, Domain | None]:
        path, domains = self._path, self._domains
        if path and path[-1][0] is state:
            return domains
        below: list[Domains] = []
        fork: Domains | None = state
        while fork is not None and not (fork._depth < len(path) and path[fork._depth][0] is fork):
            below.append(fork)
            fork = fork._parent
        while path and path[-1][0] is not fork:
            domains.update(path.pop()[1])
        for step in reversed(below):
            path.append((step, {index: domains.get(index) for index in step._changes}))
            domains.update(step._changes)
        return domains


class Reporter:
    """Nodes are the listener's numbers. None stands for a node that a full listener refused."""

    def __init__(self, listener: Listener, statement: Statement, method: str) -> None:
        self._listener = listener
        self._statement = statement
        self._cursor = _Cursor(statement)
        self._states: dict[int, Domains | None] = {}
        self._room = _ROOM_FOR_STATES
        self._known: dict[Domain, Domain] = {}
        self._shown = lru_cache(1 << 14)(self._name_and_values)
        self._texts: dict[
            int, tuple[Node, str]
        ] = {}  # holding the node stops its id from being reused
        listener.begin("constraints", method, str)

    @property
    def full(self) -> bool:
        return self._listener.full

    def node(
        self,
        parent: int | None,
        label: str,
        changed: Iterable[int],
        domain_of: Callable[[int], Domain],
        **facts: Any,
    ) -> int | None:
        """`domain_of` gives the new domain of each variable that has `changed`."""
        if self.full:
            return None
        indices = sorted(changed)
        changes: dict[int, Domain]
        if self._room > 0:
            changes = {index: self._shared(tuple(domain_of(index))) for index in indices}
            self._room -= len(changes)
            state = Domains(self._cursor, None if parent is None else self._states[parent], changes)
        else:
            changes = {index: tuple(domain_of(index)) for index in indices[:_MOST_SHOWN]}
            state = None
        narrowed = dict(map(self._shown, islice(changes.items(), _MOST_SHOWN)))
        node = self._listener.node(parent, label, state, narrowed=narrowed, **facts)
        self._states[node] = state
        return node

    def _shared(self, domain: Domain) -> Domain:
        """The same few domains come again and again, and one copy of each will do."""
        known = self._known.setdefault(domain, domain)
        if known is domain:
            self._room -= _SIZE_OF_AN_INTERVAL * len(domain)
        return known

    def _name_and_values(self, change: tuple[int, Domain]) -> tuple[str, str]:
        x = self._statement.variables[change[0]]
        return x.name, values_text(x, change[1])

    def decision(self, index: int, relation: str, value: int) -> str:
        x = self._statement.variables[index]
        shown = repr(x._decode(value)) if contains(x._domain, value) else value
        return f"{x.name} {relation} {shown}"

    def failure(self, node: int | None, cause: str) -> None:
        if node is not None:
            self._listener.update(node, Outcome.FAILURE, failed=cause)

    def mark(self, node: int | None, outcome: Outcome | None, **facts: Any) -> None:
        if node is not None:
            self._listener.update(node, outcome, **facts)

    def cost(self, objective: int) -> float:
        cost, denominator = self._statement.sense * objective, self._statement.scale[0]
        return cost if denominator == 1 else cost / denominator

    def solution(self, node: int | None, objective: int | None) -> None:
        cost = {} if objective is None else {"cost": self.cost(objective)}
        self.mark(node, Outcome.SOLUTION, **cost)

    def constraint_text(self, constraint: Node, name: str | None) -> str:
        """The text is cached, since the same few constraints fail again and again."""
        if id(constraint) not in self._texts:
            self._texts[id(constraint)] = constraint, str(constraint)
        text = self._texts[id(constraint)][1]
        return text if name is None else Phrase("{}: {}", name, text)
