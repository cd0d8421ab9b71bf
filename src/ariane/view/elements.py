"""A figure as a list of elements, each of which is plain data and becomes a fragment of SVG.

The states of a search differ little, so their drawings share nearly all their elements. The first
element is the frame, which opens the SVG element.
"""

import base64
import colorsys
import math
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from ariane.view.style import ADVANCE, LIGHT, MONO, SANS, columns, escaped

Element: TypeAlias = tuple[Any, ...]

SIDE = 36
MARGIN = 4
LINE = 18
TYPE = 13
IMAGE = 320
_NOTE_GAP = 1  # in characters, so that 11 and 12 are not read as 1112
_RINGS = ("none", "6 3", "1.5 2.5", "9 3 2 3")


def assemble(elements: Iterable[Element]) -> str:
    return "".join(map(fragment, elements)) + "</svg>"


def fragment(element: Element) -> str:
    return PAINTERS[element[0]](*element[1:])


def _frame(width: int, height: int) -> str:
    corner = f"{-MARGIN} {-MARGIN}"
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
        f"M{(row + 1) % 2 * SIDE} {row * SIDE + SIDE // 2}H{width * SIDE}" for row in range(height)
    )
    return (
        f'<path d="{stripes}" stroke="{LIGHT["shade"]}" stroke-width="{SIDE}" '
        f'stroke-dasharray="{SIDE}"/>'
    )


def _rules(height: int, width: int, zone_height: int, zone_width: int) -> str:
    def lines(down: int, across: int, colour: str, weight: float) -> str:
        level = (f"M0 {row * SIDE}H{width * SIDE}" for row in [*range(0, height, down), height])
        plumb = (f"M{at * SIDE} 0V{height * SIDE}" for at in [*range(0, width, across), width])
        return (
            f'<path d="{"".join(level)}{"".join(plumb)}" stroke="{LIGHT[colour]}" '
            f'stroke-width="{weight}" stroke-linecap="square"/>'
        )

    return lines(1, 1, "edge", 0.5) + lines(max(zone_height, 1), max(zone_width, 1), "wall", 1.8)


def _cell(row: int, column: int, text: str, role: str, notes: tuple[Any, ...]) -> str:
    x, y = column * SIDE, row * SIDE
    middle = (x + SIDE / 2, y + SIDE / 2)
    svg = ""
    if ground := {"focus": "focus", "blocked": "wall", "given": "pruned-tint"}.get(role):
        svg = f'<path d="M{x} {y}h{SIDE}v{SIDE}h-{SIDE}z" fill="{LIGHT[ground]}"/>'
    if role == "focus":
        ring = f"M{x + 2} {y + 2}h{SIDE - 4}v{SIDE - 4}h-{SIDE - 4}z"
        svg += f'<path d="{ring}" fill="none" stroke="{LIGHT["thread"]}" stroke-width="2"/>'
    if text:
        chessman = len(text) == 1 and "♔" <= text <= "♟"
        size = 30 if chessman else min(20, (SIDE - 6) / (ADVANCE * columns(text)))
        colour = {"blocked": "card", "excluded": "edge"}.get(role, "ink")
        return svg + _letters(*middle, text, size, colour, bold=role == "given")
    if role == "excluded":
        cross = f"M{x + 13} {y + 13}l10 10m0-10l-10 10"
        svg += f'<path d="{cross}" stroke="{LIGHT["edge"]}" stroke-width="1.6"/>'
    return svg + _candidates(x, y, [str(note) for note in notes])


def _candidates(x: int, y: int, notes: list[str]) -> str:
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
    ends = " ".join(str(at * SIDE + SIDE // 2) for at in (column, row, next_column, next_row))
    return (
        f'<path d="M{ends}" stroke="{LIGHT["thread"]}" stroke-width="4" '
        'stroke-linecap="round" opacity=".6"/>'
    )


def _line(x: int, y: int, next_x: int, next_y: int) -> str:
    return f'<path d="M{x} {y} {next_x} {next_y}" stroke="{LIGHT["edge"]}" stroke-width="2"/>'


def _point(x: int, y: int, text: str, group: int) -> str:
    reach = max(16, math.ceil(columns(text) * TYPE * ADVANCE / 2) + 6)
    fill, ink, ring = LIGHT["card"], "ink", _RINGS[max(group, 0) % len(_RINGS)]
    if group >= 0:
        # Steps of the golden ratio keep any number of hues apart.
        shades = colorsys.hls_to_rgb((0.58 + group * 0.382) % 1, 0.8, 0.75)
        fill, ink = "#" + "".join(f"{round(255 * shade):02x}" for shade in shades), "#111"
    return (
        f'<rect x="{x - reach}" y="{y - 16}" width="{2 * reach}" height="32" rx="16" '
        f'fill="{fill}" stroke="{LIGHT["wall"]}" stroke-width="1.5" stroke-dasharray="{ring}"/>'
        f"{_letters(x, y, text, TYPE, ink)}"
    )


def _text(top: int, text: str) -> str:
    return (
        f'<text y="{top + TYPE}" font-size="{TYPE}" font-family="{MONO}" text-anchor="start" '
        f'xml:space="preserve" fill="{LIGHT["ink"]}">{escaped(text)}</text>'
    )


def _image(svg: str) -> str:
    """As an image, a user's SVG can run no script and fetch nothing."""
    data = base64.b64encode(svg.encode(errors="replace")).decode()
    side = IMAGE - 2 * MARGIN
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
"""Their annotations are also what a saved element is checked against."""
