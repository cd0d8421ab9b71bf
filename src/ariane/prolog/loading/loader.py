"""Loads files, and imports from their modules."""

from __future__ import annotations

from contextlib import suppress

from ariane.prolog import checks, errors
from ariane.prolog.context import Context
from ariane.prolog.exports import Exports, library_of
from ariane.prolog.loading import sources
from ariane.prolog.loading.load import Load
from ariane.prolog.loading.loaded import Loaded
from ariane.prolog.loading.sources import Source
from ariane.prolog.nesting import nested_once
from ariane.prolog.notation import Notation
from ariane.prolog.terms import Term, Value, Var, is_term


class Loader(Loaded):
    """`loads` are those under way, innermost last."""

    def __init__(self, engine: Context) -> None:
        super().__init__(engine)
        self.loads: list[Load] = []
        self.bases: dict[str, list[str]] = {}  # as add_import_module/3 has set them

    def copy(self, engine: Context) -> Loader:
        from copy import deepcopy

        twin = Loader(engine)
        twin.sources = deepcopy(self.sources)
        twin.bases = dict(self.bases)
        twin.modules = deepcopy(self.modules)
        return twin

    def find(self, specification: Value) -> str:
        beside = self.loads[-1].path if self.loads else None
        for name in self.aliased(specification):
            with suppress(errors.PrologError):
                return sources.find(name, beside)
        return sources.find(specification, beside)

    def aliased(self, specification: Value) -> list[Value]:
        """The paths that the program's own file_search_path/2 gives for `alias(name)`."""
        is_alias = type(specification) is Term and len(specification.args) == 1
        hooks = (("file_search_path", 2), ("library_directory", 1))
        if not is_alias or not any(self.engine.database.predicate("user", *h) for h in hooks):
            return []
        if self.loads and (path := self.loads[-1].path) and sources.is_shipped(path):
            return []
        found = Var()
        search = Term("expand_file_search_path", specification, found)
        answer = nested_once(self.engine, Term("findall", found, search, Var()))
        return list(answer.args[2]) if answer else []

    def load(self, path: str, into: str, *, again: bool = True) -> Source:
        """Load a file; unless `again`, only if it is not loaded yet."""
        is_known = path in self.sources
        source = self._source(path, path)
        is_loading = any(load.source is source for load in self.loads)
        is_final = is_known and sources.is_shipped(path)
        if not (is_loading or is_final) and (again or not is_known or not source.stamp):
            source.loaded_into, source.stamp = into, sources.stamp_of(path)
            try:
                self._run(Load(self, source, into, is_reload=is_known))
            except BaseException:
                if not is_known and sources.is_shipped(path):
                    self.engine.database.forget_source(source.number)
                    self.sources[f"abandoned {source.number}"] = self.sources.pop(source.name)
                raise
        return source

    def load_text(
        self, text: str, name: str, into: str, *, is_named: bool = False, redefines: bool = False
    ) -> Source:
        """A text adds to the predicates of other texts, and replaces its own earlier clauses.

        Texts are told apart by their names if they have been given one, and else by their content.
        One that `redefines` replaces the static predicates of others, as a file does.
        """
        key = f"\0named {name}" if is_named else f"\0in {into}\0{text}"
        is_known = key in self.sources
        source = self._source(key, None)
        source.name, source.redefines = name, redefines
        self._run(Load(self, source, into, is_reload=is_known), text.removeprefix("\ufeff"))
        return source

    def _run(self, load: Load, text: str | None = None) -> None:
        self.loads.append(load)
        try:
            load.read(text)
        finally:
            self.loads.pop()
        load.initialize()

    def _source(self, key: str, path: str | None) -> Source:
        return self.sources.setdefault(key, Source(len(self.sources) + 1, key, path))

    def import_from(self, module: str | None, into: str, wanted: Value = "all") -> Exports:
        """`wanted` is `all`, `except(List)` or a list, as use_module/2 takes it."""
        if module is None or module == into:
            return Exports()
        offered, taken = self.exports_of(module), Exports()
        aliases: dict[tuple[str, int], str | None] = {}
        is_open = wanted == "all" or is_term(wanted, "except", 1)
        for item in [] if wanted == "all" else checks.items(wanted.args[0] if is_open else wanted):
            if is_term(item, "op", 3):
                taken.operators += [] if is_open else _matching(offered.operators, item)
            elif is_term(item, "as", 2):
                aliases[checks.indicator(item.args[0])[1:]] = checks.atom(item.args[1])
            else:
                key = checks.indicator(item)[1:]
                aliases[key] = None if is_open else key[0]
        if is_open:
            aliases = {**{key: key[0] for key in offered.predicates}, **aliases}
            taken.operators = list(offered.operators)
        for (name, arity), alias in aliases.items():
            if alias is not None:
                self.engine.database.import_predicate(into, module, name, arity, alias)
                taken.predicates[alias, arity] = None
        for operator in taken.operators:
            priority, kind, names = operator.args
            self.engine.state(Notation).define(priority, kind, names, into)
        return taken

    def autoload(self, module: str, name: str, arity: int) -> bool:
        """Make a library's predicate visible in `module`; False if none defines it."""
        for base in self.bases.get(module, ()):
            if found := self.engine.database.predicate(base, name, arity):
                self.engine.database.import_predicate(module, found.module, found.name, arity, name)
                return True
        path = library_of(name, arity)
        if path is None:
            return False
        home = self.load(path, "user", again=False).module
        if home is None:
            raise errors.existence_error("module", path)
        if home != module:
            self.engine.database.import_predicate(module, home, name, arity)
        return self.engine.database.predicate(module, name, arity) is not None

    def make(self) -> list[Source]:
        """Load again the files that have changed, and return them."""
        changed = [source for source in self.sources.values() if source.has_changed]
        for source in changed:
            if source.path and source.has_changed:
                self.import_from(
                    self.load(source.path, source.loaded_into).module, source.loaded_into
                )
        return changed


def _matching(operators: list[Value], pattern: Value) -> list[Value]:
    return [
        operator
        for operator in operators
        if all(checks.is_var(a) or a == b for a, b in zip(pattern.args, operator.args, strict=True))
    ]
