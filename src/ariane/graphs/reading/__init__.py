"""Graphs from files: edge lists, CSV, adjacency lists and matrices, and DIMACS."""

import re
from collections.abc import Sequence

from ariane.base.arguments import one_of
from ariane.base.cells import Table, content_of, table_of, without_margins
from ariane.base.collector import without_collection
from ariane.base.grids import rows_in
from ariane.base.text import MB, Line, Sizes, Source, TextFile
from ariane.graphs.graph import Graph
from ariane.graphs.reading import dimacs, doubts, lists, matrices, tables
from ariane.graphs.reading.edges import graph_of

FORMATS = ("edges", "matrix", "adjacency", "dependencies", "dimacs")
SIZES = Sizes(megabytes=256, lines=10_000_000, line_bytes=MB)

_NESTED_NUMBERS = re.compile(r"\s*\[[\[(]\s*-?\d")
_OTHER_FORMATS = {
    r"<\?xml|<(graphml|gexf|html|!doctype)\b": "XML or HTML",
    r"(strict\s+)?(di)?graph\b[^{,;]{0,100}\{(?!['}])": "Graphviz's DOT",
    r'graph\s*\[$|creator\s+"': "GML",
    r"\*(vertices|network)\b": "Pajek's format",
    r"\{\s*($|['\"])|\[\s*($|[\[({])": "JSON or Python",
    r">>(graph|sparse)6<<": "graph6",
    r"name\s*:.*\n(.*\n)*?dimension\s*:": "TSPLIB",
    r"(c\b.*\n)*+p\s+w?cnf\s": "a SAT formula",
}


def read(source: Source, *, format: str | None = None, directed: bool | None = None) -> Graph:
    """The graph in a file: a path, "-" for standard input, or an open file.

    `format` is "edges" (CSV included), "matrix", "adjacency", "dependencies" or "dimacs"; by
    default the content decides. Without `directed`, arcs are one-way unless the file says
    otherwise, by `a -- b` or by `p edge`. Vertices are integers if all their names are, and text
    otherwise. `InputError` names the line of a fault, or of what can be read in two ways.

    >>> import io
    >>> read(io.StringIO("from;to;km\\nParis;Le Mans;209,5")).edges()
    [('Paris', 'Le Mans', 209.5)]
    """
    if format is not None:
        one_of(format, "format", FORMATS)
    file = TextFile(source, SIZES)
    with without_collection():
        lines = content_of(file)
        if format == "dimacs" or (format is None and dimacs.is_dimacs(lines)):
            return dimacs.read(file, lines, directed)
        graph = _read(file, lines, format, directed)
    if not len(graph):
        raise file.error("there is no graph in it")
    if format is None and not any(graph[vertex] for vertex in graph):
        file.warn("found vertices but no edge; write an edge as `a b`, or as a weight in a matrix")
    if format is None:
        doubts.warn_of_misspelling(file, graph)
    return graph


def _read(file: TextFile, lines: list[Line], format: str | None, directed: bool | None) -> Graph:
    if lines and _NESTED_NUMBERS.match(lines[0][1]):
        lines = [(line, row) for line, text in lines for row in rows_in(text)]
    if format is None:
        _refuse_other_formats(file, lines)
    if format in ("adjacency", "dependencies") or (format is None and lists.uses_colons(lines)):
        return graph_of(file, lists.neighbours(file, lines, format, directed), directed)
    if format != "matrix" and lists.uses_arrows(lines):
        return graph_of(file, lists.arrows(file, lines), directed)
    written, separator = table_of(file, lists.without_attributes(lines))
    lines.clear()  # a large file is held in two forms at most
    if not (rows := without_margins(written)):
        return Graph()
    if format != "edges":
        matrix = matrices.read(file, Table(written, separator), rows, certain=format == "matrix")
        if matrix is not None:
            return matrices.graph_of(file, matrix, separator, directed is not False)
    edges = lists.dashed(rows) or tables.edges(file, Table(rows, separator), format == "edges")
    del written, rows
    return graph_of(file, edges, directed, separator)


def _refuse_other_formats(file: TextFile, lines: Sequence[Line]) -> None:
    top = "\n".join(text[:200].strip() for _, text in lines[:50])
    for pattern, name in _OTHER_FORMATS.items():
        if re.match(pattern, top, re.IGNORECASE | re.MULTILINE):
            cause = f"this looks like {name}, which is not read as a graph; write `a b 3` for each "
            raise file.error(f"{cause}edge, as networkx.write_edgelist does", lines[0][0])
