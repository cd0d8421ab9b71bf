"""A solver that keeps what it has learnt from one question to the next."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Unpack

from ariane._core.sat import Engine
from ariane.base import Budget, Busy, Count, Limits, Solutions, Stopped
from ariane.sat import cdcl, solving
from ariane.sat.formula import Clauses, Formula, listed_variables, literals_of
from ariane.sat.question import Question, checked_seed, stopped
from ariane.sat.result import SatResult


class Solver:
    """Add clauses and solve under assumptions, in any order and as often as needed.

    It stays usable after a limit or Ctrl-C. One caller uses it at a time; a second gets `Busy`.

    >>> solver = Solver([[1, 2], [-1, 3]])
    >>> solver.solve(assume=[-2, 4, -3]).failed
    [-2, -3]
    >>> solver.add([-3])
    >>> solver.solve().solution
    [-1, 2, -3]
    """

    def __init__(
        self, formula: Clauses = (), *, variables: int | None = None, seed: int | None = None
    ) -> None:
        self._formula = Formula(formula, variables=variables)
        self._seed = checked_seed(seed)
        self._engine: Engine | None = None
        self._lock = threading.Lock()

    @property
    def variables(self) -> int:
        """The highest variable declared or met in a clause."""
        return self._formula.variables

    def add(self, clause: Iterable[int]) -> None:
        """Add one clause permanently."""
        with self._exclusive():
            self._formula.append(clause)

    def extend(self, clauses: Clauses) -> None:
        """Add clauses permanently. If one raises `InputError`, none is added."""
        with self._exclusive():
            self._formula.extend(clauses)

    def solve(self, *, assume: Iterable[int] = (), **limits: Unpack[Limits]) -> SatResult:
        """As `sat.solve`. Assumptions, limits and stats are those of this call alone."""
        assumed, budget = literals_of(assume, "assume"), Budget(**limits)
        with self._exclusive(), budget:
            shown = listed_variables(self._formula, assumed)
            question = Question(self._formula, assumed, shown, self._seed, budget)
            self._engine = self._engine or Engine(self._seed)
            try:
                return cdcl.solve(question, self._engine)
            except Stopped as stop:
                return stopped(stop, budget)
            except MemoryError:
                self._engine = None  # it was left half-way through a change
                raise

    def solutions(
        self,
        *,
        over: Iterable[int] | None = None,
        assume: Iterable[int] = (),
        limit: int | None = None,
        **limits: Unpack[Limits],
    ) -> Solutions[list[int]]:
        """`sat.solutions` of the clauses added so far. It leaves this solver as it is."""
        return solving.solutions(
            self._formula, over=over, assume=assume, limit=limit, **self._seeded(limits)
        )

    def count(
        self,
        *,
        over: Iterable[int] | None = None,
        assume: Iterable[int] = (),
        limit: int | None = None,
        **limits: Unpack[Limits],
    ) -> Count:
        """`sat.count` of the clauses added so far. It leaves this solver as it is."""
        return solving.count(
            self._formula, over=over, assume=assume, limit=limit, **self._seeded(limits)
        )

    def _seeded(self, limits: Limits) -> dict[str, Any]:
        Budget(**limits)  # refuses the keywords that only the functions take
        return {"seed": self._seed, **limits}

    @contextmanager
    def _exclusive(self) -> Iterator[None]:
        if self._lock.locked():
            raise Busy("this Solver is in use; give each thread its own")
        with self._lock:
            yield
