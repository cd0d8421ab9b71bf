"""A record as a Graphviz graph, with one cluster for each search."""

from collections.abc import Iterable, Iterator

from ariane.view.faces import Face, face_of
from ariane.view.record import Node, Record
from ariane.view.style import LIGHT, printable
from ariane.view.wording import SIGNS, caution, link_of, stated, summary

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
    for number, search in enumerate(record.searches):
        heading = _quoted(filter(None, [search.method, summary(search), caution(record, search)]))
        lines += [f"  subgraph cluster_{number} {{", f"    label={heading};"]
        for node in search.nodes:
            lines += (f"    {line};" for line in _statements(record, node, node.number in thread))
        lines.append("  }")
    return "\n".join([*lines, "}\n"])


def _statements(record: Record, node: Node, lit: bool) -> Iterator[str]:
    face = face_of(node, node.outcome, node.facts)
    told = [node.label, *(f"{name}: {text}" for name, text in stated(node.facts))]
    style = "filled,rounded" if face.shape == "plain" else "filled"
    yield (
        f"n{node.number} [label={_quoted(_text(face, node.parent is None))}, "
        f"tooltip={_quoted(told[:_MOST_LINES])}, shape={_SHAPES.get(face.shape, 'box')}, "
        f'style="{style}{",dashed" * (face.tone == "pruned")}", '
        f'color="{LIGHT[face.tone]}", fillcolor="{LIGHT[f"{face.tone}-tint"]}"]'
    )
    if node.parent is not None:
        look = f', color="{LIGHT["thread"]}", penwidth=3' if lit or face.chosen else ""
        if face.tone == "pruned" or node.facts.get("negation"):
            look = ", style=dashed"
        yield f"n{node.parent} -> n{node.number} [label={_quoted(face.above)}{look}]"
    target, always = link_of(record, node)
    if always:
        look = f'dir=forward, style=dashed, constraint=false, color="{LIGHT["repeated"]}"'
        yield f"n{node.number} -> n{target} [{look}]"


def _text(face: Face, root: bool) -> list[str]:
    marks = " ".join(filter(None, [face.order and f"#{face.order}", _SIGNS.get(face.tone)]))
    lines = [*face.above * root, *face.name, *face.state, *face.head, *face.summary, *face.inside]
    return [*lines, *filter(None, [marks]), *face.below, *face.lesson]


def _quoted(lines: Iterable[str]) -> str:
    """Graphviz reads backslashes and HTML entities in a label, as well as quotes."""
    texts = (printable(line)[:_LONGEST_LINE] for line in lines)
    safe = (text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for text in texts)
    return '"' + "\\n".join(safe) + '"'
