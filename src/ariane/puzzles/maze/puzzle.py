"""The shortest way through a maze."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from ariane.base import InputError, brief, whole_number
from ariane.puzzles.common.path_puzzle import PathPuzzle
from ariane.puzzles.maze.maps import LAND, WALL, WATER, Map, Spot
from ariane.view import Board, Cell

_DIAGONAL = math.sqrt(2)
_ARROWS = {
    (0, -1): "↑", (-1, 0): "←", (1, 0): "→", (0, 1): "↓",
    (-1, -1): "↖", (1, -1): "↗", (-1, 1): "↙", (1, 1): "↘",
}  # fmt: skip
_WINDOW = 7  # how far around a state its drawing reaches


class Maze(PathPuzzle[Spot]):
    """The way from `start` to `goal` with 4 or 8 `moves`. A diagonal costs √2 and cuts no corner.

    >>> from ariane.puzzles.maze import parse_map
    >>> Maze(parse_map("S.#\\n#..\\n##G")).solve().solution
    [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2)]
    """

    def __init__(
        self,
        map: Map,
        start: Iterable[int] | None = None,
        goal: Iterable[int] | None = None,
        *,
        moves: int | None = None,
    ) -> None:
        if not isinstance(map, Map):
            raise InputError(f"expected a map from read_map() or parse_map(), not {brief(map)}")
        self.map = map
        self.start = self._spot(map.start if start is None else start, "start", "S")
        self.goal = self._spot(map.goal if goal is None else goal, "goal", "G")
        if moves not in (None, 4, 8):
            raise InputError(f"moves must be 4 or 8, not {moves!r}")
        self.equal_costs = (moves or map.moves) == 4
        self._ends = {self.start: Cell("S", "given"), self.goal: Cell("G", "given")}

    def successors(self, state: Spot) -> Iterator[tuple[Spot, float]]:
        x, y = state
        rows = self.map._rows
        row = rows[y]
        ground = row[x]  # water and land do not communicate
        sideways = [side for side in (x - 1, x + 1) if row[side] == ground]
        for side in sideways:
            yield (side, y), 1
        for level in (y - 1, y + 1):
            if rows[level][x] == ground:
                yield (x, level), 1
                for side in () if self.equal_costs else sideways:
                    if rows[level][side] == ground:
                        yield (side, level), _DIAGONAL

    def is_goal(self, state: Spot) -> bool:
        return state == self.goal

    def heuristic(self, state: Spot) -> float:
        """The cost if there were no walls."""
        across, down = abs(state[0] - self.goal[0]), abs(state[1] - self.goal[1])
        if self.equal_costs:
            return across + down
        return abs(across - down) + _DIAGONAL * min(across, down)

    def draw_state(self, state: Spot) -> Board:
        x, y = state
        columns = range(max(0, x - _WINDOW), min(self.map.width, x + _WINDOW + 1))
        rows = range(max(0, y - _WINDOW), min(self.map.height, y + _WINDOW + 1))
        marks = self._ends | {state: Cell("●", "focus")}
        return Board(self._cells(columns, rows, marks), caption=f"{x},{y}")

    def describe(self, before: Spot, after: Spot) -> str:
        return _ARROWS[after[0] - before[0], after[1] - before[1]]

    def draw(self, solution: Sequence[Spot]) -> Board:
        marks = {a: Cell(self.describe(a, b)) for a, b in pairwise(solution)} | self._ends
        cells = self._cells(range(self.map.width), range(self.map.height), marks)
        return Board(cells, path=[(y, x) for x, y in solution])

    def _cells(self, columns: range, rows: range, marks: dict[Spot, Cell]) -> list[list[Cell]]:
        ground = {WALL: Cell(role="blocked"), LAND: Cell(), WATER: Cell(WATER)}
        return [[marks.get((x, y)) or ground[self.map._rows[y][x]] for x in columns] for y in rows]

    def _spot(self, given: Any, role: str, mark: str) -> Spot:
        if given is None:
            raise InputError(f"give the {role}, or mark it with {mark} in a drawing")
        try:
            x, y = (whole_number(value, role, None) for value in given)
        except (TypeError, ValueError):
            raise InputError(f"the {role} must be a cell (x, y), not {brief(given)}") from None
        width, height = self.map.width, self.map.height
        if not (0 <= x < width and 0 <= y < height):
            ranges = f"x runs from 0 to {width - 1}, and y from 0 to {height - 1}"
            raise InputError(f"the {role} {x},{y} is outside the maze: {ranges}")
        if not self.map.is_free(x, y):
            raise InputError(f"the {role} {x},{y} is in a wall (x is the column, from 0)")
        return x, y
