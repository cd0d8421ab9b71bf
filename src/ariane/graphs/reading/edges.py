"""Edges as a file writes them, and the graph that they make."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ariane.base.numerals import Numbers, in_ascii, integer_in, is_error, is_missing
from ariane.base.text import TextFile
from ariane.graphs.graph import Graph, Vertex

TOTALS = {"total", "totals", "sum", "grand total", "all"}  # never dropped, but asked about

_LEADING_ZERO = re.compile(r"-?0\d|-0$")  # a code such as 007 stays text
_SHORTEST_PROPER_NAME = 4
_DEBRIS = re.compile(r"[(\[{][^)\]}]+|[^(\[{]+[)\]}]|\{\}|[^\"]*[^\d\"]\"")


class Edge(NamedTuple):
    """What one line says. Without a `head`, it only names a vertex."""

    line: int
    tail: str
    head: str = ""
    weight: str = ""
    directed: bool | None = None


def vertices_named(names: Collection[str]) -> dict[str, Vertex]:
    """The vertex of each name: an integer if all of them are."""
    numbered = {}
    for name in names:
        if (number := integer_in(name)) is None or _LEADING_ZERO.match(name):
            return dict(zip(names, names, strict=True))
        numbered[name] = number
    return numbered


def graph_of(
    file: TextFile,
    edges: Sequence[Edge],
    directed: bool | None,
    format: str | None,
    separator: str = "",
) -> Graph:
    if directed is None:
        directed = any(edge.directed is not False for edge in edges if edge.head)
    graph = Graph(directed=directed)
    names = {name: None for edge in edges for name in (edge.tail, edge.head) if name}
    _refuse_false_names(file, names, edges)
    if format is None:
        _refuse_misspelling(file, names, edges)
    vertex = vertices_named(names)
    numbers = Numbers(file, (edge.weight for edge in edges), separator)
    weighted = next((edge for edge in edges if edge.weight), None)
    for line, tail, head, written, one_way in edges:
        if not head:
            graph.add_vertex(vertex[tail])
            continue
        if weighted and not written:
            cause = f"the edge from {tail[:40]} to {head[:40]} has no weight"
            raise file.error(f"{cause}, though line {weighted.line} gives one", line)
        weight = numbers.read(written, line) if weighted else 1
        graph.add_edge(vertex[tail], vertex[head], weight)
        if one_way is False:
            graph.add_edge(vertex[head], vertex[tail], weight)
    return graph


def _refuse_false_names(file: TextFile, names: Collection[str], edges: Sequence[Edge]) -> None:
    """NA may be Namibia, but not among numbers; #REF! and half of `(a, b)` are never names."""
    gaps = {name for name in names if name == "-" or is_missing(name)}
    if not all(name in gaps or integer_in(name) is not None for name in names if gaps):
        gaps = set(filter(is_error, gaps))
    false = gaps.union(filter(_DEBRIS.fullmatch, names))
    for edge in edges if false else ():
        if found := false.intersection((edge.tail, edge.head)):
            raise file.error(f"{min(found)[:40]!r} stands where a vertex should", edge.line)


def _refuse_misspelling(file: TextFile, names: Collection[str], edges: Sequence[Edge]) -> None:
    """`Le Mans`, `LE MANS` and `Le Mans.` may be one town; `a` and `A` differ on purpose."""
    spellings: dict[str, str] = {}
    for name in names:
        plain = in_ascii(name).casefold().rstrip(".")
        is_long = len(name) >= _SHORTEST_PROPER_NAME
        if (other := spellings.setdefault(plain, name)) != name and is_long:
            raise file.error(
                f"{other[:40]!r} and {name[:40]!r} may be one vertex or two; spell them alike, "
                "or give --format to keep both",
                next(edge.line for edge in edges if name in (edge.tail, edge.head)),
            )
