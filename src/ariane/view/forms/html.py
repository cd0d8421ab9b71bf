"""A record as one self-contained page: the files of view/page/, and the data that they show.

The data travels as gzipped JSON in base 64, so no user's text is ever read as markup.
"""

import base64
import gzip
import html
import json
import re
from collections.abc import Hashable
from functools import cache
from importlib.resources import files
from typing import Any, Generic, TypeVar

from ariane.base import Outcome
from ariane.view.drawings import drawings_of
from ariane.view.elements import fragment
from ariane.view.labels import Labels, labels_of, masked
from ariane.view.picture import MOST_PICTURED
from ariane.view.record import Drawings, Facts, Record, Search
from ariane.view.scene.model import Path
from ariane.view.style import DARK, LIGHT, MONO, SANS, escaped, printable
from ariane.view.symbols import Symbol, legend, sample, symbol_of, thumbnail
from ariane.view.wording import counted, fact_lines, link_of, name_of, named_facts, partial_notice

H = TypeVar("H", bound=Hashable)

_MOST_PICTURED_ON_DEMAND = 3000
_SCRIPTS = ("tree", "layout", "camera", "painter", "panel", "viewer", "controls", "main")
_MODULE_SYNTAX = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)
_ITEMISED = ("narrowed", "unifier", "domains")


class _Table(dict[H, int], Generic[H]):
    """Numbers its keys as they come."""

    def __missing__(self, key: H) -> int:
        self[key] = number = len(self)
        return number


def render(record: Record) -> str:
    data = json.dumps(_data(record), separators=(",", ":"), allow_nan=False, check_circular=False)
    packed = base64.b64encode(gzip.compress(data.encode(), 3, mtime=0)).decode()
    methods = ", ".join(dict.fromkeys(search.method for search in record.searches))
    slots = {
        "title": escaped(methods[:100]),
        "style": f"<style>{_theme()}{_source('page.css')}</style>",
        "data": f'<script id="data" type="text/plain">{packed}</script>',
        "script": f'<script type="module">{_script()}</script>',
    }
    return re.sub(r"<!-- (\w+) -->", lambda slot: slots[slot[1]], _source("page.html"))


def framed(record: Record) -> str:
    """The page inside a notebook, shut off from it."""
    return (
        f'<div><iframe title="Search tree" sandbox="allow-scripts" allow="fullscreen" '
        f'style="width:100%;height:620px;border:1px solid {LIGHT["faint"]};border-radius:8px" '
        f'srcdoc="{html.escape(render(record))}"></iframe></div>'
    )


@cache
def _source(name: str) -> str:
    return files("ariane.view").joinpath("page", name).read_text("utf-8")


def _script() -> str:
    """The modules as one, in the order of their imports; their top-level names are distinct."""
    return "".join(_MODULE_SYNTAX.sub("", _source(f"{name}.js")) for name in _SCRIPTS)


def _theme() -> str:
    light, dark = ("".join(f"--{n}:{c};" for n, c in theme.items()) for theme in (LIGHT, DARK))
    return f":root{{{light}--sans:{SANS};--mono:{MONO}}}:root[data-theme=dark]{{{dark}}}"


def _data(record: Record) -> dict[str, Any]:
    drawings = drawings_of(record)
    numbers = {search: number for number, search in enumerate(record.searches)}
    moments = list(record.moments())
    all_labels = [labels_of(*moment) for moment in moments]
    owners = [node.number for node, _, _ in moments]
    links = [link_of(record, node) for node in record.nodes]
    details: _Table[tuple[str, str]] = _Table()
    return {
        "colours": {"light": LIGHT, "dark": DARK},
        "font": MONO,
        "searches": [_search(record, search) for search in record.searches],
        "legend": [(sample(symbol), meaning) for symbol, meaning in legend(all_labels)],
        "nodes": {
            "search": [numbers[node.search] for node in record.nodes],
            "parent": [-1 if node.parent is None else node.parent for node in record.nodes],
            "label": [printable(n.label or str(n.facts.get("title", ""))) for n in record.nodes],
            "aside": [node.number for node in record.nodes if node.facts.get("negation")],
            "links": [(node, *link) for node, link in enumerate(links) if link[0] is not None],
            "thread": list(record.thread().items()),
        },
        "moments": {
            "node": owners,
            "solved": [at for at, moment in enumerate(moments) if moment[1] is Outcome.SOLUTION],
            "facts": [[details[fact] for fact in _facts(facts)] for _, _, facts in moments],
            "rank": [
                _rank(facts) if labels.status == "frontier" else 0
                for labels, (_, _, facts) in zip(all_labels, moments, strict=True)
            ],
        },
        "facts": list(details),
        **_looks(record, drawings, all_labels, owners),
        "album": {
            "fragments": [fragment(element) for element in drawings.elements],
            "changes": drawings.changes,
            "complete": drawings.complete,
        },
    }


def _search(record: Record, search: Search) -> dict[str, Any]:
    return {
        "kind": search.kind,
        "method": printable(search.method),
        "counts": counted(search.counts),
        "caution": partial_notice(record, search),
    }


def _facts(facts: Facts) -> list[tuple[str, str]]:
    if "expanded" in facts:  # the panel gives the frontier's size, at the step that is shown
        facts = {name: value for name, value in facts.items() if name != "frontier"}
    lists = [name for name in _ITEMISED if facts.get(name)]
    if not lists:
        return named_facts(facts)
    others = {name: value for name, value in facts.items() if name not in lists}
    return named_facts(others) + [(name_of(n), "\n".join(fact_lines(n, facts[n]))) for n in lists]


def _rank(facts: Facts) -> tuple[float, ...]:
    """The engines' order: by f, then by h, then by age. Those that report no f keep a queue."""
    keys = [facts.get("f"), facts.get("h")] if "f" in facts else []
    return tuple(key if abs(key) < 1e300 else 1e300 for key in keys if isinstance(key, int | float))


def _masks(record: Record) -> list[list[Labels]]:
    """Game trees with no value shown; then, if all are known, with those of the leaves alone."""
    nodes = record.nodes
    if not any(search.kind == "game" for search in record.searches):
        return []
    masks = [[masked(node, keep_value=False) for node in nodes]]
    parents = {node.parent for node in nodes}
    if all(node.number in parents or "value" in node.facts for node in nodes):
        masks.append([masked(node, keep_value=node.number not in parents) for node in nodes])
    return masks


def _looks(
    record: Record, drawings: Drawings, all_labels: list[Labels], owners: list[int]
) -> dict[str, Any]:
    """For the tree without drawings and with them: a symbol for each moment, and each mask."""
    table: _Table[tuple[Labels, tuple[int, int] | None]] = _Table()
    masks = _masks(record)

    def look(sizes: list[tuple[int, int] | None]) -> dict[str, Any]:
        return {
            "moments": [
                table[labels, sizes[node]] for labels, node in zip(all_labels, owners, strict=True)
            ],
            "masks": [[table[pair] for pair in zip(mask, sizes, strict=True)] for mask in masks],
        }

    looks = {"plain": look([None] * len(record.nodes))}
    if len(record.nodes) <= _MOST_PICTURED_ON_DEMAND:
        sizes = list(map(thumbnail, record.nodes, drawings))
        if any(sizes):
            looks["pictured"] = look(sizes)
    outlines: _Table[tuple[Path, ...]] = _Table()
    symbols: list[Symbol] = [symbol_of(*key) for key in table]
    return {
        "looks": looks,
        "pictured": "pictured" in looks and len(record.nodes) <= MOST_PICTURED,
        "sketches": [(outlines[symbol.paths], *symbol[1:]) for symbol in symbols],
        "outlines": list(outlines),
    }
