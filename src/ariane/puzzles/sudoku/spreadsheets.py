"""What a spreadsheet saves around a grid.

Each function is given the line just taken. If it answers True, the coming lines are the bare grid.
"""

from collections.abc import Sequence

from ariane.base.cells import Row
from ariane.base.grids import are_labels, readings, square_in, warn_of_shift
from ariane.puzzles.sudoku.cursor import Cursor
from ariane.puzzles.sudoku.geometry import LARGEST_SIZE, usual_box
from ariane.puzzles.sudoku.lines import Kind, Line

_COMMON_SIZES = (4, 6, 9, 16, 25)


def strip_labels(cursor: Cursor, first: Line) -> bool:
    """Whether a grid with numbered or lettered rows or columns starts at `first`."""
    width = len(first.items) if first.kind is Kind.DATA else 0
    if not 4 <= width <= LARGEST_SIZE + 1:
        return False
    side = [row.items[0] for row in (first, *cursor.coming(3))]
    if not any(map(are_labels, (first.items, first.items[1:], side))):
        return False
    # Where several grids follow each other, only labels on both sides can be told from clues.
    for most in (width + 1, width, width - 1):
        lines = [first, *cursor.coming(most)]
        rows = [Row(line.number, line.items) for line in lines]
        grid = next(filter(_is_square, readings(rows)), rows)
        both = len(grid) < len(rows) and len(grid[0].cells) < len(rows[1].cells)
        alone = most > width and any(row.cells[-1] for row in rows)
        if grid is not rows and (both or alone):
            cursor.replace(len(lines) - 1, grid)
            return True
    return False


def strip_margins(cursor: Cursor, first: Line) -> bool:
    """Whether a grid with empty columns beside it starts at `first`, or below it."""
    width = len(first.items) if first.kind is Kind.DATA else 0
    size = max(size for size in (0, *_COMMON_SIZES) if size <= width)
    if size in (0, width) or width > LARGEST_SIZE or "" not in first.items:
        return False
    lines = [first, *cursor.coming(3 * width)]
    if width == size + 1 and not any(line.items[-1] for line in lines):
        return False  # one separator too many, which the reader allows
    if not all(line.fits(size) for line in lines) or not any(any(n.items) for n in lines):
        return False
    grid = square_in(cursor.file, [Row(line.number, line.items) for line in lines], size)
    if grid:
        warn_of_shift(cursor.file, grid)
        cursor.replace(len(lines) - 1, grid)
    return bool(grid)


def _is_square(rows: Sequence[Row]) -> bool:
    return bool(usual_box(len(rows))) and all(len(row.cells) == len(rows) for row in rows)
