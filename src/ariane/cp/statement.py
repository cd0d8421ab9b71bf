"""A model as it stood when a question was put to it: what every solving method is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import CodeType
from typing import NamedTuple, TypeAlias

from ariane.cp.domains import Codes
from ariane.cp.expressions import Constraint, Node, Variable

Added: TypeAlias = tuple[tuple[Constraint, ...], str | None, CodeType, int]
"""One call of `add`: its constraints, its name, and the calling code and instruction.

A plain tuple, with the line left to be worked out, because models make these by the million.
"""


@dataclass(frozen=True, eq=False)
class Group:
    """The constraints of one call of `Model.add`, with its `name` and its place in the source."""

    constraints: tuple[Constraint, ...]
    name: str | None
    file: str
    line: int

    def __str__(self) -> str:
        shown = [*map(str, self.constraints[:3]), *"…" * (len(self.constraints) > 3)]
        label = "" if self.name is None else f"{self.name}: "
        return f"{self.file}, line {self.line}: {label}{', '.join(shown)}"


def group_of(added: Added) -> Group:
    constraints, name, code, instruction = added
    lines = (line for start, end, line in code.co_lines() if start <= instruction < end)
    return Group(constraints, name, code.co_filename, next(lines, None) or code.co_firstlineno)


class Branching(NamedTuple):
    targets: Sequence[Node]
    select: str
    value: str


@dataclass(frozen=True, eq=False)
class Statement:
    """`objective` is to be minimised; the user's cost is `sense` times it.

    Solutions that agree on the variables numbered `over` are one. `hints` go by variable number.
    """

    owner: Codes
    variables: Sequence[Variable]
    groups: Sequence[Added]
    branchings: Sequence[Branching] = ()
    objective: Node | None = None
    sense: int = 1
    over: Sequence[int] | None = None
    hints: Mapping[int, int] = field(default_factory=dict)
    seed: int | None = None
    threads: int = 1  # of a back end that has its own
