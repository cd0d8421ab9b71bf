"""Tables of edges, under a header or bare. A bare one is refused if it may be something else."""

import re
from collections.abc import Iterator, Sequence

from ariane.base.cells import Row, Table, below_header, below_title, title_in
from ariane.base.numerals import is_error, is_missing, is_number
from ariane.base.text import TextFile
from ariane.graphs.reading.edges import TOTALS, Edge
from ariane.graphs.reading.headers import DIRECTIONS, Header

_ANSWERS = dict.fromkeys(["true", "yes", "y", "1"], True)
_ANSWERS |= dict.fromkeys(["false", "no", "n", "0"], False)
_DIVIDER = re.compile(r"[\s|/+&]+")
_NOTE = re.compile(r"[,;:|#%\t]|//|\s\S+\s")
_IF_EDGES = "if not, give --format edges"


def titled_edges(file: TextFile, table: Table, header: Header, format: str | None) -> list[Edge]:
    rows = below_header(file, table, header.at, header.places)
    titles = table.rows[header.at].cells if header.at >= 0 else []
    if header.lists_needs:
        needs, task = rows[-1].pick(header.places) if rows else ("", "")
        if format is None and task.casefold() in TOTALS and not needs:
            cause = f"if {task!r} holds totals, delete it; if not, give --format dependencies"
            raise file.error(cause, rows[-1].line)
        return list(_dependencies(file, rows, header.places))
    if format is None:
        _refuse_notes(file, rows)
    edges = [_edge(file, row.line, *row.pick(header.places)) for row in rows]
    for place, title in enumerate(titles):
        if place not in header.places and (meanings := _directions(title, rows, place, format)):
            words = (title_in(row.pick([place])[0]) for row in rows)
            pairs = zip(edges, words, strict=True)
            edges = [_directed(file, edge, word, meanings) for edge, word in pairs]
    return edges


def _edge(file: TextFile, line: int, tail: str, head: str = "", weight: str = "") -> Edge:
    if not tail or (weight and not head):
        raise file.error("an end of the edge is missing; delete a row of totals or of units", line)
    return Edge(line, tail, head, weight)


def _directions(title: str, rows: Sequence[Row], place: int, format: str | None) -> dict[str, bool]:
    """Whether each word means one-way, if the column says so: Gephi's `Type`, or `oneway`."""
    if (one_way := DIRECTIONS.get(title_in(title))) is not None:
        return DIRECTIONS | {word: answer == one_way for word, answer in _ANSWERS.items()}
    words = {title_in(cell) for cell in {row.pick([place])[0] for row in rows}}
    says_so = not words.isdisjoint(DIRECTIONS.keys() - {"both", "mutual"})
    return DIRECTIONS if says_so or (title_in(title) == "direction" and not format) else {}


def _directed(file: TextFile, edge: Edge, word: str, meanings: dict[str, bool]) -> Edge:
    if edge.head and word not in meanings:
        cause = f"is an edge marked {word[:40]!r} one-way? Write directed or undirected"
        raise file.error(f"{cause}, or rename the column", edge.line)
    return edge._replace(directed=meanings.get(word))


def _dependencies(file: TextFile, rows: Sequence[Row], places: list[int]) -> Iterator[Edge]:
    tasks = {row.pick(places)[1] for row in rows}
    has_long_names = any(map(_DIVIDER.search, tasks))
    folded = {task.casefold() for task in tasks}
    for row in rows:
        listed, task = row.pick(places)
        yield _edge(file, row.line, task)
        for need in [listed] if listed in tasks else map(str.strip, re.split("[,;]", listed)):
            if need not in tasks and not is_error(need):  # which is refused as a vertex
                if not need.strip("-–—") or is_missing(need):
                    continue
                if need.casefold() in folded:
                    cause = f"{need[:40]!r} differs from a task by letter case alone"
                    raise file.error(f"{cause}; spell them alike, or give it a row", row.line)
                parts = _DIVIDER.split(need)
                if parts[1:] and not (has_long_names and tasks.isdisjoint(parts)):
                    cause = f"is {need[:40]!r} one task? Give it a row of its own if it is"
                    raise file.error(f"{cause}, and if not, put commas between the names", row.line)
            yield Edge(row.line, need, task)


def bare_edges(file: TextFile, table: Table, format: str | None) -> list[Edge]:
    """The ends come first and the weight third. With a `format`, no row is questioned."""
    rows = below_title(table.rows) or table.rows
    counts = rows[0].cells[0].isdigit() and rows[0].cells[1:] == [str(len(rows) - 1)]
    if counts and rows[1:] and len(rows[1].cells) == 3:
        rows = rows[1:]  # the first row, without a weight, counts the vertices and edges
    line, first = rows[0]
    if len(first) > 2 and not is_number(first[-1]):
        raise file.error(
            f"{first[-1][:40]!r} is no weight; write a number, or if this row is a header, "
            "choose among its titles by --columns FROM,TO,WEIGHT",
            line,
        )
    if format is None:
        if advice := _other_reading([row.cells for row in rows], table.separator):
            raise file.error(f"{advice}; {_IF_EDGES}", line)
        _refuse_notes(file, rows)
    for line, cells in rows:
        if len(cells) > 3:
            raise file.error(
                f"expected two vertices and perhaps a weight, but found {len(cells)} fields; put "
                "a name with spaces in double quotes, or give --columns 1,2,3 or --format",
                line,
            )
    return [_edge(file, line, *cells) for line, cells in rows]


def _other_reading(rows: Sequence[list[str]], separator: str) -> str | None:
    """If the rows may be something other than edges, the advice to give; otherwise None."""
    first, others = rows[0], rows[1:]
    names = {cell for row in others for cell in row[:2]}
    lengths = set(map(len, rows))
    if lengths == {1} or (len(first) == 1 and others and first[0] not in names):
        return f"{first[0][:40]!r} is in no edge: if it is a title or a count, delete it"
    if not others:
        return None
    numbered = all(map(str.isdigit, names))
    is_table = bool(separator or others[1:])
    if len(first) == max(lengths) == 2 and _may_be_titles(first, names, is_table):
        return f"if this row is a header, give --columns {first[0][:40]},{first[1][:40]}"
    if any(",".join(row).casefold() == "from,to" for row in others):
        return "if the row `from,to` is the header, move it to the top"
    if separator and first in (["0", "1"], ["0", "1", "2"]):
        return f"if this row numbers the columns, as pandas does, give --columns {','.join(first)}"
    counts = numbered and others[1:] and first[0].isdigit() and first[1:] == [str(len(others))]
    if counts and all(float(name) <= float(first[0]) for name in names if name.isascii()):
        return "if this row counts the vertices and the edges, delete it"
    indexed = all(row[0] == str(at) and row[-1].isdigit() for at, row in enumerate(rows))
    if separator and lengths == {3} and indexed:
        return "if the first column numbers the rows, as pandas does, give --columns 2,3"
    owners = {row[0] for row in rows}
    lists = max(lengths) > 2 and len(owners) == len(rows) and all(map(owners.issuperset, rows))
    if lists and all(len(set(row)) == len(row) for row in rows):
        return "if each row is a vertex and its neighbours, give --format adjacency"
    if separator == "\t" and lengths == {2} and all(re.search(r" [\d.,]+$", v) for _, v in rows):
        return "if the last number is a weight, put a tab before it"
    return None


def _may_be_titles(first: list[str], names: set[str], is_table: bool) -> bool:
    """Whether the first row may be titles: in no edge, and words or unlike the vertices."""
    if not names.isdisjoint(first) or any(map(is_number, first)):
        return False
    worded = first == ["u", "v"] or all(re.fullmatch(r"[^\W\d]{2}\D*", cell) for cell in first)
    if all(map(str.isdigit, names)):
        return True
    return is_table and (worded or set(map(_form, first)).isdisjoint(map(_form, names)))


def _form(name: str) -> str:
    """`col1` and `node12` are both "a0"."""
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", name))


def _refuse_notes(file: TextFile, rows: Sequence[Row]) -> None:
    """A sentence alone on its row may be a note, or an edge with another separator."""
    notes = [row for row in rows if len(row.cells) == 1 and _NOTE.search(row.cells[0])]
    names = {cell for row in rows if len(row.cells) > 1 for cell in row.cells} if notes else ()
    for line, [note] in notes:
        if note not in names:
            cause = f"{note[:40]!r} is in no edge: if it is a note, delete it; {_IF_EDGES}"
            raise file.error(cause, line)
