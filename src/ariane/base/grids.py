"""Grids of numbers among what is saved around them: titles, labels and empty margins."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from ariane.base.cells import Row, Table, table_of
from ariane.base.numerals import integer_in, is_missing, is_number
from ariane.base.text import Line, TextFile

BLANKS = frozenset(["", ".", "_", "-", "–", "—", "·", "?", "*", "x", "X"])

LAST_CELL_ADVICE = (
    "a spreadsheet leaves out an empty last row or column, so write 0 in the last cell"
)
EDGE_DOUBT = (
    "the empty {} at the edges may or may not be part of the square; "
    "write 0 in its first and last cells"
)

# No cell of a grid starts like this, except a spreadsheet's error codes.
COMMENT = re.compile(r'(?:^"?|\s)(?:#(?![A-Z/0]+[!?]|N/A|[,;\t])|%|//|```).*')
_RULE = re.compile(r"(?=.*(?:--|==|──))[-=+\s─-╿]+")
_RULE_CELL = re.compile(":?-+:?")
_BRACKET = re.compile(r"[][()]")
_WORD = re.compile(r"[^\W\d_]{2}|^[^\W\d_xX]\d")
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
    return [" ".join(_TOKEN.findall(row)) for row in rows] if _BRACKET.search(text) else rows


def is_title(text: str) -> bool:
    """Whether a line starts with a word, and holds one number at most: "Board 12"."""
    first = _TOKEN.search(text)
    if not first or not _WORD.search(first[0]):
        return False
    numbers = sum(integer_in(token) is not None for token in _TOKEN.findall(text))
    return numbers <= 1 and not is_missing(first[0]) and not is_number(first[0])


def are_labels(cells: Sequence[str]) -> bool:
    """Whether the cells count from 0, from 1 or from A, as the headings of a sheet do."""
    if len(cells) < 2:
        return False
    if (first := integer_in(cells[0])) in (0, 1):
        return all(integer_in(cell) == label for label, cell in enumerate(cells, first))
    return cells[0] in "Aa" and [c.upper() for c in cells] == list(ascii_uppercase[: len(cells)])


def is_blank(cell: str) -> bool:
    return cell in BLANKS or integer_in(cell) == 0


def is_rule(cells: Sequence[str]) -> bool:
    """Whether a row could be the rule of a Markdown table, as in `| - | :-: |`."""
    return len(cells) > 1 and all(map(_RULE_CELL.fullmatch, cells))


def cropped(rows: Sequence[Row]) -> list[Row]:
    """The smallest rectangle that holds every filled cell."""
    down, across = _filled_spans(rows)
    return [Row(line, cells[across]) for line, cells in rows[down]]


def _filled_spans(rows: Sequence[Row]) -> tuple[slice, slice]:
    """From the first filled row to the last, and the same for columns."""
    down = [at for at, row in enumerate(rows) if any(row.cells)] or [0]
    across = {at for row in rows for at, cell in enumerate(row.cells) if cell} or {0}
    return slice(down[0], down[-1] + 1), slice(min(across), max(across) + 1)


def starts_around(filled: slice, size: int, length: int) -> range:
    """Where `size` places may start, among `length`, so as to cover the filled ones."""
    return range(max(0, filled.stop - size), min(filled.start, length - size) + 1)


def square_in(file: TextFile, rows: Sequence[Row], size: int) -> list[Row] | None:
    """The square of this size that holds every filled cell; the rest is margin.

    Raises `InputError` if there are several, since empty rows may be the square's own. So it does
    if the square starts empty and ends filled: a spreadsheet may have left out its empty end.
    """
    down, across = _filled_spans(rows)
    edges = {"rows": (down, len(rows)), "columns": (across, min(len(row.cells) for row in rows))}
    tops, lefts = (starts_around(filled, size, length) for filled, length in edges.values())
    if not (tops and lefts):
        return None
    for starts, (kind, (filled, length)) in zip((tops, lefts), edges.items(), strict=True):
        if len(starts) > 1 or (filled.start > starts[0] and filled.stop == length):
            raise file.error(EDGE_DOUBT.format(kind), rows[0].line)
    return [Row(line, cells[lefts[0] :][:size]) for line, cells in rows[tops[0] :][:size]]
