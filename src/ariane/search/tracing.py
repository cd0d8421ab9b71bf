"""Reports a path search to a listener: one node for each state generated."""

from typing import Any, Self

from ariane.base import Listener, Outcome, Phrase, brief
from ariane.view.reporting import Tree


class PathTree:
    """Maps each state to the node of the latest path to it that was kept."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._nodes: dict[Any, int] = {}
        self._parents: dict[int, int | None] = {}
        self._selected: set[int] = set()
        self._waiting: set[Any] = set()
        self._current: int | None = None

    @classmethod
    def begin(cls, listener: Listener | None, method: str) -> Self | None:
        tree = Tree.begin(listener, "path", method)
        return cls(tree) if tree else None

    def root(self, state: Any, **facts: Any) -> None:
        self._nodes.clear()
        self._current = None
        self.keep(state, **facts)

    def keep(self, state: Any, **facts: Any) -> None:
        """A child of the current state joins the frontier."""
        self._waiting.add(state)
        earlier = self._nodes.pop(state, None)
        if earlier in self._selected:
            facts.update(reopened=True, same_as=earlier)
        elif earlier is not None:
            self._tree.mark(earlier, Outcome.PRUNED, reason=Phrase("a cheaper path was found"))
        if (node := self._add(state, facts)) is not None:
            self._nodes[state] = node
            self._parents[node] = self._current

    def drop(self, state: Any, outcome: Outcome, **facts: Any) -> None:
        """A child of the current state goes no further."""
        if outcome is Outcome.REPEATED and state in self._nodes:
            facts["same_as"] = self._nodes[state]
        self._tree.mark(self._add(state, facts), outcome)

    def select(self, state: Any, order: int, **facts: Any) -> None:
        self._waiting.discard(state)
        self.resume(state)
        if self._current is not None:
            self._selected.add(self._current)
            self._tree.mark(self._current, expanded=order, **facts)

    def select_from_frontier(self, state: Any, order: int) -> None:
        """The frontier's size is counted here, since an engine's heap may hold outdated entries."""
        self.select(state, order, frontier=len(self._waiting) - 1)

    def resume(self, state: Any) -> None:
        self._current = self._nodes.get(state)

    def end(self, outcome: Outcome) -> None:
        self._tree.mark(self._current, outcome)

    def show_path(self, state: Any) -> None:
        node = self._nodes.get(state)
        while node is not None:
            self._tree.mark(node, chosen=True)
            node = self._parents[node]

    def _add(self, state: Any, facts: dict[str, Any]) -> int | None:
        if self._tree.listener.full:
            return None
        return self._tree.add(self._current, brief(state), state, **facts)
