"""Graphs from files: edge lists, CSV, adjacency matrices and DIMACS."""

import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ariane.base import InputWarning
from ariane.base.arguments import one_of
from ariane.base.text import Source, TextFile
from ariane.graphs.graph import Graph, Vertex
from ariane.graphs.tables import Line, Numbers, Row, content_of, is_number, rows_of, words_of

FORMATS = ("edges", "matrix", "dimacs")
MOST_UNMENTIONED_VERTICES = 1_000_000

_PROBLEM_LINE = re.compile(r"\s*p\s+(edges?|col|sp|arcs?|graph)\s+\d+\s+\S+\s*", re.IGNORECASE)
_ARROW = re.compile(r"(<->|↔|-+>|→|--)")
_DASHED = re.compile(r"(\w+)-(\w+)")
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_NO_ARC = {"", "-", "–", "—", ".", "x", "none", "na", "n/a"}
_TITLES = (
    {"from", "source", "src", "origin", "start", "tail", "node1", "vertex1", "de", "départ"},
    {
        "to",
        "target",
        "dst",
        "dest",
        "destination",
        "end",
        "head",
        "node2",
        "vertex2",
        "à",
        "vers",
        "arrivée",
    },
    {"weight", "cost", "distance", "length", "km", "time", "value", "poids", "coût"},
)
_MOST_TITLE_ROWS = 10


class _Edge(NamedTuple):
    """What one line says. Without a `head`, it only names a vertex."""

    line: int
    tail: str
    head: str = ""
    weight: str = ""
    directed: bool | None = None


def read(source: Source, *, format: str | None = None, directed: bool | None = None) -> Graph:
    """The graph in a file: a path, "-" for standard input, or an open file.

    `format` is "edges" (CSV included), "matrix" or "dimacs"; by default the content decides.
    Without `directed`, arcs are one-way unless the file says otherwise, by `a -- b` or by
    `p edge`. Vertices are integers if all their names are, and text otherwise.

    >>> import io
    >>> read(io.StringIO("from;to;km\\nParis;Le Mans;209,5")).edges()
    [('Paris', 'Le Mans', 209.5)]
    """
    if format is not None:
        one_of(format, "format", FORMATS)
    file = TextFile(source)
    lines = content_of(file)
    if format == "dimacs" or (format is None and _is_dimacs(lines)):
        return _dimacs(file, lines, directed)
    if format != "matrix" and _uses_arrows(lines):
        return _graph_of(file, [edge for line in lines for edge in _arrows(file, line)], directed)
    rows = rows_of(file, lines)
    if not rows:
        raise file.error("there is no graph in it")
    if format != "edges" and (matrix := _matrix(file, rows, format == "matrix")) is not None:
        return matrix if directed is not False else Graph(matrix, directed=False)
    return _graph_of(file, _dashed_edges(rows) or _table_edges(file, rows), directed)


def _naming(names: Iterable[str]) -> Callable[[str], Vertex]:
    return int if all(map(_INTEGER.fullmatch, names)) else str


def _graph_of(file: TextFile, edges: Sequence[_Edge], directed: bool | None) -> Graph:
    if directed is None:
        directed = any(edge.directed is not False for edge in edges if edge.head)
    graph = Graph(directed=directed)
    named = _naming({name for edge in edges for name in (edge.tail, edge.head) if name})
    numbers = Numbers(file, (edge.weight for edge in edges))
    weighted = next((edge for edge in edges if edge.weight), None)
    for edge in edges:
        if not edge.head:
            graph.add_vertex(named(edge.tail))
            continue
        if weighted and not edge.weight:
            cause = f"the edge from {edge.tail} to {edge.head} has no weight"
            raise file.error(f"{cause}, though line {weighted.line} gives one", edge.line)
        weight = numbers.read(edge.weight, edge.line) if weighted else 1
        graph.add_edge(named(edge.tail), named(edge.head), weight)
        if edge.directed is False:
            graph.add_edge(named(edge.head), named(edge.tail), weight)
    return graph


# Edge lists


def _uses_arrows(lines: Sequence[Line]) -> bool:
    """True if most lines that say more than a name have an arrow, which a title alone may too."""
    said = [text for _, text in lines[:200] if _ARROW.search(text) or re.search(r"[\s,;]\S", text)]
    arrows = sum(bool(re.search(rf'[\w")]\s*{_ARROW.pattern}', text)) for text in said)
    return 2 * arrows > len(said)


def _arrows(file: TextFile, line: Line) -> list[_Edge]:
    """`a -> b 3`, `a -- b` or a chain `a -> b -> c`; several may share a line, with `;` between."""
    number, text = line
    edges = []
    for statement in filter(str.strip, re.split(r";|,\s", text)):
        *parts, last = _ARROW.split(statement)
        words = words_of(last.replace(": ", " "))
        weight = words.pop() if parts and len(words) > 1 and is_number(words[-1]) else ""
        names = [" ".join(words_of(part)) for part in parts[::2]] + [" ".join(words)]
        if not all(names):
            raise file.error("an arrow needs a vertex on either side", number)
        if not parts:
            if len(words) > 1:
                raise file.error("expected an arrow, as on the other lines", number)
            edges.append(_Edge(number, names[0]))
        for tail, arrow, head in zip(names, parts[1::2], names[1:], strict=False):
            edges.append(_Edge(number, tail, head, weight, arrow not in ("--", "<->", "↔")))
    return edges


def _dashed_edges(rows: Sequence[Row]) -> list[_Edge]:
    """`1-2 1-3 2-3`, unless every row has two such words: those are names like `Saint-Malo`."""
    if all(len(row.cells) == 2 for row in rows):
        return []
    edges = []
    for row in rows:
        for cell in row.cells:
            if not (ends := _DASHED.fullmatch(cell)):
                return []
            edges.append(_Edge(row.line, ends[1], ends[2], directed=False))
    return edges


def _table_edges(file: TextFile, rows: Sequence[Row]) -> list[_Edge]:
    columns, header, rows = _split_header(file, rows)
    edges = []
    for line, cells in rows:
        if header and cells == header:
            continue
        if len(cells) > max(len(header), 3):
            raise file.error(
                f"expected two vertices and perhaps a weight, but found {len(cells)} fields; "
                "a name with spaces needs double quotes, and a matrix must be square",
                line,
            )
        tail, head, weight = (cells[at] if 0 <= at < len(cells) else "" for at in columns)
        if not tail or (weight and not head):
            raise file.error("an end of the edge is missing", line)
        edges.append(_Edge(line, tail, head, weight))
    return edges


def _split_header(
    file: TextFile, rows: Sequence[Row]
) -> tuple[list[int], list[str], Sequence[Row]]:
    """The columns of tail, head and weight (-1 for none), the header, and the rows below it."""
    for at, (line, cells) in enumerate(rows[:_MOST_TITLE_ROWS]):
        titles = [re.sub(r"\(.*\)|[\s_]", "", cell.lower()) for cell in cells]
        columns = [next((i for i, t in enumerate(titles) if t in known), -1) for known in _TITLES]
        below = rows[at + 1 :]
        if min(columns[:2]) >= 0 and not _is_edge(cells, rows):
            if columns[2] < 0:
                columns[2] = _only_numeric_column(file, rows[at], below, columns[:2])
            return columns, cells, below
        if _looks_like_titles(cells, below):
            if len(cells) > 3:
                raise file.error("name the columns to use `from`, `to` and `weight`", line)
            return [0, 1, 2], cells, below
        if len(cells) > 2 and is_number(cells[2]):
            break
    return [0, 1, 2], [], _without_counts(file, rows)


def _is_edge(cells: list[str], rows: Sequence[Row]) -> bool:
    """`start end` is no header if it has a weight, or if other edges meet these vertices."""
    return any(map(is_number, cells)) or any(
        row.cells != cells and not set(cells).isdisjoint(row.cells[:2]) for row in rows
    )


def _looks_like_titles(cells: list[str], below: Sequence[Row]) -> bool:
    """Words above a column of numbers."""
    sample = [row.cells for row in below[:20] if len(row.cells) > 1]
    if len(cells) < 2 or not sample or len(sample[0]) != len(cells) or any(map(is_number, cells)):
        return False
    if len(cells) > 2:
        return is_number(sample[0][-1])
    return all(is_number(cell) for row in below for cell in row.cells)


def _only_numeric_column(file: TextFile, header: Row, below: Sequence[Row], ends: list[int]) -> int:
    numeric = [
        at
        for at, title in enumerate(header.cells)
        if at not in ends
        and title.lower() not in ("", "id", "index", "no", "#")
        and any(at < len(row.cells) and is_number(row.cells[at]) for row in below)
    ]
    if len(numeric) > 1:
        titles = " or ".join(header.cells[at] for at in numeric)
        raise file.error(f"the weight could be {titles}; name its column `weight`", header.line)
    return numeric[0] if numeric else -1


def _without_counts(file: TextFile, rows: Sequence[Row]) -> Sequence[Row]:
    """Drop a first line that gives the numbers of vertices and edges, if it cannot be an edge."""
    line, cells = rows[0]
    if len(cells) != 2 or cells[1] != str(len(rows) - 1) or not _INTEGER.fullmatch(cells[0]):
        return rows
    if len(rows) > 1 and len(rows[1].cells) == 3:
        return rows[1:]
    if int(cells[0]) == len({name for row in rows[1:] for name in row.cells}):
        cause = "read as an edge; if it counts the vertices and edges, start it with #"
        warnings.warn(InputWarning(cause, file.name, line), stacklevel=5)
    return rows


# Matrices


def _matrix(file: TextFile, rows: Sequence[Row], certain: bool) -> Graph | None:
    """The graph, if the rows form a square matrix. Names along its top and side are optional."""
    for skipped in range(min(_MOST_TITLE_ROWS, len(rows))):
        top, below = rows[skipped], rows[skipped + 1 :]
        if names := _names_on_both_sides(top, below):
            body = {row.cells[0]: Row(row.line, row.cells[1:]) for row in below}
            return _weights(file, [body[name] for name in names], names)
        named = len(top.cells) == len(below) and not any(map(_is_entry, top.cells))
        if named and _is_square(file, below, certain):
            return _weights(file, below, top.cells)
        if _is_square(file, rows[skipped:], certain):
            return _weights(file, rows[skipped:], [str(i + 1) for i in range(len(below) + 1)])
        if len(top.cells) > 1 and any(map(is_number, top.cells[1:])):
            break
    if certain:
        odd = next((row for row in rows if len(row.cells) != len(rows)), rows[0])
        cause = f"a matrix of {len(rows)} rows needs {len(rows)} numbers in each"
        raise file.error(cause, odd.line)
    return None


def _names_on_both_sides(top: Row, below: Sequence[Row]) -> list[str]:
    """The names along the top, if the same ones run down the side."""
    side = [row.cells[0] for row in below]
    names = top.cells[-len(side) :]
    if len(side) < 2 or len(top.cells) > len(side) + 1 or sorted(names) != sorted(set(side)):
        return []
    could_be_edges = len(top.cells) <= 3 and (
        all(map(is_number, top.cells))
        or not all(_is_entry(cell) for row in below for cell in row.cells[1:])
    )
    return [] if could_be_edges or len(names) < len(side) else names


def _is_entry(cell: str) -> bool:
    return cell.isdigit() or cell.lower() in _NO_ARC or is_number(cell)


def _is_square(file: TextFile, rows: Sequence[Row], certain: bool) -> bool:
    """Two or three rows of as many numbers could be edges: a diagonal of zeros settles it."""
    if any(len(row.cells) != len(rows) for row in rows):
        return False
    if not all(_is_entry(cell) for row in rows for cell in row.cells):
        return False
    if certain or len(rows) > 3:
        return True
    if not any(re.search("[1-9]", row.cells[at]) for at, row in enumerate(rows)):
        return len(rows) > 1
    if len(rows) == 3 and all(cell in ("0", "1") for row in rows for cell in row.cells):
        raise file.error("this could be a matrix or three edges; give the format", rows[0].line)
    return False


def _weights(file: TextFile, rows: Sequence[Row], names: Sequence[str]) -> Graph:
    if len(set(names)) < len(names):
        raise file.error("two columns of the matrix have the same name")
    numbers = Numbers(file, (cell for row in rows for cell in row.cells))
    matrix: list[list[Any]] = []
    for line, cells in rows:
        if len(cells) > len(names):
            raise file.error(f"expected {len(names)} entries, not {len(cells)}", line)
        entries = [None if cell.lower() in _NO_ARC else numbers.read(cell, line) for cell in cells]
        matrix.append(entries + [None] * (len(names) - len(cells)))
    return Graph.from_matrix(matrix, vertices=list(map(_naming(names), names)))


# DIMACS


def _is_dimacs(lines: Sequence[Line]) -> bool:
    first = next((text for _, text in lines if not text.lstrip().startswith(("c", "C"))), "")
    if _PROBLEM_LINE.fullmatch(first):
        return True
    # Without its problem line it is still DIMACS, and better refused than read as edges from `e`.
    kinds = {text.split()[0] for _, text in lines[:200]}
    return kinds <= {"c", "e", "p"} and sum(text.startswith("e ") for _, text in lines[:200]) > 3


def _dimacs(file: TextFile, lines: Sequence[Line], directed: bool | None) -> Graph:
    statements = [(n, text.split()) for n, text in lines if text.lstrip()[0] not in "cC"]
    if not statements or not _PROBLEM_LINE.fullmatch(" ".join(statements[0][1])):
        line = statements[0][0] if statements else None
        raise file.error("expected the line `p edge VERTICES EDGES` or `p sp VERTICES ARCS`", line)
    (first, (_, kind, *counts)), statements = statements[0], statements[1:]
    if not all(re.fullmatch("[0-9]{1,18}", count) for count in counts):
        raise file.error("the numbers of vertices and edges must be whole numbers", first)
    size, announced = map(int, counts)
    if size > 2 * len(statements) + MOST_UNMENTIONED_VERTICES:
        cause = f"over {MOST_UNMENTIONED_VERTICES:,} of its {size:,} vertices are in no edge"
        raise file.error(cause, first)
    one_way = kind.lower() in ("sp", "arc", "arcs")
    graph = Graph(directed=one_way if directed is None else directed)
    for vertex in range(1, size + 1):
        graph.add_vertex(vertex)
    numbers = Numbers(file)
    found = 0
    for line, (letter, *fields) in statements:
        if letter in ("n", "v", "d", "x"):  # facts about vertices and drawings
            continue
        if letter.lower() not in ("e", "a") or len(fields) not in (2, 3):
            raise file.error("expected `e U V` or `a U V WEIGHT`", line)
        for end in fields[:2]:
            if not (end.isascii() and end.isdigit() and len(end) < 19 and 1 <= int(end) <= size):
                raise file.error(f"the vertex {end[:40]} is not between 1 and {size}", line)
        u, v = int(fields[0]), int(fields[1])
        weight = numbers.read(fields[2], line) if len(fields) == 3 else 1
        graph.add_edge(u, v, weight)
        if graph.directed and letter.lower() == "e":
            graph.add_edge(v, u, weight)
        found += 1
    if found < announced and 2 * found != announced:  # some headers count each edge both ways
        cause = f"{announced:,} edges are announced but {found:,} follow; is the file cut short?"
        warnings.warn(InputWarning(cause, file.name, first), stacklevel=3)
    return graph
