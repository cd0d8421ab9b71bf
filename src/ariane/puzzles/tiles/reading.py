"""Boards as people write them: on a line, as a grid, or in a spreadsheet."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, TypeVar

from ariane.base import InputError
from ariane.base.arguments import whole_number
from ariane.base.cells import (
    MOST_TITLE_ROWS,
    SAMPLE,
    Columns,
    Row,
    column_names,
    picked,
    table_of,
    title_in,
    trimmed_table,
)
from ariane.base.grids import BLANKS, are_labels, cropped, grid_rows, readings
from ariane.base.numerals import integer_in
from ariane.base.text import MB, Line, Sizes, Source, TextFile
from ariane.puzzles.tiles.boards import Layout
from ariane.view.reporting import brief

S = TypeVar("S")
T = TypeVar("T")

MOST_CELLS = 900
SIZES = Sizes(megabytes=64, lines=2_000_000, line_bytes=MB)

_MOST_RUN_TOGETHER = 10  # as in 283/164/7_5, where each tile is one digit
_TITLES = {"board", "puzzle", "tiles", "start", "state"}
_TO_SPACES = str.maketrans(",;|'", "    ")


def parse_board(board: Any) -> Layout:
    """A board from text, a flat sequence or rows. Raises `InputError` unless it holds 0 to n - 1.

    >>> parse_board("283/164/7_5")
    Layout(cells=(2, 8, 3, 1, 6, 4, 7, 0, 5), shape=(3, 3))
    """
    if isinstance(board, Layout):
        return board
    if not isinstance(board, str):
        return _layout(_rows_in_data(board))
    try:
        file = TextFile.of(board)
        rows = _without_sizes(_filled(grid_rows(file, file.filled_lines()).rows))
    except InputError as error:
        raise InputError(error.cause) from None
    return _layout([_tiles(row.cells) for row in rows] or [_tiles(board.split())])


def read_boards(
    source: Source, *, columns: Columns | None = None, encoding: str | None = None
) -> list[Layout]:
    """The boards in a file: one to a line, drawn as grids, or in one column of a table.

    `columns` is that column's title, or its place from 1. Titles, labels, comments and a line that
    gives the size are skipped. `InputError` names the line of a fault.
    """
    file = TextFile(source, SIZES, encoding=encoding)
    lines = list(file.filled_lines())
    if names := _column(file, lines) if columns is None else column_names(columns, 1, 1, "board"):
        rows = picked(file, trimmed_table(file, lines), names)
        boards = [_at(file, line, parse_board, cell) for line, [cell] in rows]
    else:
        boards = _in_grids(file, lines)
    if not boards:
        raise file.error("there is no board in it")
    return boards


def _in_grids(file: TextFile, lines: list[Line]) -> list[Layout]:
    """The boards of the first reading that has no fault."""
    written, separator = grid_rows(file, lines)
    if not (rows := _without_sizes([row for row in written if any(row.cells)])):
        return []
    faults = []
    for reading in readings(rows):
        try:
            boards = list(_boards(file, _filled(reading)))
        except InputError as error:
            faults.append(error)
            continue
        if separator and boards[1:] and reading is rows and are_labels(rows[0].cells):
            if len(boards[0].cells) != len(boards[1].cells):
                return boards[1:]
            cause = "this may be a header or a board; delete it, or write _ for its blank"
            raise file.error(cause, rows[0].line)
        return boards
    # A reading without labels is believed if it gets past its first rows.
    raise faults[-1] if (faults[-1].line or 0) > rows[:2][-1].line else faults[0]


def _column(file: TextFile, lines: list[Line]) -> list[str]:
    """A title that we know, above a cell that holds a whole board."""
    rows, separator = table_of(file, lines[:SAMPLE])
    for row, below in pairwise(rows[:MOST_TITLE_ROWS]):
        known = [at for at, cell in enumerate(row.cells) if title_in(cell) in _TITLES]
        if separator and len(known) == 1 and len(below.pick(known)[0]) > 3:
            return row.pick(known)
    return []


def _at(file: TextFile, line: int, read: Callable[[S], T], written: S) -> T:
    """Calls `read`, and gives its error a place."""
    try:
        return read(written)
    except InputError as error:
        raise file.error(error.cause, line) from None


def _without_sizes(rows: Sequence[Row]) -> list[Row]:
    """`3`, `3 3` or `3x3` is a size if a whole board of that size follows it."""

    def is_size(at: int) -> bool:
        text = " ".join(rows[at].cells).strip()
        if not (match := re.fullmatch(r"([1-9]\d?)(?: ?[ xX×] ?([1-9]\d?))?", text)):
            return False
        size = int(match[1]), int(match[2] or match[1])
        for below in (rows[at + 1 : at + 1 + count] for count in (*size, 1)):
            with suppress(InputError):
                board = _layout([_tiles(row.cells) for row in _filled(below)])
                shape = board.shape or [len(board.cells) ** 0.5] * 2
                if sorted(shape) == sorted(size):
                    return True
        return False

    return [row for at, row in enumerate(rows) if not is_size(at)]


def _filled(rows: Sequence[Row]) -> Sequence[Row]:
    """Without empty rows, nor empty columns at the sides unless the blank can be nowhere else."""
    rows = [row for row in rows if any(row.cells)]
    inner = cropped(rows)
    words = (word for row in inner for cell in row.cells for word in cell.split() or [""])
    return inner if any(word in BLANKS or integer_in(word) == 0 for word in words) else rows


def _boards(file: TextFile, rows: Sequence[Row]) -> Iterator[Layout]:
    """A board ends before a row that repeats a tile, or at a gap once it has all its tiles."""
    board: list[list[int]] = []
    seen: set[int] = set()
    first = last = 0
    for line, cells in rows:
        tiles = _at(file, line, _tiles, cells)
        after_gap = line > last + 1 and len(seen) == max(seen, default=0) + 1
        if after_gap or not seen.isdisjoint(tiles) or len(seen) > MOST_CELLS:
            yield _at(file, first, _layout, board)
            board, seen = [], set()
        first, last = first if board else line, line
        board.append(tiles)
        seen.update(tiles)
    yield _at(file, first, _layout, board)


def _tiles(cells: list[str]) -> list[int]:
    words = []
    for cell in cells:
        whole = cell.isdigit() or integer_in(cell) is not None
        words += [cell] if whole else cell.translate(_TO_SPACES).split() or [""]
    if len(words) == 1 and len(words[0]) <= _MOST_RUN_TOGETHER and not words[0].isalpha():
        words = list(words[0])
    tiles = []
    for word in words:
        tile = 0 if word in BLANKS else integer_in(word)
        if tile is None or tile < 0:
            raise InputError(f"{brief(word)!r} is not a tile: write numbers, and 0 for the blank")
        tiles.append(tile)
    return tiles


def _layout(rows: list[list[int]]) -> Layout:
    if len({len(row) for row in rows}) > 1:
        lengths = brief([len(row) for row in rows])
        raise InputError(f"the rows of the board differ in length: {lengths}")
    cells = tuple(tile for row in rows for tile in row)
    if not 2 <= len(cells) <= MOST_CELLS:
        raise InputError(f"a board has from 2 to {MOST_CELLS:,} cells, not {len(cells)}")
    if missing := sorted(set(range(len(cells))) - set(cells)):
        faults = [f"{tile} is repeated" for tile, count in Counter(cells).items() if count > 1]
        faults += [f"{tile} is too large" for tile in cells if tile >= len(cells)]
        raise InputError(
            f"a board of {len(cells)} cells holds 1 to {len(cells) - 1} and 0 for the blank, "
            f"but {faults[0]} and {missing[0]} is missing"
        )
    return Layout(cells, (len(rows), len(rows[0])) if len(rows) > 1 else None)


def _rows_in_data(board: Any) -> list[list[int]]:
    try:
        items = list(board)
    except TypeError:
        raise InputError(f"a board is text or a list of tiles, not {brief(board)}") from None
    nested = bool(items) and all(hasattr(item, "__len__") for item in items)
    return [
        [whole_number(tile, "a tile") for tile in row] for row in (items if nested else [items])
    ]
