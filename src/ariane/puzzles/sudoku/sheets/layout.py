"""The pages of a book, as scenes. Lengths are points from the top left."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ariane.puzzles.sudoku.generating import ProperPuzzle
from ariane.view.language import tr, translated
from ariane.view.scene.model import POINTS_PER_PIXEL, Group, Path, Scene, Shape, Text, line

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
MOST_PER_PAGE = 6

_MARGIN = 50.0
_HEAD = 100.0
_FOOT = 62.0
_GUTTER = 26.0
_CAPTION = 17.0
_TITLE_SIZE = 22.0
_SMALLEST_ONE_LINE_TITLE = 14.0
_ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 3: (2, 2), 4: (2, 2), 5: (2, 3), 6: (2, 3), 12: (3, 4)}
_BLACK, _GREY, _CELL_BORDER = "#000000", "#595959", "#666666"

Measure: TypeAlias = Callable[[str], float]
"""The width of a title at size 1."""


@dataclass(frozen=True)
class Book:
    title: str
    paper: str
    per_page: int
    solutions: bool

    def pages(self, puzzles: Sequence[ProperPuzzle], measure: Measure) -> Iterator[Scene]:
        width, height = PAPERS[self.paper]
        title = _heading(self.title, width, measure)
        rule = line(_MARGIN, _HEAD - 22, width - _MARGIN, _HEAD - 22, "#8c8c8c", 0.5)
        scale = 1 / POINTS_PER_PIXEL
        for number, figures in enumerate(self._figures(puzzles), 1):
            footer = Text(str(number), width / 2, height - 36, 9, _GREY)
            page = Group([title, rule, footer, *figures], scale=scale)
            yield Scene(round(width * scale), round(height * scale), [page])

    def _figures(self, puzzles: Sequence[ProperPuzzle]) -> Iterator[list[Group]]:
        """Those of each page in turn."""
        sections = [(False, self.per_page)]
        if self.solutions:
            sections.append((True, 12 if max(p.grid.size for p in puzzles) <= 9 else 4))
        for solved, per_page in sections:
            for first in range(0, len(puzzles), per_page):
                placed = zip(puzzles[first : first + per_page], self._slots(per_page), strict=False)
                yield [
                    Group(_figure(puzzle, number, solved, side), left, top)
                    for number, (puzzle, (left, top, side)) in enumerate(placed, first + 1)
                ]

    def _slots(self, per_page: int) -> Iterator[tuple[float, float, float]]:
        """The left, top and side of each grid. An odd one out is centred."""
        width, height = PAPERS[self.paper]
        columns, rows = _ARRANGEMENTS[per_page]
        across = (width - 2 * _MARGIN + _GUTTER) / columns
        down = (height - _HEAD - _FOOT) / rows
        side = min(across - _GUTTER, down - _CAPTION - _GUTTER * 0.7)
        top = _HEAD + _CAPTION + (down - _CAPTION - side) / 3
        for index in range(per_page):
            row, column = divmod(index, columns)
            in_row = min(columns, per_page - row * columns)
            middle = width / 2 + (column - (in_row - 1) / 2) * across
            yield middle - side / 2, top + row * down, side


def _heading(title: str, width: float, measure: Measure) -> Group:
    """A long title is set in smaller type, and a very long one on two lines."""
    room = width - 2 * _MARGIN
    lines, size = [title], _TITLE_SIZE
    if measure(title) * _SMALLEST_ONE_LINE_TITLE > room:
        middle = len(title) // 2
        spaces = [at for at, character in enumerate(title) if character == " "]
        cut = min(spaces, key=lambda at: abs(at - middle), default=middle)
        lines, size = [title[:cut], title[cut:].lstrip()], _SMALLEST_ONE_LINE_TITLE
    size = min(size, room / max(1, *map(measure, lines)))
    texts = [
        Text(text, 0, (number - len(lines)) * size * 1.25, size, _BLACK, bold=True)
        for number, text in enumerate(lines, 1)
    ]
    return Group(texts, width / 2, _HEAD - 34, font="title")


def _figure(puzzle: ProperPuzzle, number: int, solved: bool, side: float) -> list[Shape]:
    """A captioned grid, from its top left corner. In a solution, the clues are bold."""
    size, (box_height, box_width) = puzzle.grid.size, puzzle.grid.box
    caption, heavy = min(12, 6 + side / 50), 0.7 + side / 230
    name = tr("Solution {}", number) if solved else tr("Puzzle {}", number)
    level = translated(puzzle.level).capitalize()
    shapes: list[Shape] = [
        Text(name, 0, -caption * 0.7, caption, _BLACK, bold=True, anchor="start"),
        Text(level, side, -caption * 0.7, caption, _GREY, anchor="end"),
        _lattice(side, size, size, _CELL_BORDER, heavy / 4),
        _lattice(side, size // box_height, size // box_width, _BLACK, heavy),
    ]
    pitch = side / size
    digits = pitch * (0.6 if size <= 9 else 0.52)
    for cell, value in enumerate((puzzle.solution if solved else puzzle.grid).cells):
        if value:
            row, column = divmod(cell, size)
            x, y = (column + 0.5) * pitch, (row + 0.5) * pitch + digits * 0.36
            bold = solved and puzzle.grid.cells[cell] != 0
            shapes.append(Text(str(value), x, y, digits, _BLACK, bold))
    return shapes


def _lattice(side: float, rows: int, columns: int, colour: str, weight: float) -> Path:
    across = [f"M0 {side * row / rows:.2f}h{side:.2f}" for row in range(rows + 1)]
    down = [f"M{side * column / columns:.2f} 0v{side:.2f}" for column in range(columns + 1)]
    return Path("".join(across + down), stroke=colour, weight=weight, cap="square")
