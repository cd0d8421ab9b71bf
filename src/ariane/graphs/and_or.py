"""Files of AND/OR graphs, and of heuristics. docs/formats.md describes the format."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from math import inf, isclose
from typing import Any

from ariane.base import cells
from ariane.base.cells import Columns, Row, Table, uncommented
from ariane.base.numerals import Numbers, integer_in, is_number
from ariane.base.text import Source, TextFile
from ariane.graphs.cycles import cycle_text, find_cycle
from ariane.graphs.graph import Vertex
from ariane.graphs.reading import SIZES

_ARROW = re.compile(r"[-–—=]{1,3}>|[→⟶⇒]")
_NAME = re.compile(r'"([^"]*)"|([^\s,&{}"]+)')
_ESTIMATE = re.compile(r'\s*h\s*\(\s*+"?(.{1,400}?)"?\s*\)\s*[=:]\s*(\S+)\s*', re.IGNORECASE)
_DECLARATION = re.compile(r"\s*(start|terminals?|goals?)\b\s*[:=]?(.*)", re.IGNORECASE)
_TITLES = {"h", "heuristic", "estimate", "estimates", "distance"}
_COST = re.compile(r'(.*)(?::|(?<=\}))\s*+([^"{}:]++)')
_AND = {"and", "AND", "+", "∧"}
_OR = {"or", "OR", "|", "∨"}


@dataclass
class AndOrGraph:
    """The arguments of `search.aostar`: `start`, `connectors`, `terminals` and `heuristic`."""

    start: str = ""
    ways: dict[str, list[tuple[tuple[str, ...], Any]]] = field(default_factory=dict)
    terminals: set[str] = field(default_factory=set)
    estimates: dict[str, Any] = field(default_factory=dict)

    def connectors(self, state: str) -> list[tuple[tuple[str, ...], Any]]:
        """The pairs (children, cost) that solve a state."""
        return self.ways.get(state, [])

    def heuristic(self, state: str) -> Any:
        """The file's estimate for a state, or 0."""
        return self.estimates.get(state, 0)

    def children(self, state: str) -> list[str]:
        """The children of all of a state's connectors."""
        return [child for children, _ in self.connectors(state) for child in children]

    def overestimate(self) -> str | None:
        """A message that names a state whose estimate is above its true cost, if there is one."""
        costs: dict[str, Any] = {}
        for state in TopologicalSorter({s: self.children(s) for s in self.ways}).static_order():
            totals = (cost + sum(costs[c] for c in group) for group, cost in self.connectors(state))
            costs[state] = cost = 0 if state in self.terminals else min(totals, default=inf)
            estimate = self.heuristic(state)
            if estimate > cost and not isclose(estimate, cost):
                return f"h({state}) = {estimate}, but it costs {cost}"
        return None


def read_and_or(source: Source, *, encoding: str | None = None) -> AndOrGraph:
    """The AND/OR graph in a file. `InputError` names the line of a fault, or a cycle.

    >>> import io
    >>> read_and_or(io.StringIO("S -> A B : 2\\nterminal A B")).connectors("S")
    [(('A', 'B'), 2)]
    """
    file = TextFile(source, SIZES, encoding=encoding)
    graph = AndOrGraph()
    numbers = Numbers(file)
    mentions: dict[str, int] = {}
    for line, text in uncommented(file.filled_lines()):
        if not (text := text.strip().rstrip(";")):
            continue
        if text.startswith("#"):
            raise file.error("put a space after the # of a comment, and a name in quotes", line)
        if _ARROW.search(text):
            _add_connector(graph, file, numbers, text, line)
        elif estimate := _ESTIMATE.fullmatch(text):
            _set_estimate(graph.estimates, estimate[1], numbers.read(estimate[2], line), file, line)
            mentions.setdefault(estimate[1], line)
        elif (declared := _DECLARATION.fullmatch(text)) and (names := _names(declared[2])):
            if declared[1].lower() != "start":
                graph.terminals.update(names)
            elif graph.start or len(names) > 1:
                raise file.error("there can be only one start", line)
            else:
                graph.start = names[0]
            mentions.update(dict.fromkeys(names, line))
        else:
            cause = "expected `S -> A B : COST`, `terminal T`, `start S` or `h(S) = ESTIMATE`"
            raise file.error(cause, line)
    if not graph.ways:
        raise file.error("there is no connector in it, such as `S -> A B : 2`")
    for name, line in mentions.items():
        if name not in graph.ways:
            raise file.error(f"{name} is in no connector", line)
    if cycle := find_cycle(graph.ways, graph.children):
        raise file.error(f"the AND/OR graph has a cycle: {cycle_text(cycle)}")
    graph.start = graph.start or next(iter(graph.ways))
    return graph


def read_heuristic(
    source: Source,
    vertices: Iterable[Vertex],
    *,
    columns: Columns | None = None,
    encoding: str | None = None,
) -> dict[Vertex, Any]:
    """An estimate for each vertex, from lines `h(A) = 4` or a table of two columns; 0 by default.

    `columns` names those of the vertex and of its estimate, by title or by place from 1.

    >>> import io
    >>> read_heuristic(io.StringIO("h(A) = 4"), ["S", "A"])
    {'S': 0, 'A': 4}
    """
    file = TextFile(source, SIZES, encoding=encoding)
    named = {str(vertex): vertex for vertex in vertices}
    lines = list(file.filled_lines())
    found = [(line, _ESTIMATE.fullmatch(text)) for line, text in uncommented(lines)]
    entries = [Row(line, [match[1], match[2]]) for line, match in found if match]
    taken = {entry.line for entry in entries}
    table = cells.trimmed_table(file, [line for line in lines if line[0] not in taken])
    entries += _estimates_in(file, table, columns, named)
    if not entries:
        raise file.error("there is no estimate in it, such as `h(A) = 4`")
    numbers = Numbers(file, (cell for _, row in entries for cell in row[1:]), table.separator)
    estimates: dict[Vertex, Any] = {}
    for line, row in entries:
        if len(row) != 2 or not all(row):
            cause = "expected a vertex and its estimate; --heuristic-columns names theirs"
            raise file.error(cause, line)
        name = row[0] if row[0] in named else str(integer_in(row[0]))
        if name not in named:
            hint = "" if is_number(row[1]) else "; name a header's titles by --heuristic-columns"
            raise file.error(f"the graph has no vertex {row[0][:40]}{hint}", line)
        _set_estimate(estimates, named[name], numbers.read(row[1], line, "estimate"), file, line)
    return {vertex: estimates.get(vertex, 0) for vertex in named.values()}


def _estimates_in(
    file: TextFile, table: Table, columns: Columns | None, vertices: Container[str]
) -> list[Row]:
    """The rows of data, as a vertex and its estimate. No title is the name of a vertex."""
    if columns is not None:
        return cells.picked(file, table, cells.column_names(columns, 2, 2, "vertex,h"))
    for at, (line, row) in enumerate(table.rows[: cells.MOST_TITLE_ROWS]):
        if row[0] in vertices or any(map(is_number, row)):
            break
        h = [place for place, cell in enumerate(row) if cells.title_in(cell) in _TITLES]
        if len(h) == 1 and len(row) > 1:
            data = cells.below_header(file, table, at, h)
            others = [place for place, cell in enumerate(row) if cell and place not in h]
            names = [p for p in others if all(r.pick([p])[0] in vertices for r in data[:20])]
            if len(names) > 1:
                raise file.error("which column names the vertices? Give --heuristic-columns", line)
            return [Row(r.line, r.pick([(names or others or [0])[0], *h])) for r in data]
    rows = cells.below_title(table.rows)
    return rows[1:] if rows and rows[0].cells == ["", "0"] else rows  # pandas' header


def _names(text: str) -> list[str]:
    return [quoted or bare for quoted, bare in _NAME.findall(text)]


def _add_connector(
    graph: AndOrGraph, file: TextFile, numbers: Numbers, text: str, line: int
) -> None:
    left, right, *more = _ARROW.split(text)
    priced = _COST.fullmatch(right)
    owners, children = _names(left), _names(priced[1] if priced else right)
    if more or len(owners) != 1 or not children or children[-1].endswith(":"):
        raise file.error("a connector is one state, an arrow, its children, then `: COST`", line)
    if between := _OR.intersection(children[1:-1]):
        raise file.error(
            f"write each alternative on a line of its own, not with {min(between)}", line
        )
    if len(children) > 2:
        children[1:-1] = [child for child in children[1:-1] if child not in _AND]
    if not priced and len(children) > 1 and is_number(children[-1]):
        raise file.error(f"is {children[-1]} a child or the cost? Put `: COST` at the end", line)
    cost = numbers.read(priced[2], line, "cost") if priced else 1
    if cost < 0:
        raise file.error(f"the cost {cost} is negative", line)
    graph.ways.setdefault(owners[0], []).append((tuple(children), cost))
    for child in children:
        graph.ways.setdefault(child, [])


def _set_estimate(
    estimates: dict[Any, Any], state: Any, estimate: Any, file: TextFile, line: int
) -> None:
    if estimates.setdefault(state, estimate) != estimate:
        raise file.error(f"{state} already has the estimate {estimates[state]}", line)
