"""Boards as people write them, and which of them can reach each other."""

import math
import re
from collections import Counter
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

from ariane.base import InputError
from ariane.base.arguments import whole_number
from ariane.base.text import Source, TextFile
from ariane.view.reporting import brief

Cells: TypeAlias = tuple[int, ...]
Shape: TypeAlias = tuple[int, int]

MOST_CELLS = 900

_WORD = re.compile(r"""[^\s,;|()\[\]"']+""")
_ROW_END = re.compile(r"[/\n]|[\])]\s*,?\s*[\[(]")
_BLANKS = {"_", ".", "-", "x", "X", "*"}


class Layout(NamedTuple):
    """The tiles in row order, 0 for the blank, and (rows, columns) if the writing shows it."""

    cells: Cells
    shape: Shape | None


def parse_board(board: Any) -> Layout:
    """A board from text, a flat sequence or rows. Raises `InputError` unless it holds 0 to n - 1.

    >>> parse_board("283/164/7_5")
    Layout(cells=(2, 8, 3, 1, 6, 4, 7, 0, 5), shape=(3, 3))
    """
    if isinstance(board, Layout):
        return board
    rows = _rows_in_text(board) if isinstance(board, str) else _rows_in_data(board)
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


def read_boards(source: Source) -> list[Layout]:
    """The boards in a file: one to a line, or drawn as grids. Lines starting with # are skipped."""
    file = TextFile(source)
    boards = []
    lines = ((number, text.partition("#")[0]) for number, text in file.lines())
    for filled, group in groupby(lines, key=lambda line: bool(_WORD.search(line[1]))):
        pending = list(group) if filled else []
        at = 0
        while at < len(pending):
            height = _height(pending, at)
            try:
                boards.append(parse_board("\n".join(text for _, text in pending[at : at + height])))
            except InputError as error:
                raise file.error(error.cause, pending[at][0]) from None
            at += height
    if not boards:
        raise file.error("there is no board in it")
    return boards


def shape_of(board: Layout, goal: Layout | None, shape: Any) -> Shape:
    size = len(board.cells)
    if goal and len(goal.cells) != size:
        raise InputError(f"the board has {size} cells, but the goal has {len(goal.cells)}")
    if shape is not None:
        if not isinstance(shape, tuple | list) or len(shape) != 2:
            raise InputError(f"the shape must be (rows, columns), not {brief(shape)}")
        shape = tuple(whole_number(side, "a side of the board", least=1) for side in shape)
    shapes = {known for known in (shape, board.shape, goal and goal.shape) if known}
    if len(shapes) > 1:
        raise InputError(f"the shapes disagree: {' and '.join(f'{r}x{c}' for r, c in shapes)}")
    rows, columns = shapes.pop() if shapes else (math.isqrt(size),) * 2
    if rows * columns != size:
        figure = f"a board of {rows}x{columns}" if shape else "a square; give the shape"
        raise InputError(f"{size} cells do not make {figure}")
    return rows, columns


def why_unsolvable(start: Cells, goal: Cells, shape: Shape) -> str | None:
    """A move swaps two cells and takes the blank one step, so these two parities stay tied."""
    if 1 in shape:
        in_order = [tile for tile in start if tile] == [tile for tile in goal if tile]
        return None if in_order else "in a single line, tiles cannot pass each other"
    homes = {tile: cell for cell, tile in enumerate(goal)}
    places = [homes[tile] for tile in start]
    swaps = 0
    for cell in range(len(places)):
        while (home := places[cell]) != cell:
            places[cell], places[home] = places[home], home
            swaps += 1
    steps = sum(divmod(start.index(0), shape[1])) + sum(divmod(homes[0], shape[1]))
    if (swaps + steps) % 2:
        return "the board and the goal differ in parity; swapping any two tiles would mend that"
    return None


def _height(lines: list[tuple[int, str]], first: int) -> int:
    """How many lines the next board takes: up to one that repeats a tile."""
    seen: set[int] = set()
    height = 0
    for at in range(first, min(len(lines), first + MOST_CELLS)):
        try:
            tiles = {tile for row in _rows_in_text(lines[at][1]) for tile in row}
        except InputError:
            return height or 1
        if not seen.isdisjoint(tiles):
            break
        seen |= tiles
        height += 1
    return height


def _rows_in_text(text: str) -> list[list[int]]:
    rows = [words for part in _ROW_END.split(text) if (words := _WORD.findall(part))]
    if all(len(words) == 1 for words in rows) and sum(len(words[0]) for words in rows) <= 10:
        rows = [list(words[0]) for words in rows]  # 283/164/7_5
    for word in (word for words in rows for word in words):
        if word not in _BLANKS and not re.fullmatch("[0-9]{1,9}", word):
            raise InputError(f"{brief(word)!r} is not a tile: write numbers, and 0 for the blank")
    return [[0 if word in _BLANKS else int(word) for word in words] for words in rows]


def _rows_in_data(board: Any) -> list[list[int]]:
    try:
        items = list(board)
    except TypeError:
        raise InputError(f"a board is text or a list of tiles, not {brief(board)}") from None
    nested = bool(items) and all(hasattr(item, "__len__") for item in items)
    return [
        [whole_number(tile, "a tile") for tile in row] for row in (items if nested else [items])
    ]
