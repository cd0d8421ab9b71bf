"""The lines of a Sudoku file, with a look ahead; runs of one-line grids go many at once."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from ariane.base.cells import Row
from ariane.base.text import TextFile
from ariane.puzzles.sudoku.grid import SYMBOLS
from ariane.puzzles.sudoku.lines import Kind, Line, classify

_CHUNK_BYTES = 1 << 17
_EMPTY_LINES = re.compile(r"[ \n]*\n")
_INVALID = 255


class Cursor:
    def __init__(self, file: TextFile) -> None:
        self._blocks = file.blocks()
        self.file = file
        self._text = ""
        self._offset = 0
        self._number = 1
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
            line = classify(self._number, self._text[self._offset : end])
            self._offset, self._number = end + 1, self._number + 1
            if line.kind is not Kind.NOTHING:
                self._ahead.append(line)
        return self._ahead[distance] if distance < len(self._ahead) else None

    def coming(self, most: int) -> Iterator[Line]:
        """The lines of data that follow without a break; rules do not count."""
        lines = filter(None, map(self.peek, range(2 * most + 2)))
        unruled = (line for line in lines if line.kind is not Kind.RULE)
        return islice(takewhile(lambda line: line.kind is Kind.DATA, unruled), most)

    def take(self) -> Line | None:
        return self._ahead.popleft() if self.peek() else None

    def replace(self, count: int, rows: Sequence[Row]) -> None:
        """Put rows in the place of so many coming lines of data."""
        while count:
            count -= self._ahead.popleft().kind is Kind.DATA
        self._ahead.extendleft(Line(line, "", Kind.DATA, cells) for line, cells in reversed(rows))

    def take_run(self, size: int) -> tuple[int, bytes]:
        """The coming lines that each start with a grid in plain symbols: a number, and cells."""
        if self._ahead or size >= len(SYMBOLS) or not self._refill():
            return 0, b""
        area, start = size * size, self._offset
        pitch = self._text.index("\n", start) + 1 - start
        if pitch <= area:
            return 0, b""
        text = self._text[start : start + max(pitch, _CHUNK_BYTES)]
        if pitch == area + 1:
            endings = text[area::pitch]
            text = text[: (len(endings) - len(endings.lstrip("\n"))) * pitch]
            fields = text.replace("\n", "")
            if len(fields) * pitch != len(text) * area:  # short lines that happen to add up
                text, fields = text[:pitch], text[:area]
        else:
            run = re.match(rf"(?:[.0-9A-Z]{{{area}}}(?:[ \t,;:].*)?\n)*", text)
            text = run[0] if run and size > 4 else ""
            fields = "".join(line[:area] for line in text.split("\n"))
        cells = _converted(fields, size).partition(bytes([_INVALID]))[0]
        count = len(cells) // area
        first = self._number
        self._number += count
        if count * area == len(fields):
            self._offset += len(text)
        else:
            self._offset += sum(len(line) + 1 for line in text.split("\n", count)[:count])
        return first, cells[: count * area]


def _converted(fields: str, size: int) -> bytes:
    table = bytearray([_INVALID]) * 256
    for value, symbol in enumerate(SYMBOLS[: size + 1].encode()):
        table[symbol] = value
    if size <= 9 or "." not in fields:
        table[ord("0")] = 0
    return fields.encode("ascii", "replace").translate(table)
