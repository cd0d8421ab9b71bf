"""The toplevel's console on a terminal: line editing, history, completion and single keys."""

from __future__ import annotations

import asyncio
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.shortcuts import CompleteStyle

from ariane.prolog.context import Context
from ariane.prolog.exports import autoloadable
from ariane.prolog.syntax.reader import split_clauses
from ariane.prolog.toplevel.console import Console

_CONTINUATION = "|    "


class _Predicates(Completer):
    def __init__(self, engine: Context) -> None:
        self.engine = engine

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        word = re.search(r"\b[^\W\d_A-Z]\w*\Z", document.text_before_cursor)
        if word is None:
            return
        engine = self.engine
        names = {
            p.name
            for p in engine.database.predicates()
            if p.name.startswith(word[0]) and engine.database.predicate("user", p.name, p.arity)
        }
        names.update(name for name, _ in autoloadable() if name.startswith(word[0]))
        yield from (Completion(name, -len(word[0])) for name in sorted(names))


def _history() -> History:
    """In the file that ARIANE_HISTORY names, or in the home folder; in memory if neither works."""
    with suppress(OSError, RuntimeError):
        path = Path(os.environ.get("ARIANE_HISTORY") or Path.home() / ".ariane_history")
        path.touch(0o600)
        if path.is_file() and os.access(path, os.R_OK | os.W_OK):
            return FileHistory(path)
    return InMemoryHistory()


def _is_finished(text: str) -> bool:
    """A full stop ends what was typed. So does a blank line, which rescues an unclosed quote."""
    clauses = split_clauses(text)
    return all(is_complete for _, is_complete in clauses) or text.rstrip(" ").endswith(".\n")


class Terminal(Console):
    is_interactive = True

    def __init__(self, engine: Context) -> None:
        super().__init__(engine)
        bindings = KeyBindings()

        @bindings.add("enter")
        def accept_or_continue(event: KeyPressEvent) -> None:
            if _is_finished(event.current_buffer.text):
                event.current_buffer.validate_and_handle()
            else:
                event.current_buffer.insert_text("\n")

        self._editor: PromptSession[str] = PromptSession(
            multiline=True,
            prompt_continuation=_CONTINUATION,
            key_bindings=bindings,
            history=_history(),
            completer=_Predicates(engine),
            complete_style=CompleteStyle.READLINE_LIKE,
        )
        # Nothing here needs the cursor's position, and a terminal that does not tell causes a wait.
        with suppress(AttributeError):
            self._editor.output.enable_cpr = False  # type: ignore[attr-defined]
        self._typed: list[str] = []

    def next_query(self, prompt: str) -> str | None:
        self.output.flush()
        self.input.take(self.input.unread)
        while not self._typed:
            try:
                self._typed = [text for text, _ in split_clauses(self._editor.prompt(prompt))]
            except KeyboardInterrupt:
                continue
            except EOFError:
                return None
        return self._typed.pop(0)

    @contextmanager
    def awaiting_keys(self) -> Iterator[None]:
        with self._editor.input.raw_mode():
            yield

    def key(self) -> str:
        self.output.flush()
        keyboard = self._editor.input
        first, *rest = get_typeahead(keyboard) or asyncio.run(self._pressed())
        store_typeahead(keyboard, rest)
        return first.data

    async def _pressed(self) -> list[KeyPress]:
        keyboard, ready = self._editor.input, asyncio.Event()
        with keyboard.attach(ready.set):
            while not (keys := keyboard.read_keys() or keyboard.flush_keys()):
                if keyboard.closed:
                    return [KeyPress("\n")]
                await ready.wait()
                ready.clear()
        return keys
