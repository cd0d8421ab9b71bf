"""Finds automorphisms that swap two things, such as two rows of a matrix.

Colour refinement says which nodes may be alike. The swap of two of them is spread through their
constraints, by pairing in the order in which the model was written. That is a guess, so each swap
is then checked against every constraint that it touches.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import TypeAlias

from ariane.base import Budget
from ariane.cp.presolve.incidence import Incidence

_MOST_ROUNDS = 6
_MOST_FAILURES = 3  # in a row, in one class
_STEPS_PER_LABEL = 12

Swap: TypeAlias = dict[int, int]
"""Where each node that moves goes. Done twice, it changes nothing."""


class Swaps:
    def __init__(self, graph: Incidence, budget: Budget) -> None:
        self._graph, self._budget = graph, budget
        self.uses: dict[int, list[tuple[int, int]]] = {x: [] for x in graph.colours}
        """The constraints of each node, with its label in each."""
        for constraint, labels in budget.paced(enumerate(graph.labels)):
            for x, label in labels.items():
                self.uses[x].append((constraint, label))
        self.steps = 0
        self._most_steps = 10_000 + _STEPS_PER_LABEL * sum(map(len, graph.labels))
        self._colours, self._constraint_colours = dict(graph.colours), list(graph.shapes)
        self.classes = self._refine()
        """The colour classes of two nodes or more. No automorphism moves a node between classes."""
        self._known: set[tuple[int, frozenset[tuple[int, int]]]] = set()
        self._orbits: dict[int, int] = {}

    def _refine(self) -> list[list[int]]:
        graph, colours, constraint_colours = self._graph, self._colours, self._constraint_colours
        classes = self._split([sorted(colours)])
        for _ in range(_MOST_ROUNDS):
            alike = [x for nodes in classes for x in nodes]
            for c in self._budget.paced({c for x in alike for c, _ in self.uses[x]}):
                labels = graph.labels[c]
                pairs = zip(labels.values(), map(colours.__getitem__, labels), strict=True)
                constraint_colours[c] = hash((constraint_colours[c], sum(map(hash, pairs))))
            for x in self._budget.paced(alike):
                colours[x] = hash(
                    (colours[x], sum([hash((constraint_colours[c], n)) for c, n in self.uses[x]]))
                )
            self.steps += sum(len(self.uses[x]) for x in alike)
            before, classes = classes, self._split(classes)
            if classes == before:
                break
        return classes

    def _split(self, classes: list[list[int]]) -> list[list[int]]:
        parts = defaultdict(list)
        for nodes in classes:
            for x in nodes:
                parts[self._colours[x]].append(x)
        return [nodes for nodes in parts.values() if len(nodes) > 1]

    def among(self, nodes: list[int], pinned: Collection[int]) -> Iterator[tuple[int, int, Swap]]:
        """Swaps that join the nodes of a class, each with the two that it began with.

        Where it can, it swaps neighbours, whose order says the most.
        """
        recent, gap, failures = nodes[0], 0, 0
        for node in nodes[1:]:
            if failures == _MOST_FAILURES or self.steps > self._most_steps:
                return
            if self._first(node) != node:
                continue
            partners = [recent] if node - recent == gap else [recent, self._first(recent)]
            tried = ((a, self._spread(a, node, pinned)) for a in dict.fromkeys(partners))
            found = [(a, swap) for a, swap in tried if swap and self._holds(swap)]
            failures = 0 if found else failures + 1
            if found:
                a, swap = min(found, key=lambda entry: len(entry[1]))
                gap = node - a
                for x, y in swap.items():
                    x, y = sorted((self._first(x), self._first(y)))
                    if x != y:
                        self._orbits[y] = x
                yield a, node, swap
            recent = node

    def forget(self) -> None:
        """Nodes that the swaps so far have joined may be joined again."""
        self._orbits.clear()

    def _first(self, node: int) -> int:
        """The first of the nodes to which the swaps so far can take it."""
        while node in self._orbits:
            parent = self._orbits[node]
            self._orbits[node] = self._orbits.get(parent, parent)
            node = parent
        return node

    def _spread(self, a: int, b: int, pinned: Collection[int]) -> Swap | None:
        self._budget.check()
        swap, pairs = {a: b, b: a}, [(a, b)]
        paired: set[int] = set()
        for u, v in pairs:
            if u in pinned or self.steps > self._most_steps:
                return None
            theirs = self._unpaired(v, u, paired)
            for key, own in self._unpaired(u, v, paired).items():
                for c, d in zip(own, theirs[key], strict=False):
                    paired.update((c, d))
                    others = self._unswapped(d, c, swap)
                    for kind, xs in self._unswapped(c, d, swap).items():
                        for x, y in zip(xs, others[kind], strict=False):
                            if x not in swap and y not in swap:
                                swap[x], swap[y] = y, x
                                pairs.append((x, y))
        return swap

    def _unpaired(self, u: int, v: int, paired: set[int]) -> dict[tuple[int, int], list[int]]:
        """The constraints of u that treat v otherwise, by kind."""
        labels, kinds = self._graph.labels, defaultdict(list)
        self.steps += len(self.uses[u])
        for c, label in self.uses[u]:
            if c not in paired and labels[c].get(v) != label:
                kinds[self._constraint_colours[c], label].append(c)
        return kinds

    def _unswapped(self, c: int, d: int, swap: Swap) -> dict[tuple[int, int], list[int]]:
        """The nodes of c that d treats otherwise, by kind."""
        own, other, kinds = self._graph.labels[c], self._graph.labels[d], defaultdict(list)
        self.steps += len(own) // 2
        for x in sorted(x for x, _ in own.items() - other.items() if x not in swap):
            kinds[self._colours[x], own[x]].append(x)
        return kinds

    def _holds(self, swap: Swap) -> bool:
        graph = self._graph
        if any(graph.colours[x] != graph.colours[y] for x, y in swap.items()):
            return False
        if not self._known:
            self._known.update(map(_key, graph.shapes, map(dict.items, graph.labels)))
        labels = graph.labels
        moved = {c for x, y in swap.items() for c, n in self.uses[x] if labels[c].get(y) != n}
        self.steps += sum(len(labels[c]) for c in moved) // 2
        return all(
            _key(graph.shapes[c], [(swap.get(x, x), n) for x, n in labels[c].items()])
            in self._known
            for c in moved
        )


def _key(shape: int, labels: Iterable[tuple[int, int]]) -> tuple[int, frozenset[tuple[int, int]]]:
    return shape, frozenset(labels)
