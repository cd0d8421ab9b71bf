"""The counter of queens, on boards of every width with rows ruled out."""

from ariane._core import queens
from ariane.base.budget import Budget
from fuzz.kernels import both_ways

CASES = 100


def make(chance):
    size = chance.choice([*range(10), 16, 31, queens.LARGEST])
    choices = [1, 2, size, size, size] if size < 10 else [1, 2, 2, 3]
    steps = [*range(1, size, 2), *range(0, size, 2)]  # a solution, for most sizes
    rows = [
        sum(1 << row for row in {step, *chance.choices(range(size), k=chance.choice(choices) - 1)})
        for step in steps
    ]
    return [[rows, chance.choice([None, None, 0, 1, 9, 300])]]


def completions(rows):
    boards = [()]
    for column, mask in enumerate(rows):
        boards = [
            (*board, row)
            for row in range(len(rows))
            if mask >> row & 1
            for board in boards
            if all(abs(row - other) not in (0, column - at) for at, other in enumerate(board))
        ]
    return len(boards)


def count(rows, node_limit):
    with Budget(node_limit=node_limit) as budget:
        return queens.count(rows, 2**63, budget)


def check(steps):
    for rows, node_limit in steps:
        found, nodes, _, stopped = both_ways(count, rows, node_limit)
        assert nodes == node_limit if stopped else found == completions(rows)
