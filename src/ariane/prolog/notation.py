"""How one engine reads and writes: the operators of each module, and the module in force."""

from __future__ import annotations

from ariane.prolog import checks
from ariane.prolog.context import Context
from ariane.prolog.exports import clpfd_operators
from ariane.prolog.syntax.operators import Operators
from ariane.prolog.syntax.reader import read_term
from ariane.prolog.syntax.writer import WRITEQ, Style, write
from ariane.prolog.terms import Term, Value, Var


class Notation:
    """`module` is the one being loaded, or `user`. A module sees the operators of `user`."""

    def __init__(self, engine: Context) -> None:
        self.engine = engine
        self.module = "user"
        self._tables = {"user": Operators()}

    def copy(self, engine: Context) -> Notation:
        twin = Notation(engine)
        twin._tables = {module: table.copy() for module, table in self._tables.items()}
        return twin

    @property
    def operators(self) -> Operators:
        return self._tables.get(self.module) or self.operators_of(self.module)

    def operators_of(self, module: str) -> Operators:
        if module not in self._tables:
            self._tables[module] = self._tables["user"].copy()
        return self._tables[module]

    def use_standard_operators(self, module: str) -> None:
        """For a shipped library, which must read the same whatever the program has declared."""
        self._tables[module] = Operators()

    def inherit_operators(self, module: str) -> None:
        """A module that is new starts with the operators now in force."""
        self._tables.setdefault(module, self.operators.copy())

    def define(self, priority: Value, kind: Value, names: Value, module: str) -> None:
        """As op/3."""
        module, names = checks.unqualified(names, module)
        is_global = module in ("user", "system")
        tables = self._tables.values() if is_global else [self.operators_of(module)]
        for name in [names] if type(names) is str else checks.items(names):
            for table in tables:
                table.define(checks.integer(priority), checks.atom(kind), checks.atom(name))

    def read(self, text: str) -> tuple[Value, dict[str, Var]]:
        return read_term(text, self.operators, self.engine.flags)

    def write(self, term: Value, style: Style = WRITEQ) -> str:
        return write(term, style, self._tables.get(self.module) or self.operators)


def standard_text(term: Term) -> str:
    """As writeq/1 with no engine: the operators are the standard ones, or a residual goal's."""
    if term.name == ":" and term.args[:1] == ("clpfd",):
        return write(term, operators=clpfd_operators())
    return write(term)
