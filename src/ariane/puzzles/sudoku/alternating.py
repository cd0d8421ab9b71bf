"""The default for large grids: the kernel and clause learning take ever longer turns.

The kernel is the sooner to find a solution of a sparse grid. Learning is the sooner to find the one
solution of a tight grid, and to prove that there is no other. Turns are counted in nodes, so the
answer is the same on every machine.
"""

from collections.abc import Generator

import ariane as ar
from ariane._core import sudoku as kernel
from ariane.base import Status
from ariane.base.budget import Budget
from ariane.puzzles.sudoku.encodings import Encoding
from ariane.puzzles.sudoku.grid import Grid
from ariane.puzzles.sudoku.textbook import Search, candidate_masks

_CANDIDATES_FOR_A_NODE = 8
_SAT_NODES_FOR_ONE = 30
_MOST_REMEMBERED = 100


class _Learner:
    def __init__(self, puzzle: Grid, budget: Budget) -> None:
        self._budget = budget
        self._encoding = Encoding(puzzle, budget)
        self._solver = ar.sat.Solver(self._encoding.formula)
        self._excluded: set[Grid] = set()

    def turn(self, found: dict[Grid, None], patience: int) -> Generator[Grid, None, bool]:
        """Solutions that are not in `found`, which they join. Returns True if none is left."""
        while True:
            for grid in found:
                if grid not in self._excluded:
                    self._excluded.add(grid)
                    self._solver.add(self._encoding.against(grid))
            limits = self._budget.rest()
            left = limits["node_limit"]
            limits["node_limit"] = patience if left is None else min(patience, left)
            answer = self._solver.solve(**limits)
            self._budget.stats.add(answer.stats)
            if answer.solution is None:
                return answer.status is Status.NONE
            found[grid := self._encoding.grid(answer.solution)] = None
            yield grid


def by_turns(puzzle: Grid, budget: Budget) -> Search:
    search = kernel.Search(puzzle.box, puzzle.cells)
    learner = None
    found: dict[Grid, None] = {}
    plentiful = False  # then the kernel goes on alone, in constant memory
    # The more candidates, the more the clauses cost to write, and the longer the first turn.
    patience = 2 + sum(map(int.bit_count, candidate_masks(puzzle))) // _CANDIDATES_FOR_A_NODE
    while True:
        while search.advance(budget, 1, patience):
            if (grid := Grid._of(puzzle.box, search.solution())) not in found:
                plentiful = learner is None and len(found) == _MOST_REMEMBERED
                if not plentiful:
                    found[grid] = None
                yield grid
        if search.exhausted:
            return
        budget.visit()
        if not plentiful:
            learner = learner or _Learner(puzzle, budget)
            if (yield from learner.turn(found, _SAT_NODES_FOR_ONE * patience)):
                return
        patience += patience // 2
