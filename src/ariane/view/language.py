"""The language of pictures, tables and pages. English is written in the source, and is the key."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from ariane.base import Phrase, one_of

T = TypeVar("T")

LANGUAGES = ("en", "fr")

_current = ContextVar("language", default="en")


@contextmanager
def language(lang: str) -> Iterator[None]:
    """Whatever is drawn or written inside the block is in this language."""
    token = _current.set(one_of(lang, "language", LANGUAGES))
    try:
        yield
    finally:
        _current.reset(token)


def current_language() -> str:
    return _current.get()


def tr(template: str, *values: object) -> str:
    """Our words, in the current language. Tests find them only if `template` is a literal.

    >>> with language("fr"):
    ...     tr("move {}", 2)
    'coup 2'
    """
    if _current.get() == "en":
        return template.format(*values)
    from ariane.view.french import FRENCH

    return FRENCH.get(template, template).format(*map(translated, values))


def translated(value: T) -> T | str:
    """A `Phrase` as plain text in the current language, and anything else as it is."""
    return tr(value.template, *value.values) if isinstance(value, Phrase) else value


def tr_count(count: float, singular: str, plural: str) -> str:
    """A count with its noun. French has the singular for zero too."""
    if _current.get() == "en":
        return (singular if count == 1 else plural).format(grouped(count))
    from ariane.view.french import PLURALS

    return PLURALS[plural][count >= 2].format(grouped(count))


def grouped(count: float) -> str:
    """A number with its thousands set apart."""
    return localised_number(f"{count:,}")


def localised_number(english: str) -> str:
    return english if _current.get() == "en" else english.replace(",", "\xa0").replace(".", ",")
