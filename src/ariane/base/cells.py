"""Rows of cells, as people type them and as spreadsheets, pandas and Markdown write them."""

import csv
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from ariane.base.numerals import is_missing, is_number
from ariane.base.text import Line, TextFile

MOST_TITLE_ROWS = 20

_SEPARATORS = "\t;|,"  # a comma comes last, as the others' cells may hold decimal commas
_SAMPLE = 200
_COMMENT = re.compile(r"\s*(?:%|//|```|#(?![,;])[^\s,;|]*)")
_TRAILING_COMMENT = re.compile(r"\s#(?:\s|$)")
_RULE_MARKS = re.compile(r"[-=+|:\s─-╿]+")
_RULE_STROKE = re.compile(r"--|==|──|:-|-:|\|-\|")
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_CURLY_QUOTED = re.compile(r'(?<![^\s,;|])[“„]([^“„”"]*)[”“](?![^\s,;|])')
_QUOTED = re.compile(r'"[^"]*"')
_PARTED = re.compile(r"[,;]|\S\s+\S")
_WORD = re.compile(r'"([^"]*)"|(\S+)')
_DECIMAL_COMMA = re.compile(r"(?<!\S)[-+−]?\d+,\d+(?!\S)")
_NUMBER_OR_GAP = re.compile(r"\d|[,;\t]\s?[,;\t]|^sep=")
_ENTRY = re.compile(r'[^\s,;|"]+')
_TOTALS = {"total", "totals", "grandtotal", "sum", "totaux", "somme", "summe", "gesamt"}


class Row(NamedTuple):
    line: int
    cells: list[str]


class Table(NamedTuple):
    """The `separator` is "" where spaces part the cells, and none can be empty."""

    rows: list[Row]
    separator: str


def content_of(file: TextFile) -> list[Line]:
    """The lines without comments, code fences and rules. Tabs alone may be a row, and stay."""
    content = []
    for number, text in file.filled_lines():
        if (comment := _COMMENT.match(text)) and not is_missing(comment[0].strip()):
            continue
        if not text.isascii():
            text = _CURLY_QUOTED.sub(r'"\1"', text)
        if "#" in text and text[0] != "|":
            comment = _TRAILING_COMMENT.search(text, text.rfind('"') + 1)
            text = text[: comment.start()] if comment else text
        if text.strip(" ") and not is_rule(text):
            content.append((number, text))
        elif text.startswith("|") and len(content) == 1 and not content[0][1].strip("| "):
            content.pop()  # the empty header that a Markdown table must have
    return content


def is_rule(text: str) -> bool:
    """Whether the line is only drawn between rows, as under the header of a Markdown table."""
    return bool(_RULE_MARKS.fullmatch(text) and _RULE_STROKE.search(text))


def table_of(file: TextFile, lines: Sequence[Line]) -> Table:
    """Split lines at the separator that most of them use, or else at spaces."""
    if lines and (declared := _DECLARATION.fullmatch(lines[0][1])) and declared[1] != '"':
        separator, lines = declared[1], lines[1:]
    else:
        separator = separator_of([text for _, text in lines[:_SAMPLE]])
    if not separator:
        split: Iterable[tuple[int, list[str]]] = ((n, words_of(text)) for n, text in lines)
    else:
        split = _separated(file, lines, separator)
    rows = []
    known: dict[str, str] = {}  # cells repeat, and one copy of each halves a large table
    for line, cells in split:
        if cells:
            cells[:] = map(known.setdefault, cells, cells)
            rows.append(Row(line, cells))
    return Table(rows, separator)


def rows_of(file: TextFile) -> list[Row]:
    """The rows of a file that holds a list, without its margins."""
    return without_margins(table_of(file, content_of(file)).rows)


def words_of(text: str) -> list[str]:
    """Words, or several in double quotes."""
    if '"' not in text:
        return text.split()
    return [quoted or bare for quoted, bare in _WORD.findall(text)]


def cells_of(text: str, separator: str) -> list[str]:
    """The cells of one line, for readers that take a file line by line."""
    try:
        return _tidied(next(csv.reader([text], delimiter=separator, skipinitialspace=True)))
    except csv.Error:  # a cell too long for any grid
        return [text]


def separator_of(texts: Sequence[str]) -> str:
    """The mark that parts the cells of most lines; "" if spaces do."""
    bare = [_without_false_separators(text) for text in texts]
    for mark in _SEPARATORS:
        uses = sum(mark in text for text in bare)
        if uses > sum(mark not in text and bool(_PARTED.search(text)) for text in bare):
            return "" if mark == "\t" and _only_aligned(texts) else mark
    return ""


def without_margins(rows: Sequence[Row]) -> list[Row]:
    """Without empty rows, empty columns on the left, and the empty cells that end each row."""
    filled = [row for row in rows if any(row.cells)]
    margin = 0
    while filled and not any(row.cells[margin] for row in filled):
        margin += 1
    return [
        Row(row.line, _without_last_empties(row.cells[margin:]))
        if margin or not row.cells[-1]
        else row
        for row in filled
    ]


def without_totals(file: TextFile, rows: Sequence[Row]) -> Sequence[Row]:
    """Without a last row of sums, which a warning names."""
    label, *sums = filter(None, rows[-1].cells) if rows else [""]
    if not (is_total(label) and sums and all(map(is_number, sums))):
        return rows
    if any(label in row.cells[:2] for row in rows[:-1]):
        return rows
    file.warn(f"left out the row {label!r}, taken for totals", rows[-1].line)
    return rows[:-1]


def is_total(cell: str) -> bool:
    return title_in(cell) in _TOTALS


def title_in(cell: str) -> str:
    """A column's title without its case, spaces, marks and unit.

    >>> title_in("**Depends on** (days)")
    'dependson'
    """
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", cell[:100].casefold())


def entries_of(file: TextFile, titles: Container[str]) -> Iterator[Line]:
    """The words of a list. In a table, those of the column that bears one of the `titles`."""
    lines = content_of(file)
    texts = [text for _, text in lines[:_SAMPLE]]
    # Words that merely follow each other with commas have no numbers or gaps among them.
    if separator_of(texts) and len(texts) > 1 and any(map(_NUMBER_OR_GAP.search, texts)):
        rows = without_totals(file, without_margins(table_of(file, lines).rows))
        lines = [(line, " ".join(cells)) for line, cells in _below_header(rows, titles)]
    for line, text in lines:
        for entry in _ENTRY.findall(text.partition("#")[0]):
            yield line, entry


def _below_header(rows: Sequence[Row], titles: Container[str]) -> Sequence[Row]:
    top = [row.cells for row in rows[:MOST_TITLE_ROWS]]
    for at, cells in enumerate(top):
        if any(map(is_number, cells)):
            numbered = all(any(map(is_number, below)) for below in top[at:])
            return rows[at:] if numbered else rows
        for column, cell in enumerate(cells):
            if title_in(cell) in titles:
                return [Row(line, row[column : column + 1]) for line, row in rows[at + 1 :]]
    return rows


def _separated(
    file: TextFile, lines: Sequence[Line], separator: str
) -> Iterator[tuple[int, list[str]]]:
    texts = (f"{text}\n" for _, text in lines)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            line, text = lines[done]
            if reader.line_num == len(lines) and cells[-1].endswith("\n"):
                raise file.error("a double quote is never closed", line)
            if separator == "|" and text.strip()[:1] == text.strip()[-1:] == "|":
                cells = cells[1:-1]
            if cells and (separator in text or not text.isspace()):
                yield line, _tidied(cells)
            done = reader.line_num
    except csv.Error:
        cause = "a double quote is never closed, or a cell is far too long"
        raise file.error(cause, lines[done][0]) from None


def _tidied(cells: list[str]) -> list[str]:
    return [cell if cell.isalnum() else " ".join(cell.split()) for cell in cells]


def _without_last_empties(cells: list[str]) -> list[str]:
    while not cells[-1]:
        cells.pop()
    return cells


def _without_false_separators(text: str) -> str:
    """Marks in quotes, tabs that indent or follow a comma, and the comma of "a b 1,5"."""
    text = _QUOTED.sub("x", text).replace(",\t", ",").replace(";\t", ";")
    if len(text.split(None, 1)) < 2:
        return text
    text = text.strip()
    return spaced if "," not in (spaced := _DECIMAL_COMMA.sub("0", text)) else text


def _only_aligned(texts: Sequence[str]) -> bool:
    """Whether tabs are there to please the eye: spaces give even rows, and tabs do not."""
    lengths, tabs = {len(text.split()) for text in texts}, {text.count("\t") for text in texts}
    if lengths == {3} and tabs == {1}:
        return all(is_number(text.split()[2]) for text in texts)
    return len(lengths) == 1 and len(tabs) > 1 and not texts[0].startswith("\t")
