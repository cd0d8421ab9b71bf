"""Formulas, packed at four bytes a literal and checked once, on the way in."""

import operator
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Self, TypeAlias, overload

from ariane._core.sat import Cnf
from ariane.base import InputError, brief, whole_number

Clauses: TypeAlias = Iterable[Iterable[int]]

HIGHEST_VARIABLE = 2**31 - 1
MOST_UNUSED = 1_000_000
"""Beyond so many variables that occur in no clause, assignments leave them all out."""

_BATCH = 4096


def literals_of(values: Any, name: str) -> list[int]:
    """`values` as a list of plain literals, or an `InputError` that calls them `name`."""
    if isinstance(values, str | bytes | dict) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a list of literals, such as [1, -2], not {brief(values)}")
    literals = []
    for value in values:
        if isinstance(value, bool) or not hasattr(value, "__index__"):
            raise InputError(f"{name} holds {value!r}; a literal is a non-zero integer")
        literal = whole_number(value, f"a literal of {name}", -HIGHEST_VARIABLE, HIGHEST_VARIABLE)
        if literal == 0:
            raise InputError(f"{name} holds 0; variables start at 1, and only files end with 0")
        literals.append(literal)
    return literals


def _tidy(clause: Any, index: int) -> list[int]:
    return literals_of(clause, f"the clause at index {index}")


def _allow_interrupt() -> None:
    """Calling any Python function lets Ctrl-C through."""


class Formula(Sequence[list[int]]):
    """A compact, append-only list of clauses, which a solver reads without conversion.

    Every function that takes a formula also takes plain lists. A bad literal raises `InputError`,
    and then nothing is added. `over` holds the variables of a file's `c p show` lines, or None:
    `count` and `solutions` project on them by default.

    >>> formula = Formula([[1, -3]])
    >>> formula.exactly_one([1, 2])
    >>> list(formula), formula.variables
    ([[1, -3], [1, 2], [-1, -2]], 3)
    """

    over: list[int] | None

    def __init__(self, clauses: Clauses = (), *, variables: int | None = None) -> None:
        self.over = None
        self._cnf = Cnf()
        self._shared = False
        self._declared = 0
        self._batch_offsets = [0]
        self._batch: tuple[int, list[list[int]]] = (-1, [])
        self.extend(clauses)
        if variables is not None:
            self._declare(variables)

    @classmethod
    def _of(cls, cnf: Cnf, declared: int) -> Self:
        formula = cls()
        formula._cnf, formula._declared = cnf, declared
        return formula

    def _own(self) -> Cnf:
        """The clauses, safe to add to: a copy of a formula shares them until its first change."""
        if self._shared:
            copy = Cnf()
            copy.join(self._cnf)
            self._cnf, self._shared = copy, False
        return self._cnf

    def _declare(self, variables: int) -> None:
        declared = whole_number(variables, "variables", 0, HIGHEST_VARIABLE)
        if declared < self._cnf.highest:
            raise InputError(f"variables is {declared}, but variable {self._cnf.highest} occurs")
        self._declared = declared

    @property
    def variables(self) -> int:
        """The number of variables: those declared, or the highest that occurs if that is more."""
        return max(self._declared, self._cnf.highest)

    def append(self, clause: Iterable[int]) -> None:
        """Add one clause."""
        self._own().extend(
            (clause,), lambda odd, _: literals_of(odd, "the clause"), _allow_interrupt
        )

    def extend(self, clauses: Clauses) -> None:
        """Add clauses."""
        self._extend(clauses, _allow_interrupt)

    def _extend(self, clauses: Any, check: Callable[[], None]) -> None:
        if isinstance(clauses, Formula):
            if self:
                self._own().join(clauses._cnf)
            else:
                self._cnf, self._shared, clauses._shared = clauses._cnf, True, True
            self._declared = max(self._declared, clauses._declared)
            if clauses.over is not None:
                self.over = list(dict.fromkeys([*(self.over or ()), *clauses.over]))
        elif isinstance(clauses, str | bytes | os.PathLike):
            raise InputError(
                "a formula is a list of clauses; use sat.read(path) or sat.parse(text)"
            )
        elif not isinstance(clauses, Iterable):
            raise InputError(f"a formula is a list of clauses, not {brief(clauses)}")
        else:
            self._own().extend(_rows_of(clauses), _tidy, check)

    def at_most_one(self, literals: Iterable[int]) -> None:
        """Require that at most one literal is true, with one clause for each pair."""
        self._own().exclude_pairs(literals_of(literals, "at_most_one's argument"))

    def exactly_one(self, literals: Iterable[int]) -> None:
        """Require that exactly one literal is true: `at_most_one`, and a clause of them all."""
        clause = literals_of(literals, "exactly_one's argument")
        self.append(clause)
        self._own().exclude_pairs(clause)

    def __len__(self) -> int:
        return self._cnf.clauses

    def __iter__(self) -> Iterator[list[int]]:
        offset = 0
        while offset < self._cnf.size:
            clauses, offset = self._cnf.unpack(offset, _BATCH)
            yield from clauses

    @overload
    def __getitem__(self, index: int) -> list[int]: ...
    @overload
    def __getitem__(self, index: slice) -> list[list[int]]: ...

    def __getitem__(self, index: int | slice) -> list[int] | list[list[int]]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError("clause index out of range")
        number, position = divmod(index % len(self), _BATCH)
        offsets = self._batch_offsets
        while len(offsets) <= number:
            offsets.append(self._cnf.unpack(offsets[-1], _BATCH)[1])
        if self._batch[0] != number or position >= len(self._batch[1]):
            self._batch = number, self._cnf.unpack(offsets[number], _BATCH)[0]
        return list(self._batch[1][position])

    def __add__(self, clauses: Clauses) -> "Formula":
        joined = Formula(self)
        joined.extend(clauses)
        return joined

    def __radd__(self, clauses: Clauses) -> "Formula":
        return Formula(clauses) + self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Formula | list):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Formula, variables=self.variables), (list(self),), {"over": self.over}

    def __repr__(self) -> str:
        if self._cnf.size > 200:
            return f"<Formula of {len(self):,} clauses over {self.variables:,} variables>"
        return f"Formula({list(self)}, variables={self.variables})"


def _rows_of(clauses: Any) -> Iterable[Any]:
    """A NumPy matrix gives up its rows much faster as lists."""
    if getattr(clauses, "ndim", None) != 2 or not hasattr(clauses, "tolist"):
        rows: Iterable[Any] = clauses
        return rows
    starts = range(0, len(clauses), _BATCH)
    return (row for start in starts for row in clauses[start : start + _BATCH].tolist())


def listed_variables(formula: Formula, also: Iterable[int] = ()) -> Sequence[int]:
    """The variables that an assignment to the formula lists, given `also` some more literals."""
    more = {abs(literal) for literal in also}
    highest = max(formula.variables, max(more, default=0))
    if highest > MOST_UNUSED and highest - formula._cnf.count_occurring() > MOST_UNUSED:
        return sorted(more.union(formula._cnf.occurring()))
    return range(1, highest + 1)
