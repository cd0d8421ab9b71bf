"""Drawings as data. `str(figure)` draws one for a terminal, and `figure.svg()` as a picture."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from itertools import chain, compress, count, pairwise
from operator import is_not
from typing import Any, TypeAlias, TypeVar

from ariane.base import InputError
from ariane.view.elements import IMAGE, LINE, MARGIN, SIDE, TYPE, Element, scene_of
from ariane.view.language import language, translated
from ariane.view.scene.model import Scene
from ariane.view.style import ADVANCE, columns

T = TypeVar("T")

_CHESSMEN = {"K": "♚", "Q": "♛", "R": "♜", "B": "♝", "N": "♞"}


class Drawn:
    """Whatever has a `figure()` gains `svg()` from this class, and displays itself in Jupyter."""

    __slots__ = ()

    def figure(self) -> "Figure":
        """The drawing, as data."""
        raise NotImplementedError

    def svg(self, *, lang: str = "en") -> str:
        """The figure as an SVG document.

        >>> Board([[Cell("1"), Cell()]]).svg()[:4]
        '<svg'
        """
        from ariane.view.scene import svg

        with language(lang):
            return svg.document(self._scene())

    def save(self, path: str | os.PathLike[str], *, lang: str = "en") -> None:
        """Write the figure as .svg, .tex (TikZ), .pdf or .png."""
        from ariane.base.files import replacing
        from ariane.view.scene import saving

        form = saving.form_named(path, saving.SUFFIXES)
        with language(lang):
            content = saving.encoded(lambda _: self._scene(), form)
        with replacing(path) as file:
            file.write(content)

    def _scene(self) -> Scene:
        figure = self.figure()
        if isinstance(figure, Drawn) and not isinstance(figure, Board | Diagram):
            return figure._scene()
        return scene_of(elements_of(figure))

    def _repr_svg_(self) -> str:
        return self.svg()


class Chart(Drawn):
    """A picture that lays itself out. A trace shows it as an image."""

    def figure(self) -> Any:
        """The drawing, as data."""
        return self


@dataclass(frozen=True)
class Cell:
    """A square of a board.

    `role` is "" or one of "given", "focus" (just changed), "blocked" (a wall), "excluded"
    (ruled out) and "clash" (in conflict with another). `notes` are the candidates of an empty cell.
    """

    text: str = ""
    role: str = ""
    notes: Sequence[str] = ()


@lru_cache(1 << 14)
def shared_cell(text: str = "", role: str = "", notes: tuple[object, ...] = ()) -> Cell:
    """A cached cell, so that saving a tree can skip unchanged cells by identity."""
    return Cell(text, role, tuple(map(str, notes)))


def _checked(cell: object, row: int, column: int) -> Cell:
    """Cells are checked as they are drawn, since a tree skips those that have not changed."""
    if isinstance(cell, Cell):
        return cell
    raise InputError(
        f"row {row}, column {column} of a Board must be a Cell, not {type(cell).__name__}; "
        "write Cell(str(value))"
    )


@dataclass(frozen=True)
class Board(Drawn):
    """Rows of cells. `box` is the (height, width) of ruled zones; `path` joins (row, column)s.

    In a picture of a `chequered` board, the letters K, Q, R, B and N become chessmen.
    At a failed node of a tree, `clashes(board)` gives the (row, column)s to mark in red.
    """

    rows: Sequence[Sequence[Cell]]
    _: KW_ONLY
    box: tuple[int, int] | None = None
    chequered: bool = False
    path: Sequence[tuple[int, int]] = ()
    caption: str = ""
    clashes: Callable[["Board"], Iterable[tuple[int, int]]] | None = field(
        default=None, compare=False, repr=False
    )

    def figure(self) -> "Figure":
        return self

    def __str__(self) -> str:
        rows = (
            [_checked(cell, r, c) for c, cell in enumerate(row)] for r, row in enumerate(self.rows)
        )
        texts = [
            [cell.text or ("#" if cell.role == "blocked" else ".") for cell in row] for row in rows
        ]
        width = max((len(text) for row in texts for text in row), default=1)
        texts = [[text.rjust(width) for text in row] for row in texts]
        lines = _ruled(texts, *self.box) if self.box else [" ".join(row) for row in texts]
        return _captioned(lines, self.caption)


@dataclass(frozen=True)
class Point:
    """A labelled spot; y grows downwards, and neighbours are about 1 apart.

    Points of one `group` (from 0) share a colour.
    """

    x: float
    y: float
    text: str = ""
    group: int | None = None


@dataclass(frozen=True)
class Diagram(Drawn):
    """Points placed freely, and `lines` between them as pairs of indices."""

    points: Sequence[Point]
    lines: Sequence[tuple[int, int]] = ()
    _: KW_ONLY
    caption: str = ""

    def figure(self) -> "Figure":
        return self

    def __str__(self) -> str:
        left = min((point.x for point in self.points), default=0)
        top = min((point.y for point in self.points), default=0)
        width = max((len(point.text) for point in self.points), default=1)
        lines: dict[int, str] = {}
        for point in sorted(self.points, key=lambda point: point.x):
            row = round(point.y - top)
            start = round((point.x - left) * 2 * ((width + 3) // 2))
            before = f"{lines[row]} " if row in lines else ""
            lines[row] = before.ljust(start) + point.text.rjust(width)
        height = max(lines, default=-1) + 1
        return _captioned([lines.get(row, "") for row in range(height)], self.caption)


Figure: TypeAlias = Board | Diagram | str
"""What a `draw` function returns: a `Board`, a `Diagram` or text."""


class _DrawnList(list[T], Drawn):
    def __init__(self, items: Iterable[T], draw: Callable[[Any], Figure]) -> None:
        super().__init__(items)
        self._draw = draw

    def figure(self) -> Figure:
        return self._draw(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """The drawing function may not pickle, so a copy is a plain list."""
        return list, (list(self),)


class _DrawnDict(dict[Any, Any], Drawn):
    def __init__(self, items: dict[Any, Any], draw: Callable[[Any], Figure]) -> None:
        super().__init__(items)
        self._draw = draw

    def figure(self) -> Figure:
        return self._draw(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def drawn(items: Iterable[T], draw: Callable[[Any], Figure]) -> list[T]:
    """A list like any other, which Jupyter displays as `draw(items)`."""
    return _DrawnList(items, draw)


def drawn_dict(items: dict[Any, T], draw: Callable[[Any], Figure]) -> dict[Any, T]:
    return _DrawnDict(items, draw)


def _ruled(texts: list[list[str]], height: int, width: int) -> list[str]:
    rows = [[" ".join(row[i : i + width]) for i in range(0, len(row), width)] for row in texts]
    rule = "+" + "".join("-" * (len(zone) + 2) + "+" for zone in rows[0])
    lines = [rule]
    for number, zones in enumerate(rows, 1):
        lines.append(f"| {' | '.join(zones)} |")
        if number % height == 0:
            lines.append(rule)
    return lines


def _captioned(lines: list[str], caption: str) -> str:
    return "\n".join([*lines, caption] if caption else lines)


class Squares:
    """The elements of a board's cells. Only those that differ from the last board are rebuilt."""

    def __init__(self) -> None:
        self._shape: object = None
        self._places: list[tuple[int, int]] = []
        self._cells: list[Cell] = []
        self._elements: list[Element] = []

    def of(self, board: Board) -> list[Element]:
        lengths = list(map(len, board.rows))
        cells = list(chain.from_iterable(board.rows))
        changed: Iterable[int] = differences(cells, self._cells)
        if (shape := (lengths, board.chequered)) != self._shape:
            self._shape, self._elements, changed = shape, [()] * len(cells), range(len(cells))
            self._places = [(row, at) for row, width in enumerate(lengths) for at in range(width)]
        elements, places, chessmen = (
            self._elements,
            self._places,
            _CHESSMEN if board.chequered else {},
        )
        for at in changed:
            cell = _checked(cells[at], *places[at])
            text = str(cell.text)
            elements[at] = (
                "cell",
                *places[at],
                chessmen.get(text, text),
                cell.role,
                (*cell.notes,),
            )
        self._cells = cells
        return elements


def differences(items: Iterable[object], others: Iterable[object]) -> Iterator[int]:
    """The places that do not hold the very same object in both."""
    return compress(count(), map(is_not, items, others))


def elements_of(figure: object, squares: Squares | None = None) -> list[Element]:
    """Take apart a figure, something that has one or an SVG of its own, or else its text."""
    if isinstance(figure, Drawn):
        figure = figure.figure()
    if isinstance(figure, Board):
        return _board(figure, squares or Squares())
    if isinstance(figure, Diagram):
        return _diagram(figure)
    if hasattr(figure, "_repr_svg_"):
        return [("frame", IMAGE, IMAGE), ("image", str(figure._repr_svg_()))]
    return _framed([], 0, 0, str(translated(figure)))


def _board(board: Board, squares: Squares) -> list[Element]:
    height, width = len(board.rows), max(map(len, board.rows), default=0)
    elements: list[Element] = [("squares", height, width, int(board.chequered))]
    elements += squares.of(board)
    elements.append(("rules", height, width, *map(int, board.box or (height, width))))
    path = [(int(row), int(column)) for row, column in board.path]
    elements += [("step", *start, *end) for start, end in pairwise(path)]
    return _framed(elements, width * SIDE, height * SIDE, board.caption)


def _diagram(diagram: Diagram) -> list[Element]:
    points = diagram.points
    longest = max((columns(str(point.text)) for point in points), default=1)
    reach = max(17, math.ceil(longest * TYPE * ADVANCE / 2) + 7)
    unit = 2 * reach + 18
    left = min((point.x for point in points), default=0)
    top = min((point.y for point in points), default=0)
    spots = [(round((p.x - left) * unit) + reach, round((p.y - top) * unit) + 17) for p in points]
    elements: list[Element] = [("line", *spots[start], *spots[end]) for start, end in diagram.lines]
    elements += [
        ("point", *spot, str(point.text), -1 if point.group is None else int(point.group))
        for spot, point in zip(spots, points, strict=True)
    ]
    width = max((x for x, _ in spots), default=0) + reach
    return _framed(elements, width, max((y for _, y in spots), default=0) + 17, diagram.caption)


def _framed(elements: list[Element], width: int, height: int, caption: str) -> list[Element]:
    if caption and elements:
        height += 6
    for line in translated(caption).expandtabs().splitlines():
        elements.append(("text", height, line))
        width = max(width, math.ceil(columns(line) * TYPE * ADVANCE))
        height += LINE
    return [("frame", width + 2 * MARGIN, height + 2 * MARGIN), *elements]
