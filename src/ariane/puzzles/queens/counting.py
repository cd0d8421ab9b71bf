"""Counting with the native kernel, in independent parts that are plain data.

A symmetry of the square maps the queens on a solution's border to those on its image's border. So
one border of each orbit is counted, and weighted by the size of the orbit.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ariane._core import queens as kernel
from ariane.base import Budget
from ariane.puzzles.common.chessboard import placed

LARGEST = kernel.LARGEST
_NEVER_ENOUGH = 2**63  # more solutions than can be counted one by one

Square = tuple[int, int]
Border = tuple[int, int, int, int]
"""How far along each side its queen stands, going round the board from column 0, row 0."""


class Part(NamedTuple):
    """The solutions that put each column's queen in one of its `rows`, where bit r is row r.

    Each of them stands for `weight` solutions of the whole problem.
    """

    rows: Sequence[int]
    weight: int


def counted(parts: Iterable[Part], budget: Budget, limit: int | None = None) -> int:
    """The weighted solutions of valid parts; it may end early once there are `limit`."""
    total, enough = 0, min(limit or _NEVER_ENOUGH, _NEVER_ENOUGH)
    for rows, weight in parts:
        wanted = (enough - total - 1) // weight + 1
        found, nodes, failures, stopped = kernel.count(rows, wanted, budget)
        total += weight * found
        budget.stats.nodes += nodes
        budget.stats.failures += failures
        if total >= enough:
            break
        if stopped:
            raise budget.stopped(total)
    return total


def split(given: Sequence[int]) -> Iterable[Part]:
    """Parts whose weighted counts add up to the number of completions of `given`."""
    n = len(given)
    if is_symmetric(given):
        return (part for start in border_starts(n) for part in parts_starting(n, start))
    return [Part(_masks(n, placed(given)), 1)]


def refined_to(listed: list[Part], at_least: int) -> list[Part]:
    while len(listed) < at_least:
        finer = [smaller for part in listed for smaller in refined(part)]
        if finer == listed:
            break
        listed = finer
    return listed


def _masks(n: int, queens: Iterable[Square]) -> tuple[int, ...]:
    rows = [(1 << n) - 1] * n
    for column, row in queens:
        rows[column] = 1 << row
    return tuple(rows)


def refined(part: Part) -> list[Part]:
    """One part for each safe row of the first column that leaves a choice."""
    rows, weight = part
    column = next((column for column, mask in enumerate(rows) if mask.bit_count() > 1), None)
    if column is None:
        return [part]
    safe = rows[column]
    for other, queen in enumerate(rows):
        if queen.bit_count() == 1:
            distance = abs(other - column)
            safe &= ~(queen | queen << distance | queen >> distance)
    return [
        Part((*rows[:column], 1 << row, *rows[column + 1 :]), weight)
        for row in range(len(rows))
        if safe >> row & 1
    ]


def is_symmetric(given: Sequence[int]) -> bool:
    return len(given) >= 4 and not placed(given)


def border_starts(n: int) -> Iterator[tuple[int, int, int]]:
    """The first three numbers that the least border of an orbit may have."""
    for nearest in range(n // 2):  # the least distance from a border queen to a corner
        along = range(nearest, n - nearest)
        yield from product([nearest], along, along)


def parts_starting(n: int, start: Sequence[int]) -> Iterator[Part]:
    a, b, c = start
    last = n - 1
    for d in range(a, n - a) if a else [last]:  # a corner's queen serves two sides
        # The half turn puts the queen nearest a corner in the last column. Of the eight
        # orientations, that one gives the kernel the smallest tree, by a third.
        queens = {(0, c), (d, last), (last, last - a), (last - b, 0)}
        if _lines(n, queens) and (a, b, c, d) == min(orbit := _orbit((a, b, c, d), last)):
            yield Part(_masks(n, queens), len(orbit))


def _orbit(border: Border, last: int) -> set[Border]:
    a, b, c, d = border
    w, x, y, z = last - a, last - d, last - c, last - b
    turns = {(a, b, c, d), (b, c, d, a), (c, d, a, b), (d, a, b, c)}
    return turns | {(w, x, y, z), (x, y, z, w), (y, z, w, x), (z, w, x, y)}


def _lines(n: int, queens: set[Square]) -> int:
    """A bit for each column, row and diagonal that holds a queen; 0 if two attack each other."""
    held = 0
    for column, row in queens:
        lines = 1 << column | 1 << n + row | 1 << 3 * n + row - column | 1 << 4 * n + row + column
        if held & lines:
            return 0
        held |= lines
    return held


def count_symmetric(n: int, budget: Budget) -> int:
    """What Burnside's lemma adds to the number of solutions, before it divides by 8.

    No reflection leaves a solution as it is, and the two quarter turns leave the same ones.
    """
    return _count_turning(n, 2, budget) + 2 * _count_turning(n, 1, budget)


def _count_turning(n: int, quarters: int, budget: Budget) -> int:
    """The solutions that a turn by 1 or 2 `quarters` leaves as they are.

    Each queen comes with its images, so the search is at most half as deep as the board is wide.
    """
    choices: list[list[int]] = [[] for _ in range(n)]
    for x, y in product(range(n), repeat=2):
        turns = [(x, y), (y, n - 1 - x), (n - 1 - x, n - 1 - y), (n - 1 - y, x)]
        if held := _lines(n, set(turns[::quarters])):
            choices[x].append(held)
    found = 0
    stack = [0]
    while stack:
        budget.visit()
        held = stack.pop()
        column = (~held & held + 1).bit_length() - 1  # the first without a queen
        if column >= n:
            found += 1
        else:
            stack += [held | lines for lines in choices[column] if not held & lines]
    return found
