"""A linear job is written once, as ariane and CP-SAT spell sums and comparisons alike."""

from collections.abc import Callable
from typing import Any, NamedTuple

import ariane as ar
from benchmarks.jobs import Job


class Linear(NamedTuple):
    boolean: Callable[[], Any]
    integer: Callable[[int, int], Any]
    """From the least value to the greatest."""
    add: Callable[[Any], object]
    minimize: Callable[[Any], object]
    maximize: Callable[[Any], object]

    def matrix(self, rows: int, columns: int) -> list[list[Any]]:
        return [[self.boolean() for _ in range(columns)] for _ in range(rows)]


def job(name: str, state: Callable[..., None], *arguments: object) -> Job:
    """`state` takes the arguments, and then a `Linear`."""

    def ours(m: ar.Model) -> None:
        def integer(low: int, high: int) -> Any:
            return m.int(range(low, high + 1))

        state(*arguments, Linear(m.bool, integer, m.add, m.minimize, m.maximize))

    def theirs(m: Any) -> None:
        def integer(low: int, high: int) -> Any:
            return m.new_int_var(low, high, "")

        state(
            *arguments, Linear(lambda: m.new_bool_var(""), integer, m.add, m.minimize, m.maximize)
        )

    return Job(name, ours, theirs)


def dot(weights: Any, xs: Any) -> Any:
    return sum(weight * x for weight, x in zip(weights, xs, strict=True))
