"""A person's way through a puzzle, and the level that follows from it."""

from collections.abc import Generator
from typing import Unpack

from ariane.base import Budget, InputError, Limits, Outcome, Solutions
from ariane.base.phrases import START
from ariane.puzzles.sudoku.drawing import drawer
from ariane.puzzles.sudoku.grid import Grid
from ariane.puzzles.sudoku.human.notes import Notes
from ariane.puzzles.sudoku.human.steps import Step, advance, take_steps
from ariane.puzzles.sudoku.reading import GridLike, as_puzzle
from ariane.puzzles.sudoku.solving import solutions
from ariane.view.reporting import Tree


class Improper(InputError):
    """A grid that is no puzzle. Its `verdict` is "none" or "multiple"."""

    verdict: str


def only_solution(puzzle: Grid, budget: Budget) -> Grid:
    budget.check()
    limits = budget.rest()
    found = list(solutions(puzzle, limit=2, timeout=limits["timeout"], cancel=limits["cancel"]))
    if len(found) != 1:
        error = Improper(f"the grid has {'several solutions' if found else 'no solution'}")
        error.verdict = "multiple" if found else "none"
        raise error
    return found[0]


def explain(
    grid: GridLike, *, limit: int | None = None, **limits: Unpack[Limits]
) -> Solutions[Step]:
    """The steps that solve a puzzle, lazily; each uses the easiest technique that makes progress.

    Every step but a "guess" follows from the rules and the steps before it. A node is a step.
    Raises `Improper` unless there is exactly one solution.

    >>> for step in list(explain("1..4..1..3..4..3"))[:2]:
    ...     print(step)
    Hidden single: in box 1, 3 can go only in r2c1.
    Hidden single: in box 1, 4 can go only in r2c2.
    """
    puzzle, budget = as_puzzle(grid), Budget(**limits)
    return Solutions(_traced_steps(puzzle, budget), budget, limit)


def _traced_steps(puzzle: Grid, budget: Budget) -> Generator[Step, None, None]:
    solution = only_solution(puzzle, budget)
    notes = Notes(puzzle, budget)
    tree = Tree.begin(budget.trace, "backtrack", "explain", drawer(puzzle))
    start = notes.domains(), None, puzzle.cells
    node = tree.add(None, START, start, counted=False) if tree else None
    for step in take_steps(notes, solution):
        if tree:
            state = notes.domains(), step.placed[0][0] if step.placed else None, bytes(notes.values)
            node = tree.add(node, step.technique, state, step=step.text, level=step.level)
            if notes.solved:
                tree.mark(node, Outcome.SOLUTION)
        yield step


def hint(grid: GridLike, **limits: Unpack[Limits]) -> Step | None:
    """The next step alone, or None if the grid is full. Raises as `explain` does, and `Stopped`.

    >>> hint("1..4..1..3..4..3").technique
    'hidden single'
    """
    with explain(grid, **limits) as steps:
        return next(steps, None)


def grade(grid: GridLike, **limits: Unpack[Limits]) -> str:
    """The level of the hardest step that `explain` needs, found much sooner than by its steps.

    Raises `Improper` unless there is exactly one solution, and `Stopped`.

    >>> grade("1..4..1..3..4..3")
    'easy'
    """
    puzzle = as_puzzle(grid)
    with Budget(**limits) as budget:
        only_solution(puzzle, budget)
        return advance(Notes(puzzle, budget))
