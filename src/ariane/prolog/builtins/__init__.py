"""The built-in predicates that are written in Python. Importing this package declares them all."""

from ariane.prolog.builtins import (
    characters,
    consulting,
    files,
    flags,
    formatted,
    predicates,
    statistics,
    stream_io,
    system,
    term_io,
    text,
)

__all__ = [
    "characters",
    "consulting",
    "files",
    "flags",
    "formatted",
    "predicates",
    "statistics",
    "stream_io",
    "system",
    "term_io",
    "text",
]
