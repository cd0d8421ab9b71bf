"""An engine's predicates and their clauses."""

from typing import NamedTuple

from ariane._core.prolog import Machine
from ariane.prolog.terms import Value


class PredicateInfo(NamedTuple):
    module: str
    name: str
    arity: int
    dynamic: bool
    discontiguous: bool
    multifile: bool
    foreign: bool
    tabled: bool
    meta: str
    clauses: int
    source: int
    """With `line`, where its first clause came from."""
    line: int


class Database:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    def add_clause(self, term: Value, module: str = "user", source: int = 0, line: int = 0) -> None:
        """As consulting does: the predicate is static unless it was declared dynamic."""
        self._machine.add_clause(term, module, source, line)

    def forget_source(self, source: int) -> None:
        self._machine.forget_source(source)

    def declare(self, module: str, name: str, arity: int, property: str) -> None:
        """`property` is "dynamic", "discontiguous" or "multifile"."""
        self._machine.declare(module, name, arity, property)

    def declare_meta(self, module: str, name: str, arity: int, spec: str) -> None:
        self._machine.declare_meta(module, name, arity, spec)

    def wipe(self, module: str, name: str, arity: int) -> None:
        self._machine.wipe(module, name, arity)

    def import_predicate(
        self, into: str, source_module: str, name: str, arity: int, alias: str | None = None
    ) -> None:
        self._machine.import_predicate(into, source_module, name, arity, alias or name)

    def mark_library(self, module: str) -> None:
        """Keep the user's definitions out of `module`, and tracers too."""
        self._machine.mark_library(module)

    def predicate(self, module: str, name: str, arity: int) -> PredicateInfo | None:
        """The definition that `module` sees, without autoloading."""
        found = self._machine.predicate(module, name, arity)
        return PredicateInfo(*found) if found else None

    def predicates(self, module: str | None = None) -> list[PredicateInfo]:
        return [PredicateInfo(*found) for found in self._machine.predicates(module)]

    def clauses(self, module: str, name: str, arity: int) -> list[tuple[Value, Value]]:
        return self._machine.clauses(module, name, arity)
