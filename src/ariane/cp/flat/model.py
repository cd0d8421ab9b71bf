"""A problem as plain data: numbered variables, and constraints that name them by number."""

from array import array
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from ariane.cp.domains import Domain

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
    """A step of the search that the user asks for, with names of `fd.Select` and `fd.Value`."""

    handles: list[int]
    select: str
    value: str


@dataclass
class FlatModel:
    """A handle is a position in `domains`. A literal is a handle on 0 and 1."""

    domains: list[Domain] = field(default_factory=list)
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
