"""Reports a depth-first search written in Python to its listener, if it has one."""

from collections.abc import Callable
from typing import Any, Self

from ariane.base import Outcome
from ariane.base.budget import Budget


class Watch:
    """Knows the nodes of the current branch by their depth. The root, at depth 0, is no move."""

    def __init__(
        self, budget: Budget, kind: str, method: str, draw: Callable[[Any], Any], start: object
    ) -> None:
        self._listener = budget.trace
        self._branch: list[int] = []
        self.listening = self._listener is not None
        if self._listener is not None:
            self._listener.begin(kind, method, draw)
            self.node(0, "start", start, counted=False)

    @classmethod
    def nobody(cls) -> Self:
        return cls(Budget(), "", "", str, None)

    def node(self, depth: int, label: str, state: object, **facts: Any) -> None:
        """Call it only while `listening`, so that states are not built for nobody."""
        assert self._listener is not None
        if self._listener.full:
            self.listening = False
            return
        parent = self._branch[depth - 1] if depth else None
        self._branch[depth:] = [self._listener.node(parent, label, state, **facts)]

    def end(self, depth: int, outcome: Outcome, **facts: Any) -> None:
        if self.listening and self._listener is not None:
            self._listener.update(self._branch[depth], outcome, **facts)
