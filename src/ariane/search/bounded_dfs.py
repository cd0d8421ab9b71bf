"""The search behind every depth-first method: follow one path, and backtrack at a bound.

A path never returns to one of its own states. A transposition table also keeps the least g at which
other states were reached, since reaching one again at no lower cost finds nothing new.
"""

from collections.abc import Iterator
from math import inf
from typing import Any, Generic, TypeVar

from ariane.base import Budget, Outcome, whole_number
from ariane.search.problem import (
    MISUSE,
    Goal,
    Heuristic,
    Path,
    Successors,
    checked_estimate,
    checked_step,
    exceeds,
    goal_test,
    watched,
)
from ariane.search.tracing import PathTree

S = TypeVar("S")

_Level = tuple[Path, Iterator[Any]]  # a path, and the steps from its end that are not yet tried


class BoundedDfs(Generic[S]):
    """Walks the paths whose g + h is within `bound`. Without a heuristic, g is a depth."""

    def __init__(
        self,
        method: str,
        start: S,
        successors: Successors[S],
        goal: Goal[S],
        heuristic: Heuristic[S] | None,
        memory: int | None,
        budget: Budget,
    ) -> None:
        self._start = start
        self._is_goal = goal_test(start, goal)
        self._successors = watched(successors, budget)
        self._heuristic = heuristic
        self._memory = inf if memory is None else whole_number(memory, "memory")
        self._budget = budget
        self._reached: dict[S, Any] = {}
        self._cut: dict[S, Any] = {}  # g + h of the remembered states that are beyond the bound
        self._least_forgotten_cut: Any = inf
        self.tree = PathTree.begin(budget.trace, method)
        self.bound: Any = inf
        self.incumbent: Any = inf  # the best cost so far; unlike `bound`, it also prunes ties
        budget.stats.generated = 0

    def estimate(self, state: S) -> Any:
        return checked_estimate(state, self._heuristic(state)) if self._heuristic else 0

    def next_bound(self) -> Any:
        """The least bound under which the last walk would have gone further; infinite if none."""
        return min(self._least_forgotten_cut, min(self._cut.values(), default=inf))

    def goals(self) -> Iterator[Path]:
        """One walk from the start, which yields each path that reaches a goal."""
        self._reached, self._cut, self._least_forgotten_cut = {}, {}, inf
        stack: list[_Level] = []
        on_path: set[S] = set()
        budget, tree, start = self._budget, self.tree, self._start
        h = self.estimate(start)
        budget.stats.generated += 1
        if tree:
            tree.root(start, **self._facts(0, h), bound=None if self.bound == inf else self.bound)
        path: Path | None = None if h == inf or exceeds(h, self.bound) else (0, start, None)
        while path:
            state = path[1]
            budget.visit()
            if tree:
                tree.select(state, budget.stats.nodes)
            if self._is_goal(state):
                if tree:
                    tree.end(Outcome.SOLUTION)
                yield path
            else:
                on_path.add(state)
                stack.append((path, iter(self._successors(state))))
            path = None
            while stack and not (path := self._next_child(*stack[-1], on_path)):
                on_path.remove(stack.pop()[0][1])

    def _next_child(self, path: Path, steps: Iterator[Any], on_path: set[S]) -> Path | None:
        """`path` extended by the next of `steps` that is worth taking."""
        tree, reached, stats = self.tree, self._reached, self._budget.stats
        so_far, state, _ = path
        if tree:
            tree.resume(state)
        for step in steps:
            stats.generated += 1
            try:
                child, cost = step
                known = reached.get(child)
                if not cost >= 0:
                    raise ValueError
            except MISUSE:
                checked_step(state, step)
                raise
            g = so_far + cost
            if child in on_path or (known is not None and g >= known):
                if tree:
                    tree.drop(child, Outcome.REPEATED)
                continue
            h = self.estimate(child)
            f = inf if inf in (g, h) else g + h
            remembered = known is not None or len(reached) < self._memory
            if remembered:
                reached[child] = g
            if f < self.incumbent and not exceeds(f, self.bound):
                self._cut.pop(child, None)
                if tree:
                    tree.keep(child, **self._facts(g, h))
                return (g, child, path)
            if remembered:
                self._cut[child] = f
            else:
                self._least_forgotten_cut = min(self._least_forgotten_cut, f)
            if tree:
                outcome = Outcome.PRUNED if self._heuristic else Outcome.UNFINISHED
                tree.drop(child, outcome, **self._facts(g, h))
        return None

    def _facts(self, g: Any, h: Any) -> dict[str, Any]:
        return {"g": g, "h": h, "f": inf if inf in (g, h) else g + h} if self._heuristic else {}
