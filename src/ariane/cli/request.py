"""What the user asks of a search, whatever the problem."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ariane.view import Trace

_KEYWORDS = ("method", "solver", "timeout", "node_limit", "seed", "trace")
_PARALLEL = ("workers", "cluster", "checkpoint")


@dataclass
class Request:
    methods: Sequence[str] = ()
    method: str | None = None
    solver: str | None = None
    compare: bool = False
    all: bool = False
    limit: int | None = None
    count: bool = False
    timeout: float | None = None
    node_limit: int | None = None
    seed: int | None = None
    stats: bool = False
    json: bool = False
    trace: Trace | None = None
    workers: int | str | None = None
    cluster: str | None = None
    checkpoint: str | None = None
    output: str | None = None
    estimate: bool = False
    has_a_bound: bool = False  # an optimisation, which reports its progress even on one core
    encoding: str | None = None
    titles: str | None = None  # of --columns, in a file

    @property
    def has_workers(self) -> bool:
        return self.workers not in (None, 1) or self.cluster is not None

    @property
    def is_parallel(self) -> bool:
        """Whether it needs `ariane.parallel`: for workers, or for a journal."""
        return self.has_workers or self.checkpoint is not None

    @property
    def many(self) -> bool:
        return self.count or self.all or self.limit is not None

    @property
    def lists(self) -> bool:
        return self.many and not self.count

    def keywords(self) -> dict[str, Any]:
        """The library's keywords, for those options that were given."""
        names = _KEYWORDS + _PARALLEL * self.is_parallel
        return {name: value for name in names if (value := getattr(self, name)) is not None}
