"""How one engine reads and writes: the operators of each module, and the module in force."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ariane.prolog import checks, errors
from ariane.prolog.context import Context
from ariane.prolog.exports import clpfd_operators
from ariane.prolog.nesting import nested_once
from ariane.prolog.syntax import operators
from ariane.prolog.syntax.services import spare_machine
from ariane.prolog.syntax.writer import WRITEQ, Style, write
from ariane.prolog.terms import Term, Value, Var, split_list


class Notation:
    """`module` is the one being loaded, or `user`. A module sees the operators of `user`."""

    def __init__(self, engine: Context) -> None:
        self.engine = engine
        self._machine = engine.machine
        self._module = "user"
        self._with_tables = {"user"}

    def copy(self, engine: Context) -> Notation:
        twin = Notation(engine)
        twin._with_tables = {*self._with_tables}
        return twin

    @property
    def module(self) -> str:
        return self._module

    @module.setter
    def module(self, module: str) -> None:
        if module != self._module:
            self._machine.apply("$notation", "module", module)
            self._module = module

    @contextmanager
    def within(self, module: str) -> Iterator[None]:
        outer, self.module = self._module, module
        try:
            yield
        finally:
            self.module = outer

    def is_operator(self, name: str) -> bool:
        return bool(self._machine.apply("$operators", name))

    def use_standard_operators(self, module: str) -> None:
        """For a shipped library, which must read the same whatever the program has declared."""
        self._copy_table(operators.STANDARD, module)

    def inherit_operators(self, module: str) -> None:
        """A module that is new starts with the operators now in force."""
        if module not in self._with_tables and self._module in self._with_tables:
            self._copy_table(self._module, module)

    def _copy_table(self, original: str, module: str) -> None:
        self._machine.perform("$copy_operators", original, module)
        self._with_tables.add(module)

    def define(self, priority: Value, kind: Value, names: Value, module: str) -> None:
        """As op/3."""
        module, names = checks.unqualified(names, module)
        checks.integer(priority), checks.atom(kind)
        listed, tail = ([names], []) if type(names) is str else split_list(names)
        if tail != []:
            raise checks.wrong_type("list", tail)
        if any(map(checks.is_var, listed)):
            raise errors.instantiation_error()
        listed = [name if name == [] else checks.atom(name) for name in listed]
        operators.check(priority, kind, listed)
        is_global = module in ("user", "system")
        if not is_global and module not in self._with_tables:
            self._copy_table("user", module)
        for table in self._with_tables if is_global else [module]:
            self._machine.perform("$define_operators", table, priority, kind, listed)

    def write(self, term: Value, style: Style = WRITEQ) -> str:
        if not style.portray or not self.engine.database.predicate("user", "portray", 1):
            return write(term, style._replace(portray=False), self._machine)
        goal = Term("$term_text", term, style.settings(term), "string", Var())
        answer = nested_once(self.engine, goal, "system")
        assert answer is not None
        return str(answer.args[-1])


def standard_text(term: Term) -> str:
    """As writeq/1 with no engine: the operators are the standard ones, or a residual goal's."""
    if term.name != ":" or term.args[:1] != ("clpfd",):
        return write(term)
    declared, machine = clpfd_operators(), spare_machine()
    machine.perform("$copy_operators", operators.STANDARD, "clpfd")
    for priority, kind, name in (operator.args for operator in declared):
        machine.perform("$define_operators", "clpfd", priority, kind, [name])
    outer = machine.apply("$notation", "module", "clpfd")
    try:
        return write(term, machine=machine)
    finally:
        machine.apply("$notation", "module", outer)
