"""The lines and the symmetries of a square grid."""

from collections.abc import Iterable
from typing import Any, TypeVar

from ariane.base import InputError
from ariane.base.arguments import whole_number
from ariane.base.phrases import Phrase

T = TypeVar("T")


def checked_square(square: Iterable[Iterable[T]]) -> list[list[T]]:
    try:
        rows = [list(row) for row in square]
    except TypeError:
        raise InputError(f"a square is a list of rows, not {square!r}") from None
    for number, row in enumerate(rows):
        if len(row) != len(rows):
            raise InputError(
                f"a square of {len(rows)} rows needs {len(rows)} cells in each, "
                f"but row {number} has {len(row)}"
            )
    return rows


def symmetries(square: Iterable[Iterable[T]]) -> list[list[list[T]]]:
    """The eight images of a square: its four turns, itself first, then their mirror images.

    >>> symmetries([[1, 2], [3, 4]])[1]
    [[3, 1], [4, 2]]
    """
    turns = [checked_square(square)]
    for _ in range(3):
        turns.append([list(row) for row in zip(*reversed(turns[-1]), strict=True)])
    return turns + [[row[::-1] for row in turn] for turn in turns]


def diagonal_sums(square: Iterable[Iterable[int]], offset: int = 0) -> tuple[int, int]:
    """The sums of the falling and the rising diagonal, moved `offset` columns to the right.

    An offset diagonal wraps round. In a pandiagonal square all of them have the magic sum.

    >>> square = [[2, 7, 6], [9, 5, 1], [4, 3, 8]]
    >>> diagonal_sums(square), diagonal_sums(square, 1)
    ((15, 15), (12, 6))
    """
    rows = checked_square(square)
    n, offset = len(rows), whole_number(offset, "offset", None)
    falling = sum(row[(i + offset) % n] for i, row in enumerate(rows))
    rising = sum(row[(n - 1 - i + offset) % n] for i, row in enumerate(rows))
    return falling, rising


def lines_of(square: list[list[Any]]) -> dict[str, list[Any]]:
    """The rows, the columns and the two diagonals, by name."""
    return {
        **{Phrase("row {}", i): row for i, row in enumerate(square)},
        **{Phrase("column {}", i): [row[i] for row in square] for i in range(len(square))},
        Phrase("the falling diagonal"): [row[i] for i, row in enumerate(square)],
        Phrase("the rising diagonal"): [row[-1 - i] for i, row in enumerate(square)],
    }
