"""The rules of the queens puzzle. A board lists the row of each column's queen, or -1."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from ariane.base import whole_number
from ariane.puzzles.common.chessboard import EMPTY, placed

LARGEST_GRAPH = 100


def can_place(board: Sequence[int], column: int, row: int) -> bool:
    """Whether no queen of another column attacks this square.

    >>> can_place([1, 3, -1, -1], 2, 0), can_place([1, 3, -1, -1], 2, 2)
    (True, False)
    """
    _check_square(len(board), column, row)
    return is_safe(board, column, row)


def is_safe(board: Sequence[int], column: int, row: int) -> bool:
    for other, queen in enumerate(board):
        if queen != EMPTY and other != column and abs(queen - row) in (0, abs(other - column)):
            return False
    return True


def purge(candidates: Sequence[Sequence[int]], column: int, row: int) -> list[list[int]]:
    """Place a queen, and take the rows that it attacks out of the later columns' candidates.

    The argument is left as it was.

    >>> purge([[2], [0], [1, 3], [0, 1, 3]], 1, 0)
    [[2], [0], [3], [1, 3]]
    """
    _check_square(len(candidates), column, row)
    return [list(rows) for rows in candidates[:column]] + [[row]] + later(candidates, column, row)


def later(candidates: Sequence[Sequence[int]], column: int, row: int) -> list[list[int]]:
    """What a queen leaves to the columns on its right."""
    return [
        [other for other in rows if other != row and abs(other - row) != distance]
        for distance, rows in enumerate(candidates[column + 1 :], 1)
    ]


def open_rows(given: Sequence[int]) -> list[list[int]]:
    """The candidates of each column, once the given queens have been placed."""
    queens = placed(given)
    rows = [row for row in range(len(given)) if row not in given]
    sums, differences = {r + c for c, r in queens}, {r - c for c, r in queens}
    return [
        [queen]
        if queen != EMPTY
        else [row for row in rows if row + column not in sums and row - column not in differences]
        for column, queen in enumerate(given)
    ]


def _check_square(n: int, column: int, row: int) -> None:
    whole_number(column, "column", 0, n - 1)
    whole_number(row, "row", 0, n - 1)


def lines_through(square: tuple[int, int]) -> Iterator[tuple[int, int]]:
    """Its column, its row and its two diagonals, each as a direction and a number."""
    column, row = square
    return enumerate((column, row, row - column, row + column))


def attack_graph(n: int) -> dict[tuple[int, int], list[tuple[int, int]]]:
    """Each square, as (column, row), with the squares that a queen on it attacks.

    The solutions are this graph's independent sets of size n.

    >>> sum(map(len, attack_graph(8).values())) // 2
    728
    """
    n = whole_number(n, "the size of an attack graph", 1, LARGEST_GRAPH)
    squares = list(product(range(n), range(n)))
    on_line = defaultdict(list)
    for square in squares:
        for line in lines_through(square):
            on_line[line].append(square)
    return {
        square: sorted(s for line in lines_through(square) for s in on_line[line] if s != square)
        for square in squares
    }
