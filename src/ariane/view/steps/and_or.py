"""AO* by hand: after each expansion, the costs that are revised and the states that are solved.

The engine puts a revision off until it matters, so the costs are worked out again here, from the
expanded state up to the root.
"""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from math import inf
from typing import Any

from ariane.base import Outcome
from ariane.view.language import tr
from ariane.view.record import Node, Search
from ariane.view.steps import plain
from ariane.view.steps.table import Sheet, Table
from ariane.view.wording import fact_text, link_of

_Connector = tuple[float, list[Node]]


def table(sheet: Sheet, search: Search) -> Table:
    try:
        graph = _Graph(sheet, search)
    except CycleError:
        return plain.table(sheet, search)
    root = sheet.name(search.nodes[0])
    found = (tr("Expanded"), tr("Connectors"), tr("Revised costs"), tr("Solved"), f"f({root})")
    rows = ((str(step), *sheet.answers(*row)) for step, row in enumerate(graph.steps(), 1))
    return sheet.table(search, (tr("Step"), *found), rows, (2, 3))


class _Graph:
    def __init__(self, sheet: Sheet, search: Search) -> None:
        self._sheet, self._search = sheet, search
        states = [node for node in search.nodes if not node.facts.get("connector")]
        self._ways = {node: list(self._connectors(node)) for node in states}
        below = {
            node: [child for _, children in ways for child in children]
            for node, ways in self._ways.items()
        }
        self._order = list(TopologicalSorter(below).static_order())
        self._ranks = {node: rank for rank, node in enumerate(self._order)}
        self._parents: dict[Node, list[Node]] = {node: [] for node in self._order}
        self._costs = {node: _number(node, "h") for node in self._order}
        self._solved = {node for node in self._order if node.outcome is Outcome.SOLUTION}

    def _connectors(self, node: Node) -> Iterator[_Connector]:
        nodes, children = self._sheet.record.nodes, self._sheet.children
        for number in children[node.number]:
            firsts = (link_of(self._sheet.record, nodes[x])[0] for x in children[number])
            met = zip(children[number], firsts, strict=True)
            yield _number(nodes[number], "cost"), [nodes[x if to is None else to] for x, to in met]

    def steps(self) -> Iterator[tuple[str, ...]]:
        name = self._sheet.name
        expanded = [node for node in self._ways if node.facts.get("expanded")]
        for node in sorted(expanded, key=lambda node: _number(node, "expanded")):
            ways = self._ways[node]
            if self._search.partial and (not ways or self._is_last(node)):
                return
            for child in {child for _, children in ways for child in children}:
                self._parents[child].append(node)
            connectors = [
                tr("{}: {}", f"{{{', '.join(map(name, way[1]))}}}", _text(self._total(way)))
                for way in ways
            ]
            revised, solved = self._revise(node)
            yield (
                name(node),
                tr("; ").join(connectors) or tr("none"),
                ", ".join(f"{name(state)} = {_text(self._costs[state])}" for state in revised),
                ", ".join(map(name, solved)),
                _text(self._costs[self._search.nodes[0]]),
            )

    def _is_last(self, node: Node) -> bool:
        """Whether recording stopped among its connectors."""
        last = self._search.nodes[-1]
        return last.parent == node.number or last.parent in self._sheet.children[node.number]

    def _total(self, way: _Connector) -> float:
        return way[0] + sum(self._costs[child] for child in way[1])

    def _revise(self, expanded: Node) -> tuple[list[Node], list[Node]]:
        """Each state is revised after all those below it."""
        revised, solved = [], []
        waiting, queued = [self._ranks[expanded]], {expanded}
        while waiting:
            node = self._order[heappop(waiting)]
            ways = [(self._total(way), not self._solved >= set(way[1])) for way in self._ways[node]]
            cost, is_open = min(ways, default=(inf, True))
            is_revised = cost != self._costs[node]
            is_solved = not is_open and cost != inf and node not in self._solved
            self._costs[node] = cost
            revised += [node] * is_revised
            if is_solved:
                self._solved.add(node)
                solved.append(node)
            for parent in self._parents[node] if is_revised or is_solved else ():
                if parent not in queued:
                    queued.add(parent)
                    heappush(waiting, self._ranks[parent])
        return revised, solved


def _number(node: Node, name: str) -> Any:
    value = node.facts.get(name)
    return value if isinstance(value, int | float) else 0


def _text(cost: float) -> str:
    return fact_text("cost", cost)
