"""The depth-first methods. Each runs `bounded_dfs.py` with its own rule for the bound."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import Any, TypeVar, Unpack

from ariane.base import Budget, Limits, Result, Status, Stopped, whole_number
from ariane.search.best_first import best_first
from ariane.search.bounded_dfs import BoundedDfs
from ariane.search.problem import (
    Goal,
    Heuristic,
    Neighbours,
    Path,
    Successors,
    checked_amount,
    estimator,
    exceeds,
    states_of,
    watched,
)

S = TypeVar("S")

MEMORY = 250_000


def dfs(
    start: S,
    neighbours: Neighbours[S],
    goal: Goal[S],
    *,
    order: Callable[[S], Any] | None = None,
    memory: int | None = None,
    **limits: Unpack[Limits],
) -> Result[list[S]]:
    """Some path, found by depth-first search. Its `cost` is its number of steps.

    Children are tried as `neighbours` yields them, or by increasing `order(child)`. No state is
    visited twice, unless `memory` caps the number remembered: with 0, only the states of the
    current path are avoided. An unhashable state raises `InputError`.

    >>> dfs(1, lambda n: [m for m in (n + 1, 2 * n) if m <= 6], 6).solution
    [1, 2, 3, 4, 5, 6]
    """
    budget = Budget(**limits)
    # Steps are free, so that no second path to a state is ever better than the first.
    steps = _steps(neighbours, order, 0, budget)
    result = _deepen(BoundedDfs("dfs", start, steps, goal, None, memory, budget), budget, inf, inf)
    cost = len(result.solution) - 1 if result.solution else None
    return replace(result, cost=cost)


def depth_limited(
    start: S,
    neighbours: Neighbours[S],
    goal: Goal[S],
    depth: int,
    *,
    order: Callable[[S], Any] | None = None,
    memory: int | None = MEMORY,
    **limits: Unpack[Limits],
) -> Result[list[S]]:
    """Some path of at most `depth` steps, if there is one. The options are those of `dfs`.

    Without a path, the result is `STOPPED` if states lay beyond the limit and `NONE` if none did.

    >>> depth_limited(1, lambda n: [n + 1, 2 * n], 10, depth=3).reason
    'depth'
    >>> depth_limited(1, lambda n: [n + 1, 2 * n], 10, depth=5, order=lambda n: -n).solution
    [1, 2, 4, 8, 9, 10]
    """
    budget = Budget(**limits)
    depth = whole_number(depth, "depth")
    steps = _steps(neighbours, order, 1, budget)
    search = BoundedDfs("depth_limited", start, steps, goal, None, memory, budget)
    return _deepen(search, budget, depth, depth)


def iterative_deepening(
    start: S,
    neighbours: Neighbours[S],
    goal: Goal[S],
    depth: int | None = None,
    *,
    order: Callable[[S], Any] | None = None,
    memory: int | None = MEMORY,
    **limits: Unpack[Limits],
) -> Result[list[S]]:
    """A path with the fewest steps, `OPTIMAL`: `depth_limited` at 0, 1, 2... up to `depth`.

    >>> iterative_deepening(1, lambda n: [n + 1, 2 * n], 10).solution
    [1, 2, 4, 5, 10]
    """
    budget = Budget(**limits)
    last = inf if depth is None else whole_number(depth, "depth")
    steps = _steps(neighbours, order, 1, budget)
    search = BoundedDfs("iterative_deepening", start, steps, goal, None, memory, budget)
    return _deepen(search, budget, 0, last, proves=True)


def idastar(
    start: S,
    successors: Successors[S],
    goal: Goal[S],
    heuristic: Heuristic[S] | None = None,
    *,
    admissible: bool = True,
    memory: int | None = MEMORY,
    **limits: Unpack[Limits],
) -> Result[list[S]]:
    """A cheapest path, by depth-first searches with a rising bound on g + h (Korf, 1985).

    Guarantees and errors are those of `astar`, but only the current path and `memory` other
    states are kept. It suits problems with few distinct costs, since each one takes a walk.

    >>> idastar(1, lambda n: [(n + 1, 1), (3 * n, 2)], 10).cost
    5
    """
    budget = Budget(**limits)
    proves = admissible or heuristic is None
    search = BoundedDfs("idastar", start, successors, goal, estimator(heuristic), memory, budget)
    with budget:
        return _deepen(search, budget, search.estimate(start), inf, proves)


def branch_and_bound(
    start: S,
    successors: Successors[S],
    goal: Goal[S],
    heuristic: Heuristic[S] | None = None,
    *,
    bound: Any = inf,
    depth_first: bool = False,
    admissible: bool = True,
    memory: int | None = MEMORY,
    **limits: Unpack[Limits],
) -> Result[list[S]]:
    """A cheapest path among those that cost at most `bound`; `NONE` if there is none.

    By default the cheapest open path is extended first. With `depth_first`, the newest is, and
    each solution tightens the bound: memory stays small, and a stopped search holds the best path
    so far, but an infinite space needs a finite `bound`. Guarantees and errors are `astar`'s.

    >>> steps = lambda n: [(n + 1, 1), (3 * n, 2)]
    >>> branch_and_bound(1, steps, 10, bound=20, depth_first=True).cost
    5
    >>> branch_and_bound(1, steps, 10, bound=4).status.name
    'NONE'
    """
    budget = Budget(**limits)
    method = "branch_and_bound"
    checked_amount(bound, "bound")
    if not depth_first:
        return best_first(method, start, successors, goal, heuristic, budget, 1, admissible, bound)
    search = BoundedDfs(method, start, successors, goal, estimator(heuristic), memory, budget)
    search.bound = bound
    best: Path | None = None
    with budget:
        try:
            for best in search.goals():
                search.incumbent = best[0]
        except Stopped as stop:
            solution, cost = (states_of(best), best[0]) if best else (None, None)
            return Result(Status.STOPPED, solution, cost, stats=budget.stats, reason=stop.reason)
    if best is None:
        return Result(Status.NONE, stats=budget.stats)
    return _found(search, budget, best, admissible or heuristic is None)


def _steps(
    neighbours: Neighbours[S], order: Callable[[S], Any] | None, cost: int, budget: Budget
) -> Successors[S]:
    children = watched(neighbours, budget)
    if order is None:
        return lambda state: ((child, cost) for child in children(state))
    return lambda state: ((child, cost) for child in sorted(children(state), key=order))


def _deepen(
    search: BoundedDfs[S], budget: Budget, first: Any, last: Any, proves: bool = False
) -> Result[list[S]]:
    """Walk under the bound `first`, then under each next bound up to `last`."""
    search.bound = first
    reason = "depth"
    with budget:
        try:
            while search.bound <= last:
                for path in search.goals():
                    # A path cheaper than the bound shows that the heuristic overestimates.
                    proves = proves and not exceeds(search.bound, path[0])
                    return _found(search, budget, path, proves)
                search.bound = search.next_bound()
                if search.bound == inf:
                    return Result(Status.NONE, stats=budget.stats)
        except Stopped as stop:
            reason = stop.reason
    bound = search.bound if proves else None
    return Result(Status.STOPPED, bound=bound, stats=budget.stats, reason=reason)


def _found(search: BoundedDfs[S], budget: Budget, path: Path, optimal: bool) -> Result[list[S]]:
    cost, state, _ = path
    if search.tree:
        search.tree.show_path(state)
    if optimal:
        return Result(Status.OPTIMAL, states_of(path), cost, cost, budget.stats)
    return Result(Status.SOLVED, states_of(path), cost, stats=budget.stats)
