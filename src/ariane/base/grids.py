"""Grids of numbers among what is saved around them: titles, labels and empty margins."""

import re
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase

from ariane.base.cells import Row, Table, table_of
from ariane.base.numerals import integer_in, is_missing, is_number
from ariane.base.text import Line, TextFile

BLANKS = frozenset(["", ".", "_", "-", "–", "—", "·", "?", "*", "x", "X"])

LAST_CELL_ADVICE = (
    "a spreadsheet leaves out an empty last row or column, so write 0 in the last cell"
)

# No cell of a grid starts like this, except a spreadsheet's error codes.
COMMENT = re.compile(r'(?:^"?|\s)(?:#(?![A-Z/0]+[!?]|N/A|[,;\t])|%|//|```).*')
_RULE = re.compile(r"(?=.*(?:--|==|──))[-=+\s─-╿]+")
_TOKEN = re.compile(r"""[^\s,;|"'()\[\]]+""")
_ROW_END = re.compile(r"/(?<!#DIV/)(?<![nN]/)|[\])][\s,]*+[\[(]")


def grid_rows(file: TextFile, lines: Iterable[Line]) -> Table:
    """The rows of a file of grids, without titles. A line, a `/` or a bracket ends a row."""
    rows = []
    for number, written in lines:
        text = COMMENT.sub("", written)
        if "sep=" in text[:5].lower() or not (is_title(text) or _RULE.fullmatch(text)):
            rows += [(number, row) for row in rows_in(text) if row.strip(" ")]
    return table_of(file, rows)


def rows_in(text: str) -> list[str]:
    """The rows of "1 2/3 4" or of "[[1, 2], [3, 4]]"."""
    rows = _ROW_END.split(text)
    return [" ".join(_TOKEN.findall(row)) for row in rows] if re.search(r"[][()]", text) else rows


def is_title(text: str) -> bool:
    """Whether a line starts with a word, and holds one number at most: "Board 12"."""
    first = _TOKEN.search(text)
    if not first or not re.search(r"[^\W\d_]{2}|^[^\W\d_xX]\d", first[0]):
        return False
    numbers = sum(integer_in(token) is not None for token in _TOKEN.findall(text))
    return numbers <= 1 and not is_missing(first[0]) and not is_number(first[0])


def are_labels(cells: Sequence[str]) -> bool:
    """Whether the cells count from 0, from 1 or from A, as the headings of a sheet do."""
    if len(cells) < 2:
        return False
    if (first := integer_in(cells[0])) in (0, 1):
        return all(integer_in(cell) == label for label, cell in enumerate(cells, first))
    return [cell.upper() for cell in cells] == list(ascii_uppercase[: len(cells)])


def readings(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    """The grids that the rows may be, with and without labels; take the first that has its shape.

    Labels along both the top and the side settle it, as they repeat what no puzzle's cells may.
    """
    top, below = rows[0].cells, rows[1:]
    corner = len(below[0].cells) - len(top) if below else None
    cornered = corner == 0 and integer_in(top[0]) is None
    if (corner == 1 or cornered) and are_labels(top[cornered:]) and (grid := _beside_labels(below)):
        yield grid
        return
    yield rows
    if below and are_labels(top):
        yield below
    if grid := _beside_labels(rows):
        yield grid


def _beside_labels(rows: Sequence[Row]) -> list[Row]:
    labelled = all(row.cells[1:] for row in rows) and are_labels([row.cells[0] for row in rows])
    return [Row(line, cells[1:]) for line, cells in rows] if labelled else []


def square_in(file: TextFile, rows: Sequence[Row], size: int) -> list[Row] | None:
    """The square of this size that holds every filled cell; the rest is margin.

    Raises `InputError` if there are several, since empty rows may be the square's own. So it does
    if the square starts empty and ends filled: a spreadsheet may have left out its empty end.
    """
    filled_rows = [at for at, row in enumerate(rows) if any(row.cells)] or [0]
    columns = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell}) or [0]
    width = min(len(row.cells) for row in rows)
    edges = {"rows": (filled_rows, len(rows)), "columns": (columns, width)}
    starts = [
        range(max(0, filled[-1] - size + 1), min(filled[0], length - size) + 1)
        for filled, length in edges.values()
    ]
    if not all(starts):
        return None
    for start, (kind, (filled, length)) in zip(starts, edges.items(), strict=True):
        if len(start) > 1 or (filled[0] > start[0] and filled[-1] == length - 1):
            cause = f"the empty {kind} at the edges may or may not be part of the square"
            raise file.error(f"{cause}; write 0 in its first and last cells", rows[0].line)
    return [Row(line, cells[starts[1][0] :][:size]) for line, cells in rows[starts[0][0] :][:size]]
