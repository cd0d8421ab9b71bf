"""A record as a Graphviz graph, with one cluster for each search."""

from collections.abc import Iterable, Iterator

from ariane.view.labels import Labels, labels_of
from ariane.view.language import tr
from ariane.view.record import Node, Record
from ariane.view.style import LIGHT, printable
from ariane.view.wording import (
    SIGNS,
    link_of,
    named_facts,
    partial_notice,
    summary,
    titles,
    verdict,
)

_SHAPES = {"max": "triangle", "min": "invtriangle", "connector": "point"}
_SIGNS = {outcome.value: sign for outcome, sign in SIGNS.items()} | {"frontier": "+"}
_LONGEST_LINE = 300
_MOST_LINES = 10
"""Graphviz refuses a string of more than 16,384 bytes."""


def render(record: Record) -> str:
    lines = [
        "digraph search {",
        '  graph [ordering=out, fontname="Helvetica", peripheries=0, nodesep=0.15];',
        '  node [shape=box, fontname="Courier", fontsize=11, width=0.25, height=0.25];',
        f'  edge [dir=none, fontname="Courier", fontsize=10, color="{LIGHT["edge"]}"];',
    ]
    thread = record.thread()
    for number, (search, title) in enumerate(titles(record).items()):
        heading = _quoted(
            filter(None, [title, verdict(search), summary(search), partial_notice(record, search)])
        )
        lines += [f"  subgraph cluster_{number} {{", f"    label={heading};"]
        for node in search.nodes:
            lines += (f"    {line};" for line in _statements(record, node, node.number in thread))
        lines.append("  }")
    return "\n".join([*lines, "}\n"])


def _statements(record: Record, node: Node, lit: bool) -> Iterator[str]:
    labels = labels_of(node, node.outcome, node.facts)
    told = [node.label, *(tr("{}: {}", name, text) for name, text in named_facts(node.facts))]
    style = "filled,rounded" if labels.shape == "plain" else "filled"
    yield (
        f"n{node.number} [label={_quoted(_text(labels, node.parent is None))}, "
        f"tooltip={_quoted(told[:_MOST_LINES])}, shape={_SHAPES.get(labels.shape, 'box')}, "
        f'style="{style}{",dashed" * (labels.status == "pruned")}", '
        f'color="{LIGHT[labels.status]}", fillcolor="{LIGHT[f"{labels.status}-tint"]}"]'
    )
    if node.parent is not None:
        look = f', color="{LIGHT["thread"]}", penwidth=3' if lit or labels.chosen else ""
        if labels.status == "pruned" or node.is_aside:
            look = ", style=dashed"
        yield f"n{node.parent} -> n{node.number} [label={_quoted(labels.above)}{look}]"
    target, always = link_of(record, node)
    if always:
        look = f'dir=forward, style=dashed, constraint=false, color="{LIGHT["repeated"]}"'
        yield f"n{node.number} -> n{target} [{look}]"


def _text(labels: Labels, root: bool) -> list[str]:
    marks = " ".join(filter(None, [labels.order and f"#{labels.order}", _SIGNS.get(labels.status)]))
    lines = [
        *labels.above * root,
        *labels.name,
        *labels.state,
        *labels.head,
        *labels.summary,
        *labels.inside,
    ]
    return [*lines, *filter(None, [marks]), *labels.below, *labels.nogood]


def _quoted(lines: Iterable[str]) -> str:
    """Graphviz reads backslashes and HTML entities in a label, as well as quotes."""
    texts = (printable(line)[:_LONGEST_LINE] for line in lines)
    safe = (text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for text in texts)
    return '"' + "\\n".join(safe) + '"'
