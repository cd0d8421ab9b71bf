"""Reading grids in the forms that people keep them in, a few at a time.

A grid is one line or a run of rows, after an optional header that gives its order. Runs of plain
one-line grids, the form of large collections, are converted many at once.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, TypeAlias

from ariane.base import InputError
from ariane.base.cells import Columns, Row, column_names
from ariane.base.grids import LAST_CELL_ADVICE, readings, square_in
from ariane.base.text import MB, Sizes, Source, TextFile
from ariane.puzzles.sudoku.cursor import Cursor
from ariane.puzzles.sudoku.geometry import LARGEST_SIZE, Box, BoxLike, box_of, usual_box
from ariane.puzzles.sudoku.grid import Grid, clash_message, fitting_box
from ariane.puzzles.sudoku.lines import Kind, Line

GridLike: TypeAlias = Grid | str | Iterable[Any]

SIZES = Sizes(megabytes=None, line_bytes=MB // 4)

_COMMON_SIZES = (4, 6, 9, 16, 25)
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
    cursor = Cursor(TextFile(source, SIZES), column)
    return _Reader(cursor, None if box is None else box_of(box)).chunks(column)


class _Reader:
    def __init__(self, cursor: Cursor, box: Box | None) -> None:
        self._file = cursor.file
        self._cursor = cursor
        self._box = box
        self._line_box: Box | None = None  # of the last grid, if it was written on one line
        self._found = False

    def chunks(self, column: list[str] | None) -> Iterator[Chunk | InputError]:
        try:
            yield from self._chunks()
        except InputError as error:
            raise self._placed(error) from None
        if column and not self._found:
            raise self._file.error(f"no grid found in a column {column[0]}")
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
                in_table = self._cursor.place is not None
                if not (self._line_box or in_table or len(line.cells) > LARGEST_SIZE):
                    raise self._placed(error, line.number) from None
                self._found = True
                yield self._placed(error, line.number)
            rules.clear()

    def _grid_from(self, line: Line, rules: Iterable[Line]) -> Chunk | None:
        """The grid that starts at this line, or None if the line is only a title or a note."""
        line.check()
        if line.kind is Kind.PROSE:
            if self._line_box:
                self._file.warn(f"skipped {line.text.strip()[:40]!r}: it is no grid", line.number)
            return None
        if self._cursor.place is not None:
            return self._one_line(line, self._box)
        if box := self._header(line):
            return self._after_header(line, box)
        if not any(line.cells) and len(line.cells) <= LARGEST_SIZE and self._line_box:
            return None
        if any(line.cells) and self._is_whole_grid(line):
            return self._one_line(line, self._box)
        if self._line_box and not self._rows_follow(len(line.cells)):
            raise InputError(_wrong_length(len(line.cells), self._line_box))
        if sheet := self._sheet(line, self._box):
            return sheet
        return None if self._is_gap(line) else self._rows(line, self._box, rules)

    def _rows_follow(self, size: int) -> bool:
        return [len(row.cells) for row in self._cursor.coming(3)] == [size] * 3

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

    def _sheet(self, first: Line, box: Box | None) -> Chunk | None:
        """The grid among a spreadsheet's labels and empty margins, if it has some."""
        width = len(first.cells)
        if width > LARGEST_SIZE + 1:
            return None
        lines = [first, *self._cursor.coming(3 * width)]
        rows = [Row(line.number, line.cells) for line in lines]
        # Where several grids follow each other, only labels on both sides can be told from cells.
        for count in (width + 1, width):
            grid = next(readings(rows[:count]))
            if len(grid) < len(rows[:count]) and _is_square(grid):
                return self._taken(grid, box, len(grid))
        if len(rows) > 3 * width or not any(any(row.cells) for row in rows):
            return None
        common = max((size for size in _COMMON_SIZES if size <= width), default=0)
        for size in [box[0] * box[1]] if box else filter(usual_box, (common, width, width - 1)):
            may_be = any("" in row.cells for row in rows) and all(n.fits(size) for n in lines)
            if may_be and (square := square_in(self._file, rows, size)):
                return self._taken(square, box, len(rows) - 1)
        labelled = [grid for grid in readings(rows) if grid is not rows and _is_square(grid)]
        return self._taken(labelled[0], box, len(rows) - 1) if labelled else None

    def _taken(self, rows: Sequence[Row], box: Box | None, more_lines: int) -> Chunk:
        self._cursor.skip(more_lines)
        self._line_box, size = None, len(rows)
        cells = b"".join(Line(line, "", Kind.DATA, row).values(size) for line, row in rows)
        return Chunk(fitting_box(size, box), cells, self._file.name, rows[0].line, one_line=False)

    def _is_gap(self, line: Line) -> bool:
        """An empty row of a spreadsheet may part two grids, or be the first row of one."""
        if any(line.cells):
            return False
        size = min(len(line.cells), LARGEST_SIZE)
        marks = "".join("x" if any(row.cells) else " " for row in self._cursor.coming(3 * size))
        if marks.strip() and len(marks.split()[0]) < size - 1:
            raise InputError("this empty row may or may not be part of a grid; write 0 in it")
        return True

    def _is_whole_grid(self, line: Line) -> bool:
        """A line of 16, 36 or 64 cells may be a small grid, or the first row of a large one."""
        length, side = len(line.cells), line.side
        if length > LARGEST_SIZE:
            return True
        if side is None or usual_box(side) is None:
            return False
        if self._box or self._line_box == usual_box(side):
            return not self._box or side == self._box[0] * self._box[1]
        coming = self._cursor.coming(length - 1)
        rows = [line, *(row for row in coming if len(row.cells) <= LARGEST_SIZE)]
        small = [row for row in rows if len(row.cells) == length and row.fits(side)]
        if len(rows) < length:
            return len(rows) == 1 or len(small) * 2 >= len(rows)
        return sum(_repeats(row.values(side)) for row in small) * 2 > length - len(small)

    def _one_line(self, line: Line, box: Box | None) -> Chunk:
        if line.side is None:
            raise InputError(_wrong_length(len(line.cells), box or self._line_box))
        box = fitting_box(line.side, box)
        self._line_box = box
        return Chunk(box, line.values(line.side), self._file.name, line.number)

    def _rows(self, first: Line, box: Box | None, rules: Iterable[Line]) -> Chunk:
        self._line_box = None
        size = box[0] * box[1] if box else self._size_from(first)
        lines = [*rules, first]
        while True:
            rows = _rows_among(lines, size)[-size:]
            advice = f"; {LAST_CELL_ADVICE}" * ("" in rows[-1].cells[:-1])
            _check_row(rows, size, advice)
            if len(rows) == size:
                break
            if (line := self._cursor.take()) is None:
                cause = f"the grid that starts here ends after {len(rows)} of its {size} rows"
                raise InputError(cause + advice, line=first.number)
            lines.append(line)
        if box is None and (width := first.box_width) and size % width == 0:
            box = (size // width, width)
        cells = b"".join(row.values(size)[:size] for row in rows)
        return Chunk(fitting_box(size, box), cells, self._file.name, rows[0].number, one_line=False)

    def _size_from(self, first: Line) -> int:
        """What most of the first rows agree on, so that a fault in the very first is named."""
        rows = [first, *self._cursor.coming(3)]
        lengths = [len(row.cells) for row in rows]
        size = max(lengths, key=lengths.count)
        if usual_box(size - 1) and (size - 1 in _COMMON_SIZES or not usual_box(size)):
            rows = [first, *self._cursor.coming(size - 2)]
            size -= not any(row.cells[-1] for row in rows)  # each ends with a separator
        if usual_box(size) is None:
            raise InputError(
                f"a line of {size} cells is neither a row nor a whole grid; "
                "a 9x9 has rows of 9, or 81 cells on one line"
            )
        if size + 1 in _COMMON_SIZES and len(list(self._cursor.coming(size + 1))) == size:
            raise InputError(f"these {size + 1} rows have {size} cells; {LAST_CELL_ADVICE}")
        return size


def _is_square(rows: Sequence[Row]) -> bool:
    return bool(usual_box(len(rows))) and all(len(row.cells) == len(rows) for row in rows)


def _repeats(values: bytes) -> bool:
    filled = values.replace(b"\0", b"")
    return len(set(filled)) < len(filled)


def _rows_among(lines: Sequence[Line], size: int) -> list[Line]:
    """Dashes alone are a rule, unless the grid writes its empty cells as dashes."""
    dashed = any("-" in line.cells for line in lines if line.kind is Kind.DATA)
    return [
        line for line in lines if line.kind is not Kind.RULE or (dashed and len(line.cells) == size)
    ]


def _check_row(rows: Sequence[Line], size: int, advice: str) -> None:
    """Refuse the last of the rows if it does not belong."""
    row = rows[-1]
    if row.kind is Kind.PROSE:
        cause = f"expected row {len(rows)} of {size}, not {row.text.strip()[:40]!r}"
        raise InputError(cause, line=row.number)
    if len(row.cells) != size and row.cells[size:] != [""]:
        raise InputError(f"the row has {len(row.cells)} cells, not {size}{advice}", line=row.number)
    row.values(size)


def _wrong_length(length: int, box: Box | None) -> str:
    sizes = [size for size in range(4, LARGEST_SIZE + 1) if usual_box(size)]
    size = box[0] * box[1] if box else min(sizes, key=lambda size: abs(size * size - length))
    return f"the line has {length:,} cells, but a {size}x{size} grid has {size * size:,}"
