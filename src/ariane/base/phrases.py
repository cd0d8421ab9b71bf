"""Text for labels and messages: our own words, which a picture can translate, and users' values."""

import reprlib
from collections.abc import Iterable
from typing import Any, Self

_LONGEST_LABEL = 60
_SHORTENER = reprlib.Repr()
_SHORTENER.maxtuple = _SHORTENER.maxlist = 16
_SHORTENER.maxother = _LONGEST_LABEL


class Phrase(str):
    """English text that remembers the template it was made from.

    Any other string is the user's, and is never translated. A value may be a phrase itself.

    >>> Phrase("no safe row in column {}", 3)
    'no safe row in column 3'
    """

    __slots__ = ("template", "values")
    template: str
    values: tuple[str, ...]

    def __new__(cls, template: str, *values: object) -> Self:
        texts = tuple(value if isinstance(value, Phrase) else str(value) for value in values)
        phrase = super().__new__(cls, template.format(*texts))
        phrase.template, phrase.values = template, texts
        return phrase

    def __reduce__(self) -> tuple[Any, ...]:
        return Phrase, (self.template, *self.values)


def joined(separator: str, items: Iterable[object]) -> Phrase:
    """Like `str.join`, but the phrases among the items and the separator stay phrases."""
    parts = [part for item in items for part in (separator, item)][1:]
    return Phrase("{}" * len(parts), *parts)


def brief(value: object) -> str:
    """A state or a move in a few characters, for a label or a message."""
    text = value if isinstance(value, str) else _SHORTENER.repr(value)
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"


START = Phrase("start")
"""The label of a root."""
