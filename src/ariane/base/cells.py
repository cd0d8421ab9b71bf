"""Tables: rows of cells, and the columns that titles or places pick from them."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple, TypeAlias

from ariane.base.errors import InputError
from ariane.base.numerals import is_number
from ariane.base.text import Line, TextFile

Columns: TypeAlias = str | Sequence[str | int]

MOST_TITLE_ROWS = 20
SAMPLE = 200

_COMMENT_LINE = re.compile(r"\s*+(?:[#%]++(?!\w)|%%|//\s|```)")
_LAST_COMMENT = re.compile(r"\s#(?!\S)")
_SURE_COMMENT = re.compile(r"(?:^|\s)[#%]\s(?:[^,;\t|#%]|[,;] )*+$")
_MARKDOWN_RULE = re.compile(r"[|\s]*+:?-[-:|\s]*")
_DECLARATION = re.compile(r'"?sep=([^"])"?[,;\t]*', re.IGNORECASE)
_CURLY_QUOTED = re.compile(r'(?<![^\s,;|])[“„]([^“„”"]*)[”“](?![^\s,;|])')
_WORD = re.compile(r'"([^"]*)"|(\S+)')
_DECIMAL_COMMA = re.compile(r"(?<!\S)[-+−]?\d+,\d+(?!\S)")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def pick(self, places: Iterable[int]) -> list[str]:
        return [self.cells[at] if at < len(self.cells) else "" for at in places]


class Table(NamedTuple):
    """The `separator` is "" where spaces part the cells, and none can be empty."""

    rows: list[Row]
    separator: str


def uncommented(lines: Iterable[Line]) -> list[Line]:
    """The lines of a text that is not a table. There a `#` that stands alone starts a comment."""
    kept = []
    for number, text in lines:
        if "#" in text and (comment := _LAST_COMMENT.search(text, text.rfind('"') + 1)):
            text = text[: comment.start()]
        if text.strip() and not _COMMENT_LINE.match(text):
            kept.append((number, text))
    return kept


def words_of(text: str) -> list[str]:
    """Words, or several in double quotes."""
    if text.isascii() and '"' not in text:
        return text.split()
    return [quoted or bare for quoted, bare in _WORD.findall(_CURLY_QUOTED.sub(r'"\1"', text))]


def table_of(file: TextFile, lines: Sequence[Line]) -> Table:
    """Split lines at the separator that most of them use, or else at spaces."""
    lines = [line for line in lines if not line[1].startswith("```")]
    if lines and (declared := _DECLARATION.fullmatch(lines[0][1])):
        separator, lines = declared[1], lines[1:]
    elif not (separator := separator_of([text for _, text in lines[:SAMPLE]])):
        return Table([Row(line, words_of(text)) for line, text in uncommented(lines)], "")
    if separator == "|":  # Markdown, whose header may be empty
        if len(lines) > 1 and _is_markdown_rule(lines[1][1]):
            lines = [lines[0], *lines[2:]] if lines[0][1].strip("| ") else lines[2:]
        lines = [(n, re.sub(r"^\s*\|(.*)\|\s*$", r"\1", t)) for n, t in lines]
        lines = [line for line in lines if "--" not in line[1] or not _is_markdown_rule(line[1])]
    return Table(list(_separated(file, lines, separator)), separator)


def _is_markdown_rule(text: str) -> bool:
    return bool(_MARKDOWN_RULE.fullmatch(text) and re.search(r"--|:-|-:|\|-\|", text))


def separator_of(texts: Sequence[str]) -> str:
    """The mark that parts the cells of most lines; "" if spaces do."""
    bare = [_without_false_separators(text[:4000]) for text in texts]
    top = takewhile(lambda text: not re.search(r"[\t;|]", text), bare)
    if any(re.search(r",[^\W\d]", text) for text in top) and all("," in text for text in texts):
        return ","  # under `task,needs`, no other mark parts `c,a;b`, and `1 2,3` has no decimal
    for mark in "\t;|,":  # a comma comes last, as the others' cells may hold decimal commas
        others = sum(mark not in text and bool(re.search(r"[,;]|\S\s+\S", text)) for text in bare)
        if sum(mark in text for text in bare) > others:
            # If spaces give rows of one length and tabs do not, the tabs are only for alignment.
            even = len({len(text.split()) for text in texts}) == 1 and texts[0][0] != "\t"
            return "" if mark == "\t" and even and len({t.count(mark) for t in texts}) > 1 else mark
    return ""


def _without_false_separators(text: str) -> str:
    """Drop marks that separate nothing: in quotes or comments, padding tabs, decimal commas."""
    text = re.sub(r'"[^"]*"', "x", _SURE_COMMENT.sub("", text))
    text = text.replace(",\t", ",").replace(";\t", ";")
    if len(text.split(None, 1)) < 2:
        return text
    return spaced if "," not in (spaced := _DECIMAL_COMMA.sub("0", text.strip())) else text.strip()


def _separated(file: TextFile, lines: Sequence[Line], separator: str) -> Iterator[Row]:
    padding = re.compile(f'" +(?={re.escape(separator)}|$)')
    texts = (text if text.isascii() else _CURLY_QUOTED.sub(r'"\1"', text) for _, text in lines)
    texts = ((padding.sub('"', text) if '" ' in text else text) + "\n" for text in texts)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    known: dict[str, str] = {}  # cells repeat, and one copy of each halves a large table
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1 and any("\n" in c and separator in c for c in cells):
                raise csv.Error  # two stray quotes would swallow the rows between them
            cells = [cell if cell.isalnum() else " ".join(cell.split()) for cell in cells]
            if len(cells) > 1 or any(cells):
                yield Row(lines[done][0], list(map(known.setdefault, cells, cells)))
            done = reader.line_num
    except csv.Error as error:
        cause = "a double quote is not closed at the end of its cell; close it, or delete it"
        cause = "a cell is far too long" if "limit" in str(error) else cause
        raise file.error(cause, lines[done][0]) from None


def without_margins(rows: Sequence[Row]) -> list[Row]:
    """Without empty rows, empty columns on the left, and the empty cells that end each row."""
    rows = [row for row in rows if any(row.cells)]
    left = 0
    while rows and not any(row.cells[left] for row in rows):
        left += 1
    for at, (line, cells) in enumerate(rows):
        if left or not cells[-1]:
            right = max(place for place, cell in enumerate(cells) if cell)
            rows[at] = Row(line, cells[left : right + 1])
    return rows


def trimmed_table(file: TextFile, lines: Sequence[Line]) -> Table:
    rows, separator = table_of(file, lines)
    return Table(without_margins(rows), separator)


def below_title(rows: list[Row]) -> list[Row]:
    """The rows below any title. Without a header, only `# ` marks a row as a title."""
    return list(dropwhile(lambda row: not row.cells[1:] and row.cells[0][:2] == "# ", rows))


def title_in(cell: str) -> str:
    """A column's title without its case, spaces, marks and unit.

    >>> title_in("**Depends on** (days)")
    'dependson'
    """
    return re.sub(r"[(（].*[)）]|\[.*\]|[\W_]", "", cell[:100].casefold())


def column_names(columns: Columns, fewest: int, most: int, example: str) -> list[str]:
    """What `columns=` or `--columns` lists."""
    given = columns.split(",") if isinstance(columns, str) else columns
    names = [str(name).strip() for name in (given if isinstance(given, Iterable) else [given])]
    if not (fewest <= len(names) <= most and all(names) and len(set(names)) == len(names)):
        raise InputError(
            f"columns takes titles, or places from 1, as in {example}: not {columns!r}"
        )
    return names


def places_in(names: Sequence[str]) -> list[int] | None:
    """The places from 0, if the names are all places from 1."""
    numbered = all(re.fullmatch("[1-9][0-9]{0,2}", name) for name in names)
    return [int(name) - 1 for name in names] if numbered else None


def titled(file: TextFile, row: Row, names: Sequence[str]) -> list[int] | None:
    """The place of each name, if the row has them all. An exact title comes before a loose one."""
    places = []
    for name in names:
        exact = [at for at, cell in enumerate(row.cells) if cell.casefold() == name.casefold()]
        loose = [at for at, cell in enumerate(row.cells) if title_in(cell) == title_in(name) != ""]
        places.append(exact or loose)
    if not all(places):
        return None
    if twice := [name for name, found in zip(names, places, strict=True) if found[1:]]:
        raise file.error(f"two columns are titled {twice[0]!r}; rename one", row.line)
    return [found[0] for found in places]


def find_columns(
    file: TextFile, rows: Sequence[Row], names: Sequence[str]
) -> tuple[int, list[int]]:
    """Which row is the header, -1 if `names` are places; and where the columns are."""
    if places := places_in(names):
        if rows and max(places) >= max(len(row.cells) for row in rows):
            raise file.error(f"there is no column {max(places) + 1}")
        return -1, places
    for at, row in enumerate(rows[:MOST_TITLE_ROWS]):
        if places := titled(file, row, names):
            return at, places
    cause = f"no header has the columns {', '.join(names)}"
    raise file.error(f"{cause}; without a header, give their places from 1")


def picked(file: TextFile, table: Table, names: Sequence[str]) -> list[Row]:
    """The data in the columns that have these titles or places."""
    at, places = find_columns(file, table.rows, names)
    return [Row(row.line, row.pick(places)) for row in below_header(file, table, at, places)]


def below_header(file: TextFile, table: Table, at: int, places: Sequence[int]) -> list[Row]:
    """The rows of data. What is above the header is a title, and is refused if it may be data."""
    if at < 0:
        return table.rows
    above, header = table.rows[:at], table.rows[at]
    titles = "\n".join(header.cells).casefold()  # joined files repeat their header
    data = [row for row in table.rows[at + 1 :] if "\n".join(row.cells).casefold() != titles]
    for line, cells in data:
        if len(cells) > len(header.cells):
            cause = f"this row has {len(cells)} cells, but the header has {len(header.cells)}"
            raise file.error(f"{cause}; put a cell that holds a separator in double quotes", line)
    for count, row in enumerate(reversed(above), 1):
        cells = row.pick(places)
        if not all(cells) or sum(map(bool, row.cells)) < 2 or row.cells[0].startswith("# "):
            continue
        # Words alone are a title if they are a sentence, or if an empty row sets them apart.
        adjoins = bool(table.separator) and row.line + count == header.line
        alike = data and _are_alike(row, data[0]) and (adjoins or any(map(is_number, cells)))
        if alike or any(not set(cells).isdisjoint(other.pick(places)) for other in data):
            cause = "this row above the header may be data; delete it, or move it below"
            raise file.error(cause, row.line)
    return data


def _are_alike(one: Row, other: Row) -> bool:
    """Whether they have numbers in the same columns, of those that both fill."""
    pairs = filter(all, zip(one.cells, other.cells, strict=False))
    return all(is_number(a) == is_number(b) for a, b in pairs)
