"""Sets of vertices of which no two are joined."""

from __future__ import annotations

from collections.abc import Set
from typing import Any, Unpack

import ariane as ar
from ariane.base import (
    Budget,
    InputError,
    Limits,
    Phrase,
    Result,
    Status,
    Stopped,
    brief,
    whole_number,
)
from ariane.graphs.graph import GraphLike
from ariane.graphs.independent import BitGraph, independent_sets
from ariane.graphs.network import Network
from ariane.puzzles.common.checking import check_unrepeated, frozen, items_in, shown
from ariane.puzzles.common.model_search import by_model
from ariane.puzzles.common.puzzle import Puzzle
from ariane.puzzles.common.strategy import Query, Strategy
from ariane.view import Figure

__all__ = ["IndependentSets"]


class IndependentSets(Puzzle[list[Any]]):
    """A solution is a list of vertices, no two of them joined; its cost is its length.

    `graph` is anything that `ariane.graphs.Graph` takes. Without `size`, `solve` proves a largest
    set, and `solutions` and `count` cover every size, the empty set too. A `maximal` set is one to
    which no vertex can be added. A vertex joined to itself is in no set.

    >>> path = [("a", "b"), ("b", "c")]
    >>> IndependentSets(path).solve().solution
    ['a', 'c']
    >>> IndependentSets(path).count(), IndependentSets(path, maximal=True).count()
    (5, 2)
    """

    def __init__(self, graph: GraphLike, size: int | None = None, *, maximal: bool = False) -> None:
        self._graph = Network(graph)
        self.notation = self._graph.names
        self._usable = set(range(len(self._graph))).difference(self._graph.loops)
        self.size = None if size is None else whole_number(size, "the size")
        self.maximal = maximal
        if (self.size or 0) > len(self._graph):
            self.obstacle = f"the graph has only {len(self._graph)} vertices"

    def model(self) -> tuple[ar.Model, Any]:
        return self._model(Budget())

    def _model(self, budget: Budget) -> tuple[ar.Model, Any]:
        graph = self._graph
        m = ar.Model()
        x = [
            m.int(range(1 + (v in self._usable)), name=brief(n))
            for v, n in enumerate(budget.paced(graph.names))
        ]
        for clique in graph.covering_cliques(self._usable, budget):
            m.add(sum(x[vertex] for vertex in clique) <= 1)
        for vertex in sorted(self._usable) if self.maximal else ():
            budget.check()
            m.add(sum(x[other] for other in graph.neighbours[vertex]) + x[vertex] >= 1)
        if self.size is not None:
            m.add(sum(x) == self.size, name=Phrase("the size"))
        elif x:
            m.maximize(sum(x))
        return m, x

    def decode(self, values: Any) -> list[Any]:
        return [name for name, chosen in zip(self._graph.names, values, strict=True) if chosen]

    def check_rules(self, candidate: Any) -> None:
        graph, chosen = self._graph, []
        for name in candidate if isinstance(candidate, Set) else items_in(candidate, "the answer"):
            try:
                chosen.append(graph.index[frozen(name)])
            except (KeyError, TypeError):
                raise InputError(f"there is no vertex {shown(name)}") from None
        check_unrepeated([graph.names[vertex] for vertex in chosen])
        inside = set(chosen)
        for vertex in chosen:
            name = shown(graph.names[vertex])
            if vertex not in self._usable:
                raise InputError(f"{name} is joined to itself")
            if joined := graph.neighbours[vertex] & inside:
                raise InputError(f"{name} and {shown(graph.names[min(joined)])} are joined")
        if self.size not in (None, len(chosen)):
            raise InputError(f"the set must have size {self.size}, not {len(chosen)}")
        for vertex in sorted(self._usable - inside) if self.maximal else ():
            if inside.isdisjoint(graph.neighbours[vertex]):
                raise InputError(
                    f"the set is not maximal: {shown(graph.names[vertex])} can join it"
                )

    def _is_solvable(self, **limits: Unpack[Limits]) -> bool:
        return self.size is None or super()._is_solvable(**limits)

    def draw(self, solution: list[Any]) -> Figure:
        """The vertices on a circle; the chosen ones have a star."""
        chosen = set(solution)
        return self.draw_state([[int(name in chosen)] for name in self._graph.names])

    def draw_state(self, domains: Any) -> Figure:
        marks = {(0,): ("", None), (1,): ("*", 0)}
        return self._graph.diagram(marks.get(tuple(left), ("?", None)) for left in domains)

    def _largest(self, query: Query) -> Result[list[Any]]:
        """Each connected component is searched alone. With a `size`, reaching it is enough."""
        graph, budget, size = self._graph, query.budget, self.size
        sure, rest = self._simplified(budget)
        parts = [
            BitGraph({vertex: graph.neighbours[vertex] for vertex in graph.by_degree(component)})
            for component in graph.components(rest)
        ]
        best = [part.greedy_set() for part in parts]
        bounds = [len(part.cover(part.everything)) for part in parts]

        def is_settled() -> bool:
            """Whether the size has been reached, or is out of reach."""
            if size is None:
                return False
            return not sum(map(int.bit_count, best)) < size - len(sure) <= sum(bounds)

        def improve() -> None:
            for i, part in enumerate(parts):
                wanted = best[i].bit_count() + 1
                for larger in independent_sets(part, wanted, budget, improving=True):
                    best[i] = larger
                    if is_settled():
                        return
                bounds[i] = best[i].bit_count()

        status, reason = Status.OPTIMAL, None
        try:
            if not is_settled():
                improve()
        except Stopped as stop:
            status, reason = Status.STOPPED, stop.reason
        chosen = sure + [v for i, part in enumerate(parts) for v in part.named(best[i])]
        names = [graph.names[vertex] for vertex in sorted(chosen)]
        if size is None:
            return Result(status, names, len(names), len(sure) + sum(bounds), reason=reason)
        if len(names) >= size:
            return Result(Status.SOLVED, names[:size], size)
        return Result(Status.STOPPED if reason else Status.NONE, reason=reason)

    def _simplified(self, budget: Budget) -> tuple[list[int], set[int]]:
        """A vertex whose neighbours are all joined is in some largest set. Take all such."""
        neighbours = self._graph.neighbours
        # Track what is gone, since a set that has lost long runs of integers is slow to search.
        sure, gone = [], set(self._graph.loops)
        waiting = sorted(self._usable, reverse=True)
        while waiting:
            budget.check()
            vertex = waiting.pop()
            around = neighbours[vertex] - gone
            if vertex not in gone and all(len(around - neighbours[v]) == 1 for v in around):
                sure.append(vertex)
                gone |= around | {vertex}
                waiting += sorted({far for v in around for far in neighbours[v] - gone})
        return sure, self._usable - gone

    strategies = (
        Strategy("branch and bound", lambda s, _: s.size is None or not s.maximal, find=_largest),
        *by_model(lambda sets, query: sets._model(query.budget), cost=len),
    )
