"""The built-in predicates that are written in Python. Importing this package declares them all."""

from ariane.prolog.builtins import (
    consulting,
    files,
    flags,
    predicates,
    statistics,
    stream_io,
    system,
    tables,
    term_io,
)

__all__ = [
    "consulting",
    "files",
    "flags",
    "predicates",
    "statistics",
    "stream_io",
    "system",
    "tables",
    "term_io",
]
