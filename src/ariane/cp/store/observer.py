"""Reports the native search to a trace, in the model's terms."""

from collections import defaultdict

from ariane._core import fd
from ariane.base import Listener, Outcome, Phrase
from ariane.base.phrases import START
from ariane.cp.store.loading import LoadedModel
from ariane.cp.tracing import Reporter

_MIRRORED = {"≤": "≥", "≥": "≤"}


class Observer:
    def __init__(self, listener: Listener, method: str, loaded: LoadedModel) -> None:
        self._source = source = loaded.context.source
        self._statement = source.statement()
        self._reporter = Reporter(listener, self._statement, method)
        self._loaded = loaded
        self._store = store = loaded.store
        self._objective = next((goal.handle for goal in loaded.model.objectives), None)
        self._names: dict[int, object] = {**source.helpers(), **source.variable_names()}
        self._handles = list(source.variable_names())
        self._declared: dict[int, list[int]] = defaultdict(list)
        for index, x in enumerate(self._handles):
            self._declared[store.identity(x)].append(index)
        self._helpers = {store.identity(x): x for x in source.helpers()}
        self._orders = {store.identity(x): tasks for x, tasks in loaded.task_orders.items()}

    def _domain(self, index: int) -> list[tuple[int, int]]:
        return self._store.domain(self._handles[index])

    def node(
        self,
        parent: int,
        decision: tuple[int, str, int] | None,
        changed: list[int],
        outcome: fd.Propagation,
    ) -> int:
        reporter = self._reporter
        if reporter.full:
            return -1
        variables = self._statement.variables
        if decision is None:
            indices = [x._data for x in variables if self._domain(x._data) != list(x._domain)]
        else:
            indices = [index for v in changed for index in self._declared.get(v, ())]
        node = reporter.node(
            None if decision is None else parent,
            START if decision is None else self._label(*decision),
            indices,
            self._domain,
        )
        if outcome is fd.Propagation.FAILED:
            reporter.failure(node, self._cause(at_root=decision is None))
        elif outcome is fd.Propagation.STOPPED:
            reporter.mark(node, Outcome.UNFINISHED)
        return -1 if node is None else node

    def solution(self, node: int) -> None:
        objective = self._objective
        self._reporter.solution(
            node, None if objective is None else self._store.bounds(objective)[0]
        )

    def _label(self, variable: int, relation: str, value: int) -> str:
        store, objective = self._store, self._objective
        if variable in self._declared:
            index = self._declared[variable][0]
            seen = self._seen_from(self._handles[index], relation, value)
            return self._reporter.decision(index, *seen)
        if objective is not None and store.identity(objective) == variable:
            relation, value = self._seen_from(objective, relation, value)
            if self._source.sense < 0:
                relation, value = _MIRRORED.get(relation, relation), -value
            return Phrase("cost {} {}", relation, value)
        if variable in self._helpers:
            x = self._helpers[variable]
            relation, value = self._seen_from(x, relation, value)
            return f"({self._names[x]}) {relation} {value}"
        if variable in self._orders:
            first, second = (
                self._names.get(x, store.bounds(x)[0]) for x in self._orders[variable][::2]
            )
            if (relation == "=") == bool(value):
                return Phrase("{} before {}", first, second)
            return Phrase("{} after {}", first, second)
        return Phrase("{} {} {}", Phrase("helper {}", variable), relation, value)

    def _seen_from(self, x: int, relation: str, value: int) -> tuple[str, int]:
        sign, offset = self._store.placement(x)
        return _MIRRORED.get(relation, relation) if sign < 0 else relation, sign * value + offset

    def _cause(self, at_root: bool) -> str:
        origin = self._store.culprit
        if origin is None and at_root and self._loaded.model.constraints:
            origin = self._store.origin
        if origin is not None and origin < 0:
            return Phrase("searched before the restart")
        text = None if origin is None else self._source.constraint_text(origin)
        return text or Phrase("no better than the best solution so far")
