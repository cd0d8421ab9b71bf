"""Where the toplevel gets its queries and keys from, when that is a pipe or a file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from ariane.prolog.context import Context
from ariane.prolog.streams import Streams

_REPLY = re.compile(r"[;\s]*\.?\s*")


class Console:
    """Queries come from standard input. Each `;` that follows one asks for another answer."""

    is_interactive = False

    def __init__(self, engine: Context) -> None:
        self.engine = engine
        self.input = engine.state(Streams).standard_input
        self.output = engine.state(Streams).standard_output

    def next_query(self, prompt: str) -> str | None:
        """The text of the next query; None at the end of the input."""
        self._drop_unused_replies()
        text, _ = self.input.take_clause()
        self._end_line()
        return text or None

    @contextmanager
    def awaiting_keys(self) -> Iterator[None]:
        """Keys are asked for only inside this."""
        yield

    def key(self) -> str:
        """The reply to an answer. A line that is no reply is the next query, and stays unread."""
        line = self.input.peek_line()
        if not line or not _REPLY.fullmatch(line):
            return "\n"
        if ";" not in line:
            self.input.take_line()
            return "\n"
        self.input.take(line.index(";") + 1)
        self._end_line()
        return ";"

    def _drop_unused_replies(self) -> None:
        while (line := self.input.peek_line()) and _REPLY.fullmatch(line):
            self.input.take_line()

    def _end_line(self) -> None:
        if self.input.unread and re.fullmatch(r"\s*(%.*\s*)?", self.input.peek_line()):
            self.input.take_line()
