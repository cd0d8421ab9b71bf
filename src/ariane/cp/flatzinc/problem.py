"""A FlatZinc file once it is read: a flat model, what to show of it, and where its parts stand."""

import re
from collections.abc import Mapping
from functools import cached_property

from ariane.base import InputError
from ariane.cp.backend import Source
from ariane.cp.flat.model import FlatModel
from ariane.cp.flatzinc.output import Output

_LONGEST_TEXT = 80


class Problem(Source):
    """A constraint's origin is the place where its item starts, in bytes."""

    def __init__(self, text: str, file: str) -> None:
        self.model = FlatModel(decisions=[])
        super().__init__(self.model)
        self.file = file
        self.output = Output()
        self.names: dict[int, str] = {}
        """Kept only for a trace."""
        self.variables = self.constraints = 0
        self._text = text

    @cached_property
    def _bytes(self) -> bytes:
        return self._text.encode()

    def line(self, origin: int) -> int:
        return 1 + self._bytes.count(b"\n", 0, min(origin, len(self._bytes.rstrip())))

    def error(self, origin: int, cause: str) -> InputError:
        call = re.match(r"constraint (\w+) ?\(", self._item(origin))
        named = f"{call[1]}: {cause}" if call and call[1] not in cause else cause
        return InputError(named, self.file, self.line(origin))

    def refusal(self, origin: int, cause: str) -> InputError:
        if origin < 0:
            return InputError(cause, self.file)
        return InputError(f"{self.constraint_text(origin)} {cause}", self.file, self.line(origin))

    def _item(self, origin: int) -> str:
        start = self._bytes[origin : origin + 3 * _LONGEST_TEXT].decode(errors="replace")
        return " ".join(re.split("[;%]|::", start)[0].split())

    def constraint_text(self, origin: int) -> str | None:
        text = self._item(origin).removeprefix("constraint ")
        return text if len(text) <= _LONGEST_TEXT else f"{text[: _LONGEST_TEXT - 3]}..."

    def variable_names(self) -> Mapping[int, str]:
        return self.names
