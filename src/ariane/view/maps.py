"""Routes drawn on a map."""

import colorsys
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ariane.base import InputError
from ariane.view.figures import Chart
from ariane.view.language import tr, tr_count
from ariane.view.scene.model import (
    Circle,
    Group,
    Path,
    Scene,
    Shape,
    Text,
    line,
    rectangle,
)
from ariane.view.style import ADVANCE, columns, printable

Spot = tuple[float, float]
_SIDE = 560
_MARGIN = 24
_TYPE = 11
_LINE = 20
_MOST_LABELLED = 120
_MOST_IN_KEY = 28
_COLOURS = ("#2563c9", "#d1622b", "#12805a", "#a3429e", "#b08a00", "#0e8fa3", "#c8304f", "#6b5b4a")


@dataclass(frozen=True)
class RouteMap(Chart):
    """Routes from the `depot` and back, where y grows upwards. It displays itself in Jupyter."""

    points: Sequence[Spot]
    routes: Sequence[Sequence[int]]
    labels: Sequence[str]
    depot: int = 0
    caption: str = ""

    def __str__(self) -> str:
        ways = ([self.depot, *route, self.depot] for route in self.routes if route)
        lines = [" → ".join(self.labels[place] for place in way) for way in ways]
        if skipped := self._skipped():
            lines.append(f"skipped: {', '.join(self.labels[place] for place in skipped)}")
        return "\n".join(map(printable, lines + self.caption.splitlines()))

    def _scene(self) -> Scene:
        spots, width, height = _placed(self.points)
        labelled = len(spots) <= _MOST_LABELLED
        longest = max(map(columns, self.labels)) if labelled else 0
        width += math.ceil(longest * _TYPE * ADVANCE)
        key = list(self._key(width))
        shapes = [*self._arcs(spots), *self._stops(spots, 4.5 if labelled else 2.5), *key]
        if labelled:
            names = zip(spots, self.labels, strict=True)
            texts = [_text(x + 7, y - 6, text, "soft") for (x, y), text in names]
            shapes.append(Group(texts, halo=True))
        width, height = width + 160 * bool(key), max(height, 2 * _MARGIN + _LINE * len(key))
        for text in self.caption.splitlines():
            shapes.append(_text(_MARGIN, height + 4, text, "ink", 13))
            width = max(width, 2 * _MARGIN + math.ceil(columns(text) * 13 * ADVANCE))
            height += _LINE
        return Scene(width, height, shapes)

    def _skipped(self) -> list[int]:
        visited = {self.depot}.union(*self.routes)
        return [place for place in range(len(self.points)) if place not in visited]

    def _arcs(self, spots: list[Spot]) -> Iterator[Shape]:
        """With several routes, the legs at the depot are faint, as they cross so much."""
        for number, route in enumerate(self.routes):
            ink = _colour(number)
            for a, b in pairwise([self.depot, *route, self.depot] if route else []):
                (x, y), (next_x, next_y) = spots[a], spots[b]
                faint = len(self.routes) > 1 and self.depot in (a, b)
                leg = line(x, y, next_x, next_y, ink, 2)
                yield leg._replace(weight=1.2, opacity=0.55) if faint else leg
                if math.dist(spots[a], spots[b]) > 30:
                    yield _arrowhead(complex(x, y), complex(next_x, next_y), ink)

    def _stops(self, spots: list[Spot], radius: float) -> Iterator[Shape]:
        for place in self._skipped():
            yield Circle(*spots[place], radius, "card", "pruned")
        for number, route in enumerate(self.routes):
            yield from (Circle(*spots[place], radius, _colour(number), "card") for place in route)
        x, y = spots[self.depot]
        yield Path(rectangle(x - 6, y - 6, 12, 12), "ink")

    def _key(self, left: int) -> Iterator[Shape]:
        entries = [
            (
                _colour(number),
                "card",
                tr("vehicle {}: {}", number, tr_count(len(route), "{} stop", "{} stops")),
            )
            for number, route in enumerate(self.routes)
            if route and 1 < len(self.routes) <= _MOST_IN_KEY
        ]
        if skipped := self._skipped():
            entries.append(("card", "pruned", tr_count(len(skipped), "{} skipped", "{} skipped")))
        for row, (fill, ring, text) in enumerate(entries):
            y = _MARGIN + row * _LINE
            yield Group(
                [Circle(left + 6, y, 4.5, fill, ring), _text(left + 16, y + 4, text, "ink")]
            )


def routes(
    solution: Any, of: Any, points: Any, *, labels: Any = None, caption: str = ""
) -> RouteMap:
    """A map of the routes `of` a model, or of a circuit's successors, in a solution.

    `points` has the (x, y) of each place, and `labels` may give them names.

    >>> import ariane as ar
    >>> m = ar.Model()
    >>> r = m.routes(3, vehicles=1)
    >>> figure = routes(m.solve(assume={r.next[2]: 1}).solution, r, [(0, 0), (2, 1), (1, 3)])
    >>> print(figure)
    0 → 2 → 1 → 0
    >>> figure.svg()[:4]
    '<svg'
    """
    if solution is None or not hasattr(solution, "__getitem__"):
        raise InputError(
            f"routes are drawn from a solution, as in m.solve().solution, not from {solution!r}"
        )
    found, depot = solution[of], 0
    if hasattr(of, "places"):
        places = of.places
    else:
        places, (depot, found) = len(found) if isinstance(found, list) else 0, _loop(found)
    spots = [_spot(point, i) for i, point in enumerate(_one_each(points, places, "points"))]
    names = _one_each(range(places) if labels is None else labels, places, "labels")
    return RouteMap(spots, found, list(map(str, names)), depot, str(caption))


def _loop(successors: Any) -> tuple[int, list[list[int]]]:
    """The first place that a circuit visits, and the route from there."""
    is_list = isinstance(successors, list) and set(map(type, successors)) == {int}
    if not is_list or sorted(successors) != list(range(len(successors))):
        raise InputError("give what m.routes returned, or the successors of a circuit")
    depot = next((i for i, after in enumerate(successors) if after != i), 0)
    route = [successors[depot]]
    while route[-1] != depot:
        route.append(successors[route[-1]])
    return depot, [route[:-1]]


def _one_each(given: Any, places: int, name: str) -> list[Any]:
    given = given.to_numpy() if hasattr(given, "to_numpy") else given
    items = list(given) if hasattr(given, "__iter__") else []
    if len(items) != places:
        raise InputError(f"{name} has {len(items)} items, but there are {places} places")
    return items


def _spot(point: Any, place: int) -> Spot:
    try:
        x, y = map(float, point)
    except (TypeError, ValueError, OverflowError):
        x = y = math.nan
    if not (abs(x) < 1e300 and abs(y) < 1e300):
        raise InputError(f"points[{place}] is a pair of finite numbers (x, y), not {point!r}")
    return x, y


def _placed(points: Sequence[Spot]) -> tuple[list[Spot], int, int]:
    """The points in the picture, at one scale both ways; and its width and height."""
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), max(ys)
    extent = max(max(xs) - left, top - min(ys)) or 1
    spots = [
        (_MARGIN + (x - left) / extent * _SIDE, _MARGIN + (top - y) / extent * _SIDE)
        for x, y in points
    ]
    width, height = (math.ceil(max(axis)) + _MARGIN for axis in zip(*spots, strict=True))
    return spots, width, height


def _colour(number: int) -> str:
    if number < len(_COLOURS):
        return _COLOURS[number]
    shades = colorsys.hls_to_rgb(number * 0.382 % 1, 0.36 + number % 3 * 0.1, 0.6)
    return "#" + "".join(f"{round(255 * shade):02x}" for shade in shades)


def _arrowhead(start: complex, end: complex, colour: str) -> Path:
    middle, heading = (start + end) / 2, (end - start) / abs(end - start)
    corners = (middle + heading * corner for corner in (4, -4 + 3.6j, -4 - 3.6j))
    return Path("M" + " ".join(f"{at.real:.1f} {at.imag:.1f}" for at in corners) + "z", colour)


def _text(x: float, y: float, text: str, colour: str, size: int = _TYPE) -> Text:
    return Text(text, x, y, size, colour, anchor="start")
