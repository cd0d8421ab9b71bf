"""A scene made ready for print: no groups, only lines and curves, and the colours of paper."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from ariane.view.scene.model import Circle, Group, Image, Path, Scene, Shape, Text, rounded
from ariane.view.style import PRINT, columns, printable

SHIFTS = {"start": 0, "middle": 0.5, "end": 1}
"""The part of a text's width that lies to the left of each anchor."""

Spot: TypeAlias = tuple[float, float]
Segment: TypeAlias = tuple[str, tuple[Spot, ...]]
"""A move ("M"), a line ("L"), a cubic curve ("C") or the closing of an outline ("Z")."""

_COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*)")
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)")
_QUARTER = 0.5523  # how far the control points of a quarter circle reach


class Stroke(NamedTuple):
    """The colours and lengths of `style` are final; its outline is `segments`."""

    segments: list[Segment]
    style: Path
    dashes: list[float]


class Lettering(NamedTuple):
    text: Text
    font: str


class Speller:
    """Writes the characters that a back end has no glyph for as code points, and notes them."""

    def __init__(self, has_glyph: Callable[[str], bool]) -> None:
        self._has_glyph = has_glyph
        self.missing: dict[str, None] = {}

    def __call__(self, text: str) -> str:
        text = printable(text)
        return (
            text
            if text.isascii()
            else "".join(map(self._spelt, unicodedata.normalize("NFC", text)))
        )

    def _spelt(self, letter: str) -> str:
        if letter.isascii() or self._has_glyph(letter):
            return letter
        self.missing[letter] = None
        return f"[U+{ord(letter):04X}]"


def flattened(scene: Scene, scale: float, spell: Speller) -> Iterator[Stroke | Lettering]:
    """The marks of a scene, from its top left corner and times `scale`."""
    corner = scene.margin * scale
    return _marks(scene.shapes, Group((), corner, corner, scale, "sans"), spell)


def has_images(shapes: Iterable[Shape]) -> bool:
    return any(
        has_images(shape.shapes) if isinstance(shape, Group) else isinstance(shape, Image)
        for shape in shapes
    )


def _stroke(path: Path, x: float, y: float, scale: float) -> Stroke:
    segments = [
        (command, tuple((x + scale * across, y + scale * down) for across, down in spots))
        for command, spots in _segments(path.outline)
    ]
    style = path._replace(
        fill=_colour(path.fill), stroke=_colour(path.stroke), weight=path.weight * scale
    )
    return Stroke(segments, style, [float(dash) * scale for dash in path.dashes.split()])


def _marks(shapes: Iterable[Shape], outer: Group, spell: Speller) -> Iterator[Stroke | Lettering]:
    left, top, scale = outer.x, outer.y, outer.scale
    for shape in shapes:
        match shape:
            case Group(inner, x, y, factor, font):
                place = (left + scale * x, top + scale * y, scale * factor)
                yield from _marks(inner, Group((), *place, font or outer.font), spell)
            case Circle(x, y, radius, fill, stroke):
                outline = rounded(-radius, -radius, 2 * radius, 2 * radius, radius)
                place = (left + scale * x, top + scale * y, scale)
                yield _stroke(Path(outline, fill, stroke, 1), *place)
            case Path():
                yield _stroke(shape, left, top, scale)
            case Text(text, x, y, size, colour, bold, anchor) if text.strip():
                spelt = spell(text)
                size *= scale * min(1, columns(printable(text)) / columns(spelt))
                at = (left + scale * x, top + scale * y)
                yield Lettering(Text(spelt, *at, size, _colour(colour), bold, anchor), outer.font)


def _colour(name: str) -> str:
    return PRINT.get(name, name)


@lru_cache(4096)
def _segments(outline: str) -> list[Segment]:
    segments: list[Segment] = []
    here = start = (0.0, 0.0)
    for letter, rest in _COMMAND.findall(outline):
        command, numbers = letter.upper(), [float(n) for n in _NUMBER.findall(rest)]
        if command == "Z":
            segments.append(("Z", ()))
            here = start
            continue
        count = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "A": 7}[command]
        for at in range(0, len(numbers), count):
            spots = _spots(command, numbers[at : at + count], here, relative=letter.islower())
            is_move = command == "M" and not at
            segments.append(("M" if is_move else "C" if len(spots) == 3 else "L", spots))
            here = spots[-1]
            start = here if is_move else start
    return segments


def _spots(command: str, numbers: list[float], here: Spot, relative: bool) -> tuple[Spot, ...]:
    x, y = here
    left, top = here if relative else (0, 0)
    if command == "H":
        return ((left + numbers[0], y),)
    if command == "V":
        return ((x, top + numbers[0]),)
    if command != "A":
        return tuple((left + a, top + b) for a, b in zip(numbers[::2], numbers[1::2], strict=True))
    end = (left + numbers[5], top + numbers[6])
    across, down = _QUARTER * (end[0] - x), _QUARTER * (end[1] - y)
    if (across * down > 0) == bool(numbers[4]):  # it sets off horizontally
        return (x + across, y), (end[0], end[1] - down), end
    return (x, y + down), (end[0] - across, end[1]), end
