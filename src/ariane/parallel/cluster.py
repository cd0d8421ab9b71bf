"""All that knows of Dask. It is imported only when a cluster is in use."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import perf_counter, sleep
from typing import Any

from ariane.base import InputError
from ariane.base.budget import Budget, Flag
from ariane.parallel.errors import WorkerError

_SECONDS_TO_CONNECT = 4
_SECONDS_FOR_A_WORKER = 5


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
    log = logging.getLogger("distributed")  # it would tell, with tracebacks, what our errors say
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
    while not threads_of(client):
        budget.check()
        if perf_counter() > end:
            raise WorkerError(
                f"the Dask scheduler at {address} has no worker; start one: dask worker {address}"
            )
        sleep(0.1)


def threads_of(client: Any) -> int:
    try:
        return sum(client.nthreads(callback_timeout=_SECONDS_TO_CONNECT).values())
    except (OSError, RuntimeError, AttributeError):
        raise lost_scheduler() from None


def lost_scheduler() -> WorkerError:
    return WorkerError("the connection to the Dask scheduler is lost")


def is_death(error: BaseException) -> bool:
    """Whether Dask gave up on a task because workers died with it."""
    from distributed import KilledWorker

    return isinstance(error, KilledWorker)


def entrance() -> Callable[..., tuple[str, Any]]:
    """A function that travels as code, and so can answer from a worker that has no ariane."""

    def ariane_parts(version: str, *arguments: Any) -> tuple[str, Any]:
        try:
            import ariane
        except ImportError:
            return "version", None
        if (theirs := getattr(ariane, "__version__", None)) != version:
            return "version", theirs
        from ariane.parallel.worker import serve

        return serve(version, *arguments)

    return ariane_parts


class _Cancellation:
    """Dask cannot stop a running task, but its worker knows when nobody waits for it."""

    def __init__(self, task: Any) -> None:
        self._task = task

    def is_set(self) -> bool:
        return bool(self._task.state == "cancelled")


def task_cancellation() -> Flag | None:
    """For the Dask task that this thread is running, if any."""
    from distributed import get_worker

    try:
        worker = get_worker()
        return _Cancellation(worker.state.tasks[worker.get_current_task()])
    except (ValueError, KeyError, AttributeError):
        return None
