"""Additive pattern databases: which tiles go together, and where their tables come from.

A table depends on the cells that its tiles must reach, not on their numbers. So goals with the
blank in the same place share their tables, and so do patterns that are mirror images.
"""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from ariane._core import tiles as kernel
from ariane.base import Budget
from ariane.puzzles.common.numbers import box_symmetries
from ariane.puzzles.tiles import cache
from ariane.puzzles.tiles.boards import Cells, Shape

Progress: TypeAlias = Callable[[float, float], object]

# Two ways to split the 15-puzzle, for a blank in a corner, on a side and in the middle.
# Tiles do best grouped around the blank's home; the block of 2x3 serves them all.
_FIFTEEN = {
    0: ("_aaa aaac bbbc bbbc", "_abb aabb aabb accc"),
    1: ("a_aa aaac bbbc bbbc", "c_cc aabb aabb aabb"),
    5: ("aaaa a_ac bbbc bbbc", "aabb a_bb aabb accc"),
}
_WORTH_CACHING = 1 << 20  # entries
_MOST_IN_MEMORY = 16


class Key(NamedTuple):
    """What a table depends on: the homes of its tiles, and a cell of the blank's home region."""

    shape: Shape
    cells: Cells
    blank: int

    @property
    def name(self) -> str:
        return "{}x{}-{}-{}".format(*self.shape, ".".join(map(str, self.cells)), self.blank)

    @property
    def size(self) -> int:
        return 1 << _bits(self.shape) * len(self.cells)

    @property
    def placements(self) -> int:
        return math.perm(math.prod(self.shape), len(self.cells))


class Pattern(NamedTuple):
    """`view` is the partition that it belongs to, 0 or 1. See native/kernels/tiles.hpp."""

    view: int
    table: bytes
    tiles: Cells
    symmetry: Cells


_tables: dict[Key, bytes] = {}


def patterns_for(
    goal: Cells, shape: Shape, budget: Budget, progress: Progress | None = None
) -> list[Pattern]:
    """Two partitions of the tiles. Missing tables are built, or `Stopped` is raised."""
    plan = _plan(shape, goal.index(0))
    tables = {key: _tables.get(key) or _cached(key) for _, key, _, _ in plan}
    missing = [key for key, table in tables.items() if not table]
    total, done = sum(key.placements for key in missing), 0

    def report(placements: int) -> None:
        if progress:
            progress(done + placements, total)

    for key in missing:
        if not (table := kernel.build_table(*shape, key.cells, key.blank, budget, report)):
            raise budget.stopped()
        tables[key] = table
        if key.size >= _WORTH_CACHING:
            cache.store(key.name, table)
        done += key.placements
    if len(_tables.keys() | tables.keys()) > _MOST_IN_MEMORY:
        _tables.clear()
    _tables.update(tables)
    return [
        Pattern(view, tables[key], tuple(goal[cell] for cell in homes), symmetry)
        for view, key, homes, symmetry in plan
    ]


def look_up(patterns: list[Pattern], shape: Shape, board: Cells) -> int:
    """The heuristic, as the kernel computes it: the larger of the two partitions' sums."""
    sums = [0, 0]
    for view, table, tiles, symmetry in patterns:
        cells = (symmetry[board.index(tile)] for tile in tiles)
        sums[view] += table[sum(cell << _bits(shape) * at for at, cell in enumerate(cells))]
    return max(sums)


def _bits(shape: Shape) -> int:
    return 4 if math.prod(shape) <= 16 else 5


def _cached(key: Key) -> bytes:
    return cache.load(key.name, key.size) if key.size >= _WORTH_CACHING else b""


@lru_cache
def _plan(shape: Shape, blank: int) -> list[tuple[int, Key, Cells, Cells]]:
    """Each pattern's view, table, cells in that table's order, and symmetry."""
    plan = []
    for view, partition in enumerate(_partitions(shape, blank)):
        for cells in partition:
            region = _region(shape, blank, set(cells))
            key, symmetry = min(
                (Key(shape, tuple(sorted(s[c] for c in cells)), min(s[c] for c in region)), s)
                for s in _symmetries(shape)
            )
            plan.append((view, key, tuple(map(symmetry.index, key.cells)), symmetry))
    return plan


def _partitions(shape: Shape, blank: int) -> Iterator[list[list[int]]]:
    rows, columns = shape
    others = [cell for cell in range(rows * columns) if cell != blank]
    if shape == (4, 4):
        turn = next(turn for turn in _symmetries(shape) if turn[blank] in _FIFTEEN)
        for drawing in _FIFTEEN[turn[blank]]:
            letters = drawing.replace(" ", "")
            yield [[cell for cell in others if letters[turn[cell]] == group] for group in "abc"]
        return
    size = 6 if 12 <= rows * columns <= 16 else 4
    # Sweep across strips two cells wide, which keeps each pattern compact.
    for order in (
        sorted(others, key=lambda cell: (cell // columns // 2, cell % columns, cell)),
        sorted(others, key=lambda cell: (cell % columns // 2, cell), reverse=True),
    ):
        yield [order[first : first + size] for first in range(0, len(order), size)]


def _symmetries(shape: Shape) -> list[Cells]:
    return list(map(tuple, box_symmetries(product(*map(range, shape)))))


def _region(shape: Shape, cell: int, taken: set[int]) -> list[int]:
    """The cells that the blank can reach from `cell` without moving a tile of the pattern."""
    region = [cell]
    for reached in region:
        region += [c for c in neighbours(shape)[reached] if c not in taken and c not in region]
    return region


@lru_cache
def neighbours(shape: Shape) -> list[list[int]]:
    """For each cell, those above, left, right and below."""
    rows, columns = shape
    return [
        [
            r * columns + c
            for r, c in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
            if 0 <= r < rows and 0 <= c < columns
        ]
        for row, column in product(range(rows), range(columns))
    ]
