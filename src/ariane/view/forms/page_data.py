"""What the page is told of a record. Its scripts lay out and paint, and know no kind of fact."""

from collections import Counter
from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from ariane.base import Outcome
from ariane.view.drawings import drawings_of
from ariane.view.elements import fragment
from ariane.view.labels import Labels, labels_of, masked, tag_of
from ariane.view.language import tr
from ariane.view.picture import MOST_PICTURED
from ariane.view.record import Drawings, Facts, Node, Record
from ariane.view.scene.model import Path, rounded
from ariane.view.style import DARK, LIGHT, MONO, SANS, printable
from ariane.view.symbols import legend, sample, symbol_of, thumbnail
from ariane.view.wording import (
    counted,
    fact_lines,
    fact_text,
    link_of,
    name_of,
    named_facts,
    optimum,
    partial_notice,
    tightened_bound,
    titles,
    verdict,
)

H = TypeVar("H", bound=Hashable)

_MOST_PICTURED_ON_DEMAND = 3000
_ITEMISED = ("narrowed", "unifier", "domains")
_LISTED_APART = frozenset([*_ITEMISED, "alpha", "beta", "frontier"])


class _Table(dict[H, int], Generic[H]):
    """Numbers its keys as they come."""

    def __missing__(self, key: H) -> int:
        self[key] = number = len(self)
        return number


def page_data(record: Record) -> dict[str, Any]:
    drawings = drawings_of(record)
    numbers = {search: number for number, search in enumerate(record.searches)}
    moments = list(record.moments())
    all_labels = [labels_of(*moment) for moment in moments]
    owners = [node.number for node, _, _ in moments]
    links = [link_of(record, node) for node in record.nodes]
    details: _Table[tuple[str, str]] = _Table()
    return {
        "colours": {"light": LIGHT, "dark": DARK},
        "fonts": {"mono": MONO, "sans": SANS},
        "blank": _is_blank(record),
        "searches": _searches(record),
        "winners": _winners(record),
        "legend": _legend(record, all_labels),
        "nodes": {
            "search": [numbers[node.search] for node in record.nodes],
            "parent": [-1 if node.parent is None else node.parent for node in record.nodes],
            "label": [printable(n.label or str(n.facts.get("title", ""))) for n in record.nodes],
            "aside": [node.number for node in record.nodes if node.is_aside],
            "links": [(node, *link) for node, link in enumerate(links) if link[0] is not None],
            "thread": list(record.thread().items()),
        },
        "moments": {
            "node": owners,
            "counted": _counted_moments(moments),
            "solved": [at for at, moment in enumerate(moments) if moment[1] is Outcome.SOLUTION],
            "facts": [[details[fact] for fact in _facts(facts)] for _, _, facts in moments],
            "rank": [
                _rank(facts) if labels.status == "frontier" else 0
                for labels, (_, _, facts) in zip(all_labels, moments, strict=True)
            ],
        },
        "facts": list(details),
        **_looks(record, drawings, all_labels, owners),
        "drawings": {
            "fragments": [fragment(element) for element in drawings.elements],
            "changes": drawings.changes,
            "complete": drawings.complete,
        },
    }


def _is_blank(record: Record) -> bool:
    return any(search.blank for search in record.searches)


def _legend(record: Record, all_labels: list[Labels]) -> list[tuple[str, str]]:
    keys = legend(all_labels)
    if any(node.is_aside for node in record.nodes):
        ground = (Path(rounded(-9, 0, 18, 18, 5), "shade"),)
        keys.append((symbol_of(Labels())._replace(paths=ground), name_of("subproof")))
    return [(sample(symbol), meaning) for symbol, meaning in keys]


def _searches(record: Record) -> list[dict[str, Any]]:
    return [
        {
            "kind": search.kind,
            "method": search.method,
            "title": title,
            "verdict": verdict(search),
            "counts": [] if search.blank else counted(search.counts),
            "notice": partial_notice(record, search),
        }
        for search, title in titles(record).items()
    ]


def _counted_moments(moments: list[tuple[Node, Outcome | None, Facts]]) -> list[int]:
    """The moments at which a node is counted: when it is expanded, or else when it is reached."""
    first: dict[int, int] = {}
    for at, (node, _, facts) in enumerate(moments):
        if node.is_counted and ("expanded" in facts) == ("expanded" in node.facts):
            first.setdefault(node.number, at)
    return list(first.values())


def _winners(record: Record) -> list[str]:
    """The methods with the fewest nodes, of those recorded whole that got as far as any."""
    if _is_blank(record) or len({search.method for search in record.searches}) < 2:
        return []
    totals: dict[str, Counter[str]] = {}
    for search in record.searches:
        counts = totals.setdefault(search.method, Counter())
        counts.update(search.counts, partial=search.partial)
        counts["answers"] += 1 if optimum(search) else search.counts.get("solutions", 0)
    ranks = {
        method: (-counts["answers"], counts["nodes"])
        for method, counts in totals.items()
        if not counts["partial"]
    }
    best = min(ranks.values(), default=None)
    return [method for method, rank in ranks.items() if rank == best]


def _facts(facts: Facts) -> list[tuple[str, str]]:
    """As the side panel lists them. It works out the frontier for itself."""
    if _LISTED_APART.isdisjoint(facts):  # most nodes
        return named_facts(facts)
    lists = [name for name in _ITEMISED if facts.get(name)]
    bounds = [name for name in ("alpha", "beta") if name in facts]
    apart = (*lists, *bounds, "frontier" if "expanded" in facts else "")
    rows = [(tr("{} on entry", name_of(name)), fact_text(name, facts[name])) for name in bounds]
    if bounds and (name := tightened_bound(facts)):
        rows.append((tr("{} on leaving", name_of(name)), fact_text(name, facts["value"])))
    rows += named_facts({name: value for name, value in facts.items() if name not in apart})
    return rows + [(name_of(name), "\n".join(fact_lines(name, facts[name]))) for name in lists]


def _rank(facts: Facts) -> tuple[float, ...]:
    """The engines' order: by f, then by h, then by age. Those that report no f keep a queue."""
    keys = [facts.get("f"), facts.get("h")] if "f" in facts else []
    return tuple(key if abs(key) < 1e300 else 1e300 for key in keys if isinstance(key, int | float))


def _masks(record: Record) -> list[list[Labels]]:
    """Game trees with no value shown; then, if all are known, with those of the leaves alone."""
    nodes = record.nodes
    if _is_blank(record) or not any(search.kind == "game" for search in record.searches):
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
    badges: dict[tuple[str, str, bool], int] = {}
    for shape, status, chosen in {(of.shape, of.status, of.chosen): 0 for of, _ in table}:
        badges[shape, status, chosen] = table[Labels(shape, status, chosen=chosen), None]
    symbols = []
    for labels, size in table:
        symbol, badge = symbol_of(labels, size), badges[labels.shape, labels.status, labels.chosen]
        symbols.append((outlines[symbol.paths], *symbol[1:], badge, tag_of(labels)))
    return {
        "looks": looks,
        "pictured": "pictured" in looks and len(record.nodes) <= MOST_PICTURED,
        "symbols": symbols,
        "outlines": list(outlines),
    }
