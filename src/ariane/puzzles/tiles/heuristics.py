"""The classic heuristics for sliding tiles. Each is made for one goal."""

from bisect import bisect_left
from collections.abc import Callable
from operator import getitem
from typing import TypeAlias

from ariane.puzzles.tiles.boards import Cells, Shape

Heuristic: TypeAlias = Callable[[Cells], int]


def misplaced(goal: Cells, shape: Shape) -> Heuristic:
    return lambda board: sum(0 != tile != wanted for tile, wanted in zip(board, goal, strict=True))


def manhattan(goal: Cells, shape: Shape) -> Heuristic:
    homes = [divmod(goal.index(tile), shape[1]) for tile in range(1, len(goal))]
    distances = [
        [0, *(abs(row - r) + abs(column - c) for r, c in homes)]
        for row in range(shape[0])
        for column in range(shape[1])
    ]
    return lambda board: sum(map(getitem, distances, board))


def conflicts(goal: Cells, shape: Shape) -> Heuristic:
    """Manhattan distance, plus 2 for each tile that must leave its own line to let others by."""
    rows, columns = shape
    lines = [slice(row * columns, (row + 1) * columns) for row in range(rows)]
    lines += [slice(column, None, columns) for column in range(columns)]
    ranks = [{tile: rank for rank, tile in enumerate(goal[line]) if tile} for line in lines]
    distance = manhattan(goal, shape)

    def estimate(board: Cells) -> int:
        leaving = 0
        for line, rank in zip(lines, ranks, strict=True):
            staying: list[int] = []  # as long as the longest increasing subsequence
            for tile in board[line]:
                if tile in rank:
                    at = bisect_left(staying, rank[tile])
                    leaving += at < len(staying)
                    staying[at : at + 1] = [rank[tile]]
        return distance(board) + 2 * leaving

    return estimate


def sequence(goal: Cells, shape: Shape) -> Heuristic:
    """Nilsson's score, which overestimates.

    To the Manhattan distance it adds 6 for each tile of the border that is not followed clockwise
    by what follows it in the goal, and 3 for each inner cell with a tile that does not belong.
    """
    rows, columns = shape
    last = rows * columns - 1
    clockwise = (
        *range(columns),
        *range(columns - 1, last + 1, columns),
        *range(last, last - columns, -1),
        *range(last - columns + 1, -1, -columns),
    )
    ring = list(dict.fromkeys(clockwise))
    pairs = list(zip(ring, ring[1:] + ring[:1], strict=True))
    inner = set(range(len(goal))).difference(ring)
    follower = {goal[a]: goal[b] for a, b in pairs}
    distance = manhattan(goal, shape)

    def estimate(board: Cells) -> int:
        breaks = sum(follower.get(board[a]) != board[b] for a, b in pairs if board[a])
        strays = sum(0 != board[cell] != goal[cell] for cell in inner)
        return distance(board) + 6 * breaks + 3 * strays

    return estimate


BY_NAME = {make.__name__: make for make in (manhattan, misplaced, conflicts, sequence)}
HEURISTICS = tuple(BY_NAME)
"""What `heuristic=` takes."""
