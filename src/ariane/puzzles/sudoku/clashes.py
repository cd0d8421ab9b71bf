"""Finds, on the grid of a failed node, the cells that show why it failed."""

from collections import Counter
from collections.abc import Sequence

from ariane.puzzles.common.clashes import Square, overcrowded
from ariane.puzzles.sudoku.geometry import Layout, layout_of
from ariane.view import Board

Options = Sequence[Sequence[str]]


def grid_clashes(board: Board) -> list[Square]:
    assert board.box
    layout = layout_of(board.box)
    options = [(cell.text,) if cell.text else cell.notes for row in board.rows for cell in row]
    cells = _emptied(layout, options) or _lost_or_repeated(layout, options)
    if not cells:
        crowds = (overcrowded({cell: options[cell] for cell in unit}) for unit in layout.units)
        cells = min(filter(None, crowds), key=len, default=[])
    return [divmod(cell, layout.size) for cell in cells]


def _emptied(layout: Layout, options: Options) -> list[int]:
    """The cells that have no value left."""
    empty = [cell for cell, values in enumerate(options) if not values]
    if any(len(values) > 1 for values in options):
        return empty
    # A search that keeps no candidates shows none in any of the cells that it has yet to fill.
    seen = ({value for peer in layout.peers[cell] for value in options[peer]} for cell in empty)
    return [
        cell for cell, values in zip(empty, seen, strict=True) if len(values) == layout.size
    ] or empty


def _lost_or_repeated(layout: Layout, options: Options) -> list[int]:
    """The cells that repeat a value in a unit, and the units where a value has no place."""
    repeated, lacking = [], []
    for unit in layout.units:
        written = Counter(options[cell][0] for cell in unit if len(options[cell]) == 1)
        repeated += [c for c in unit if len(options[c]) == 1 and written[options[c][0]] > 1]
        if len({value for cell in unit for value in options[cell]}) < layout.size:
            lacking += unit
    return repeated + lacking
