"""A record as versioned JSON, and back. Nothing in a file is trusted until it is checked."""

import json
import math
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar, get_origin

from ariane.base import Outcome
from ariane.base.text import Source, TextFile
from ariane.view.drawings import BUDGET, drawings_of
from ariane.view.elements import PAINTERS, Element
from ariane.view.forms import phrases
from ariane.view.record import Drawings, Record, Search

T = TypeVar("T")

FORMAT = "ariane-trace"
VERSION = 1

_TEXTUAL = ("title", "reason", "failed", "goals", "clause", "answer", "returned", "yielded")
"""In any other fact, the texts "inf" and "-inf" stand for numbers."""
_TYPES = {dict: "an object", list: "a list", str: "a text", int: "a whole number", bool: "a flag"}
_LONGEST_SIDE = 100_000
_DEEPEST_FACT = 50
_encode = json.JSONEncoder(allow_nan=False, default=str, separators=(",", ":")).encode


def render(record: Record) -> str:
    drawings = drawings_of(record)
    numbers = {search: number for number, search in enumerate(record.searches)}
    tables: dict[str, Iterable[Any]] = {
        "searches": (
            {name: getattr(search, name) for name in ("kind", "method", "partial", "stats")}
            | {"counts": search.counts}
            | ({"blank": True} if search.blank else {})
            for search in record.searches
        ),
        "nodes": (
            {"search": numbers[node.search], "parent": node.parent, "label": node.label}
            | ({"drawing": change} if change else {})
            for node, change in zip(record.nodes, drawings.changes, strict=True)
        ),
        "events": (
            {"node": number, "outcome": outcome, "facts": facts}
            for number, outcome, facts in record.events
        ),
        "pieces": drawings.elements,
        "phrases": phrases.rows_of(record),
    }
    head = {"format": FORMAT, "version": VERSION, "limit": record.limit, "drawn": drawings.complete}
    fields = [_encode(head)[1:-1]]
    for name, rows in tables.items():
        fields.append(f'"{name}":[\n' + ",\n".join(map(_row, rows)) + "\n]")
    return "{" + ",\n".join(fields) + "}\n"


def _row(row: Any) -> str:
    try:
        return _encode(row)
    except (ValueError, TypeError):
        return _encode(_finite(row))


def _finite(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if isinstance(value, Mapping):
        return {str(key): _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return value


class _Damage(Exception):
    pass


def read(source: Source) -> Record:
    file = TextFile(source, verbatim=True)
    text = file.read()
    if not text.strip():
        raise file.error("the file is empty; a trace is written by --tree FILE.json")
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"this is not JSON, or it is damaged or cut short: {error.msg.lower()}"
        raise file.error(cause.removesuffix(" at"), error.lineno, error.colno) from None
    except (RecursionError, ValueError):
        raise file.error("the trace is damaged: a value is too deep or too long") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise file.error("this is not a trace; one is written by --tree FILE.json")
    try:
        version = _field(data, "version", int, "the file")
        if version != VERSION:
            raise file.error(
                f"the trace has version {version}, and this ariane reads version {VERSION}"
            )
        return _record(data)
    except _Damage as damage:
        raise file.error(f"the trace is damaged: {damage}") from None


def _field(row: Any, name: str, kind: type[T], place: str) -> T:
    if not isinstance(row, dict):
        raise _Damage(f"{place} is not an object")
    if name not in row:
        raise _Damage(f'{place} has no "{name}"')
    value = row[name]
    if type(value) is not kind:
        raise _Damage(f'in {place}, "{name}" is not {_TYPES[kind]}')
    return value


def _index(row: Any, name: str, count: int, place: str) -> int:
    index = _field(row, name, int, place)
    if not 0 <= index < count:
        raise _Damage(f'in {place}, "{name}" is {index}, which names nothing that came before')
    return index


def _record(data: dict[str, Any]) -> Record:
    record = Record(_field(data, "limit", int, "the file"))
    for number, row in enumerate(_field(data, "searches", list, "the file")):
        record.searches.append(_search(row, f"search {number}"))
    rows = _field(data, "nodes", list, "the file")
    for number, row in enumerate(rows):
        place = f"node {number}"
        search = record.searches[_index(row, "search", len(record.searches), place)]
        parent = None if row.get("parent", 0) is None else _index(row, "parent", number, place)
        if parent is not None and record.nodes[parent].search is not search:
            raise _Damage(f"{place} and its parent belong to different searches")
        record.add(search, parent, _field(row, "label", str, place))
    _replay(record, _field(data, "events", list, "the file"))
    if "phrases" not in data:
        phrases.recognise(record)
    elif not phrases.restore(record, _field(data, "phrases", list, "the file")):
        raise _Damage("its phrases do not fit its nodes and events")
    record.drawings = _drawings(data, [row.get("drawing") for row in rows])
    return record


def _search(row: Any, place: str) -> Search:
    stats = _field(row, "stats", dict, place)
    if not all(type(count) in (int, float) and abs(count) < 1e300 for count in stats.values()):
        raise _Damage(f'in {place}, "stats" holds something that is not a number')
    kind, method = _field(row, "kind", str, place), _field(row, "method", str, place)
    partial, blank = _field(row, "partial", bool, place), row.get("blank") is True
    return Search(kind, method, None, partial, stats, blank=blank)


def _replay(record: Record, events: list[Any]) -> None:
    born = 0
    for number, row in enumerate(events):
        place = f"event {number}"
        node = _index(row, "node", min(born + 1, len(record.nodes)), place)
        born = max(born, node + 1)
        outcome = row.get("outcome")
        if outcome is not None and outcome not in list(Outcome):
            raise _Damage(f"{place} has an unknown outcome; they are {', '.join(Outcome)}")
        facts = _field(row, "facts", dict, place)
        if _too_deep(facts):
            raise _Damage(f"the facts of {place} nest more than {_DEEPEST_FACT} deep")
        for name, value in facts.items():
            if value in ("inf", "-inf") and name not in _TEXTUAL:
                facts[name] = float(value)
        record.update(record.nodes[node], outcome and Outcome(outcome), facts)
    if born < len(record.nodes):
        raise _Damage(f"no event tells of node {born}")


def _too_deep(facts: dict[str, Any]) -> bool:
    level: list[Any] = [facts]
    for _ in range(_DEEPEST_FACT):
        contents = (nest.values() if isinstance(nest, dict) else nest for nest in level)
        level = [item for items in contents for item in items if isinstance(item, dict | list)]
        if not level:
            return False
    return True


def _drawings(data: dict[str, Any], changes: list[Any]) -> Drawings:
    rows = _field(data, "pieces", list, "the file")
    elements = [_element(row, number) for number, row in enumerate(rows)]
    if (
        sum(element[1] + element[2] for element in elements if element[0] in ("squares", "rules"))
        > BUDGET
    ):
        raise _Damage("its boards are larger than any that is recorded")
    length = 0
    for number, change in enumerate(changes):
        if change is None:
            continue
        if not _follows(change, length, elements):
            raise _Damage(f"the drawing of node {number} does not fit the pieces")
        length = change[0]
    return Drawings(elements, changes, _field(data, "drawn", bool, "the file"))


def _follows(change: Any, length: int, elements: list[Element]) -> bool:
    """Whether a drawing of `length` elements, so changed, is whole and has its one frame first."""
    if not (isinstance(change, list) and len(change) % 2 and set(map(type, change)) == {int}):
        return False
    changed = dict(zip(change[1::2], change[2::2], strict=True))
    return (
        change[0] > 0
        and all(place in changed for place in range(length, change[0]))
        and all(
            0 <= place < change[0]
            and 0 <= element < len(elements)
            and (elements[element][0] == "frame") == (place == 0)
            for place, element in changed.items()
        )
    )


@cache
def _signature(name: str) -> list[type]:
    hints = PAINTERS[name].__annotations__
    return [list if get_origin(hint) else hint for key, hint in hints.items() if key != "return"]


def _element(row: Any, number: int) -> Element:
    if isinstance(row, list) and row and isinstance(row[0], str) and row[0] in PAINTERS:
        name, *values = row
        largest = _LONGEST_SIDE if name in ("squares", "rules") else 1 << 40
        if [type(value) for value in values] == _signature(name) and all(
            -1 <= value <= largest for value in values if isinstance(value, int)
        ):
            return tuple(tuple(map(str, x)) if isinstance(x, list) else x for x in row)
    raise _Damage(f"piece {number} is not a part of a drawing")
