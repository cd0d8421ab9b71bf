"""The chart of the ratios: a line for each group, on a logarithmic scale."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape

from benchmarks.results import Group, Ratio, Results, Row, goal_is_met, mean_ratio
from benchmarks.wording import ratio_text

_WIDTH, _LEFT, _RIGHT, _TOP, _LINE = 920, 410, 790, 78, 20

# The chart paints its own ground, so it stays readable on a page whose theme is not the system's.
_STYLE = """
svg { --ground: #fff; --ink: #1f2328; --faint: #59636e; --rule: #d8dee4; --band: #f6f8fa;
  --win: #0969da; --loss: #c2410c; font: 12px system-ui, sans-serif }
@media (prefers-color-scheme: dark) {
  svg { --ground: #0d1117; --ink: #e6edf3; --faint: #9198a1; --rule: #30363d; --band: #151b23;
    --win: #58a6ff; --loss: #ff9552 } }
text { fill: var(--ink) } .faint { fill: var(--faint) }
.ground { fill: var(--ground) } .band { fill: var(--band) }
.slower { fill: var(--loss); opacity: .09 }
.rule { stroke: var(--rule) } .level { stroke: var(--ink) }
.goal { stroke: var(--ink); stroke-width: 2.5 }
.win { fill: var(--win) } .loss { fill: var(--loss) }
.row { opacity: .55 } .mean { stroke: var(--ground) }
"""


def draw(stored: Mapping[str, Results]) -> str:
    groups = [pair for results in stored.values() for pair in results.groups.items()]
    values = [row.ratio.value for _, rows in groups for row in rows if row.ratio]
    values += [0.5, 10, *(group.goal for group, _ in groups if group.goal)]
    low, high = math.log10(min(values) / 1.4), math.log10(max(values) * 1.4)

    def place(value: float) -> float:
        return round(_LEFT + (math.log10(value) - low) / (high - low) * (_RIGHT - _LEFT), 1)

    bottom = _TOP + _LINE * len(groups)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{bottom + 28}" '
        f'viewBox="0 0 {_WIDTH} {bottom + 28}" role="img">',
        "<title>How many times faster than its peers ariane is</title>",
        f"<style>{_STYLE}</style>",
        _box("ground", 0, 0, _WIDTH, bottom + 28),
        *(_box("band", 0, y, _WIDTH, _LINE) for y in range(_TOP, bottom, 2 * _LINE)),
        _box("slower", _LEFT, _TOP, round(place(1) - _LEFT, 1), bottom - _TOP),
        *_legend(),
        _text(place(1) - 8, _TOP - 26, "← slower", "end", "loss"),
        _text(place(1) + 8, _TOP - 26, "times faster →", "start", "win"),
    ]
    for power in range(math.ceil(low), math.floor(high) + 1):
        x = place(10**power)
        parts.append(_upright("rule" if power else "level", x, _TOP, bottom))
        parts += [
            _text(x, y, f"{10**power:,g}", "middle", "faint") for y in (_TOP - 8, bottom + 14)
        ]
    for number, (group, rows) in enumerate(groups):
        parts += _line(group, rows, _TOP + _LINE * number + _LINE // 2, place)
    return "\n".join([*parts, "</svg>\n"])


def _line(
    group: Group, rows: Sequence[Row], y: int, place: Callable[[float], float]
) -> Iterator[str]:
    title, peer = (escape(text.replace("`", "")) for text in (group.title, group.peer))
    yield _text(_LEFT - 10, y, f'{title} <tspan class="faint">· {peer}</tspan>', "end")
    if not (mean := mean_ratio(rows)):
        yield _text(_RIGHT + 62, y, "not run", "end", "faint")
        return
    if group.goal:
        yield _upright("goal", place(group.goal), y - 8, y + 8)
    for ratio in (row.ratio for row in rows if row.ratio and len(rows) > 1):
        yield _dot(place(ratio.value), y, _side(ratio))
    yield _diamond(place(mean.value), y, _side(mean))
    yield _text(_RIGHT + 62, y, ratio_text(mean), "end", "loss" if _side(mean) == "loss" else "")
    if (met := goal_is_met(group, rows)) is not None:
        yield _text(_RIGHT + 72, y, "met" if met else "missed", "start", "faint" if met else "loss")


def _legend() -> Iterator[str]:
    yield _text(14, 20, '<tspan font-weight="600" font-size="15">ariane beside its peers</tspan>')
    yield _dot(_LEFT + 4, 20, "win") + _text(_LEFT + 14, 20, "one row")
    yield _diamond(_LEFT + 94, 20, "win") + _text(_LEFT + 106, 20, "geometric mean")
    yield _upright("goal", _LEFT + 228, 12, 28) + _text(_LEFT + 238, 20, "goal")
    yield _dot(_LEFT + 294, 20, "loss") + _text(_LEFT + 304, 20, "loss")
    yield _text(_RIGHT + 62, _TOP - 8, "mean", "end", "faint")
    yield _text(_RIGHT + 72, _TOP - 8, "goal", "start", "faint")


def _side(ratio: Ratio) -> str:
    return "loss" if ratio.is_loss else "win"


def _text(x: float, y: float, markup: str, anchor: str = "start", kind: str = "") -> str:
    return f'<text x="{x:g}" y="{y + 4}" text-anchor="{anchor}" class="{kind}">{markup}</text>'


def _box(kind: str, x: float, y: float, width: float, height: float) -> str:
    return f'<rect class="{kind}" x="{x}" y="{y}" width="{width}" height="{height}"/>'


def _upright(kind: str, x: float, top: float, bottom: float) -> str:
    return f'<path class="{kind}" d="M{x} {top}V{bottom}"/>'


def _dot(x: float, y: float, side: str) -> str:
    return f'<circle class="row {side}" cx="{x}" cy="{y}" r="3"/>'


def _diamond(x: float, y: float, side: str) -> str:
    return f'<path class="mean {side}" d="M{x} {y - 6}l6 6-6 6-6-6z"/>'
