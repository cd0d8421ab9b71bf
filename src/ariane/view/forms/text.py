"""A record as an indented tree, one line a node."""

from collections.abc import Iterator

from ariane.base import Outcome
from ariane.view.language import tr
from ariane.view.record import Node, Record, Search
from ariane.view.style import printable
from ariane.view.wording import (
    LINKS,
    SIGNS,
    fact_text,
    named_facts,
    partial_notice,
    summary,
    titles,
)

_DEEPEST_INDENT = 40
"""Below this a line states its depth, or a long branch would take quadratic room."""
_HEADLINES = ("title", "goals", "cut")


def render(record: Record) -> str:
    children = record.children()
    facts = (node.facts.get(link) for node in record.nodes for link in LINKS)
    cited = {number for number in facts if isinstance(number, int)}
    trees = (
        "\n".join([tr("{}: {}", title, summary(search)), *_lines(record, search, children, cited)])
        for search, title in titles(record).items()
    )
    return ("\n\n".join(trees) or tr("No search was recorded.")) + "\n"


def _lines(
    record: Record, search: Search, children: list[list[int]], cited: set[int]
) -> Iterator[str]:
    stack = [(node.number, 0, "", "") for node in reversed(search.nodes) if node.parent is None]
    while stack:
        number, depth, branch, indent = stack.pop()
        mark = f"  [{tr('node {}', number)}]" if number in cited else ""
        yield f"{branch}{_line(record.nodes[number])}{mark}"
        for rank, child in enumerate(reversed(children[number])):
            if depth >= _DEEPEST_INDENT:
                stack.append((child, depth + 1, f"{indent}[{tr('depth {}', depth + 1)}] ", indent))
            elif rank:
                stack.append((child, depth + 1, f"{indent}├─ ", f"{indent}│  "))
            else:
                stack.append((child, depth + 1, f"{indent}└─ ", f"{indent}   "))
    if search.partial:
        yield f"({partial_notice(record, search)})"


def _line(node: Node) -> str:
    facts = dict(node.facts)
    parts = [printable(node.label)]
    if node.outcome:
        goes_on = node.outcome is Outcome.UNFINISHED
        parts.append(f"{SIGNS[node.outcome]} {tr('goes on')}" if goes_on else SIGNS[node.outcome])
    for name in _HEADLINES:
        headline = facts.pop(name, None)
        if headline is not None and headline != node.label:
            parts.insert(len(parts) if name == "cut" else 1, fact_text(name, headline))
    details = (name if text == tr("yes") else f"{name} {text}" for name, text in named_facts(facts))
    parts.append("; ".join(details))
    return "  ".join(filter(None, parts)) or "•"
