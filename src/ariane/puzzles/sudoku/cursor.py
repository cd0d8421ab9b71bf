"""The lines of a Sudoku file, with a look ahead; runs of one-line grids go many at once."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice, takewhile

from ariane.base.cells import MOST_TITLE_ROWS, Row, places_in, title_in, titled
from ariane.base.text import TextFile
from ariane.puzzles.sudoku.grid import SYMBOLS
from ariane.puzzles.sudoku.lines import Kind, Line, classify, fields_of

_TITLES = {"puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "énoncé"}
_CHUNK_BYTES = 1 << 17
_EMPTY_LINES = re.compile(r"[ \n]*\n")
_INVALID = 255


class Cursor:
    """In a table, each line gives only the cell at `place`: that of the `column`, or of a title."""

    def __init__(self, file: TextFile, column: list[str] | None) -> None:
        self.file = file
        self.place = places[0] if column and (places := places_in(column)) else None
        self._column = column
        self._separator: str | None = None
        self._header: str | None = None
        self._titles_left = MOST_TITLE_ROWS
        self._blocks = file.blocks()
        self._text, self._offset, self._number = "", 0, 1
        self._ahead: deque[Line] = deque()

    def _refill(self) -> bool:
        if self._offset == len(self._text):
            (self._number, self._text), self._offset = next(self._blocks, (0, "")), 0
        return bool(self._text)

    def peek(self, distance: int = 0) -> Line | None:
        """A coming line; empty ones and comments do not count."""
        while len(self._ahead) <= distance and self._refill():
            self.file.budget.check()
            if empty := _EMPTY_LINES.match(self._text, self._offset):
                self._offset, self._number = empty.end(), self._number + empty[0].count("\n")
                continue
            end = self._text.index("\n", self._offset)
            line = self._line(self._number, self._text[self._offset : end])
            self._offset, self._number = end + 1, self._number + 1
            if line and line.kind is not Kind.NOTHING:
                self._ahead.append(line)
        return self._ahead[distance] if distance < len(self._ahead) else None

    def _line(self, number: int, text: str) -> Line | None:
        separator = self._separator
        if separator is None:
            separator = next((mark for mark in "\t;,|" if mark in text), "")
        if self.place is not None:
            fields = fields_of(text, separator)
            if text == self._header or not re.search(r"[\w.]", text) or text.startswith("```"):
                return None
            if self._header is None and (whole := classify(number, text)).kind is not Kind.DATA:
                return whole
            return classify(number, Row(number, fields).pick([self.place])[0])._replace(
                kind=Kind.DATA
            )
        self._titles_left -= 1
        if self._titles_left >= 0:
            row = Row(number, fields_of(text, separator))
            known = [cell for cell in row.cells if title_in(cell) in _TITLES]
            is_header = (
                separator and sum(map(bool, row.cells)) > 1 and not re.search(r"\d{5}", text)
            )
            names = self._column or (known if is_header and self._above_grids(separator) else [])
            if len(names) == 1 and (places := titled(self.file, row, names)):
                self.place, self._separator, self._header = places[0], separator, text
                return None
        elif self._column:
            raise self.file.error(f"no header has the column {self._column[0]}")
        line = classify(number, text)
        if self._column and line.kind is Kind.DATA and line.side:
            cause = f"no header above this grid has the column {self._column[0]}"
            raise self.file.error(f"{cause}; without a header, give its place from 1", number)
        return None if self._column else line

    def _above_grids(self, separator: str) -> bool:
        """Whether cells of whole grids follow: `Puzzle,easy` may also head a grid in rows."""
        below = self._text[self._offset : self._offset + 20_000].split("\n")[1:4]
        return any(len(cell) >= 16 for text in below for cell in fields_of(text, separator))

    def coming(self, most: int) -> Iterator[Line]:
        """The lines of data that follow without a break; rules do not count."""
        lines = filter(None, map(self.peek, range(2 * most + 2)))
        unruled = (line for line in lines if line.kind is not Kind.RULE)
        return islice(takewhile(lambda line: line.kind is Kind.DATA, unruled), most)

    def take(self) -> Line | None:
        return self._ahead.popleft() if self.peek() else None

    def skip(self, count: int) -> None:
        """Take so many lines of those that `coming` gave."""
        while count:
            count -= self._ahead.popleft().kind is Kind.DATA

    def take_run(self, size: int) -> tuple[int, bytes]:
        """The coming lines that each hold a grid in plain symbols: a number, and cells."""
        if self._ahead or size >= len(SYMBOLS) or not self._refill():
            return 0, b""
        area, start = size * size, self._offset
        pitch = self._text.index("\n", start) + 1 - start
        if pitch <= area:
            return 0, b""
        text = self._text[start : start + max(pitch, _CHUNK_BYTES)]
        if pitch == area + 1 and not self.place:
            endings = text[area::pitch]
            text = text[: (len(endings) - len(endings.lstrip("\n"))) * pitch]
            fields = text.replace("\n", "")
            if len(fields) * pitch != len(text) * area:  # short lines that happen to add up
                text, fields = text[:pitch], text[:area]
        else:
            line = self._pattern(area)
            run = re.match(f"(?:{line})*+", text)
            text = run[0] if run and size > 4 else ""
            fields = "".join(re.findall(line, text))
        cells = _converted(fields, size).partition(bytes([_INVALID]))[0]
        count = len(cells) // area
        first = self._number
        self._number += count
        if count * area == len(fields):
            self._offset += len(text)
        else:
            self._offset += sum(len(line) + 1 for line in text.split("\n", count)[:count])
        return first, cells[: count * area]

    def _pattern(self, area: int) -> str:
        """A line whose puzzle is in the table's column, or else comes before no other puzzle."""
        grid = f"([.0-9A-Z]{{{area}}})"
        if self.place is None or not self._separator:
            others = r"(?:[ \t,;:]++(?:[1-9A-Z]++|[^\s,;:]{1,15}+)?(?![^\s,;:]))*+"
            return "(?!)()" if self.place is not None else f"(?=[1-9A-Z]*+[.0]){grid}{others}\n"
        mark = re.escape(self._separator)
        return f'(?:[^{mark}"\n]*+{mark}){{{self.place}}}{grid}(?:{mark}.*)?\n'


def _converted(fields: str, size: int) -> bytes:
    table = bytearray([_INVALID]) * 256
    for value, symbol in enumerate(SYMBOLS[: size + 1].encode()):
        table[symbol] = value
    if size <= 9 or "." not in fields:
        table[ord("0")] = 0
    return fields.encode("ascii", "replace").translate(table)
