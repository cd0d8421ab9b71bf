"""Reading the cells that are given in a magic square."""

from collections.abc import Sequence
from math import isqrt

from ariane.base import whole_number
from ariane.base.cells import Row
from ariane.base.grids import BLANKS, LAST_CELL_ADVICE, are_labels, cropped, grid_rows, is_blank
from ariane.base.numerals import integer_in
from ariane.base.squares import Sheet
from ariane.base.text import MB, Sizes, Source, TextFile

SIZES = Sizes(megabytes=32, lines=100_000, line_bytes=MB)


def read_square(
    source: Source, *, order: int | None = None, encoding: str | None = None
) -> list[list[int]]:
    """A partly filled square from a file, with 0 for its empty cells.

    A line or a `/` ends a row, and an empty cell is `0`, `.`, `_`, `-`, `?` or nothing between two
    separators. Titles, labels and comments are skipped. The `order`, if you know it, helps to tell
    the square's empty rows from a spreadsheet's margins. `InputError` names the line of a fault,
    such as a square of another order or a number past n². `MagicSquare` checks for repeats.

    >>> import io
    >>> read_square(io.StringIO("2 . 6 / . 5 . / . . ."))
    [[2, 0, 6], [0, 5, 0], [0, 0, 0]]
    """
    if order is not None:
        order = whole_number(order, "the order", 1)
    file = TextFile(source, SIZES, encoding=encoding)
    rows, separator = grid_rows(file, file.filled_lines())
    if not rows:
        raise file.error("there is no square in it")
    sheet = Sheet(
        file, rows, [order] if order else _orders(rows), _faults, is_markdown=separator == "|"
    )
    if reading := sheet.reading():
        rows = reading.squares[0]
    elif list(filter(None, rows[0].cells)) == [str(len(rows) - 1)] and rows[1:]:
        rows = rows[1:]  # the order, above rows that have a fault
    elif not any(any(row.cells) for row in rows):
        size = order or min(len(rows), len(rows[0].cells))
        rows = [Row(line, cells[:size]) for line, cells in rows[:size]]
    numbers = [_numbers(file, row) for row in rows]
    for (line, cells), row in zip(rows, numbers, strict=True):
        if len(cells) != len(rows):
            cause = f"a square of {len(rows)} rows needs {len(rows)} cells here, not {len(cells)}"
            raise file.error(cause + _advice(rows), line)
        if order not in (None, len(rows)):
            cause = f"the order is {order} but {len(rows)} rows are given"
            raise file.error(cause + _advice(rows), line)
        if max(row) > len(rows) ** 2:
            cause = f"a square of order {len(rows)} holds 1 to {len(rows) ** 2}, not {max(row)}"
            raise file.error(cause, line)
    return numbers


def _orders(rows: Sequence[Row]) -> Sequence[int]:
    """The smallest few orders that can hold the cells, of which some may be labels."""
    inner = cropped(rows)
    largest = max(integer_in(cell) or 0 for row in inner for cell in row.cells or [""])
    least = max(3, len(inner) - 3, len(inner[0].cells) - 1, isqrt(max(largest - 1, 0)) + 1)
    most = min(len(rows), len(rows[-1].cells))
    return range(least, min(least + 4, most) + 1) or [most]


def _faults(square: list[Row]) -> int:
    """No magic square repeats a number, goes past n², or has a line that counts 1, 2, 3."""
    numbers = [integer_in(cell) for row in square for cell in row.cells if not is_blank(cell)]
    return (
        len(numbers)
        - len({number for number in numbers if number and number <= len(square) ** 2})
        + are_labels(square[0].cells)
        + are_labels([row.cells[0] for row in square])
    )


def _advice(rows: Sequence[Row]) -> str:
    return f"; {LAST_CELL_ADVICE}" if any("" in row.cells for row in rows) else ""


def _numbers(file: TextFile, row: Row) -> list[int]:
    numbers = []
    for cell in row.cells:
        number = 0 if cell in BLANKS else integer_in(cell)
        if number is None or number < 0:
            raise file.error(f"{cell[:40]!r} is neither a number nor an empty cell", row.line)
        numbers.append(number)
    return numbers
