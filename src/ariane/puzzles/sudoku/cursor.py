"""The lines of a Sudoku file, with a look ahead; runs of one-line grids go many at once."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from ariane.base.cells import MOST_TITLE_ROWS, Row, places_in, title_in, titled
from ariane.base.text import TextFile
from ariane.puzzles.sudoku.grid import SYMBOLS
from ariane.puzzles.sudoku.lines import Line, classify, fields_of

_TITLES = {"puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "énoncé"}
_CHUNK_BYTES = 1 << 17
_MOST_AHEAD = 400  # lines: three of the largest grids, with a rule below each row
_LINE = re.compile(r"[ \n]*\n|(.*)\n")  # empty lines go all at once
_COMMENT_LINE = re.compile(r"\s*(?:%|//|#(?!\w{1,15}[\s,;|]))|[-:|\s]*$")
_INVALID = 255


class Cursor:
    """In a table, each line gives only the field at `place`: that of `column`, or of a title."""

    def __init__(self, file: TextFile, column: list[str] | None) -> None:
        self.file = file
        self.place = places[0] if column and (places := places_in(column)) else None
        self._header = self._separator = self._title = ""
        self._fields = 0  # of the last row of a table without a header
        self._blocks = file.blocks()
        self._text, self._offset, self._number = "", 0, 1
        self._lines = filter(None, self._classified(column))
        self._ahead: deque[Line] = deque()

    def peek(self, distance: int = 0) -> Line | None:
        while len(self._ahead) <= distance and (line := next(self._lines, None)):
            self._ahead.append(line)
        return self._ahead[distance] if distance < len(self._ahead) else None

    def rows(self, most: int, dashes: int | None = None) -> list[Row]:
        """The coming lines, down to prose. A line of dashes counts only if it has that many."""
        rows: list[Row] = []
        for line in map(self.peek, range(_MOST_AHEAD)):
            if not line or line.is_prose:
                break
            if not line.is_dashes or len(line.cells) == dashes:
                rows.append(line.row)
            if len(rows) == most:
                break
        return rows

    def block(self, width: int, has_dashes: bool) -> Iterator[Row]:
        """The coming rows of about this width: a corner or a last separator may be missing."""
        for line in map(self.peek, range(_MOST_AHEAD)):
            if (
                not line
                or line.is_prose
                or not (line.is_dashes or abs(len(line.cells) - width) < 2)
            ):
                break
            if not line.is_dashes or (has_dashes and len(line.cells) == width):
                yield line.row

    def goes_on(self, row: Row) -> bool:
        """Whether this row is near the limit of the look ahead, with lines past the limit."""
        last = (
            len(self._ahead) >= _MOST_AHEAD
            and self.peek(_MOST_AHEAD)
            and self.peek(_MOST_AHEAD - 3)
        )
        return bool(last and row.line >= last.number)

    def drop_through(self, number: int) -> None:
        while self._ahead and self._ahead[0].number <= number:
            self._ahead.popleft()

    def _refill(self) -> bool:
        if self._offset == len(self._text):
            (self._number, self._text), self._offset = next(self._blocks, (0, "")), 0
        return bool(self._text)

    def _written(self) -> Iterator[tuple[int, str]]:
        while self._refill() and (found := _LINE.match(self._text, self._offset)):
            self.file.budget.check()
            self._offset, self._number = found.end(), self._number + found[0].count("\n")
            if found[1]:
                yield self._number - 1, found[1]

    def _classified(self, column: list[str] | None) -> Iterator[Line | None]:
        """The first lines are searched for a header, unless the column's place is given."""
        written = self._written()
        for number, text in islice(written, MOST_TITLE_ROWS if self.place is None else 0):
            separator = _separator_in(text)
            row = Row(number, fields_of(text, separator))
            names = column or self._known_titles(row.cells, separator)
            if len(names) == 1 and (places := titled(self.file, row, names)):
                self.place, self._header, self._separator = places[0], text, separator
                break
            if not column:
                yield classify(number, text)
            elif (line := classify(number, text)) and line.side:
                cause = f"no header above this grid has the column {column[0]}"
                raise self.file.error(f"{cause}; without a header, give its place from 1", number)
        if column and self.place is None:
            raise self.file.error(f"no header has the column {column[0]}")
        for number, text in written:
            if self.place is None:
                yield classify(number, text)
            elif text != self._header and re.search(r"[\w.]", text) and not text.startswith("```"):
                yield self._field(number, text, self.place)

    def _known_titles(self, fields: list[str], separator: str) -> list[str]:
        """They count only above fields of whole grids: `Puzzle,easy` may head a grid in rows."""
        if not separator or sum(map(bool, fields)) < 2 or re.search(r"\d{5}", " ".join(fields)):
            return []
        if self._text.count("\n", self._offset) < 3:  # the rows below may be in the next block
            self._text += next(self._blocks, (0, ""))[1]
        below = self._text[self._offset : self._offset + 20_000].split("\n")[:3]
        rows = (fields_of(text, separator) for text in below if separator in text)
        is_table = any(len(field) >= 16 for row in rows for field in row)
        return [field for field in fields if is_table and title_in(field) in _TITLES]

    def _field(self, number: int, text: str, place: int) -> Line | None:
        """Every row below a header is data. Without a header, titles may be anywhere."""
        row = text if self._header else text.strip(" ").removeprefix("|")  # Markdown
        fields = fields_of(row, self._separator if self._header else _separator_in(row))
        [field] = Row(number, fields).pick([place])
        line = classify(number, field) or Line(number, field, [])
        if not self._header:
            # A line is data if its field is cells, or if it has as many fields as the last row.
            is_data = len(line.cells) > 9 and not (line.is_prose or line.is_dashes)
            is_data |= _separator_in(row) != "" and len(fields) == self._fields
            if text == self._title:  # joined files repeat their header
                return None
            if not is_data or _COMMENT_LINE.match(text):
                whole = classify(number, text)
                if not whole or whole.is_prose:
                    if not self._fields and (whole or not self._title):
                        self._title = text.removeprefix("# ")
                    return whole
            self._fields = len(fields)
        return line._replace(is_prose=False, is_dashes=False)

    def take_run(self, size: int) -> tuple[int, bytes] | None:
        """The coming lines that each hold a grid in plain symbols: a number, and cells."""
        if self._ahead or size >= len(SYMBOLS) or not self._refill():
            return None
        area, first = size * size, self._number
        if not self.place and (text := self._run_of(f"(?s:.{{{area}}})\n")):
            values = _converted(text, size)
            del values[area :: area + 1]  # the ends of the lines; any other is invalid
        elif size > 4 and (text := self._run_of(line := self._line_of_fields(area))):
            values = _converted("".join(re.findall(line, text)), size)
        else:
            return None
        if (valid := values.find(_INVALID)) >= 0:  # that line and the rest are left for `peek`
            del values[valid - valid % area :]
            text = text.removesuffix(text.split("\n", valid // area)[-1])
        self._offset, self._number = self._offset + len(text), first + len(values) // area
        return (first, bytes(values)) if values else None

    def _run_of(self, line: str) -> str:
        lines = re.compile(f"(?:{line})++")
        run = lines.match(self._text, self._offset, self._offset + _CHUNK_BYTES)
        return run[0] if run else ""

    def _line_of_fields(self, area: int) -> str:
        """A line whose puzzle is in the header's column, or else comes before no other puzzle."""
        grid, mark = f"([.0-9A-Z]{{{area}}})", re.escape(self._separator)
        if mark:
            return f'(?:[^{mark}"\n]*+{mark}){{{self.place}}}{grid}(?:{mark}.*)?\n'
        others = r"(?:[ \t,;:]++(?:[1-9A-Z]++|[^\s,;:]{1,15}+)?(?![^\s,;:]))*+"
        return f"(?=[1-9A-Z]*+[.0]){grid}{others}\n" if self.place is None else "(?!)"


def _separator_in(text: str) -> str:
    """A mark in quotes counts only if there is no other, as in a table of one column."""
    parts = re.sub(r'"[^"]*"', "", text), text
    return next((mark for part in parts for mark in "\t;,|" if mark in part), "")


def _converted(symbols: str, size: int) -> bytearray:
    table = bytearray([_INVALID]) * 256
    for value, symbol in enumerate(SYMBOLS[: size + 1].encode()):
        table[symbol] = value
    if size <= 9 or "." not in symbols:
        table[ord("0")] = 0
    return bytearray(symbols, "ascii", "replace").translate(table)
