"""What the API and the toplevel need of the text side: reading, loading and writing."""

from __future__ import annotations

import os

from ariane.base.errors import InputError
from ariane.base.text import TextFile
from ariane.prolog.builtins import term_io
from ariane.prolog.context import Context
from ariane.prolog.errors import PrologError
from ariane.prolog.loading.loader import Loader
from ariane.prolog.notation import Notation
from ariane.prolog.streams import Streams
from ariane.prolog.syntax.reader import BadSyntax, Reader, text_context
from ariane.prolog.terms import Term, Value, Var


def read_goal(engine: Context, text: str) -> tuple[Value, dict[str, Var]]:
    """One goal and its named variables. The full stop is optional, and nothing may follow it."""
    reader = Reader(text, engine.state(Notation).operators_of("user"), engine.flags)
    try:
        goal, names = reader.read(needs_full_stop=False), reader.names
        if goal is None:
            raise BadSyntax("end_of_file", len(text))
        if reader.read(needs_full_stop=False) is not None:
            raise BadSyntax("end_of_clause_expected", reader.start)
    except BadSyntax as error:
        raise error.within(text_context(text, error.offset)) from None
    return goal, names


def consult(
    engine: Context, path: str | os.PathLike[str], encoding: str | None = None
) -> list[InputError]:
    """Load a file, whose `.pl` may be left out, and return its errors. Good clauses stay."""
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


def consult_text(engine: Context, text: str, name: str = "the text") -> list[InputError]:
    loader = engine.state(Loader)
    with loader.collecting() as problems:
        loader.import_from(loader.load_text(text, name, "user").module, "user")
    return problems


def term_text(engine: Context, term: Value, quoted: bool = True, **options: Value) -> str:
    """As write_term/2, whose options are keywords here; `True` and `False` are understood."""
    settings = {"quoted": quoted, "numbervars": True, **options}
    spelt = {k: str(v).lower() if isinstance(v, bool) else v for k, v in settings.items()}
    return term_io.text_with_options(engine, term, spelt)


def error_text(engine: Context, ball: Value) -> str:
    from ariane.prolog.messages import message_text

    return message_text(engine, ball)


def flush(engine: Context) -> None:
    engine.state(Streams).flush()
