"""Sudoku handed to the general engines: as a graph to colour, and as clauses to satisfy."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from typing import Any, TypeVar

import ariane as ar
from ariane.base import Solutions
from ariane.base.budget import Budget, Limits
from ariane.base.events import Relay
from ariane.base.solutions import charged_to
from ariane.puzzles.sudoku.geometry import layout_of
from ariane.puzzles.sudoku.grid import Grid, pencilled
from ariane.puzzles.sudoku.textbook import Search, candidate_masks, values_in

S = TypeVar("S")

_LONGEST_PAIRWISE = 16
_RUNG = 8


class Encoding:
    """A variable for each candidate that the clues leave, numbered from 1.

    Exactly one is true for each empty cell, and for each value that a unit lacks.
    """

    def __init__(self, puzzle: Grid, budget: Budget) -> None:
        layout = layout_of(puzzle.box)
        self._puzzle = puzzle
        self._candidates: list[tuple[int, int]] = []
        self.formula = ar.sat.Formula()
        in_cells: list[Sequence[int]] = []
        in_units: list[dict[int, list[int]]] = [defaultdict(list) for _ in layout.units]
        for cell, mask in enumerate(candidate_masks(puzzle)):
            if puzzle.cells[cell]:
                continue
            budget.check()
            first = len(self._candidates) + 1
            for variable, value in enumerate(values_in(mask), first):
                self._candidates.append((cell, value))
                for unit in layout.units_of[cell]:
                    in_units[unit][value].append(variable)
            in_cells.append(range(first, len(self._candidates) + 1))
        self._variables = len(self._candidates)
        for group in in_cells:
            budget.check()
            self._exactly_one(list(group))
        for cells, groups in zip(layout.units, in_units, strict=True):
            budget.check()
            given = {puzzle.cells[cell] for cell in cells}
            for value in range(1, layout.size + 1):
                if value not in given:
                    self._exactly_one(groups[value])

    def _exactly_one(self, group: list[int]) -> None:
        """Pairs grow with the square, so a new variable stands for the rest of a long group."""
        while len(group) > _LONGEST_PAIRWISE:
            self._variables += 1
            self.formula.exactly_one([*group[:_RUNG], self._variables])
            group = [*group[_RUNG:], -self._variables]
        self.formula.exactly_one(group)

    def grid(self, assignment: Iterable[int]) -> Grid:
        cells = bytearray(self._puzzle.cells)
        for variable, (cell, value) in zip(assignment, self._candidates, strict=False):
            if variable > 0:
                cells[cell] = value
        return Grid._of(self._puzzle.box, bytes(cells))

    def against(self, solution: Grid) -> list[int]:
        """The clause that every other solution satisfies."""
        numbered = enumerate(self._candidates, 1)
        return [-variable for variable, (cell, value) in numbered if solution.cells[cell] == value]

    def domains(self, literals: Iterable[int]) -> list[list[int]]:
        """What a partial assignment leaves to each cell."""
        true = set(literals)
        domains = [[clue] if clue else [] for clue in self._puzzle.cells]
        for variable, (cell, value) in enumerate(self._candidates, 1):
            if -variable not in true:
                domains[cell].append(value)
        return domains


def _delegated(
    puzzle: Grid,
    budget: Budget,
    start: Callable[[Limits], Solutions[S]],
    grid: Callable[[S], Grid],
    domains: Callable[[Any], Sequence[Sequence[int]]],
) -> Search:
    """Another engine's search, charged to our budget and drawn as our grid."""
    budget.check()
    limits = budget.rest()
    if budget.trace is not None:
        limits["trace"] = Relay(budget.trace, lambda state: pencilled(puzzle, domains(state)))
    with closing(charged_to(budget, start(limits))) as solutions:
        yield from map(grid, solutions)


def by_colouring(puzzle: Grid, budget: Budget) -> Search:
    """Values are colours, and the clues are vertices that are coloured already."""
    from ariane.puzzles.colouring import Colouring
    from ariane.puzzles.common.network import Network

    layout = layout_of(puzzle.box)
    graph = {}
    for cell in layout.cells:
        budget.check()
        graph[cell] = layout.peers_of(cell)
    given = {cell: clue for cell, clue in enumerate(puzzle.cells) if clue}
    colouring = Colouring(Network(graph, budget), colours=puzzle.size, given=given)
    yield from _delegated(
        puzzle,
        budget,
        lambda limits: colouring.solutions(**limits),
        lambda colours: Grid._of(puzzle.box, bytes(colours[cell] for cell in layout.cells)),
        lambda colours: [colours[cell] for cell in layout.cells],
    )


def by_sat(puzzle: Grid, budget: Budget) -> Search:
    encoding = Encoding(puzzle, budget)
    yield from _delegated(
        puzzle,
        budget,
        lambda limits: ar.sat.solutions(encoding.formula, **limits),
        encoding.grid,
        encoding.domains,
    )
