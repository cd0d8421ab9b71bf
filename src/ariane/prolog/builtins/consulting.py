"""Loading files, modules, and the directives that speak to the loader."""

from __future__ import annotations

import os

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer, Answers
from ariane.prolog.checks import is_var
from ariane.prolog.context import Context
from ariane.prolog.exports import LIBRARY, Exports
from ariane.prolog.loading import sources
from ariane.prolog.loading.load import Load
from ariane.prolog.loading.loader import Loader
from ariane.prolog.loading.script import Script
from ariane.prolog.notation import Notation
from ariane.prolog.registry import Call, builtin
from ariane.prolog.terms import Term, Value, Var, is_term, make_list


def _load(engine: Context, files: Value, wanted: Value = "all", *, again: bool) -> Exports:
    """Load each file and import what it exports; returns all that was imported."""
    loader, imported = engine.state(Loader), Exports()
    for module, specification in checks.members(files, "user"):
        if specification == "user":
            loader.load_text(_typed_program(engine), "user", module)
        else:
            path = loader.find(specification)
            taken = loader.import_from(
                loader.load(path, module, again=again).module, module, wanted
            )
            imported.predicates.update(taken.predicates)
            imported.operators += taken.operators
    return imported


def _typed_program(engine: Context) -> str:
    from ariane.prolog.streams import Streams

    terminal, lines = engine.state(Streams).for_input("user_input"), []
    while (line := terminal.take_line()) and line.strip() != "end_of_file.":
        lines.append(line)
    return "".join(lines)


def _current_load(engine: Context, directive: str) -> Load:
    if loads := engine.state(Loader).loads:
        return loads[-1]
    raise errors.permission_error("call", "directive", directive)


@builtin("consult", 1, meta=":")
@builtin("reconsult", 1, meta=":")
@builtin("load_files", 1, meta=":")
def _consult(engine: Context, files: Value) -> None:
    _load(engine, files, again=True)


@builtin("[|]", 2)
def _consult_list(engine: Context, first: Value, rest: Value) -> None:
    files = checks.items(make_list([first], rest))
    _load(engine, Term(":", engine.state(Notation).module, files), again=True)


@builtin("load_files", 2, meta=":?")
def _load_files(engine: Context, files: Value, options: Value) -> None:
    settings = checks.options(options)
    wanted = settings.get("imports", "all")
    if "stream" not in settings:
        _load(engine, files, wanted, again=settings.get("if", "true") == "true")
        return
    read = engine.once(Term("read_string", settings["stream"], Var(), Var()))
    assert read is not None
    loader, (module, name) = engine.state(Loader), checks.unqualified(files)
    name = name if isinstance(name, str) else engine.state(Notation).write(name)
    source = loader.load_text(read.args[2].text, name, module, is_named=True, redefines=True)
    loader.import_from(source.module, module, wanted)


@builtin("ensure_loaded", 1, meta=":")
@builtin("use_module", 1, meta=":")
@builtin("use_module", 2, meta=":?")
@builtin("autoload", 1, meta=":")
@builtin("autoload", 2, meta=":?")
def _use_module(engine: Context, files: Value, wanted: Value = "all") -> None:
    _load(engine, files, wanted, again=False)


@builtin("reexport", 1, meta=":")
@builtin("reexport", 2, meta=":?")
def _reexport(engine: Context, files: Value, wanted: Value = "all") -> None:
    imported = _load(engine, files, wanted, again=False)
    exports = engine.state(Loader).exports_of(checks.unqualified(files)[0])
    exports.predicates.update(imported.predicates)
    exports.operators += imported.operators


@builtin("export", 1, meta=":")
def _export(engine: Context, predicates: Value) -> None:
    for module, export in checks.members(predicates, "user"):
        engine.state(Loader).exports_of(module).add(export)


@builtin("module", 2)
def _module(engine: Context, name: Value, exports: Value) -> None:
    _current_load(engine, "module").start_module(checks.atom(name), exports)


@builtin("include", 1)
def _include(engine: Context, file: Value) -> None:
    path = engine.state(Loader).find(file)
    _current_load(engine, "include").include(path)


@builtin("initialization", 1, meta="0")
@builtin("initialization", 2, meta="0?")
def _initialization(engine: Context, goal: Value, moment: Value = "after_load") -> Answer:
    loader = engine.state(Loader)
    if moment in ("restore", "restore_state", "prepare_state"):  # there are no saved states
        return True
    checks.one_of(moment, "initialization_type", "now", "after_load", "main", "program")
    if moment == "now" or not loader.loads:
        return Call(goal)
    load = loader.loads[-1]
    if moment == "main":
        engine.state(Script).main = goal, f"{load.name}:{load.line}"
    else:
        load.initializations.append((goal, load.name, load.line))
    return True


@builtin("$gather", 1)
def _gather(engine: Context, term: Value) -> None:
    _current_load(engine, "$gather").gathered.append(term)


@builtin("$gathered", 1)
def _gathered(engine: Context, terms: Value) -> Answer:
    loads = engine.state(Loader).loads
    return bool(loads) and (loads[-1].gathered,)


@builtin("make", 0)
def _make(engine: Context) -> None:
    from ariane.prolog.messages import emit

    for source in engine.state(Loader).make():
        emit(engine, "informational", f"{source.name} reloaded")


@builtin("style_check", 1)
def _style_check(engine: Context, changes: Value) -> Answer:
    checked = engine.state(Loader).checked
    for _, change in checks.members(changes, "user"):
        if is_term(change, "+", 1):
            checked.add(checks.atom(change.args[0]))
        elif is_term(change, "-", 1):
            checked.discard(checks.atom(change.args[0]))
        elif not is_term(change, "?", 1):
            raise checks.wrong_type("style_name", change)
        elif checks.atom(change.args[0]) not in checked:
            return False
    return True


@builtin("encoding", 1)
@builtin("license", 1)
def _remark(engine: Context, name: Value) -> None:
    """The encoding is looked for before a file is loaded, and licences are not tracked."""
    checks.atom(name)


@builtin("source_file", 1)
def _source_file(engine: Context, file: Value) -> Answers:
    return ((source.name,) for source in list(engine.state(Loader).sources.values()) if source.path)


@builtin("exists_source", 1)
def _exists_source(engine: Context, file: Value) -> Answer:
    try:
        engine.state(Loader).find(file)
    except errors.PrologError:
        return False
    return True


@builtin("source_location", 2)
def _source_location(engine: Context, file: Value, line: Value) -> Answer:
    loads = engine.state(Loader).loads
    return bool(loads) and (loads[-1].name, loads[-1].line)


@builtin("prolog_load_context", 2)
def _prolog_load_context(engine: Context, key: Value, value: Value) -> Answers:
    facts: dict[str, Value] = {"module": engine.state(Notation).module}
    for load in engine.state(Loader).loads[-1:]:
        facts["dialect"], facts["script"] = "swi", "false"
        facts["source"], facts["file"] = load.source.name, load.name
        facts["directory"] = os.path.dirname(load.path) if load.path else os.getcwd()
    return (fact for fact in facts.items() if checks.is_var(key) or key == fact[0])


@builtin("unload_file", 1)
def _unload_file(engine: Context, file: Value) -> None:
    loader = engine.state(Loader)
    path = loader.find(file)
    if not sources.is_shipped(path) and (source := loader.sources.get(path)):
        engine.database.forget_source(source.number)
        source.stamp = None


@builtin("absolute_file_name", 3)
def _absolute_file_name(engine: Context, file: Value, absolute: Value, options: Value) -> Answers:
    from ariane.prolog.builtins.files import matching_paths

    if type(absolute) is list and is_var(options):  # the order of older versions
        yield Call(Term("absolute_file_name", file, options, absolute))
        return
    settings, loader = checks.options(options), engine.state(Loader)
    is_alias = type(file) is Term and len(file.args) == 1
    names = loader.aliased(file) if is_alias else [file]
    if is_term(file, "library", 1):
        names.append(os.path.join(LIBRARY, checks.file_name(file.args[0])))
    folders = [*(os.path.dirname(load.path) for load in loader.loads[-1:] if load.path), ""]
    if "relative_to" in settings:
        start = checks.file_name(settings["relative_to"])
        folders = [os.path.dirname(start) if os.path.isfile(start) else start]
    found = matching_paths(map(checks.file_name, names), folders, settings)
    if not found and settings.get("file_errors") != "fail":
        raise errors.existence_error("source_sink", file)
    is_all = settings.get("solutions") == "all"
    yield from ((None, path, None) for path in found[: None if is_all else 1])


@builtin("$extension", 1)
def _extension(engine: Context, name: Value) -> None:
    """Declares the built-ins of a library's Python half."""
    import importlib

    try:
        importlib.import_module(f"ariane.prolog.extensions.{checks.atom(name)}")
    except ModuleNotFoundError:
        raise errors.existence_error("extension", name) from None


@builtin("import", 1, meta=":")
def _import(engine: Context, predicate: Value) -> None:
    """Into the module being loaded."""
    module, name, arity = checks.indicator(predicate)
    engine.database.import_predicate(engine.state(Notation).module, module, name, arity)


@builtin("$set_source_module", 1)
def _set_source_module(engine: Context, module: Value) -> None:
    load, notation = _current_load(engine, "begin_tests"), engine.state(Notation)
    notation.inherit_operators(checks.atom(module))
    load.module = notation.module = module
