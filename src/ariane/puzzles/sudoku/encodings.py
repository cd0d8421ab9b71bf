"""Sudoku handed to the general engines: as a graph to colour, and as clauses to satisfy."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from operator import itemgetter
from typing import Any

import ariane as ar
from ariane.base import Budget, Limits
from ariane.base.events import Relay
from ariane.base.solutions import charged_to
from ariane.puzzles.sudoku.candidates import candidate_masks, exact_cover
from ariane.puzzles.sudoku.drawing import pencilled
from ariane.puzzles.sudoku.geometry import layout_of
from ariane.puzzles.sudoku.grid import Grid
from ariane.puzzles.sudoku.textbook import Search

_LONGEST_PAIRWISE = 16
_RUNG = 8


class Encoding:
    """A variable for each candidate that the clues leave, numbered from 1.

    Exactly one is true for each empty cell, and for each value that a unit lacks.
    """

    def __init__(self, puzzle: Grid, budget: Budget) -> None:
        layout = layout_of(puzzle.box)
        self._puzzle = puzzle
        self._candidates, groups = exact_cover(layout, candidate_masks(puzzle), budget)
        self._variables = len(self._candidates)
        self.formula = ar.sat.Formula()
        # A group without a candidate must be written too: its empty clause is the refutation.
        unfilled = [(cell, 0) for cell in layout.cells if not puzzle.cells[cell]]
        for unit, cells in enumerate(layout.units):
            given = {puzzle.cells[cell] for cell in cells}
            unfilled += [(unit, value) for value in range(1, layout.size + 1) if value not in given]
        for group in unfilled:
            budget.check()
            self._exactly_one(groups[group])

    def _exactly_one(self, group: list[int]) -> None:
        """Pairs grow with the square, so a new variable stands for the rest of a long group."""
        while len(group) > _LONGEST_PAIRWISE:
            self._variables += 1
            self.formula.exactly_one([*group[:_RUNG], self._variables])
            group = [*group[_RUNG:], -self._variables]
        self.formula.exactly_one(group)

    def grid(self, assignment: Iterable[int]) -> Grid:
        cells = bytearray(self._puzzle.cells)
        for literal, (cell, value) in zip(assignment, self._candidates.values(), strict=False):
            if literal > 0:
                cells[cell] = value
        return Grid._of(self._puzzle.box, bytes(cells))

    def blocking_clause(self, solution: Grid) -> list[int]:
        """The clause that every other solution satisfies."""
        numbered = self._candidates.items()
        return [-variable for variable, (cell, value) in numbered if solution.cells[cell] == value]

    def domains(self, literals: Iterable[int]) -> list[list[int]]:
        """What a partial assignment leaves to each cell."""
        true = set(literals)
        domains = [[clue] if clue else [] for clue in self._puzzle.cells]
        for variable, (cell, value) in self._candidates.items():
            if -variable not in true:
                domains[cell].append(value)
        return domains


def _limits_left(
    puzzle: Grid, budget: Budget, domains: Callable[[Any], Sequence[Sequence[int]]]
) -> Limits:
    """For another engine's search. Its states are drawn as our grid, with their `domains`."""
    budget.check()
    limits = budget.rest()
    if budget.trace is not None:
        limits["trace"] = Relay(budget.trace, lambda state: pencilled(puzzle, domains(state)))
    return limits


def by_colouring(puzzle: Grid, budget: Budget) -> Search:
    """Values are colours, and the clues are vertices that are coloured already."""
    from ariane.graphs.network import Network
    from ariane.puzzles.colouring import Colouring

    layout = layout_of(puzzle.box)
    graph = {cell: layout.peers_of(cell) for cell in budget.paced(layout.cells)}
    given = {cell: clue for cell, clue in enumerate(puzzle.cells) if clue}
    colouring = Colouring(Network(graph, budget), colours=puzzle.size, given=given)
    by_cell = itemgetter(*layout.cells)
    search = colouring.solutions(**_limits_left(puzzle, budget, by_cell))
    with closing(charged_to(budget, search)) as colourings:
        for colours in colourings:
            yield Grid._of(puzzle.box, bytes(by_cell(colours)))


def by_sat(puzzle: Grid, budget: Budget) -> Search:
    encoding = Encoding(puzzle, budget)
    search = ar.sat.solutions(encoding.formula, **_limits_left(puzzle, budget, encoding.domains))
    with closing(charged_to(budget, search)) as assignments:
        yield from map(encoding.grid, assignments)
