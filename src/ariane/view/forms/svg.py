"""A record as a still picture: the trees as they ended, side by side on one scale."""

from collections.abc import Iterator
from dataclasses import dataclass

from ariane.view.drawings import drawings_of
from ariane.view.elements import Element, assemble
from ariane.view.labels import labels_of
from ariane.view.language import tr
from ariane.view.layout import centres
from ariane.view.record import Record, Search
from ariane.view.style import LIGHT, SANS, columns, escaped
from ariane.view.symbols import TEXT_STYLE, legend, markup, sample, symbol_of, thumbnail
from ariane.view.wording import link_of, partial_notice, summary

MOST_PICTURED = 150
"""In a tree of up to this many nodes, each node shows the drawing of its state."""

_MARGIN = 24
_HEADING = 76
_BETWEEN_ROOTS = 24
_BETWEEN_SEARCHES = 56


@dataclass
class _Level:
    up: int = 0
    down: int = 0
    spread: float = 0
    y: float = 0


def render(record: Record) -> str:
    return _Picture(record).svg()


class _Picture:
    def __init__(self, record: Record) -> None:
        self.record = record
        nodes = record.nodes
        self.drawings: list[list[Element] | None] = [None] * len(nodes)
        if len(nodes) <= MOST_PICTURED:
            self.drawings = list(drawings_of(record))
        self.all_labels = [labels_of(node, node.outcome, node.facts) for node in nodes]
        self.symbols = list(map(symbol_of, self.all_labels, map(thumbnail, nodes, self.drawings)))
        self.xs = centres(record.children(), [symbol.width for symbol in self.symbols])
        self.levels = self._stack()
        self.headings: list[str] = []
        left = float(_MARGIN)
        for search in record.searches:
            left = self._place(search, left) + _BETWEEN_SEARCHES
        self.width = max(left - _BETWEEN_SEARCHES, 0) + _MARGIN

    def _stack(self) -> list[_Level]:
        """Each node's level. A level that fans out widely gets more room above it."""
        levels, depths = [_Level()], [0] * len(self.symbols)
        for node, symbol in zip(self.record.nodes, self.symbols, strict=True):
            spread = 0.0
            if node.parent is not None:
                depths[node.number] = depths[node.parent] + 1
                spread = abs(self.xs[node.number] - self.xs[node.parent])
            if depths[node.number] == len(levels):
                levels.append(_Level())
            level = levels[depths[node.number]]
            level.up, level.down = max(level.up, symbol.up), max(level.down, symbol.down)
            level.spread = max(level.spread, spread)
        self.bottom: float = _HEADING - 14
        for level in levels:
            level.y = self.bottom + round(22 + min(level.spread / 10, 60)) + level.up
            self.bottom = level.y + level.down
        return [levels[depth] for depth in depths]

    def _place(self, search: Search, left: float) -> float:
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
        lines = [search.method, summary(search), partial_notice(self.record, search)]
        room = max(width, 9 * columns(lines[0]), 6.4 * max(map(columns, lines[1:])))
        for number in roots:
            self.xs[number] += left + (room - width) / 2
        styles = [(15, "ink", 700), (12, "soft", 400), (12, "unfinished", 700)]
        self.headings += (
            f'<text x="{left + room / 2:.1f}" y="{32 + 18 * row}" font-size="{size}" '
            f'font-weight="{weight}" fill="{LIGHT[colour]}">{escaped(line)}</text>'
            for row, (line, (size, colour, weight)) in enumerate(zip(lines, styles, strict=True))
            if line
        )
        return left + room

    def _edge(self, node: int, side: int) -> float:
        return self.xs[node] + side * self.symbols[node].width / 2

    def svg(self) -> str:
        keys, end = self._legend()
        width, height = round(max(self.width, end)), round(self.bottom + _MARGIN + 30 * bool(keys))
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{SANS}" role="img">',
            f"<title>{tr('Search tree')}</title>",
            f'<rect width="100%" height="100%" rx="10" fill="{LIGHT["paper"]}"/>',
            '<g text-anchor="middle">',
            *self.headings,
            '</g><g fill="none" stroke-linecap="round">',
            *self._branches(),
            *self._links(),
            f"</g><g {TEXT_STYLE}>",
            *self._nodes(),
            "</g>",
            *keys,
            "</svg>\n",
        ]
        return "\n".join(parts)

    def _branches(self) -> Iterator[str]:
        thread = self.record.thread()
        lit = []
        for node in self.record.nodes:
            if node.parent is None:
                continue
            symbol, above = self.symbols[node.number], self.levels[node.parent]
            level, x = self.levels[node.number], self.xs[node.number]
            start, end = above.y + above.down, level.y - level.up
            middle, source = (start + end) / 2, self.xs[node.parent]
            path = (
                f'<path d="M{source:.1f} {above.y + self.symbols[node.parent].down}V{start}'
                f'C{source:.1f} {middle} {x:.1f} {middle} {x:.1f} {end}V{level.y - symbol.up}"'
            )
            if symbol.chosen or (node.number in thread and not node.facts.get("negation")):
                lit.append(f'{path} stroke="{LIGHT["thread"]}" stroke-width="3"/>')
            else:
                aside = symbol.status == "pruned" or node.facts.get("negation")
                dashes = ' stroke-dasharray="3 4"' if aside else ""
                yield f'{path} stroke="{LIGHT["edge"]}" stroke-width="1.3"{dashes}/>'
        yield from lit

    def _links(self) -> Iterator[str]:
        for node in self.record.nodes:
            target, always = link_of(self.record, node)
            if target is None or not always:
                continue
            side = 1 if self.xs[node.number] >= self.xs[target] else -1
            (x, y), (to_x, to_y) = self._flank(node.number, side), self._flank(target, side)
            bend = x + side * 36
            yield (
                f'<path d="M{x:.1f} {y}C{bend:.1f} {y} {bend:.1f} {to_y} {to_x:.1f} {to_y}" '
                f'stroke="{LIGHT["repeated"]}" stroke-dasharray="5 4" opacity=".7"/>'
                f'<path d="M{to_x:.1f} {to_y}l{7 * side}-3.5v7z" fill="{LIGHT["repeated"]}"/>'
            )

    def _flank(self, node: int, side: int) -> tuple[float, float]:
        width, height = self.symbols[node].body
        return self.xs[node] + side * (width / 2 + 2), self.levels[node].y + height / 2

    def _nodes(self) -> Iterator[str]:
        for number, (symbol, elements) in enumerate(zip(self.symbols, self.drawings, strict=True)):
            body, picture = symbol._replace(paths=symbol.paths[:1], texts=()), ""
            if symbol.picture and elements:
                across, _ = symbol.picture
                place = f"translate({-across / 2} 4) scale({across / max(elements[0][1], 1):.4f})"
                picture = f'<g transform="{place}">{assemble(elements)}</g>'
            yield (
                f'<g class="node {symbol.status}" '
                f'transform="translate({self.xs[number]:.1f} {self.levels[number].y})">'
                f"{markup(body)}{picture}{markup(symbol._replace(paths=symbol.paths[1:]))}</g>"
            )

    def _legend(self) -> tuple[list[str], float]:
        keys, left = [], float(_MARGIN)
        for symbol, meaning in legend(self.all_labels):
            keys.append(
                f'<g transform="translate({left} {self.bottom + 20})">{sample(symbol)}'
                f'<text x="23" y="13" font-size="12" fill="{LIGHT["soft"]}">{meaning}</text></g>'
            )
            left += 40 + 6.5 * len(meaning)
        return keys, left
