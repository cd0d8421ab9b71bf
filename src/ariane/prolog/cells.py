"""The cells of a notebook: clauses and `?-` queries, on one engine. `magic.py` shows them."""

import re
import sys
import warnings
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from ariane.base import Budget, InputError, InputWarning, Stopped
from ariane.prolog import frontend
from ariane.prolog.api import Prolog
from ariane.prolog.errors import Halt, PrologError
from ariane.prolog.loading.loader import Loader
from ariane.prolog.resolution import traced
from ariane.prolog.show_tree import NODES_SAVED, Trees
from ariane.prolog.streams import Streams
from ariane.prolog.syntax.reader import clause_spans
from ariane.prolog.syntax.writer import full_stop
from ariane.prolog.terms import Term
from ariane.prolog.toplevel.answers import answer_text
from ariane.prolog.toplevel.queries import replies
from ariane.view import Trace

_NAME = re.compile(r"\w+|'[^']*'")


class Options(NamedTuple):
    """`limit` bounds the answers of each query, and `timeout` the seconds of each."""

    limit: int = 10
    timeout: float = 30
    tree: bool = False
    lang: str = "en"


class CellError(InputError):
    """What went wrong in a cell, a line for each fault."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, whose frames would all be ours."""
        return str(self).splitlines()


class _Cell(NamedTuple):
    program: str
    """With blanks in place of the queries, so that the clauses keep their lines."""
    queries: list[tuple[int, str]]
    first_predicate: str


class Cells:
    def __init__(self, display: Callable[[Trace, str, bool], None]) -> None:
        self.prolog = Prolog(allow_python=True)
        self._engine = self.prolog._engine
        self._display = self._engine.state(Trees).display = display
        self._names: dict[str, str] = {}

    def run(self, text: str, identity: str | None, options: Options) -> None:
        """Load the clauses in place of the cell's earlier ones, then print the queries' answers.

        A cell without an `identity` is known by the first predicate that it defines.
        """
        cell = _parted(text)
        key = identity or cell.first_predicate or cell.program
        name = self._names.setdefault(key, f"cell {len(self._names) + 1}")
        self._guarded(None, options, lambda: self._load(cell.program, name))
        for line, query in cell.queries:
            self.ask(query, options, line)

    def ask(self, query: str, options: Options, line: int | None = None) -> None:
        print(f"?- {query}")
        trace = Trace(NODES_SAVED) if options.tree else None
        try:
            self._guarded(line, options, lambda: self._answer(query, options.limit, trace))
        finally:
            if trace and trace.nodes:
                self._display(trace, options.lang, False)

    def _load(self, program: str, name: str) -> None:
        loader = self._engine.state(Loader)
        with warnings.catch_warnings(record=True) as heard, loader.collecting() as problems:
            warnings.simplefilter("always", InputWarning)
            source = loader.load_text(program, name, "user", is_named=True, redefines=True)
            loader.import_from(source.module, "user")
        for warning in heard:
            print(f"Warning: {_placed(warning.message, name)}", file=sys.stderr)
        if problems:
            raise CellError("\n".join(_placed(problem, name) for problem in problems))

    def _answer(self, query: str, limit: int, trace: Trace | None) -> None:
        engine, output = self._engine, self._engine.state(Streams).standard_output
        goal, names = frontend.read_goal(engine, query)
        if trace:
            goal = traced(engine, goal, names, trace)
        with closing(replies(engine, goal, names)) as found:
            for number, (bindings, residuals, may_have_more) in enumerate(found, 1):
                text = answer_text(engine, bindings, residuals, in_full=True)
                output.fresh_line()
                if not may_have_more:
                    output.write(f"{text}{full_stop(text)}\n\n")
                    return
                output.write(f"{text} ;\n")
                if number == limit:
                    output.write(f"% There may be more: --limit {limit} was reached.\n\n")
                    return
        output.fresh_line()
        output.write("false.\n\n")

    def _guarded(self, line: int | None, options: Options, work: Callable[[], None]) -> None:
        streams = self._engine.state(Streams)
        try:
            with (budget := Budget(timeout=options.timeout)), self.prolog._turns.take(budget):
                work()
        except PrologError as error:
            raise CellError(self._cause(error), line=line) from None
        except Stopped:
            cause = f"stopped after {options.timeout:g} s; allow more with %%prolog --timeout"
            raise CellError(cause, line=line) from None
        except Halt:
            raise CellError("halt ends only the cell; the clauses stay", line=line) from None
        finally:  # a query that ends early may leave its streams redirected, or a line open
            streams.standard_input.make_current()
            streams.standard_output.make_current()
            streams.standard_output.fresh_line()
            streams.flush()

    def _cause(self, error: PrologError) -> str:
        match error.term:
            case Term("error", (Term("syntax_error", _), _)):  # the query was just printed
                return str(error).splitlines()[0]
            case Term("error", _):
                return str(error)
        return f"Unhandled exception: {frontend.term_text(self._engine, error.term)}"


def _parted(text: str) -> _Cell:
    program, queries, heads = list(text), [], []
    for start, end in clause_spans(text):
        clause = text[start:end]
        if clause.startswith("?-"):
            queries.append((text.count("\n", 0, start) + 1, clause[2:].strip()))
            program[start:end] = re.sub(r"[^\n]", " ", clause)
        elif head := _NAME.match(clause):
            heads.append(head[0])
    return _Cell("".join(program), queries, heads[0] if heads else "")


def _placed(problem: Exception | str, cell: str) -> str:
    """A line of the cell itself needs no name."""
    return str(problem).removeprefix(f"{cell}, ")
