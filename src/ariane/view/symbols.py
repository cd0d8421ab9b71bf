"""A node's symbol, as paths and texts that still pictures and the page's canvas paint as they are.

The origin is the middle of the top of the node's body. Colours are names from `style`. Every
outcome has a shape or a sign of its own, so that colour is never the only signal.
"""

import math
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from ariane.base import Phrase
from ariane.view.elements import Element
from ariane.view.labels import Labels, Lines
from ariane.view.language import tr, translated
from ariane.view.record import Node
from ariane.view.scene import svg
from ariane.view.scene.model import Group, Path, Scene, Text, rounded
from ariane.view.style import ADVANCE, columns

_SMALL, _LARGE = 11, 12.5
_LINE = 14
_DOT = 18
_PAD = 6
_DASHES = "3 3.5"
_SIGNS = {
    "solution": "m-3.6 .2 2.6 2.7 4.6-5.4",
    "failure": "m-3-3 6 6m0-6-6 6",
    "pruned": "m-3.5 3.5 7-7",
    "repeated": "m-3.2-1.8h6.4m-6.4 3.6h6.4",
    "unfinished": "m-3.2-1.6 3.2 3.4 3.2-3.4",
    "frontier": "m-3.2 0h6.4m-3.2-3.2v6.4",
}
_LEGEND = {
    "solution": Phrase("solution"),
    "failure": Phrase("failure"),
    "pruned": Phrase("pruned"),
    "repeated": Phrase("met again"),
    "unfinished": Phrase("goes on"),
    "frontier": Phrase("frontier"),
    "max": Phrase("Max moves"),
    "min": Phrase("Min moves"),
    "connector": Phrase("connector (and)"),
}


class Symbol(NamedTuple):
    """`up` and `down` are its reach from the origin; `picture` is the room left for a drawing."""

    paths: tuple[Path, ...]
    texts: tuple[Text, ...]
    width: int
    up: int
    down: int
    body: tuple[int, int]
    picture: tuple[int, int] | None
    status: str
    chosen: bool


def thumbnail(node: Node, elements: list[Element] | None) -> tuple[int, int] | None:
    """The size of a drawing inside its node, or None if it is better left to the side panel."""
    if not elements or len(elements) < 2 or node.search.kind == "sat":
        return None
    width, height = elements[0][1:]
    if elements[1][0] == "text":
        small = node.search.kind == "path" and width <= 220 and height <= 90
        return (round(0.9 * width), round(0.9 * height)) if small else None
    longest = max(width, height, 1)
    scale = min(0.5, 132 / longest)
    return (round(width * scale), round(height * scale)) if longest <= 800 else None


def symbol_of(labels: Labels, picture: tuple[int, int] | None = None) -> Symbol:
    shape, head, inside = labels.shape, labels.head, labels.inside
    above = labels.above + labels.name if picture else labels.above
    if not picture:
        head, inside = labels.name + labels.state + head, labels.summary + inside
    elif shape in ("max", "min"):
        shape, head = "plain", (" ".join(("▲" if shape == "max" else "▼", *head)),)
    wide = max(_span(head, _LARGE), _span(inside, _SMALL))
    top: float = _PAD - 1
    if shape in ("max", "min"):
        body = (max(38, round(1.5 * wide) + 16), 32)
        top = 15 if shape == "max" else 3
    elif head or inside or picture:
        across, down = picture or (0, 0)
        lines = len(head) + len(inside)
        top = down + _PAD - 1 - bool(picture)
        foot = 3 if picture and not lines else 4
        shape = "card"
        body = (max(wide + 18, across + 8, 34), round(top) + lines * _LINE + foot + 1 * bool(lines))
    else:
        body = (_DOT, _DOT) if shape == "plain" else (10, 10)
    up = len(above) * _LINE + 7 * bool(above)
    trail = 16 * (labels.status == "unfinished")
    remark = "failure" if labels.cut else "soft" if labels.status == "open" else labels.status
    texts = [
        *_column(above[:1], -up, _SMALL, "ink" if labels.status != "pruned" else "soft"),
        *_column(above[1:], _LINE - up, _SMALL, "soft"),
        *_column(
            head, top, _LARGE, "ink" if labels.status != "pruned" else "soft", shape != "card"
        ),
        *_column(inside, top + len(head) * _LINE, _SMALL, "soft"),
        *_column(labels.below, body[1] + trail + 4, _SMALL, remark, labels.cut),
    ]
    order = labels.order if shape == "card" else ""
    if order:
        texts.append(Text(order, -body[0] / 2, 3.4, 9.5, "card", True))
    symbol = Symbol(
        _paths(shape, labels.status, *body, len(order), labels.chosen),
        tuple(texts),
        max(body[0] + 8 * (shape == "card"), _span(above + labels.below, _SMALL)),
        up,
        body[1] + trail + len(labels.below) * _LINE + 6 * bool(labels.below),
        body,
        picture,
        labels.status,
        labels.chosen,
    )
    return _with_note(symbol, labels.nogood) if labels.nogood else symbol


def _with_note(symbol: Symbol, nogood: Lines) -> Symbol:
    """The nogood, in the colour of the arrow of its backjump."""
    top, heading = symbol.down + 3, (tr("learnt"),)
    width = _span(heading + nogood, _SMALL) + 16
    height = (1 + len(nogood)) * _LINE + 9
    note = Path(rounded(-width / 2, top, width, height, 6), "repeated-tint", "repeated", 1)
    texts = _column(heading, top + 3, _SMALL, "repeated", True)
    texts += _column(nogood, top + 3 + _LINE, _SMALL, "ink")
    return symbol._replace(
        paths=(*symbol.paths, note),
        texts=symbol.texts + texts,
        width=max(symbol.width, width + 4),
        down=top + height,
    )


def legend(all_labels: Iterable[Labels]) -> list[tuple[Symbol, str]]:
    """A sample of each shape and status in use, with its meaning."""
    kinds = {(of.shape, of.status, bool(of.nogood), of.has_window) for of in all_labels}
    used = {name for kind in kinds for name in kind[:3]}
    keys = [
        (
            symbol_of(Labels(status=name) if name in _SIGNS else Labels(shape=name)),
            translated(meaning),
        )
        for name, meaning in _LEGEND.items()
        if name in used
    ]
    if any(has_window for *_, has_window in kinds):
        change = (Path("M-6 9H6m-4-4 4 4-4 4", "", "soft"),)
        keys.append((symbol_of(Labels())._replace(paths=change), tr("α, β: on entry → on leaving")))
    arrow = (Path("M9 9H-3", "", "repeated", 1.3, _DASHES), Path("M-10 9l7-3.5v7z", "repeated"))
    return keys + [(symbol_of(Labels())._replace(paths=arrow), tr("backjump"))] * (True in used)


def miniature(symbol: Symbol) -> Group:
    """A symbol without text, in a square of the size of a dot."""
    side = max(*symbol.body, _DOT) + 4
    scale = _DOT / side
    return Group(symbol.paths, _DOT / 2, (side - symbol.body[1]) / 2 * scale, scale)


def sample(symbol: Symbol) -> str:
    """Its miniature, as an SVG picture of its own."""
    return svg.document(Scene(_DOT, _DOT, [miniature(symbol)], background=""))


@lru_cache(4096)
def _span(lines: Lines, size: float) -> int:
    return math.ceil(max(map(columns, lines)) * size * ADVANCE) if lines else 0


@lru_cache(4096)
def _column(
    lines: Lines, top: float, size: float, colour: str, bold: bool = False
) -> tuple[Text, ...]:
    return tuple(
        Text(line, 0, top + row * _LINE + 11, size, colour, bold) for row, line in enumerate(lines)
    )


@cache
def _paths(
    shape: str, status: str, width: int, height: int, digits: int, chosen: bool
) -> tuple[Path, ...]:
    half = width / 2
    dashes = _DASHES if status in ("pruned", "repeated") else ""
    stroke, weight = ("thread", 2.2) if chosen and status == "open" else (status, 1.3)
    paths = []
    if shape == "connector":
        paths.append(Path(rounded(-5, 0, 10, 10, 5), stroke))
    elif shape == "plain":
        paths += _badge(status, 0, _DOT / 2, 7 if status == "open" else _DOT / 2)
    else:
        outline = {
            "max": f"M0 0L{half} {height}H{-half}z",
            "min": f"M0 {height}L{half} 0H{-half}z",
        }.get(shape) or rounded(-half, 0, width, height, 6)
        fill = "shade" if (shape, status) == ("min", "open") else f"{status}-tint"
        paths.append(Path(outline, fill, stroke, weight, dashes))
        if status != "open":
            paths += _badge(status, half - (7 if shape == "max" else 1), 8 * (shape == "max"), 7)
    if digits:
        across = max(15, 6 * digits + 7)
        paths.append(Path(rounded(-half - across / 2, -7.5, across, 15, 7.5), "open"))
    if status == "unfinished":
        paths.append(Path(f"M0 {height + 5}v.1m0 4.5v.1m0 4.5v.1", "", status, 2.4))
    return tuple(paths)


def _badge(status: str, x: float, y: float, radius: float) -> list[Path]:
    if status == "solution":
        reach = radius + 1.5
        outline = f"M{x} {y - reach}l{reach} {reach} {-reach} {reach} {-reach} {-reach}z"
    elif status == "failure":
        outline = rounded(x - radius + 1, y - radius + 1, 2 * radius - 2, 2 * radius - 2, 3)
    else:
        outline = rounded(x - radius, y - radius, 2 * radius, 2 * radius, radius)
    if status == "open":
        return [Path(outline, "card", status, 1.6)]
    sign = f"M{x} {y}{_SIGNS[status]}"
    if status == "pruned":
        return [Path(outline, "pruned-tint", status), Path(sign, "", status, 1.5)]
    return [Path(outline, status, status), Path(sign, "", "card", 1.7)]
