"""Rows of cells and the numbers in them, as people type them and as spreadsheets save them."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ariane.base.text import TextFile

Line = tuple[int, str]

_SEPARATORS = "\t;,|"
_SAMPLE = 200
_COMMENT = re.compile(r"\s*(#|%|//|```)")
_TRAILING_COMMENT = re.compile(r'\s+#(\s[^"]*)?$')
_QUOTED = re.compile(r'"[^"]*"')
_WORD = re.compile(r'"([^"]*)"|(\S+)')
_DECIMAL_COMMA = re.compile(r"(?<=\s)([-+−]?\d+),(\d+)$")
_INFINITY = re.compile(r"[-+]?(inf|infinity|∞)", re.IGNORECASE)
_PLAIN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?", re.IGNORECASE | re.ASCII)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([ ,.'’])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?", re.ASCII)
_LONGEST_NUMBER = 400


class Row(NamedTuple):
    line: int
    cells: list[str]


def content_of(file: TextFile) -> list[Line]:
    """The lines that are neither blank nor comments."""
    return [
        (number, _TRAILING_COMMENT.sub("", text) if "#" in text else text)
        for number, text in file.lines()
        if text.strip() and not _COMMENT.match(text)
    ]


def rows_of(file: TextFile, lines: Sequence[Line]) -> list[Row]:
    """Split lines at the separator that most of them use, or else at spaces.

    Empty rows go, and so do the empty columns on either side of the table.
    """
    if lines and (declared := re.fullmatch(r'"?sep=(.)"?', lines[0][1], re.IGNORECASE)):
        separator, lines = declared[1], lines[1:]
    else:
        separator = _separator_of([text for _, text in lines[:_SAMPLE]])
    if not separator:
        return [Row(number, words_of(text)) for number, text in lines]
    rows = [row for row in _separated(file, lines, separator) if any(row.cells)]
    while rows and not any(row.cells[0] for row in rows):
        rows = [Row(row.line, row.cells[1:]) for row in rows]
    for row in rows:
        while not row.cells[-1]:
            row.cells.pop()
    return rows


def words_of(text: str) -> list[str]:
    """Words, or several in double quotes."""
    if '"' not in text:
        return text.split()
    return [quoted or bare for quoted, bare in _WORD.findall(text)]


def _separated(file: TextFile, lines: Sequence[Line], separator: str) -> Iterator[Row]:
    texts = (f"{text.rstrip()}\n" for _, text in lines)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if reader.line_num == len(lines) and cells and cells[-1].endswith("\n"):
                raise file.error("a double quote is never closed", lines[done][0])
            yield Row(lines[done][0], [" ".join(cell.split()) for cell in cells])
            done = reader.line_num
    except csv.Error as error:
        raise file.error(f"this is not valid CSV: {error}", lines[done][0]) from None


def _separator_of(texts: list[str]) -> str:
    bare = [_QUOTED.sub("x", text).strip(" ") for text in texts]
    # In "a b 1,5" the comma is a decimal mark.
    bare = [_DECIMAL_COMMA.sub(r"\1.\2", text) if text.count(",") == 1 else text for text in bare]
    uses = Counter({mark: sum(mark in text for text in bare) for mark in _SEPARATORS})
    separator, count = uses.most_common(1)[0]
    splittable = sum(len(text.split()) > 1 or separator in text for text in bare)
    if separator == "\t" and _only_aligned(bare):
        return ""
    return separator if 2 * count > splittable else ""


def _only_aligned(texts: list[str]) -> bool:
    """Tabs that give ragged rows where spaces give even ones are there to please the eye."""
    words = {len(text.split()) for text in texts}
    return len(words) == 1 and len({text.rstrip().count("\t") for text in texts}) > 1


def is_number(cell: str) -> bool:
    cell = cell.replace("−", "-")
    return len(cell) <= _LONGEST_NUMBER and bool(
        _PLAIN.fullmatch(cell.replace(",", "."))
        or _GROUPED.fullmatch(cell)
        or _INFINITY.fullmatch(cell)
    )


class Numbers:
    """Reads the numbers of one file. Its other `cells` tell whether 1,234 is over a thousand."""

    def __init__(self, file: TextFile, cells: Iterable[str] = ()) -> None:
        self._file = file
        self._decimal_marks = {
            _decimal_mark(cell.replace("−", "-"))
            for cell in cells
            if not cell.isdigit() and is_number(cell)
        }

    def read(self, cell: str, line: int, what: str = "weight") -> int | float:
        if cell.isascii() and cell.isdigit() and len(cell) <= _LONGEST_NUMBER:
            return int(cell)
        if not is_number(cell):
            raise self._file.error(f"the {what} {cell[:40]!r} is not a number", line)
        text = cell.replace("−", "-")
        if _INFINITY.fullmatch(text):
            return -math.inf if text.startswith("-") else math.inf
        mark = _decimal_mark(text)
        if mark is None:
            known = self._decimal_marks & {",", "."}
            if "," in text and len(known) != 1:
                thousands, decimals = text.replace(",", ""), text.replace(",", ".")
                cause = f"the {what} {cell} is ambiguous; write {thousands} or {decimals}"
                raise self._file.error(cause, line)
            mark = "," if known == {","} else "."
        text = re.sub("[ '’]", "", text).replace("." if mark == "," else ",", "").replace(",", ".")
        return int(text) if text.lstrip("+-").isdigit() else float(text)


def _decimal_mark(number: str) -> str | None:
    """The decimal mark that this number shows or implies: "" for none, None if it may be either."""
    grouped = _GROUPED.fullmatch(number)
    if not grouped:
        return "," if "," in number else "." if "." in number else ""
    if grouped[3]:
        return grouped[3][0]
    if grouped[1] not in ",.":
        return ""
    return {",": ".", ".": ","}[grouped[1]] if grouped[2] else None
