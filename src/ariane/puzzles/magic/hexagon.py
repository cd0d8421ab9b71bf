"""The magic hexagon."""

from collections import defaultdict
from itertools import chain, permutations, product
from typing import Any

from ariane.base import Phrase, whole_number
from ariane.puzzles.common.numbers import cell_of
from ariane.puzzles.magic.figure import MagicFigure
from ariane.view import Diagram, Figure, Point

LARGEST = 200


class MagicHexagon(MagicFigure):
    """The numbers from 1 in a honeycomb with n cells a side, with equal sums in three directions.

    Only the sides 1 and 3 have a solution. It is a list of rows.

    >>> MagicHexagon(3).solve().solution
    [[3, 17, 18], [19, 7, 1, 11], [16, 2, 5, 6, 9], [12, 4, 8, 14], [10, 13, 15]]
    """

    def __init__(self, n: int = 3, *, distinct: bool = False) -> None:
        self.n = n = whole_number(n, "the side", 1, LARGEST)
        self._span = range(1 - n, n)
        # Cube coordinates: one for each direction, adding up to 0.
        self._cells = [(r, q, -r - q) for r, q in product(self._span, repeat=2) if abs(r + q) < n]
        size, rows = len(self._cells), len(self._span)
        everything = size * (size + 1) // 2
        super().__init__(size, everything // rows, distinct)
        if everything % rows:
            self.obstacle = (
                f"the numbers 1 to {size} add up to {everything}, "
                f"which {rows} rows cannot share equally"
            )

    def lines(self) -> dict[str, list[int]]:
        lines = defaultdict(list)
        for cell, coordinates in enumerate(self._cells):
            for axis, k in enumerate(coordinates):
                lines[axis, k + self.n - 1].append(cell)
        return {_line_names(k)[axis]: lines[axis, k] for axis, k in sorted(lines)}

    def symmetries(self) -> list[list[int]]:
        index = {cell: i for i, cell in enumerate(self._cells)}
        return [
            [index[sign * cell[a], sign * cell[b], sign * cell[c]] for cell in self._cells]
            for sign in (1, -1)
            for a, b, c in permutations(range(3))
        ]

    def decode(self, values: Any) -> list[list[int]]:
        left = iter(values)
        return [[next(left) for _ in range(len(self._span) - abs(r))] for r in self._span]

    def draw(self, solution: list[Any]) -> Figure:
        points = [
            Point(q + r / 2, r, cell_of(entry).text or ".")
            for (r, q, _), entry in zip(self._cells, chain(*solution), strict=True)
        ]
        return Diagram(points, [(line[0], line[-1]) for line in self.lines().values()])


def _line_names(k: int) -> tuple[str, str, str]:
    """One for each axis."""
    return Phrase("row {}", k), Phrase("falling line {}", k), Phrase("rising line {}", k)
