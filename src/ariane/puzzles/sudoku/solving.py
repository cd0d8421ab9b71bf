"""One solution, all of them or their number, by any method."""

from collections.abc import Callable
from importlib import import_module
from typing import Unpack

from ariane._core import sudoku as kernel
from ariane.base import Count, Result, Solutions
from ariane.base.arguments import one_of, whole_number
from ariane.base.budget import Budget, Limits
from ariane.base.solutions import count_of, first_of
from ariane.puzzles.sudoku import alternating, encodings, textbook
from ariane.puzzles.sudoku.grid import Grid
from ariane.puzzles.sudoku.reading import GridLike, as_puzzle
from ariane.puzzles.sudoku.textbook import Search

ENDLESS = (1 << 64) - 1

_LARGEST_FOR_KERNEL_ALONE = 16


def _by_kernel(puzzle: Grid, budget: Budget) -> Search:
    search = kernel.Search(puzzle.box, puzzle.cells)
    while search.advance(budget, 1, ENDLESS):
        yield Grid._of(puzzle.box, search.solution())
    if not search.exhausted:
        raise budget.stopped()


_SEARCHES: dict[str, Callable[[Grid, Budget], Search]] = {
    "auto": alternating.by_turns,
    "backtrack": textbook.backtrack,
    "propagate": textbook.propagate,
    "colouring": encodings.by_colouring,
    "kernel": _by_kernel,
    "sat": encodings.by_sat,
}
METHODS = tuple(_SEARCHES)
"""What `method=` takes."""
KERNEL_METHODS = ("auto", "kernel")
"""They run natively: threads can share them out, and a trace cannot watch them."""
_ENGINES = {"colouring": ("ariane.cp", "ariane.puzzles.colouring"), "sat": ("ariane.sat",)}


def chosen_method(method: str, size: int, budget: Budget) -> str:
    """The kernels cannot be watched, so with a trace "propagate" stands in for them."""
    if one_of(method, "method", METHODS) in KERNEL_METHODS and budget.trace is not None:
        return "propagate"
    return "kernel" if method == "auto" and size <= _LARGEST_FOR_KERNEL_ALONE else method


def search_of(puzzle: Grid, method: str, budget: Budget) -> Search:
    method = chosen_method(method, puzzle.size, budget)
    for engine in _ENGINES.get(method, ()):  # loaded when needed, yet before the clock starts
        import_module(engine)
    return _SEARCHES[method](puzzle, budget)


def solutions(
    grid: GridLike, *, method: str = "auto", limit: int | None = None, **limits: Unpack[Limits]
) -> Solutions[Grid]:
    """Every solution, lazily and once each. `grid` is a `Grid`, rows of numbers, or text.

    Raises `InputError` for a malformed grid, and for clues that clash, naming their two cells.

    >>> [grid.line() for grid in solutions("1234341223......", method="backtrack")]
    ['1234341223414123']
    """
    budget = Budget(**limits)
    return Solutions(search_of(as_puzzle(grid), method, budget), budget, limit)


def solve(grid: GridLike, *, method: str = "auto", **limits: Unpack[Limits]) -> Result[Grid]:
    """One solution, or the proof that there is none. Raises as `solutions` does.

    >>> solve("1..4..1..3..4..3").solution.rows
    [[1, 2, 3, 4], [3, 4, 1, 2], [2, 3, 4, 1], [4, 1, 2, 3]]
    """
    return first_of(solutions(grid, method=method, **limits))


def count(
    grid: GridLike, *, method: str = "auto", limit: int | None = None, **limits: Unpack[Limits]
) -> Count:
    """The number of solutions, up to `limit`. Raises as `solutions` does, and `Stopped`.

    >>> int(count(Grid.empty(2)))
    288
    """
    return count_under(as_puzzle(grid), method, limit, Budget(**limits))


def count_under(puzzle: Grid, method: str, limit: int | None, budget: Budget) -> Count:
    if chosen_method(method, puzzle.size, budget) != "kernel":
        return count_of(Solutions(search_of(puzzle, method, budget), budget, limit))
    wanted = ENDLESS if limit is None else min(whole_number(limit, "limit"), ENDLESS)
    with budget:
        search = kernel.Search(puzzle.box, puzzle.cells)
        found = search.advance(budget, wanted, ENDLESS)
    if found < wanted and not search.exhausted:
        raise budget.stopped(found)
    return Count(found, budget.stats)


def is_unique(grid: GridLike, *, method: str = "auto", **limits: Unpack[Limits]) -> bool:
    """Whether there is exactly one solution. Raises as `count` does.

    >>> is_unique("1..4..1..3..4..3"), is_unique(Grid.empty(3))
    (True, False)
    """
    return count(grid, method=method, limit=2, **limits) == 1
