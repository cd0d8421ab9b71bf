"""One board and its goal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, Unpack

from ariane import search
from ariane._core import tiles as kernel
from ariane.base import Budget, InputError, Limits, Result, Status, Stopped, one_of
from ariane.puzzles.common.path_puzzle import PathPuzzle, PathQuery, search_by
from ariane.puzzles.common.strategy import Strategy
from ariane.puzzles.tiles.boards import Cells, shape_of, why_unsolvable
from ariane.puzzles.tiles.heuristics import BY_NAME, HEURISTICS, Heuristic
from ariane.puzzles.tiles.patterns import Progress, look_up, neighbours, patterns_for
from ariane.puzzles.tiles.reading import parse_board
from ariane.search.methods import METHODS
from ariane.view import Board
from ariane.view.figures import shared_cell

_MOST_CELLS_FOR_ASTAR = 9
_LINE_WIDTH = 79


class Tiles(PathPuzzle[Cells]):
    """A board to slide into `goal`, by default 1, 2, ... with the blank last. The cost is moves.

    Boards are text, flat sequences or rows; `shape` is (rows, columns) where they do not show it.
    A state is a tuple in row order, with 0 for the blank. Of the `HEURISTICS`, only "sequence"
    overestimates. An unsolvable board is told by parity, without a search.

    >>> Tiles("283/164/7_5", goal="123/8_4/765").solve().cost
    5
    """

    methods = ("auto", "patterns", *METHODS)
    equal_costs = True
    goal: Cells
    shape: tuple[int, int]

    def __init__(
        self,
        board: Any,
        goal: Any = None,
        *,
        shape: tuple[int, int] | None = None,
        heuristic: str | None = None,
    ) -> None:
        first, last = parse_board(board), None if goal is None else parse_board(goal)
        self.shape = shape_of(first, last, shape)
        self.start = first.cells
        self.goal = last.cells if last else (*range(1, len(self.start)), 0)
        self._heuristic_name = heuristic and one_of(heuristic, "heuristic", HEURISTICS)
        self.admissible = heuristic != "sequence"
        self.obstacle = why_unsolvable(self.start, self.goal, self.shape)
        self.suits_patterns = len(self.start) <= kernel.MOST_CELLS and 1 not in self.shape
        self._neighbours = neighbours(self.shape)

    def read_state(self, written: Any) -> Any:
        if isinstance(written, str):
            cells, shape = parse_board(written)
            return cells if shape in (None, self.shape) else written
        rows, columns = self.shape
        items = written if type(written) is tuple else ()
        is_in_rows = [type(row) is tuple and len(row) for row in items] == [columns] * rows
        return sum(items, ()) if is_in_rows else written

    def successors(self, state: Cells) -> Iterator[tuple[Cells, int]]:
        blank = state.index(0)
        for cell in self._neighbours[blank]:
            yield _slid(state, blank, cell), 1

    def is_goal(self, state: Cells) -> bool:
        return state == self.goal

    def heuristic(self, state: Cells) -> int:
        return self._estimate(state)

    @cached_property
    def _estimate(self) -> Heuristic:
        return BY_NAME[self._heuristic_name or "manhattan"](self.goal, self.shape)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_estimate"}

    def solve(
        self,
        *,
        method: str = "auto",
        weight: Any = 1,
        on_build: Progress | None = None,
        **limits: Unpack[Limits],
    ) -> Result[list[Cells]]:
        """A solution by one of `methods`, `OPTIMAL` where that method guarantees it.

        "patterns" is native IDA* with pattern databases, for up to 32 cells; `on_build(done,
        total)` reports their building. "auto" takes it from 10 cells on, unless a heuristic or a
        weight is chosen, and otherwise "astar".
        """
        query = PathQuery("find", Budget(**limits), method, weight=weight, on_build=on_build)
        return self._solve(query)

    def _is_solvable(self, **limits: Unpack[Limits]) -> bool:
        return not self.obstacle

    def _prefers_patterns(self, query: Any) -> bool:
        is_plain = query.weight == 1 and not self._heuristic_name
        return is_plain and self.suits_patterns and len(self.start) > _MOST_CELLS_FOR_ASTAR

    def _by_patterns(self, query: Any) -> Result[list[Cells]]:
        if self.obstacle or self.start == self.goal:
            return search_by("astar", self, query)
        if query.weight != 1:
            raise InputError("the method patterns takes no weight; use astar")
        if not self.suits_patterns:
            sizes = f"2x2 to {kernel.MOST_CELLS} cells"
            raise InputError(f"the method patterns takes boards of {sizes}; use astar")
        budget, stats = query.budget, query.budget.stats
        try:
            patterns = patterns_for(self.goal, self.shape, budget, query.on_build)
        except Stopped as stop:
            return Result(Status.STOPPED, stats=stats, reason=stop.reason)
        if budget.trace is not None:  # the same search in Python, which can be traced
            problem = self.start, self.successors, self.goal, partial(look_up, patterns, self.shape)
            result = search.idastar(*problem, memory=0, **self._narrated(budget.rest()))
            stats.add(result.stats)
            return replace(result, stats=stats)
        blanks, bound, stats.nodes, stats.generated = kernel.solve(
            *self.shape, self.start, patterns, budget
        )
        if blanks is None:
            return Result(Status.STOPPED, bound=bound, stats=stats, reason=budget.stopped().reason)
        return Result(Status.OPTIMAL, self._path_of(blanks), len(blanks), len(blanks), stats)

    strategies = (
        Strategy("patterns", _prefers_patterns, find=_by_patterns, trace=True),
        *PathPuzzle.strategies,
    )

    def _path_of(self, blanks: Sequence[int]) -> list[Cells]:
        path = [self.start]
        for blank, cell in pairwise([self.start.index(0), *blanks]):
            path.append(_slid(path[-1], blank, cell))
        return path

    def rows(self, state: Cells) -> list[Cells]:
        """A state, cut into rows."""
        return [state[at : at + self.shape[1]] for at in range(0, len(state), self.shape[1])]

    def draw_state(self, state: Cells) -> Board:
        return Board([[shared_cell(str(tile or "")) for tile in row] for row in self.rows(state)])

    def describe(self, before: Cells, after: Cells) -> str:
        """The tile and the way it slides."""
        to, origin = before.index(0), after.index(0)
        arrows = "↑↓" if abs(to - origin) == self.shape[1] else "←→"
        return f"{after[to]} {arrows[to > origin]}"

    def draw(self, solution: Sequence[Cells]) -> str:
        """The boards side by side, each under the move that made it."""
        titles = ["start", *(self.describe(before, after) for before, after in pairwise(solution))]
        boards = [
            [title, *str(self.draw_state(state)).splitlines()]
            for title, state in zip(titles, solution, strict=True)
        ]
        width = max(map(len, boards[0])) + 4
        abreast = max(1, _LINE_WIDTH // width)
        strips = (
            zip(*boards[at : at + abreast], strict=True) for at in range(0, len(solution), abreast)
        )
        return "\n\n".join(
            "\n".join("".join(text.ljust(width) for text in line).rstrip() for line in strip)
            for strip in strips
        )


def _slid(board: Cells, blank: int, cell: int) -> Cells:
    cells = list(board)
    cells[blank], cells[cell] = cells[cell], 0
    return tuple(cells)
