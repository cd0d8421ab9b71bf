"""What a module exports, and what the shipped libraries do."""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from ariane.prolog import checks
from ariane.prolog.syntax.reader import Reader
from ariane.prolog.terms import Term, Value, is_term

LIBRARY = Path(__file__).resolve().parent / "library"
_NOT_AUTOLOADED = ("clpfd",)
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


def _autoloaded_libraries() -> Iterator[Path]:
    yield from (LIBRARY / f"{name}.pl" for name in _COMMONEST.split())
    for folder in (LIBRARY / "builtin", LIBRARY):
        yield from (
            path for path in sorted(folder.glob("*.pl")) if path.stem not in _NOT_AUTOLOADED
        )


@lru_cache(maxsize=1024)
def library_of(name: str, arity: int) -> Path | None:
    """The library that is loaded when this predicate is first called."""
    holders = (p for p in _autoloaded_libraries() if (name, arity) in _exports_of(p).predicates)
    return next(holders, None)


@cache
def autoloadable() -> set[tuple[str, int]]:
    return {key for path in _autoloaded_libraries() for key in _exports_of(path).predicates}


@cache
def clpfd_operators() -> list[Term]:
    return _exports_of(LIBRARY / "clpfd.pl").operators


@cache
def _exports_of(library: Path) -> Exports:
    with Reader(library.read_text("utf-8")) as reader:
        header = reader.read()
    assert header is not None
    return Exports(header.args[0].args[1])
