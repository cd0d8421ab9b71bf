"""One solution, all of them or their number, by any method."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Any, Unpack

from ariane._core import sudoku as kernel
from ariane.base import Budget, Count, Limits, Result, Solutions, one_of, whole_number
from ariane.base.solutions import first_of
from ariane.puzzles.common.strategy import Query, Strategy, choose, count_by, list_by
from ariane.puzzles.sudoku import alternating, encodings, textbook
from ariane.puzzles.sudoku.grid import ENDLESS, Grid, count_by_kernel
from ariane.puzzles.sudoku.reading import GridLike, as_puzzle
from ariane.puzzles.sudoku.textbook import Search

_LARGEST_FOR_KERNEL_ALONE = 16


def _by_kernel(puzzle: Grid, budget: Budget) -> Search:
    search = kernel.Search(puzzle.box, puzzle.cells)
    while search.advance(budget, 1, ENDLESS):
        yield Grid._of(puzzle.box, search.solution())
    if not search.exhausted:
        raise budget.stopped()


def _listing(name: str, search: Callable[[Grid, Budget], Search], **more: Any) -> Strategy:
    return Strategy(name, list=lambda puzzle, query: search(puzzle, query.budget), **more)


def _is_small(puzzle: Grid, query: Query) -> bool:
    return puzzle.size <= _LARGEST_FOR_KERNEL_ALONE


STRATEGIES = (
    _listing(
        "kernel",
        _by_kernel,
        when=_is_small,
        count=lambda puzzle, query: count_by_kernel(puzzle, query.limit, query.budget),
    ),
    _listing("the kernel and SAT in turn", alternating.search),
    _listing("propagate", textbook.propagate, trace=True),
    _listing("backtrack", textbook.backtrack, trace=True),
    _listing("colouring", encodings.by_colouring, trace=True),
    _listing("sat", encodings.by_sat, trace=True),
)
METHODS = ("auto", "backtrack", "propagate", "colouring", "kernel", "sat")
"""What `method=` takes."""
KERNEL_METHODS = ("auto", "kernel")
"""They run in native code, so threads can run them side by side."""
_ENGINES = {"colouring": ("ariane.cp", "ariane.puzzles.colouring"), "sat": ("ariane.sat",)}


def strategy_for(puzzle: Grid, query: Query) -> Strategy:
    """The kernel cannot be traced, so with a trace "auto" stands in for it."""
    if one_of(query.method, "method", METHODS) == "kernel" and query.budget.trace is not None:
        query = replace(query, method="auto")
    for engine in _ENGINES.get(query.method, ()):  # now, so that the search's clock excludes it
        import_module(engine)
    return choose(STRATEGIES, puzzle, query)


def search_of(puzzle: Grid, method: str, budget: Budget) -> Search:
    query = Query("list", budget, method)
    return list_by(strategy_for(puzzle, query), puzzle, query)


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
    limit = None if limit is None else whole_number(limit, "limit")
    strategy = strategy_for(puzzle, query := Query("count", budget, method, limit=limit))
    with budget:
        return Count(0 if limit == 0 else count_by(strategy, puzzle, query), budget.stats)


def is_unique(grid: GridLike, *, method: str = "auto", **limits: Unpack[Limits]) -> bool:
    """Whether there is exactly one solution. Raises as `count` does.

    >>> is_unique("1..4..1..3..4..3"), is_unique(Grid.empty(3))
    (True, False)
    """
    return count(grid, method=method, limit=2, **limits) == 1
