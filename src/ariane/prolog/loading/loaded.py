"""The files and modules that one engine has loaded, and the settings that its loads share."""

from collections.abc import Iterator
from contextlib import contextmanager

from ariane.base.errors import InputError
from ariane.prolog.context import Context
from ariane.prolog.exports import Exports
from ariane.prolog.loading.sources import Source


class Loaded:
    def __init__(self, engine: Context) -> None:
        self.engine = engine
        self.sources: dict[str, Source] = {}
        self.modules: dict[str, Exports] = {}
        self.checked = {"singleton", "discontiguous"}
        self.collected: list[InputError] | None = None
        self.encoding: str | None = None  # of the user's files that declare none

    def exports_of(self, module: str) -> Exports:
        return self.modules.setdefault(module, Exports())

    def source_numbered(self, number: int) -> Source | None:
        return next((source for source in self.sources.values() if source.number == number), None)

    @contextmanager
    def collecting(self) -> Iterator[list[InputError]]:
        """For a Python caller: errors are gathered, and warnings are Python's, not printed."""
        earlier, self.collected = self.collected, []
        try:
            yield self.collected
        finally:
            self.collected = earlier
