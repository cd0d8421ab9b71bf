"""AO*: the cheapest way to solve a problem that splits into subproblems (Nilsson, 1980).

Each state has a value, which is a lower bound on its cost, and a marked connector, the one that
looks cheapest. Follow the marks down to an open state, expand it, and revise the values above.
The revision climbs only once it may move a mark: until then the search would come straight back
down, which on a deep graph would take quadratic time.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import inf
from typing import Any, Generic, TypeAlias, TypeVar, Unpack

from ariane.base import Budget, InputError, Limits, Outcome, Phrase, Result, Status, Stopped, brief
from ariane.base.phrases import joined
from ariane.search.problem import (
    MISUSE,
    Goal,
    Heuristic,
    checked_estimate,
    checked_step,
    estimator,
    goal_test,
    require_hashable,
    watched,
)
from ariane.view.reporting import Tree

S = TypeVar("S")

Connectors: TypeAlias = Callable[[S], Iterable[tuple[Iterable[S], Any]]]


class SolutionGraph(dict[S, tuple[S, ...]]):
    """Maps each state of a solution to the children of its chosen connector, a terminal to ().

    `costs` gives what each of these states costs to solve.
    """

    costs: dict[S, Any]


def aostar(
    start: S,
    connectors: Connectors[S],
    terminal: Goal[S],
    heuristic: Heuristic[S] | None = None,
    *,
    admissible: bool = True,
    **limits: Unpack[Limits],
) -> Result[SolutionGraph[S]]:
    """The cheapest solution subgraph of an acyclic AND/OR graph.

    `connectors(state)` yields pairs (children, cost): one way to solve the state is to pay the
    cost and solve all the children. A shared subproblem is paid once per use. `terminal` is a
    state, a set of states or a test; any other state without connectors is a dead end. The result
    is `OPTIMAL` provided that the heuristic never overestimates (else say `admissible=False`).

    A cycle among the states expanded raises `InputError`, as do the faults that `astar` refuses.

    >>> ways = {"S": [(["A"], 1), (["B", "T"], 2)], "A": [(["T"], 8)], "B": [(["T"], 3)]}
    >>> result = aostar("S", ways.__getitem__, "T")
    >>> result.solution, result.cost
    ({'S': ('B', 'T'), 'B': ('T',), 'T': ()}, 5)
    """
    proves = admissible or heuristic is None
    with Budget(**limits) as budget:
        search = _Search(goal_test(start, terminal), connectors, estimator(heuristic), budget)
        root = None
        try:
            root = search.generate(start, None)
            search.solve(root)
            search.refuse_cycles()
        except Stopped as stop:
            bound = root.value if root and proves else None
            return Result(Status.STOPPED, bound=bound, stats=budget.stats, reason=stop.reason)
        if not root.solved:
            return Result(Status.NONE, stats=budget.stats)
        status, bound = (Status.OPTIMAL, root.value) if proves else (Status.SOLVED, None)
        return Result(status, search.subgraph(root), root.value, bound, budget.stats)


@dataclass(slots=True, eq=False, repr=False)
class _Node:
    state: Any
    value: Any
    solved: bool
    trace_node: int | None
    connectors: "list[_Connector] | None" = None  # None until it is expanded
    marked: "_Connector | None" = None


@dataclass(slots=True, eq=False, repr=False)
class _Connector:
    cost: Any
    trace_node: int | None
    children: list[_Node] = field(default_factory=list)
    value: Any = None

    def rank(self) -> tuple[Any, bool]:
        """Of two connectors of equal value, a solved one is better."""
        return self.value, not all(child.solved for child in self.children)


class _Search(Generic[S]):
    def __init__(
        self,
        is_terminal: Callable[[S], object],
        connectors: Connectors[S],
        heuristic: Heuristic[S],
        budget: Budget,
    ) -> None:
        self._is_terminal = is_terminal
        self._connectors = watched(connectors, budget)
        self._heuristic = heuristic
        self._budget = budget
        self._tree = Tree.begin(budget.trace, "andor", "aostar")
        self._nodes: dict[S, _Node] = {}
        budget.stats.generated = budget.stats.revisions = 0

    def solve(self, root: _Node) -> None:
        # Beside each state of the marked path, the value beyond which a mark above it would move.
        path: dict[_Node, Any] = {} if root.solved else {root: inf}
        while path:
            self._budget.check()
            node, threshold = path.popitem()
            if node.connectors is None and node.value != inf:
                self._expand(node)
            second_best = self._revise(node)
            if node.solved or node.marked is None or node.value == inf or node.value > threshold:
                continue
            path[node] = threshold
            child = next(child for child in node.marked.children if not child.solved)
            if child in path:
                self.refuse_cycles()
            allowed = min(threshold, second_best)
            path[child] = inf if allowed == inf else child.value + (allowed - node.value)

    def generate(self, state: S, parent: int | None) -> _Node:
        tree = self._tree
        self._budget.check()
        self._budget.stats.generated += 1
        if node := self._nodes.get(state):
            if tree:
                again = tree.add(parent, "", state, title=brief(state), same_as=node.trace_node)
                tree.mark(again, Outcome.REPEATED)
            return node
        solved = bool(self._is_terminal(state))
        h = 0 if solved else checked_estimate(state, self._heuristic(state))
        trace_node = tree.add(parent, "", state, title=brief(state), h=h) if tree else None
        if tree and solved:
            tree.mark(trace_node, Outcome.SOLUTION, cost=0, solved=True)
        node = self._nodes[state] = _Node(state, h, solved, trace_node)
        return node

    def _expand(self, node: _Node) -> None:
        tree = self._tree
        self._budget.visit()
        if tree:
            tree.mark(node.trace_node, expanded=self._budget.stats.nodes)
        node.connectors = []
        for connector in self._connectors(node.state):
            children, cost = _checked_connector(node.state, connector)
            label = joined(Phrase(" and "), map(brief, children)) if tree else ""
            trace_node = (
                tree.add(node.trace_node, label, None, connector=True, cost=cost) if tree else None
            )
            met = [self.generate(child, trace_node) for child in children]
            node.connectors.append(_Connector(cost, trace_node, met))
        if not node.connectors:
            node.value = inf
            self._budget.stats.failures += 1
            if tree:
                tree.mark(node.trace_node, Outcome.FAILURE, cost=inf)

    def _revise(self, node: _Node) -> Any:
        """Bring the value and the mark up to date; return the second-best connector's value."""
        if not node.connectors:
            return inf
        tree = self._tree
        for connector in node.connectors:
            values = [connector.cost, *(child.value for child in connector.children)]
            value = inf if inf in values else sum(values)
            if tree and value != connector.value:
                tree.mark(connector.trace_node, total=value)
            connector.value = value
        best, *others = sorted(node.connectors, key=_Connector.rank)
        node.solved = best.value != inf and all(child.solved for child in best.children)
        self._budget.stats.revisions += int(best.value != node.value)
        if tree and best is not node.marked:
            tree.mark(node.marked.trace_node if node.marked else None, marked=False)
            tree.mark(best.trace_node, marked=True)
        if tree and (node.solved or best.value != node.value):
            tree.mark(node.trace_node, cost=best.value, solved=node.solved)
        node.value, node.marked = best.value, best
        return others[0].value if others else inf

    def refuse_cycles(self) -> None:
        def children(node: _Node) -> list[_Node]:
            self._budget.check()
            return [child for connector in node.connectors or () for child in connector.children]

        from ariane.graphs.cycles import cycle_text, find_cycle  # other searches need no graphs

        if cycle := find_cycle(self._nodes.values(), children):
            states = cycle_text([node.state for node in cycle])
            raise InputError(f"the AND/OR graph has a cycle: {states}")

    def subgraph(self, root: _Node) -> SolutionGraph[S]:
        solution: SolutionGraph[S] = SolutionGraph()
        solution.costs = {}
        stack = [root]
        while stack:
            node = stack.pop()
            if node.state not in solution:
                children = node.marked.children if node.marked else []
                solution[node.state] = tuple(child.state for child in children)
                solution.costs[node.state] = node.value
                stack += reversed(children)
                if self._tree:
                    self._tree.mark(node.trace_node, chosen=True)
                    self._tree.mark(node.marked.trace_node if node.marked else None, chosen=True)
        return solution


def _checked_connector(state: object, connector: Any) -> tuple[tuple[Any, ...], Any]:
    try:
        group, cost = connector
        if isinstance(group, str):
            raise TypeError
        # Sets of text have no lasting order, and answers must repeat from run to run.
        children = tuple(sorted(group, key=repr) if isinstance(group, set | frozenset) else group)
    except MISUSE:
        raise InputError(
            f"the connectors of {brief(state)} must be pairs ([children], cost), "
            f"not {brief(connector)}"
        ) from None
    for child in children:
        require_hashable(child)
    return checked_step(state, (children, cost))
