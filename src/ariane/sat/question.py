"""A question put to any of the solvers, with its arguments checked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from ariane.base import Budget, InputError, Status, Stopped, whole_number
from ariane.sat.formula import MOST_UNUSED, Clauses, Formula, listed_variables, literals_of
from ariane.sat.result import SatResult
from ariane.sat.tree import SearchTree


def checked_seed(seed: int | None) -> int:
    return 0 if seed is None else whole_number(seed, "seed") % 2**64


@dataclass(frozen=True)
class Question:
    """`formula` is the question's own: nobody changes it while native code reads it."""

    formula: Formula
    assume: list[int]
    shown: Sequence[int]
    """The variables that an answer lists."""
    seed: int
    budget: Budget

    @classmethod
    def of(
        cls,
        clauses: Clauses,
        variables: int | None,
        assume: Iterable[int],
        seed: int | None,
        budget: Budget,
    ) -> Self:
        """Raises `Stopped` if the budget ends while the clauses are taken in."""
        formula = Formula()
        formula._extend(clauses, budget.check)
        if variables is not None:
            formula._declare(variables)
        assumed = literals_of(assume, "assume")
        return cls(formula, assumed, listed_variables(formula, assumed), checked_seed(seed), budget)

    def for_enumeration(self, over: Iterable[int] | None) -> "Question":
        """The question that lists every model, projected on `over`. Assumptions become clauses."""
        self.assert_assumptions()
        shown, over = self.shown, self.formula.over if over is None else over
        if over is not None:
            shown = list(dict.fromkeys(literals_of(over, "over")))
            if min(shown, default=1) < 0:
                raise InputError(f"over lists variables, without signs, not {min(shown)}")
        elif not isinstance(shown, range):
            raise InputError(
                f"more than {MOST_UNUSED:,} of the {self.formula.variables:,} variables occur in "
                "no clause, and each doubles the models; choose variables with over= or --over"
            )
        return Question(self.formula, [], shown, self.seed, self.budget)

    def assert_assumptions(self) -> None:
        for literal in self.assume:
            self.formula.append([literal])

    def hides_variables(self) -> bool:
        """Whether some variable occurs that answers do not list."""
        if isinstance(self.shown, range):
            return False
        return not set(self.shown).issuperset(self.formula._cnf.occurring())

    def tree(self, method: str) -> SearchTree | None:
        trace = self.budget.trace
        if trace is None:
            return None
        return SearchTree(trace, method, listed_variables(self.formula, self.assume))

    def solved(self, model: list[int]) -> SatResult:
        return SatResult(Status.SOLVED, model, stats=self.budget.stats)

    def refuted(self, failed: Iterable[int]) -> SatResult:
        blamed = set(failed)
        in_order = [literal for literal in dict.fromkeys(self.assume) if literal in blamed]
        return SatResult(Status.NONE, stats=self.budget.stats, failed=in_order)


def stopped(stop: Stopped, budget: Budget) -> SatResult:
    return SatResult(Status.STOPPED, stats=budget.stats, reason=stop.reason)
