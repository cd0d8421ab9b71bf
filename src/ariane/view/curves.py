"""A picture of an optimisation: its cost and its bound over time."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from ariane.base import InputError, Result
from ariane.base.errors import MisuseError
from ariane.base.result import Moment, figure_text, gap_between, gap_text
from ariane.view.elements import CHART_TYPE, captioned, text_width
from ariane.view.figures import Chart
from ariane.view.language import localised_number, tr
from ariane.view.scene.model import (
    Circle,
    Path,
    Scene,
    Shape,
    centred,
    line,
)
from ariane.view.style import printable
from ariane.view.wording import name_of

_WIDTH, _HEIGHT = 600, 260
_TOP, _BELOW = 10, 42
_MOST_ROWS = 20
_COLOURS = {"cost": "solution", "bound": "frontier"}


@dataclass(frozen=True)
class Curves(Chart):
    """The cost and the bound of one objective. Each holds from its moment until the next."""

    moments: Sequence[Moment]
    caption: str = ""

    def __str__(self) -> str:
        moments = [next(alike) for _, alike in groupby(self.moments, lambda moment: moment[1:])]
        last = len(moments) - 1
        shown = dict.fromkeys(row * last // (_MOST_ROWS - 1) for row in range(_MOST_ROWS))
        rows = [("seconds", "cost", "bound", "gap")]
        for seconds, cost, bound in map(moments.__getitem__, shown):
            gap = "-" if (share := gap_between(cost, bound)) is None else gap_text(share)
            rows.append((f"{seconds:.3f}", figure_text(cost), figure_text(bound), gap))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        return "\n".join([*lines, printable(self.caption)] if self.caption else lines)

    def _scene(self) -> Scene:
        low, high = self._range()
        end = self.moments[-1].seconds or 0.001
        levels = list(_ticks(low, high, 6))
        left = max(text_width(label) for _, label in levels) + 12

        def across(seconds: float) -> float:
            return left + _WIDTH * seconds / end

        def down(value: Any) -> float:
            return _TOP + _HEIGHT * min(1, max(0, (high - float(value)) / (high - low)))

        floor = _TOP + _HEIGHT
        shapes: list[Shape] = []
        for value, label in levels:
            shapes.append(line(left, down(value), left + _WIDTH, down(value), "faint"))
            shapes.append(centred(label, left - 8, down(value), CHART_TYPE, "soft", "end"))
        for value, label in _ticks(0, end, 8):
            shapes.append(line(across(value), floor, across(value), floor + 4, "edge"))
            shapes.append(centred(label, across(value), floor + 14, CHART_TYPE, "soft"))
        shapes.append(line(left, floor, left + _WIDTH, floor, "edge"))
        shapes.append(centred(tr("seconds"), left + _WIDTH / 2, floor + 32, CHART_TYPE, "soft"))
        endings = []
        for name in ("bound", "cost"):
            known = [m for m in self.moments if getattr(m, name) is not None]
            spots = [(across(m.seconds), down(getattr(m, name))) for m in known]
            inside = next((i for i, (_, y) in enumerate(spots) if _TOP < y < floor), 0)
            if inside:  # it comes in from beyond the edge
                spots[:inside] = [(spots[inside][0], spots[inside - 1][1])]
            if spots:
                shapes += _steps(spots, left + _WIDTH, name)
                figure = localised_number(str(getattr(known[-1], name)))
                endings.append((spots[-1][1], name, f"{name_of(name)} {figure}"))
        endings.sort(key=lambda ending: (ending[0], ending[1] == "bound"))
        for place, (y, name, label) in enumerate(endings):
            crowding = max(0, 14 - (endings[-1][0] - endings[0][0])) * (len(endings) > 1)
            y += crowding * (place - 0.5)
            shapes.append(
                centred(label, left + _WIDTH + 10, y, CHART_TYPE, _COLOURS[name], "start")
            )
        width = left + _WIDTH + 14 + max(text_width(label) for *_, label in endings)
        return captioned(shapes, width, floor + _BELOW, self.caption)

    def _range(self) -> tuple[float, float]:
        """The range of the costs and the last bound, without early values that are far off."""
        values = [float(x) for moment in self.moments for x in moment[1:] if x is not None]
        last = [float(x) for x in self.moments[-1][1:] if x is not None] or values[-1:]
        costs = [float(moment.cost) for moment in self.moments if moment.cost is not None]
        usual = [*last, *costs[len(costs) // 10 :]]
        reach = max(usual) - min(usual) or math.inf
        near = [x for x in values if min(usual) - reach <= x <= max(usual) + reach]
        low, high = min(near), max(near)
        margin = 0.05 * (high - low) or max(1.0, abs(high) * 0.05)
        return low - margin, high + margin


def progress(search: Any, *, objective: int = 0, caption: str = "") -> Curves:
    """The cost and the bound over time, from a model's `Result` or a list of `Progress` reports.

    Of several objectives it shows one, counted from 0.
    """
    if isinstance(search, Result):
        reports: list[Any] = list(search.history)
        reports += [reports[-1]._replace(seconds=search.stats.seconds)] if reports else []
    else:
        reports = list(search) if isinstance(search, Iterable) else [search]
    if not all(hasattr(report, "seconds") and hasattr(report, "bound") for report in reports):
        raise MisuseError("this picture shows a search, as in view.progress(m.solve())")

    def chosen(figure: Any) -> Any:
        figures = figure if isinstance(figure, tuple) else (figure,)
        if figure is not None and objective not in range(len(figures)):
            raise InputError(f"objective is from 0 to {len(figures) - 1}, not {objective!r}")
        return None if figure is None else figures[objective]

    moments = [Moment(r.seconds, chosen(r.cost), chosen(r.bound)) for r in reports]
    if not (moments := [moment for moment in moments if moment[1:] != (None, None)]):
        raise InputError("there is no cost and no bound to show: the search needs an objective")
    return Curves(moments, caption)


def _ticks(low: float, high: float, most: int) -> Iterator[tuple[float, str]]:
    """Round numbers, with their labels."""
    power = math.floor(math.log10((high - low) / most))
    step = next(n * 10.0**power for n in (1, 2, 5, 10, 20) if n * 10.0**power * most >= high - low)
    places = max(0, -math.floor(math.log10(step) + 1e-9))
    for multiple in range(math.ceil(low / step), math.floor(high / step) + 1):
        yield multiple * step, localised_number(f"{multiple * step:,.{places}f}")


def _steps(spots: list[tuple[float, float]], end: float, name: str) -> list[Shape]:
    """A staircase, and for the cost a dot at each solution. Changes too small to see are merged."""
    seen = list({(round(x), round(y)): (x, y) for x, y in spots}.values())
    changes = [spot for i, spot in enumerate(seen) if not i or spot[1] != seen[i - 1][1]]
    path = "".join(f"H{x:.1f}V{y:.1f}" for x, y in changes[1:])
    colour, dashes = _COLOURS[name], "6 3" * (name == "bound")
    outline = f"M{changes[0][0]:.1f} {changes[0][1]:.1f}{path}H{end:.1f}"
    dots = (Circle(x, y, 2.5, colour) for x, y in changes if _TOP < y < _TOP + _HEIGHT)
    return [Path(outline, "", colour, 2, dashes, "butt"), *(dots if name == "cost" else ())]
