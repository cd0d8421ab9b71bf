"""Where everything goes on the pages, as rules and text. Lengths are points from the top left."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ariane.puzzles.sudoku.generating import ProperPuzzle
from ariane.puzzles.sudoku.human.steps import LEVELS
from ariane.view.language import tr, translated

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


@dataclass(frozen=True, slots=True)
class Rule:
    """A line with square ends. `grey` runs from 0, black, to 1."""

    x1: float
    y1: float
    x2: float
    y2: float
    width: float
    grey: float = 0


@dataclass(frozen=True, slots=True)
class Text:
    """`y` is the baseline."""

    x: float
    y: float
    text: str
    size: float
    face: Literal["plain", "bold", "title"] = "plain"
    anchor: Literal["start", "middle", "end"] = "middle"
    grey: float = 0


Mark: TypeAlias = Rule | Text
Measure: TypeAlias = Callable[[str], float]
"""The width of a title at size 1."""


@dataclass(frozen=True)
class Book:
    title: str
    paper: str
    per_page: int
    solutions: bool

    @property
    def page_size(self) -> tuple[float, float]:
        return PAPERS[self.paper]

    def pages(self, puzzles: Sequence[ProperPuzzle], measure: Measure) -> Iterator[list[Mark]]:
        sections = [(False, self.per_page)]
        if self.solutions:
            sections.append((True, 12 if max(p.grid.size for p in puzzles) <= 9 else 4))
        number = 0
        for solved, per_page in sections:
            for first in range(0, len(puzzles), per_page):
                number += 1
                marks = list(self._furniture(number, measure))
                for index, slot in enumerate(self._slots(per_page), first):
                    if index < len(puzzles):
                        marks += _figure(puzzles[index], index + 1, solved, *slot)
                yield marks

    def _furniture(self, number: int, measure: Measure) -> Iterator[Mark]:
        width, height = self.page_size
        room = width - 2 * _MARGIN
        lines = [self.title] if self.title else []
        if measure(self.title) * _SMALLEST_ONE_LINE_TITLE > room:
            lines = _halves(self.title)
        largest = _TITLE_SIZE if len(lines) == 1 else _SMALLEST_ONE_LINE_TITLE
        size = min([largest, *(room / max(measure(line), 1) for line in lines)])
        for above, line in zip(reversed(range(len(lines))), lines, strict=True):
            yield Text(width / 2, _HEAD - 34 - above * size * 1.25, line, size, "title")
        yield Rule(_MARGIN, _HEAD - 22, width - _MARGIN, _HEAD - 22, 0.5, grey=0.55)
        yield Text(width / 2, height - 36, str(number), 9, grey=0.35)

    def _slots(self, per_page: int) -> Iterator[tuple[float, float, float]]:
        """The left, top and side of each grid. An odd one out is centred."""
        width, height = self.page_size
        columns, rows = _ARRANGEMENTS[per_page]
        across = (width - 2 * _MARGIN + _GUTTER) / columns
        down = (height - _HEAD - _FOOT) / rows
        side = min(across - _GUTTER, down - _CAPTION - _GUTTER * 0.7)
        for index in range(per_page):
            row, column = divmod(index, columns)
            in_row = min(columns, per_page - row * columns)
            middle = width / 2 + (column - (in_row - 1) / 2) * across
            yield (
                middle - side / 2,
                _HEAD + row * down + _CAPTION + (down - _CAPTION - side) / 3,
                side,
            )


def _halves(title: str) -> list[str]:
    middle = len(title) // 2
    spaces = [at for at, character in enumerate(title) if character == " "]
    cut = min(spaces, key=lambda at: abs(at - middle), default=middle)
    return [title[:cut], title[cut:].lstrip()]


def _figure(
    puzzle: ProperPuzzle, number: int, solved: bool, left: float, top: float, side: float
) -> Iterator[Mark]:
    """A captioned grid. In a solution, the clues are bold."""
    size, (box_height, box_width) = puzzle.grid.size, puzzle.grid.box
    caption = min(12, 6 + side / 50)
    name = tr("Solution {}", number) if solved else tr("Puzzle {}", number)
    level = translated(LEVELS[LEVELS.index(puzzle.level)]).capitalize()
    yield Text(left, top - caption * 0.7, name, caption, "bold", "start")
    yield Text(left + side, top - caption * 0.7, level, caption, "plain", "end", 0.3)

    pitch, heavy = side / size, 0.7 + side / 230
    for ruled, width, grey in ((False, heavy / 4, 0.4), (True, heavy, 0.0)):
        for line in range(size + 1):
            offset = line * pitch
            if (line % box_height == 0) == ruled:
                yield Rule(left, top + offset, left + side, top + offset, width, grey)
            if (line % box_width == 0) == ruled:
                yield Rule(left + offset, top, left + offset, top + side, width, grey)

    digits = pitch * (0.6 if size <= 9 else 0.52)
    for cell, value in enumerate((puzzle.solution if solved else puzzle.grid).cells):
        if value:
            row, column = divmod(cell, size)
            x, y = left + (column + 0.5) * pitch, top + (row + 0.5) * pitch + digits * 0.36
            bold = solved and puzzle.grid.cells[cell]
            yield Text(x, y, str(value), digits, "bold" if bold else "plain")
