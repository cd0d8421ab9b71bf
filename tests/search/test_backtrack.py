from itertools import combinations, count, permutations

import pytest

from ariane import Stopped, search
from tests.support import Recorder


def queens(n, **options):
    def extend(rows):
        for row in range(n):
            if all(abs(row - other) not in (0, len(rows) - at) for at, other in enumerate(rows)):
                yield [*rows, row]

    return search.backtrack([], extend, lambda rows: len(rows) == n, **options)


def test_solutions_come_in_lexicographic_order():
    expected = [
        list(rows)
        for rows in permutations(range(6))
        if all(abs(rows[a] - rows[b]) != b - a for a, b in combinations(range(6), 2))
    ]
    assert list(queens(6)) == expected


def test_the_trace_has_the_counted_nodes_and_failures():
    trace = Recorder()
    solutions = queens(4, trace=trace)
    assert len(list(solutions)) == trace.count("solution") == 2
    assert solutions.stats.nodes == len(trace.nodes) == 17
    assert solutions.stats.failures == trace.count("failure") == 4


def test_a_full_trace_changes_nothing():
    assert list(queens(6, trace=Recorder(room=5))) == list(queens(6))


def test_an_infinite_tree_is_searched_lazily():
    squares = search.backtrack(0, lambda _: count(1), lambda n: n > 0, limit=3)
    assert list(squares) == [1, 2, 3]


def test_solutions_can_be_extended():
    found = search.backtrack(0, lambda n: [n + 1] * (n < 5), lambda n: n % 2, extend_solutions=True)
    assert list(found) == [1, 3, 5]


def test_a_limit_raises_with_the_count_so_far():
    with pytest.raises(Stopped) as stop:
        list(queens(8, node_limit=500))
    assert stop.value.stats.nodes == 500
    assert 0 < stop.value.count < 92
