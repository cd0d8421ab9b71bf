"""Where the toplevel gets its queries and keys from, when that is a pipe or a file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from ariane.prolog.builtins.term_io import reader_at
from ariane.prolog.context import Context
from ariane.prolog.streams import Streams
from ariane.prolog.syntax.reader import BadSyntax

_REPLY = re.compile(r"[;\s]*\.?\s*")


class Console:
    """Queries come from standard input. Each `;` that follows one asks for another answer."""

    is_interactive = False

    def __init__(self, engine: Context) -> None:
        self.engine = engine
        self.input = engine.state(Streams).standard["user_input"]
        self.output = engine.state(Streams).standard["user_output"]

    def next_query(self, prompt: str) -> str | None:
        """The text of the next query; None at the end of the input."""
        self._drop_unused_replies()
        reader = reader_at(self.engine, self.input)
        try:
            if reader.read(needs_full_stop=False) is None:
                return None
        except BadSyntax:
            pass  # the toplevel reads it again, and reports
        text = reader.text[reader.start : reader.position]
        self.input.take(reader.position - self.input.position)
        self._end_line()
        return text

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
        is_buffered = self.input.position < len(self.input.buffer)
        if is_buffered and re.fullmatch(r"\s*(%.*\s*)?", self.input.peek_line()):
            self.input.take_line()
