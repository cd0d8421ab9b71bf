"""Five classic problems, each written once against a small interface that every solver can serve.

A `kit` has `ints(n, low, high)`, `distinct(xs, offsets)`, `equal(terms, constant)`, `less(x, y)`,
`branch(xs, select)` and `minimize(x)`. Terms are (coefficient, variable) pairs.
"""

from itertools import combinations, pairwise
from typing import Any


def _line(xs: Any) -> list[tuple[int, Any]]:
    return [(1, x) for x in xs]


def queens(kit: Any, n: int = 12) -> None:
    q = kit.ints(n, 0, n - 1)
    for slope in (0, 1, -1):
        kit.distinct(q, [slope * i for i in range(n)])
    kit.branch(q, "first_fail")


def magic_squares(kit: Any, n: int = 4) -> None:
    x = kit.ints(n * n, 1, n * n)
    kit.distinct(x)
    lines = [x[i * n : i * n + n] for i in range(n)] + [x[i::n] for i in range(n)]
    for line in (*lines, x[:: n + 1], x[n - 1 : -1 : n - 1]):
        kit.equal(_line(line), n * (n * n + 1) // 2)
    kit.branch(x, "first_fail")


def magic_hexagon(kit: Any) -> None:
    cells = [(r, q, -r - q) for r in range(-2, 3) for q in range(-2, 3) if abs(r + q) <= 2]
    x = kit.ints(len(cells), 1, len(cells))
    kit.distinct(x)
    for axis in range(3):
        for level in range(-2, 3):
            kit.equal([(1, x[i]) for i, cell in enumerate(cells) if cell[axis] == level], 38)
    kit.branch(x, "first_fail")


def langford(kit: Any, n: int = 11) -> None:
    places = kit.ints(2 * n, 0, 2 * n - 1)
    kit.distinct(places)
    for k in range(n):
        kit.equal([(1, places[2 * k + 1]), (-1, places[2 * k])], k + 2)
    kit.branch(places, "first_fail")


def golomb(kit: Any, n: int = 10) -> None:
    marks = kit.ints(n, 0, n * n)
    # A gap over k steps is a sum of k different lengths.
    steps = [j - i for i, j in combinations(range(n), 2)]
    gaps = [kit.ints(1, k * (k + 1) // 2, n * n)[0] for k in steps]
    kit.equal([(1, marks[0])], 0)
    for before, after in pairwise(marks):
        kit.less(before, after)
    for gap, (before, after) in zip(gaps, combinations(marks, 2), strict=True):
        kit.equal([(1, after), (-1, before), (-1, gap)], 0)
    kit.distinct(gaps)
    kit.less(gaps[0], gaps[-1])
    kit.branch(marks, "input_order")
    kit.minimize(marks[-1])


PROBLEMS = {
    "12 queens, all": queens,
    "4x4 magic squares, all": magic_squares,
    "magic hexagon, all": magic_hexagon,
    "Langford (2, 11), all": langford,
    "Golomb ruler, 10 marks": golomb,
}
