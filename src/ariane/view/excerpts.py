"""The top of a tree that is too large to be one picture, as that of an endless search is."""

from bisect import bisect_right
from dataclasses import replace

from ariane.base import Outcome
from ariane.view.picture import picture_of
from ariane.view.record import Node, Record

SLIDE = (1920, 1200)
_DEEPEST, _MOST_NODES = 14, 60


def fitting_a_slide(record: Record) -> Record:
    """As many levels as are high enough for a slide, then as many nodes as are wide enough."""

    def size(depth: int, count: int) -> tuple[int, int]:
        scene = picture_of(top_of(record, depth, count), printed=False, spell=str)
        return scene.width, scene.height

    depths, counts = range(1, _DEEPEST + 1), range(1, _MOST_NODES + 1)
    depth = max(bisect_right(depths, SLIDE[1], key=lambda d: size(d, _MOST_NODES)[1]), 1)
    count = max(bisect_right(counts, SLIDE[0], key=lambda n: size(depth, n)[0]), 1)
    return top_of(record, depth, count)


def top_of(record: Record, depth: int, count: int) -> Record:
    """The first `count` nodes down to `depth`. A branch that is cut short is marked as going on.

    A solution found further down hangs from the last node of its branch.
    """
    top = Record(record.limit)
    searches = {search: replace(search, nodes=[], partial=False) for search in record.searches}
    top.searches = list(searches.values())
    # For each node, its depth and its nearest ancestor that was kept, which may be itself.
    places: dict[int | None, tuple[int, Node | None]] = {None: (-1, None)}
    for node in record.nodes:
        above_depth, above = places[node.parent]
        is_wanted = above_depth < depth or node.outcome is Outcome.SOLUTION
        if is_wanted and len(top.nodes) < count:
            label, facts = node.label, node.facts
            if above_depth >= depth:
                label, facts = (
                    "…",
                    {name: fact for name, fact in facts.items() if name != "unifier"},
                )
            parent = above.number if above else None
            above = top.add(searches[node.search], parent, label, node._reported)
            top.update(above, node.outcome, facts)
        elif above and above.outcome is None:
            top.update(above, Outcome.UNFINISHED, {})
        places[node.number] = (above_depth + 1, above)
    return top
