"""Finds, on the board of a failed node, the squares that show why it failed."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import TypeVar

from ariane.view import Board, Cell

K = TypeVar("K", bound=Hashable)
Square = tuple[int, int]


def overcrowded(options: Mapping[K, Collection[Hashable]]) -> list[K]:
    """Keys that must differ, but have too few values between them; none if all can be served."""
    holders: dict[Hashable, K] = {}
    held: dict[K, Hashable] = {}
    for start in sorted(options, key=lambda key: len(options[key])):
        reached, wanted_by = [start], {}
        free = None
        for key in reached:
            for value in options[key]:
                if value not in wanted_by:
                    wanted_by[value] = key
                    if value in holders:
                        reached.append(holders[value])
                    else:
                        free = value
            if free is not None:
                break
        if free is None:
            return reached
        while free is not None:  # each key on the way takes the value that it reached
            key = holders[free] = wanted_by[free]
            free, held[key] = held.get(key), free
    return []


def chess_clashes(board: Board, by_row: bool) -> list[Square]:
    """A column without a safe square, or else the pieces and candidates that are too crowded."""
    if by_row:
        return [(row, column) for column, row in _clashes(board.rows)]
    return _clashes(list(zip(*board.rows, strict=True)))


def _clashes(columns: Sequence[Sequence[Cell]]) -> list[Square]:
    pieces = {x: y for x, cells in enumerate(columns) for y, cell in enumerate(cells) if cell.text}
    options = {
        x: [pieces[x]] if x in pieces else [y for y, cell in enumerate(cells) if not cell.role]
        for x, cells in enumerate(columns)
    }
    are_rooks = any(columns[x][y].text == "R" for x, y in pieces.items())
    slopes = (0,) if are_rooks else (0, 1, -1)
    attacked = {(slope, y + slope * x) for x, y in pieces.items() for slope in slopes}

    def is_safe(x: int, y: int) -> bool:
        return x in pieces or not any((slope, y + slope * x) in attacked for slope in slopes)

    # A search that keeps no candidates has ruled nothing out.
    is_plain = not any(cell.role == "excluded" for cells in columns for cell in cells)
    for x, rows in options.items():
        if not rows or (is_plain and not any(is_safe(x, y) for y in rows)):
            return [(y, x) for y in range(len(columns))]
    crowds = (
        overcrowded({x: [y + slope * x for y in rows] for x, rows in options.items()})
        for slope in slopes
    )
    return [(y, x) for x in min(filter(None, crowds), key=len, default=[]) for y in options[x]]
