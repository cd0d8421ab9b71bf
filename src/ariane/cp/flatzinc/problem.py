"""A FlatZinc file once it is read: a flat model, what to show of it, and where its parts stand."""

from collections.abc import Mapping

from ariane.base import InputError
from ariane.cp.backend import Source
from ariane.cp.flat.model import FlatModel
from ariane.cp.flatzinc.output import Output


class Problem(Source):
    """A constraint's origin is the number of its item."""

    def __init__(self, file: str) -> None:
        self.model = FlatModel(decisions=[])
        super().__init__(self.model)
        self.file = file
        self.items: list[str] = []
        self.output = Output()
        self.names: dict[int, str] = {}
        self.variables = self.constraints = 0

    def line(self, origin: int) -> int:
        item = self.items[origin]
        blank = item[: len(item) - len(item.lstrip())] if item.strip() else ""
        return 1 + sum(text.count("\n") for text in [*self.items[:origin], blank])

    def refusal(self, origin: int, cause: str) -> InputError:
        if origin < 0:
            return InputError(cause, self.file)
        return InputError(f"{self.constraint_text(origin)} {cause}", self.file, self.line(origin))

    def constraint_text(self, origin: int) -> str | None:
        words = " ".join(self.items[origin][:200].partition("::")[0].split())
        words = words.removeprefix("constraint ")
        return words if len(words) <= 80 else f"{words[:77]}..."

    def variable_names(self) -> Mapping[int, str]:
        return self.names
