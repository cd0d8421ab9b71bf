"""Magic stars."""

from __future__ import annotations

from math import cos, pi, sin
from random import Random
from typing import Any

import ariane as ar
from ariane.base import Phrase, whole_number
from ariane.puzzles.common.model_search import attempt
from ariane.puzzles.common.numbers import cell_of, in_rows
from ariane.puzzles.common.strategy import Query, Strategy
from ariane.puzzles.magic.figure import MagicFigure
from ariane.view import Diagram, Figure, Point

MOST_TIPS = 200
_MOST_TIPS_IN_ORDER = 9
_WINDOWS = range(7, 15)  # the widths of band to try, in a random order
_NODES_PER_TIP = 200


class MagicStar(MagicFigure):
    """1 to 2n on a star of n tips; a solution is `[tips, inner]`, both clockwise.

    Line i holds tip i, inner points i and i + 1, and tip i + 2. With `ring`, the tips must add up
    to the same sum as the lines.

    >>> MagicStar(6, distinct=True).count(), MagicStar(6, ring=True, distinct=True).count()
    (80, 6)
    """

    def __init__(self, n: int, *, ring: bool = False, distinct: bool = False) -> None:
        self.n = n = whole_number(n, "the number of tips", 5, MOST_TIPS)
        self.ring = ring
        super().__init__(2 * n, 4 * n + 2, distinct)
        if ring and (least := n * (n + 1) // 2) > self.total:
            self.obstacle = f"{n} tips add up to at least {least}, and a line to {self.total}"

    def lines(self) -> dict[str, list[int]]:
        n = self.n
        lines: dict[str, list[int]] = {
            Phrase("line {}", i): [i, n + i, n + (i + 1) % n, (i + 2) % n] for i in range(n)
        }
        return lines | {Phrase("the ring"): list(range(n))} if self.ring else lines

    def symmetries(self) -> list[list[int]]:
        n = self.n
        # Inner point i lies between tips i and i + 1, so a reflection shifts it by one.
        return [
            [(turn + way * i) % n for i in range(n)]
            + [n + (turn + way * i - (way < 0)) % n for i in range(n)]
            for way in (1, -1)
            for turn in range(n)
        ]

    def decode(self, values: Any) -> list[list[int]]:
        return in_rows(values, self.n)

    def draw(self, solution: list[Any]) -> Figure:
        n, step = self.n, 2 * pi / self.n
        outer = 0.5 + 0.55 * n
        radii = outer, outer * cos(step) / cos(step / 2)
        points = [
            Point(radius * sin(angle), -radius * cos(angle), cell_of(entry).text or ".")
            for ring, (radius, entries) in enumerate(zip(radii, solution, strict=True))
            for i, entry in enumerate(entries)
            for angle in [(i + ring / 2) * step]
        ]
        return Diagram(points, [(i, (i + 2) % n) for i in range(n)])

    def _in_bands(self, query: Query) -> list[Any] | None:
        for window in Random(query.seed or 0).sample(_WINDOWS, len(_WINDOWS)):
            if star := attempt(self, query, *self._banded_model(window), _NODES_PER_TIP * self.n):
                return min(self.images(star)) if self.distinct else star
        return None

    def _banded_model(self, window: int) -> tuple[ar.Model, Any]:
        """Only stars whose numbers close in on the middle one, going round both ways from tip 0.

        Each cell has a window of low numbers and their complements. Cells far apart then compete
        for no number, so a mistake shows soon after it is made.
        """
        n = self.n
        m, x = MagicStar(n).model()
        half_steps = [*range(0, 2 * n, 2), *range(1, 2 * n, 2)]
        cells = sorted(range(2 * n), key=lambda c: min(half_steps[c], 2 * n - half_steps[c]))
        for rank, cell in enumerate(cells):
            low = range(max(1, rank // 2 + 1 - window), min(n, rank // 2 + 1 + window) + 1)
            m.add(x[cell].is_in([*low, *(2 * n + 1 - number for number in low)]))
        m.branch([x[cell] for cell in cells])
        return m, x

    strategies = (
        Strategy("a banded model", lambda star, _: star.n > _MOST_TIPS_IN_ORDER, find=_in_bands),
        *MagicFigure.strategies,
    )
