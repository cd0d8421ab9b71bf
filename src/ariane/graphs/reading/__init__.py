"""Graphs from files: edge lists, CSV, adjacency lists and matrices, and DIMACS."""

import re
from collections.abc import Sequence

from ariane.base import one_of
from ariane.base.cells import (
    MOST_TITLE_ROWS,
    Columns,
    Table,
    column_names,
    table_of,
    uncommented,
    without_margins,
)
from ariane.base.collector import without_collection
from ariane.base.grids import rows_in
from ariane.base.text import MB, Line, Sizes, Source, TextFile
from ariane.graphs.graph import Graph
from ariane.graphs.reading import dimacs, headers, lists, matrices, tables
from ariane.graphs.reading.edges import graph_of

FORMATS = ("edges", "matrix", "adjacency", "dependencies", "dimacs")
SIZES = Sizes(megabytes=256, lines=10_000_000, line_bytes=MB)

_OTHER_FORMATS = {
    r"<\?xml|<(graphml|gexf|html|!doctype)\b": "XML or HTML",
    r"(strict\s+)?(di)?graph\b[^{,;]{0,100}\{(?!['}])": "Graphviz's DOT",
    r'graph\s*\[$|creator\s+"': "GML",
    r"\*(vertices|network)\b": "Pajek's format",
    r"\{\s*($|['\"])|\[\s*($|[\[({](?!\s*-?\d))": "JSON or Python",
    r">>(graph|sparse)6<<": "graph6",
    r"%%MatrixMarket": "Matrix Market's format",
    r"name\s*:.*\n(.*\n)*?dimension\s*:": "TSPLIB",
    r"(c\b.*\n)*+p\s+w?cnf\s": "a SAT formula",
}


def read(
    source: Source,
    *,
    format: str | None = None,
    directed: bool | None = None,
    columns: Columns | None = None,
    encoding: str | None = None,
) -> Graph:
    """The graph in a file: a path, "-" for standard input, or an open file.

    `format` is "edges" (CSV included), "matrix", "adjacency", "dependencies" or "dimacs"; by
    default the content decides. `columns` names a table's tail, head and perhaps weight, by title
    or by place from 1. Without `directed`, arcs are one-way unless the file says otherwise.
    Vertices are integers if all their names are, and text otherwise. `InputError` names the line
    of a fault, or of what can be read in two ways and the option that settles it.

    >>> import io
    >>> read(io.StringIO("from;to;km\\nParis;Le Mans;209,5")).edges()
    [('Paris', 'Le Mans', 209.5)]
    >>> read(io.StringIO("from,to,price,time\\na,b,9,1"), columns="from,to,time").edges()
    [('a', 'b', 1)]
    """
    file = TextFile(source, SIZES, encoding=encoding)
    if format is not None:
        one_of(format, "format", FORMATS)
    names = None if columns is None else column_names(columns, 2, 3, "from,to,weight")
    if names and format not in (None, "edges", "dependencies"):
        raise file.error(f"the format {format} has no columns to choose from")
    with without_collection():
        lines = list(file.filled_lines(checked=False))
        if format == "dimacs" or (not format and not names and dimacs.is_dimacs(lines)):
            return dimacs.read(file, lines, directed)
        for line in lines:
            file.check(*line)
        graph = _read(file, lines, format, names, directed)
    if not len(graph):
        raise file.error("there is no graph in it")
    return graph


def _read(
    file: TextFile,
    lines: list[Line],
    format: str | None,
    columns: list[str] | None,
    directed: bool | None,
) -> Graph:
    if format is None:
        _refuse_other_formats(file, lines)
    if lines and re.match(r"\s*\[[\[(]\s*-?\d", lines[0][1]):
        lines = [(line, row) for line, text in lines for row in rows_in(text)]
    top = uncommented(lines[:1000])
    if columns or any(headers.is_header(text) for _, text in top[:MOST_TITLE_ROWS]):
        top = []  # in a table, colons and arrows are parts of names
    if format == "adjacency" or (format in (None, "dependencies") and lists.uses_colons(top)):
        return graph_of(file, lists.neighbours(file, lines, format, directed), directed, format)
    if format in (None, "edges") and lists.uses_arrows(top):
        return graph_of(file, lists.arrows(file, lines), directed, format)
    table = table_of(file, lists.without_attributes(lines))
    if not table.separator:
        lists.refuse_stray_marks(file, lines)
    if not (rows := without_margins(table.rows)):
        return Graph()
    header = None if format == "matrix" else headers.find(file, rows, columns, format)
    if format == "dependencies" and header is None:
        return graph_of(file, lists.neighbours(file, lines, format, directed), directed, format)
    lines.clear()  # a large file is held in two forms at most
    if header is None and format != "edges":
        matrix = matrices.read(file, table, rows, format == "matrix", directed is not False)
        if matrix is not None:
            return matrix
    table = Table(rows, table.separator)
    if header:
        edges = tables.titled_edges(file, table, header, format)
    else:
        edges = lists.dashed(file, rows, format) or tables.bare_edges(file, table, format)
    return graph_of(file, edges, directed, format, table.separator)


def _refuse_other_formats(file: TextFile, lines: Sequence[Line]) -> None:
    top = "\n".join(text[:200].strip() for _, text in lines[:50] if not re.match("#|//|`", text))
    for pattern, name in _OTHER_FORMATS.items():
        if re.match(pattern, top, re.IGNORECASE | re.MULTILINE):
            cause = f"this looks like {name}, which is not read as a graph; write `a b 3` for each "
            raise file.error(f"{cause}edge, as networkx.write_edgelist does", lines[0][0])
