"""A recorded search as data: what `Trace` gathers, and what every form is made from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from ariane.base import Listener, Outcome
from ariane.view.elements import Element
from ariane.view.language import translated

Facts: TypeAlias = dict[str, Any]
Event: TypeAlias = tuple[int, Outcome | None, Facts]
"""An update to a node. The first event that names a node creates it."""

_OF_GRAPHS = ("path", "andor")
_TALLIES = {
    Outcome.SOLUTION: "solutions",
    Outcome.FAILURE: "failures",
    Outcome.PRUNED: "pruned",
    Outcome.REPEATED: "repeated",
    Outcome.UNFINISHED: "unfinished",
}


@dataclass(slots=True, eq=False)
class Node:
    """A node, with the last that was heard of it. Its `number` is greater than its `parent`."""

    number: int
    parent: int | None
    label: str
    search: "Search" = field(repr=False)
    _reported: Any = field(default=None, repr=False)
    outcome: Outcome | None = None
    facts: Facts = field(default_factory=dict)

    @property
    def state(self) -> Any:
        """What `draw` is given; None if the engine reported none."""
        convert = self.search._convert
        return convert(self._reported) if convert and self._reported is not None else self._reported

    @property
    def is_counted(self) -> bool:
        """Whether its engine counts it. A branch not taken is no node, nor is a mere pointer."""
        if self.search.kind in _OF_GRAPHS:
            return bool(self.facts.get("expanded"))
        is_searched = self.outcome is not Outcome.PRUNED and "same_as" not in self.facts
        return is_searched and self.facts.get("counted") is not False

    @property
    def is_aside(self) -> bool:
        """Whether it starts a proof of its own, and is no alternative to its siblings."""
        return bool(self.facts.get("negation") or self.facts.get("subproof"))


@dataclass(eq=False)
class Search:
    """One run of an engine. `stats` are the engine's own counters, where they are known."""

    kind: str
    method: str
    draw: Callable[[Any], Any] | None = field(default=None, repr=False)
    partial: bool = False
    stats: dict[str, float] = field(default_factory=dict)
    nodes: list[Node] = field(default_factory=list, repr=False)
    blank: bool = field(default=False, repr=False)
    _convert: Callable[[Any], Any] | None = field(default=None, repr=False)
    _unpruned: Callable[[Listener, int], object] | None = field(default=None, repr=False)

    @property
    def counts(self) -> dict[str, int]:
        """What was recorded, without the zeros, counted as the engines count.

        In a graph, the nodes are those expanded, and `generated` counts every state met.
        """
        if self.blank:
            return {"nodes": len(self.nodes)}
        counts = dict.fromkeys(("nodes", "generated", "leaves", "cuts", *_TALLIES.values()), 0)
        of_graph = self.kind in _OF_GRAPHS
        cutters = set()
        for node in self.nodes:
            facts = node.facts
            if node.outcome:
                counts[_TALLIES[node.outcome]] += 1
            counts["nodes"] += node.is_counted
            if of_graph:
                counts["generated"] += not facts.get("connector")
            elif node.outcome is not Outcome.PRUNED:
                counts["leaves"] += self.kind == "game" and "order" in facts
            elif facts.get("cut"):
                cutters.add(node.parent)
        counts["cuts"] = len(cutters)
        return {name: count for name, count in counts.items() if count or name == "nodes"}


@dataclass
class Drawings:
    """For each node, `changes` has None or [length, place, element, place, element, ...]."""

    elements: list[Element] = field(default_factory=list)
    changes: list[list[int] | None] = field(default_factory=list)
    complete: bool = True

    def __iter__(self) -> Iterator[list[Element] | None]:
        current: dict[int, Element] = {}
        for change in self.changes:
            if change is None:
                yield None
                continue
            for place, element in zip(change[1::2], change[2::2], strict=True):
                current[place] = self.elements[element]
            yield [current[place] for place in range(change[0])]


@dataclass
class Record:
    """`drawings` are those of a record that was read back, whose states are gone.

    A blank record has the one that it was made from as its `correction`.
    """

    limit: int
    searches: list[Search] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    drawings: Drawings | None = None
    correction: "Record | None" = None

    def add(self, search: Search, parent: int | None, label: str, state: Any = None) -> Node:
        node = Node(len(self.nodes), parent, label, search, state)
        self.nodes.append(node)
        search.nodes.append(node)
        return node

    def update(self, node: Node, outcome: Outcome | None, facts: Facts) -> None:
        self.events.append((node.number, outcome, facts))
        node.outcome = outcome or node.outcome
        if facts:
            node.facts = node.facts | facts if node.facts else facts

    def translated(self) -> "Record":
        """A copy in which the engines' phrases are in the current language."""
        searches = {search: replace(search, nodes=[]) for search in self.searches}
        copy = replace(self, searches=list(searches.values()), nodes=[], events=[])
        copy.correction = self.correction and self.correction.translated()
        for node in self.nodes:
            copy.add(searches[node.search], node.parent, translated(node.label), node._reported)
        for number, outcome, facts in self.events:
            local = {name: translated(value) for name, value in facts.items()}
            copy.update(copy.nodes[number], outcome, local)
        return copy

    def first(self, count: int) -> "Record":
        """A copy that has only the first nodes."""
        copy = Record(count)
        searches: dict[Search, Search] = {}
        for node in self.nodes[:count]:
            if (search := node.search) not in searches:
                partial = search.partial or search.nodes[-1].number >= count
                searches[search] = replace(search, nodes=[], partial=partial)
            copy.add(searches[search], node.parent, node.label, node._reported)
        copy.searches = list(searches.values())
        for number, outcome, facts in self.events:
            if number < count:
                copy.update(copy.nodes[number], outcome, facts)
        copy.drawings = self.drawings and replace(
            self.drawings, changes=self.drawings.changes[:count]
        )
        return copy

    def without_drawings(self) -> "Record":
        correction = self.correction and self.correction.without_drawings()
        return replace(self, drawings=Drawings([], [None] * len(self.nodes)), correction=correction)

    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.nodes]
        for node in self.nodes:
            if node.parent is not None:
                children[node.parent].append(node.number)
        return children

    def moments(self) -> Iterator[tuple[Node, Outcome | None, Facts]]:
        """The steps of the playback: a node, with all that is known of it by then.

        Successive news of one node makes one step, but an expansion is a step of its own.
        """
        known: list[tuple[Outcome | None, Facts]] = [(None, {})] * len(self.nodes)
        last = None
        for number, outcome, facts in self.events:
            if last is not None and (number != last or "expanded" in facts):
                yield self.nodes[last], *known[last]
            before, older = known[number]
            known[number] = (outcome or before, older | facts)
            last = number
        if last is not None:
            yield self.nodes[last], *known[last]

    def thread(self) -> dict[int, int | None]:
        """The nodes on the way to a solution, each with the first solution that it leads to.

        In an AND/OR graph they are the states below a chosen connector, and lead to no one node.
        """
        thread: dict[int, int | None] = {}
        for end in self.nodes:
            above = {} if end.parent is None else self.nodes[end.parent].facts
            if above.get("connector") and above.get("chosen"):
                thread[end.number] = None
            if end.outcome is not Outcome.SOLUTION or end.search.kind in ("game", "andor"):
                continue
            node = end
            while node.number not in thread:
                thread[node.number] = end.number
                if node.parent is None or node.is_aside:
                    break
                node = self.nodes[node.parent]
        return thread
