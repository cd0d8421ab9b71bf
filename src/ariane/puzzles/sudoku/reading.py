"""Reading grids in the forms that people keep them in, a few at a time.

A grid is one line or a run of rows, after an optional header that gives its order. Prose ends a
run of rows, and is skipped between grids. `lines` says what a line holds, and `cursor` which field
of a table counts.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, TypeAlias

from ariane.base import InputError
from ariane.base.cells import Columns, Row, column_names
from ariane.base.grids import LAST_CELL_ADVICE, cropped, inside_labels, readings, square_in
from ariane.base.text import MB, Sizes, Source, TextFile
from ariane.puzzles.sudoku.cursor import Cursor
from ariane.puzzles.sudoku.geometry import LARGEST_SIZE, Box, BoxLike, box_of, usual_box
from ariane.puzzles.sudoku.grid import Grid, clash_message, fitting_box
from ariane.puzzles.sudoku.lines import Line, all_fit, values_of

GridLike: TypeAlias = Grid | str | Iterable[Any]

SIZES = Sizes(megabytes=None, line_bytes=MB // 4)

_HEADER = re.compile(r" *([1-9]\d?)(?:(?: *+[xX×,\t] *+| ++)([1-9]\d?))?[\s,;]*")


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


def read(
    source: Source,
    *,
    box: BoxLike | None = None,
    columns: Columns | None = None,
    encoding: str | None = None,
) -> Iterator[Grid]:
    """The grids of a file ("-" for standard input), lazily and in constant memory.

    `box` is needed only where boxes are not the usual ones and the file does not show them.
    `columns` is the title, or the place from 1, of a table's column of one-line puzzles.
    Raises `InputError`, with the line, on reaching a malformed grid, or if there is no grid.

    >>> import io
    >>> [grid.clues for grid in read(io.StringIO("1..4..1..3..4..3\\n...3..4114..3...\\n"))]
    [6, 6]
    """
    for chunk in read_chunks(TextFile(source, encoding=encoding), box, columns):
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


def read_chunks(
    source: Source, box: BoxLike | None = None, columns: Columns | None = None
) -> Iterator[Chunk | InputError]:
    """A bad line among one-line grids is given as its error, and reading goes on after it."""
    column = None if columns is None else column_names(columns, 1, 1, "puzzle")
    return _Reader(Cursor(TextFile(source, SIZES), column), box).chunks(column)


class _Reader:
    def __init__(self, cursor: Cursor, box: BoxLike | None) -> None:
        self._file = cursor.file
        self._cursor = cursor
        self._given_box = None if box is None else box_of(box)
        self._header: tuple[int, Box] | None = None  # the line and box of one that awaits its grid
        self._line_box: Box | None = None  # of the last grid, if it was written on one line
        self._below_grid = False  # whether no title has come since the last grid

    def chunks(self, column: list[str] | None) -> Iterator[Chunk | InputError]:
        found = False
        while line := self._cursor.peek():
            try:
                chunk: Chunk | InputError | None = self._grid_at(line)
            except InputError as error:
                chunk = self._file.error(error.cause, error.line or line.number)
                in_table = self._cursor.place is not None
                if not (self._line_box or in_table or len(line.cells) > LARGEST_SIZE):
                    raise chunk from None
            self._cursor.drop_through(line.number)
            if chunk:
                found, self._below_grid, self._header = True, True, None
                yield chunk
            while (box := self._line_box) and (run := self._cursor.take_run(box[0] * box[1])):
                number, cells = run
                yield Chunk(box, cells, self._file.name, number)
        if self._header:
            raise self._file.error("no grid follows this header", self._header[0])
        if column and not found:
            raise self._file.error(f"no grid found in a column {column[0]}")
        if not found:
            raise self._file.error("no grid found; write rows of digits, with 0 or . when empty")

    def _grid_at(self, line: Line) -> Chunk | None:
        """The grid that starts at this line; None if the line is a title, a header or a margin."""
        line.check()
        box, width = self._header[1] if self._header else self._given_box, len(line.cells)
        if line.is_prose:
            self._below_grid = False
            if self._line_box:
                self._file.warn(f"skipped {line.text.strip()[:40]!r}: it is no grid", line.number)
            return None
        if self._cursor.place is not None:
            return self._one_line(line, box)
        if self._header and width == 1:  # some collections put a second number below the order
            return None
        if not self._header and (announced := self._announced(line)):
            self._header, self._line_box = (line.number, announced), None
            return None
        if line.is_dashes or not any(line.cells):
            if self._line_box or width > LARGEST_SIZE + 1:
                return None
        elif self._is_whole_grid(line, box):
            return self._one_line(line, box)
        elif self._line_box and self._width_below() != width:
            raise InputError(_wrong_length(width, self._line_box))
        self._line_box = None
        return self._in_rows(line, box)

    def _width_below(self) -> int:
        """The width that the three rows below this line agree on, or 0."""
        widths = [len(row.cells) for row in self._cursor.rows(4)[1:]]
        return widths[0] if len(widths) == 3 and len(set(widths)) == 1 else 0

    def _announced(self, line: Line) -> Box | None:
        """The box of a header: "3" or "2x3", or the grid's size, "9", if such rows follow."""
        if not (match := _HEADER.fullmatch(line.text)):
            return None
        height, width, below = int(match[1]), int(match[2] or match[1]), self._width_below()
        sizes = _common_size(below), below
        if height == width and height in sizes and usual_box(height):
            return self._given_box or usual_box(height)
        if len(line.cells) == below and usual_box(below) and height * width not in sizes:
            return None  # as in "5,3,,,,,,,": a row with few clues
        if self._given_box not in (None, box_of((height, width))):
            raise InputError(f"the header asks for boxes of {height}x{width}, unlike the option")
        return height, width

    def _is_whole_grid(self, line: Line, box: Box | None) -> bool:
        """A line of 16, 36 or 64 cells may be a small grid, or the first row of a large one."""
        width, side = len(line.cells), line.side
        if width > LARGEST_SIZE or side is None or usual_box(side) is None:
            return width > LARGEST_SIZE
        if box or self._line_box == usual_box(side):
            return not box or side == box[0] * box[1]
        rows = [row for row in self._cursor.rows(width) if len(row.cells) <= LARGEST_SIZE]
        small = [
            values_of(row, side) for row in rows if len(row.cells) == width and all_fit([row], side)
        ]
        if len(rows) < width:
            return len(rows) == 1 or len(small) * 2 >= len(rows)
        repeating = sum(len(set(values) - {0}) < width - values.count(0) for values in small)
        return repeating * 2 > width - len(small)  # no row of a large grid repeats a value

    def _one_line(self, line: Line, box: Box | None) -> Chunk:
        if not line.side:
            raise InputError(_wrong_length(len(line.cells), box or self._line_box))
        self._line_box = fitting_box(line.side, box)
        return Chunk(self._line_box, values_of(line.row, line.side), self._file.name, line.number)

    def _in_rows(self, first: Line, box: Box | None) -> Chunk | None:
        """The grid among a spreadsheet's labels and margins, or else the next rows as they are."""
        cursor, width = self._cursor, len(first.cells)
        rows = cursor.rows(3 * width + 1)
        filled = "".join("x" if any(row.cells) else " " for row in rows).split()
        is_dashed = any("-" in row.cells for row in rows[:width]) and len(rows[0].cells) == width
        if not filled or (first.is_dashes and not is_dashed):
            return None
        sizes = [box[0] * box[1]] if box else [_common_size(width), width, width - 1]
        if square := self._in_sheet(rows, list(filter(usual_box, sizes)), len(rows) <= 3 * width):
            size = len(square)
        elif any(first.cells) or self._header:
            size = sizes[0] if box else _size_of(rows)
            square = cursor.rows(size, size if is_dashed else None)
        elif len(filled[0]) >= width - 1:
            return None  # this empty row parts two grids, since a whole one follows it
        else:
            raise InputError("this empty row may or may not be part of a grid; write 0 in it")
        cells = b"".join(_row_values(row, size) for row in square)
        cursor.drop_through(square[-1].line)
        if len(square) < size:
            if prose := cursor.peek():
                cause = f"expected row {len(square) + 1} of {size}, not {prose.text.strip()[:40]!r}"
                raise InputError(cause, line=prose.number)
            cause = f"the grid that starts here ends after {len(square)} of its {size} rows"
            raise InputError(cause + _advice(square[-1]))
        box = fitting_box(size, box or first.box_between_bars(size))
        return Chunk(box, cells, self._file.name, square[0].line, one_line=False)

    def _in_sheet(self, rows: list[Row], sizes: list[int], is_last: bool) -> Sequence[Row]:
        """The square that labels or empty margins set apart; no rows if there is none.

        Labels on both sides always count. Margins, or labels on one side, count only if no other
        grid follows; the two together, only if none comes before either. Below a header, empty
        rows and columns are the grid's own.
        """
        inner = cropped(rows)
        labels = len(inner[0].cells)
        for size in filter(usual_box, (labels - 1, labels)):  # with a corner, or without
            if _is_square(square := inside_labels(inner[: size + 1]), size):
                return square
        if not is_last:
            return []
        has_margins = not self._header and any("" in row.cells for row in rows)
        parts = [rows] if self._below_grid else [rows, inner]
        labelled = [grid for part in parts for grid in readings(part) if grid is not part]
        for size in sizes:
            if has_margins and all_fit(rows, size) and (grid := square_in(self._file, rows, size)):
                return grid
            if squares := [grid for grid in labelled if _is_square(grid, size)]:
                return squares[0]
        return []


def _is_square(rows: Sequence[Row], size: int) -> bool:
    return [len(row.cells) for row in rows] == [size] * size


def _common_size(width: int) -> int:
    """The likeliest size of a grid whose rows, with any labels and margins, are this wide."""
    return max((size for size in (4, 6, 9, 16, 25) if size <= width), default=0)


def _size_of(rows: list[Row]) -> int:
    """What most of the first rows agree on, so that a fault in the very first is named."""
    widths = [len(row.cells) for row in rows[:4]]
    size = max(widths, key=widths.count)
    if usual_box(size - 1) and (size - 1 == _common_size(size) or not usual_box(size)):
        size -= not any(row.cells[-1] for row in rows[: size - 1])  # each ends with a separator
    if usual_box(size) is None:
        raise InputError(
            f"a line of {size} cells is neither a row nor a whole grid; "
            "a 9x9 has rows of 9, or 81 cells on one line"
        )
    if len(rows) == size + 1 == _common_size(size + 1):
        raise InputError(f"these {size + 1} rows have {size} cells; {LAST_CELL_ADVICE}")
    return size


def _row_values(row: Row, size: int) -> bytes:
    if len(row.cells) != size and row.cells[size:] != [""]:
        cause = f"the row has {len(row.cells)} cells, not {size}"
        raise InputError(cause + _advice(row), line=row.line)
    return values_of(row, size)[:size]


def _advice(row: Row) -> str:
    return f"; {LAST_CELL_ADVICE}" if "" in row.cells[:-1] else ""


def _wrong_length(length: int, box: Box | None) -> str:
    sizes = filter(usual_box, range(LARGEST_SIZE + 1))
    size = box[0] * box[1] if box else min(sizes, key=lambda size: abs(size * size - length))
    return f"the line has {length:,} cells, but a {size}x{size} grid has {size * size:,}"
