"""Who is to run a search: the keywords that spread it, checked."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from ariane.base import InputError
from ariane.base.arguments import whole_number
from ariane.base.budget import Budget, Limits
from ariane.parallel.progress import Progress

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_WORKERS = 4096


class BatchOptions(Limits, total=False):
    """The keywords of a batch whose items may run side by side."""

    workers: int | Literal["auto"] | None
    executor: Executor | None
    cluster: str | None
    checkpoint: str | os.PathLike[str] | None


class Options(BatchOptions, total=False):
    """The keywords of a search that may run in parts."""

    progress: Callable[[Progress], object] | None


@dataclass(frozen=True)
class ParallelOptions:
    """False if nothing is asked that a plain search in the caller's thread would not give."""

    workers: int | None = None
    executor: Any = None
    cluster: str | None = None
    checkpoint: str | os.PathLike[str] | None = None
    progress: Callable[[Progress], object] | None = None

    @property
    def asked(self) -> list[str]:
        return [
            name
            for name, value in vars(self).items()
            if value is not None and (name, value) != ("workers", 1)
        ]

    def __bool__(self) -> bool:
        return bool(self.asked)

    @property
    def is_local(self) -> bool:
        return self.executor is None and self.cluster is None

    def keywords(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def refuse(self, other: str, but: str = "") -> None:
        """Raise if anything is asked of the parallel, `but` for one keyword."""
        for name in self.asked:
            if name != but:
                raise InputError(f"{name} does not go with {other}; leave out one of the two")


def split_options(options: Options | BatchOptions) -> tuple[ParallelOptions, Budget]:
    """Part a function's keywords into its parallel and its limits."""
    limits: dict[str, Any] = dict(options)
    workers, executor, cluster, checkpoint, progress = (
        limits.pop(name, None) for name in ParallelOptions.__dataclass_fields__
    )
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise InputError(f"executor must be a concurrent.futures.Executor, not {executor!r}")
    if cluster is not None and not (isinstance(cluster, str) and cluster.strip()):
        raise InputError(f"cluster must be an address, as in tcp://127.0.0.1:8786, not {cluster!r}")
    if cluster is not None and executor is not None:
        raise InputError("cluster does not go with executor; leave out one of the two")
    if checkpoint is not None and not (isinstance(checkpoint, str | os.PathLike) and checkpoint):
        raise InputError(f"checkpoint must be the name of a file, not {checkpoint!r}")
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function of one argument, not {progress!r}")
    parallel, budget = (
        ParallelOptions(_number(workers), executor, cluster, checkpoint, progress),
        Budget(**limits),
    )
    if budget.trace is not None:
        parallel.refuse("a trace of the search tree")
    return parallel, budget


def split_batch_options(options: BatchOptions) -> tuple[ParallelOptions, Budget]:
    if "progress" in options:
        raise InputError("a stream of answers takes no progress; count them as they come")
    return split_options(options)


def _number(workers: object) -> int | None:
    if workers is None:
        return None
    if not isinstance(workers, str):
        return whole_number(workers, "workers", 1, MOST_WORKERS)
    if workers != "auto":
        raise InputError(f"workers must be a whole number or 'auto', not {workers!r}")
    return usable_cores()


def usable_cores() -> int:
    """Within the affinity and the container's quota."""
    from loky import cpu_count

    return int(cpu_count())
