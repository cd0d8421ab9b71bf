"""An exercise made from a record: a new record that holds only what the student is given.

Every output format draws the new record, so none can leak an answer.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ariane.base import Outcome
from ariane.view.drawings import drawings_of, kept_as_changes
from ariane.view.elements import Element
from ariane.view.record import Facts, Node, Record, Search

EXERCISES = {"game", "path", "andor", "prolog"}
"""The kinds of tree whose answer sheet has the same layout as the exercise."""

_GAP = "...."
_LINE = "." * 22


class _Given(NamedTuple):
    label: str
    facts: Facts
    drawing: list[Element] | None = None


def blanked(record: Record) -> Record:
    """The nodes are numbered anew from left to right, since their order is an answer too."""
    blank = Record(record.limit, correction=record)
    children, drawings = record.children(), list(drawings_of(record))
    kept = []
    for search in record.searches:
        exercise = _Exercise(record, search, children)
        blank.searches.append(copy := replace(search, draw=None, stats={}, nodes=[], blank=True))
        numbers: dict[int | None, int | None] = {None: None}
        for node in in_tree_order(record, search, children):
            given = exercise.given(node, drawings[node.number])
            added = blank.add(copy, numbers[node.parent], given.label)
            blank.update(added, None, given.facts)
            numbers[node.number] = added.number
            kept.append(given.drawing)
    blank.drawings = kept_as_changes(kept)
    return blank


def in_tree_order(record: Record, search: Search, children: list[list[int]]) -> Iterator[Node]:
    stack = [node.number for node in reversed(search.nodes) if node.parent is None]
    while stack:
        yield record.nodes[number := stack.pop()]
        stack += reversed(children[number])


def betrays_its_cuts(search: Search) -> bool:
    """Whether a game's pruned moves are mere stubs, which anyone could tell from the others."""
    parents = {node.parent for node in search.nodes}
    return search.kind == "game" and any(
        node.outcome is Outcome.PRUNED and node.number not in parents and "value" not in node.facts
        for node in search.nodes[: len(search.nodes) - search.partial]
    )


class _Exercise:
    def __init__(self, record: Record, search: Search, children: list[list[int]]) -> None:
        self._record, self._search, self._children = record, search, children
        self._names = {name for node in search.nodes for name in node.facts}
        self._board: list[Element] | None = None

    def given(self, node: Node, drawing: list[Element] | None) -> _Given:
        if self._search.blank:
            return _Given(node.label, node.facts, drawing)
        match self._search.kind:
            case "game":
                return _Given(node.label, self._game(node), drawing)
            case "path":
                costs = self._gaps("g", "h", "f", "expanded")
                return _Given(node.label, _only(node, "title") | costs, drawing)
            case "andor":
                return _Given(node.label, self._and_or(node), drawing)
            case "prolog" if node.parent is None:
                return _Given(node.label, _only(node, "goals"))
            case "prolog":
                return _Given(_LINE[:14], {"goals": _LINE})
            case "calls":
                return _Given(node.label, {"returned": _GAP}, drawing)
        if node.parent is None:
            self._board = _emptied(drawing)
        facts = {} if self._board else {"title": _LINE[:10]}
        return _Given(node.label if node.parent is None else _LINE[:8], facts, self._board)

    def _gaps(self, *names: str) -> Facts:
        return {name: _GAP for name in names if name in self._names}

    def _game(self, node: Node) -> Facts:
        facts = _only(node, "player") | dict.fromkeys(self._gaps("alpha", "beta"), _LINE[:7])
        if self._children[node.number] or node.outcome in (Outcome.REPEATED, Outcome.UNFINISHED):
            return facts
        return facts | _only(node, "value") | self._gaps("order")

    def _and_or(self, node: Node) -> Facts:
        if node.facts.get("connector"):
            return _only(node, "connector", "cost") | {"total": _GAP}
        first = node.facts.get("same_as")
        known = type(first) is int and 0 <= first < len(self._record.nodes)
        estimate = _only(self._record.nodes[first] if known and first is not None else node, "h")
        return _only(node, "title") | estimate | {"cost": _GAP, "expanded": _GAP}


def _only(node: Node, *names: str) -> Facts:
    return {name: node.facts[name] for name in names if name in node.facts}


def _emptied(drawing: list[Element] | None) -> list[Element] | None:
    """A board with only its clues and its walls; None for any other drawing."""
    if not drawing or len(drawing) < 2 or drawing[1][0] != "squares":
        return None
    return [
        (*element[:3], "", "", ())
        if element[0] == "cell" and element[4] not in ("given", "blocked")
        else element
        for element in drawing
        if element[0] not in ("step", "text")
    ]
