"""Boards with one piece a column, as queens and rooks have: a row for each, or -1 if empty."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence, Sized
from typing import Any

import ariane as ar
from ariane.base import InputError
from ariane.base.arguments import whole_number
from ariane.base.budget import Budget
from ariane.base.phrases import Phrase
from ariane.puzzles.common.clashes import chess_clashes
from ariane.view import Board, Cell, Figure
from ariane.view.figures import shared_cell

EMPTY = -1
LARGEST_DRAWN = 64
_FREE, _RULED_OUT = Cell(), Cell(role="excluded")

Lines = Callable[[int, int], dict[str, int]]
"""The lines along which a piece on (column, row) attacks, by name."""


def partial_board(n: int, given: Iterable[int] | None, pieces: str, lines: Lines) -> list[int]:
    """`given` as a list of n rows, checked."""
    if given is None:
        return [EMPTY] * n
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(f"given must be a list of rows such as [2, 0, -1, -1], not {given!r}")
    board = [
        whole_number(row, f"the row given for column {column}", EMPTY, n - 1)
        for column, row in enumerate(given)
    ]
    if len(board) != n:
        raise InputError(
            f"the board has {n} columns but {len(board)} are given; write -1 for an empty column"
        )
    holders: dict[tuple[str, int], int] = {}
    for column, row in placed(board):
        for line in lines(column, row).items():
            if (other := holders.setdefault(line, column)) != column:
                raise InputError(
                    f"the given {pieces} in column {other}, row {board[other]} and in "
                    f"column {column}, row {row} attack each other along a {line[0]}"
                )
    return board


def placed(board: Sequence[int]) -> list[tuple[int, int]]:
    """The (column, row) of each piece."""
    return [(column, row) for column, row in enumerate(board) if row != EMPTY]


def least_image(board: list[int], given: Sequence[int], budget: Budget) -> list[int]:
    """Of a full board's images under the square's symmetries, the first that keeps `given`."""
    transposed = [EMPTY] * len(board)
    for column, row in budget.paced(enumerate(board)):
        transposed[row] = column
    least, pieces = board, placed(given)
    for rows in (board, transposed):
        flipped = [len(board) - 1 - row for row in budget.paced(rows)]
        for image in (rows, rows[::-1], flipped, flipped[::-1]):
            if image < least and all(image[column] == row for column, row in pieces):
                least = image
    return least


def keep_least_image(m: ar.Model, rows: Any, given: Sequence[int]) -> None:
    """Allow only the boards that are their own `least_image`."""
    n = len(given)
    columns = m.ints(n, range(n), name="column")
    m.add(ar.inverse(rows, columns))
    views = []
    for board in (list(rows), list(columns)):
        flipped = [n - 1 - row for row in board]
        views += [board, board[::-1], flipped, flipped[::-1]]
    for image in views[1:]:
        least = ar.lex_less(rows, image, strict=False)
        keeps_given = [image[column] == row for column, row in placed(given)]
        m.add(
            ar.implies(ar.all_of(keeps_given), least) if keeps_given else least,
            name=Phrase("symmetry"),
        )


def settled(domains: Sequence[int | Sequence[int]]) -> list[int | Sequence[int]]:
    """In a model, a column that has one row left holds its piece."""
    return [rows[0] if isinstance(rows, Sized) and len(rows) == 1 else rows for rows in domains]


def drawing(state: Sequence[int | Sequence[int]], piece: str, given: Sequence[int]) -> Figure:
    """Each column of `state` is its piece's row, -1, or the rows that it may still take."""
    n = len(state)
    if n > LARGEST_DRAWN:
        return " ".join(str(EMPTY if isinstance(rows, Sized) else rows) for rows in state)
    columns = []
    for column, rows in enumerate(state):
        if isinstance(rows, Sized):
            cells = [_RULED_OUT] * n
            for row in rows:
                cells[row] = _FREE
        else:
            cells = [_FREE] * n
            if 0 <= rows < n:
                cells[rows] = shared_cell(piece, "given" if given and given[column] == rows else "")
        columns.append(cells)
    return Board(list(map(list, zip(*columns, strict=True))), chequered=True, clashes=chess_clashes)
