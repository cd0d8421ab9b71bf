"""Mazes: maps of the Moving AI benchmarks, and drawings with # for a wall."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from ariane.base import InputError
from ariane.base.arguments import whole_number
from ariane.base.text import Source, TextFile
from ariane.puzzles.common.path_puzzle import PathPuzzle
from ariane.view import Board, Cell
from ariane.view.reporting import brief

__all__ = ["Map", "Maze", "Scenario", "parse_map", "read_map", "read_scenarios"]

Spot: TypeAlias = tuple[int, int]

MOST_CELLS = 1 << 26

_WALL, _LAND, _WATER = "#", ".", "~"
_BENCHMARK = dict.fromkeys(".GS", _LAND) | dict.fromkeys("@OT#", _WALL) | {"W": _WATER}
_DRAWING = dict.fromkeys(". SGE", _LAND) | dict.fromkeys("#█@T+-|", _WALL)
_HEADER = re.compile(r"\s*(type|height|width)\s+(\S+)\s*", re.IGNORECASE)
_DIAGONAL = math.sqrt(2)
_ARROWS = {
    (0, -1): "↑", (-1, 0): "←", (1, 0): "→", (0, 1): "↓",
    (-1, -1): "↖", (1, -1): "↗", (-1, 1): "↙", (1, 1): "↘",
}  # fmt: skip
_WINDOW = 7  # how far around a state its drawing reaches


class Map:
    """A grid read from a file. A cell is (x, y), from (0, 0) at the top left.

    `start` and `goal` are a drawing's marks S and G (or E), if it has them. `moves` is the custom
    of the format: 8 for a Moving AI map, 4 for a drawing.
    """

    def __init__(self, source: Source) -> None:
        file = TextFile(source)
        lines = [(number, text.rstrip()) for number, text in file.lines()]
        filled = [at for at, (_, text) in enumerate(lines) if text]
        if not filled:
            raise file.error("there is no maze in it")
        lines = lines[filled[0] : filled[-1] + 1]
        self.start: Spot | None = None
        self.goal: Spot | None = None
        if _HEADER.fullmatch(lines[0][1]):
            self.moves, terrain, lines = 8, _BENCHMARK, _below_header(file, lines)
        else:
            self.moves, terrain, lines = 4, _DRAWING, _drawn_rows(file, lines)
            self.start, self.goal = _mark(file, lines, "S"), _mark(file, lines, "[GE]")
        self.height, self.width = len(lines), max(len(text) for _, text in lines)
        if self.height * self.width > MOST_CELLS:
            raise file.error(f"a maze may have {MOST_CELLS:,} cells at most")
        for number, text in lines:
            if unknown := set(text) - terrain.keys():
                column = min(map(text.index, unknown))
                cause = (
                    f"{text[column]!r} is not part of a maze; use . or a space, and # for a wall"
                )
                raise file.error(cause, number, column + 1)
        table = str.maketrans(terrain)
        # A last row and column of wall also stand before the first, by negative indexing.
        self._rows = [text.translate(table).ljust(self.width, _LAND) + _WALL for _, text in lines]
        self._rows.append(_WALL * (self.width + 1))

    def is_free(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height and self._rows[y][x] != _WALL


def read_map(source: Source) -> Map:
    """The map in a file. `InputError` names the line of a fault."""
    return Map(source)


def parse_map(text: str) -> Map:
    """The map in a string."""
    return Map(TextFile.of(text, "the maze"))


class Maze(PathPuzzle[Spot]):
    """The way from `start` to `goal` with 4 or 8 `moves`. A diagonal costs √2 and cuts no corner.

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
        return (
            across + down
            if self.equal_costs
            else abs(across - down) + _DIAGONAL * min(across, down)
        )

    def draw_state(self, state: Spot) -> Board:
        x, y = state
        columns = range(max(0, x - _WINDOW), min(self.map.width, x + _WINDOW + 1))
        rows = range(max(0, y - _WINDOW), min(self.map.height, y + _WINDOW + 1))
        marks = {self.start: Cell("S", "given"), self.goal: Cell("G", "given")}
        marks[state] = Cell("●", "focus")
        return Board(self._cells(columns, rows, marks), caption=f"{x},{y}")

    def describe(self, before: Spot, after: Spot) -> str:
        return _ARROWS[after[0] - before[0], after[1] - before[1]]

    def draw(self, solution: Sequence[Spot]) -> Board:
        marks = {a: Cell(self.describe(a, b)) for a, b in pairwise(solution)}
        marks |= {self.start: Cell("S", "given"), self.goal: Cell("G", "given")}
        cells = self._cells(range(self.map.width), range(self.map.height), marks)
        return Board(cells, path=[(y, x) for x, y in solution])

    def _cells(self, columns: range, rows: range, marks: dict[Spot, Cell]) -> list[list[Cell]]:
        ground = {_WALL: Cell(role="blocked"), _LAND: Cell(), _WATER: Cell(_WATER)}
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


class Scenario(NamedTuple):
    """A line of a Moving AI .scen file, with its published `length`."""

    start: Spot
    goal: Spot
    length: float


def read_scenarios(source: Source) -> list[Scenario]:
    file = TextFile(source)
    scenarios = []
    for line, text in file.lines():
        fields = text.split()
        if not fields or fields[0].lower() == "version":
            continue
        try:
            _, _, x, y, to_x, to_y = map(int, fields[-7:-1])
            scenarios.append(Scenario((x, y), (to_x, to_y), float(fields[-1])))
        except ValueError:
            cause = "expected bucket, map, width, height, start x and y, goal x and y, and length"
            raise file.error(cause, line) from None
    return scenarios


def _below_header(file: TextFile, lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    lines = [(number, text.strip()) for number, text in lines if text]
    header = {}
    while lines and (entry := _HEADER.fullmatch(lines[0][1])):
        header[entry[1].lower()] = entry[2]
        del lines[0]
    if len(lines) < 2 or lines[0][1].lower() != "map":
        raise file.error("expected `map`, then the rows", lines[0][0] if lines else None)
    rows = lines[1:]
    height, width = header.get("height", str(len(rows))), header.get("width", str(len(rows[0][1])))
    if height != str(len(rows)):
        raise file.error(f"the height is given as {height}, but {len(rows)} rows follow")
    for number, text in rows:
        if width != str(len(text)):
            raise file.error(f"the width is given as {width}, but this row has {len(text)}", number)
    return rows


def _drawn_rows(file: TextFile, lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Editors drop the spaces at the end of a line, so only a drawing with spaces may be ragged."""
    if any(" " in text for _, text in lines) or not any("." in text for _, text in lines):
        return lines
    lines = [line for line in lines if line[1]]
    for number, text in lines:
        if len(text) != len(lines[0][1]):
            cause = f"this row has {len(text)} cells, but the first has {len(lines[0][1])}"
            raise file.error(cause, number)
    return lines


def _mark(file: TextFile, lines: list[tuple[int, str]], letters: str) -> Spot | None:
    spots = [
        (m.start(), y) for y, (_, text) in enumerate(lines) for m in re.finditer(letters, text)
    ]
    if len(spots) > 1:
        x, y = spots[1]
        raise file.error(f"a second mark {lines[y][1][x]}", lines[y][0], x + 1)
    return spots[0] if spots else None
