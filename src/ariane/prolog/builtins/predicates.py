"""Declaring predicates, and asking about them."""

from __future__ import annotations

from ariane.prolog import checks
from ariane.prolog.builtins.answers import Answer, Answers
from ariane.prolog.builtins.stream_io import on_stream
from ariane.prolog.builtins.term_io import letter_names
from ariane.prolog.checks import is_var
from ariane.prolog.context import Context
from ariane.prolog.loading.loader import Loader
from ariane.prolog.registry import Call, builtin
from ariane.prolog.streams import Stream
from ariane.prolog.terms import Term, Value, Var, is_term

_META_LETTERS: dict[int | str, str] = {
    **{n: str(n) for n in range(10)},
    ":": ":",
    "^": "^",
    "//": "/",
}
_META_MARKS = {letter: mark for mark, letter in _META_LETTERS.items()}
_DYNAMIC_OPTIONS = (
    "incremental monotonic opaque lazy multifile discontiguous volatile local shared private"
)


def _declaration(name: str, meaning: str | None) -> None:
    @builtin(name, 1, meta=":")
    def declare(engine: Context, specification: Value) -> None:
        for module, member in checks.members(specification, "user"):
            predicate = checks.indicator(member, module)
            if meaning:
                engine.database.declare(*predicate, meaning)


for _name in ("discontiguous", "multifile"):
    _declaration(_name, _name)
_declaration("thread_local", "dynamic")
for _name in ("public", "volatile", "non_terminal", "noprofile"):
    _declaration(_name, None)


@builtin("dynamic", 1, meta=":")
def _dynamic(engine: Context, specification: Value) -> Call | None:
    for module, member in checks.members(specification, "user"):
        engine.database.declare(*checks.indicator(member, module), "dynamic")
    goals: list[Value] = []
    for module, member in checks.members(specification, "user", with_options=True):
        if is_term(member, "as", 2):
            options = [_dynamic_option(part) for _, part in checks.members(member.args[1], module)]
            goals.append(Term("dynamic", Term(":", module, member.args[0]), options))
    return Call(checks.joined(",", goals)) if goals else None


def _dynamic_option(option: Value) -> Value:
    """As dynamic/2 takes it."""
    if is_term(option, "abstract", 1):
        return option
    return Term(checks.one_of(option, "predicate_option", *_DYNAMIC_OPTIONS.split()), "true")


@builtin("det", 1, meta=":")
def _det(engine: Context, specification: Value) -> Call:
    goals: list[Value] = []
    for outer, member in checks.members(specification, "user"):
        module, name, arity = checks.indicator(member, outer)
        head = checks.compound(name, [Var() for _ in range(arity)])
        goals.append(Term("$set_wrapper", Term(":", module, head), "det", "true"))
    return Call(checks.joined(",", goals))


@builtin("meta_predicate", 1, meta=":")
def _meta_predicate(engine: Context, heads: Value) -> None:
    for module, head in checks.members(heads, "user"):
        if type(head) is not Term:
            raise checks.wrong_type("compound", head)
        marks = (mark if type(mark) in (int, str) else "?" for mark in head.args)
        letters = "".join(_META_LETTERS.get(mark, "?") for mark in marks)
        engine.database.declare_meta(module, head.name, len(head.args), letters)


@builtin("$each_predicate", 3)
def _each_predicate(engine: Context, module: Value, name: Value, arity: Value) -> Answers:
    for found in engine.database.predicates(None if is_var(module) else module):
        if (is_var(name) or name == found.name) and (is_var(arity) or arity == found.arity):
            yield found.module, found.name, found.arity


@builtin("$declared_property", 3)
def _declared_property(engine: Context, module: str, head: Value, wanted: Value) -> Answer:
    """What the program text says of a predicate. boot/predicates.pl has the other properties."""
    if not (found := engine.database.predicate(module, *checks.functor(head))):
        return False
    loader = engine.state(Loader)
    known: list[Value] = []
    if (found.name, found.arity) in loader.exports_of(found.module).predicates:
        known.append("exported")
    if found.meta:
        marks = [_META_MARKS.get(letter, "?") for letter in found.meta]
        known.append(Term("meta_predicate", Term(found.name, *marks)))
    if source := loader.source_numbered(found.source):
        known += [Term("file", source.name), Term("line_count", found.line)]
    matching = (each for each in known if checks.functor(each) == checks.functor(wanted))
    return next(((None, None, each) for each in matching), False)


@builtin("current_module", 1)
def _current_module(engine: Context, module: Value) -> Answer | Answers:
    declared = ["user", "system", *engine.state(Loader).modules]
    if not is_var(module) and checks.atom(module) in declared:
        return True
    holders = (found.module for found in engine.database.predicates())
    names = dict.fromkeys([*declared, *holders])
    return ((name,) for name in names) if is_var(module) else module in names


@builtin("listing", 0)
@builtin("listing", 1, meta=":")
def _listing(engine: Context, *specification: Value) -> None:
    from ariane.prolog.builtins.listing import list_predicates

    list_predicates(engine, specification[0] if specification else Var())


@on_stream("portray_clause", 1)
def _portray_clause(engine: Context, stream: Stream, term: Value) -> None:
    from ariane.prolog.builtins.listing import clause_text

    stream.write(clause_text(engine, term, letter_names(term)))
