"""A node of a search as a grid with its candidates, and the cells that show why it failed."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from ariane.graphs.matching import smallest_hall_violator
from ariane.puzzles.sudoku.candidates import values_in
from ariane.puzzles.sudoku.geometry import Layout, layout_of
from ariane.puzzles.sudoku.grid import Grid
from ariane.view.figures import Board, shared_cell

Options = Sequence[Sequence[str]]


def drawer(puzzle: Grid) -> Callable[[tuple[Any, ...]], Board]:
    """Draws the states that hold every cell's mask, then the last arguments of `pencilled`."""
    return lambda state: pencilled(puzzle, list(map(values_in, state[0])), *state[1:])


def pencilled(
    puzzle: Grid,
    candidates: Sequence[Sequence[int]],
    focus: int | None = None,
    written: bytes = b"",
) -> Board:
    """A puzzle in progress: a cell shows its one value, or its candidates as notes.

    With `written`, a last candidate stays a note until it has been written in.
    """
    roles = ["given" if clue else "" for clue in puzzle.cells]
    if focus is not None:
        roles[focus] = roles[focus] or "focus"
    filled = written or [len(values) == 1 for values in candidates]
    cells = [
        shared_cell(str(values[0]), role) if is_filled else shared_cell("", role, tuple(values))
        for values, role, is_filled in zip(candidates, roles, filled, strict=True)
    ]
    rows = [cells[at : at + puzzle.size] for at in range(0, len(cells), puzzle.size)]
    return Board(rows, box=puzzle.box, clashes=_clashes)


def _clashes(board: Board) -> list[tuple[int, int]]:
    assert board.box
    layout = layout_of(board.box)
    options = [(cell.text,) if cell.text else cell.notes for row in board.rows for cell in row]
    cells = _emptied(layout, options) or _lost_or_repeated(layout, options)
    if not cells:
        cells = smallest_hall_violator({c: options[c] for c in unit} for unit in layout.units)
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
