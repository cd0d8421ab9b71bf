"""What a module exports, and what the shipped libraries do."""

import os
from collections.abc import Iterator
from functools import cache, lru_cache

from ariane.prolog import checks
from ariane.prolog.syntax.reader import Reader
from ariane.prolog.terms import Term, Value, is_term

LIBRARY = os.path.join(os.path.dirname(os.path.realpath(__file__)), "library")
_NOT_AUTOLOADED = ("clpfd", "janus")
# Most programs need no others, and so never read the headers of the rest.
_COMMONEST = "lists apply error aggregate yall pairs builtin/coroutines sort assoc ordsets readutil"


class Exports:
    def __init__(self, declared: Value = ()) -> None:
        self.predicates: dict[tuple[str, int], None] = {}
        self.operators: list[Term] = []
        for export in declared:
            self.add(export)

    def add(self, export: Value) -> None:
        if is_term(export, "op", 3):
            self.operators.append(export)
        else:
            self.predicates[checks.indicator(export)[1:]] = None


def shipped(name: str) -> str:
    """The path of a file of the library."""
    return os.path.join(LIBRARY, *name.split("/"))


def shipped_text(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()


@cache
def _libraries_in(folder: str) -> list[str]:
    names = (name for name in sorted(os.listdir(folder)) if name.endswith(".pl"))
    return [os.path.join(folder, name) for name in names if name[:-3] not in _NOT_AUTOLOADED]


_FIRST_LOOKED_IN = [shipped(f"{name}.pl") for name in _COMMONEST.split()]


def _autoloaded_libraries() -> Iterator[str]:
    yield from _FIRST_LOOKED_IN
    yield from _libraries_in(shipped("builtin"))
    yield from _libraries_in(LIBRARY)


@lru_cache(maxsize=1024)
def library_of(name: str, arity: int) -> str | None:
    """The library that is loaded when this predicate is first called."""
    holders = (p for p in _autoloaded_libraries() if (name, arity) in _exports_of(p).predicates)
    return next(holders, None)


@cache
def autoloadable() -> set[tuple[str, int]]:
    return {key for path in _autoloaded_libraries() for key in _exports_of(path).predicates}


@cache
def clpfd_operators() -> list[Term]:
    return _exports_of(shipped("clpfd.pl")).operators


@cache
def _exports_of(library: str) -> Exports:
    with Reader(shipped_text(library)) as reader:
        header = reader.read()
    assert header is not None
    return Exports(header.args[0].args[1])
