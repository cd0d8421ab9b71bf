"""A Python program, run as a notebook's cell: its last expression is its answer."""

import ast
import builtins
import linecache
import sys
import traceback
from collections.abc import Generator, Iterator
from types import ModuleType
from typing import NoReturn

from ariane.view import Trace
from playground.worker.screen import Screen

FILE = "program.py"

_NO_INPUT = {
    "en": "the playground has no input(); write the value in the program",
    "fr": "le bac à sable n'a pas d'input() ; écrivez la valeur dans le programme",
}


class PythonProgram:
    def __init__(self, screen: Screen, text: str) -> None:
        self._screen = screen
        self._text = text
        self._module = ModuleType("__main__")
        self._module.__dict__.update(
            __builtins__=vars(builtins) | {"display": self._display, "input": self._input}
        )

    @property
    def trace(self) -> Trace | None:
        """The last one that a variable of the program holds."""
        values = reversed(vars(self._module).values())
        return next((value for value in values if isinstance(value, Trace) and value.nodes), None)

    def answers(self) -> Generator[None, None, None]:
        """Pauses after each item, if the last expression is an iterator."""
        try:
            value = self._run()
            if isinstance(value, Iterator):
                count = 0
                for count, item in enumerate(value, 1):
                    self._screen.tell("answer", number=count)
                    self._screen.show(item)
                    yield
                self._screen.tell("exhausted", count=count)
            elif value is not None:
                self._screen.show(value)
        except SystemExit as exit:
            if exit.code:
                self._screen.tell("error", text=f"SystemExit: {exit.code}")
        except Exception as error:
            self._report(error)

    def _run(self) -> object:
        tree = ast.parse(self._text, FILE)
        last = tree.body[-1] if tree.body else None
        # Tracebacks, and the explanations of a model, quote the program's lines.
        lines = [f"{line}\n" for line in self._text.split("\n")]
        linecache.cache[FILE] = (len(self._text), None, lines, FILE)
        sys.modules["__main__"] = self._module
        names = vars(self._module)
        if not isinstance(last, ast.Expr):
            exec(compile(tree, FILE, "exec"), names)
            return None
        tree.body.pop()
        exec(compile(tree, FILE, "exec"), names)
        return eval(compile(ast.Expression(last.value), FILE, "eval"), names)

    def _report(self, error: Exception) -> None:
        """With the program's own frames alone: the others mean nothing to its author."""
        whole = traceback.TracebackException.from_exception(error)
        part: traceback.TracebackException | None = whole
        while part:
            part.stack[:] = [frame for frame in part.stack if frame.filename == FILE]
            part = part.__cause__ or part.__context__
        line = whole.stack[-1].lineno if whole.stack else None
        if isinstance(error, SyntaxError) and error.filename == FILE:
            line = error.lineno
        self._screen.tell("error", text="".join(whole.format()).rstrip(), line=line)

    def _display(self, *values: object) -> None:
        for value in values:
            self._screen.show(value)

    def _input(self, prompt: object = "") -> NoReturn:
        raise EOFError(_NO_INPUT[self._screen.lang])
