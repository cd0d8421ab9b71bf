"""Lists of words: plain, or in a column of a table."""

import re
from collections.abc import Container, Iterator

from ariane.base import cells
from ariane.base.numerals import is_number
from ariane.base.text import Line, TextFile

_ENTRY = re.compile(r'[^\s,;|"“”„]+')


def entries_of(
    file: TextFile, titles: Container[str], columns: cells.Columns | None = None
) -> Iterator[Line]:
    """The words of a list. In a table, those of the `columns`, or else of one of the `titles`."""
    lines = list(file.filled_lines())
    top = cells.trimmed_table(file, lines[: cells.SAMPLE]).rows
    if columns is None:
        columns = _column_of_words(file, top, titles)
    if columns is None:
        lines = [
            (n, text.partition("#")[0])
            for n, text in cells.uncommented(lines)
            if text[:4] != "sep="
        ]
    else:
        names = cells.column_names(columns, 1, 99, "word")
        rows = cells.picked(file, cells.trimmed_table(file, lines), names)
        lines = [(line, " ".join(row)) for line, row in rows]
    return ((line, entry) for line, text in lines for entry in _ENTRY.findall(text))


def _column_of_words(
    file: TextFile, rows: list[cells.Row], titles: Container[str]
) -> list[str] | None:
    """Words alone make a list. Ranks or counts make a table, whose first row may be a header."""
    numbered = [any(map(is_number, row.cells)) for row in rows]
    for at, (line, row) in enumerate(rows[: min(cells.MOST_TITLE_ROWS, len(rows) - 1)]):
        known = [] if numbered[at] else [cell for cell in row if cells.title_in(cell) in titles]
        plain = len(row) > 1 and not numbered[at] and not re.search("[,;]", "".join(row))
        above_numbers = plain and all(numbered[at + 1 :])
        if len(known) == 1 and len(row) > 1 and 2 * sum(numbered[at + 1 :]) >= len(rows) - at - 1:
            return known
        if (known and (at == 0 or len(row) > 1)) or (above_numbers and not any(numbered[:at])):
            title = (known or row)[0][:40]
            cause = f"{title!r} may be a word or a title; give --columns {title}, or --columns 1"
            raise file.error(f"{cause} if there is no header", line)
    return None
