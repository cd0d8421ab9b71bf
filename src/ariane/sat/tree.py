"""From a solver's decisions and conflicts to the events of a search tree."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ariane import view
from ariane.base import Listener, Outcome, Phrase
from ariane.base.phrases import START

_MOST_DRAWN = 400


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Partial:
    """The state of a node. Iterating gives its true literals; `latest` are those set at the node.

    It shares the others with its parent, so a node costs no more than what it adds.
    """

    parent: "Partial | None"
    latest: Sequence[int]

    def __iter__(self) -> Iterator[int]:
        steps = []
        state: Partial | None = self
        while state is not None:
            steps.append(state.latest)
            state = state.parent
        return iter(dict.fromkeys(literal for step in reversed(steps) for literal in step))

    def __repr__(self) -> str:
        return str(list(self))


def _name(literal: int) -> str:
    return f"x{literal}" if literal > 0 else f"¬x{-literal}"


def _draw(state: Partial, variables: Sequence[int]) -> "view.Figure":
    """A square of the variables, with those set at this node in focus."""
    from ariane.view.figures import Board, shared_cell

    if not 0 < len(variables) <= _MOST_DRAWN:
        true = list(state)
        counts = len(true), len(variables), sum(x > 0 for x in true)
        return Phrase("{} of {} variables set, {} true", *counts)
    literals, latest = {abs(literal): literal for literal in state}, set(state.latest)
    cells = [
        shared_cell(_name(literal), "focus" if literal in latest else "")
        if (literal := literals.get(variable))
        else shared_cell()
        for variable in variables
    ]
    width = min(len(cells), max(5, math.isqrt(len(cells) - 1) + 1))
    return Board([cells[start : start + width] for start in range(0, len(cells), width)])


class SearchTree:
    """Keeps the path from the root, one node for each decision level."""

    def __init__(self, listener: Listener, method: str, variables: Sequence[int]) -> None:
        listener.begin("sat", method, lambda state: _draw(state, variables))
        self._listener = listener
        self._path: list[tuple[int, Partial]] = []
        self._last: int | None = None
        self._root: int | None = None

    @property
    def full(self) -> bool:
        return self._listener.full

    @property
    def recording(self) -> bool:
        """Whether the last node was recorded, and waits for its outcome."""
        return self._last is not None

    def branch(
        self, level: int, literal: int, implied: Sequence[int] = (), forced: bool = False
    ) -> None:
        """`literal` opens `level` by decision, or a learnt clause forces it there. 0 is a root."""
        facts: dict[str, object] = {"level": level}
        if implied:
            facts["implied"] = list(implied)
        if forced:
            facts["forced"] = True
        if literal:
            self.add(level, _name(literal), [literal, *implied], facts)
        else:
            self._path.clear()
            self.add(level, START, implied, facts)

    def add(self, level: int, label: str, latest: Sequence[int], facts: dict[str, object]) -> None:
        self._last = None
        if self.full:
            return
        path = self._path
        depth = level + 1 if facts.get("forced") else level
        path[depth:] = path[-1:] * (depth - len(path))  # an assumption that held has no node
        parent, before = path[-1] if path else (None, None)
        state = Partial(before, latest)
        self._last = self._listener.node(parent, label, state, **facts)
        path[level:] = [(self._last, state)]
        if self._root is None:
            self._root = self._last

    def learn(self, conflict: list[int], learnt: list[int], backjump: int) -> None:
        """The last node ends in a conflict. An empty `learnt` clause ends the search."""
        if learnt and self._last is not None:
            target = self._path[min(backjump, len(self._path) - 1)][0]
            self.fail(conflict=conflict, learnt=learnt, backjump=backjump, backjump_to=target)
        else:
            self.fail(conflict=conflict, learnt=learnt)

    def fail(self, **facts: object) -> None:
        self._end(Outcome.FAILURE, facts)

    def succeed(self) -> None:
        self._end(Outcome.SOLUTION, {})

    def refute(self) -> None:
        """The search has ended without a model. The verdict goes on the first root."""
        if self._root is not None:
            self._listener.update(self._root, unsatisfiable=True)

    def _end(self, outcome: Outcome, facts: dict[str, object]) -> None:
        if self._last is not None:
            self._listener.update(self._last, outcome, **facts)
        self._last = None
