"""Pictures of intervals: a Gantt chart, and rectangles in a plane."""

import colorsys
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ariane.base import InputError
from ariane.base.errors import MisuseError
from ariane.view.elements import CHART_TYPE, captioned, text_width
from ariane.view.figures import Chart
from ariane.view.language import tr
from ariane.view.scene.model import (
    Group,
    Path,
    Scene,
    Shape,
    Text,
    centred,
    line,
    rectangle,
)
from ariane.view.style import columns, printable

_LANE, _GAP = 24, 6
_CHART_WIDTH, _PLANE_SIDE = 720, 440
_RULER = 24
_TEXT_WIDTH = 64


class Bar(NamedTuple):
    label: str
    start: int
    end: int


class Box(NamedTuple):
    label: str
    left: int
    bottom: int
    right: int
    top: int


@dataclass(frozen=True)
class Gantt(Chart):
    """Named rows of bars. Bars of one label share a colour, and those that overlap are stacked."""

    rows: Sequence[tuple[str, Sequence[Bar]]]
    caption: str = ""

    def _span(self) -> tuple[int, int]:
        return _extent([time for _, bars in self.rows for bar in bars for time in bar[1:]])

    def __str__(self) -> str:
        first, last = self._span()
        margin = max((columns(printable(name)) for name, _ in self.rows), default=0)
        width = _TEXT_WIDTH // (last - first) * (last - first) or _TEXT_WIDTH
        lines = []
        for name, bars in self.rows:
            for number, lane in enumerate(_lanes(bars)):
                text = ""
                for bar in lane:
                    left, right = ((time - first) * width // (last - first) for time in bar[1:])
                    text = text.ljust(left) + _text_bar(bar.label, right - left)
                title = "" if number else printable(name)
                lines.append(f"{title}{' ' * (margin - columns(title))} {text}".rstrip())
        lines.append(" " * (margin + 1) + str(first) + str(last).rjust(width - len(str(first))))
        return "\n".join([*lines, printable(self.caption)] if self.caption else lines)

    def _scene(self) -> Scene:
        first, last = self._span()
        left = text_width(max((name for name, _ in self.rows), key=columns, default="")) + 14
        scale = _CHART_WIDTH / (last - first)
        colours = _colours(bar.label for _, bars in self.rows for bar in bars)
        ground: list[Shape] = []
        tiles: list[Shape] = []
        y = 0
        for number, (name, bars) in enumerate(self.rows):
            lanes = _lanes(bars)
            height = len(lanes) * _LANE + _GAP
            if number % 2 == 0:
                ground.append(Path(rectangle(left, y, _CHART_WIDTH, height), "pruned-tint"))
            ground.append(centred(name, left - 8, y + height / 2, CHART_TYPE, "ink", "end"))
            for depth, lane in enumerate(lanes):
                for label, start, end in lane:
                    place = left + (start - first) * scale, y + _GAP / 2 + depth * _LANE
                    size, span = ((end - start) * scale, _LANE), tr("{} to {}", start, end)
                    tiles.append(_tile(*place, *size, label, colours[label], span))
            y += height
        for time in _ticks(first, last, _CHART_WIDTH):
            x = left + (time - first) * scale
            ground += line(x, 0, x, y + 4, "faint"), _number(time, x, y + 14)
        width = left + _CHART_WIDTH + text_width(str(last)) // 2 + 2
        return captioned(ground + tiles, width, y + _RULER, self.caption)


@dataclass(frozen=True)
class Rectangles(Chart):
    """Labelled boxes in a plane whose second axis points up. Those of one label share a colour."""

    boxes: Sequence[Box]
    caption: str = ""

    def __str__(self) -> str:
        lines = [
            f"{printable(label)}: {right - left} by {top - bottom} at ({left}, {bottom})"
            for label, left, bottom, right, top in self.boxes
        ]
        return "\n".join([*lines, printable(self.caption)] if self.caption else lines)

    def _scene(self) -> Scene:
        left, right = _extent([x for box in self.boxes for x in (box.left, box.right)])
        bottom, top = _extent([y for box in self.boxes for y in (box.bottom, box.top)])
        scale = min(_CHART_WIDTH / (right - left), _PLANE_SIDE / (top - bottom))
        width, height = (right - left) * scale, (top - bottom) * scale
        margin, head = text_width(max(str(bottom), str(top), key=len)) + 12, 8
        shapes: list[Shape] = [Path(rectangle(margin, head, width, height), "pruned-tint")]
        for value in _ticks(left, right, width):
            x, y = margin + (value - left) * scale, head + height
            shapes += line(x, head, x, y + 4, "faint"), _number(value, x, y + 14)
        for value in _ticks(bottom, top, height):
            y = head + (top - value) * scale
            shapes.append(line(margin - 4, y, margin + width, y, "faint"))
            shapes.append(_number(value, margin - 8, y, "end"))
        colours = _colours(box.label for box in self.boxes)
        for box in self.boxes:
            across, up = box.right - box.left, box.top - box.bottom
            corner = margin + (box.left - left) * scale, head + (top - box.top) * scale
            facts = tr("{} by {} at ({}, {})", across, up, box.left, box.bottom)
            size = across * scale, up * scale
            shapes.append(_tile(*corner, *size, box.label, colours[box.label], facts))
        whole = margin + math.ceil(width) + text_width(str(right)) // 2 + 2
        return captioned(shapes, whole, head + math.ceil(height) + _RULER, self.caption)


def gantt(solution: Any, rows: Any, *, caption: str = "") -> Gantt:
    """The present intervals of a solution over time, from {the name of a row: its intervals}.

    A bar bears its interval's name, or its key if the row is a dictionary. A plain list of
    intervals gets a row for each.

    >>> import ariane as ar
    >>> m = ar.Model()
    >>> cut, sand = m.interval(0, 3, name="cut"), m.interval(3, 5, name="sand")
    >>> print(ar.view.gantt(m.solve().solution, {"bench": [cut, sand]}))
    bench [cut===================][sand==================================]
          0                                                              8
    """
    if not isinstance(rows, Mapping):
        tasks = _labelled(rows)
        named = [
            (label or str(number), [(label, task)]) for number, (label, task) in enumerate(tasks)
        ]
    else:
        named = [(str(name), _labelled(tasks)) for name, tasks in rows.items()]

    def bars(tasks: list[tuple[str, Any]]) -> list[Bar]:
        spans = [(label, solution[task]) for label, task in tasks]
        return [Bar(label, span.start, span.end) for label, span in spans if span.present]

    return Gantt([(name, bars(tasks)) for name, tasks in named], caption)


def rectangles(solution: Any, across: Any, up: Any, *, caption: str = "") -> Rectangles:
    """The present rectangles of a solution, from two lists of intervals as `no_overlap_2d` takes.

    Each bears its key if `across` is a dictionary, or else its name there, or its number.
    """
    if isinstance(across, Mapping) and hasattr(up, "keys") and set(up.keys()) >= set(across):
        up = [up[key] for key in across]
    xs, ys = _labelled(across), _labelled(up)
    if len(xs) != len(ys):
        raise InputError(f"a rectangle needs two intervals, not {len(xs)} across and {len(ys)} up")
    boxes = []
    for number, ((label, first), (_, second)) in enumerate(zip(xs, ys, strict=True)):
        x, y = solution[first], solution[second]
        if x.present and y.present:
            boxes.append(Box(label or str(number), x.start, y.start, x.end, y.end))
    return Rectangles(boxes, caption)


def _labelled(tasks: Any) -> list[tuple[str, Any]]:
    if hasattr(tasks, "present"):
        return [(tasks.name or "", tasks)]
    if isinstance(tasks, Mapping):
        return [(str(key), task) for key, part in tasks.items() for _, task in _labelled(part)]
    if isinstance(tasks, str | bytes) or not isinstance(tasks, Iterable):
        raise MisuseError(f"this picture shows intervals, which m.interval makes; not `{tasks!r}`")
    return [pair for part in tasks for pair in _labelled(part)]


def _extent(values: list[int]) -> tuple[int, int]:
    """From 0, unless that would leave most of the picture empty."""
    low, high = min(values, default=0), max(values, default=0)
    low = 0 if 0 < low <= high - low else low
    return low, max(high, low + 1)


def _lanes(bars: Iterable[Bar]) -> list[list[Bar]]:
    lanes: list[list[Bar]] = [[]]
    for bar in sorted(bars, key=lambda bar: bar[1:]):
        free = next((lane for lane in lanes if not lane or lane[-1].end <= bar.start), None)
        if free is None:
            lanes.append(free := [])
        free.append(bar)
    return lanes


def _text_bar(label: str, width: int) -> str:
    if width < 2:
        return "|" * width
    text = printable(label)[: width - 2]
    while columns(text) > width - 2:
        text = text[:-1]
    return f"[{text}{'=' * (width - 2 - columns(text))}]"


def _ticks(low: int, high: int, pixels: float) -> Iterator[int]:
    """Round numbers, far enough apart for their labels."""
    room = max(40, text_width(max(str(low), str(high), key=len)) + 16)
    least = (high - low) * room / max(pixels, 1)
    step = next(n * 10**power for power in range(25) for n in (1, 2, 5) if n * 10**power >= least)
    return iter(range(-(-low // step) * step, high + 1, step))


def _colours(labels: Iterable[str]) -> dict[str, str]:
    """Steps of the golden ratio keep any number of hues apart."""
    shades = {
        label: colorsys.hls_to_rgb((0.58 + number * 0.382) % 1, 0.82 - number // 5 % 2 * 0.1, 0.65)
        for number, label in enumerate(dict.fromkeys(labels))
    }
    return {
        label: "#" + "".join(f"{round(255 * shade):02x}" for shade in rgb)
        for label, rgb in shades.items()
    }


def _number(value: int, x: float, y: float, anchor: str = "middle") -> Text:
    return centred(str(value), x, y, CHART_TYPE, "soft", anchor)


def _tile(
    x: float, y: float, width: float, height: float, label: str, fill: str, facts: str
) -> Group:
    """Its label is left to the tooltip where it would be too small to read."""
    shapes: list[Shape] = [Path(rectangle(x, y, width, height), fill, "wall", 0.8)]
    size = min(CHART_TYPE, height - 2, (width - 2) * CHART_TYPE / max(text_width(label), 1))
    if label and size >= 7:
        shapes.append(centred(label, x + width / 2, y + height / 2, size, "#111111"))
    return Group(shapes, tooltip=tr("{}: {}", label, facts) if label else facts)
