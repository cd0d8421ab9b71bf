"""Edges written with marks: `a -> b`, `1-2`, `a: b c` and networkx's `a b {'weight': 3}`."""

import re
from collections.abc import Iterator, Sequence

from ariane.base.cells import SAMPLE, Row, uncommented, words_of
from ariane.base.numerals import is_number
from ariane.base.text import Line, TextFile
from ariane.graphs.reading.edges import Edge

_ARROW = re.compile(r"(<-{1,3}>|↔|[-–—=]{1,3}>|[→⟶⇒]|<-{1,3}|←|--|\s[-–—]\s)")
_ARROW_AFTER_NAME = re.compile(rf'[\w")]\s*?{_ARROW.pattern}')
_WEIGHT_IN_ARROW = re.compile(r"\s--?[(\[]?\d[\d.,]{0,30}[)\]]?-")
_DASHED = re.compile(r"(\w+)[-–](\w+)")
_LONG_NAME = re.compile(r"[^\W\d]{2}|\d{4}")
_OWNER = re.compile(r'\s*+("[^"]*"|[^:,;"{]+):(?:\s|$)')
_ATTRIBUTES = re.compile(r"\{(?:\}|'[^{]*\})\s*$")
_MARKED = re.compile(r'^(?:[^"]*\s(?=#))?((?:#|%|//)\w\S*)')
_WEIGHT = re.compile(r"'weight': (?:np\.\w+\()?([^,)}]*)")


def refuse_stray_marks(file: TextFile, lines: Sequence[Line]) -> list[Line]:
    """The lines of a text that is not a table, without comments. `#a b` may be one, or an edge."""
    lines = uncommented(lines)
    for line, text in lines:
        if ("#" in text or text[0] in "%/") and (marked := _MARKED.search(text)):
            cause = f"is {marked[1][:40]!r} a vertex or a comment? Put a name in double quotes"
            raise file.error(f"{cause}, and a space after the mark of a comment", line)
        if text.count('"') % 2:
            raise file.error("a double quote is not closed; close it, or delete it", line)
    return lines


def uses_arrows(lines: Sequence[Line]) -> bool:
    """True if most lines that say more than a name have an arrow, which a title alone may too."""
    texts = [text[:1000].strip() for _, text in lines[:SAMPLE]]
    said = [text for text in texts if _ARROW.search(text) or re.search(r"[\s,;]\S", text)]
    return 2 * sum(map(_has_arrow, said)) > len(said)


def _has_arrow(text: str) -> bool:
    if not (found := _ARROW_AFTER_NAME.search(text)):
        return False
    if re.search(r"[,;]\S|\t", text[: found.start(1)].strip()):  # a later cell of a table
        return False
    if not found[1][0].isspace():
        return True
    # A lone dash may also be an empty cell of a matrix, or part of a name in a table.
    first, *others = text.split()
    is_row = all(is_number(word) or word in "-–—" for word in others)
    return not re.search(r"[,;|\t]", text) and (not is_row or (len(others) == 2 and first != "0"))


def arrows(file: TextFile, lines: Sequence[Line]) -> list[Edge]:
    """`a -> b 3`, `a -- b` or a chain `a -> b -> c`; several may share a line, with `;` between."""
    edges = [edge for line in refuse_stray_marks(file, lines) for edge in _arrows_in(file, *line)]
    names = {name for edge in edges for name in (edge.tail, edge.head)}
    for line, _, head, *_ in edges:
        if " " in head and names.issuperset(head.split()):
            raise file.error(f"is {head[:40]!r} one vertex? Give each edge its own arrow", line)
    return edges


def _arrows_in(file: TextFile, line: int, text: str) -> Iterator[Edge]:
    if _WEIGHT_IN_ARROW.search(text):
        raise file.error("write the weight after the edge, as in `a -> b 3`", line)
    statements = list(filter(str.strip, re.split(r";|,\s", text)))
    for statement in statements:
        *parts, last = _ARROW.split(statement)
        words = words_of(last.replace(": ", " "))
        weight = words.pop() if parts and len(words) > 1 and is_number(words[-1]) else ""
        names = [" ".join(words_of(part)) for part in parts[::2]] + [" ".join(words)]
        if not all(names):
            raise file.error("an arrow needs a vertex on either side", line)
        if not parts and (len(words) > 1 or (len(statements) > 1 and _ARROW.search(text))):
            raise file.error(f"expected an arrow in {names[0][:40]!r}, as in `a -> b 3`", line)
        if parts and '"' not in last and re.search(r"[,=\[]|\s\(?\d|:\d", names[-1]):
            cause = (
                f"is {names[-1][:40]!r} one vertex? Put it in double quotes, or write `a -> b 3`"
            )
            raise file.error(cause, line)
        if not parts:
            yield Edge(line, names[0])
        for tail, arrow, head in zip(names, parts[1::2], names[1:], strict=False):
            forwards, backwards = arrow[-1] in ">→⟶⇒", arrow[0] in "<←"
            ends = (head, tail) if backwards and not forwards else (tail, head)
            yield Edge(line, *ends, weight, forwards != backwards)


def dashed(file: TextFile, rows: Sequence[Row], format: str | None) -> list[Edge]:
    """`1-2 1-3 2-3` or `a-b 3`; but two long words on each row are names like `Saint-Malo`."""
    pairs = all(len(cells) == 2 and not is_number(cells[1]) for _, cells in rows)
    if pairs and (format or all(_LONG_NAME.search(cell) for _, cells in rows for cell in cells)):
        return []
    edges = []
    for line, cells in rows:
        weight = cells[1] if len(cells) == 2 and is_number(cells[1]) else ""
        for cell in cells[:1] if weight else cells:
            if not (ends := _DASHED.fullmatch(cell)):
                return []
            edges.append(Edge(line, ends[1], ends[2], weight, directed=False))
    if pairs and len(rows) > 1:
        cause = f"is {rows[0].cells[0]} an edge or a vertex? Write one edge a line, or give"
        raise file.error(f"{cause} --format edges for vertices", rows[0].line)
    return edges


def uses_colons(lines: Sequence[Line]) -> bool:
    texts = [text for _, text in lines[:SAMPLE]]
    return 2 * sum(bool(_OWNER.match(t)) and not _ARROW.search(t) for t in texts) > len(texts)


def neighbours(
    file: TextFile, lines: Sequence[Line], format: str | None, directed: bool | None
) -> list[Edge]:
    """`a: b c`, with or without the colon: a's successors, or else what it depends on."""
    edges = []
    lines = refuse_stray_marks(file, lines)
    owners = {owner[1].strip() for _, text in lines if (owner := _OWNER.match(text))}
    for line, text in lines:
        if owner := _OWNER.match(text):
            rest = text[owner.end() :].strip()
            names = [" ".join(words_of(owner[1])), *([rest] if rest in owners else _names_in(rest))]
        elif format is None:
            raise file.error("expected a vertex and a colon, as on the other lines", line)
        elif not (names := _names_in(text)):
            continue
        edges.append(Edge(line, names[0]))
        for name in names[1:]:
            if re.search(r"[{=(:]\s?\d|\{", name) or (is_number(name) and not is_number(names[0])):
                cause = f"{name[:40]!r} looks like a weight; write each edge as `a b 3`"
                raise file.error(cause, line)
            ends = (name, names[0]) if format == "dependencies" else (names[0], name)
            edges.append(Edge(line, *ends))
    if format is None and directed is not False and (arc := _one_way_arc(edges)):
        raise file.error(
            f"{arc.tail[:40]} may lead to {arc.head[:40]}, or depend on it; "
            "give --format adjacency or --format dependencies",
            arc.line,
        )
    return edges


def _names_in(text: str) -> list[str]:
    parts = re.split("[,;]", text.strip(" []"))
    if len(parts) == 1:
        return words_of(parts[0])
    return [name for part in parts if (name := " ".join(words_of(part)))]


def _one_way_arc(edges: Sequence[Edge]) -> Edge | None:
    arcs = {(edge.tail, edge.head) for edge in edges}
    return next((edge for edge in edges if edge.head and (edge.head, edge.tail) not in arcs), None)


def without_attributes(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines, with the weight alone in place of the attributes that networkx writes."""

    def weight_in(attributes: re.Match[str]) -> str:
        return weight[1] if (weight := _WEIGHT.search(attributes[0])) else ""

    if not any(_ATTRIBUTES.search(text) for _, text in lines[:SAMPLE]):
        return lines
    return [(line, _ATTRIBUTES.sub(weight_in, text)) for line, text in lines]
