"""The header of a table of edges, and what each of its columns holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ariane.base.cells import MOST_TITLE_ROWS, SAMPLE, Row, find_columns, title_in
from ariane.base.grids import are_labels
from ariane.base.numerals import is_number
from ariane.base.text import TextFile

# Titles as `title_in` gives them.
_PLACE = "(node|vertex|city|town|ville|station|airport|stop)"
_TAIL = re.compile(
    f"(from|source|src|origin|start|tail|parent|before|u|de|départ|depart|origine|von){_PLACE}?"
    f"(id|name)?|{_PLACE}[1a]"
)
_HEAD = re.compile(
    f"(to|target|dst|dest|destination|end|head|child|successor|after|v|à|vers|arrivée|arrivee|nach)"
    f"{_PLACE}?(id|name)?|{_PLACE}[2b]"
)
_UNIT = "(km|miles|minutes|hours|seconds|euros?|dollars)"
_WEIGHT = re.compile(
    "(edge|travel|total)?(weight|w|cost|dist|distance|length|time|duration|price|fare|toll|value"
    f"|poids|coût|cout|prix|durée|longueur)(in)?({_UNIT}|[hms]|min|eur|usd)?|{_UNIT}"
)
_NEEDS = re.compile("depends(on)?|dependenc(y|ies)|needs|requires|(prerequisite|predecessor)s?")
DIRECTIONS = {"directed": True, "oneway": True}  # whether each word means one-way
DIRECTIONS |= dict.fromkeys(["undirected", "twoway", "bidirectional", "mutual", "both"], False)
_EVERYDAY_NAMES = {"start", "end", "u", "v"}
_AMOUNT = re.compile(r"[$€£] ?\d[\d.,]*|\d[\d.,]* ?([$€£%]|[a-z]{1,5})|\d+(:\d\d)+")


class Header(NamedTuple):
    """`places` are the tail's, the head's and perhaps the weight's; `at` is -1 without a row.

    With `lists_needs`, the tail's cell lists what the head depends on.
    """

    at: int
    places: list[int]
    lists_needs: bool = False


def find(
    file: TextFile, rows: Sequence[Row], columns: list[str] | None, format: str | None
) -> Header | None:
    """The header that has the `columns`, or else titles that we know."""
    if not columns:
        if (known := _titles_at(file, rows, format)) is None:
            return None
        return _by_titles(file, rows, known)
    at, places = find_columns(file, rows, columns)
    if at < 0 and (known := _titles_at(file, rows, "edges")) is not None:
        at = known
    titles = rows[at].pick(places) if at >= 0 else []
    if needs := _titled(_NEEDS, titles[:2]):
        return Header(at, [places[needs[0]], places[1 - needs[0]]], True)
    return Header(at, places[1::-1], True) if format == "dependencies" else Header(at, places)


def is_header(text: str) -> bool:
    cells = re.split("[,;|\t]", text[:1000])
    known = _titled(_NEEDS, cells) or (_titled(_TAIL, cells) and _titled(_HEAD, cells))
    return bool(known) and len(cells) > 1 and not re.search(":|->|--", text)


def _titled(title: re.Pattern[str], cells: Sequence[str]) -> list[int]:
    return [at for at, cell in enumerate(cells) if title.fullmatch(title_in(cell))]


def _titles_at(file: TextFile, rows: Sequence[Row], format: str | None) -> int | None:
    for at, (line, cells) in enumerate(rows[:MOST_TITLE_ROWS]):
        if at == 0 and _are_pandas_labels(cells, rows[1:SAMPLE]):
            square = len(rows) == len(cells) and not cells[0]
            if format is None and square and all(map(is_number, filter(None, rows[1].cells))):
                cause = "this could be a matrix or edges; give --format matrix or --format edges"
                raise file.error(cause, line)
            return at
        needs, tails, heads = (_titled(title, cells[:SAMPLE]) for title in (_NEEDS, _TAIL, _HEAD))
        if len(cells) < 2 or not (needs or (tails and heads)):
            continue
        if len(cells) == 3 and is_number(cells[2]):
            continue
        ends = [cells[place] for place in needs or tails + heads]
        others = (row.cells for row in rows if row.cells != cells)
        recurs = not all(map(set(ends).isdisjoint, others))
        lettered = ends == ["u", "v"] and not is_number(rows[-1].cells[0])
        among_edges = recurs or lettered or (at and len(rows[at - 1].cells) == 2)
        if len(cells) == 2 and _EVERYDAY_NAMES.issuperset(ends) and among_edges:
            continue
        if len(cells) > 2 or not recurs:
            return at
        if format is None:
            raise file.error(
                f"{' and '.join(ends)} may be titles or vertices; give --columns "
                f"{','.join(cells)} if this is a header, or --format edges if it is an edge",
                line,
            )
    return None


def _are_pandas_labels(cells: list[str], below: Sequence[Row]) -> bool:
    """`0,1,2` is an edge too, unless an index stands beside it or the vertices are words."""
    if cells in (["", "0", "1"], ["", "0", "1", "2"]):
        return True
    words = bool(below) and not any(is_number(cell) for row in below for cell in row.cells[:2])
    return words and cells[0] == "0" and len(cells) <= 3 and are_labels(cells)


def _by_titles(file: TextFile, rows: Sequence[Row], at: int) -> Header:
    (line, cells), data = rows[at], rows[at + 1 :]
    if cells[-1].isdigit() and at == 0 and are_labels(list(filter(None, cells))):
        return Header(at, [place for place, cell in enumerate(cells) if cell])

    def only(places: list[int], role: str) -> list[int]:
        if len(places) > 1:
            either = " or ".join(cells[place][:40] for place in places[:5])
            raise file.error(f"{role} could be {either}; choose by --columns FROM,TO,WEIGHT", line)
        return places

    if needs := only(_titled(_NEEDS, cells), "what a task needs"):
        return Header(at, [*needs, _tasks_column(file, rows[at], data, *needs)], True)
    ends = only(_titled(_TAIL, cells), "the tail") + only(_titled(_HEAD, cells), "the head")
    if weight := only(_titled(_WEIGHT, cells), "the weight"):
        return Header(at, ends + weight)
    chosen = ",".join(cells[place] for place in ends)
    for place, title in enumerate(cells):
        is_index = place == 0 and title_in(title) in ("", "unnamed0")
        if place in ends or is_index or title_in(title) in DIRECTIONS:
            continue
        values = {cell for row in data for cell in row.pick([place])}
        if any(is_number(value) or _AMOUNT.fullmatch(value) for value in values):
            raise file.error(
                f"the numbers under {title[:40]!r} may or may not be weights; give --columns "
                f"{chosen},{title[:40] or 'TITLE'} if they are, or --columns {chosen}",
                line,
            )
    return Header(at, ends)


def _tasks_column(file: TextFile, header: Row, data: Sequence[Row], needs: int) -> int:
    """The only other column, or the only one that holds every need, or the only one so titled."""
    others = [at for at, title in enumerate(header.cells[:SAMPLE]) if title and at != needs]
    needed = {need.strip() for row in data for need in re.split("[,;]", row.pick([needs])[0])}
    found = {at: needed.intersection(row.pick([at])[0] for row in data) - {""} for at in others}
    holding = [at for at in others if found[at]]
    named = [at for at in holding or others if title_in(header.cells[at]) in ("task", "id", "name")]
    for choice in (others, holding, named):
        if len(choice) == 1:
            return choice[0]
    cause = f"which column names the tasks? Give --columns TASK,{header.cells[needs][:40]}"
    raise file.error(cause, header.line)
