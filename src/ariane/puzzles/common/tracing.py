"""Reports a depth-first search written in Python to its listener, if it has one."""

from collections.abc import Callable
from typing import Any

from ariane.base import Budget, Outcome
from ariane.base.phrases import START
from ariane.view.reporting import Tree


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
