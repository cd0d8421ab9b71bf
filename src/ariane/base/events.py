"""The events by which an engine reports its search to whatever is given as `trace=`."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, Protocol


class Outcome(StrEnum):
    """How the search of a node ended."""

    SOLUTION = "solution"
    FAILURE = "failure"
    PRUNED = "pruned"
    """Never searched: removed by a bound, an alpha-beta cut or a Prolog cut."""
    REPEATED = "repeated"
    """Its state was met before."""
    UNFINISHED = "unfinished"
    """The search could go on below it, but a depth limit or another limit came first."""


class Listener(Protocol):
    """Receives the events of a search. Listening never changes the search's answers or counts.

    Facts are plain data (text, numbers, booleans, None, and lists and dicts of these) under the
    names that the engine's manual page lists.
    """

    @property
    def full(self) -> bool:
        """True once no more nodes are wanted: the engine then searches on without reporting."""

    def begin(self, kind: str, method: str, draw: Callable[[Any], Any] | None = None) -> None:
        """A search starts. `kind` names the sort of tree; `draw` turns a state into a figure."""

    def node(self, parent: int | None, label: str, state: Any = None, /, **facts: Any) -> int:
        """A node is reached by the branch `label`. Return the number that identifies it.

        A node without a parent is a root, of which a search that restarts has several.
        The engine never changes `state` afterwards.
        """

    def update(self, node: int, outcome: Outcome | None = None, /, **facts: Any) -> None:
        """Report a node's outcome, or more facts about it."""


class Relay:
    """Passes events on with the states and the drawing of a puzzle in place of its engine's."""

    def __init__(
        self,
        listener: Listener,
        draw: Callable[[Any], Any],
        convert: Callable[[Any], Any] = lambda state: state,
    ) -> None:
        self._listener = listener
        self._draw = draw
        self._convert = convert
        self._deferred = False

    @property
    def full(self) -> bool:
        return self._listener.full

    def begin(self, kind: str, method: str, draw: Callable[[Any], Any] | None = None) -> None:
        self._listener.begin(kind, method, self._draw)
        # A trace converts only the states that are looked at, which may be far fewer.
        if defer := getattr(self._listener, "_convert_when_read", None):
            defer(self._convert)
        self._deferred = defer is not None

    def node(self, parent: int | None, label: str, state: Any = None, /, **facts: Any) -> int:
        shown = state if state is None or self._deferred else self._convert(state)
        return self._listener.node(parent, label, shown, **facts)

    def update(self, node: int, outcome: Outcome | None = None, /, **facts: Any) -> None:
        self._listener.update(node, outcome, **facts)
