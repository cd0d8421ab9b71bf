"""Conveniences for Python engines that report their tree to a listener."""

import copy
from collections.abc import Callable
from numbers import Integral
from typing import Any, Self

from ariane.base import Budget, Limits
from ariane.base.events import Listener, Outcome, Relay
from ariane.base.phrases import START


def snapshot(state: Any) -> Any:
    """A user's state as it is now. One that cannot be copied, such as an open file, is shared."""
    try:
        return copy.deepcopy(state)
    except (TypeError, copy.Error, RecursionError):
        return state


def plain_fact(fact: Any) -> Any:
    """Users' costs may be fractions, decimals or NumPy numbers; facts are plain data."""
    if fact is None or isinstance(fact, str | bool | dict):
        return fact
    if isinstance(fact, list):
        return [plain_fact(item) for item in fact]
    return int(fact) if isinstance(fact, Integral) else float(fact)


class Tree:
    """A listener that may fill up: a node that found no room is None, and news of it is dropped."""

    def __init__(self, listener: Listener) -> None:
        self.listener = listener

    @classmethod
    def begin(
        cls,
        listener: Listener | None,
        kind: str,
        method: str,
        draw: Callable[[Any], Any] | None = None,
    ) -> Self | None:
        """None if nobody listens, so that `if tree:` is all that a silent search pays."""
        if listener is None:
            return None
        listener.begin(kind, method, draw)
        return cls(listener)

    def add(self, parent: int | None, label: str, state: Any, /, **facts: Any) -> int | None:
        if self.listener.full:
            return None
        plain = {name: plain_fact(fact) for name, fact in facts.items()}
        return self.listener.node(parent, label, state, **plain)

    def add_changing(
        self, parent: int | None, label: str, state: Any, /, **facts: Any
    ) -> int | None:
        """For a user's state, which may be changed in place unless it is hashable."""
        try:
            hash(state)
        except TypeError:
            state = None if self.listener.full else snapshot(state)
        return self.add(parent, label, state, **facts)

    def mark(self, node: int | None, outcome: Outcome | None = None, /, **facts: Any) -> None:
        if node is not None:
            plain = {name: plain_fact(fact) for name, fact in facts.items()}
            self.listener.update(node, outcome, **plain)


class BranchTracer:
    """Keeps the nodes of the current branch, so that a search can name them by their depth."""

    def __init__(
        self, budget: Budget, kind: str, method: str, draw: Callable[[Any], Any], start: object
    ) -> None:
        self._tree = Tree.begin(budget.trace, kind, method, draw)
        self._branch: list[int | None] = []
        self.node(0, START, start, counted=False)

    def node(self, depth: int, label: str, state: object, **facts: Any) -> None:
        """Call this only while `listening`, so that no state is built without a listener."""
        parent = self._branch[depth - 1] if depth else None
        node = self._tree.add(parent, label, state, **facts) if self._tree else None
        self._branch[depth:] = [node]
        self.listening = node is not None

    def end(self, depth: int, outcome: Outcome, **facts: Any) -> None:
        if self.listening and self._tree:
            self._tree.mark(self._branch[depth], outcome, **facts)


class _Narrator(Relay):
    def __init__(
        self,
        listener: Listener,
        draw: Callable[[Any], Any],
        step: Callable[[Any, Any], str],
        convert: Callable[[Any], Any],
    ) -> None:
        super().__init__(listener, draw, convert)
        self._step = step
        self._states: dict[int, Any] = {}

    def node(self, parent: int | None, label: str, state: Any = None, /, **facts: Any) -> int:
        label = START if parent is None else self._step(self._states[parent], state)
        node = super().node(parent, label, state, **facts)
        self._states[node] = state
        return node


def narrated(
    limits: Limits,
    draw: Callable[[Any], Any],
    step: Callable[[Any, Any], str],
    convert: Callable[[Any], Any] = lambda state: state,
) -> Limits:
    """The same limits, with a trace that shows a puzzle's drawings and names its steps.

    `step(before, after)` gets the engine's states, and `draw` what `convert` makes of them.
    """
    trace = limits.get("trace")
    if trace is None or not hasattr(trace, "node"):  # the budget refuses the latter by name
        return limits
    return {**limits, "trace": _Narrator(trace, draw, step, convert)}
