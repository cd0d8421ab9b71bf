"""The loop of Floyd and Warshall; see native/kernels/floyd.hpp."""

from array import array

from ariane.base.budget import Budget

def run(n: int, distances: array[float], predecessors: array[int], budget: Budget, /) -> int: ...
