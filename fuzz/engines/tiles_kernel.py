"""Pattern databases and IDA*, for any shape and goal, beside A* with Manhattan distances."""

from itertools import pairwise

from ariane._core import tiles
from ariane.base.budget import Budget
from ariane.puzzles.tiles import Tiles

CASES = 40
SHAPES = [(1, 2), (1, 32), (32, 1), (2, 2), (2, 3), (3, 3), (4, 4), (2, 9), (5, 5), (2, 16), (8, 4)]


def make(chance):
    shape = chance.choice(SHAPES)
    goal = chance.sample(range(shape[0] * shape[1]), shape[0] * shape[1])
    puzzle, board = Tiles(goal, goal, shape=shape, heuristic="manhattan"), tuple(goal)
    for _ in range(chance.randrange(30)):
        board, _ = chance.choice(list(puzzle.successors(board)))
    return [[shape, board, goal, [chance.randint(1, 3 if len(goal) < 10 else 2) for _ in "ab"]]]


def patterns(shape, goal, view, length, budget):
    numbers = [tile for tile in goal if tile]
    for first in range(0, len(numbers), length):
        group = numbers[first : first + length]
        homes = list(map(goal.index, group))
        table = tiles.build_table(*shape, homes, goal.index(0), budget, lambda done: None)
        yield view, table, group, list(range(len(goal)))


def check(steps):
    for shape, board, goal, lengths in steps:
        with Budget() as budget:
            views = [patterns(shape, goal, *view, budget) for view in enumerate(lengths)]
            blanks, *_ = tiles.solve(*shape, board, [*views[0], *views[1]], budget)
        puzzle = Tiles(board, goal, shape=tuple(shape), heuristic="manhattan")
        assert len(blanks) == puzzle.solve(method="astar").cost
        for blank, tile in pairwise([board.index(0), *blanks]):
            board[blank], board[tile] = board[tile], 0
        assert board == goal
