"""Reading the cells that are given in a magic square."""

from collections.abc import Sequence

from ariane.base.arguments import whole_number
from ariane.base.cells import Row
from ariane.base.grids import BLANKS, LAST_CELL_ADVICE, grid_rows, readings, square_in
from ariane.base.numerals import integer_in
from ariane.base.text import MB, Sizes, Source, TextFile

SIZES = Sizes(megabytes=32, lines=100_000, line_bytes=MB)


def read_square(
    source: Source, *, order: int | None = None, encoding: str | None = None
) -> list[list[int]]:
    """A partly filled square from a file, with 0 for its empty cells.

    A line or a `/` ends a row, and an empty cell is `0`, `.`, `_`, `-`, `?` or nothing between two
    separators. Titles, labels and comments are skipped. The `order`, if you know it, helps to tell
    the square's empty rows from a spreadsheet's margins. `InputError` names the line of a fault.

    >>> import io
    >>> read_square(io.StringIO("2 . 6 / . 5 . / . . ."))
    [[2, 0, 6], [0, 5, 0], [0, 0, 0]]
    """
    if order is not None:
        order = whole_number(order, "the order", 1)
    file = TextFile(source, SIZES, encoding=encoding)
    if not (written := grid_rows(file, file.filled_lines()).rows):
        raise file.error("there is no square in it")
    if (
        len(written) > 2
        and list(filter(None, written[0].cells)) == [str(len(written) - 1)]
        and len(written[1].cells) == len(written) - 1
    ):
        written = written[1:]  # the order, on a line of its own
    candidates = list(readings(written))
    for rows in sorted(candidates, key=lambda rows: len(rows) != len(rows[0].cells)):
        size = order or min(len(rows), *(len(row.cells) for row in rows))
        if square := square_in(file, rows, size):
            return [_numbers(file, row) for row in square]
    return _as_written(file, candidates[0])


def _as_written(file: TextFile, rows: Sequence[Row]) -> list[list[int]]:
    """Rows that fit no square of the order: names their fault, unless they have another order."""
    numbers = [_numbers(file, row) for row in rows]
    for line, cells in rows:
        if len(cells) != len(rows):
            cause = f"a square of {len(rows)} rows needs {len(rows)} cells here, not {len(cells)}"
            has_gaps = any("" in row.cells for row in rows)
            raise file.error(f"{cause}; {LAST_CELL_ADVICE}" if has_gaps else cause, line)
    return numbers


def _numbers(file: TextFile, row: Row) -> list[int]:
    numbers = []
    for cell in row.cells:
        number = 0 if cell in BLANKS else integer_in(cell)
        if number is None or number < 0:
            raise file.error(f"{cell[:40]!r} is neither a number nor an empty cell", row.line)
        numbers.append(number)
    return numbers
