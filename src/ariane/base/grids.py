"""Grids of numbers among what is saved around them: titles, labels and empty margins."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from ariane.base.cells import Row, Table, content_of, table_of
from ariane.base.numerals import integer_in, is_missing, is_number
from ariane.base.text import TextFile

BLANKS = frozenset(["", ".", "_", "-", "–", "—", "·", "?", "*", "x", "X"])

LAST_CELL_ADVICE = (
    "a spreadsheet leaves out an empty last row or column, so write 0 in the last cell"
)

_TOKEN = re.compile(r"""[^\s,;|"'()\[\]]+""")
_WORD = re.compile(r"[^\W\d_]{2}|^[^\W\d_xX]\d")
_BRACKET = re.compile(r"[][()]")
_ROW_END = re.compile(r"/(?<!#DIV/)(?<![nN]/)|[\])][\s,]*+[\[(]")


def grid_rows(file: TextFile) -> Table:
    """The rows of a file of grids, without titles. A line, a `/` or a bracket ends a row."""
    lines = []
    for number, text in content_of(file):
        if text.lstrip('"').lower().startswith("sep="):
            lines.append((number, text))
        elif not is_title(text):
            lines += [(number, row) for row in rows_in(text)]
    return table_of(file, [line for line in lines if line[1].strip(" ")])


def rows_in(text: str) -> list[str]:
    """The rows of "1 2/3 4" or of "[[1, 2], [3, 4]]"."""
    rows = _ROW_END.split(text)
    return [" ".join(_TOKEN.findall(row)) for row in rows] if _BRACKET.search(text) else rows


def is_title(text: str) -> bool:
    """Whether a line starts with a word, and holds one number at most: "Board 12"."""
    first = _TOKEN.search(text)
    if not first or not _WORD.search(first[0]) or is_missing(first[0]) or is_number(first[0]):
        return False
    return sum(integer_in(token) is not None for token in _TOKEN.findall(text)) <= 1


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
    if (corner == 1 or cornered) and are_labels(top[cornered:]) and _has_side_labels(below):
        yield _without_side(below)
        return
    yield rows
    if below and are_labels(top):
        yield below
    if _has_side_labels(rows):
        yield _without_side(rows)


def _has_side_labels(rows: Sequence[Row]) -> bool:
    return all(row.cells[1:] for row in rows) and are_labels([row.cells[0] for row in rows])


def _without_side(rows: Sequence[Row]) -> list[Row]:
    return [Row(line, cells[1:]) for line, cells in rows]


def square_in(file: TextFile, rows: Sequence[Row], size: int) -> list[Row] | None:
    """The square of this size that holds every filled cell; the rest is margin.

    Raises `InputError` if there are several, since empty rows may be the square's own.
    """
    width = min(len(row.cells) for row in rows)
    filled_rows = [at for at, row in enumerate(rows) if any(row.cells)]
    filled_columns = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    tops, lefts = _starts(filled_rows, len(rows), size), _starts(filled_columns, width, size)
    if not tops or not lefts:
        return None
    if len(tops) > 1 or len(lefts) > 1:
        kind = "rows" if len(tops) > 1 else "columns"
        cause = f"the empty {kind} at the edges may or may not be part of the square"
        raise file.error(f"{cause}; write 0 in its empty cells", rows[0].line)
    return [Row(line, cells[lefts[0] :][:size]) for line, cells in rows[tops[0] :][:size]]


def warn_of_shift(file: TextFile, grid: Sequence[Row]) -> None:
    """An empty first row is also how a margin looks, if the grid's own last row was left out."""
    rows = [row.cells for row in grid]
    columns = [[row[0] for row in rows], [row[-1] for row in rows]]
    for kind, first, last in (("row", rows[0], rows[-1]), ("column", *columns)):
        if any(last) and not any(first):
            cause = f"the empty first {kind} is read as part of the grid, not as a margin"
            file.warn(f"{cause}; to settle it, write 0 in the first and last cells", grid[0].line)
            return


def _starts(filled: list[int], length: int, size: int) -> range:
    """Where a run of `size` places out of `length` can start, so as to cover the filled ones."""
    first, last = (filled[0], filled[-1]) if filled else (0, 0)
    return range(max(0, last - size + 1), min(first, length - size) + 1)
