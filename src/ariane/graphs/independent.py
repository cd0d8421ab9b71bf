"""Independent sets by branch and bound on bit sets, after Tomita and Seki (2003).

An independent set takes at most one vertex of a clique. So the cliques of a greedy cover of the
candidates bound how many of them can still be added.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, Self

from ariane.base import Budget, InputError, Outcome, Phrase, brief
from ariane.base.bits import members
from ariane.view.reporting import BranchTracer

MOST_VERTICES = 50_000


class BitGraph:
    """An undirected graph whose sets of vertices are integers: bit i stands for `names[i]`.

    Neighbours that are not keys of `adjacency` are left out, and so are loops.
    """

    def __init__(self, adjacency: Mapping[Any, Iterable[Any]]) -> None:
        if len(adjacency) > MOST_VERTICES:
            raise InputError(
                f"the graph has {len(adjacency):,} vertices; the limit is {MOST_VERTICES:,}"
            )
        self.names = list(adjacency)
        index = {name: i for i, name in enumerate(self.names)}
        self.everything = (1 << len(self.names)) - 1
        self.neighbours = [
            sum(1 << index[other] for other in others if other in index and other != name)
            for name, others in adjacency.items()
        ]

    @classmethod
    def sharing(cls, names: list[Any], groups: Callable[[Any], Iterable[Hashable]]) -> Self:
        """The graph in which two vertices are joined if they are in a common group."""
        graph = cls(dict.fromkeys(names, ()))
        members_of: defaultdict[Hashable, int] = defaultdict(int)
        for vertex, name in enumerate(names):
            for group in groups(name):
                members_of[group] |= 1 << vertex
        for vertex, name in enumerate(names):
            for group in groups(name):
                graph.neighbours[vertex] |= members_of[group] ^ 1 << vertex
        return graph

    def named(self, vertices: int) -> list[Any]:
        return [self.names[vertex] for vertex in members(vertices)]

    def greedy_set(self) -> int:
        """A maximal independent set that prefers the first vertices."""
        chosen = 0
        for vertex, neighbours in enumerate(self.neighbours):
            if not chosen & neighbours:
                chosen |= 1 << vertex
        return chosen

    def cover(self, vertices: int) -> list[int]:
        """Disjoint cliques that hold all of `vertices`, each grown from the first that is left."""
        cliques = []
        while vertices:
            clique, common = 0, vertices
            while common:
                lowest = common & -common
                clique |= lowest
                common &= self.neighbours[lowest.bit_length() - 1]
            cliques.append(clique)
            vertices ^= clique
        return cliques


def independent_sets(
    graph: BitGraph,
    size: int,
    budget: Budget,
    tracer: BranchTracer | None = None,
    improving: bool = False,
) -> Iterator[int]:
    """Every independent set of `size` vertices, which must be 1 or more.

    If `improving`, ever larger sets of at least that size instead; the last is a largest.
    """
    # A level of the stack holds the chosen set, its candidates, and the cliques that cover them.
    stack = [(0, graph.everything, graph.cover(graph.everything))]
    while stack:
        chosen, candidates, cliques = stack.pop()
        depth = len(stack)
        if not cliques or depth + len(cliques) < size:
            continue
        budget.visit()
        vertex = cliques[-1] & -cliques[-1]
        cliques[-1] ^= vertex
        if not cliques[-1]:
            cliques.pop()
        stack.append((chosen, candidates ^ vertex, cliques))
        index = vertex.bit_length() - 1
        chosen, candidates = chosen | vertex, (candidates ^ vertex) & ~graph.neighbours[index]
        depth += 1
        if tracer and tracer.listening:
            tracer.node(depth, brief(graph.names[index]), (chosen, candidates))
        if depth >= size and not (improving and candidates):
            if tracer:
                tracer.end(depth, Outcome.SOLUTION)
            yield chosen
            size = depth + improving
        elif depth + len(cliques := graph.cover(candidates)) >= size:
            stack.append((chosen, candidates, cliques))
        else:
            budget.stats.failures += 1
            if tracer:
                reason = Phrase("at most {} more can be added", len(cliques))
                tracer.end(depth, Outcome.FAILURE, reason=reason)
