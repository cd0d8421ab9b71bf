"""Declaring predicates, and asking about them."""

from __future__ import annotations

from collections.abc import Iterator

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer, Answers
from ariane.prolog.builtins.stream_io import on_stream
from ariane.prolog.builtins.term_io import letter_names
from ariane.prolog.checks import is_var
from ariane.prolog.context import Context
from ariane.prolog.database import PredicateInfo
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
_SWITCHES = ("foreign", "multifile", "discontiguous", "tabled", "det", "incremental")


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


def _scope(term: Value) -> tuple[Value, Value]:
    """Like strip_module/3, but the module may be a variable."""
    module, term = checks.unqualified(checks.finite(term))
    return term.args if is_term(term, ":", 2) and is_var(term.args[0]) else (module, term)


def _candidates(engine: Context, module: Value, name: Value, arity: Value) -> list[PredicateInfo]:
    if type(module) is str and type(name) is str and type(arity) is int:
        found = (
            engine.database.predicate(module, name, arity)
            if 0 <= arity <= checks.LARGEST_ARITY
            else None
        )
        return [found] if found else []
    return [
        found
        for found in engine.database.predicates(None if is_var(module) else module)
        if (is_var(name) or name == found.name) and (is_var(arity) or arity == found.arity)
    ]


def _general_head(found: PredicateInfo) -> Value:
    return checks.compound(found.name, [Var() for _ in range(found.arity)])


def _requalified(original: Value, module: str, term: Value) -> Value:
    """`term` under the qualifiers that `original` has, an unbound one being `module`."""
    qualifiers = []
    while is_term(original, ":", 2):
        qualifier, original = original.args
        qualifiers.append(module if is_var(qualifier) else qualifier)
    return checks.joined(":", [*qualifiers, term])


@builtin("current_predicate", 1, meta=":")
def _current_predicate(engine: Context, specification: Value) -> Answers:
    module, bare = _scope(specification)
    extra = 2 * is_term(bare, "//", 2)
    if not (is_var(bare) or extra or is_term(bare, "/", 2)):
        raise errors.type_error("predicate_indicator", bare)
    name, arity = (Var(), Var()) if is_var(bare) else bare.args
    if not is_var(arity):
        arity = checks.integer(arity) + extra
    for found in _candidates(engine, module, name if is_var(name) else checks.atom(name), arity):
        is_visible = found.module != "system" or module == "system" or type(arity) is int
        if is_visible and found.arity >= extra and not found.name.startswith("$"):
            known_as = found.name if is_var(name) else name
            answer = Term("//" if extra else "/", known_as, found.arity - extra)
            yield (_requalified(specification, found.module, answer),)


def _heads(engine: Context, qualified: Value, name: Value) -> Iterator[tuple[Value, PredicateInfo]]:
    """The predicates that a head may be, each with the answer that binds it."""
    module, head = _scope(qualified)
    key = (name, Var()) if is_var(head) else checks.functor(head)
    for found in _candidates(engine, module, *key):
        instance = _general_head(found) if is_var(head) else head
        yield _requalified(qualified, found.module, instance), found


@builtin("current_predicate", 2, meta="?:")
def _current_predicate_2(engine: Context, name: Value, head: Value) -> Answers:
    for answer, found in _heads(engine, head, name):
        yield found.name, answer


def _properties(engine: Context, found: PredicateInfo, seen_from: Value) -> Iterator[Value]:
    loader = engine.state(Loader)
    yield from ("defined", "visible", "dynamic" if found.dynamic else "static")
    if found.module == "system":
        yield from ("built_in", "system")
    elif not is_var(seen_from) and found.module not in (seen_from, "user"):
        yield Term("imported_from", found.module)
    yield from (name for name in _SWITCHES if getattr(found, name))
    if (found.name, found.arity) in loader.exports_of(found.module).predicates:
        yield "exported"
    if found.meta:
        marks = [_META_MARKS.get(letter, "?") for letter in found.meta]
        yield Term("meta_predicate", Term(found.name, *marks))
    if not found.foreign:
        yield from ("interpreted", Term("number_of_clauses", found.clauses))
    if source := loader.source_numbered(found.source):
        yield from (Term("file", source.name), Term("line_count", found.line))
    yield Term("implementation_module", found.module)


@builtin("predicate_property", 2, meta=":?")
def _predicate_property(engine: Context, head: Value, wanted: Value) -> Answers:
    module, bare = _scope(head)
    if type(bare) not in (Var, str, Term):
        return
    if not is_var(bare) and not is_var(module):
        key = checks.functor(bare)
        if engine.database.predicate(module, *key) is None:
            engine.state(Loader).autoload(module, *key)
    for answer, found in _heads(engine, head, Var()):
        for known in _properties(engine, found, module):
            if is_var(wanted) or checks.functor(known) == checks.functor(wanted):
                yield answer, known


@builtin("current_module", 1)
def _current_module(engine: Context, module: Value) -> Answer | Answers:
    holders = (found.module for found in engine.database.predicates())
    names = dict.fromkeys(["user", *engine.state(Loader).modules, *holders])
    return ((name,) for name in names) if is_var(module) else checks.atom(module) in names


@builtin("listing", 0)
@builtin("listing", 1, meta=":")
def _listing(engine: Context, *specification: Value) -> None:
    from ariane.prolog.builtins.listing import list_predicates

    list_predicates(engine, specification[0] if specification else Var())


@on_stream("portray_clause", 1)
def _portray_clause(engine: Context, stream: Stream, term: Value) -> None:
    from ariane.prolog.builtins.listing import clause_text

    stream.write(clause_text(engine, term, letter_names(term)))
