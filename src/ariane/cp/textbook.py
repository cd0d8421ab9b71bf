"""The textbook methods: generate and test, backtracking, and forward checking.

They take variables in the order of declaration, values in ascending order, and constraints as they
were written, all_different as its pairs and what grows along routes arc by arc. They differ only in
when a constraint is tested.
"""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass

from ariane.base import InputError, Outcome
from ariane.base.phrases import START
from ariane.cp.backend import Backend, Context
from ariane.cp.decomposition import conditions_of
from ariane.cp.domains import MOST_LISTED, Domain, domain_of, members, size_of
from ariane.cp.evaluation import Evaluator
from ariane.cp.expressions import Constraint, Node
from ariane.cp.flat.model import FlatModel
from ariane.cp.statement import Statement
from ariane.cp.tracing import Reporter

_IN_PARTS = ("all_different", "all_different_except", "accumulate", "vehicles")


@dataclass(frozen=True)
class _Check:
    constraint: Constraint
    name: str | None
    holds: Evaluator
    last: int  # the number of its last variable


@dataclass
class _Level:
    untried: Iterator[int]
    parent: int | None
    saved: list[tuple[int, Domain]]


class TextbookSearch(Backend):
    """Depth d of the tree is reached once d variables have values."""

    def __init__(self, statement: Statement, context: Context) -> None:
        super().__init__(FlatModel(), context)
        method, budget = context.options.method, context.budget
        self._statement = statement
        self._budget = budget
        self._reporter = budget.trace and Reporter(budget.trace, statement, method)
        self._domains = [x._domain for x in statement.variables]
        self._values = [0] * len(self._domains)
        self._tests: list[list[_Check]] = [[] for _ in range(len(self._domains) + 1)]
        self._filters: list[list[_Check]] = [[] for _ in self._tests]
        budget.stats.tests = 0
        for constraints, name, *_ in statement.groups:
            for constraint in _as_written(constraints):
                budget.check()
                self._schedule(constraint, name, method)
        self._objective = None if statement.objective is None else Evaluator(statement.objective)
        self._best: int | None = None

    def _schedule(self, constraint: Constraint, name: str | None, method: str) -> None:
        holds = Evaluator(constraint)
        before_last, last = [-1, -1, *holds.scope][-2:]  # -1 where it has fewer variables
        check = _Check(constraint, name, holds, last)
        if method == "exhaustive":
            self._tests[-1].append(check)
        elif method == "backtrack" or last < 0:
            self._tests[last + 1].append(check)
        elif size_of(self._domains[last]) > MOST_LISTED:
            raise InputError(
                f"{self._statement.variables[last].name} has more than {MOST_LISTED:,} values, "
                "too many for forward checking to list; use method='propagate'"
            )
        else:
            self._filters[before_last + 1].append(check)

    def solutions(self) -> Generator[list[int], None, None]:
        """With an objective, each is better than the one before."""
        seen: set[tuple[int, ...]] = set()
        levels: list[_Level] = []
        consistent, node = self._visit(0, None, [])
        while True:
            if consistent and len(levels) < len(self._values):
                levels.append(_Level(members(self._domains[len(levels)]), node, []))
            elif consistent and self._accept_solution(node, seen):
                values = self._values.copy()
                self.context.sink.offer(values, self._best)
                yield values
            if not self._advance(levels):
                return
            consistent, node = self._visit(len(levels), levels[-1].parent, levels[-1].saved)

    def _advance(self, levels: list[_Level]) -> bool:
        """Give the next value to the deepest variable that has one left."""
        while levels:
            level = levels[-1]
            while level.saved:
                index, self._domains[index] = level.saved.pop()
            value = next(level.untried, None)
            if value is not None:
                self._values[len(levels) - 1] = value
                return True
            levels.pop()
        return False

    def _visit(
        self, depth: int, parent: int | None, saved: list[tuple[int, Domain]]
    ) -> tuple[bool, int | None]:
        self._budget.visit()
        broken = next((check for check in self._tests[depth] if not self._test(check)), None)
        if broken is None:
            broken = next((c for c in self._filters[depth] if not self._filter(c, saved)), None)
        self._budget.stats.failures += broken is not None
        reporter = self._reporter
        if not reporter or reporter.full:
            return broken is None, None
        changes = {index: self._domains[index] for index, _ in saved}
        label: str = START
        if depth:
            value = self._values[depth - 1]
            changes[depth - 1] = ((value, value),)
            label = reporter.decision(depth - 1, "=", value)
        node = reporter.node(parent, label, changes, changes.__getitem__)
        if broken:
            reporter.failure(node, reporter.constraint_text(broken.constraint, broken.name))
        return broken is None, node

    def _test(self, check: _Check) -> bool:
        self._budget.check()
        self._budget.stats.tests += 1
        return bool(check.holds(self._values))

    def _filter(self, check: _Check, saved: list[tuple[int, Domain]]) -> bool:
        """Keep the values of the constraint's last variable that pass. False if none does."""
        domain = self._domains[check.last]
        kept = []
        for value in members(domain):
            self._values[check.last] = value
            if self._test(check):
                kept.append(value)
        if len(kept) < size_of(domain):
            saved.append((check.last, domain))
            self._domains[check.last] = domain_of(kept)
        return bool(kept)

    def _accept_solution(self, node: int | None, seen: set[tuple[int, ...]]) -> bool:
        outcome, cost = Outcome.SOLUTION, None
        if self._objective:
            cost = self._objective(self._values)
            if cost is None or (self._best is not None and cost >= self._best):
                outcome = Outcome.PRUNED
            else:
                self._best = cost = int(cost)  # a condition gives a bool
        elif self._statement.over is not None:
            key = tuple(self._values[index] for index in self._statement.over)
            outcome = Outcome.REPEATED if key in seen else outcome
            seen.add(key)
        if self._reporter and outcome is Outcome.SOLUTION:
            self._reporter.solution(node, cost)
        elif self._reporter:
            self._reporter.mark(node, outcome)
        return outcome is Outcome.SOLUTION


def _as_written(constraints: Iterable[Node]) -> Iterator[Constraint]:
    pending = [iter(constraints)]
    seen = set()
    while pending:
        constraint = next(pending[-1], None)
        if constraint is None:
            pending.pop()
        elif constraint not in seen:
            assert isinstance(constraint, Constraint)
            seen.add(constraint)
            if constraint._op == "and":
                pending.append(x for x in constraint._args if isinstance(x, Node))
            elif constraint._op in _IN_PARTS and len(constraint._args) > 1:
                yield from conditions_of(constraint)
            else:
                yield constraint
