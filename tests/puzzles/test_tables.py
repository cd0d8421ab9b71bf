import random
from itertools import permutations, product
from math import factorial

import pytest

from ariane import Stopped
from ariane.puzzles.tables import Table


def columns_of(table):
    return list(zip(*table, strict=True))


@pytest.mark.parametrize(
    ("columns", "rows", "count", "first"),
    [
        ([7, 3], [4, 1, 2, 3], 15, [(1, 1, 2, 3), (3, 0, 0, 0)]),
        ([14, 18], [3, 5, 7, 8, 9], 1250, [(0, 0, 0, 5, 9), (3, 5, 7, 3, 0)]),
        ([6, 7, 5], [8, 4, 6], 300, [(0, 0, 6), (3, 4, 0), (5, 0, 0)]),
    ],
)
@pytest.mark.parametrize("method", ["auto", "propagate"])
def test_known_tables(columns, rows, count, first, method):
    puzzle = Table(rows, columns)
    tables = [columns_of(table) for table in puzzle.solutions(method=method)]
    assert tables == sorted(tables)
    assert len(tables) == puzzle.count(method=method) == count
    assert tables[0] == columns_of(puzzle.solve(method=method).solution) == first


def test_random_margins_against_brute_force():
    chance = random.Random(4)
    for _ in range(40):
        height, width = chance.randint(1, 4), chance.randint(1, 4)
        sample = [[chance.choice([0, 0, 1, 1, 2]) for _ in range(width)] for _ in range(height)]
        rows, columns = list(map(sum, sample)), list(map(sum, columns_of(sample)))
        tables = [[]]
        for total in columns:
            fits = [c for c in product(range(total + 1), repeat=height) if sum(c) == total]
            grown = ([*table, column] for table in tables for column in fits)
            tables = [t for t in grown if all(map(int.__le__, map(sum, columns_of(t)), rows))]
        puzzle = Table(rows, columns)
        assert [columns_of(table) for table in puzzle.solutions()] == tables
        assert puzzle.count() == len(tables)
        assert puzzle.is_solution(sample)


def test_counting_does_not_list():
    assert Table([1] * 30, [1] * 30).count() == factorial(30)
    assert Table([10**9] * 2, [10**9] * 2).count() == 10**9 + 1
    assert Table([5] * 5, [5] * 5).count() == 22_069_251
    assert Table([500] * 9, [500] * 9).count(limit=7) == 7
    with pytest.raises(Stopped):
        Table([10**9] * 4, [10**9] * 4).count(timeout=0.02)


def test_a_pool_against_brute_force():
    pool = [-2, 0, 1, 3, 4, 5, 7]
    puzzle = Table([8, 6], [3, 5, 6], values=pool)
    tables = [[list(p[:3]), list(p[3:])] for p in permutations(pool, 6)]
    expected = [table for table in tables if puzzle.is_solution(table)]
    assert sorted(puzzle.solutions()) == expected
    assert expected


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--rows 1,2 --columns 4", 1, "rows add up to 3, but the columns to 4"),
        ("--rows 5,5 --columns 5,5 --values 1..3", 1, "pool only 3"),
        ("--rows 6,6 --columns 6,6 --values 1..4", 1, "4 of the values give 10"),
        ("--rows -1,2 --columns 1", 2, "at least 0"),
        ("--rows 1.5 --columns 1", 2, "'1.5'"),
        ("--rows 3 --columns 1,2 --values 1,2,1", 2, "in the pool twice"),
        ("--rows 3 --columns 3 --values 1..999999999", 2, "more than 100,000"),
        ("--rows 15,15,15 --columns 15,15,15 --values 1..9 --count", 0, "72"),
    ],
)
def test_the_command(cli, arguments, status, message):
    ran = cli("table", *arguments.split())
    assert ran.status == status
    assert message in ran.out + ran.err
