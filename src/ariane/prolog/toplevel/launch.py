"""What `ariane prolog` does, in swipl's order: load, run the goals, then the toplevel."""

from __future__ import annotations

import codecs
import io
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from ariane import __version__
from ariane.prolog import frontend
from ariane.prolog.builtins.system import run_halt_hooks, usual_status
from ariane.prolog.errors import Halt, PrologError
from ariane.prolog.loading.script import Script
from ariane.prolog.terms import Term, Value
from ariane.prolog.tracing import with_names

if TYPE_CHECKING:
    from ariane.base.events import Listener
    from ariane.prolog.engine import Engine

FAILED, RAISED = 1, 2


def launch(
    engine: Engine,
    files: Sequence[str],
    goals: Sequence[str],
    toplevel: str | None,
    trace: Listener | None = None,
    encoding: str | None = None,
    *,
    unless_script: bool = False,
) -> int:
    """Returns the exit status. Each goal and query reports its search to `trace`.

    With `unless_script`, the goals are left out if the program has a main goal of its own.
    """
    if encoding:
        _set_encoding(engine, encoding)
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding=encoding or "utf-8-sig", errors="strict")
    for output in (sys.stdout, sys.stderr):
        # An ASCII locale is one that nobody chose. Files are UTF-8 in every locale, too.
        if isinstance(output, io.TextIOWrapper) and codecs.lookup(output.encoding).name == "ascii":
            output.reconfigure(encoding="utf-8", errors=output.errors)
    if toplevel in (None, "prolog"):
        engine.flags.set("optimise_guards", "false")
    try:
        if files:
            _load(engine, files)
        for text in () if unless_script and engine.state(Script).main else goals:
            _run(engine, text, f"-g {text}", trace)
        if main := engine.state(Script).main:
            goal, place = main
            _run(engine, goal, f"{place}: {frontend.term_text(engine, goal)}", trace)
            toplevel = "prolog" if engine.flags["toplevel_goal"] == "prolog" else "halt"
        status = 0
        if toplevel in (None, "prolog"):
            _converse(engine, trace)
        elif toplevel == "halt":
            status = usual_status(engine)
        else:
            _run(engine, toplevel, f"-t {toplevel}", trace)
    except Halt as halt:
        status = halt.status
    with suppress(Halt, PrologError):
        run_halt_hooks(engine)
    try:
        frontend.flush(engine)
    except PrologError as error:
        _complain(engine, frontend.error_text(engine, error.term))
        return status or RAISED
    return status


def _complain(engine: Engine, text: str) -> None:
    from ariane.prolog.messages import emit

    with suppress(Halt):  # the caller has a status of its own, whatever on_error says
        emit(engine, "error", text)


def _set_encoding(engine: Engine, encoding: str) -> None:
    from ariane.base.text import codec_named
    from ariane.prolog.loading.loader import Loader

    engine.state(Loader).encoding = codec_named(encoding).name


def _load(engine: Engine, files: Sequence[str]) -> None:
    from ariane.base.text import TextFile
    from ariane.prolog.loading.loader import Loader
    from ariane.prolog.loading.sources import text_of

    loader = engine.state(Loader)
    try:
        for file in files:
            if file == "-":
                text = TextFile(file, encoding=loader.encoding)
                loader.import_from(
                    loader.load_text(text_of(text), text.name, "user").module, "user"
                )
            else:
                engine.once(Term("consult", file))
    except PrologError as error:
        _complain(
            engine, f"Prolog initialisation failed:\n{frontend.error_text(engine, error.term)}"
        )
        raise Halt(FAILED) from None


def _run(engine: Engine, goal: Value, label: str, trace: Listener | None) -> None:
    """`goal` is a term, or its text."""
    try:
        goal, names = frontend.read_goal(engine, goal) if isinstance(goal, str) else (goal, {})
        if trace is not None:
            from ariane.prolog.resolution import traced

            goal = traced(engine, goal, names, trace)
        with engine.solve(with_names(goal, names), template=[]) as run:
            if next(run, None) is not None:
                return
    except PrologError as error:
        _complain(engine, f"{label}: {frontend.error_text(engine, error.term)}")
        raise Halt(RAISED) from None
    _complain(engine, f"{label}: false")
    raise Halt(FAILED)


def _converse(engine: Engine, trace: Listener | None) -> None:
    from ariane.prolog.toplevel.console import Console
    from ariane.prolog.toplevel.queries import Toplevel

    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from ariane.prolog.toplevel.terminal import Terminal

        console: Console = Terminal(engine)
        if engine.flags["verbose"] != "silent":
            console.output.write(
                f"ariane {__version__} Prolog. End a query with a full stop; "
                "; asks for the next answer, and halt. leaves.\n\n"
            )
    else:
        console = Console(engine)
    Toplevel(engine, console, trace).run()
