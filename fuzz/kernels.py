"""Holds the portable kernels to the vector ones."""

from tests.support import kernels


def both_ways(function, *arguments):
    with kernels("portable"):
        portable = function(*arguments)
    with kernels("vector"):
        assert function(*arguments) == portable
    return portable
