"""Random constraints, against trying every value in Python."""

from random import Random

import pytest

from tests.prolog.clpfd.queries import problem

SMALL = list(range(-4, 6))
# Around the limits of a Prolog word, of the store, and of a machine word.
EDGES = [sign * (2**bits + step) for sign in (1, -1) for bits in (60, 62) for step in (-1, 0, 1)]
MIXED = [*range(-2, 4), 2**31, -(2**31), 2**47, 2**59, 2**63, 2**64, 10**30, -(10**30)]
NUMBERS = {"small": SMALL, "edges": [*EDGES, -1, 0, 1, 2], "mixed": MIXED}


def solutions(prolog, goals):
    query = f"findall([X, Y, Z], ({', '.join(goals)}, label([X, Y, Z])), All)"
    return prolog.once(query, timeout=20)["All"]


@pytest.mark.parametrize(("numbers", "count"), [("small", 900), ("edges", 120), ("mixed", 180)])
def test_labeling_finds_exactly_the_solutions(prolog, numbers, count):
    for seed in range(count):
        goals, expected = problem(Random(seed), NUMBERS[numbers])
        assert solutions(prolog, goals) == expected, goals


@pytest.mark.parametrize("numbers", ["small", "mixed"])
@pytest.mark.parametrize(
    "transfer",
    [
        "copy_term([A, B, C], [X, Y, Z])",
        "findall([A, B, C], true, [[X, Y, Z]])",
        "copy_term([A, B, C], [X, Y, Z], Goals), maplist(call, Goals)",
    ],
)
def test_copies_and_residual_goals_keep_the_solutions(prolog, numbers, transfer):
    renaming = str.maketrans("XYZ", "ABC")
    for seed in range(1000, 1300 if numbers == "small" else 1080):
        goals, expected = problem(Random(seed), NUMBERS[numbers])
        goals = [goal.translate(renaming) for goal in goals]
        assert solutions(prolog, [*goals, transfer]) == expected, goals
