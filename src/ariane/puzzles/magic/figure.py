"""What magic figures share: the numbers from 1, once each, in lines of equal sum."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import ariane as ar
from ariane.base import InputError, Phrase
from ariane.puzzles.common.checking import check_sum, check_unrepeated, numbers_in
from ariane.puzzles.common.model_search import by_model
from ariane.puzzles.common.numbers import flattened
from ariane.puzzles.common.puzzle import Puzzle
from ariane.puzzles.common.strategy import Strategy
from ariane.puzzles.common.symmetry import by_symmetry, changed
from ariane.view import Figure

MOST_CELLS_SEARCHED = 2500


class MagicFigure(Puzzle[list[Any]]):
    """The numbers 1 to `size`, placed so that every line adds up to `total`.

    Cells are numbered in reading order, and `given` maps some of them to their numbers. With
    `distinct`, the search finds only the least of the solutions that a symmetry maps to each other.
    """

    size: int
    total: int
    _most_cells_in_order = 19  # up to here, listing from the least solution on costs little

    def __init__(self, size: int, total: int, distinct: bool) -> None:
        self.size = size
        self.total = total
        self.distinct = distinct
        self.given: dict[int, int] = {}

    @abstractmethod
    def lines(self) -> Mapping[str, Sequence[int]]:
        """The cells of each line, by name."""

    @abstractmethod
    def symmetries(self) -> list[list[int]]:
        """Each symmetry, the identity first, as the cell that every cell takes its number from."""

    def images(self, solution: list[Any]) -> list[list[Any]]:
        """A solution under each of the figure's symmetries, itself first."""
        numbers = flattened(solution)
        if len(numbers) != self.size:
            raise InputError(f"this figure has {self.size} cells, not {len(numbers)}")
        return [self.decode([numbers[cell] for cell in moved]) for moved in self.symmetries()]

    def model(self) -> tuple[ar.Model, Any]:
        if self.size > MOST_CELLS_SEARCHED:
            raise InputError(
                f"a figure of {self.size:,} cells is too large to search; "
                f"the limit is {MOST_CELLS_SEARCHED:,}"
            )
        m = ar.Model()
        x = m.ints(self.size, range(1, self.size + 1), name="cell")
        m.add(ar.all_different(x), name=Phrase("each number once"))
        for name, line in self.lines().items():
            m.add(sum(x[cell] for cell in line) == self.total, name=name)
        for cell, number in self.given.items():
            m.add(x[cell] == number, name=Phrase("given"))
        for smaller, larger in self._ordered_pairs():
            m.add(x[smaller] < x[larger], name=Phrase("symmetry"))
        return m, x

    def check_rules(self, candidate: Any) -> None:
        numbers = numbers_in(candidate, self.decode([0] * self.size))
        for number in numbers:
            if not 1 <= number <= self.size:
                raise InputError(f"{number} is not one of the numbers 1 to {self.size}")
        check_unrepeated(numbers)
        for cell, number in self.given.items():
            if numbers[cell] != number:
                raise InputError(f"the given {number} has been replaced by {numbers[cell]}")
        for name, line in self.lines().items():
            check_sum(name, [numbers[cell] for cell in line], self.total)

    def _ordered_pairs(self) -> list[tuple[int, int]]:
        """All numbers differ, so the first cell that a symmetry moves settles which is less."""
        others = self._symmetries_left()[1:] if self.distinct else []
        return sorted({next((a, b) for a, b in enumerate(moved) if a != b) for moved in others})

    def _symmetries_left(self) -> list[tuple[int, ...]]:
        """An image has the given numbers only if their cells stay in place."""
        different = dict.fromkeys(map(tuple, self.symmetries()))
        return [moved for moved in different if all(moved[cell] == cell for cell in self.given)]

    def _classes(self) -> list[tuple[MagicFigure, int]]:
        """No solution is its own image, so each distinct one stands for equally many."""
        return [(changed(self, distinct=True), len(self._symmetries_left()))]

    def draw_state(self, domains: Any) -> Figure:
        return self.draw(self.decode(domains))

    strategies: ClassVar[Sequence[Strategy]] = (
        by_symmetry(_classes, lambda figure, _: not figure.distinct),
        *by_model(least_first=lambda f: f.size <= f._most_cells_in_order),
    )
