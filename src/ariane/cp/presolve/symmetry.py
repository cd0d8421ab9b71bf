"""Constraints that keep one of each set of symmetric solutions (Crawford and others, 1996).

All the variables are put in one order, and a solution must be no later in dictionary order than
its image under each swap. The first of the optimal solutions meets all such constraints at once.
Between rows that gives lex order, and between values it gives value precedence.
"""

from collections import Counter
from collections.abc import Iterable

from ariane.base import Budget
from ariane.cp.flat.model import FlatConstraint
from ariane.cp.presolve.cliques import disequalities, maximal_cliques
from ariane.cp.presolve.incidence import Incidence
from ariane.cp.presolve.locks import Definition
from ariane.cp.presolve.swaps import Swaps
from ariane.cp.presolve.workspace import Workspace

_LONGEST_COMPARISON = 120


def symmetry_breaking(
    space: Workspace, definitions: Iterable[Definition], budget: Budget
) -> list[FlatConstraint]:
    """Constraints that keep an optimal solution. They need no new handles."""
    space.budget = space.builder.budget = budget
    graph = Incidence(space, definitions)
    swaps = Swaps(graph, budget)
    if not swaps.classes:
        return []
    ranks = _ranks(space, graph, swaps)
    named = {x for xs, _ in graph.categories for x in xs}
    values = {node for _, nodes in graph.categories for node in nodes}
    constraints: list[FlatConstraint] = []
    for xs, own in graph.categories:
        pinned = named | (values - own.keys())
        chains: dict[int, list[int]] = {}
        for nodes in swaps.classes:
            for a, b, swap in swaps.among(nodes, pinned) if nodes[0] in own else ():
                if len(own.keys() & swap.keys()) == 2:
                    chain = chains[b] = chains.setdefault(a, [own[a]])
                    chain.append(own[b])
        order = sorted(xs, key=ranks.__getitem__)
        for chain in {chain[0]: chain for chain in chains.values()}.values():
            constraints.append(("precede", (order, chain), None, -1))
    swaps.forget()
    # A condition's literal follows from other variables, and is swapped along with those.
    implied = {row.roots()[-1] for row in space.rows.values() if row.iff} | values
    classes = [nodes for nodes in swaps.classes if nodes[0] not in implied]
    for nodes in sorted(classes, key=lambda nodes: ranks[nodes[0]]):
        for _, _, swap in swaps.among(nodes, values):
            firsts = sorted((x for x in swap if ranks[x] < ranks[swap[x]]), key=ranks.__getitem__)
            # A 1 comes before a 0, so that the first rows of a matrix are the first to be filled.
            pairs = [
                (swap[x], x) if space.is_binary(x) and x not in named else (x, swap[x])
                for x in firsts[:_LONGEST_COMPARISON]
            ]
            constraints.append(("lex_less", (*map(list, zip(*pairs, strict=True)), 0), None, -1))
    return constraints


def _ranks(space: Workspace, graph: Incidence, swaps: Swaps) -> dict[int, int]:
    """Categories come first, one by one, and then decisions. The most constrained lead."""
    weights: Counter[int] = Counter()
    for row in space.budget.paced(space.rows.values()):
        total = sum(map(abs, row.weights.values()))
        for x, weight in row.weights.items():
            weights[x] += 2**20 * abs(weight) // total
    for _, bins, sizes in space.of_kind("bin_packing"):
        for x, size in zip(bins, sizes, strict=True):
            weights.update(dict.fromkeys(space.roots([x]), size))
    for nodes in swaps.classes:
        for x in nodes:
            weights[x] = weights[nodes[0]]
    pairs = list(disequalities(space, space.rows.items()).values())
    cliques = [space.roots(xs) for xs, _ in space.of_kind("all_different")]
    cliques += (clique for clique, _ in maximal_cliques(pairs)) if graph.categories else ()
    clique = set(max(cliques, key=len, default=()))
    categories = {x: i for i, (xs, _) in enumerate(graph.categories) for x in xs}
    model = space.model
    searched = [x for stage in model.stages for x in stage.handles]
    decisions = set(space.roots(searched or model.decisions or model.outputs))

    def key(x: int) -> tuple[int, bool, int, int]:
        if x in categories:
            return categories[x], x not in clique, -weights[x], x
        return len(graph.categories), x not in decisions, -weights[x], x

    return {x: rank for rank, x in enumerate(sorted(graph.colours, key=key))}
