"""Answers the page's requests, one at a time. A search waits between two as a generator."""

import json
import sys
import traceback
from collections.abc import Callable, Generator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ariane._core  # noqa: F401 (it fits Python's recursion to the browser's stack)
from playground.worker.python import PythonProgram
from playground.worker.screen import Screen

if TYPE_CHECKING:
    from playground.worker.prolog import PrologProgram

_MOST_FILES = 50


class Session:
    """`send` takes each message as JSON. The files that programs write to `folder` are listed."""

    def __init__(self, send: Callable[[str], object], folder: str) -> None:
        self._screen = Screen(send)
        self._outputs = sys.stdout, sys.stderr
        self._folder = Path(folder)
        self._program: PythonProgram | PrologProgram | None = None
        self._prolog: PrologProgram | None = None
        self._answers: Generator[None, None, None] | None = None
        self._files: dict[str, object] = {}

    def handle(self, text: str) -> bool:
        """Do "run", "next", "all", "end" or "draw". Returns whether answers may remain."""
        request = json.loads(text)
        self._screen.lang = request["lang"]
        self._guarded(lambda: self._search(request))
        self._guarded(self._present)
        return self._answers is not None

    def _guarded(self, step: Callable[[], None]) -> None:
        try:
            step()
        except KeyboardInterrupt:
            self._end()
            self._screen.tell("stopped")
        except BaseException as error:
            self._end()
            self._screen.tell("error", text=traceback.format_exception_only(error)[0].rstrip())

    def _search(self, request: dict[str, Any]) -> None:
        action = request["action"]
        if action == "run":
            self._start(request)
        elif action == "end":
            self._end()
        while self._answers and action != "draw":
            try:
                next(self._answers)
            except StopIteration:
                self._answers = None
            if action != "all":
                return

    def _start(self, request: dict[str, Any]) -> None:
        self._end()
        sys.stdout, sys.stderr = self._outputs  # the last program may have replaced them
        self._screen.choose_tree(None)
        self._program = None
        if request["language"] == "python":
            self._program = PythonProgram(self._screen, request["text"])
            self._answers = self._program.answers()
            return
        from playground.worker.prolog import PrologProgram

        # What one query asserts, the next finds, until the program is edited.
        if self._prolog is None or not self._prolog.has_loaded(request["text"]):
            if self._prolog:
                self._prolog.close()
            self._prolog = None  # its stacks make room for the next one's
            self._prolog = PrologProgram(self._screen, request["text"])
        self._program = self._prolog
        self._answers = self._prolog.answers(request["query"], with_tree=request["tree"])

    def _end(self) -> None:
        answers, self._answers = self._answers, None
        if answers:
            with suppress(Exception):  # nobody waits for that search any more
                answers.close()

    def _present(self) -> None:
        files = {path.name: path.stat() for path in self._folder.iterdir() if path.is_file()}
        stamps: dict[str, object] = {name: (s.st_mtime_ns, s.st_size) for name, s in files.items()}
        if new := sorted(name for name in stamps if stamps[name] != self._files.get(name)):
            self._screen.tell("files", names=new[:_MOST_FILES])
        self._files = stamps
        if self._program:
            self._screen.draw_tree(self._program.trace)
