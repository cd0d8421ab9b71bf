"""Reading grids in the forms that people keep them in, a few at a time.

A grid is one line or a run of rows, after an optional header that gives its order. Runs of plain
one-line grids, the form of large collections, are converted many at once.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import isqrt
from typing import Any, TypeAlias

from ariane.base import InputError
from ariane.base.cells import Row
from ariane.base.grids import LAST_CELL_ADVICE, warn_of_shift
from ariane.base.text import MB, Sizes, Source, TextFile
from ariane.puzzles.sudoku.cursor import Cursor
from ariane.puzzles.sudoku.geometry import LARGEST_SIZE, Box, BoxLike, box_of, usual_box
from ariane.puzzles.sudoku.grid import Grid, clash_message, fitting_box
from ariane.puzzles.sudoku.lines import Kind, Line
from ariane.puzzles.sudoku.spreadsheets import strip_labels, strip_margins

GridLike: TypeAlias = Grid | str | Iterable[Any]

SIZES = Sizes(megabytes=None, line_bytes=MB // 4)


_HEADER = re.compile(r" *(\d{1,9})(?:(?: *+[xX×,\t] *+| ++)(\d{1,9}))?[\s,;]*")


@dataclass(frozen=True)
class Chunk:
    """Grids of one shape, end to end: plain data that can be solved anywhere.

    `line` is where the first starts in `file`; the others follow, one to a line.
    """

    box: Box
    cells: bytes
    file: str | None = None
    line: int | None = None
    one_line: bool = True

    @property
    def area(self) -> int:
        return (self.box[0] * self.box[1]) ** 2

    def __len__(self) -> int:
        return len(self.cells) // self.area

    def grid(self, index: int) -> Grid:
        return Grid._of(self.box, self.cells[index * self.area : (index + 1) * self.area])

    def split(self) -> Iterator["Chunk"]:
        """A chunk for each grid."""
        for index in range(len(self)):
            line = None if self.line is None else self.line + index
            yield replace(self, cells=self.grid(index).cells, line=line)

    def clash(self, index: int) -> InputError | None:
        cause = clash_message(self.grid(index))
        line = None if self.line is None else self.line + index
        return InputError(cause, self.file, line) if cause else None


def read(source: Source, *, box: BoxLike | None = None) -> Iterator[Grid]:
    """The grids of a file ("-" for standard input), lazily and in constant memory.

    `box` is needed only where boxes are not the usual ones and the file does not show them.
    Raises `InputError`, with the line, on reaching a malformed grid, or if there is no grid.

    >>> import io
    >>> [grid.clues for grid in read(io.StringIO("1..4..1..3..4..3\\n...3..4114..3...\\n"))]
    [6, 6]
    """
    for chunk in read_chunks(source, box):
        if isinstance(chunk, InputError):
            raise chunk
        yield from map(chunk.grid, range(len(chunk)))


def parse(text: str, *, box: BoxLike | None = None) -> Grid:
    """The one grid in `text`, written in any form that `read` takes. Raises `InputError`.

    >>> parse("1..4 ..1. .3.. 4..3").rows
    [[1, 0, 0, 4], [0, 0, 1, 0], [0, 3, 0, 0], [4, 0, 0, 3]]
    """
    grid, *others = islice(read(TextFile.of(text, "the grid"), box=box), 2)
    if others:
        raise InputError("the text holds several grids; read(io.StringIO(text)) gives them all")
    return grid


def as_grid(grid: GridLike, box: BoxLike | None = None) -> Grid:
    if isinstance(grid, Grid):
        return grid
    return parse(grid, box=box) if isinstance(grid, str) else Grid(grid, box)


def as_puzzle(grid: GridLike) -> Grid:
    """A grid whose clues do not clash."""
    puzzle = as_grid(grid)
    if cause := clash_message(puzzle):
        raise InputError(cause)
    return puzzle


def read_chunks(source: Source, box: BoxLike | None = None) -> Iterator[Chunk | InputError]:
    """A bad line among one-line grids is given as its error, and reading goes on after it."""
    file = TextFile(source, SIZES)
    return _Reader(file, None if box is None else box_of(box)).chunks()


class _Reader:
    def __init__(self, file: TextFile, box: Box | None) -> None:
        self._file = file
        self._box = box
        self._cursor = Cursor(file)
        self._line_box: Box | None = None  # of the last grid, if it was written on one line
        self._found = False

    def chunks(self) -> Iterator[Chunk | InputError]:
        try:
            yield from self._chunks()
        except InputError as error:
            raise self._placed(error) from None
        if not self._found:
            raise self._file.error("no grid found; write rows of digits, with 0 or . when empty")

    def _placed(self, error: InputError, line: int | None = None) -> InputError:
        return self._file.error(error.cause, error.line or line)

    def _chunks(self) -> Iterator[Chunk | InputError]:
        rules: deque[Line] = deque(maxlen=2 * LARGEST_SIZE)
        while True:
            if box := self._line_box:
                number, cells = self._cursor.take_run(box[0] * box[1])
                if cells:
                    yield Chunk(box, cells, self._file.name, number)
                    continue
            if (line := self._cursor.take()) is None:
                return
            if line.kind is Kind.RULE:
                rules.append(line)
                continue
            try:
                if chunk := self._grid_from(line, rules):
                    self._found = True
                    yield chunk
            except InputError as error:
                if not (self._line_box or len(line.items) > LARGEST_SIZE):
                    raise self._placed(error, line.number) from None
                self._found = True
                yield self._placed(error, line.number)
            rules.clear()

    def _grid_from(self, line: Line, rules: Iterable[Line]) -> Chunk | None:
        """The grid that starts at this line, or None if the line is only a title or a note."""
        if line.mangled:
            raise InputError(
                f"a spreadsheet has turned the grid into the number {line.mangled}; "
                "format its column as text, and enter it again"
            )
        if strip_labels(self._cursor, line) or (
            not self._box and strip_margins(self._cursor, line)
        ):
            return None
        if box := self._header(line):
            return self._after_header(line, box)
        if line.kind is Kind.PROSE or self._is_ornament(line):
            if self._line_box:
                cause = f"skipped {line.text.strip()[:40]!r}, which is not a grid"
                self._file.warn(cause, line.number)
            return None
        if self._is_whole_grid(line):
            return self._one_line(line, self._box)
        if self._line_box and not self._rows_follow(len(line.items)):
            raise InputError(_wrong_length(len(line.items), self._line_box))
        return self._rows(line, self._box, rules)

    def _rows_follow(self, size: int) -> bool:
        return [len(row.items) for row in self._cursor.coming(3)] == [size] * 3

    def _header(self, line: Line) -> Box | None:
        """The box that the line announces, as the course's files do: "3", or "2x3"."""
        match = _HEADER.fullmatch(line.text)
        if not match or len(match[1]) > 2 or len(match[2] or "") > 1 < len(match[1]):
            return None
        height, width = int(match[1]), int(match[2] or match[1])
        if height == width and usual_box(height) and self._rows_follow(height):
            return self._box or usual_box(height)  # the header gave the size
        return box_of((height, width))

    def _after_header(self, header: Line, box: Box) -> Chunk:
        if self._box not in (None, box):
            raise InputError(f"the header asks for boxes of {box[0]}x{box[1]}, unlike the option")
        rules = []
        while line := self._cursor.take():
            if line.kind is Kind.RULE:
                rules.append(line)
            elif line.side == box[0] * box[1]:
                return self._one_line(line, box)
            elif not (line.text.strip().isdigit() and len(line.text.strip()) == 1 and not rules):
                return self._rows(line, box, rules)
        raise InputError("no grid follows this header", line=header.number)

    def _is_ornament(self, line: Line) -> bool:
        """An empty row of a spreadsheet may stand around a grid, or be its first row."""
        size = len(line.items)
        if any(line.items) or size > LARGEST_SIZE or self._line_box:
            return not any(line.items)
        marks = "".join("x" if any(row.items) else " " for row in self._cursor.coming(3 * size))
        if len(marks.strip()) in (0, size) or marks.split()[0] == "x" * size:
            return True
        if (len(marks) + 1) % size and len(marks) < 3 * size:
            raise InputError(
                "this empty row may or may not be part of the grid; write 0 in its cells"
            )
        return False

    def _is_whole_grid(self, line: Line) -> bool:
        """A line of 16, 36 or 64 cells may be a small grid, or the first row of a large one."""
        length, side = len(line.items), line.side
        if length > LARGEST_SIZE:
            return True
        if side is None or usual_box(side) is None:
            return False
        if self._box or self._line_box == usual_box(side):
            return not self._box or side == self._box[0] * self._box[1]
        coming = self._cursor.coming(length - 1)
        rows = [line, *(row for row in coming if len(row.items) <= LARGEST_SIZE)]
        small = [row for row in rows if len(row.items) == length and row.fits(side)]
        if len(rows) < length:
            return len(rows) == 1 or len(small) * 2 >= len(rows)
        return sum(_repeats(row.values(side)) for row in small) * 2 > length - len(small)

    def _one_line(self, line: Line, box: Box | None) -> Chunk:
        if line.side is None:
            raise InputError(_wrong_length(len(line.items), box or self._line_box))
        box = fitting_box(line.side, box)
        self._line_box = box
        return Chunk(box, line.values(line.side), self._file.name, line.number)

    def _rows(self, first: Line, box: Box | None, rules: Iterable[Line]) -> Chunk:
        self._line_box = None
        size = box[0] * box[1] if box else self._size_from(first)
        lines = [*rules, first]
        try:
            rows = self._take_rows(lines, size)
        except InputError as error:
            last = lines[-1].items
            cut_short = len(lines) == size - 1 or self._is_a_column_short(lines, size)
            if "" in last and len(last) == size and cut_short:
                raise InputError(f"{error.cause}; {LAST_CELL_ADVICE}", line=error.line) from None
            raise
        if first.text:  # rows cut out from labels or margins have none, and are settled
            warn_of_shift(self._file, [Row(row.number, row.items[:size]) for row in rows])
        if box is None and (width := first.box_width) and size % width == 0:
            box = (size // width, width)
        cells = b"".join(row.values(size)[:size].ljust(size, b"\0") for row in rows)
        return Chunk(fitting_box(size, box), cells, self._file.name, rows[0].number, one_line=False)

    def _take_rows(self, lines: list[Line], size: int) -> list[Line]:
        """Add to `lines`, which end with a grid's first row, until they hold all of its rows."""
        first = lines[-1]
        while len(rows := _rows_among(lines, size)) < size:
            _check_row(rows, size)
            if (line := self._cursor.take()) is None:
                cause = f"the grid that starts here ends after {len(rows)} of its {size} rows"
                raise InputError(cause, line=first.number)
            lines.append(line)
        rows = rows[-size:]
        _check_row(rows, size)
        return rows

    def _is_a_column_short(self, taken: Sequence[Line], size: int) -> bool:
        return len(taken) + len(list(self._cursor.coming(size + 1))) == size + 1

    def _size_from(self, first: Line) -> int:
        """What most of the first rows agree on, so that a fault in the very first is named."""
        lengths = [len(row.items) for row in (first, *self._cursor.coming(3))]
        size = max(lengths, key=lengths.count)
        rows = [first, *self._cursor.coming(size)]
        if usual_box(size - 1) and not any(row.items[-1] for row in rows):
            # Every row ends with a separator, or else the last column is empty.
            blanks_are_written = all(item for row in rows for item in row.items[:-1])
            is_broken_off = len(rows) < size - 1 and isqrt(size) ** 2 == size
            is_short = len(rows) < size and not is_broken_off
            if is_short or not usual_box(size) or (blanks_are_written and len(rows) > size):
                size -= 1
        if usual_box(size) is None:
            raise InputError(
                f"a line of {size} cells is neither a row nor a whole grid; "
                "a 9x9 has rows of 9, or 81 cells on one line"
            )
        return size


def _repeats(values: bytes) -> bool:
    filled = values.replace(b"\0", b"")
    return len(set(filled)) < len(filled)


def _rows_among(lines: Sequence[Line], size: int) -> list[Line]:
    """Dashes alone are a rule, unless the grid writes its empty cells as dashes."""
    dashed = any("-" in line.items for line in lines if line.kind is Kind.DATA)
    return [
        line for line in lines if line.kind is not Kind.RULE or (dashed and len(line.items) == size)
    ]


def _check_row(rows: Sequence[Line], size: int) -> None:
    """Refuse the last of the rows if it does not belong."""
    row = rows[-1]
    if row.kind is Kind.PROSE:
        cause = f"expected row {len(rows)} of {size}, not {row.text.strip()[:40]!r}"
        raise InputError(cause, line=row.number)
    if len(row.items) != size and row.items[size:] != [""]:
        raise InputError(f"the row has {len(row.items)} cells, not {size}", line=row.number)
    row.values(size)


def _wrong_length(length: int, box: Box | None) -> str:
    sizes = [size for size in range(4, LARGEST_SIZE + 1) if usual_box(size)]
    size = box[0] * box[1] if box else min(sizes, key=lambda size: abs(size * size - length))
    return f"the line has {length:,} cells, but a {size}x{size} grid has {size * size:,}"
