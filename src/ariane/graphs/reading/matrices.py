"""Adjacency matrices, with or without names along the top and the side."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from ariane.base.cells import MOST_TITLE_ROWS, Row, Table, is_total, without_totals
from ariane.base.grids import BLANKS, are_labels, square_in
from ariane.base.numerals import Numbers, integer_in, is_error, is_missing, is_number
from ariane.base.text import TextFile
from ariane.graphs.graph import Graph
from ariane.graphs.reading.edges import vertices_named


class Matrix(NamedTuple):
    names: list[str]
    rows: Sequence[Row]


def read(file: TextFile, written: Table, rows: Sequence[Row], certain: bool) -> Matrix | None:
    """The matrix in a table, if it is one. `rows` are those `written`, without their margins."""
    widest = max(len(row.cells) for row in rows)
    if not certain and widest <= 3 and (len(rows) > MOST_TITLE_ROWS or not _has_number(rows)):
        return None
    for skipped, top in enumerate(rows[:MOST_TITLE_ROWS]):
        below = rows[skipped + 1 :]
        if len(top.cells) == 1 and len(rows) > 1 and not _is_entry(top.cells[0]):
            continue
        matrix = _named_twice(file, top, below) or _named_once(file, top, below, certain)
        if matrix := matrix or _unnamed(file, written, top.line, certain):
            return matrix
        if any(map(is_number, top.cells[1:])):
            break
    if certain:
        odd = next((row for row in rows if len(row.cells) != len(rows)), rows[0])
        cause = f"a matrix of {len(rows)} rows needs {len(rows)} numbers in each"
        raise file.error(cause, odd.line)
    return None


def graph_of(file: TextFile, matrix: Matrix, separator: str, directed: bool) -> Graph:
    names, rows = matrix
    vertices = list(vertices_named(names).values())
    if len(set(vertices)) < len(names):
        raise file.error("two rows or columns of the matrix have the same name", rows[0].line)
    numbers = Numbers(file, (cell for row in rows for cell in row.cells), separator)
    weights = [_weights(file, numbers, row, len(names)) for row in rows]
    off_diagonal = [row[:at] + row[at + 1 :] for at, row in enumerate(weights)]
    gaps, zeros = (sum(row.count(value) for row in off_diagonal) for value in (math.inf, 0))
    if 0 < gaps < zeros:
        line = next(row.line for row, w in zip(rows, off_diagonal, strict=True) if math.inf in w)
        file.warn("a cell here means no arc, so each 0 is read as an arc that costs nothing", line)
    return Graph.from_matrix(weights, vertices=vertices, directed=directed)


def _weights(file: TextFile, numbers: Numbers, row: Row, size: int) -> list[Any]:
    line, cells = row
    if len(cells) > size:
        raise file.error(f"expected {size} entries, not {len(cells)}", line)
    known = {c: math.inf if _is_gap(c) else numbers.read(c, line) for c in dict.fromkeys(cells)}
    return [known[cell] for cell in cells] + [math.inf] * (size - len(cells))


def _has_number(rows: Sequence[Row]) -> bool:
    return any(is_number(cell) for row in rows for cell in row.cells)


def _is_gap(cell: str) -> bool:
    return cell in BLANKS or (is_missing(cell) and not is_error(cell))


def _is_entry(cell: str) -> bool:
    return cell.isdigit() or _is_gap(cell) or is_number(cell)


def _named_twice(file: TextFile, top: Row, below: Sequence[Row]) -> Matrix | None:
    """The same names run along the top and down the side, in any order and letter case."""
    if len(below) < 2 or len(top.cells) < 2:
        return None
    has_corner = len(top.cells) >= max(len(row.cells) for row in below)
    side = {row.cells[0].casefold() for row in below} - {""}
    has_corner = has_corner and top.cells[0].casefold() not in side
    corner, names = (top.cells[0], top.cells[1:]) if has_corner else ("", top.cells)
    known = sum(name.casefold() in side for name in names)
    if is_number(corner) or 2 * known <= max(len(names), len(below)):
        return None
    could_be_weights = all(_is_entry(name) and not name.isalpha() for name in names)
    if could_be_weights and not _numbers_are_names(file, top, below, has_corner):
        return None
    could_be_edges = all(len(row.cells) <= 3 for row in (top, *below))
    entries = (cell for row in below for cell in row.cells[1:])
    if could_be_edges and not (len(side) == known == len(names) and all(map(_is_entry, entries))):
        return None
    below = without_totals(file, below)
    if is_total(names[-1]) and names[-1] not in (row.cells[0] for row in below):
        names = names[:-1]
        below = [Row(line, cells[: len(names) + 1]) for line, cells in below]
    return _matched(file, Row(top.line, names), below)


def _numbers_are_names(file: TextFile, top: Row, below: Sequence[Row], has_corner: bool) -> bool:
    """The first row of a symmetric matrix is like its first column too."""
    names = top.cells[has_corner:]
    if not all(map(is_number, names)) or len(set(names)) < len(names):
        return False
    if not has_corner:
        return len(top.cells) > 2 and all(len(row.cells) == len(top.cells) + 1 for row in below)
    if len(top.cells) != len(below) + 1 or is_missing(top.cells[0]) or not _mostly_entries(below):
        return False
    diagonal = {"".join(row.cells[at : at + 1]) for at, row in enumerate(below, 1)}
    if _is_gap(top.cells[0]) and diagonal == {top.cells[0]} and top.cells[1] != "0":
        cause = "these numbers may be names or weights; write `name` or 0 in the first cell"
        raise file.error(cause, top.line)
    return True


def _matched(file: TextFile, top: Row, below: Sequence[Row]) -> Matrix:
    same = str if {row.cells[0] for row in below} == set(top.cells) else str.casefold
    unmatched = {same(name): name for name in top.cells}
    rows = {}
    for line, (name, *cells) in below:
        if unmatched.pop(same(name), None) is None:
            raise file.error(f"the matrix has no column left for the row {name[:40]!r}", line)
        rows[same(name)] = name, Row(line, cells)
    for name in unmatched.values():
        raise file.error(f"the matrix has no row for the column {name[:40]!r}", top.line)
    ordered = [rows[same(name)] for name in top.cells]
    return Matrix([name for name, _ in ordered], [row for _, row in ordered])


def _named_once(file: TextFile, top: Row, below: Sequence[Row], certain: bool) -> Matrix | None:
    labelled = len(below) > 2 and are_labels(top.cells)
    if len(top.cells) == len(below) and (labelled or not any(map(_is_entry, top.cells))):
        return Matrix(top.cells, below) if _is_square(file, below, certain) else None
    if len(top.cells) == len(below) + 2 > 3:
        names = [row.cells[0] for row in (top, *below)]
        rows = [Row(line, cells[1:]) for line, cells in (top, *below)]
        if are_labels(names) or not any(map(_is_entry, names)):
            return Matrix(names, rows) if _is_square(file, rows, certain) else None
    return None


def _unnamed(file: TextFile, written: Table, first_line: int, certain: bool) -> Matrix | None:
    """Empty rows count here, as a vertex may have no arc."""
    above = [row.line for row in written.rows if row.line < first_line and any(row.cells)]
    rows = [row for row in written.rows if row.line > max(above, default=0)]
    filled = [row for row in rows if any(row.cells)]
    width = min(len(row.cells) for row in filled)
    if not _mostly_entries(filled) or len(filled) > width:
        return None
    columns = {at for row in filled for at, cell in enumerate(row.cells) if cell}
    if len(filled) == max(columns) - min(columns) + 1 and len(rows) != width:
        square = square_in(file, filled, len(filled))
    else:
        square = square_in(file, rows, min(width, len(rows)))
    if square and _is_square(file, square, certain):
        return Matrix([str(number + 1) for number in range(len(square))], square)
    return None


def _mostly_entries(rows: Sequence[Row]) -> bool:
    """One cell that is mistyped is named later, and does not make the rest something else."""
    cells = [cell for row in rows[:10] for cell in row.cells[:10] if cell]
    return sum(not _is_entry(cell) for cell in cells) <= len(cells) // 12


def _is_square(file: TextFile, rows: Sequence[Row], certain: bool) -> bool:
    """Two or three rows of as many numbers could be edges: an empty diagonal settles it."""
    if any(len(row.cells) != len(rows) for row in rows) or not _mostly_entries(rows):
        return False
    if certain or len(rows) > 3:
        return True
    values = [[integer_in(cell) for cell in row.cells] for row in rows]
    no_loop = all(values[at][at] == 0 or _is_gap(row.cells[at]) for at, row in enumerate(rows))
    if len(rows) == 2:
        doubtful = no_loop and None not in values[0] + values[1]
    else:
        doubtful = len(rows) == 3 and not no_loop and all({*row} <= {0, 1} for row in values)
    if doubtful:
        edges = "two edges" if len(rows) == 2 else "three edges"
        raise file.error(f"this could be a matrix or {edges}; give the format", rows[0].line)
    return no_loop and len(rows) > 1
