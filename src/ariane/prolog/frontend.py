"""What the API and the toplevel need of the text side: reading, loading and writing."""

from __future__ import annotations

import os

from ariane.base.errors import InputError
from ariane.prolog.context import Context
from ariane.prolog.errors import PrologError
from ariane.prolog.notation import Notation
from ariane.prolog.syntax.reader import BadSyntax, Reader
from ariane.prolog.syntax.writer import Style
from ariane.prolog.terms import String, Term, Value, Var


def read_goal(engine: Context, text: str) -> tuple[Value, dict[str, Var]]:
    """One goal and its named variables. The full stop is optional, and nothing may follow it."""
    with engine.state(Notation).within("user"), Reader(text, engine.machine) as reader:
        try:
            goal, names = reader.read(needs_full_stop=False), reader.names
            has_dots = reader.has_dots
            if goal is None:
                raise BadSyntax("end_of_file", reader.start, reader.line)
            if reader.read(needs_full_stop=False) is not None:
                raise BadSyntax("end_of_clause_expected", reader.start, reader.line)
        except BadSyntax as error:
            shown = text.rstrip().removesuffix(".") + " . "
            raise error.within(Term("string", String(shown), max(error.offset - 1, 0))) from None
    if has_dots or engine.database.predicate("arithmetic", "arithmetic_function", 1):
        return _expanded(engine, goal, names)
    return goal, names


def _expanded(engine: Context, goal: Value, names: dict[str, Var]) -> tuple[Value, dict[str, Var]]:
    """With calls in place of functions on dicts, and of the program's arithmetic functions."""
    variables = list(names.values())
    answer = engine.once(Term(",", Term("$expand_query", goal, Var()), Term("is_list", variables)))
    assert answer is not None
    expansion, copies = answer.args
    for name, variable in zip(names, copies.args[0], strict=True):
        variable.name = name
    return expansion.args[1], dict(zip(names, copies.args[0], strict=True))


def consult(
    engine: Context, path: str | os.PathLike[str], encoding: str | None = None
) -> list[InputError]:
    """Load a file, whose `.pl` may be left out, and return its errors. Good clauses stay."""
    from ariane.base.text import TextFile
    from ariane.prolog.loading.loader import Loader

    loader, name = engine.state(Loader), os.fspath(path)
    with loader.collecting() as problems:
        earlier, loader.encoding = loader.encoding, encoding or loader.encoding
        try:
            engine.once(Term("consult", name))
        except PrologError as error:
            match error.term:
                case Term("error", (Term(_, (*_, "source_sink", _)), _)):
                    TextFile(name, encoding=encoding).read()  # raises the error with the cause
            raise
        finally:
            loader.encoding = earlier
    return problems


def consult_text(engine: Context, text: str, name: str | None = None) -> list[InputError]:
    from ariane.prolog.loading.loader import Loader

    loader = engine.state(Loader)
    with loader.collecting() as problems:
        source = loader.load_text(text, name or "the text", "user", is_named=bool(name))
        loader.import_from(source.module, "user")
    return problems


def term_text(engine: Context, term: Value, quoted: bool = True, **options: Value) -> str:
    """The options are those of `Style`. `spacing` is given as write_term/2 takes it."""
    options["spacing"] = options.get("spacing") == "next_argument"
    return engine.state(Notation).write(term, Style(quoted, numbervars=True, **options))


def error_text(engine: Context, ball: Value) -> str:
    from ariane.prolog.messages import message_text

    return message_text(engine, ball)


def flush(engine: Context) -> None:
    engine.machine.perform("$flush_all")
