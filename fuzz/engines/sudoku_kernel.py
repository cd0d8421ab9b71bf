"""The Sudoku solvers and the maker, for boxes of every shape, with clues that may clash."""

from ariane._core import sudoku
from ariane.base.budget import Budget
from ariane.puzzles.sudoku import Grid, count
from fuzz.kernels import both_ways

CASES = 50
BOXES = [*[(3, 3)] * 8, (2, 2), (2, 3), (3, 2), (2, 4), (4, 4), (5, 6)]
RARE_BOXES = [(8, 8), (2, 32), (7, 9)]
WANTED = 5


def make(chance):
    height, width = chance.choice(RARE_BOXES if chance.random() < 0.03 else BOXES)
    size, share = height * width, chance.choice([0, 0.3, 0.45, 0.6, 1])
    cells = [
        ((row % height * width + row // height + column) % size + 1) * (chance.random() < share)
        for row in range(size)
        for column in range(size)
    ]
    if chance.random() < 0.3:
        cells[chance.randrange(len(cells))] = chance.randint(1, size)
    return [[height, width, cells, chance.choice([1, 7, 1000]), chance.getrandbits(64)]]


def search(box, cells, patience):
    """Some solutions, whether they are all that were wanted, and the nodes."""
    found, solver = [], sudoku.Search(box, cells)
    with Budget(node_limit=1000) as budget:
        while len(found) < WANTED and not solver.exhausted and budget.nodes_left():
            if solver.advance(budget, 1, patience):
                found.append(solver.solution())
    return found, solver.exhausted or len(found) == WANTED, budget.stats.nodes


def made(box, seed):
    with Budget(node_limit=2000) as budget:
        twins = range((box[0] * box[1]) ** 2)[::-1]
        return sudoku.make(box, seed, list(twins), seed % 30, budget)


def check(steps):
    for height, width, cells, patience, seed in steps:
        box = height, width
        puzzle = Grid(cells, box=box)
        found, complete, _ = both_ways(search, box, puzzle.cells, patience)
        assert len(set(found)) == len(found)
        assert all(Grid(solution, box=box).solves(puzzle) for solution in found)
        if complete and puzzle.size <= 9:
            expected = 0 if puzzle.clash() else count(puzzle, method="propagate", limit=WANTED)
            assert len(found) == expected
        if puzzle.size <= 9 and (pair := both_ways(made, box, seed)):
            with Budget() as budget:
                assert sudoku.solve_each(box, pair[0], 2, budget) == (b"\1", pair[1])
