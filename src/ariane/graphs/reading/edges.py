"""Edges as a file writes them, and the graph that they make."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ariane.base.numerals import Numbers, integer_in, is_missing
from ariane.base.text import TextFile
from ariane.graphs.graph import Graph, Vertex

_LEADING_ZERO = re.compile(r"-?0\d|-0$")  # a code such as 007 stays text


class Edge(NamedTuple):
    """What one line says. Without a `head`, it only names a vertex."""

    line: int
    tail: str
    head: str = ""
    weight: str = ""
    directed: bool | None = None


def vertices_named(file: TextFile, names: Collection[str]) -> dict[str, Vertex]:
    """The vertex of each name: an integer if all of them are."""
    numbered = {}
    for name in file.budget.paced(names):
        if (number := integer_in(name)) is None or _LEADING_ZERO.match(name):
            return dict(zip(names, names, strict=True))
        numbered[name] = number
    return numbered


def graph_of(
    file: TextFile, edges: Sequence[Edge], directed: bool | None, separator: str = ""
) -> Graph:
    paced = file.budget.paced
    if directed is None:
        directed = any(edge.directed is not False for edge in edges if edge.head)
    graph = Graph(directed=directed)
    names = {name: None for edge in paced(edges) for name in (edge.tail, edge.head) if name}
    _refuse_gaps(file, names, edges)
    vertex = vertices_named(file, names)
    numbers = Numbers(file, (edge.weight for edge in edges), separator)
    weighted = next((edge for edge in edges if edge.weight), None)
    for line, tail, head, written, one_way in paced(edges):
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


def _refuse_gaps(file: TextFile, names: Collection[str], edges: Sequence[Edge]) -> None:
    """NA may be Namibia, but not among numbers; and #REF! is never a name."""
    paced = file.budget.paced
    gaps = {name for name in paced(names) if name == "-" or is_missing(name)}
    if gaps and not all(name in gaps or integer_in(name) is not None for name in paced(names)):
        gaps = {name for name in gaps if name.startswith("#")}
    for edge in paced(edges) if gaps else ():
        if gap := gaps.intersection(edge[1:3]):
            raise file.error(f"{min(gap)!r} stands where a vertex should", edge.line)
