"""A Prolog program, and the answers to its queries as the toplevel writes them."""

import warnings
from collections.abc import Generator
from contextlib import closing

from ariane.base import InputError, InputWarning
from ariane.prolog import frontend
from ariane.prolog.engine import Engine
from ariane.prolog.errors import Halt, PrologError
from ariane.prolog.loading.script import Script
from ariane.prolog.resolution import traced
from ariane.prolog.show_tree import Trees
from ariane.prolog.streams import Streams
from ariane.prolog.syntax.writer import full_stop
from ariane.prolog.terms import Value, Var
from ariane.prolog.toplevel.answers import answer_text
from ariane.prolog.toplevel.queries import replies
from ariane.view import Trace
from playground.worker.screen import Screen

FILE = "program.pl"

_MOST_NODES = 2000


class PrologProgram:
    def __init__(self, screen: Screen, text: str) -> None:
        self.trace: Trace | None = None
        self._screen = screen
        self._text = text
        self._engine = Engine()
        self._engine.flags.set("optimise_guards", "false")
        self._engine.state(Trees).display = lambda trace, _, blank: screen.choose_tree(trace, blank)
        self._is_loaded = self._has_warned = False

    def has_loaded(self, text: str) -> bool:
        """False after a load with errors, so that the next query reports them again."""
        return self._is_loaded and text == self._text

    def close(self) -> None:
        self._engine.drop_states()

    def answers(self, query: str, *, with_tree: bool) -> Generator[None, None, None]:
        """Pauses after each answer that may not be the last."""
        self.trace = Trace(_MOST_NODES) if with_tree else None
        try:
            if not self._is_loaded:
                self._load()
            if query.strip():
                query = query.strip().removeprefix("?-").lstrip()
                self._tell("query", text=query)
                yield from self._replies(*frontend.read_goal(self._engine, query))
            elif main := self._engine.state(Script).main:
                yield from self._replies(main[0], {})
            elif self._is_loaded:
                self._tell("loaded")
        except PrologError as error:
            self._tell("error", text=frontend.error_text(self._engine, error.term))
        except InputError as error:
            self._tell("error", text=str(error))
        except Halt:
            self._is_loaded = False
            self._tell("stopped")
        finally:
            # A query that ends early may leave its output redirected.
            streams = self._engine.state(Streams)
            streams.standard_input.make_current()
            streams.standard_output.make_current()
            streams.flush()

    def _load(self) -> None:
        with warnings.catch_warnings(record=True) as heard:
            warnings.simplefilter("always", InputWarning)
            problems = frontend.consult_text(self._engine, self._text, FILE)
        for warning in () if self._has_warned else heard:
            self._tell("text", channel="err", text=f"Warning: {warning.message}\n")
        self._has_warned = True
        for problem in problems:
            line = problem.line if problem.file == FILE else None
            self._tell("error", text=str(problem), line=line)
        self._is_loaded = not problems

    def _replies(self, goal: Value, names: dict[str, Var]) -> Generator[None, None, None]:
        if self.trace is not None:
            goal = traced(self._engine, goal, names, self.trace)
        with closing(replies(self._engine, goal, names)) as found:
            for bindings, residuals, more in found:
                # In full: there is no key to ask for the rest of a shortened term.
                text = answer_text(self._engine, bindings, residuals, in_full=True)
                ending = " ;" if more else full_stop(text)
                self._tell("binding", text=text + ending, holds=True)
                if not more:
                    return
                yield
        self._tell("binding", text="false.", holds=False)

    def _tell(self, kind: str, **details: object) -> None:
        streams = self._engine.state(Streams)
        streams.standard_output.fresh_line()
        streams.flush()
        self._screen.tell(kind, **details)
