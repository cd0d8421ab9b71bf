"""Checking a heuristic against the true costs, which Dijkstra's method finds backwards."""

from collections import deque
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, NamedTuple, TypeVar, Unpack

from ariane.base import Budget, Limits, Outcome, Stats, Stopped, brief
from ariane.search.problem import (
    Goal,
    Heuristic,
    Successors,
    checked_estimate,
    checked_step,
    estimator,
    exceeds,
    goal_test,
    watched,
)
from ariane.search.tracing import PathTree

S = TypeVar("S")


class Overestimate(NamedTuple):
    """A goal can be reached from `state` for `cost`, which is less than the `estimate`."""

    state: Any
    estimate: Any
    cost: Any

    def __str__(self) -> str:
        return f"h({brief(self.state)}) = {self.estimate}, but a goal is {self.cost} away"


class Inconsistency(NamedTuple):
    """On the step from `state` to `child`, the estimate falls by `drop`, more than the `cost`."""

    state: Any
    child: Any
    drop: Any
    cost: Any

    def __str__(self) -> str:
        step = f"from {brief(self.state)} to {brief(self.child)}"
        return f"h falls by {self.drop} {step}, a step that costs {self.cost}"


@dataclass(frozen=True)
class HeuristicReport:
    """Whether a heuristic is `admissible` and `consistent`; None if a limit stopped the test."""

    admissible: bool | None
    consistent: bool | None
    overestimate: Overestimate | None = None
    inconsistency: Inconsistency | None = None
    stats: Stats = field(default_factory=Stats, compare=False)
    reason: str | None = None

    def __bool__(self) -> bool:
        """Whether both hold. Raises `Stopped` if that is not known."""
        if self.reason and not (self.overestimate or self.inconsistency):
            raise Stopped(self.reason, stats=self.stats)
        return bool(self.admissible and self.consistent)

    def __str__(self) -> str:
        def verdict(name: str, fault: object) -> str:
            if fault:
                return f"not {name}: {fault}"
            return f"{name} as far as checked" if self.reason else name

        verdicts = (
            verdict("admissible", self.overestimate),
            verdict("consistent", self.inconsistency),
        )
        return "\n".join(verdicts)


def check_heuristic(
    start: S,
    successors: Successors[S],
    goal: Goal[S],
    heuristic: Heuristic[S],
    **limits: Unpack[Limits],
) -> HeuristicReport:
    """Test the heuristic's admissibility and consistency on each state reachable from `start`.

    It is admissible if it never exceeds the cost of reaching a goal, and consistent if no step
    lowers it by more than the step costs. The search ends early once it has a fault of each kind,
    so it can refute, but not confirm, a heuristic on an infinite space. Errors are `astar`'s.

    >>> roads = {"S": {"A": 1, "B": 3}, "A": {"B": 1}, "B": {"G": 3}, "G": {}}
    >>> print(check_heuristic("S", lambda s: roads[s].items(), "G", lambda s: 4 * (s == "A")))
    admissible
    not consistent: h falls by 4 from A to B, a step that costs 1
    """
    budget = Budget(**limits)
    is_goal = goal_test(start, goal)
    successors, heuristic = watched(successors, budget), estimator(heuristic)
    tree = PathTree.begin(budget.trace, "check_heuristic")
    overestimate = inconsistency = reason = None
    goals: list[S] = []
    arrivals: dict[S, list[tuple[S, Any]]] = {start: []}
    queue = deque([start])
    next_check = 1
    with budget:
        estimates = {start: checked_estimate(start, heuristic(start), -inf)}
        if tree:
            tree.root(start, h=estimates[start])
        try:
            while queue and not (overestimate and inconsistency):
                state = queue.popleft()
                budget.visit()
                if tree:
                    tree.select_from_frontier(state, budget.stats.nodes)
                if is_goal(state):
                    goals.append(state)
                for step in successors(state):
                    child, cost = checked_step(state, step)
                    if child not in estimates:
                        estimates[child] = checked_estimate(child, heuristic(child), -inf)
                        arrivals[child] = []
                        queue.append(child)
                        if tree:
                            tree.keep(child, h=estimates[child])
                    elif tree:
                        tree.drop(child, Outcome.REPEATED)
                    arrivals[child].append((state, cost))
                    if not inconsistency and exceeds(estimates[state], cost + estimates[child]):
                        drop = estimates[state] - estimates[child]
                        inconsistency = Inconsistency(state, child, drop, cost)
                # A path in the part seen so far already refutes; look each time that part doubles.
                if not overestimate and (budget.stats.nodes >= next_check or not queue):
                    next_check *= 2
                    overestimate = _overestimate(goals, arrivals, estimates, budget)
        except Stopped as stop:
            reason = stop.reason
    otherwise = None if reason else True
    admissible = False if overestimate else otherwise
    consistent = False if inconsistency else otherwise
    return HeuristicReport(
        admissible, consistent, overestimate, inconsistency, budget.stats, reason
    )


def _overestimate(
    goals: list[S], arrivals: dict[S, list[tuple[S, Any]]], estimates: dict[S, Any], budget: Budget
) -> Overestimate | None:
    """The overestimated state that is nearest to a goal."""
    age = count()
    frontier = [(0, next(age), goal) for goal in goals]
    settled = set()
    while frontier:
        budget.check()
        remaining, _, state = heappop(frontier)
        if state in settled:
            continue
        settled.add(state)
        if exceeds(estimates[state], remaining):
            return Overestimate(state, estimates[state], remaining)
        for parent, cost in arrivals[state]:
            if parent not in settled:
                heappush(frontier, (remaining + cost, next(age), parent))
    return None
