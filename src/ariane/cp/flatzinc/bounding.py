"""Variables without bounds: the search needs some, and its verdict holds only within them."""

from ariane._core import fd
from ariane.base import InputError
from ariane.cp.flatzinc.globals import task_variables
from ariane.cp.flatzinc.problem import Problem

REACH = 2**31 - 1


def propagate(problem: Problem) -> bool:
    """False if there is no solution."""
    builder = problem.builder
    if builder.store.propagate(builder.budget) is fd.Propagation.STOPPED:
        raise builder.budget.stopped()
    return not builder.store.failed


def check_horizon(problem: Problem) -> None:
    store = problem.builder.store
    for x in () if store.failed else task_variables(problem.builder):
        if max(map(abs, store.bounds(x))) > fd.LATEST:
            raise InputError("the numbers of cumulative and disjunctive must lie within ±2^46")


class Bounding:
    """Propagates, then cuts each side of a domain that is still endless at REACH."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._store = store = problem.builder.store
        self._imposed: dict[int, tuple[int, int]] = {}
        if not propagate(problem) or not problem.unbounded:
            return
        store.push()
        shown = [*problem.output.handles, *(x for xs, *_ in problem.strategy.stages for x in xs)]
        if problem.objective is not None:
            shown.append(problem.objective)
        needed = set(map(store.identity, shown))
        wanted = [x for x in problem.unbounded if store.degree(x) or store.identity(x) in needed]
        decisions = set(problem.decisions)
        # Bounds on the model's own variables usually bound those that are defined from them.
        for group in ([x for x in wanted if x in decisions], wanted):
            for x in group:
                problem.builder.tick()
                self._bound(x)
            if not propagate(problem):
                return

    def _bound(self, x: int) -> None:
        low, high = self._store.bounds(x)
        if low > fd.LARGEST or high < -fd.LARGEST:
            raise InputError(
                f"{self._problem.unbounded[x]} is too large: integers lie within ±2^62"
            )
        if low > -fd.LARGEST and high < fd.LARGEST:
            return
        if low <= -fd.LARGEST:
            low = max(min(high, 0) - REACH, -fd.LARGEST)
        if high >= fd.LARGEST:
            high = min(max(low, 0) + REACH, fd.LARGEST)
        self._imposed[x] = low, high
        self._store.restrict(x, [(low, high)])

    def doubt(self, best: int | None) -> str | None:
        """After a complete search: a variable whose other values may hold more, or better.

        It takes the store back to before the search.
        """
        if not self._imposed:
            return None
        store, objective = self._store, self._problem.objective
        store.pop()
        if objective is not None and best is not None:
            store.linear([1, objective], fd.AT_MOST, best - 1)
        if not propagate(self._problem):
            return None
        doubtful = {
            x: (low, high)
            for x, (low, high) in self._imposed.items()
            if store.bounds(x)[0] < low or store.bounds(x)[1] > high
        }
        if not doubtful or self._nothing_beyond(doubtful):
            return None
        x, (low, high) = next(iter(doubtful.items()))
        return (
            f"{self._problem.unbounded[x]} has no bounds, so only {low}..{high} was "
            "searched; give it a domain to have the search declared complete"
        )

    def _nothing_beyond(self, ranges: dict[int, tuple[int, int]]) -> bool:
        """Whether a search of the bounded variables alone keeps all these within their ranges.

        That is usual: MiniZinc leaves the result of an if-then-else without bounds.
        """
        builder, store = self._problem.builder, self._store
        store.clause([store.negation(builder.is_in(x, (within,))) for x, within in ranges.items()])
        if store.refute_cycles(builder.budget):
            return True
        builder.budget.check()
        stages = self._problem.strategy.stages
        search = fd.Search(store, stages, [], restarts=not stages, relaxed=True)
        outcome, _ = search.gather(builder.budget, 1)
        if outcome is fd.Outcome.STOPPED:
            raise builder.budget.stopped()
        return outcome is fd.Outcome.EXHAUSTED
