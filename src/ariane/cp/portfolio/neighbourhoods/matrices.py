"""Rows, columns and blocks of a matrix of decisions, such as people by days.

A flat model has no shapes. They show in its constraints: one on a column names decisions that lie
a row's length apart. Arrays of one length that are searched in turn are rows of a matrix too.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import sqrt
from random import Random

from ariane.cp.portfolio.neighbourhoods.base import Choice
from ariane.cp.portfolio.neighbourhoods.choices import runs
from ariane.cp.portfolio.neighbourhoods.structure import Structure

_SAMPLE = 600  # constraints
_LONGEST_COLUMN = 300

_Matrix = list[Sequence[int]]
"""A list of rows. A cell may be a handle that is not a decision."""


def choices(structure: Structure) -> Iterator[Choice]:
    matrices = _matrices(structure)
    total = len(structure.decisions)

    def block(share_of_rows: float, share_of_columns: float, rng: Random) -> list[int]:
        matrix = rng.choice(matrices)
        height, width = len(matrix), len(matrix[0])
        rows = rng.sample(matrix, _part(height, share_of_rows, rng))
        count = _part(width, share_of_columns, rng)
        if rng.random() < 0.3:
            columns = rng.sample(range(width), count)
        else:
            columns = runs(range(width), count, 1, rng)
        beside = outside[id(matrix)]
        if 8 * len(beside) > total and rng.random() < 0.7:
            beside = rng.sample(beside, int(len(beside) * share_of_rows * share_of_columns))
        return [row[column] for row in rows for column in columns] + beside

    def rows(values: Sequence[int], size: int, rng: Random) -> list[int]:
        return block(size / total, 1, rng)

    def columns(values: Sequence[int], size: int, rng: Random) -> list[int]:
        return block(1, size / total, rng)

    def blocks(values: Sequence[int], size: int, rng: Random) -> list[int]:
        return block(sqrt(size / total), sqrt(size / total), rng)

    # The decisions beside a matrix tend to depend on it, as the use of a bin does on its items.
    outside = {id(m): structure.all_but(x for row in m for x in row) for m in matrices}
    if matrices:
        yield from (rows, columns, blocks)


def _part(whole: int, share: float, rng: Random) -> int:
    return max(1, min(whole, int(whole * share + rng.random())))


def _matrices(structure: Structure) -> list[_Matrix]:
    """The matrices that hold most of the decisions."""
    model = structure.model
    stages = [[structure.base(x) for x in stage.handles] for stage in model.stages]
    # Constants keep their places, so that the rows stay aligned.
    cells = [x for stage in stages for x in stage] if structure.searched else None
    order: Sequence[int] = cells or range(max(structure.decisions) + 1)
    found: list[_Matrix] = [
        [order[at : at + width] for at in range(first, last - width + 2, width)]
        for width, first, last in _strides(structure, order)
    ]
    for length, count in Counter(map(len, stages)).most_common(1):
        if count > 1 and length > 1:
            found.append([stage for stage in stages if len(stage) == length])
    return [
        m for m in found if len(m) > 1 and 3 * len(m) * len(m[0]) > 2 * len(structure.decisions)
    ]


def _strides(structure: Structure, order: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """The commonest gaps between the decisions of a constraint, with the places that they span."""
    places = {x: place for place, x in enumerate(order)}
    count, rng = len(structure.model.constraints), Random(0)
    votes: Counter[int] = Counter()
    spans: dict[int, tuple[int, int]] = {}
    for number in _sample(structure, count, rng):
        support = structure.walker.support(number, _LONGEST_COLUMN, structure.budget)
        if not 2 <= len(support) < _LONGEST_COLUMN:
            continue
        ordered = sorted(places[x] for x in support)
        pairs = list(pairwise(ordered))
        gap, times = Counter(b - a for a, b in pairs).most_common(1)[0]
        if gap > 1 and 3 * times >= 2 * len(pairs):
            votes[gap] += times * times
            ends = [end for pair in pairs if pair[1] - pair[0] == gap for end in pair]
            first, last = spans.get(gap, (ends[0], ends[-1]))
            spans[gap] = min(first, ends[0]), max(last, ends[-1])
    for gap, weight in votes.most_common(2):
        if 8 * weight >= votes.total():
            first, last = spans[gap]
            # The sample may have missed the first columns and the last.
            if first < gap and (last + 1 - first) % gap:
                first = 0
            yield gap, first, min(len(order), first + -(-(last + 1 - first) // gap) * gap) - 1


def _sample(structure: Structure, count: int, rng: Random) -> set[int]:
    """Some constraints at random, and some of the longest, which are few and tell the most."""
    lengths = [
        len(arguments[0]) if arguments and not isinstance(arguments[0], int) else 0
        for _, arguments, _, _ in structure.budget.paced(structure.model.constraints)
    ]
    if not any(lengths):
        return set()
    weighted = rng.choices(range(count), [n * min(n, 50) for n in lengths], k=_SAMPLE // 2)
    return {*weighted, *rng.choices(range(count), k=_SAMPLE // 2)}
