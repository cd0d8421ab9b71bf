"""The default for large grids: the kernel and SAT run alternately, for longer each time.

The kernel is quicker to find a solution of a sparse grid. SAT is quicker to find the one solution
of a tight grid, and to prove that there is no other. Each run is measured in nodes, so the answer
is the same on every machine.
"""

from collections.abc import Generator
from itertools import islice

import ariane as ar
from ariane._core import sudoku as kernel
from ariane.base import Budget, Status
from ariane.puzzles.sudoku.candidates import candidate_masks
from ariane.puzzles.sudoku.encodings import Encoding
from ariane.puzzles.sudoku.grid import Grid
from ariane.puzzles.sudoku.textbook import Search

_CANDIDATES_FOR_A_NODE = 8
_SAT_NODES_FOR_ONE = 30
_MOST_REMEMBERED = 100


class _SatSearch:
    def __init__(self, puzzle: Grid, budget: Budget) -> None:
        self._budget = budget
        self._encoding = Encoding(puzzle, budget)
        self._solver = ar.sat.Solver(self._encoding.formula)
        self._blocked = 0

    def run(self, found: dict[Grid, None], nodes: int) -> Generator[Grid, None, bool]:
        """Solutions that are not in `found`, which they join. Returns True if none is left."""
        while True:
            for grid in islice(found, self._blocked, None):
                self._solver.add(self._encoding.blocking_clause(grid))
            self._blocked = len(found)
            limits = self._budget.rest()
            left = limits["node_limit"]
            limits["node_limit"] = nodes if left is None else min(nodes, left)
            answer = self._solver.solve(**limits)
            self._budget.stats.add(answer.stats)
            if answer.solution is None:
                return answer.status is Status.NONE
            found[grid := self._encoding.grid(answer.solution)] = None
            yield grid


def search(puzzle: Grid, budget: Budget) -> Search:
    native = kernel.Search(puzzle.box, puzzle.cells)
    sat = None
    found: dict[Grid, None] = {}
    plentiful = False  # then the kernel goes on alone, in constant memory
    # More candidates take more clauses, so the kernel runs for longer before they are written.
    candidates = puzzle.clues + sum(map(int.bit_count, candidate_masks(puzzle)))
    nodes = 2 + candidates // _CANDIDATES_FOR_A_NODE
    while True:
        while native.advance(budget, 1, nodes):
            if (grid := Grid._of(puzzle.box, native.solution())) not in found:
                plentiful = sat is None and len(found) == _MOST_REMEMBERED
                if not plentiful:
                    found[grid] = None
                yield grid
        if native.exhausted:
            return
        budget.visit()
        if not plentiful:
            sat = sat or _SatSearch(puzzle, budget)
            if (yield from sat.run(found, _SAT_NODES_FOR_ONE * nodes)):
                return
        nodes += nodes // 2
