"""Tables of edges: which rows are titles, and which columns hold the ends and the weight."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ariane.base.cells import MOST_TITLE_ROWS, Row, Table, title_in, without_totals
from ariane.base.grids import are_labels
from ariane.base.numerals import is_error, is_missing, is_number
from ariane.base.text import TextFile
from ariane.graphs.reading import doubts
from ariane.graphs.reading.edges import Edge

# Titles as `title_in` gives them. What a task depends on is the tail of its arc.
_NEEDS = {
    "dependson", "depends", "dependency", "dependencies", "needs", "requires", "prerequisite",
    "prerequisites", "predecessor", "predecessors",
}  # fmt: skip
_TAILS = _NEEDS | {
    "from", "source", "src", "origin", "start", "tail", "parent", "before", "node1", "vertex1",
    "fromnode", "de", "départ", "von",
}  # fmt: skip
_HEADS = {
    "to", "target", "dst", "dest", "destination", "end", "head", "child", "successor", "node2",
    "vertex2", "tonode", "à", "vers", "arrivée", "nach",
}  # fmt: skip
_WEIGHTS = {"weight", "cost", "distance", "length", "km", "time", "value", "poids", "coût"}
_SURELY_TITLES = _NEEDS | _WEIGHTS | {"from", "to"}  # `start` or `target` alone may be a vertex
_INDEXES = {"", "id", "index", "no", "unnamed0"}
_SAMPLE = 200
_AMOUNT = re.compile(r"[$€£] ?\d[\d.,]*|\d[\d.,]* ?([$€£%]|[a-z]{1,5})")
_NAMES = "`from`, `to` and `weight`"


class _Columns(NamedTuple):
    tail: int = 0
    head: int = 1
    weight: int | None = 2


def edges(file: TextFile, table: Table, certain: bool) -> list[Edge]:
    """Unless it is `certain` that the rows are edges, doubts about them are raised or warned of."""
    rows = without_totals(file, table.rows)
    if (at := _header_at(rows)) is not None:
        if not certain:
            doubts.warn_of_notes(file, rows[at + 1 :])
        return list(_below_header(file, rows[at], rows[at + 1 :]))
    if not certain:
        rows = doubts.without_counts(file, rows)
        doubts.question_headless(file, rows, table.separator)
    return [_edge(file, row, _Columns(), 3) for row in rows]


def _edge(file: TextFile, row: Row, columns: _Columns, width: int) -> Edge:
    line, cells = row
    if len(cells) > width:
        raise file.error(
            f"expected two vertices and perhaps a weight, but found {len(cells)} fields; a name "
            "with spaces or a decimal comma needs double quotes, and a matrix must be square",
            line,
        )
    tail, head, weight = ["" if at is None or at >= len(cells) else cells[at] for at in columns]
    if not tail or (weight and not head):
        raise file.error("an end of the edge is missing", line)
    return Edge(line, tail, head, weight)


def _below_header(file: TextFile, header: Row, rows: Sequence[Row]) -> Iterator[Edge]:
    rows = [row for row in rows if row.cells != header.cells]
    columns = _columns(file, header, rows)
    lists_needs = title_in(header.cells[columns.tail]) in _NEEDS
    for row in rows:
        if not lists_needs:
            yield _edge(file, row, columns, len(header.cells))
            continue
        # The task comes first here, since it may need nothing; a duration is no arc's weight.
        turned = _Columns(columns.head, columns.tail, None)
        line, task, needs, *_ = _edge(file, row, turned, len(header.cells))
        yield Edge(line, task)
        yield from (Edge(line, need, task) for need in _needs_in(needs))


def _header_at(rows: Sequence[Row]) -> int | None:
    """The row that names the columns; whatever is above it is a title."""
    found = None
    for at, (_, cells) in enumerate(rows[:MOST_TITLE_ROWS]):
        below = rows[at + 1 : at + MOST_TITLE_ROWS]
        titles = list(map(title_in, cells))
        ends = [cell for cell, title in zip(cells, titles, strict=True) if title in _TAILS | _HEADS]
        if at == 0 and _are_pandas_labels(cells, below):
            return at
        if len(cells) > 2 and is_number(cells[2]):
            break
        if sum(map(bool, cells)) < 2 or any(map(is_number, cells)):
            continue
        known = len(ends) > 1 or not _SURELY_TITLES.isdisjoint(titles)
        if known or _is_above_numbers(cells, below):
            names = ends if len(ends) > 1 else cells
            if doubts.recurs(names, cells, rows) or _has_edge_above(rows, at):
                break
            found = at
            if len(ends) > 1:
                break
    return found


def _has_edge_above(rows: Sequence[Row], at: int) -> bool:
    pairs = {cell for _, cells in rows[:at] if len(cells) == 2 for cell in cells}
    pairs = {cell for cell in pairs if cell and not is_number(cell)}
    return bool(pairs) and doubts.recurs(list(pairs), rows[at].cells, rows[at:])


def _are_pandas_labels(cells: list[str], below: Sequence[Row]) -> bool:
    """`0,1,2` is an edge too, unless an index stands beside it or the vertices are words."""
    if cells[0] == "":
        return are_labels(cells[1:])
    words = bool(below) and not any(is_number(cell) for row in below for cell in row.cells[:2])
    return cells[0] == "0" and are_labels(cells) and words and len(below) > 1


def _is_above_numbers(cells: list[str], below: Sequence[Row]) -> bool:
    sample = [row.cells for row in below if len(row.cells) > 1]
    if not sample or len(sample[0]) != len(cells) or is_missing(cells[-1]):
        return False
    if len(cells) > 2:
        return is_number(sample[0][-1])
    return all(is_number(cell) for row in sample for cell in row)


def _columns(file: TextFile, header: Row, rows: Sequence[Row]) -> _Columns:
    """Columns are known by their titles; those left over are taken in order, if that is clear."""
    titles = list(map(title_in, header.cells))
    tail, head = (
        next((at for at, title in enumerate(titles) if title in known), None)
        for known in (_TAILS, _HEADS)
    )
    if tail is not None and titles[tail] in _NEEDS:
        return _Columns(tail, _tasks_column(file, header, rows, tail), None)
    wanted = (tail, head).count(None)
    spare = [at for at, title in enumerate(titles) if title and at not in (tail, head)]
    if len(unindexed := [at for at in spare if titles[at] not in _INDEXES]) >= wanted:
        spare = unindexed
    weight = _weight_column(file, header, rows, spare, wanted)
    spare = [at for at in spare if at != weight]
    if wanted and len(spare) != wanted:
        lack = "has no column for one end of the edges" if len(spare) < wanted else "is unclear"
        cause = f"the header {lack}; name the columns to use {_NAMES}"
        raise file.error(cause, header.line)
    tail = spare.pop(0) if tail is None else tail
    return _Columns(tail, spare.pop(0) if head is None else head, weight)


def _weight_column(
    file: TextFile, header: Row, rows: Sequence[Row], spare: list[int], wanted: int
) -> int | None:
    """One of the `spare` columns, of which `wanted` are still needed for the ends."""
    titles = {at: title_in(header.cells[at]) for at in spare}
    choices = [at for at in spare if titles[at] == "weight"]
    choices = choices or [at for at in spare if titles[at] in _WEIGHTS]
    if not choices and len(spare) > wanted:
        choices = [at for at in spare if _holds_numbers(rows, at)]
        if len(spare) == 3 and wanted == 2:
            choices = choices[-1:]
    if len(choices) > 1:
        either = " or ".join(header.cells[at][:40] for at in choices[:5])
        cause = f"the weight could be {either}; name the columns to use {_NAMES}"
        raise file.error(cause, header.line)
    return choices[0] if choices else None


def _tasks_column(file: TextFile, header: Row, rows: Sequence[Row], needs: int) -> int:
    """The column that holds most of what the tasks need: their names, or their numbers."""
    sample = [dict(enumerate(row.cells)) for row in rows[:_SAMPLE]]
    needed = {need for row in sample for need in _needs_in(row.get(needs, ""))}
    others = [at for at, title in enumerate(header.cells[:_SAMPLE]) if title and at != needs]
    if not others:
        raise file.error("the header has no column for the tasks", header.line)
    return max(others, key=lambda at: len(needed & {row.get(at) for row in sample}))


def _needs_in(cell: str) -> list[str]:
    needs = map(str.strip, re.split("[,;]", cell))
    # A spreadsheet's error stays, to be refused as a vertex.
    return [
        need for need in needs if is_error(need) or (need.strip("-–—") and not is_missing(need))
    ]


def _holds_numbers(rows: Sequence[Row], column: int) -> bool:
    """With a unit too, so that `$3` is refused as a weight rather than passed over."""
    cells = (row.cells[column] for row in rows[:_SAMPLE] if column < len(row.cells))
    return any(is_number(cell) or _AMOUNT.fullmatch(cell) for cell in cells)
