"""Rows that read as edges, but may be something else: a header, a note, a list of neighbours."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ariane.base.cells import Row
from ariane.base.numerals import in_ascii, integer_in
from ariane.base.text import TextFile

_WORDS = re.compile(r"[^\W\d]{2}[^\d]*")
_NOTE = re.compile(r"[\s,;:]")
_ADJACENCY = "for a vertex and its neighbours on each line, give the format adjacency"
_FEWEST_FOR_A_PATTERN = 4
_SHORTEST_PROPER_NAME = 4


def question_headless(file: TextFile, rows: Sequence[Row], separator: str) -> None:
    """Refuse, or warn of, what else a table without a header may be."""
    _refuse_adjacency(file, rows)
    _warn_of_first_row(file, rows)
    warn_of_notes(file, rows, 1)
    cells = [row.cells for row in rows]
    if _may_list_two_neighbours(cells):
        doubt = f"read as edges with weights; {_ADJACENCY}"
    elif separator and _may_have_an_index(cells):
        doubt = "read as edges with weights; if the first column numbers the rows, delete it"
    elif separator and _may_start_with_column_numbers(cells):
        doubt = "read as an edge; if it numbers the columns, as pandas does, delete it"
    else:
        return
    file.warn(f"{doubt}, and if not, the format edges settles it", rows[0].line)


def _may_list_two_neighbours(rows: Sequence[list[str]]) -> bool:
    """Each vertex has one row, where both its head and its "weight" are other vertices."""
    if len(rows) < _FEWEST_FOR_A_PATTERN or not all(len({*row}) == len(row) == 3 for row in rows):
        return False
    owners = {row[0] for row in rows}
    return len(owners) == len(rows) and all(map(owners.issuperset, rows))


def _may_start_with_column_numbers(rows: Sequence[list[str]]) -> bool:
    """The row `0,1` or `0,1,2` is unlike the others, or gives an edge that they give again."""
    first, others = rows[0], rows[1:]
    if first not in (["0", "1"], ["0", "1", "2"]) or len(others) < 2:
        return False
    if any(row[:2] == first[:2] for row in others):
        return True
    ends = {cell for row in others for cell in row[:2]}
    if len(first) == 2:
        return ends.isdisjoint(first)
    return "0" not in ends or not any(row[-1].isdigit() for row in others)


def _may_have_an_index(rows: Sequence[list[str]]) -> bool:
    """The tails count from 0, and the "weights" are mostly found among the heads."""
    numbered = all(len(row) == 3 and row[0] == str(at) for at, row in enumerate(rows))
    if len(rows) < _FEWEST_FOR_A_PATTERN or not numbered:
        return False
    heads, weights = [row[1] for row in rows], [row[2] for row in rows]
    if any(map(str.__eq__, heads, weights)):  # as edges, these would be loops
        return False
    if all(row[1] == following[0] for row, following in pairwise(rows)):  # a path, as it stands
        return weights[:-1] == heads[1:]
    return 2 * sum(map(set(heads).__contains__, weights)) >= len(rows)


def warn_of_misspelling(file: TextFile, vertices: Iterable[object]) -> None:
    """`Le Mans`, `LE MANS` and `Le Mans.` are three vertices; so are `a` and `A`, on purpose."""
    spellings: dict[str, str] = {}
    for name in vertices:
        if isinstance(name, str) and len(name) >= _SHORTEST_PROPER_NAME:
            other = spellings.setdefault(in_ascii(name).casefold().rstrip("."), name)
            if other != name:
                cause = f"read {other[:40]!r} and {name[:40]!r} as two vertices"
                file.warn(f"{cause}; if they are, giving the format settles it")
                return


def without_counts(file: TextFile, rows: Sequence[Row]) -> Sequence[Row]:
    """Drop a first line that gives the numbers of vertices and edges, if it cannot be an edge."""
    (line, cells), rest = rows[0], rows[1:]
    if not rest or cells[-1] != str(len(rest)) or (size := integer_in(cells[0])) is None:
        return rows
    if len(cells) == 3 and cells[0] == cells[1]:
        cause = "this is a loop, or the size of a Matrix Market file; delete it, or give the format"
        raise file.error(f"{cause} edges", line)
    if len(cells) == 2 and len(rest[0].cells) == 3:
        return rest
    numbers = (integer_in(name) or 0 for row in rest for name in row.cells)
    if len(cells) == 2 and all(number <= size for number in numbers):
        file.warn("read as an edge; if it counts the vertices and edges, start it with #", line)
    return rows


def _refuse_adjacency(file: TextFile, rows: Sequence[Row]) -> None:
    """Rows of several lengths, one for each vertex, list its neighbours."""
    lengths = {len(row.cells) for row in rows}
    if len(lengths) > 1 and max(lengths) > 2:
        owners = {row.cells[0] for row in rows}
        if len(owners) == len(rows) and all(owners.issuperset(row.cells) for row in rows):
            line = next(row.line for row in rows if len(row.cells) > 2)
            raise file.error(f"this may not be an edge and its weight; {_ADJACENCY}", line)


def _warn_of_first_row(file: TextFile, rows: Sequence[Row]) -> None:
    """It may be a title, a count, or a header that we do not know."""
    first = rows[0].cells
    worded = len(first) == 2 and (first == ["u", "v"] or all(map(_WORDS.fullmatch, first)))
    alone = len(first) == 1 and (first[0].isdigit() or len(first[0]) > 2)
    if len(rows) > 2 and (worded or alone) and any(len(row.cells) > 1 for row in rows[1:3]):
        _warn_if_unmentioned(file, rows[0], rows)


def warn_of_notes(file: TextFile, rows: Sequence[Row], start: int = 0) -> None:
    """A sentence alone on its row may be a note, or an edge with another separator."""
    notes = (row for row in rows[start:] if len(row.cells) == 1 and _NOTE.search(row.cells[0]))
    if note := next(notes, None):
        _warn_if_unmentioned(file, note, rows)


def _warn_if_unmentioned(file: TextFile, row: Row, rows: Sequence[Row]) -> None:
    if not recurs(row.cells, row.cells, rows):
        kind = "an edge" if len(row.cells) == 2 else "a vertex"
        cause = f"read {' '.join(row.cells)[:60]!r} as {kind}, though no other line mentions it"
        file.warn(f"{cause}; if it is a title, a header or a note, start it with #", row.line)


def recurs(names: list[str], cells: list[str], rows: Sequence[Row]) -> bool:
    """Whether another row has one of these names, which are then vertices and not titles."""
    wanted = set(names) - {""}
    return any(not wanted.isdisjoint(row.cells) and row.cells != cells for row in rows)
