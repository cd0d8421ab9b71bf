"""What a module exports, and what the shipped libraries do."""

from functools import cache
from pathlib import Path

from ariane.prolog import checks
from ariane.prolog.syntax.reader import Reader
from ariane.prolog.terms import Term, Value, is_term

LIBRARY = Path(__file__).resolve().parent / "library"
_NOT_AUTOLOADED = "clpfd"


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


@cache
def autoloadable() -> dict[tuple[str, int], Path]:
    """The library that exports each predicate."""
    index = {}
    for path in sorted(LIBRARY.glob("*.pl")):
        if not path.name.startswith(_NOT_AUTOLOADED):
            index.update(dict.fromkeys(_exports_of(path).predicates, path))
    return index


@cache
def clpfd_operators() -> list[Term]:
    return _exports_of(LIBRARY / "clpfd.pl").operators


def _exports_of(library: Path) -> Exports:
    with Reader(library.read_text("utf-8")) as reader:
        header = reader.read()
    assert header is not None
    return Exports(header.args[0].args[1])
