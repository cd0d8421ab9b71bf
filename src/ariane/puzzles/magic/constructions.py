"""Magic squares and cubes written down directly, in time proportional to their cells."""

from collections.abc import Iterator
from itertools import product

from ariane.base import InputError, whole_number

# For the first three kinds of cell of a cube in eighths, how far each eighth is raised.
_RISES = [(7, 3, 6, 2, 5, 1, 4, 0), (3, 7, 2, 6, 1, 5, 0, 4), (0, 1, 3, 2, 5, 4, 6, 7)]

LARGEST = 1000
NO_ORDER_TWO = "in a square of order 2, a row and a column that meet would need a number twice"


def construct(n: int) -> list[list[int]]:
    """A magic square of any order but 2, which raises `InputError`.

    >>> construct(4)
    [[16, 2, 3, 13], [5, 11, 10, 8], [9, 7, 6, 12], [4, 14, 15, 1]]
    """
    n = whole_number(n, "the order", 1, LARGEST)
    if n == 2:
        raise InputError(NO_ORDER_TWO)
    if n % 2:
        return bachet(n)
    return _by_complement(n) if n % 4 == 0 else _by_quarters(n)


def bachet(n: int) -> list[list[int]]:
    """Bachet's square of odd order: start below the centre, and go on down and to the right.

    After every n numbers that cell is taken, and the next goes two cells below the last.

    >>> bachet(3)
    [[4, 9, 2], [3, 5, 7], [8, 1, 6]]
    """
    n = whole_number(n, "the order", 1, LARGEST)
    if n % 2 == 0:
        raise InputError(f"Bachet's construction needs an odd order, not {n}; try construct({n})")
    square = [[0] * n for _ in range(n)]
    row, column = n // 2 + 1, n // 2
    for number in range(1, n * n + 1):
        square[row % n][column % n] = number
        row, column = (row + 1, column + 1) if number % n else (row + 2, column)
    return square


def _by_complement(n: int) -> list[list[int]]:
    """Count up in reading order, but down on the diagonals of each block of 4 by 4."""
    outer = [i % 4 in (0, 3) for i in range(n)]
    return [
        [n * (n - r) - c if outer[r] == outer[c] else n * r + c + 1 for c in range(n)]
        for r in range(n)
    ]


def _by_quarters(n: int) -> list[list[int]]:
    """Strachey's method: four raised copies of an odd square, then swaps between the halves."""
    half, k = n // 2, n // 4
    odd, step = bachet(half), half * half
    upper = [row + [x + 2 * step for x in row] for row in odd]
    lower = [[x + 3 * step for x in row] + [x + step for x in row] for row in odd]
    for r in range(half):
        shift = int(r == k)
        for c in (*range(shift, k + shift), *range(n - k + 1, n)):
            upper[r][c], lower[r][c] = lower[r][c], upper[r][c]
    return upper + lower


def cube_numbers(n: int) -> Iterator[int]:
    """A magic cube of any side but 2, in reading order, by Trenkler's three formulas."""
    number = _in_odd_cube if n % 2 else _in_doubly_even_cube if n % 4 == 0 else _in_eighths
    return (number(n, *cell) for cell in product(range(1, n + 1), repeat=3))


def _in_odd_cube(n: int, i: int, j: int, k: int) -> int:
    return (i - j + k - 1) % n * n * n + (i - j - k) % n * n + (i + j + k - 2) % n + 1


def _in_doubly_even_cube(n: int, i: int, j: int, k: int) -> int:
    counted = (i - 1) * n * n + (j - 1) * n + k
    return counted if sum(x + (2 * x > n) for x in (i, j, k)) % 2 else n**3 + 1 - counted


def _in_eighths(n: int, i: int, j: int, k: int) -> int:
    """Eight mirror images of an odd cube, whose cells are raised so that every line gains alike."""
    half = n // 2
    a, b, c = (min(x, n + 1 - x) for x in (i, j, k))
    eighth = 4 * (i > half) + 2 * (j > half) + (k > half)
    kind = (a - b + c) % half
    rise = _RISES[kind][eighth] if kind < 3 else eighth if kind % 2 else 7 - eighth
    return rise * half**3 + _in_odd_cube(half, a, b, c)
