"""Which texts of a saved record are our own phrases, so that it opens in any language."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ariane.base import Phrase
from ariane.base.phrases import START
from ariane.view.record import Record

_ROOTED_BY_US = ("constraints", "sat", "game")
_DEEPEST = 20


def rows_of(record: Record) -> Iterator[list[Any]]:
    """[node, null, phrase] for a label, and [event, the fact's name, phrase] for a fact."""
    for node in record.nodes:
        if isinstance(node.label, Phrase):
            yield [node.number, None, _packed(node.label)]
    for number, (_, _, facts) in enumerate(record.events):
        for name, value in facts.items():
            if isinstance(value, Phrase):
                yield [number, name, _packed(value)]


def restore(record: Record, rows: list[Any]) -> bool:
    """False if the rows are damaged. A phrase that does not give its text is ignored."""
    for row in rows:
        match row:
            case [int(number), None, list(packed)] if 0 <= number < len(record.nodes):
                node = record.nodes[number]
                node.label = _phrase_for(node.label, packed)
            case [int(number), str(name), list(packed)] if 0 <= number < len(record.events):
                owner, _, facts = record.events[number]
                if name not in facts:
                    return False
                text, facts[name] = facts[name], _phrase_for(facts[name], packed)
                if record.nodes[owner].facts[name] is text:
                    record.nodes[owner].facts[name] = facts[name]
            case _:
                return False
    return True


def recognise(record: Record) -> None:
    """In a file that does not mark its phrases, find those that cannot be the user's words."""
    for node in record.nodes:
        if node.parent is None and node.label == START and node.search.kind in _ROOTED_BY_US:
            node.label = START
    reasons = (
        [number, "reason", [facts["reason"]]]
        for number, (owner, _, facts) in enumerate(record.events)
        if record.nodes[owner].search.kind == "path" and "reason" in facts
    )
    restore(record, list(reasons))


def _packed(phrase: Phrase) -> list[Any]:
    return [phrase.template, *(_packed(x) if isinstance(x, Phrase) else x for x in phrase.values)]


def _phrase_for(text: Any, packed: list[Any]) -> Any:
    with suppress(ValueError, IndexError):
        if (phrase := _unpacked(packed, 0)) == text:
            return phrase
    return text


def _unpacked(packed: list[Any], depth: int) -> Phrase:
    """A template from a file may only put its values in order."""
    template, *values = packed
    is_plain = isinstance(template, str) and "{" not in template.replace("{}", "")
    if not is_plain or depth > _DEEPEST:
        raise ValueError(template)
    parts = (_unpacked(value, depth + 1) if isinstance(value, list) else value for value in values)
    return Phrase(template, *parts)
