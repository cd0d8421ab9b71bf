"""A statement as the driver sees it: a flat model, and the user's words for its parts."""

from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate
from typing import Any

from ariane.base import Budget, InputError, Phrase
from ariane.base.collector import without_collection
from ariane.cp import language  # noqa: F401
from ariane.cp.backend import TOO_LARGE, Source
from ariane.cp.constraints import Test
from ariane.cp.decimals import ROUND_THEM
from ariane.cp.expressions import Node, bottom_up
from ariane.cp.flat.model import FlatModel
from ariane.cp.lowering.program import Program
from ariane.cp.printing import scale_of
from ariane.cp.statement import Added, Statement, group_of


class ModelSource(Source):
    """A constraint's origin is its place in `posted`, and a variable's handle is its number."""

    is_written = True
    program = Program

    def __init__(self, statement: Statement) -> None:
        super().__init__()
        self.sense = statement.sense
        self.posted: list[Node] = []
        self.lowered: Mapping[Node, tuple[int, int | None]] = {}
        self._statement = statement
        self._texts: dict[int, str] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return ModelSource, (self._statement,)

    def flatten(self, budget: Budget) -> FlatModel:
        if self._model is None:
            program = self.program(self._statement, budget)
            self.posted, self.lowered = program.posted, program.terms.lowered
            try:
                with without_collection():
                    self._model = program.lower()
            except OverflowError as error:
                if _raised_by_a_user(error):
                    raise
                raise self.refusal(program.builder.origin, TOO_LARGE) from None
        return self._model

    @property
    def has_objective(self) -> bool:
        return self._statement.objective is not None

    def statement(self) -> Statement:
        return self._statement

    @cached_property
    def _group_ends(self) -> list[int]:
        return list(accumulate(len(added[0]) for added in self._statement.groups))

    def added_at(self, origin: int) -> Added | None:
        """The group that a constraint came in. The objective and branchings are in none."""
        number = bisect_right(self._group_ends, origin)
        return self._statement.groups[number] if number < len(self._group_ends) else None

    def refusal(self, origin: int, cause: str) -> InputError:
        text = f"`{self.posted[origin]}` {cause}"
        scales = (scale[0] for node in bottom_up(self.posted[origin]) if (scale := scale_of(node)))
        if "2**62" in cause and (factor := max(scales, default=1)) > 1:
            text += f". Its numbers are multiplied by {factor:,} to make them whole; {ROUND_THEM}"
        added = self.added_at(origin)
        if added is None or not added[2]:
            return InputError(text)
        group = group_of(added)
        return InputError(f"{group.name}: {text}" if group.name else text, group.file, group.line)

    def constraint_text(self, origin: int) -> str | None:
        """The text is cached, since the same few constraints fail again and again."""
        if origin not in self._texts:
            if (added := self.added_at(origin)) is None:
                return None
            name, text = added[1], str(self.posted[origin])
            self._texts[origin] = text if name is None else Phrase("{}: {}", name, text)
        return self._texts[origin]

    def variable_names(self) -> Mapping[int, str]:
        return {x._data: x.name for x in self._statement.variables}

    def helpers(self) -> Mapping[int, object]:
        return {x: node for node, (x, _) in self.lowered.items() if node._op != "interval"}


def _raised_by_a_user(error: BaseException) -> bool:
    """Whether a user's predicate raised it, in which case it is passed on unchanged."""
    frame = error.__traceback__
    while frame and frame.tb_frame.f_code is not Test.__call__.__code__:
        frame = frame.tb_next
    return frame is not None
