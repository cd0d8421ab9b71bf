"""A figure as a list of pieces, each of which is plain data and becomes a fragment of SVG.

The states of a search differ little, so their drawings share nearly all their pieces. The first
piece is the frame, which opens the SVG element.
"""

import base64
import colorsys
import math
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, compress, count, pairwise
from operator import is_not
from typing import Any, TypeAlias

from ariane.view.figures import Board, Cell, Diagram, Drawn
from ariane.view.style import ADVANCE, LIGHT, MONO, SANS, columns, escaped

Piece: TypeAlias = tuple[Any, ...]

_SIDE = 36
_MARGIN = 4
_LINE = 18
_TYPE = 13
_IMAGE = 320
_NOTE_GAP = 1  # in characters, so that 11 and 12 are not read as 1112
_CHESSMEN = {"K": "♚", "Q": "♛", "R": "♜", "B": "♝", "N": "♞"}
_RINGS = ("none", "6 3", "1.5 2.5", "9 3 2 3")


class Squares:
    """The pieces of a board's cells. Those of the last board are kept, and only changes made."""

    def __init__(self) -> None:
        self._shape: object = None
        self._places: list[tuple[int, int]] = []
        self._cells: list[Cell] = []
        self._pieces: list[Piece] = []

    def of(self, board: Board) -> list[Piece]:
        lengths = list(map(len, board.rows))
        cells = list(chain.from_iterable(board.rows))
        changed: Iterable[int] = differences(cells, self._cells)
        if (shape := (lengths, board.chequered)) != self._shape:
            self._shape, self._pieces, changed = shape, [()] * len(cells), range(len(cells))
            self._places = [(row, at) for row, width in enumerate(lengths) for at in range(width)]
        pieces, places, chessmen = self._pieces, self._places, _CHESSMEN if board.chequered else {}
        for at in changed:
            cell = cells[at]
            text = str(cell.text)
            pieces[at] = ("cell", *places[at], chessmen.get(text, text), cell.role, (*cell.notes,))
        self._cells = cells
        return pieces


def differences(items: Iterable[object], others: Iterable[object]) -> Iterator[int]:
    """The places that do not hold the very same object in both."""
    return compress(count(), map(is_not, items, others))


def pieces_of(figure: object, squares: Squares | None = None) -> list[Piece]:
    """Take apart a figure, something that has one or an SVG of its own, or else its text."""
    if isinstance(figure, Drawn):
        figure = figure.figure()
    if isinstance(figure, Board):
        return _board(figure, squares or Squares())
    if isinstance(figure, Diagram):
        return _diagram(figure)
    if hasattr(figure, "_repr_svg_"):
        return [("frame", _IMAGE, _IMAGE), ("image", str(figure._repr_svg_()))]
    return _framed([], 0, 0, str(figure))


def svg_of(figure: object) -> str:
    return assemble(pieces_of(figure))


def assemble(pieces: Iterable[Piece]) -> str:
    return "".join(map(fragment, pieces)) + "</svg>"


def fragment(piece: Piece) -> str:
    return PAINTERS[piece[0]](*piece[1:])


def _board(board: Board, squares: Squares) -> list[Piece]:
    height, width = len(board.rows), max(map(len, board.rows), default=0)
    pieces: list[Piece] = [("squares", height, width, int(board.chequered))]
    pieces += squares.of(board)
    pieces.append(("rules", height, width, *map(int, board.box or (height, width))))
    path = [(int(row), int(column)) for row, column in board.path]
    pieces += [("step", *start, *end) for start, end in pairwise(path)]
    return _framed(pieces, width * _SIDE, height * _SIDE, board.caption)


def _diagram(diagram: Diagram) -> list[Piece]:
    points = diagram.points
    longest = max((columns(str(point.text)) for point in points), default=1)
    reach = max(17, math.ceil(longest * _TYPE * ADVANCE / 2) + 7)
    unit = 2 * reach + 18
    left = min((point.x for point in points), default=0)
    top = min((point.y for point in points), default=0)
    spots = [(round((p.x - left) * unit) + reach, round((p.y - top) * unit) + 17) for p in points]
    pieces: list[Piece] = [("line", *spots[start], *spots[end]) for start, end in diagram.lines]
    pieces += [
        ("point", *spot, str(point.text), -1 if point.group is None else int(point.group))
        for spot, point in zip(spots, points, strict=True)
    ]
    width = max((x for x, _ in spots), default=0) + reach
    return _framed(pieces, width, max((y for _, y in spots), default=0) + 17, diagram.caption)


def _framed(pieces: list[Piece], width: int, height: int, caption: str) -> list[Piece]:
    if caption and pieces:
        height += 6
    for line in caption.expandtabs().splitlines():
        pieces.append(("text", height, line))
        width = max(width, math.ceil(columns(line) * _TYPE * ADVANCE))
        height += _LINE
    return [("frame", width + 2 * _MARGIN, height + 2 * _MARGIN), *pieces]


def _frame(width: int, height: int) -> str:
    corner = f"{-_MARGIN} {-_MARGIN}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{corner} {width} {height}" font-family="{SANS}" text-anchor="middle" '
        'stroke-linecap="butt">'
        f'<path d="M{corner}h{width}v{height}h{-width}z" fill="{LIGHT["card"]}"/>'
    )


def _squares(height: int, width: int, chequered: int) -> str:
    if not chequered:
        return ""
    # One dashed stripe a row, where a square each would make a large board slow.
    stripes = "".join(
        f"M{(row + 1) % 2 * _SIDE} {row * _SIDE + _SIDE // 2}H{width * _SIDE}"
        for row in range(height)
    )
    return (
        f'<path d="{stripes}" stroke="{LIGHT["shade"]}" stroke-width="{_SIDE}" '
        f'stroke-dasharray="{_SIDE}"/>'
    )


def _rules(height: int, width: int, zone_height: int, zone_width: int) -> str:
    def lines(down: int, across: int, colour: str, weight: float) -> str:
        level = (f"M0 {row * _SIDE}H{width * _SIDE}" for row in [*range(0, height, down), height])
        plumb = (f"M{at * _SIDE} 0V{height * _SIDE}" for at in [*range(0, width, across), width])
        return (
            f'<path d="{"".join(level)}{"".join(plumb)}" stroke="{LIGHT[colour]}" '
            f'stroke-width="{weight}" stroke-linecap="square"/>'
        )

    return lines(1, 1, "edge", 0.5) + lines(max(zone_height, 1), max(zone_width, 1), "wall", 1.8)


def _cell(row: int, column: int, text: str, role: str, notes: tuple[Any, ...]) -> str:
    x, y = column * _SIDE, row * _SIDE
    middle = (x + _SIDE / 2, y + _SIDE / 2)
    svg = ""
    if ground := {"focus": "focus", "blocked": "wall", "given": "pruned-tint"}.get(role):
        svg = f'<path d="M{x} {y}h{_SIDE}v{_SIDE}h-{_SIDE}z" fill="{LIGHT[ground]}"/>'
    if role == "focus":
        ring = f"M{x + 2} {y + 2}h{_SIDE - 4}v{_SIDE - 4}h-{_SIDE - 4}z"
        svg += f'<path d="{ring}" fill="none" stroke="{LIGHT["thread"]}" stroke-width="2"/>'
    if text:
        chessman = len(text) == 1 and "♔" <= text <= "♟"
        size = 30 if chessman else min(20, (_SIDE - 6) / (ADVANCE * columns(text)))
        colour = {"blocked": "card", "excluded": "edge"}.get(role, "ink")
        return svg + _letters(*middle, text, size, colour, bold=role == "given")
    if role == "excluded":
        cross = f"M{x + 13} {y + 13}l10 10m0-10l-10 10"
        svg += f'<path d="{cross}" stroke="{LIGHT["edge"]}" stroke-width="1.6"/>'
    return svg + _candidates(x, y, [str(note) for note in notes])


def _candidates(x: int, y: int, notes: list[str]) -> str:
    """Digits keep their usual places, as on a telephone; other notes fill rows in turn."""
    room = _SIDE - 4
    if set(notes) <= set("123456789"):
        places, across, down = [int(note) - 1 for note in notes], 3, 3
        size = 0.9 * room / 3
    else:
        places, slots = list(range(len(notes))), max(len(notes), 9)
        wide = ADVANCE * (max(map(columns, notes)) + _NOTE_GAP)
        # The number of columns that lets the type be largest.
        size, across = max(
            (min(room / (n * wide), 0.9 * room / math.ceil(slots / n)), n)
            for n in range(1, math.isqrt(slots) + 2)
        )
        down = math.ceil(slots / across)
    svg = ""
    for place, note in zip(places, notes, strict=True):
        row, column = divmod(place, across)
        centre = (x + 2 + (column + 0.5) * room / across, y + 2 + (row + 0.5) * room / down)
        svg += _letters(*centre, note, size, "frontier")
    return svg


def _letters(x: float, y: float, text: str, size: float, colour: str, bold: bool = False) -> str:
    weight = ' font-weight="700"' if bold else ""
    return (
        f'<text x="{x:.1f}" y="{y + 0.35 * size:.1f}" font-size="{size:.3g}" '
        f'fill="{LIGHT.get(colour, colour)}"{weight}>{escaped(text)}</text>'
    )


def _step(row: int, column: int, next_row: int, next_column: int) -> str:
    ends = " ".join(str(at * _SIDE + _SIDE // 2) for at in (column, row, next_column, next_row))
    return (
        f'<path d="M{ends}" stroke="{LIGHT["thread"]}" stroke-width="4" '
        'stroke-linecap="round" opacity=".6"/>'
    )


def _line(x: int, y: int, next_x: int, next_y: int) -> str:
    return f'<path d="M{x} {y} {next_x} {next_y}" stroke="{LIGHT["edge"]}" stroke-width="2"/>'


def _point(x: int, y: int, text: str, group: int) -> str:
    reach = max(16, math.ceil(columns(text) * _TYPE * ADVANCE / 2) + 6)
    fill, ink, ring = LIGHT["card"], "ink", _RINGS[max(group, 0) % len(_RINGS)]
    if group >= 0:
        # Steps of the golden ratio keep any number of hues apart.
        shades = colorsys.hls_to_rgb((0.58 + group * 0.382) % 1, 0.8, 0.75)
        fill, ink = "#" + "".join(f"{round(255 * shade):02x}" for shade in shades), "#111"
    return (
        f'<rect x="{x - reach}" y="{y - 16}" width="{2 * reach}" height="32" rx="16" '
        f'fill="{fill}" stroke="{LIGHT["wall"]}" stroke-width="1.5" stroke-dasharray="{ring}"/>'
        f"{_letters(x, y, text, _TYPE, ink)}"
    )


def _text(top: int, text: str) -> str:
    return (
        f'<text y="{top + _TYPE}" font-size="{_TYPE}" font-family="{MONO}" text-anchor="start" '
        f'xml:space="preserve" fill="{LIGHT["ink"]}">{escaped(text)}</text>'
    )


def _image(svg: str) -> str:
    """As an image, a user's SVG can run no script and fetch nothing."""
    data = base64.b64encode(svg.encode(errors="replace")).decode()
    side = _IMAGE - 2 * _MARGIN
    return f'<image width="{side}" height="{side}" href="data:image/svg+xml;base64,{data}"/>'


PAINTERS: dict[str, Callable[..., str]] = {
    "frame": _frame,
    "squares": _squares,
    "rules": _rules,
    "cell": _cell,
    "step": _step,
    "line": _line,
    "point": _point,
    "text": _text,
    "image": _image,
}
"""Their annotations are also what a saved piece is checked against."""
