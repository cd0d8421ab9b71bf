"""The loop that reads a query and shows its answers one at a time."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from typing import TYPE_CHECKING

from ariane.base.errors import InputError
from ariane.base.events import Listener
from ariane.prolog import checks, frontend
from ariane.prolog.errors import PrologError
from ariane.prolog.messages import caller, emit, message_text, other_arities
from ariane.prolog.syntax.writer import full_stop
from ariane.prolog.terms import Term, Value, Var, is_term, subterms
from ariane.prolog.toplevel.answers import answer_text
from ariane.prolog.toplevel.console import Console
from ariane.prolog.tracing import Tracer, with_names

if TYPE_CHECKING:
    from ariane.prolog.engine import Engine

_MORE = (";", " ", "\t", "n", "r")
_ENOUGH = ("\r", "\n", ".", "c", "a", "\x03", "\x04")
_KEYS = """
; or space   the next answer        w   this answer in full
Enter or .   no more answers        p   this answer, shortened"""


def replies(
    engine: Engine, goal: Value, names: dict[str, Var]
) -> Generator[tuple[dict[str, Value], list[Value], bool], None, None]:
    """Each answer's bindings and residual goals, and whether another answer may follow."""
    values, residuals = Var(), Var()
    copying = Term("$copy_answer", list(names.values()), values, residuals)
    whole = Term(
        ",",
        Term("$toplevel_call", Term(":", "user", goal)),
        Term(",", "$show_residual_program", copying),
    )
    with engine.solve(with_names(whole, names), template=[values, residuals]) as run:
        for found, goals in run:
            yield dict(zip(names, found, strict=True)), goals, run.more


class Toplevel:
    def __init__(self, engine: Engine, console: Console, trace: Listener | None = None) -> None:
        self.engine = engine
        self.console = console
        self.output = console.output
        self._trace = trace
        self._in_full = False
        if console.is_interactive:
            engine.state(Tracer).ask = self._ask_tracer

    def run(self) -> None:
        """Until the input ends. Raises `Halt`."""
        while True:
            try:
                prompt = "[trace]  ?- " if self.engine.state(Tracer).on else "?- "
                if (text := self.console.next_query(prompt)) is None:
                    self.output.write("\n")
                    return
                self._query(text)
            except KeyboardInterrupt:
                if not self.console.is_interactive:
                    raise
                self.output.write("\n")
                self._abandoned()

    def _query(self, text: str) -> None:
        goal = None
        try:
            goal, names = frontend.read_goal(self.engine, text)
            if self._trace is not None:
                from ariane.prolog.resolution import traced

                self._answer(traced(self.engine, goal, names, self._trace), names)
            else:
                self._answer(goal, names)
        except PrologError as error:
            self._report(error.term, goal)
        except InputError as error:
            emit(self.engine, "error", str(error))
        try:
            frontend.flush(self.engine)
        except PrologError as error:
            self._report(error.term, None)

    def _answer(self, goal: Value, names: dict[str, Var]) -> None:
        with closing(replies(self.engine, goal, names)) as found:
            for bindings, goals, more in found:
                if not self._show(bindings, goals, may_have_more=more):
                    return
        self.output.fresh_line()
        self.output.write("false.\n\n")

    def _show(self, bindings: dict[str, Value], goals: list[Value], *, may_have_more: bool) -> bool:
        """Returns whether the user wants another answer."""
        while True:
            text = answer_text(self.engine, bindings, goals, in_full=self._in_full)
            self.output.fresh_line()
            if not may_have_more:
                self.output.write(f"{text}{full_stop(text)}\n\n")
                return False
            with self.console.awaiting_keys():
                self.output.write(text + " ")
                key = self.console.key()
            if key in _MORE or key in _ENOUGH:
                self.output.write(";\n" if key in _MORE else ".\n\n")
                return key in _MORE
            if key in ("w", "p"):
                self._in_full = key == "w"
                self.output.write("[write]" if self._in_full else "[print]")
            else:
                self.output.write(_KEYS)

    def _ask_tracer(self, line: str) -> str:
        self.output.fresh_line()
        with self.console.awaiting_keys():
            self.output.write(line)
            key = self.console.key()
        if key == "\x03":
            raise KeyboardInterrupt
        return key

    def _abandoned(self) -> None:
        self.console.input.make_current()
        self.output.make_current()
        emit(self.engine, "debug", "Execution Aborted")

    def _report(self, ball: Value, goal: Value) -> None:
        engine = self.engine
        if ball == "$aborted":
            self._abandoned()
            return
        text = message_text(engine, ball, with_caller=False)
        is_missing = _is_missing_from(goal, ball)
        if is_missing and other_arities(engine, ball.args[0].args[1]):
            emit(engine, "error", text)
            self.output.write("false.\n\n")
        elif is_missing:
            emit(engine, "error", f"{text} (DWIM could not correct goal)")
        elif not is_term(ball, "error", 2):
            emit(engine, "error", f"Unhandled exception: {text}")
        else:
            where = caller(engine, ball)
            emit(engine, "error", f"{text}\nIn:\n  [1] {where}" if where else text)


def _is_missing_from(goal: Value, ball: Value) -> bool:
    """Whether the error is that a predicate named in the query itself does not exist."""
    match ball:
        case Term("error", (Term("existence_error", ("procedure", procedure)), _)):
            key = checks.unqualified(procedure)[1]
            callables = (part for part in subterms(goal) if type(part) in (str, Term))
            return any(Term("/", *checks.functor(part)) == key for part in callables)
    return False
