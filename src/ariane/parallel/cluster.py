"""Tasks on a Dask cluster."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from time import perf_counter, sleep
from typing import Any

from ariane.base import Budget, InputError
from ariane.parallel.errors import WorkerError
from ariane.parallel.pools import Function, R, RemotePool, T

_SECONDS_TO_CONNECT = 4
_SECONDS_FOR_A_WORKER = 5
_SECONDS_BETWEEN_COUNTS = 10.0
_MOST_DEATHS = 5  # for each worker, without a result in between
_LOST = "the connection to the Dask scheduler is lost"


@contextmanager
def connected(address: str, budget: Budget) -> Iterator[Any]:
    """A client of the scheduler at `address`, which has at least one worker."""
    try:
        import distributed
    except ImportError:
        raise InputError(
            "a cluster needs Dask; install it with: pip install 'ariane[dask]'"
        ) from None
    connect: Any = distributed.Client
    log = logging.getLogger("distributed")  # it would repeat our errors, with tracebacks
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        try:
            distributed.comm.get_address_host_port(address)  # a half-made client would complain
            client = connect(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (ValueError, TypeError) as error:
            raise InputError(
                f"{address!r} is not a scheduler's address, such as tcp://127.0.0.1:8786 ({error})"
            ) from None
        except (OSError, RuntimeError) as error:
            raise WorkerError(f"cannot reach a Dask scheduler at {address} ({error})") from None
        try:
            _await_a_worker(client, address, budget)
            yield client
        finally:
            with suppress(OSError):
                client.close(timeout=1)
    finally:
        log.setLevel(level)


def _await_a_worker(client: Any, address: str, budget: Budget) -> None:
    end = perf_counter() + _SECONDS_FOR_A_WORKER
    while not _threads_of(client):
        budget.check()
        if perf_counter() > end:
            raise WorkerError(
                f"the Dask scheduler at {address} has no worker; start one: dask worker {address}"
            )
        sleep(0.1)


def _threads_of(client: Any) -> int:
    try:
        return sum(client.nthreads(callback_timeout=_SECONDS_TO_CONNECT).values())
    except (OSError, RuntimeError, AttributeError):
        raise WorkerError(_LOST) from None


class DaskPool(RemotePool[T, R]):
    """Follows the cluster's size, unless the caller has said how many workers to keep busy."""

    seconds_a_task = 1.0

    def __init__(self, function: Function[T, R], client: Any, workers: int | None) -> None:
        threads = workers or max(1, _threads_of(client))
        super().__init__(function, client.get_executor(pure=False), threads)
        self._serve = _entry_point()
        self._client = client
        self._counted_at = None if workers else perf_counter()
        self._deaths = 0

    def collect(self) -> tuple[T, R] | None:
        if self._client.status != "running":
            raise WorkerError(_LOST)
        if self._counted_at and perf_counter() - self._counted_at > _SECONDS_BETWEEN_COUNTS:
            self.workers = max(1, _threads_of(self._client))
            self._counted_at = perf_counter()
        return super().collect()

    def _result(self, future: Future[Any], task: T) -> tuple[T, R] | None:
        from distributed import KilledWorker

        died = not future.cancelled() and isinstance(future.exception(), KilledWorker)
        if died and self._deaths < _MOST_DEATHS * self.workers:
            self._deaths += 1
            self._send(task, with_function=True)
            return None
        if ended := super()._result(future, task):
            self._deaths = 0
        return ended

    def _failure(self, error: Exception) -> WorkerError:
        if isinstance(error, CancelledError) or self._client.status != "running":
            return WorkerError(_LOST)
        return super()._failure(error)


def _entry_point() -> Callable[..., tuple[str, Any]]:
    """A nested function is pickled as code, so it can answer from a worker that has no ariane."""

    def ariane_parts(*arguments: Any) -> tuple[str, Any]:
        try:
            from ariane.parallel.worker import serve
        except ImportError:
            return "version", None
        return serve(*arguments)

    return ariane_parts
