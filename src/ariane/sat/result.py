"""The result of one satisfiability question."""

from dataclasses import dataclass

from ariane.base import Result


@dataclass(frozen=True)
class SatResult(Result[list[int]]):
    """A `Result` whose solution is an assignment.

    When there is none, `failed` lists assumptions that cannot hold together. It need not be
    minimal, and it is empty only if the formula has no model at all. Otherwise it is None.
    """

    failed: list[int] | None = None
