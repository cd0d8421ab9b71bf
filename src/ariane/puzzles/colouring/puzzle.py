"""The colouring model, and the descent to the fewest colours."""

from __future__ import annotations

from collections.abc import Mapping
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
from ariane.graphs.network import Network
from ariane.puzzles.colouring.deciding import connected_order, decide, greedy
from ariane.puzzles.common.checking import number_in, shown, values_for
from ariane.puzzles.common.model_search import by_model
from ariane.puzzles.common.puzzle import Puzzle
from ariane.puzzles.common.strategy import Query, Strategy
from ariane.puzzles.common.symmetry import changed
from ariane.view import Figure

MOST_COLOURS = 1_000_000

Colours = dict[Any, int]


class Colouring(Puzzle[Colours]):
    """A solution maps each vertex to a colour from 1 to `colours`; its cost is the colours used.

    `graph` is anything that `ariane.graphs.Graph` takes. Without `colours`, `solve` proves the
    fewest; stopped early, it holds its best colouring and the `bound` proved so far. `solutions`
    and `count` then use that fewest. `given` fixes the colours of some vertices. With `distinct`,
    colourings that differ only by the names of the colours count as one.

    >>> pentagon = [(i, (i + 1) % 5) for i in range(5)]
    >>> Colouring(pentagon).solve().cost, Colouring(pentagon, 3).count()
    (3, 30)
    """

    def __init__(
        self,
        graph: GraphLike | Network,
        colours: int | None = None,
        *,
        given: Mapping[Any, int] | None = None,
        distinct: bool = False,
    ) -> None:
        self._graph = graph if isinstance(graph, Network) else Network(graph)
        self.notation = self._graph.names
        if colours is not None:
            colours = whole_number(colours, "the number of colours", 1, MOST_COLOURS)
        self.colours = colours
        self.distinct = distinct
        self._given = self._checked(given or {})
        if loops := self._graph.loops:
            self.obstacle = f"the vertex {brief(self._graph.names[loops[0]])} is joined to itself"

    def model(self) -> tuple[ar.Model, Any]:
        """Without `colours`, it minimises them, and keeps one colouring of each renaming."""
        return self._model(Budget())

    def _model_for(self, query: Query) -> tuple[ar.Model, Any]:
        """Without `colours`, a list or a count is of the colourings that use the fewest."""
        puzzle = self
        if self.colours is None and query.question != "find":
            fewest = self._fewest(query)
            if fewest.status is Status.STOPPED:
                raise Stopped(fewest.reason or "search")
            puzzle = changed(self, colours=int(fewest.bound or 1))
        # The nodes spent on stating the model are not those of its search.
        with Budget(timeout=query.budget.rest()["timeout"], cancel=query.budget.cancel) as aside:
            return puzzle._model(aside)

    def _model(self, budget: Budget) -> tuple[ar.Model, Any]:
        graph, everyone = self._graph, set(range(len(self._graph)))
        k = self.colours or max(greedy(graph, self._given, budget), default=1)
        m = ar.Model()
        x = [m.int(range(1, k + 1), name=brief(name)) for name in budget.paced(graph.names)]
        for clique in graph.covering_cliques(everyone, budget):
            m.add(ar.all_different(x[vertex] for vertex in clique))
        for vertex, colour in enumerate(self._given):
            if colour:
                m.add(x[vertex] == colour, name=Phrase("given"))
        for vertex in graph.loops:
            m.add(x[vertex] != x[vertex], name=Phrase("a loop"))
        if x and (self.distinct or self.colours is None):
            order = connected_order(graph, everyone, graph.large_clique(k, budget), budget)
            used = self._use_colours_in_order(m, [x[vertex] for vertex in order], k)
            if self.colours is None:
                m.minimize(used)
        return m, dict(zip(graph.names, x, strict=True))

    def _use_colours_in_order(self, m: ar.Model, x: list[Any], k: int) -> Any:
        """A colour that is not given may appear only after the one before. Returns how many do."""
        spare = sorted(set(range(1, k + 1)).difference(self._given))
        ranks = {colour: rank for rank, colour in enumerate(spare, 1)}
        rank_of = [ranks.get(colour, 0) for colour in range(k + 1)]
        used: Any = 0
        for colour in x:
            rank = ar.element(rank_of, colour) if len(spare) < k else colour
            before, used = used, m.int(range(k + 1), name="colours so far")
            m.add(rank <= before + 1, used == ar.maximum([before, rank]), name=Phrase("symmetry"))
        return used

    def check_rules(self, candidate: Any) -> None:
        names, allowed = self._graph.names, range(1, (self.colours or MOST_COLOURS) + 1)
        colours = values_for(candidate, names, "vertex", "colour")
        for name, colour, given in zip(names, colours, self._given, strict=True):
            if given not in (0, number_in(colour, f"the colour of {shown(name)}", allowed)):
                raise InputError(f"{shown(name)} is given the colour {given}, not {colour}")
        if self.obstacle:
            raise InputError(self.obstacle)
        for u, v in self._graph.edges():
            if colours[u] == colours[v]:
                pair = f"{shown(names[u])} and {shown(names[v])}"
                raise InputError(f"the neighbours {pair} both have the colour {colours[u]}")

    def _is_solvable(self, **limits: Unpack[Limits]) -> bool:
        return not self.obstacle if self.colours is None else super()._is_solvable(**limits)

    def draw(self, solution: Mapping[Any, int]) -> Figure:
        """The vertices on a circle, each with its colour after a colon."""
        return self.draw_state({name: [colour] for name, colour in solution.items()})

    def draw_state(self, domains: Any) -> Figure:
        return self._graph.diagram(
            (f":{left[0]}", left[0] - 1) if len(left := domains[name]) == 1 else ("", None)
            for name in self._graph.names
        )

    def _within(self, query: Query) -> Result[Colours]:
        graph, budget, k = self._graph, query.budget, self.colours or 0
        colours: list[int] | None = greedy(graph, self._given, budget)
        if max(colours or [0]) > k:
            clique = graph.large_clique(k + 1, budget)
            if len(clique) > k:
                names = ", ".join(brief(graph.names[vertex]) for vertex in sorted(clique))
                return Result(Status.NONE, reason=f"the vertices {names} are all joined")
            colours = decide(graph, k, self._given, clique, query.seed, budget)
        if colours is None:
            return Result(Status.NONE)
        return Result(Status.SOLVED, self._named(colours), len(set(colours)))

    def _fewest(self, query: Query) -> Result[Colours]:
        """Ask for one colour fewer until that fails, or a clique shows that it would."""
        graph, budget = self._graph, query.budget
        best = greedy(graph, self._given, budget)
        clique: list[int] = []
        try:
            clique = graph.large_clique(max(best, default=0), budget)
            while (used := len(set(best))) > len(clique):
                better = decide(graph, used - 1, self._given, clique, query.seed, budget)
                if better is None:
                    break
                renamed = {colour: new for new, colour in enumerate(sorted(set(better)), 1)}
                best = [renamed[colour] for colour in better]
        except Stopped as stop:
            used = len(set(best))
            return Result(Status.STOPPED, self._named(best), used, len(clique), reason=stop.reason)
        return Result(Status.OPTIMAL, self._named(best), used, used)

    strategies = (
        Strategy("SAT", lambda colouring, _: colouring.colours is None, find=_fewest),
        Strategy("SAT", lambda colouring, _: colouring.colours is not None, find=_within),
        *by_model(_model_for, cost=lambda colours: len(set(colours.values()))),
    )

    def _named(self, colours: list[int]) -> Colours:
        return dict(zip(self._graph.names, colours, strict=True))

    def _checked(self, given: Mapping[Any, int]) -> list[int]:
        graph = self._graph
        if not isinstance(given, Mapping):
            raise InputError(f"given must map vertices to colours, not {brief(given)}")
        if given and self.colours is None:
            raise InputError("with given colours, say how many colours there are")
        colours = [0] * len(graph)
        for name, colour in given.items():
            if name not in graph.index:
                raise InputError(f"the given vertex {brief(name)} is not in the graph")
            vertex = graph.index[name]
            colours[vertex] = whole_number(colour, f"the colour of {brief(name)}", 1, self.colours)
            for other in graph.neighbours[vertex]:
                if colours[other] == colour:
                    raise InputError(
                        f"the neighbours {brief(graph.names[other])} and {brief(name)} "
                        f"are both given the colour {colour}"
                    )
        return colours
