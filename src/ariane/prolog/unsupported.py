"""The predicates and libraries that SWI-Prolog has and ariane lacks, for saying so."""

from fnmatch import fnmatchcase
from functools import cache

from ariane.prolog.exports import shipped, shipped_text

NOT_SUPPORTED = "not supported by ariane"
LIST = shipped("unsupported.txt")


@cache
def _words() -> dict[str, list[str]]:
    lines = shipped_text(LIST).splitlines()
    rows = (line.split(": ", 1) for line in lines if not line.startswith("#"))
    return {title: words.split() for title, words in rows}


def is_unsupported_library(name: str) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in _words()["libraries"])


def is_unsupported_predicate(name: str, arity: int) -> bool:
    return any(f"{name}/{arity}" in words for words in _words().values())
