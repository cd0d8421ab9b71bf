"""A pytest plugin that keeps at most four cases of each test, spread over its parameters."""

from itertools import groupby

MOST_CASES = 4


def pytest_collection_modifyitems(items):
    tests = [list(cases) for _, cases in groupby(items, lambda item: item.function)]
    items[:] = [case for cases in tests for case in cases[:: -(-len(cases) // MOST_CASES)]]
