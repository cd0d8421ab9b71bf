"""What is known of modules, and of the files that predicates came from."""

import os

from ariane.prolog import checks
from ariane.prolog.builtins.answers import Answer, Answers
from ariane.prolog.context import Context
from ariane.prolog.loading import sources
from ariane.prolog.loading.loader import Loader
from ariane.prolog.registry import builtin
from ariane.prolog.terms import Term, Value


@builtin("$module_fact", 2)
def _module_fact(engine: Context, module: Value, fact: Value) -> Answers:
    loader, name = engine.state(Loader), checks.atom(module)
    source = next((s for s in loader.sources.values() if s.module == name), None)
    is_shipped = source and source.path and sources.is_shipped(source.path)
    yield None, Term("class", "system" if name == "system" else "library" if is_shipped else "user")
    if source:
        yield None, Term("file", source.name)
    exports = loader.exports_of(name)
    yield None, Term("exports", [Term("/", *key) for key in exports.predicates])
    if exports.operators:
        yield None, Term("exported_operators", exports.operators)


@builtin("$source_name", 2)
def _source_name(engine: Context, number: Value, name: Value) -> Answer:
    source = engine.state(Loader).source_numbered(checks.integer(number))
    return source is not None and (None, source.name)


@builtin("$source_path", 2)
def _source_path(engine: Context, specification: Value, name: Value) -> Answer:
    path = engine.state(Loader).find(specification)
    return None, path.replace(os.sep, "/")


@builtin("$add_to_source", 2)
def _add_to_source(engine: Context, module: Value, clause: Value) -> None:
    """As a clause of the file being loaded, so that loading it again does not double it."""
    loads = engine.state(Loader).loads
    place = (loads[-1].source.number, loads[-1].line) if loads else ()
    engine.database.add_clause(clause, checks.atom(module), *place)


@builtin("$module_bases", 3)
def _module_bases(engine: Context, module: Value, old: Value, new: Value) -> Answer:
    """Gives the modules that `module` inherits from, and replaces them if `new` is bound."""
    bases, name = engine.state(Loader).bases, checks.atom(module)
    earlier = bases.get(name, [] if name == "system" else ["system" if name == "user" else "user"])
    if not checks.is_var(new):
        bases[name] = [checks.atom(base) for base in checks.items(new)]
        # A base's own predicates must hide those of `user`, which is searched before autoloading.
        for base in reversed([base for base in bases[name] if base not in ("user", "system")]):
            for found in engine.database.predicates(base):
                engine.database.import_predicate(name, base, found.name, found.arity)
    return None, earlier, None
