"""The techniques that look for a fixed pattern. Each returns its first useful deduction, if any."""

from collections.abc import Iterator
from itertools import combinations

from ariane.base import Phrase
from ariane.base.bits import members
from ariane.puzzles.sudoku.candidates import values_in
from ariane.puzzles.sudoku.human.notes import Deduction, Notes, listed, placement

_LINES = (Phrase("rows"), Phrase("columns"))


def hidden_single(notes: Notes) -> Deduction | None:
    """A value with one place in a unit. Boxes come first, where people see them soonest."""
    layout = notes.layout
    for unit in (*range(2 * layout.size, 3 * layout.size), *range(2 * layout.size)):
        for value, places in notes.places.items():
            if (here := places & notes.units[unit]).bit_count() == 1:
                cell = here.bit_length() - 1
                where, name = layout.unit_name(unit), layout.cell_name(cell)
                reason = Phrase("in {}, {} can go only in {}.", where, value, name)
                return placement(reason, cell, value)
    return None


def naked_single(notes: Notes) -> Deduction | None:
    for cell, mask in enumerate(notes.masks):
        if mask.bit_count() == 1:
            value = mask.bit_length()
            reason = Phrase("{} can hold only {}.", notes.layout.cell_name(cell), value)
            return placement(reason, cell, value)
    return None


def locked_candidates(notes: Notes) -> Deduction | None:
    """A value whose places in a box share a line, or whose places in a line share a box."""
    layout = notes.layout
    for unit in reversed(range(len(notes.units))):
        for value, places in notes.places.items():
            if not (here := places & notes.units[unit]):
                continue
            for other in layout.units_of[here.bit_length() - 1]:
                there = places & notes.units[other]
                if there != here and there & here == here:
                    cells = list(members(here))
                    reason = Phrase(
                        "in {}, {} can go only in {}, so it goes nowhere else in {}.",
                        layout.unit_name(unit),
                        value,
                        notes.names(cells, "or"),
                        layout.unit_name(other),
                    )
                    removed = ((cell, value) for cell in members(there ^ here))
                    return notes.removal(reason, cells, removed)
    return None


def _tight_groups(
    notes: Notes, sets: dict[int, int], count: int
) -> Iterator[tuple[list[int], int]]:
    """Every `count` keys whose sets have `count` members between them, with that union."""
    small = [(key, bits) for key, bits in sets.items() if 1 < bits.bit_count() <= count]
    stack: list[tuple[list[int], int, int]] = [([], 0, 0)] if len(small) >= count else []
    while stack:
        notes.budget.check()
        keys, union, start = stack.pop()
        if len(keys) == count:
            yield keys, union
            continue
        for index in reversed(range(start, len(small))):
            key, bits = small[index]
            if (union | bits).bit_count() <= count:
                stack.append(([*keys, key], union | bits, index + 1))


def naked_subset(notes: Notes, count: int) -> Deduction | None:
    """Some cells of a unit that have as many candidates between them."""
    for unit, cells in enumerate(notes.layout.units):
        masks = {cell: notes.masks[cell] for cell in cells}
        for group, union in _tight_groups(notes, masks, count):
            others = (cell for cell in cells if cell not in group)
            if removed := [(c, value) for c in others for value in values_in(masks[c] & union)]:
                reason = Phrase(
                    "{} can hold only {}, so these values go nowhere else in {}.",
                    notes.names(group),
                    listed(values_in(union)),
                    notes.layout.unit_name(unit),
                )
                return notes.removal(reason, group, removed)
    return None


def hidden_subset(notes: Notes, count: int) -> Deduction | None:
    """Some values that have as many places between them in a unit."""
    for unit, inside in enumerate(notes.units):
        places = {value: cells & inside for value, cells in notes.places.items()}
        for values, union in _tight_groups(notes, places, count):
            cells = list(members(union))
            removed = [(c, v) for c in cells for v in values_in(notes.masks[c]) if v not in values]
            if removed:
                reason = Phrase(
                    "in {}, {} can go only in {}, so these cells hold nothing else.",
                    notes.layout.unit_name(unit),
                    listed(values),
                    notes.names(cells),
                )
                return notes.removal(reason, cells, removed)
    return None


def fish(notes: Notes, count: int) -> Deduction | None:
    """Some rows in which a value is confined to as many columns, or the other way round."""
    size = notes.layout.size
    for value, places in notes.places.items():
        spots = {cell: divmod(cell, size) for cell in members(places)}
        for along, (lines, crossing) in enumerate([_LINES, _LINES[::-1]]):
            reach = dict.fromkeys(range(size), 0)
            for spot in spots.values():
                reach[spot[along]] |= 1 << spot[1 - along]
            for base, cover in _tight_groups(notes, reach, count):
                covered = [cell for cell, spot in spots.items() if cover >> spot[1 - along] & 1]
                cells = [cell for cell in covered if spots[cell][along] in base]
                if removed := [(cell, value) for cell in covered if cell not in cells]:
                    reason = Phrase(
                        "in {} {}, {} can go only in {} {} ({}), "
                        "so it goes nowhere else in those {}.",
                        lines,
                        listed(line + 1 for line in base),
                        value,
                        crossing,
                        listed(values_in(cover)),
                        notes.names(cells),
                        crossing,
                    )
                    return notes.removal(reason, cells, removed)
    return None


def xy_wing(notes: Notes) -> Deduction | None:
    """A cell {x, y} that sees an {x, z} and a {y, z}: one of those two is z."""
    masks, name = notes.masks, notes.layout.cell_name
    pairs = sum(1 << cell for cell, mask in enumerate(masks) if mask.bit_count() == 2)
    for pivot in members(pairs):
        notes.budget.check()
        for left, right in combinations(members(pairs & notes.seen_by[pivot]), 2):
            if masks[left] ^ masks[right] != masks[pivot]:
                continue
            z = (masks[left] & masks[right]).bit_length()
            if losers := notes.places[z] & notes.seen_by[left] & notes.seen_by[right]:
                x, y = ((masks[pivot] & masks[wing]).bit_length() for wing in (left, right))
                reason = Phrase(
                    "{} is {} or {}. If it is {}, {} is {}; if it is {}, {} is {}. "
                    "So no cell that sees both can be {}.",
                    *(name(pivot), x, y),
                    *(x, name(left), z),
                    *(y, name(right), z),
                    z,
                )
                removed = ((cell, z) for cell in members(losers))
                return notes.removal(reason, (pivot, left, right), removed)
    return None
