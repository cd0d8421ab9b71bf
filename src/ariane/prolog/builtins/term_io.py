"""Reading and writing terms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer, Answers
from ariane.prolog.builtins.stream_io import on_stream
from ariane.prolog.checks import is_var
from ariane.prolog.context import Context
from ariane.prolog.nesting import nested_once
from ariane.prolog.notation import Notation
from ariane.prolog.pacing import popped
from ariane.prolog.registry import Call, builtin
from ariane.prolog.streams import Stream, Streams
from ariane.prolog.syntax.operators import KINDS
from ariane.prolog.syntax.reader import BadSyntax, Reader
from ariane.prolog.syntax.writer import WRITE, WRITEQ, Style, needs_space, variable_name
from ariane.prolog.terms import String, Term, Value, Var, children, is_term, variables

_SWITCHES = ("quoted", "numbervars", "ignore_ops", "no_lists")
_QUOTE_FLAGS = ("double_quotes", "back_quotes")
_QUOTED = Style(quoted=True)


def occurrences(term: Value) -> Counter[Var]:
    """The variables in order of first occurrence; those that occur just once count 1."""
    counts: Counter[Var] = Counter()
    entered: Counter[int] = Counter()
    pending = [term]
    for part in popped(pending):
        if type(part) is Var:
            counts[part] += 1
        elif children(part) and entered[id(part)] < 2:  # twice tells enough, and ends on cycles
            entered[id(part)] += 1
            pending.extend(reversed(children(part)))
    return counts


def letter_names(term: Value, given: Mapping[Var, str] = {}) -> dict[Var, str]:
    """A, B, ... for the variables that have no `given` name, and `_` for those that occur once."""
    taken = set(given.values())
    letters = (name for n in range(1 << 62) if (name := variable_name(n)) not in taken)
    return {
        var: given.get(var) or ("_" if count == 1 else next(letters))
        for var, count in occurrences(term).items()
    }


def portrayer(engine: Context) -> Callable[[Value], str | None] | None:
    """What the program's portray/1 writes for a term, if it defines one."""
    hook = engine.database.predicate("user", "portray", 1)
    if hook is None or not hook.clauses:
        return None

    def portray(term: Value) -> str | None:
        with engine.state(Streams).captured() as text:
            is_portrayed = nested_once(engine, Term("portray", term)) is not None
        return text[0] if is_portrayed else None

    return portray


def text_with_options(engine: Context, term: Value, options: dict[str, Value]) -> str:
    """As write_term/2."""

    def is_on(name: str) -> bool:
        return checks.boolean(options.get(name, "false"))

    portrays = is_on("portray") or is_on("portray_clause")
    names = {}
    for binding in checks.items(options.get("variable_names", [])):
        if not is_term(binding, "=", 2):
            raise checks.wrong_type("variable_assignment", binding)
        if is_var(binding.args[1]):
            names[binding.args[1]] = checks.atom(binding.args[0])
    spacing = options.get("spacing", "standard")
    switches: dict[str, Value] = {name: is_on(name) for name in _SWITCHES}
    switches["numbervars"] = is_on("numbervars") if "numbervars" in options else portrays
    style = Style(
        spacing=checks.one_of(spacing, "spacing", "standard", "next_argument") != "standard",
        max_depth=checks.natural(options.get("max_depth", 0)),
        priority=checks.natural(options.get("priority", 1200)),
        names=names,
        portray=portrayer(engine) if portrays else None,
        **switches,
    )
    text = engine.state(Notation).write(term, style)
    if is_on("fullstop"):
        text += " ." if text and needs_space(text[-1], ".") else "."
        return text + ("\n" if is_on("nl") else " ")
    return text + "\n" * is_on("nl")


def printed(engine: Context, term: Value) -> str:
    return engine.state(Notation).write(term, WRITEQ._replace(portray=portrayer(engine)))


def canonical(engine: Context, term: Value) -> str:
    style = Style(quoted=True, ignore_ops=True, no_braces=True, names=letter_names(term))
    return engine.state(Notation).write(term, style)


@on_stream("write", 1)
def _write(engine: Context, stream: Stream, term: Value) -> None:
    stream.write(engine.state(Notation).write(term, WRITE))


@on_stream("writeln", 1)
def _writeln(engine: Context, stream: Stream, term: Value) -> None:
    text = term if type(term) is str else engine.state(Notation).write(term, WRITE)
    stream.write(text + "\n")


@on_stream("writeq", 1)
def _writeq(engine: Context, stream: Stream, term: Value) -> None:
    stream.write(engine.state(Notation).write(term))


@on_stream("print", 1)
def _print(engine: Context, stream: Stream, term: Value) -> None:
    stream.write(printed(engine, term))


@on_stream("display", 1)
def _display(engine: Context, stream: Stream, term: Value) -> None:
    stream.write(engine.state(Notation).write(term, Style(quoted=True, ignore_ops=True)))


@on_stream("write_canonical", 1)
def _write_canonical(engine: Context, stream: Stream, term: Value) -> None:
    stream.write(canonical(engine, term))


@on_stream("write_term", 2)
def _write_term(engine: Context, stream: Stream, term: Value, options: Value) -> None:
    stream.write(text_with_options(engine, term, checks.options(options)))


def reader_at(engine: Context, stream: Stream) -> Reader:
    """A reader whose text holds the whole of the stream's next clause, if the stream does."""
    operators = engine.state(Notation).operators
    while True:
        reader = stream.reader
        if reader is None or reader.text is not stream.buffer:
            reader = stream.reader = Reader(stream.buffer)
        reader.operators, reader.flags, reader.position = operators, engine.flags, stream.position
        if reader.has_whole_clause() or not stream.fill():
            return reader


def _next_term(stream: Stream, reader: Reader) -> Value:
    try:
        term = reader.read()
    except BadSyntax as error:
        stream.take(error.offset - stream.position)
        place = stream.line, stream.column, max(stream.count - 1, 0)
        source = ("file", stream.name) if stream.name else ("stream", stream.term)
        raise error.within(Term(*source, *place)) from None
    finally:
        if reader.position > stream.position:
            stream.position = reader.position
    if term is None:
        stream.reach_end()
        return "end_of_file"
    return term


def _bindings(names: dict[str, Var]) -> list[Term]:
    return [Term("=", *binding) for binding in names.items()]


def _reading(target: Value, term: Value, names: dict[str, Var], options: Value) -> Call:
    """The unifications that give a term just read, and what the options ask about it."""
    if options == []:
        return Call(Term("=", target, term))
    counts = occurrences(term)
    facts = {
        "variables": list(counts),
        "variable_names": _bindings(names),
        "singletons": _bindings({name: var for name, var in names.items() if counts[var] == 1}),
    }
    asked = {name: value for name, value in checks.options(options).items() if name in facts}
    return Call(Term("=", [target, *asked.values()], [term, *map(facts.get, asked)]))


@on_stream("read", 1, reads=True)
def _read(engine: Context, stream: Stream, term: Value) -> Answer:
    return (_next_term(stream, reader_at(engine, stream)),)


@on_stream("read_term", 2, reads=True)
def _read_term(engine: Context, stream: Stream, term: Value, options: Value) -> Answer:
    settings = checks.options(options)
    flags = {name: value for name, value in settings.items() if name in _QUOTE_FLAGS}
    reader = reader_at(engine, stream)
    if flags:
        reader.flags = {**engine.flags, **flags}
    try:
        found = _next_term(stream, reader)
    except errors.PrologError as error:
        is_syntax_error = is_term(error.term.args[0], "syntax_error", 1)
        if is_syntax_error and settings.get("syntax_errors") in ("fail", "quiet"):
            return False
        raise
    return _reading(term, found, reader.names, options)


@builtin("term_to_atom", 2)
def _term_to_atom(engine: Context, term: Value, atom: Value) -> Answer:
    notation = engine.state(Notation)
    if is_var(atom):
        return None, notation.write(term, _QUOTED)
    return notation.read(checks.text(atom))[0], None


@builtin("term_string", 2)
@builtin("term_string", 3)
def _term_string(engine: Context, term: Value, string: Value, *rest: Value) -> Answer:
    options = rest[0] if rest else []
    if is_var(string):
        text = text_with_options(engine, term, {"quoted": "true", **checks.options(options)})
        return None, String(text), *[None] * len(rest)
    return _read_term_from_atom(engine, string, term, options)


@builtin("read_term_from_atom", 3)
def _read_term_from_atom(engine: Context, atom: Value, term: Value, options: Value) -> Answer:
    found, names = engine.state(Notation).read(checks.text(atom))
    return _reading(term, found, names, options)


@builtin("atom_to_term", 3)
def _atom_to_term(engine: Context, atom: Value, term: Value, bindings: Value) -> Answer:
    found, names = engine.state(Notation).read(checks.text(atom))
    return None, found, _bindings(names)


@builtin("numbervars", 4)
def _numbervars(engine: Context, term: Value, start: Value, end: Value, options: Value) -> Answer:
    settings = checks.options(options)
    functor = checks.atom(settings.get("functor_name", "$VAR"))
    marks_singletons = checks.boolean(settings.get("singletons", "false"))
    number, marks = checks.integer(start), []
    for count in occurrences(term).values():
        is_singleton = marks_singletons and count == 1
        marks.append(Term(functor, "_" if is_singleton else number))
        number += not is_singleton
    return Call(Term("=", [*variables(term), end], [*marks, number]))


@builtin("op", 3)
def _op(engine: Context, priority: Value, kind: Value, names: Value) -> None:
    notation = engine.state(Notation)
    notation.define(priority, kind, names, notation.module)


@builtin("current_op", 3)
def _current_op(engine: Context, priority: Value, kind: Value, name: Value) -> Answers:
    if not is_var(priority) and priority not in range(1201):
        raise errors.domain_error("operator_priority", priority)
    if not is_var(kind) and kind not in KINDS:
        raise errors.domain_error("operator_specifier", kind)
    wanted = priority, kind, name if is_var(name) else checks.atom(name)
    for found in list(engine.state(Notation).operators):
        if all(is_var(part) or part == value for part, value in zip(wanted, found, strict=True)):
            yield found
