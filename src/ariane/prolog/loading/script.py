"""What a loaded script leaves for the command to do."""

from ariane.prolog.context import Context
from ariane.prolog.terms import Value


class Script:
    """`main` is the goal of `initialization(Goal, main)`, with its place."""

    def __init__(self, engine: Context) -> None:
        self.main: tuple[Value, str] | None = None
