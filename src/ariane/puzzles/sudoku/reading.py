"""Reading grids in the forms that people keep them in, a few at a time.

A grid is one line or a run of rows, after an optional header that gives its order. Prose ends a
run of rows, and is skipped between grids. `lines` says what a line holds, and `cursor` which field
of a table counts.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, TypeAlias

from ariane.base import InputError
from ariane.base.cells import Columns, Row, column_names
from ariane.base.grids import LAST_CELL_ADVICE, are_labels, is_rule
from ariane.base.squares import Reading, Sheet
from ariane.base.text import MB, Sizes, Source, TextFile
from ariane.puzzles.sudoku.cursor import Cursor
from ariane.puzzles.sudoku.geometry import LARGEST_SIZE, Box, BoxLike, box_of, layout_of, usual_box
from ariane.puzzles.sudoku.grid import Grid, clash_message, fitting_box
from ariane.puzzles.sudoku.lines import Line, all_fit, value_of, values_of

GridLike: TypeAlias = Grid | str | Iterable[Any]

SIZES = Sizes(megabytes=None, line_bytes=MB // 4)

_COMMON_SIZES = (4, 6, 9, 16, 25)
_HEADER = re.compile(r" *([1-9]\d?)(?:(?: *+[xX×,\t] *+| ++)([1-9]\d?))?[\s,;]*")


class Clash(InputError):
    """A well-formed grid of a batch, whose clues clash."""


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

    def clash(self, index: int) -> Clash | None:
        cause = clash_message(self.grid(index))
        line = None if self.line is None else self.line + index
        return Clash(cause, self.file, line) if cause else None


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
        self._header: tuple[Line, Box] | None = None  # one that awaits its grid, and its box
        self._line_box: Box | None = None  # of the last grid, if it was written on one line
        self._bare_size = 0  # of the last grid in rows, if it had neither labels nor margins

    def chunks(self, column: list[str] | None) -> Iterator[Chunk | InputError]:
        found = False
        while line := self._cursor.peek():
            try:
                for chunk in self._grids_at(line):
                    found, self._header = True, None
                    yield chunk
            except InputError as error:
                fault = self._file.error(error.cause, error.line or line.number)
                in_table = self._cursor.place is not None
                if not (self._line_box or in_table or len(line.cells) > LARGEST_SIZE):
                    raise fault from None
                found, self._header = True, None
                yield fault
            self._cursor.drop_through(line.number)
            while (box := self._line_box) and (run := self._cursor.take_run(box[0] * box[1])):
                number, cells = run
                yield Chunk(box, cells, self._file.name, number)
        if self._header:
            raise self._file.error("no grid follows this header", self._header[0].number)
        if column and not found:
            raise self._file.error(f"no grid found in a column {column[0]}")
        if not found:
            raise self._file.error("no grid found; write rows of digits, with 0 or . when empty")

    def _grids_at(self, line: Line) -> Iterable[Chunk]:
        """The grids that start at this line; none if it is a title, a header or a margin."""
        line.check()
        box, width = self._header[1] if self._header else self._given_box, len(line.cells)
        header = self._header and self._header[0]
        if header and line.text == header.text and line.number > header.number + 2:
            raise InputError("no grid follows this header", line=header.number)
        if line.is_prose:
            if self._line_box:
                line.check_is_no_grid(self._line_box)
                self._file.warn(f"skipped {line.text.strip()[:40]!r}: it is no grid", line.number)
            return []
        if self._cursor.place is not None:
            return [self._one_line(line, box)]
        if self._header and width == 1:  # some collections put a second number below the order
            return []
        if not self._header and (announced := self._announced(line)):
            self._header, self._line_box = (line, announced), None
            return []
        if line.is_dashes or not any(line.cells):
            if self._line_box or width > LARGEST_SIZE + 1 or not self._may_start_grid(line):
                return []
        elif self._is_whole_grid(line, box):
            return [self._one_line(line, box)]
        elif self._line_box and self._width_below() != width:
            raise InputError(_wrong_length(width, self._line_box))
        self._line_box = None
        return self._in_rows(line, box)

    def _may_start_grid(self, empty: Line) -> bool:
        """Whether cells come soon enough below an empty row, or below dashes, to share a grid."""
        for line in map(self._cursor.peek, range(1, len(empty.cells) + 2)):
            if not line or line.is_prose:
                break
            if any(line.cells) and not line.is_dashes:
                if empty.is_dashes:  # or else they only underline a title
                    return len(line.cells) == len(empty.cells) and line.is_spaced == empty.is_spaced
                return abs(len(line.cells) - len(empty.cells)) < 2
        return False

    def _width_below(self) -> int:
        """The width that the three rows below this line agree on, or 0."""
        widths = [len(row.cells) for row in self._cursor.rows(4)[1:]]
        return widths[0] if len(widths) == 3 and len(set(widths)) == 1 else 0

    def _announced(self, line: Line) -> Box | None:
        """The box of a header: "3" or "2x3", or the grid's size, "9", if such rows follow."""
        if line.is_markdown or not (match := _HEADER.fullmatch(line.text)):
            return None
        height, width, below = int(match[1]), int(match[2] or match[1]), self._width_below()
        sizes = _common_size(below), below
        if height == width and height in sizes and usual_box(height):
            return self._given_box or usual_box(height)
        if len(line.cells) == below >= 4 and (height == 1 or height * width not in sizes):
            return None  # as in "5,3,,,,,,,": a row with few clues
        if 1 in (height, width):
            raise InputError("this line holds no grid, nor the size of one")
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

    def _in_rows(self, first: Line, box: Box | None) -> Iterator[Chunk]:
        """The grids among a sheet's labels and margins, or else the next rows as they are."""
        width = len(first.cells)
        rows = self._cursor.rows(width + 1)
        has_dashes = any("-" in row.cells for row in rows[:width])
        if first.is_dashes and not has_dashes:
            return
        reading = self._in_sheet(first, rows, box, has_dashes)
        header = None if reading and reading.is_labelled else self._header
        for square in reading.squares if reading else self._as_written(first, box, has_dashes):
            if header and len(header[0].cells) == width and not any(square[-1].cells):
                cause = "this row may be the size or part of the grid; write 0 in the last cell"
                raise InputError(cause, line=header[0].number)
            size = len(square)
            cells = b"".join(_row_values(row, size) for row in square)
            self._cursor.drop_through(reading.end if reading else square[-1].line)
            if square[0].line == first.number:
                self._bare_size = size
            fitting = fitting_box(size, box or first.box_between_bars(size))
            yield Chunk(fitting, cells, self._file.name, square[0].line, one_line=False)

    def _in_sheet(
        self, first: Line, rows: list[Row], box: Box | None, has_dashes: bool
    ) -> Reading | None:
        """None if the rows show no sign of labels or margins, or if no reading suits them."""
        width = len(first.cells)
        if not (
            any("" in row.cells for row in rows)
            or are_labels(first.cells)
            or any(are_labels([row.cells[0] for row in rows[at : at + 4]]) for at in (0, 1))
            or first.is_markdown
        ):
            return None
        sizes = [box[0] * box[1]] if box else list(filter(usual_box, range(width + 1)))
        header = self._header[0].cells if self._header else None
        for block in _blocks(self._cursor.block(width, has_dashes), width, header):
            sheet = Sheet(
                self._file,
                block,
                sizes,
                lambda square: _faults(square, box),
                set(sizes).difference(_COMMON_SIZES),
                is_markdown=first.is_markdown,
                has_own_edges=bool(self._header) or width == self._bare_size,
                holds_sudokus=True,
                goes_on=self._cursor.goes_on(block[-1]),
            )
            if reading := sheet.reading():
                return reading
        return None

    def _as_written(self, first: Line, box: Box | None, has_dashes: bool) -> list[list[Row]]:
        """The next rows, as one grid; none if the first is an empty row above a whole grid."""
        cursor, width = self._cursor, len(first.cells)
        rows = cursor.rows(2 * width)
        if not (any(first.cells) or self._header):
            filled = "".join("x" if any(row.cells) else " " for row in rows).split()
            if len(filled[0]) >= _common_size(width):
                return []
            raise InputError("this empty row may or may not be part of a grid; write 0 in it")
        size = box[0] * box[1] if box else _size_of(rows)
        rows = cursor.rows(size + 1, size if has_dashes else None)
        square = rows[:size]
        for row in square:
            _row_values(row, size)
        if len(square) < size:
            cursor.drop_through(square[-1].line)
            if prose := cursor.peek():
                cause = f"expected row {len(square) + 1} of {size}, not {prose.text.strip()[:40]!r}"
                raise InputError(cause, line=prose.number)
            cause = f"the grid that starts here ends after {len(square)} of its {size} rows"
            raise InputError(cause + _advice(square[-1]))
        if rows[size:] and (cause := _misalignment(square, rows[size], box)):
            raise InputError(cause)
        return [square]


def _blocks(rows: Iterator[Row], width: int, header: list[str] | None) -> Iterator[list[Row]]:
    """The rows down to a repeated header, or to a gap too far down to part two bands; then all."""
    block: list[Row] = []
    has_gap = is_filled = False
    for row in rows:
        if not has_gap and block[1:] and row.line > block[-1].line + 1 and is_filled:
            has_gap = True
            if 2 * len(block) > width:
                yield block[:]
        if block and row.cells == header:
            yield block[:]
        block.append(row)
        is_filled |= any(row.cells)
    if block:
        yield block


def _misalignment(square: list[Row], below: Row, box: Box | None) -> str:
    """A sign that rows have been miscounted, which an empty row at the end could hide."""
    if _starts_with_labels(square) and _faults(square, box):
        return "these rows start with labels, but make no whole grids without them"
    gaps = [at for at in range(1, len(square)) if square[at].line > square[at - 1].line + 1]
    has_stray_gap = gaps and gaps != list(range(gaps[0], len(square), gaps[0]))
    has_empty_row = any(is_rule(row.cells) or not any(row.cells) for row in square)
    if has_stray_gap and has_empty_row and below.line == square[-1].line + 1:
        return "the grid that starts here has no clear end; write 0 in its empty rows"
    return ""


def _faults(square: list[Row], box: Box | None) -> int:
    """Values that the grid cannot hold, or else that it repeats.

    Boxes count only against labels. They move with the margins, which no clash may choose.
    """
    size = len(square)
    rows = [[value_of(cell, size) for cell in row.cells] for row in square]
    if any(None in row for row in rows):
        return size**3
    cells, units = list(chain(*rows)), layout_of(fitting_box(size, box)).units
    units = units if _starts_with_labels(square) else units[: 2 * size]
    clues = ([cells[at] for at in unit if cells[at]] for unit in units)
    return sum(len(values) - len(set(values)) for values in clues)


def _starts_with_labels(rows: list[Row]) -> bool:
    return are_labels(rows[0].cells) or are_labels([row.cells[0] for row in rows[:-1]])


def _common_size(width: int) -> int:
    """The likeliest size of a grid whose rows, with any labels and margins, are this wide."""
    return max((size for size in _COMMON_SIZES if size <= width), default=0)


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
