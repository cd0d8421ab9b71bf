"""Adjacency matrices, with or without names along the top and the side."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from ariane.base.cells import MOST_TITLE_ROWS, Row, Table
from ariane.base.grids import BLANKS, are_labels, square_in
from ariane.base.numerals import Numbers, integer_in, is_error, is_missing, is_number
from ariane.base.text import TextFile
from ariane.graphs.graph import Graph
from ariane.graphs.reading.edges import TOTALS, vertices_named


class _Matrix(NamedTuple):
    names: list[str]
    rows: Sequence[Row]


def read(
    file: TextFile, written: Table, rows: Sequence[Row], certain: bool, directed: bool
) -> Graph | None:
    """The graph of a table that is a matrix. `rows` are those `written`, without their margins."""
    if not certain and len(rows) > MOST_TITLE_ROWS + max(len(row.cells) for row in rows):
        return None
    for at, top in enumerate(rows[:MOST_TITLE_ROWS]):
        below = rows[at + 1 :]
        is_size = top.cells == [str(len(below))] and len(below) > 1
        if len(top.cells) == 1 and below and (is_size or not _is_entry(top.cells[0])):
            continue
        matrix = _named_twice(file, top, below) or _named_once(file, top, below, certain)
        if matrix := matrix or _unnamed(file, written, top.line, certain):
            return _graph_of(file, matrix, written.separator, certain, directed)
        if any(map(is_number, top.cells[1:])):
            break
    if certain:
        odd = next((row for row in rows if len(row.cells) != len(rows)), rows[0])
        cause = f"a matrix of {len(rows)} rows needs {len(rows)} numbers in each"
        raise file.error(cause, odd.line)
    return None


def _graph_of(
    file: TextFile, matrix: _Matrix, separator: str, certain: bool, directed: bool
) -> Graph:
    names, rows = matrix
    size, vertices = len(names), list(vertices_named(names).values())
    if len(set(vertices)) < size:
        raise file.error("two rows or columns of the matrix have the same name", rows[0].line)
    numbers = Numbers(file, (cell for row in rows for cell in row.cells), separator)
    weights: list[list[Any]] = []
    for line, cells in rows:
        if len(cells) > size or (len(cells) < size and not separator):
            raise file.error(f"expected {size} entries, not {len(cells)}", line)
        known = {c: None if _is_gap(c) else numbers.read(c, line) for c in dict.fromkeys(cells)}
        weights.append([known[cell] for cell in cells] + [None] * (size - len(cells)))
    arcs = [row[:at] + row[at + 1 :] for at, row in enumerate(weights)]
    gaps, infinities, zeros, minus_ones = (
        sum(row.count(value) for row in arcs) for value in (None, math.inf, 0, -1)
    )
    if zeros and (gaps or 0 < infinities < zeros):
        raise file.error(
            "a cell here means no arc, so 0 may mean no arc or an arc that costs nothing; write 0 "
            "for every missing arc, or inf for every one, or else list the edges",
            next(row.line for row, w in zip(rows, arcs, strict=True) if {None, math.inf} & {*w}),
        )
    if not certain and minus_ones and not (gaps or infinities or zeros):
        cause = "-1 may be a weight or mean no arc; write inf for no arc, or give --format matrix"
        raise file.error(cause, rows[0].line)
    if not certain and names[-1].casefold() in TOTALS:
        cause = f"if {names[-1]!r} holds totals, delete it; if it is a vertex, give --format matrix"
        raise file.error(cause, rows[-1].line)
    return Graph.from_matrix(weights, vertices=vertices, directed=directed)


def _is_gap(cell: str) -> bool:
    return cell in BLANKS or (is_missing(cell) and not is_error(cell))


def _is_entry(cell: str) -> bool:
    return cell.isdigit() or _is_gap(cell) or is_number(cell)


def _mostly_entries(rows: Sequence[Row], start: int = 0) -> bool:
    """One cell that is mistyped is named later, and does not make the rest something else."""
    cells = [cell for row in rows[:10] for cell in row.cells[start:10] if cell]
    return sum(not _is_entry(cell) for cell in cells) <= len(cells) // 12


def _named_twice(file: TextFile, top: Row, below: Sequence[Row]) -> _Matrix | None:
    """The same names run along the top and down the side, in any order and letter case."""
    side = {row.cells[0].casefold() for row in below}
    widest = max((len(row.cells) for row in below), default=0)
    has_corner = len(top.cells) >= widest and top.cells[0].casefold() not in side
    corner, names = (top.cells[0], top.cells[1:]) if has_corner else (None, top.cells)
    known = sum(name.casefold() in side for name in set(names))
    if len(below) < 2 or is_number(corner or "") or 2 * known <= max(len(names), len(below)):
        return None
    if max(widest, len(top.cells)) <= 3 and (
        corner is None or (corner and not _mostly_entries(below, 1))
    ):
        return None  # these are edges
    if all(_is_entry(name) and not name.isalpha() for name in names):
        if not all(map(is_number, names)) or len(set(names)) < len(names):
            return None
        if (corner is None and widest == len(names)) or is_missing(corner or ""):
            return None
        diagonal = {row.pick([at])[0] for at, row in enumerate(below, 1)}
        if corner in BLANKS and diagonal == {corner} and names[0] != "0":
            cause = "these numbers may be names or weights; write `name` or 0 in the first cell"
            raise file.error(cause, top.line)
    same = str if {row.cells[0] for row in below} == set(names) else str.casefold
    unmatched, rows = {same(name): name for name in names}, {}
    for line, (name, *cells) in below:
        if unmatched.pop(same(name), None) is None:
            raise file.error(f"the matrix has no column left for the row {name[:40]!r}", line)
        rows[same(name)] = name, Row(line, cells)
    for name in unmatched.values():
        raise file.error(f"the matrix has no row for the column {name[:40]!r}", top.line)
    return _Matrix([rows[same(name)][0] for name in names], [rows[same(name)][1] for name in names])


def _named_once(file: TextFile, top: Row, below: Sequence[Row], certain: bool) -> _Matrix | None:
    names, rows = top.cells, below
    if len(top.cells) == len(below) + 2 > 3:
        names = [row.cells[0] for row in (top, *below)]
        rows = [Row(line, cells[1:]) for line, cells in (top, *below)]
    labelled = len(names) > 2 and are_labels(names)
    if len(names) == len(rows) and (labelled or not any(map(_is_entry, names))):
        return _Matrix(names, rows) if _is_square(file, rows, certain) else None
    return None


def _unnamed(file: TextFile, written: Table, first_line: int, certain: bool) -> _Matrix | None:
    """Empty rows count here, as a vertex may have no arc."""
    above = [row.line for row in written.rows if row.line < first_line and any(row.cells)]
    rows = [row for row in written.rows if row.line > max(above, default=0)]
    filled = [row for row in rows if any(row.cells)]
    width = min(len(row.cells) for row in filled)
    if not _mostly_entries(filled) or len(filled) > width:
        return None
    columns = {at for row in filled for at, cell in enumerate(row.cells) if cell}
    if len(filled) == max(columns) - min(columns) + 1 and len(rows) != width:
        rows = filled
    square = square_in(file, rows, min(width, len(rows)))
    if square and _is_square(file, square, certain):
        return _Matrix([str(number + 1) for number in range(len(square))], square)
    return None


def _is_square(file: TextFile, rows: Sequence[Row], certain: bool) -> bool:
    """Rows that each start with two whole numbers may be edges too; the diagonal tells."""
    if any(len(row.cells) != len(rows) for row in rows) or not _mostly_entries(rows):
        return False
    if certain or len(rows) < 2:
        return certain
    diagonal = {row.cells[at] for at, row in enumerate(rows)}
    no_loop = all(integer_in(cell) == 0 or _is_gap(cell) for cell in diagonal)
    if any(integer_in(cell) is None for row in rows for cell in row.cells[:2]):
        return no_loop or len(rows) > 3
    binary = all(integer_in(cell) in (0, 1) for row in rows for cell in row.cells)
    like_matrix = no_loop or binary or (len(diagonal) == 1 and len(rows) > 2)
    like_edges = len(rows) <= 3
    if like_matrix != like_edges:
        return like_matrix
    option = "--format edges" if like_edges else "--columns 1,2,3"
    cause = f"this could be a matrix or {len(rows)} edges; give --format matrix or {option}"
    raise file.error(cause, rows[0].line)
