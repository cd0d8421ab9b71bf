"""Magic cubes."""

from itertools import product
from typing import Any

from ariane.base import Phrase, whole_number
from ariane.puzzles.common.numbers import box_symmetries, cell_of, in_rows
from ariane.puzzles.common.strategy import Query, Strategy
from ariane.puzzles.magic.constructions import cube_numbers
from ariane.puzzles.magic.figure import MagicFigure
from ariane.view import Board, Figure

LARGEST = 50


class MagicCube(MagicFigure):
    """1 to n³, with equal sums along the three axes and the four space diagonals.

    The diagonals of the faces are free. A solution is a list of layers, each a list of rows.
    From side 4, `solve` constructs its answer, unless it is given a seed or a method.

    >>> MagicCube(3, distinct=True).count()
    4
    """

    _most_cells_in_order = 27

    def __init__(self, n: int = 3, *, distinct: bool = False) -> None:
        self.n = n = whole_number(n, "the side", 1, LARGEST)
        self._index = {cell: i for i, cell in enumerate(product(range(n), repeat=3))}
        super().__init__(n**3, n * (n**3 + 1) // 2, distinct)
        if n == 2:
            self.obstacle = "in a cube of side 2, two lines that meet would need a number twice"

    def lines(self) -> dict[str, list[int]]:
        up, down, at = range(self.n), range(self.n)[::-1], self._index
        lines: dict[str, list[int]] = {}
        for a, b in product(up, up):
            lines[Phrase("layer {}, row {}", a, b)] = [at[a, b, c] for c in up]
            lines[Phrase("layer {}, column {}", a, b)] = [at[a, c, b] for c in up]
            lines[Phrase("pillar {}, {}", a, b)] = [at[c, a, b] for c in up]
        for i, (rows, columns) in enumerate(product((up, down), repeat=2)):
            diagonal = zip(up, rows, columns, strict=True)
            lines[Phrase("diagonal {}", i)] = [at[cell] for cell in diagonal]
        return lines

    def symmetries(self) -> list[list[int]]:
        return box_symmetries(self._index)

    def decode(self, values: Any) -> list[list[list[int]]]:
        return in_rows(in_rows(values, self.n), self.n)

    def draw(self, solution: list[Any]) -> Figure:
        """The layers side by side."""
        rows = [[cell_of(x) for layer in solution for x in layer[r]] for r in range(self.n)]
        return Board(rows, box=(self.n, self.n))

    def _is_constructed(self, query: Query) -> bool:
        return self.n >= 4 and query.seed is None

    def _constructed(self, query: Query) -> list[Any]:
        return self.decode(list(query.budget.paced(cube_numbers(self.n))))

    strategies = (
        Strategy("a construction", _is_constructed, find=_constructed, essential=True),
        *MagicFigure.strategies,
    )
