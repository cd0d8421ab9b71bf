"""The keywords that choose a search's workers, journal and progress function."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from ariane.base import Budget, InputError, Limits, whole_number
from ariane.base.platform import IN_BROWSER, require_system

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ariane.parallel.output import Output
    from ariane.parallel.progress import Progress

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
    """The keywords, once checked. They are false if a plain search would satisfy them."""

    workers: int | None = None
    executor: Any = None
    cluster: str | None = None
    checkpoint: str | os.PathLike[str] | None = None
    progress: Callable[[Progress], object] | None = None
    output: Output | None = None  # from `write_solutions`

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

    @property
    def has_workers(self) -> bool:
        return not self.is_local or self.workers not in (None, 1)

    def keywords(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def refuse(self, other: str, but: str = "") -> None:
        """Raise if any keyword `but` one is given, since `other` cannot use it."""
        for name in self.asked:
            if name != but:
                raise InputError(f"{name} does not go with {other}; leave out one of the two")


def split_options(options: Options | BatchOptions) -> tuple[ParallelOptions, Budget]:
    """Check a function's keywords, and separate the parallel options from the limits."""
    limits: dict[str, Any] = dict(options)
    workers, executor, cluster, checkpoint, progress, output = (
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
    if output is not None and not hasattr(output, "resume"):
        raise InputError("to write solutions to a file, call ariane.parallel.write_solutions")
    parallel = ParallelOptions(_number(workers), executor, cluster, checkpoint, progress, output)
    for name in parallel.asked:
        if name != "progress":
            require_system(name)
    budget = Budget(**limits)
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
    """The cores that this process may use, given its affinity and its container's quota."""
    if IN_BROWSER:
        return 1
    from loky import cpu_count

    return int(cpu_count())
