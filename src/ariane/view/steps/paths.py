"""The open and closed lists of A* and its kin, after each expansion."""

from bisect import insort
from collections.abc import Iterator
from typing import Any

from ariane.view.language import tr
from ariane.view.record import Node, Search
from ariane.view.steps.table import Sheet, Table, fact


def table(sheet: Sheet, search: Search) -> Table:
    is_informed = any(node.facts.get("h") for node in search.nodes)
    costs = ("g", "h", "f") if is_informed else ("g",)
    columns = (tr("Step"), tr("Expanded"), *costs, tr("Open ({})", costs[-1]), tr("Closed"))
    return sheet.table(search, columns, _rows(sheet, search, costs), range(len(columns))[-2:])


def _rows(sheet: Sheet, search: Search, costs: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    entries = {
        node: f"{sheet.name(node)} ({fact(node, costs[-1]) or fact(node, 'g')})"
        for node in search.nodes
    }
    for step, (node, waiting, closed) in enumerate(_expansions(sheet, search)):
        if node and sheet.blank:
            yield (str(step), *[""] * (len(costs) + 3))
            continue
        taken = (
            [sheet.name(node), *(fact(node, x) for x in costs)] if node else [""] * (1 + len(costs))
        )
        lists = map(entries.__getitem__, waiting), map(sheet.name, closed)
        yield (str(step), *taken, *(", ".join(items) or "∅" for items in lists))


def _expansions(
    sheet: Sheet, search: Search
) -> Iterator[tuple[Node | None, list[Node], dict[Node, None]]]:
    """Each node expanded, with both lists as they stand once its children have been met.

    The first item, without a node, is the start. In a partial record the last is unknown.
    """
    nodes = sheet.record.nodes
    current: Node | None = None
    waiting: list[Node] = []
    closed: dict[Node, None] = {}
    for number, outcome, facts in sheet.record.events:
        if (node := nodes[number]).search is not search:
            continue
        if "expanded" in facts:
            if search.partial and search.nodes[-1].parent == (current and current.number):
                return
            yield current, waiting, closed
            current, closed[node] = node, None
        elif "g" in facts and not outcome:
            insort(waiting, node, key=_rank)
            if facts.get("reopened") and type(earlier := facts.get("same_as")) is int:
                closed.pop(nodes[earlier % len(nodes)], None)
        if (outcome or "expanded" in facts) and node in waiting:
            waiting.remove(node)
    if not search.partial:
        yield current, waiting, closed


def _rank(node: Node) -> tuple[Any, ...]:
    """The engines' order: by f, then by h, then by age. Those that report no f keep a queue."""
    keys = (node.facts.get("f"), node.facts.get("h")) if "f" in node.facts else ()
    return tuple(key for key in keys if isinstance(key, int | float))
