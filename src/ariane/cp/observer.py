"""Hears the native search, and speaks of it in the model's terms."""

from collections import defaultdict

from ariane._core import fd
from ariane.base import Outcome
from ariane.cp.lowering.program import Program
from ariane.cp.tracing import Reporter

_MIRRORED = {"≤": "≥", "≥": "≤"}


class Observer:
    def __init__(self, reporter: Reporter, program: Program) -> None:
        self._reporter = reporter
        self._program = program
        self._store = store = program.store
        self._declared: dict[int, list[int]] = defaultdict(list)
        for index in range(len(program.statement.variables)):
            self._declared[store.identity(index)].append(index)
        self._helpers = {store.identity(x): node for node, (x, _) in program.terms.lowered.items()}

    def node(
        self,
        parent: int,
        decision: tuple[int, str, int] | None,
        changed: list[int],
        outcome: fd.Propagation,
    ) -> int:
        store, reporter = self._store, self._reporter
        if reporter.full:
            return -1
        variables = self._program.statement.variables
        if decision is None:
            indices = [x._data for x in variables if store.domain(x._data) != list(x._domain)]
        else:
            indices = [index for v in changed for index in self._declared.get(v, ())]
        node = reporter.node(
            None if decision is None else parent,
            "start" if decision is None else self._label(*decision),
            indices,
            store.domain,
        )
        if outcome is fd.Propagation.FAILED:
            reporter.failure(node, self._cause(at_root=decision is None))
        elif outcome is fd.Propagation.STOPPED:
            reporter.mark(node, Outcome.UNFINISHED)
        return -1 if node is None else node

    def solution(self, node: int) -> None:
        objective = self._program.objective
        self._reporter.solution(
            node, None if objective is None else self._store.bounds(objective)[0]
        )

    def _label(self, variable: int, relation: str, value: int) -> str:
        store, program = self._store, self._program
        objective = program.objective
        if variable in self._declared:
            index = self._declared[variable][0]
            return self._reporter.decision(index, *self._seen_from(index, relation, value))
        if objective is not None and store.identity(objective) == variable:
            relation, value = self._seen_from(objective, relation, value)
            if program.statement.sense < 0:
                relation, value = _MIRRORED.get(relation, relation), -value
            return f"cost {relation} {value}"
        if variable in self._helpers:
            node = self._helpers[variable]
            relation, value = self._seen_from(program.terms.lowered[node][0], relation, value)
            return f"({node}) {relation} {value}"
        if variable in program.task_orders:
            first, second = program.task_orders[variable]
            return f"{first} {'before' if (relation == '=') == bool(value) else 'after'} {second}"
        return f"helper {variable} {relation} {value}"

    def _seen_from(self, x: int, relation: str, value: int) -> tuple[str, int]:
        sign, offset = self._store.placement(x)
        return _MIRRORED.get(relation, relation) if sign < 0 else relation, sign * value + offset

    def _cause(self, at_root: bool) -> str:
        program = self._program
        origin = self._store.culprit
        if origin is None and at_root and program.posted:
            origin = self._store.origin
        if origin is not None and origin < 0:
            return "searched before the restart"
        if origin is None or (added := program.added_at(origin)) is None:
            return "no better than the best solution so far"
        return self._reporter.constraint_text(program.posted[origin], added[1])
