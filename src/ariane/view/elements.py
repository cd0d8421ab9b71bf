"""A figure as a list of elements, each of which is plain data and stands for a few shapes.

The states of a search differ little, so their drawings share nearly all their elements. The first
element is the frame, which gives the size.
"""

import colorsys
import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from ariane.view.scene.model import (
    Group,
    Image,
    Path,
    Scene,
    Shape,
    Text,
    centred,
    line,
    rounded,
)
from ariane.view.style import ADVANCE, columns, printable

Element: TypeAlias = tuple[Any, ...]

SIDE = 36
MARGIN = 4
LINE = 18
TYPE = 13
CHART_TYPE = 12
IMAGE = 320
_NOTE_GAP = 1  # in characters, so that 11 and 12 are not read as 1112
_RINGS = ("", "6 3", "1.5 2.5", "9 3 2 3")
_GROUNDS = {"focus": "focus", "blocked": "wall", "given": "pruned-tint", "clash": "failure-tint"}
_INKS = {"blocked": "card", "excluded": "edge", "clash": "failure"}


def scene_of(elements: Sequence[Element]) -> Scene:
    (_, width, height), *rest = elements
    shapes = [shape for name, *values in rest for shape in PAINTERS[name](*values)]
    return Scene(width, height, shapes, MARGIN)


def captioned(shapes: list[Shape], width: int, height: int, caption: str) -> Scene:
    """A chart with its margin, and a line of text below it."""
    if caption:
        shapes = [*shapes, centred(caption, 0, height + 8, CHART_TYPE, "ink", "start")]
        width, height = max(width, text_width(caption)), height + LINE
    return Scene(width + 2 * MARGIN, height + 2 * MARGIN, shapes, MARGIN)


def text_width(text: str) -> int:
    """The room for a text on a chart."""
    return math.ceil(columns(printable(text)) * CHART_TYPE * ADVANCE)


def fragment(element: Element) -> str:
    """The element's SVG. The frame's opens the document."""
    from ariane.view.scene import svg

    if element[0] == "frame":
        return svg.opening(scene_of([element]))
    return svg.markup(PAINTERS[element[0]](*element[1:]))


def _frame(width: int, height: int) -> list[Shape]:
    return []


def _squares(height: int, width: int, chequered: int) -> list[Shape]:
    if not chequered:
        return []
    # One dashed stripe a row, where a square each would make a large board slow.
    stripes = "".join(
        f"M{(row + 1) % 2 * SIDE} {row * SIDE + SIDE // 2}H{width * SIDE}" for row in range(height)
    )
    return [Path(stripes, "", "shade", SIDE, str(SIDE), "butt")] if stripes else []


def _rules(height: int, width: int, zone_height: int, zone_width: int) -> list[Shape]:
    def lines(down: int, across: int, colour: str, weight: float) -> Path:
        level = (f"M0 {row * SIDE}H{width * SIDE}" for row in [*range(0, height, down), height])
        plumb = (f"M{at * SIDE} 0V{height * SIDE}" for at in [*range(0, width, across), width])
        return Path("".join([*level, *plumb]), "", colour, weight, cap="square")

    return [lines(1, 1, "edge", 0.5), lines(max(zone_height, 1), max(zone_width, 1), "wall", 1.8)]


def _cell(row: int, column: int, text: str, role: str, notes: tuple[Any, ...]) -> list[Shape]:
    x, y = column * SIDE, row * SIDE
    shapes: list[Shape] = []
    if role in _GROUNDS:
        shapes.append(Path(f"M{x} {y}h{SIDE}v{SIDE}h-{SIDE}z", _GROUNDS[role]))
    ring = f"M{x + 2} {y + 2}h{SIDE - 4}v{SIDE - 4}h-{SIDE - 4}z"
    if role == "focus":
        shapes.append(Path(ring, "", "thread", 2))
    elif role == "clash":  # dashed, so that it differs from the focus in grey too
        shapes.append(Path(ring, "", "failure", 3, "5 3", "butt"))
    if text:
        chessman = len(text) == 1 and "♔" <= text <= "♟"
        size = 30 if chessman else min(20, (SIDE - 6) / (ADVANCE * columns(text)))
        letters = centred(text, x + SIDE / 2, y + SIDE / 2, size, _INKS.get(role, "ink"))
        return [*shapes, letters._replace(bold=role == "given")]
    if role == "excluded":
        shapes.append(Path(f"M{x + 13} {y + 13}l10 10m0-10l-10 10", "", "edge", 1.6))
    return shapes + _candidates(x, y, [str(note) for note in notes])


def _candidates(x: int, y: int, notes: list[str]) -> list[Shape]:
    """Digits keep their usual places, as on a telephone; other notes fill rows in turn."""
    room = SIDE - 4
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
    shapes: list[Shape] = []
    for place, note in zip(places, notes, strict=True):
        row, column = divmod(place, across)
        centre = (x + 2 + (column + 0.5) * room / across, y + 2 + (row + 0.5) * room / down)
        shapes.append(centred(note, *centre, size, "frontier"))
    return shapes


def _step(row: int, column: int, next_row: int, next_column: int) -> list[Shape]:
    ends = " ".join(str(at * SIDE + SIDE // 2) for at in (column, row, next_column, next_row))
    return [Path(f"M{ends}", "", "thread", 4, opacity=0.6)]


def _line(x: int, y: int, next_x: int, next_y: int) -> list[Shape]:
    return [line(x, y, next_x, next_y, "edge", 2)]


def _point(x: int, y: int, text: str, group: int) -> list[Shape]:
    reach = max(16, math.ceil(columns(text) * TYPE * ADVANCE / 2) + 6)
    fill, ink, ring = "card", "ink", _RINGS[max(group, 0) % len(_RINGS)]
    if group >= 0:
        # Steps of the golden ratio keep any number of hues apart.
        shades = colorsys.hls_to_rgb((0.58 + group * 0.382) % 1, 0.8, 0.75)
        fill, ink = "#" + "".join(f"{round(255 * shade):02x}" for shade in shades), "#111111"
    outline = rounded(x - reach, y - 16, 2 * reach, 32, 16)
    return [Path(outline, fill, "wall", 1.5, ring, "butt"), centred(text, x, y, TYPE, ink)]


def _text(top: int, text: str) -> list[Shape]:
    return [Group([Text(text, 0, top + TYPE, TYPE, "ink", anchor="start")], font="mono")]


def _image(document: str) -> list[Shape]:
    return [Image(document, IMAGE - 2 * MARGIN)]


PAINTERS: dict[str, Callable[..., list[Shape]]] = {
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
"""Draws each kind of element. Saved elements are checked against the painters' annotations."""
