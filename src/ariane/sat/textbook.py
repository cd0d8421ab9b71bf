"""Three methods to learn from, each doing less work than the one before.

Each yields disjoint partial assignments that satisfy the formula however they are completed, and
together cover all its models. `stats.tests` counts the clauses looked at.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from ariane.base import Budget
from ariane.sat.assignments import eliminated, next_assignment
from ariane.sat.tree import SearchTree

_FEW_CLAUSES = 10_000


class Textbook:
    """`variables` are those that occur, ascending. With `first_only`, models may be skipped."""

    def __init__(
        self,
        clauses: list[list[int]],
        variables: list[int],
        budget: Budget,
        tree: SearchTree | None,
        first_only: bool,
    ) -> None:
        self._clauses = clauses
        self._variables = variables
        self._budget = budget
        self._tree = tree
        self._first_only = first_only
        budget.stats.tests = 0

    def exhaustive(self) -> Iterator[list[int]]:
        """Test every line of the truth table."""
        self._budget.visit()
        if self._tree:
            self._tree.branch(0, 0)
        assignment: list[int] | None = [-variable for variable in self._variables]
        while assignment is not None:
            self._budget.visit()
            if self._tree:
                line = "".join("FT"[literal > 0] for literal in assignment)
                self._tree.add(1, line, assignment, {})
            true = set(assignment)
            for clause in self._paced(self._clauses):
                self._budget.stats.tests += 1
                if true.isdisjoint(clause):
                    self._fail(assignment)
                    break
            else:
                yield self._succeed(assignment)
            assignment = next_assignment(assignment)

    def backtrack(self) -> Iterator[list[int]]:
        """Eliminate the highest variable, false and then true, and turn back at an empty clause."""
        assignment: list[int] = []
        stack = [(0, 0, self._clauses)]
        while stack:
            level, literal, clauses = stack.pop()
            self._budget.visit()
            if literal:
                assignment[level - 1 :] = [literal]
                clauses = self._eliminate(clauses, literal)
            if self._tree:
                self._tree.branch(level, literal)
            if not all(clauses):
                self._fail(assignment)
            elif not clauses:
                yield self._succeed(assignment)
            else:
                variable = self._variables[-1 - level]
                stack += [(level + 1, variable, clauses), (level + 1, -variable, clauses)]

    def dpll(self) -> Iterator[list[int]]:
        """Davis, Putnam, Logemann and Loveland: branch only when no literal is forced."""
        assignment: list[int] = []
        stack = [(0, 0, self._clauses, 0)]
        while stack:
            level, literal, clauses, inherited = stack.pop()
            self._budget.visit()
            if literal:
                assignment[inherited:] = [literal]
                clauses = self._eliminate(clauses, literal)
            implied = []
            while all(clauses) and (forced := self._forced_literal(clauses)):
                implied.append(forced)
                clauses = self._eliminate(clauses, forced)
            assignment += implied
            if self._tree:
                self._tree.branch(level, literal, implied)
            if not all(clauses):
                self._fail(assignment)
            elif not clauses:
                yield self._succeed(assignment)
            else:
                variable = min(map(abs, chain.from_iterable(self._paced(clauses))))
                for branch in (variable, -variable):
                    stack.append((level + 1, branch, clauses, len(assignment)))

    def _forced_literal(self, clauses: list[list[int]]) -> int | None:
        """The literal of a unit clause; or else, if one model is enough, a pure literal."""
        for clause in self._paced(clauses):
            if len(clause) == 1:
                return clause[0]
        if not self._first_only:
            return None
        present = set(chain.from_iterable(self._paced(clauses)))
        return min((x for x in present if -x not in present), key=abs, default=None)

    def _eliminate(self, clauses: list[list[int]], literal: int) -> list[list[int]]:
        self._budget.check()
        self._budget.stats.tests += len(clauses)
        return eliminated(self._paced(clauses), literal)

    def _paced(self, clauses: list[list[int]]) -> Iterable[list[int]]:
        """The clauses, with a check of the limits now and then if they are many."""
        return self._budget.paced(clauses) if len(clauses) > _FEW_CLAUSES else clauses

    def _fail(self, assignment: list[int]) -> None:
        self._budget.stats.failures += 1
        if self._tree and self._tree.recording:
            false = {-literal for literal in assignment}
            self._tree.fail(conflict=next(filter(false.issuperset, self._paced(self._clauses))))

    def _succeed(self, assignment: list[int]) -> list[int]:
        if self._tree:
            self._tree.succeed()
        return list(assignment)
