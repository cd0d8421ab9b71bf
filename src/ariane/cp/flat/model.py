"""A problem as plain data: numbered variables, and constraints that name them by number."""

from array import array
from copy import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from ariane.cp.domains import LARGEST, Domain

EQUAL, NOT_EQUAL, AT_MOST = range(3)
FLOOR, TRUNCATE = range(2)
NEVER, UNTIL_OPEN, FREELY = range(3)
"""When a vehicle waits."""
STRENGTHS = ("value", "bounds", "domain", "auto")
SELECTIONS = (
    *("auto", "input_order", "first_fail", "anti_first_fail", "smallest", "largest"),
    *("occurrence", "most_constrained", "max_regret", "dom_wdeg", "random"),
)
VALUE_ORDERS = ("auto", "min", "max", "middle", "median", "random", "split", "reverse_split")

ENDLESS = LARGEST + LARGEST // 2
"""Stands for the bound of a domain that is unbounded, or that passes ±LARGEST."""
BOOLEAN: Domain = ((0, 1),)
UNBOUNDED: Domain = ((-ENDLESS, ENDLESS),)

FlatConstraint: TypeAlias = tuple[str, tuple[Any, ...], int | None, int]
"""A kind, its arguments, the literal that enforces it if any, and its origin in the front end.

A plain tuple, because models have millions. Arguments are integers, sequences of them, domains
and predicates.
"""


class Interval(NamedTuple):
    """Handles. Where there is an `end`, other constraints make it start + size if present."""

    start: int
    size: int
    end: int | None
    presence: int


class Table(NamedTuple):
    """Rows, end to end."""

    arity: int
    cells: "array[int]"


class Objective(NamedTuple):
    """To be minimised. Other constraints make `handle` equal to the terms plus the constant."""

    handle: int
    terms: list[int]
    """Coefficients and handles, in turn."""
    constant: int


class Stage(NamedTuple):
    """A step of the search that is asked for, by lower-case names of `fd.Select` and `fd.Value`."""

    handles: list[int]
    select: str
    value: str


@dataclass
class FlatModel:
    """A handle is a position in `domains`. A literal is a handle on 0 and 1."""

    domains: list[Domain] = field(default_factory=list)
    """No domain is empty. A view's holds at least the values that its base gives it."""
    views: dict[int, tuple[int, int, int]] = field(default_factory=dict)
    """Handles that stand for sign * base + offset. A base is no view, and comes earlier."""
    constraints: list[FlatConstraint] = field(default_factory=list)
    intervals: list[Interval] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    objectives: list[Objective] = field(default_factory=list)
    """In order of priority."""
    stages: list[Stage] = field(default_factory=list)
    hints: dict[int, int] = field(default_factory=dict)
    outputs: list[int] = field(default_factory=list)
    """The handles whose values make a solution."""
    over: list[int] | None = None
    """Solutions that agree on these count as one. If None, the outputs tell solutions apart."""
    decisions: list[int] | None = None
    """The variables that the user declared, where these are not just the outputs."""
    restarts: bool = False
    """Whether the user asks for restarts along with the stages."""
    orderings: list[int] = field(default_factory=list)
    """Literals that compare variables: good decisions for a search."""
    starts: list[int] = field(default_factory=list)
    """Variables in disjunctions, like the starts of tasks, though they are in no interval."""
    unbounded: dict[int, str] = field(default_factory=dict)
    """The variables that were declared without bounds, with their names."""
    oversized: dict[int, int] = field(default_factory=dict)
    """Helpers that may pass ±LARGEST unless propagation bounds them, with their origins."""

    @property
    def calls_python(self) -> bool:
        """Whether it has a predicate, for which threads must take the interpreter's lock."""
        return any(constraint[0] == "predicate" for constraint in self.constraints)

    def view(self, x: int) -> tuple[int, int, int]:
        """Any handle as a sign, a base and an offset."""
        return self.views.get(x) or (1, x, 0)

    def copy(self) -> "FlatModel":
        """Its lists and dictionaries can be changed without changing this model's."""
        return FlatModel(**{name: copy(part) for name, part in vars(self).items()})
