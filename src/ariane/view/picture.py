"""A record as a still picture: the trees as they ended, side by side on one scale."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ariane.view.blanks import EXERCISES, blanked
from ariane.view.drawings import drawings_of
from ariane.view.elements import Element, scene_of
from ariane.view.labels import Labels, labels_of
from ariane.view.language import tr
from ariane.view.layout import centres
from ariane.view.record import Record, Search
from ariane.view.scene.model import Group, Path, Scene, Shape, Text
from ariane.view.style import ADVANCE, columns
from ariane.view.symbols import Symbol, legend, miniature, symbol_of, thumbnail
from ariane.view.wording import link_of, partial_notice, summary, titles, verdict

MOST_PICTURED = 150
"""In a tree of up to this many nodes, each node shows the drawing of its state."""

_MOST_IN_AN_EXERCISE = 300
_BETWEEN_ROOTS = 24
_BETWEEN_SEARCHES = 56
_HEADING_LINE = 18
_LEGEND_LINE = 24
_NARROWEST_LEGEND = 330
_USUAL_CUT = Labels("max", above=("β +∞ → -9",) * 3, below=("β cut", "9 ≥ 9"))
"""Alpha-beta has room for this, whether it cuts or not."""


@dataclass
class _Level:
    up: int = 0
    down: int = 0
    spread: float = 0
    y: float = 0


def picture_of(record: Record, printed: bool, spell: Callable[[str], str]) -> Scene:
    """A `printed` picture has no title and hardly a margin. `spell` is applied to labels."""
    return _Picture(record, printed, spell).scene()


class _Nodes:
    """What stands at each node."""

    def __init__(self, record: Record, spell: Callable[[str], str]) -> None:
        nodes = record.nodes
        self.drawings: list[list[Element] | None] = [None] * len(nodes)
        if len(nodes) <= MOST_PICTURED:
            self.drawings = list(drawings_of(record))
        self.labels = [labels_of(node, node.outcome, node.facts) for node in nodes]
        if spell is not str:
            self.labels = [_spelt(labels, spell) for labels in self.labels]
        self.symbols = list(map(symbol_of, self.labels, map(thumbnail, nodes, self.drawings)))


def _spelt(labels: Labels, spell: Callable[[str], str]) -> Labels:
    fields: list[Any] = [tuple(map(spell, x)) if isinstance(x, tuple) else x for x in labels]
    return Labels(*fields)


def _twin(record: Record, printed: bool) -> Record | None:
    """The correction of a blank tree, or the blank of one that may be handed out."""
    if any(search.blank for search in record.searches):
        return record.correction or record
    # Resolvents vary so much in length that even spacing is worth its room only on paper.
    kinds = {search.kind for search in record.searches}
    is_exercise = kinds <= EXERCISES and (printed or "prolog" not in kinds)
    return blanked(record) if is_exercise and len(record.nodes) <= _MOST_IN_AN_EXERCISE else None


class _Picture:
    def __init__(self, record: Record, printed: bool, spell: Callable[[str], str]) -> None:
        self.record, self.printed = record, printed
        self.margin = 6 if printed else 24
        self.nodes = _Nodes(record, spell)
        self.symbols = rooms = self.nodes.symbols
        twin = _twin(record, printed)
        if twin and rooms:
            # The same room for every node, so that the spacing gives no answer away.
            other = _Nodes(twin, spell)
            pairs = list(zip(self.nodes.labels + other.labels, rooms + other.symbols, strict=True))
            dots = [symbol for labels, symbol in pairs if labels.shape == "connector"]
            states = [symbol for labels, symbol in pairs if labels.shape != "connector"]
            if any(labels.has_window for labels in self.nodes.labels):
                states.append(symbol_of(_USUAL_CUT))
            dot, state = _largest(dots or states), _largest(states or dots)
            rooms = [dot if labels.shape == "connector" else state for labels in self.nodes.labels]
        self.rooms = rooms
        self.xs = centres(record.children(), [room.width for room in rooms])
        headings = [self._heading(search, title) for search, title in titles(record).items()]
        lines = max(map(len, headings), default=0) if printed else 3
        self.levels = self._stack(self.margin + lines * _HEADING_LINE + 6)
        self.headings: list[Shape] = []
        left = float(self.margin)
        for search, heading in zip(record.searches, headings, strict=True):
            left = self._place(search, heading, left) + _BETWEEN_SEARCHES
        self.width = max(left - _BETWEEN_SEARCHES, 0) + self.margin

    def _heading(self, search: Search, title: str) -> list[Text]:
        """In print, a method is named only to tell it from the others."""
        is_named = not self.printed or len(self.record.searches) > 1
        if not self.printed and (conclusion := verdict(search)):
            title += f" · {conclusion}"
        lines = [
            Text(title if is_named else "", 0, 0, 15, "ink", True),
            Text("" if self.printed else summary(search), 0, 0, 12, "soft"),
            Text(partial_notice(self.record, search), 0, 0, 12, "unfinished", True),
        ]
        return [line for line in lines if line.text]

    def _stack(self, top: float) -> list[_Level]:
        """Each node's level. A level that fans out widely gets more room above it."""
        levels, depths = [_Level()], [0] * len(self.rooms)
        for node, room in zip(self.record.nodes, self.rooms, strict=True):
            spread = 0.0
            if node.parent is not None:
                depths[node.number] = depths[node.parent] + 1
                spread = abs(self.xs[node.number] - self.xs[node.parent])
            if depths[node.number] == len(levels):
                levels.append(_Level())
            level = levels[depths[node.number]]
            level.up, level.down = max(level.up, room.up), max(level.down, room.down)
            level.spread = max(level.spread, spread)
        self.bottom = top - 22
        for level in levels:
            level.y = self.bottom + round(22 + min(level.spread / 10, 60)) + level.up
            self.bottom = level.y + level.down
        return [levels[depth] for depth in depths]

    def _place(self, search: Search, heading: list[Text], left: float) -> float:
        """Move a search's trees to the right of `left`, under its heading; return their end."""
        trees: dict[int, list[int]] = {}
        roots: dict[int, int] = {}
        for node in search.nodes:
            roots[node.number] = node.number if node.parent is None else roots[node.parent]
            trees.setdefault(roots[node.number], []).append(node.number)
        width: float = -_BETWEEN_ROOTS
        for tree in trees.values():
            shift = width + _BETWEEN_ROOTS - min(self._edge(node, -1) for node in tree)
            for number in tree:
                self.xs[number] += shift
            width = max(self._edge(node, 1) for node in tree)
        advances = {False: 0.54, True: 0.66}
        room = max([width, *(advances[x.bold] * x.size * columns(x.text) for x in heading)])
        for number in roots:
            self.xs[number] += left + (room - width) / 2
        self.headings += (
            line._replace(x=left + room / 2, y=self.margin + 10 + _HEADING_LINE * row)
            for row, line in enumerate(heading)
        )
        return left + room

    def _edge(self, node: int, side: int) -> float:
        return self.xs[node] + side * self.rooms[node].width / 2

    def scene(self) -> Scene:
        keys, right, bottom = self._legend()
        shapes = [
            *self.headings,
            *self._branches(),
            *self._links(),
            Group(list(self._nodes()), font="mono"),
            *keys,
        ]
        width, height = round(max(self.width, right, 1)), round(bottom + self.margin)
        return Scene(width, height, shapes, background="paper", title=tr("Search tree"))

    def _branches(self) -> Iterator[Path]:
        thread = self.record.thread()
        lit = []
        for node in self.record.nodes:
            if node.parent is None:
                continue
            symbol, above = self.symbols[node.number], self.levels[node.parent]
            level, x = self.levels[node.number], self.xs[node.number]
            start, end = above.y + above.down, level.y - level.up
            middle, source = (start + end) / 2, self.xs[node.parent]
            outline = (
                f"M{source:.1f} {above.y + self.symbols[node.parent].down}V{start}"
                f"C{source:.1f} {middle} {x:.1f} {middle} {x:.1f} {end}V{level.y - symbol.up}"
            )
            if symbol.chosen or (node.number in thread and not node.is_aside):
                lit.append(Path(outline, "", "thread", 3))
            else:
                aside = symbol.status == "pruned" or node.is_aside
                yield Path(outline, "", "edge", 1.3, "3 4" if aside else "")
        yield from lit

    def _links(self) -> Iterator[Path]:
        for node in self.record.nodes:
            target, always = link_of(self.record, node)
            if target is None or not always:
                continue
            side = 1 if self.xs[node.number] >= self.xs[target] else -1
            (x, y), (to_x, to_y) = self._flank(node.number, side), self._flank(target, side)
            bend = x + side * 36
            curve = f"M{x:.1f} {y}C{bend:.1f} {y} {bend:.1f} {to_y} {to_x:.1f} {to_y}"
            yield Path(curve, "", "repeated", 1, "5 4", opacity=0.7)
            yield Path(f"M{to_x:.1f} {to_y}l{7 * side}-3.5v7z", "repeated")

    def _flank(self, node: int, side: int) -> tuple[float, float]:
        width, height = self.symbols[node].body
        return self.xs[node] + side * (width / 2 + 2), self.levels[node].y + height / 2

    def _nodes(self) -> Iterator[Group]:
        for number, symbol in enumerate(self.symbols):
            shapes: list[Shape] = [*symbol.paths, *symbol.texts]
            if symbol.picture and (elements := self.nodes.drawings[number]):
                shapes.insert(1, _inset(scene_of(elements), symbol.picture[0]))
            place = self.xs[number], self.levels[number].y
            yield Group(shapes, *place, classes=f"node {symbol.status}")

    def _legend(self) -> tuple[list[Shape], float, float]:
        """The keys, in as many rows as they need; and where they end, across and down."""
        keys: list[Shape] = []
        left = right = float(self.margin)
        top = self.bottom + 18
        for symbol, meaning in legend(self.nodes.labels):
            width = 23 + 12 * ADVANCE * columns(meaning)
            if keys and left + width > max(self.width, _NARROWEST_LEGEND):
                left, top = self.margin, top + _LEGEND_LINE
            words = Text(meaning, 23, 13, 12, "soft", anchor="start")
            keys.append(Group([miniature(symbol), words], left, top))
            right = max(right, left + width + self.margin)
            left += width + 12
        return keys, right, top + 18 if keys else self.bottom + 4


def _largest(symbols: list[Symbol]) -> Symbol:
    return symbols[0]._replace(
        width=max(symbol.width for symbol in symbols),
        up=max(symbol.up for symbol in symbols),
        down=max(symbol.down for symbol in symbols),
    )


def _inset(drawing: Scene, width: int) -> Group:
    """A state's drawing, at the top of its node."""
    scale, margin = width / max(drawing.width, 1), drawing.margin
    ground = Path(
        f"M{-margin} {-margin}h{drawing.width}v{drawing.height}h{-drawing.width}z", "card"
    )
    corner = (-width / 2 + margin * scale, 4 + margin * scale)
    return Group([ground, *drawing.shapes], *corner, scale, "sans")
