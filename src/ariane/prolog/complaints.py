"""How many errors and warnings an engine has shown, for the flags on_error and on_warning."""

from ariane.prolog.context import Context
from ariane.prolog.errors import Halt


class Complaints:
    def __init__(self, engine: Context) -> None:
        self.shown = {"error": 0, "warning": 0}
        self._flags = engine.flags

    def count(self, kind: str) -> None:
        if kind in self.shown:
            self.shown[kind] += 1
            if self._flags[f"on_{kind}"] == "halt":
                raise Halt(1)
