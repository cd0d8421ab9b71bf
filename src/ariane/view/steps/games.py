"""Minimax and alpha-beta by hand: each node's level, window, value and order of evaluation."""

from collections.abc import Iterator

from ariane.base import Outcome
from ariane.view.blanks import in_tree_order
from ariane.view.language import tr
from ariane.view.record import Node, Search
from ariane.view.steps.table import Sheet, Table, fact
from ariane.view.style import printable

_LONGEST_LINE = 12
_PLAYERS = {"max": "Max", "min": "Min"}


def table(sheet: Sheet, search: Search) -> Table:
    prunes = "alpha" in search.nodes[0].facts
    window, cut = (("α", "β"), (tr("Cut"),)) if prunes else ((), ())
    given = (tr("Node"), tr("Depth"), tr("Level"), tr("Player"))
    columns = (*given, *window, tr("Value"), tr("Order"), *cut)
    return sheet.table(search, columns, _rows(sheet, search, prunes), [len(columns) - 1] * prunes)


def _rows(sheet: Sheet, search: Search, prunes: bool) -> Iterator[tuple[str, ...]]:
    """From left to right, pruned nodes included, so that the rows give nothing away."""
    nodes = list(in_tree_order(sheet.record, search, sheet.children))
    depths: dict[int | None, int] = {None: -1}
    for node in nodes:
        depths[node.number] = depths[node.parent] + 1
    height, orders = max(depths.values()), _orders(nodes, depths)
    moves: list[str] = []
    for node in nodes:
        depth = depths[node.number]
        moves[depth:] = [printable(node.label)]
        line = ["…", *moves[-_LONGEST_LINE:]] if depth > _LONGEST_LINE else moves[1:] or moves
        is_given = not sheet.children[node.number] and node.outcome is not Outcome.REPEATED
        value = (fact(node, "value"),) if is_given else sheet.answers(fact(node, "value"))
        window = sheet.answers(fact(node, "alpha"), fact(node, "beta")) if prunes else ()
        yield (
            " ".join(line),
            str(depth),
            str(height - depth),
            _PLAYERS.get(fact(node, "player"), ""),
            *window,
            *value,
            *sheet.answers(orders.get(node, ""), *[_cut(sheet, node)] * prunes),
        )


def _orders(nodes: list[Node], depths: dict[int | None, int]) -> dict[Node, str]:
    """A node's value is known when the search leaves it."""
    left: list[Node] = []
    path: list[Node] = []
    for node in nodes:
        left += reversed(path[depths[node.number] :])
        path[depths[node.number] :] = [node]
    left += reversed(path)
    valued = (x for x in left if x.outcome is not Outcome.PRUNED and "value" in x.facts)
    return {node: str(order) for order, node in enumerate(valued, 1)}


def _cut(sheet: Sheet, node: Node) -> str:
    if node.outcome is Outcome.PRUNED:
        return tr("pruned")
    children = (sheet.record.nodes[child] for child in sheet.children[node.number])
    if not (skipped := next((child for child in children if child.facts.get("cut")), None)):
        return ""
    if "value" not in node.facts:
        return fact(skipped, "cut")
    relation, bound = ("≥", "beta") if skipped.facts["cut"] == "beta" else ("≤", "alpha")
    reason = f"{fact(node, 'value')} {relation} {fact(node, bound)}"
    return tr("{}: {}", fact(skipped, "cut"), reason)
