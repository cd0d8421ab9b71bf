"""Pencil marks: the candidates of each empty cell, and the places left to each value.

A set of values is a mask. A set of cells has a bit for each cell's number.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ariane.base import Budget, Phrase
from ariane.base.bits import members
from ariane.base.phrases import joined
from ariane.puzzles.sudoku.candidates import (
    Candidate,
    candidate_masks,
    propagate_singles,
    values_in,
    with_values,
)
from ariane.puzzles.sudoku.geometry import Box, layout_of
from ariane.puzzles.sudoku.grid import Grid


class Deduction(NamedTuple):
    """What a technique finds: a `Step`, but for the technique's name."""

    text: str
    cells: tuple[int, ...]
    placed: tuple[Candidate, ...] = ()
    removed: tuple[Candidate, ...] = ()


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = map(str, items)
    if not others:
        return final
    start = ", ".join(others)
    return Phrase("{} or {}", start, final) if last == "or" else Phrase("{} and {}", start, final)


def placement(reason: str, cell: int, value: int) -> Deduction:
    return Deduction(reason, (cell,), placed=((cell, value),))


@cache
def _cell_sets(box: Box) -> tuple[list[int], list[int]]:
    layout = layout_of(box)
    units = [sum(1 << cell for cell in unit) for unit in layout.units]
    seen = [
        (units[row] | units[column] | units[zone]) ^ 1 << cell
        for cell, (row, column, zone) in enumerate(layout.units_of)
    ]
    return units, seen


class Notes:
    """`units[u]` is the set of a unit's cells, and `seen_by[c]` that of a cell's peers."""

    def __init__(self, puzzle: Grid, budget: Budget) -> None:
        self.layout = layout_of(puzzle.box)
        self.budget = budget
        self.units, self.seen_by = _cell_sets(puzzle.box)
        self.values = bytearray(puzzle.cells)
        self.masks = candidate_masks(puzzle)
        self._places: dict[int, int] | None = None

    @property
    def places(self) -> dict[int, int]:
        """For each value, the set of empty cells that may take it."""
        if self._places is None:
            self._places = places = dict.fromkeys(range(1, self.layout.size + 1), 0)
            for cell, mask in enumerate(self.masks):
                self.budget.check()
                for value in values_in(mask):
                    places[value] |= 1 << cell
        return self._places

    @property
    def solved(self) -> bool:
        return 0 not in self.values

    def place(self, cell: int, value: int) -> None:
        places = self.places
        self.strike([(cell, other) for other in values_in(self.masks[cell])])
        self.strike([(peer, value) for peer in members(places[value] & self.seen_by[cell])])
        self.values[cell] = value

    def strike(self, candidates: Iterable[Candidate]) -> None:
        places = self.places
        for cell, value in candidates:
            self.masks[cell] &= ~(1 << value - 1)
            places[value] &= ~(1 << cell)

    def apply(self, deduction: Deduction) -> None:
        self.strike(deduction.removed)
        for cell, value in deduction.placed:
            self.place(cell, value)

    def fill_singles(self) -> None:
        """All the easy steps at once, for when nobody needs them told."""
        masks = self.domains()
        empty = [cell for cell, value in enumerate(self.values) if not value]
        propagate_singles(self.layout, masks, empty.copy(), self.budget)
        for cell in empty:
            mask = masks[cell]
            if not mask & mask - 1:
                self.values[cell], mask = mask.bit_length(), 0
            if mask != self.masks[cell]:
                self.masks[cell], self._places = mask, None

    def domains(self) -> list[int]:
        """Each cell's candidates, or its value."""
        return with_values(self.masks, self.values)

    def tightest_cell(self) -> int:
        """The first of the empty cells that have the fewest candidates."""
        return min((mask.bit_count(), cell) for cell, mask in enumerate(self.masks) if mask)[1]

    def names(self, cells: Iterable[int], last: str = "and") -> str:
        return listed(map(self.layout.cell_name, cells), last)

    def removal(self, reason: str, cells: Iterable[int], removed: Iterable[Candidate]) -> Deduction:
        """Adds what is removed to the reason. Values that leave the same cells are named as one."""
        struck = tuple(sorted(removed))
        losers: dict[int, list[int]] = {}
        for cell, value in struck:
            losers.setdefault(value, []).append(cell)
        alike: dict[tuple[int, ...], list[int]] = {}
        for value in sorted(losers):
            alike.setdefault(tuple(losers[value]), []).append(value)
        parts = (
            Phrase("{} from {}", listed(values), self.names(where))
            for where, values in alike.items()
        )
        text = Phrase("{} Remove {}.", reason, joined(Phrase("; "), parts))
        return Deduction(text, tuple(cells), removed=struck)
