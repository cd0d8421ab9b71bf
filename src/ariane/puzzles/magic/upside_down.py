"""Squares that stay magic when the page is turned upside down."""

from __future__ import annotations

from collections import Counter
from itertools import cycle, islice, product
from typing import Any

import ariane as ar
from ariane.base import Budget, InputError, Phrase, whole_number
from ariane.puzzles.common.checking import check_sum, check_unrepeated, numbers_in
from ariane.puzzles.common.model_search import attempt, by_model
from ariane.puzzles.common.numbers import board_of, flattened, in_rows
from ariane.puzzles.common.puzzle import Puzzle
from ariane.puzzles.common.strategy import Query, Strategy
from ariane.puzzles.common.symmetry import by_symmetry, changed
from ariane.puzzles.magic.constructions import NO_ORDER_TWO
from ariane.puzzles.magic.square import lines_of, symmetries
from ariane.view import Figure

LARGEST = 12
MOST_DIGITS = 5
_NODES_FOR_BALANCED = 300_000
_TURNED = str.maketrans("69", "96")


class UpsideDownSquare(Puzzle[list[list[int]]]):
    """A square of numbers written with 0, 1, 6, 8 and 9 that is magic either way up.

    The two sums may differ. Each entry has so many `digits`; unless `leading_zeros`, it starts
    with 0 neither way up; and unless `repeats`, it is used once.

    >>> UpsideDownSquare(4, distinct=True).count()
    144
    """

    def __init__(
        self,
        n: int,
        *,
        digits: int = 2,
        leading_zeros: bool = False,
        repeats: bool = False,
        distinct: bool = False,
    ) -> None:
        self.n = n = whole_number(n, "the order", 1, LARGEST)
        self.digits = whole_number(digits, "the number of digits", 1, MOST_DIGITS)
        self.repeats = repeats
        self.distinct = distinct
        texts = map("".join, product("01689", repeat=self.digits))
        self._turned = {
            int(text): int(text[::-1].translate(_TURNED))
            for text in texts
            if leading_zeros or "0" not in (text[0], text[-1])
        }
        if n == 2 and not repeats:
            self.obstacle = NO_ORDER_TWO
        elif len(self._turned) < n * n and not repeats:
            self.obstacle = (
                f"the square has {n * n} cells, but only {len(self._turned)} numbers of "
                f"{self.digits} digit{'s' * (self.digits > 1)} can be read upside down"
            )

    def model(self) -> tuple[ar.Model, Any]:
        return self._model(Budget())

    def _model(self, budget: Budget) -> tuple[ar.Model, Any]:
        n, numbers = self.n, list(self._turned)
        m = ar.Model()
        upright = m.ints(n * n, numbers, name="cell")
        turned = m.ints(n * n, numbers, name="turned")
        for pair in zip(upright, turned, strict=True):
            budget.check()
            m.add(ar.table(pair, list(self._turned.items())), name=Phrase("a half turn"))
        for cells in (upright, turned):
            total = m.int(range(n * numbers[0], n * numbers[-1] + 1), name="sum")
            for name, line in lines_of(self.decode(cells)).items():
                m.add(sum(line) == total, name=name)
            if n == 3:  # implied by the four lines through it, which the engine cannot add up
                m.add(3 * cells[4] == total, name=Phrase("the centre"))
        if not self.repeats:
            m.add(ar.all_different(upright), name=Phrase("each number once"))
        if self.distinct:
            for image in symmetries(self.decode(upright))[1:]:
                m.add(ar.lex_less(upright, flattened(image), strict=False), name=Phrase("symmetry"))
        return m, upright

    def _balanced_model(self, budget: Budget) -> tuple[ar.Model, Any]:
        """Only squares whose lines all hold the same digits in each place: far easier to find."""
        n = self.n
        spellings = [[number, *map(int, f"{number:0{self.digits}}")] for number in self._turned]
        m = ar.Model()
        cells = m.ints(n * n, self._turned)
        places = [m.ints(n * n, range(10)) for _ in range(self.digits)]
        m.add(ar.all_different(cells))
        for spelling in zip(cells, *places, strict=True):
            budget.check()
            m.add(ar.table(spelling, spellings))
        for at, place in enumerate(places, 1):
            shares = Counter(islice(cycle(sorted({spelt[at] for spelt in spellings})), n))
            for line in lines_of(self.decode(place)).values():
                m.add(ar.global_cardinality(line, shares))
        return m, cells

    def _may_be_balanced(self, query: Query) -> bool:
        return 4 <= self.n <= len(self._turned) // self.n

    def _balanced(self, query: Query) -> list[list[int]] | None:
        square = attempt(self, query, *self._balanced_model(query.budget), _NODES_FOR_BALANCED)
        return min(symmetries(square)) if square and self.distinct else square

    def _has_eight_images(self, query: Query) -> bool:
        """Where all entries differ, no square is its own image."""
        return not (self.distinct or self.repeats or self.n == 1)

    strategies = (
        Strategy("a balanced model", _may_be_balanced, find=_balanced),
        by_symmetry(lambda square: [(changed(square, distinct=True), 8)], _has_eight_images),
        *by_model(lambda square, query: square._model(query.budget)),
    )

    def decode(self, values: Any) -> list[list[int]]:
        return in_rows(values, self.n)

    def turned(self, square: list[list[int]]) -> list[list[int]]:
        """What a square of readable numbers says after a half turn."""
        return [[self._turned[number] for number in reversed(row)] for row in reversed(square)]

    def check_rules(self, candidate: Any) -> None:
        numbers = numbers_in(candidate, [[0] * self.n] * self.n)
        for number in numbers:
            if number not in self._turned:
                cause = f"is not a {self.digits}-digit number that can be read both ways up"
                raise InputError(f"{number} {cause}")
        if not self.repeats:
            check_unrepeated(numbers)
        upright = self.decode(numbers)
        for way, square in (("", upright), ("upside down, ", self.turned(upright))):
            for name, line in lines_of(square).items():
                check_sum(way + name, line, sum(square[0]))

    def draw(self, solution: list[list[int]]) -> Figure:
        caption = Phrase("sum {}, upside down {}", sum(solution[0]), sum(self.turned(solution)[0]))
        return board_of(solution, caption, self.digits)

    def draw_state(self, domains: Any) -> Figure:
        return board_of(self.decode(domains), digits=self.digits)
