"""Boards, their shapes, and which of them can reach each other."""

import math
from typing import Any, NamedTuple, TypeAlias

from ariane.base import InputError, brief, whole_number

Cells: TypeAlias = tuple[int, ...]
Shape: TypeAlias = tuple[int, int]


class Layout(NamedTuple):
    """The tiles in row order, 0 for the blank, and (rows, columns) if the writing shows it."""

    cells: Cells
    shape: Shape | None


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
