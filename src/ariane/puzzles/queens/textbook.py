"""The textbook's methods. All but the independent sets fill the columns from left to right.

`nodes` counts the queens placed, and `tests` the squares checked. `naive` checks a square against
the whole board, and `purging` checks each candidate that is left against the newest queen.
"""

from collections.abc import Iterator

from ariane.base import Budget, Outcome, Phrase
from ariane.graphs.independent import BitGraph, independent_sets
from ariane.puzzles.common.chessboard import EMPTY, ChessPuzzle
from ariane.puzzles.queens.board import is_safe, later, lines_through, open_rows
from ariane.view import Figure
from ariane.view.reporting import BranchTracer


def naive(puzzle: ChessPuzzle, method: str, budget: Budget) -> Iterator[list[int]]:
    """Check each square of a column against the queens on the board."""
    n, given, stats = puzzle.n, puzzle.given, budget.stats
    stats.tests = 0
    board = list(given)

    def safe_rows(column: int) -> Iterator[int]:
        for row in range(n) if given[column] == EMPTY else [given[column]]:
            stats.tests += 1
            budget.check()
            if is_safe(board, column, row):
                yield row

    tracer = BranchTracer(budget, "constraints", method, puzzle._drawing, list(board))
    stack = [safe_rows(0)]
    just_placed = False
    while stack:
        column = len(stack) - 1
        row = next(stack[-1], None)
        if row is None:
            if just_placed:
                stats.failures += 1
                tracer.end(column, Outcome.FAILURE, failed=_dead_end(puzzle, column))
            board[column], just_placed = given[column], False
            stack.pop()
            continue
        budget.visit()
        board[column], just_placed = row, column + 1 < n
        if tracer.listening:
            tracer.node(column + 1, f"q[{column}] = {row}", list(board))
        if just_placed:
            stack.append(safe_rows(column + 1))
        else:
            tracer.end(n, Outcome.SOLUTION)
            yield list(board)


def purging(puzzle: ChessPuzzle, method: str, budget: Budget) -> Iterator[list[int]]:
    """Keep each column's candidates. "wipe-out" gives up as soon as any column has none."""
    n, given, stats = puzzle.n, puzzle.given, budget.stats
    stats.tests = 0
    start = open_rows(given)

    def shown(candidates: list[list[int]], done: int) -> list[int | list[int]]:
        """A later column with one row left has no queen yet, unless it was given one."""
        return [
            rows[0] if rows and (column < done or given[column] != EMPTY) else rows
            for column, rows in enumerate(candidates)
        ]

    tracer = BranchTracer(budget, "constraints", method, puzzle._drawing, shown(start, 0))
    stack = [(start, iter(start[0]))]
    while stack:
        column = len(stack) - 1
        before, rows = stack[-1]
        row = next(rows, None)
        if row is None:
            stack.pop()
            continue
        budget.visit()
        stats.tests += sum(map(len, before[column + 1 :]))
        left = later(before, column, row)
        after = [*before[:column], [row], *left]
        if tracer.listening:
            state = shown(after, column + 1)
            tracer.node(
                column + 1, f"q[{column}] = {row}", state, narrowed=_narrowed(before, after)
            )
        if not left:
            tracer.end(n, Outcome.SOLUTION)
            yield [queen for (queen,) in after]
        elif all(left) if method == "wipe-out" else left[0]:
            stack.append((after, iter(left[0])))
        else:
            stats.failures += 1
            tracer.end(column + 1, Outcome.FAILURE, failed=_dead_end(puzzle, after.index([])))


def _dead_end(puzzle: ChessPuzzle, index: int) -> str:
    if puzzle.by_row:
        return Phrase("no safe column in row {}", index)
    return Phrase("no safe row in column {}", index)


def _narrowed(before: list[list[int]], after: list[list[int]]) -> dict[str, str]:
    return {
        f"q[{column}]": "{" + ", ".join(map(str, rows)) + "}"
        for column, rows in enumerate(after)
        if rows != before[column]
    }


def by_graph(puzzle: ChessPuzzle, method: str, budget: Budget) -> Iterator[list[int]]:
    """The independent sets of the graph that joins the squares of each column, row and diagonal."""
    squares = [(c, r) for c, rows in enumerate(open_rows(puzzle.given)) for r in rows]
    graph = BitGraph.sharing(squares, lines_through)

    def draw(state: tuple[int, int]) -> Figure:
        chosen, candidates = map(graph.named, state)
        columns: list[list[int]] = [[] for _ in range(puzzle.n)]
        for column, row in candidates:
            columns[column].append(row)
        queens = dict(chosen)
        return puzzle._drawing([queens.get(c, rows) for c, rows in enumerate(columns)])

    tracer = BranchTracer(budget, "backtrack", method, draw, (0, graph.everything))
    for chosen in independent_sets(graph, puzzle.n, budget, tracer):
        yield [row for _, row in graph.named(chosen)]


SEARCHES = {"naive": naive, "purge": purging, "wipe-out": purging, "independent-set": by_graph}
