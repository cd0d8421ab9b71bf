"""The techniques that follow links between candidates.

Two candidates are *weakly* linked if they cannot both be true, and *strongly* if they cannot both
be false either: they are the last two of a cell, or a value's last two places in a unit.
"""

from collections import defaultdict
from functools import reduce
from operator import or_

from ariane.base import Phrase
from ariane.base.bits import members
from ariane.base.phrases import joined
from ariane.puzzles.sudoku.candidates import exact_cover
from ariane.puzzles.sudoku.human.notes import Deduction, Notes


def simple_colouring(notes: Notes) -> Deduction | None:
    """Colour one value's strong links in two: one colour is all true, the other all false."""
    for value, places in notes.places.items():
        notes.budget.check()
        linked: dict[int, int] = defaultdict(int)
        for unit in notes.units:
            if (pair := places & unit).bit_count() == 2:
                for cell in members(pair):
                    linked[cell] |= pair ^ 1 << cell
        while linked:
            colours, frontier, side = [0, 0], 1 << min(linked), 0
            while frontier:
                colours[side] |= frontier
                reached = reduce(or_, [linked.pop(cell) for cell in members(frontier)])
                frontier, side = reached & ~(colours[0] | colours[1]), 1 - side
            if deduction := _colour_verdict(notes, value, colours):
                return deduction
    return None


def _colour_verdict(notes: Notes, value: int, colours: list[int]) -> Deduction | None:
    sights = [reduce(or_, (notes.seen_by[cell] for cell in members(c))) for c in colours]
    for colour, sight in zip(colours, sights, strict=True):
        if clashing := colour & sight:
            first = next(members(clashing))
            second = next(members(colour & notes.seen_by[first]))
            losers = colour
            why = Phrase(
                "{} see each other, so it is not their group.", notes.names([first, second])
            )
            break
    else:
        losers = notes.places[value] & sights[0] & sights[1]
        why = Phrase("No cell that sees both groups can be {}.", value)
    if not losers:
        return None
    one, other = (list(members(colour)) for colour in colours)
    reason = Phrase(
        "following the units where {} has two places, it goes either in {}, or in {}. {}",
        value,
        notes.names(one),
        notes.names(other),
        why,
    )
    removed = ((cell, value) for cell in members(losers))
    return notes.removal(reason, one + other, removed)


class _Links:
    """The candidates, numbered; for those that have a strong link, their links as sets."""

    def __init__(self, notes: Notes) -> None:
        self.candidates, groups = exact_cover(notes.layout, notes.masks, notes.budget)
        self.strong: dict[int, list[int]] = defaultdict(list)
        for first, second in (pair for pair in groups.values() if len(pair) == 2):
            self.strong[first].append(second)
            self.strong[second].append(first)
        self.linked = sum(1 << node for node in self.strong)
        self.weak: dict[int, int] = defaultdict(int)
        for nodes in groups.values():
            notes.budget.check()
            if ends := [node for node in nodes if node in self.strong]:
                bits = sum(1 << node for node in nodes)
                for node in ends:
                    self.weak[node] |= bits ^ 1 << node

    def shortest_from(self, start: int, longest: int) -> list[int] | None:
        """Suppose `start` false, and go on until what follows has a rival in common with it."""
        false_because: dict[int, int] = {}
        true_because: dict[int, int] = {}
        frontier, unseen = [start], self.linked ^ 1 << start
        for _ in range(longest // 2):
            following = []
            for false in frontier:
                for true in self.strong[false]:
                    if true in true_because:
                        continue
                    true_because[true] = false
                    if false != start and self.weak[true] & self.weak[start]:
                        path = [true, false]
                        while path[-1] != start:
                            path += (cause := false_because[path[-1]]), true_because[cause]
                        return path[::-1]
                    for rival in members(self.weak[true] & unseen):
                        false_because[rival] = true
                        following.append(rival)
                    unseen &= ~self.weak[true]
            if not (frontier := following):
                break
        return None


def chain(notes: Notes, longest: int | None = None) -> Deduction | None:
    """The shortest chain of alternately strong and weak links that rules something out."""
    links = _Links(notes)
    longest = longest or 2 * len(links.strong)
    best = None
    for start in sorted(links.strong):
        notes.budget.check()
        if path := links.shortest_from(start, longest):
            best, longest = path, len(path) - 2
    if best is None:
        return None
    nodes = [links.candidates[node] for node in best]
    claims = [(notes.layout.cell_name(cell), value) for cell, value in nodes]
    first, *following = (
        Phrase("{} is {}", name, value) if index % 2 else Phrase("{} is not {}", name, value)
        for index, (name, value) in enumerate(claims)
    )
    either = dict.fromkeys(Phrase("{} is {}", *claim) for claim in (claims[0], claims[-1]))
    ends, consequences = joined(Phrase(" or "), either), joined(Phrase(", so "), following)
    return notes.removal(
        Phrase("if {}, then {}. Therefore {}.", first, consequences, ends),
        dict.fromkeys(cell for cell, _ in nodes),
        (links.candidates[node] for node in members(links.weak[best[0]] & links.weak[best[-1]])),
    )
