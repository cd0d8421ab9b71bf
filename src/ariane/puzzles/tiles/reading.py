"""Boards as people write them: on a line, as a grid, or in a spreadsheet."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, TypeVar

from ariane.base import InputError, brief, whole_number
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
from ariane.base.grids import BLANKS, are_labels, cropped, grid_rows, is_blank, is_rule
from ariane.base.numerals import integer_in
from ariane.base.text import MB, Line, Sizes, Source, TextFile
from ariane.puzzles.tiles.boards import Layout

S = TypeVar("S")
T = TypeVar("T")

MOST_CELLS = 900
SIZES = Sizes(megabytes=64, lines=2_000_000, line_bytes=MB)

_MOST_RUN_TOGETHER = 10  # as in 283/164/7_5, where each tile is one digit
_TITLES = {"board", "puzzle", "tiles", "start", "state"}
_SIZE = re.compile(r"([1-9]\d?)(?: ?[ xX×] ?([1-9]\d?))?")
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
    """A first column that counts is labels if it has a header, or if the boards need it gone."""
    written, separator = grid_rows(file, lines)
    rows = _without_sizes([row for row in written if any(row.cells) and not is_rule(row.cells)])
    labelled, fault = [], None
    if beside := _beside_labels(rows) if rows else []:
        try:
            labelled = list(_boards(file, _filled(beside), ""))
        except InputError as error:  # believed if it has a header, or gets past the first rows
            fault = error if beside[0].line > rows[0].line or error.line != rows[0].line else None
    if labelled and len(beside) < len(rows):
        return labelled
    try:
        boards = list(_boards(file, _filled(rows), separator))
    except InputError as error:
        if not labelled:
            raise fault or error from None
        return labelled
    if labelled and separator and are_labels(top := _filled(rows)[0].cells) and top[2:]:
        raise file.error(
            "the first row or the first column may be labels; delete them", rows[0].line
        )
    return boards


def _beside_labels(rows: list[Row]) -> list[Row]:
    """The rows without a first column that counts, once or for each board, nor labels on top."""
    left = min(next(at for at, cell in enumerate(row.cells) if cell) for row in rows)
    top, body = rows[0].cells, rows
    has_no_corner = len(top) < len(rows[-1].cells)
    if has_no_corner or top[left].upper() not in ("0", "1", "A"):
        is_header = are_labels(list(filter(None, top[left + (not has_no_corner) :])))
        body = [row for row in rows if row.cells != top or not is_header]
    side = [row.pick([left])[0] for row in body]
    starts = [at for at, label in enumerate(side) if label == side[0]]
    counts = all(are_labels(side[start:end]) for start, end in pairwise([*starts, len(side)]))
    beside = [Row(line, cells[left + 1 :]) for line, cells in body]
    is_alone = len(rows) == 2 and side in (["0"], ["1"], ["A"])
    return beside if (counts or is_alone) and all(any(row.cells) for row in beside) else []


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
        if not (match := _SIZE.fullmatch(text)):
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
    return inner if any(map(is_blank, words)) else rows


def _boards(file: TextFile, rows: Sequence[Row], separator: str) -> Iterator[Layout]:
    at = 0
    while at < len(rows):
        at += _is_header(file, rows, at, separator)
        board, at = _board_at(file, rows, at)
        yield board


def _is_header(file: TextFile, rows: Sequence[Row], at: int, separator: str) -> bool:
    """A row that counts is labels if the board below it is whole without it."""
    line, cells = rows[at]
    if not (are_labels(cells) and at + 1 < len(rows) and len(rows[at + 1].cells) == len(cells)):
        return False
    try:
        below, end = _board_at(file, rows, at + 1)
    except InputError:
        return cells[0].isalpha()
    try:
        board, own_end = _board_at(file, rows, at)
    except InputError:
        return True
    if board.shape:  # then the rows below it either start another board, or are left over
        if end <= own_end or _is_below_gap(rows, own_end):
            return False
        return end == len(rows) or _is_below_gap(rows, end) or rows[end].cells == cells
    if below.shape and (separator or not _is_below_gap(rows, at + 1)):
        return True
    if below.shape or (separator and at == 0):
        raise file.error(
            "this may be a header or a board; delete it, or write _ for its blank", line
        )
    return False


def _board_at(file: TextFile, rows: Sequence[Row], start: int) -> tuple[Layout, int]:
    """A board ends before a row that repeats a tile, or at a gap once it has all its tiles."""
    board: list[list[int]] = []
    seen: set[int] = set()
    for at in range(start, len(rows)):
        cells = rows[at].cells
        is_whole = len(seen) == max(seen, default=0) + 1
        if is_whole and (_is_below_gap(rows, at) or cells[0] == "A"):
            break
        tiles = _at(file, rows[at].line, _tiles, cells)
        if not seen.isdisjoint(tiles) or len(seen) > MOST_CELLS:
            break
        board.append(tiles)
        seen.update(tiles)
    return _at(file, rows[start].line, _layout, board), start + len(board)


def _is_below_gap(rows: Sequence[Row], at: int) -> bool:
    return rows[at].line > rows[at - 1].line + 1


def _tiles(cells: list[str]) -> list[int]:
    if len(cells) > 1 and all(map(str.isdecimal, cells)) and max(map(len, cells)) < 5:  # most rows
        return list(map(int, cells))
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
