"""Floyd's matrices after each pivot, and the ready set of a topological sort.

Both come from the fact `TABLE`, where vertices go by their places in its list of `vertices`.
"""

from collections.abc import Iterator
from typing import Any

from ariane.base import InputError
from ariane.view.language import tr
from ariane.view.record import Search
from ariane.view.steps.table import Sheet, Table
from ariane.view.style import printable
from ariane.view.wording import TABLE


def table(sheet: Sheet, search: Search) -> Table:
    first = search.nodes[0].facts[TABLE]
    if isinstance(first, dict) and "most_vertices" in first:
        most = first["most_vertices"]
        raise InputError(f"the matrices of each step are kept for up to {most!r} vertices")
    try:
        names = [printable(name) for name in first["vertices"]]
        if "successors" in first:
            columns = (tr("Step"), tr("Taken"), tr("Ready"), tr("Remaining predecessors"))
            rows = _sorting(sheet, search, names, first["successors"])
            return sheet.table(search, (*columns, tr("Order so far")), rows, (2, 3, 4))
        matrices = [f"{matrix}({name})" for matrix in "AP" for name in names]
        rows = _pivoting(sheet, search, names, first["start"])
        return sheet.table(search, (tr("Pivot"), tr("From"), *matrices), rows)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise InputError(f'the trace is damaged: its fact "{TABLE}" makes no table') from None


def _pivoting(
    sheet: Sheet, search: Search, names: list[str], start: Any
) -> Iterator[tuple[str, ...]]:
    """A is the distances; P has the vertex before the last on each path."""
    size = len(names)
    rounds = [start, *(node.facts[TABLE]["after"] for node in search.nodes)]
    for pivot, (costs, before) in zip(["", *names], rounds, strict=False):
        for row, name in enumerate(names):
            places = range(row * size, (row + 1) * size)
            cells = [printable(costs[at]) for at in places]
            cells += ["–" if costs[at] == "∞" else names[before[at]] for at in places]
            shown = cells if costs is start[0] else sheet.answers(*cells)
            yield (tr("start") if costs is start[0] else pivot, name, *shown)


def _sorting(
    sheet: Sheet, search: Search, names: list[str], successors: list[list[int]]
) -> Iterator[tuple[str, ...]]:
    remaining: dict[int, dict[int, None]] = {vertex: {} for vertex in range(len(names))}
    for vertex, heads in enumerate(successors):
        for head in heads:
            remaining[head][vertex] = None
    order: list[str] = []
    for step, node in enumerate(search.nodes):
        if step:
            order.append(names[taken := node.facts[TABLE]])
            del remaining[taken]
            for head in successors[taken]:
                del remaining[head][taken]
        if step and sheet.blank:
            yield (str(step), "", "", "", "")
            continue
        ready = [names[vertex] for vertex, tails in remaining.items() if not tails]
        waiting = [
            tr("{}: {}", names[vertex], ", ".join(names[tail] for tail in tails))
            for vertex, tails in remaining.items()
            if tails
        ]
        yield (
            str(step),
            "".join(order[-1:]),
            ", ".join(ready) or "∅",
            tr("; ").join(waiting),
            ", ".join(order),
        )
