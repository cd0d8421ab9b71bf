"""The values that each cell may still take.

A *mask* is a set of values as an integer, in which bit v - 1 stands for the value v.
"""

from collections import defaultdict
from functools import lru_cache
from typing import TypeAlias

from ariane.base import Budget, Phrase
from ariane.base.bits import members
from ariane.puzzles.sudoku.geometry import Layout, layout_of
from ariane.puzzles.sudoku.grid import Grid

Candidate: TypeAlias = tuple[int, int]
"""A cell and a value."""


@lru_cache(4096)
def values_in(mask: int) -> tuple[int, ...]:
    return tuple(members(mask << 1))


def candidate_masks(puzzle: Grid) -> list[int]:
    """For each empty cell, the values that no clue among its peers has taken; 0 for the others."""
    layout = layout_of(puzzle.box)
    used = [sum(1 << puzzle.cells[cell] >> 1 for cell in unit) for unit in layout.units]
    everything = (1 << layout.size) - 1
    return [
        0 if clue else everything & ~(used[row] | used[column] | used[zone])
        for clue, (row, column, zone) in zip(puzzle.cells, layout.units_of, strict=True)
    ]


def with_values(masks: list[int], values: bytes | bytearray) -> list[int]:
    """The same masks, but that of a filled cell holds its value."""
    return [mask | 1 << value >> 1 for mask, value in zip(masks, values, strict=True)]


def exact_cover(
    layout: Layout, masks: list[int], budget: Budget
) -> tuple[dict[int, Candidate], dict[tuple[int, int], list[int]]]:
    """The candidates, numbered from 1, and the groups of which exactly one is true.

    The group `(cell, 0)` has a cell's candidates, and `(unit, value)` a value's places in a unit.
    """
    candidates: dict[int, Candidate] = {}
    groups: dict[tuple[int, int], list[int]] = defaultdict(list)
    for cell, (mask, units) in enumerate(zip(masks, layout.units_of, strict=True)):
        budget.check()
        in_cell = groups[cell, 0] = []
        for number, value in enumerate(values_in(mask), len(candidates) + 1):
            candidates[number] = cell, value
            in_cell.append(number)
            for unit in units:
                groups[unit, value].append(number)
    return candidates, groups


def propagate_singles(
    layout: Layout, masks: list[int], cells: list[int], budget: Budget
) -> str | None:
    """Narrow `masks` to a fixpoint, starting from `cells`. Returns what failed, if anything."""
    everything = (1 << layout.size) - 1
    while True:
        # A cell with one value takes it from its peers.
        while cells:
            budget.check()
            cell = cells.pop()
            if not (mask := masks[cell]):
                return Phrase("no value is left for {}", layout.cell_name(cell))
            for unit in () if mask & mask - 1 else layout.units_of[cell]:
                for peer in layout.units[unit]:
                    if masks[peer] & mask and peer != cell:
                        left = masks[peer] = masks[peer] ^ mask
                        if not left & left - 1:
                            cells.append(peer)
        # A value with one place in a unit goes there.
        for unit, inside in enumerate(layout.units):
            once = twice = 0
            for cell in inside:
                twice |= once & masks[cell]
                once |= masks[cell]
            if lost := everything & ~once:
                return Phrase("{} has no place in {}", lost.bit_length(), layout.unit_name(unit))
            for cell in inside:
                if (only := masks[cell] & ~twice) and masks[cell] != only & -only:
                    masks[cell] = only & -only
                    cells.append(cell)
        if not cells:
            return None
