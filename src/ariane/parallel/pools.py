"""One function, applied to tasks on threads, on processes, or on anybody's executor."""

import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import Any, Generic, TypeVar
from weakref import WeakSet

import ariane
from ariane.base import InputError
from ariane.base.budget import Budget, Flag
from ariane.parallel.errors import WorkerError
from ariane.parallel.options import ParallelOptions, usable_cores

T = TypeVar("T")
R = TypeVar("R")

_SECONDS_BETWEEN_LOOKS = 0.04
_SECONDS_BETWEEN_CENSUSES = 10.0
_LARGEST_ALWAYS_SENT = 1 << 16
_MOST_DEATHS = 5

_pools: "WeakSet[Pool[Any, Any]]" = WeakSet()


class Pool(Generic[T, R]):
    """Tasks on threads of this process. `seconds_a_task` makes the cost of handing one over small.

    The function also gets a flag, which is set when its result is no longer wanted.
    """

    seconds_a_task = 0.1

    def __init__(self, function: Callable[[T, Flag], R], executor: Executor, workers: int) -> None:
        self.workers = workers
        self.running: dict[Future[Any], T] = {}
        self._function = function
        self._executor = executor
        self._ended: SimpleQueue[Future[Any]] = SimpleQueue()
        self._dismissed = threading.Event()
        self.dismiss: Callable[[], None] = self._dismissed.set

    @property
    def room(self) -> int:
        """Each worker has its next task waiting, so that it never waits for ours."""
        return 2 * self.workers - len(self.running)

    def submit(self, task: T) -> None:
        self._watch(self._executor.submit(self._function, task, self._dismissed), task)

    def _watch(self, future: Future[Any], task: T) -> None:
        self.running[future] = task
        future.add_done_callback(self._ended.put)

    def collect(self) -> tuple[T, R] | None:
        """A task with its result, or None after a moment. Raises what the function raised."""
        try:
            future = self._ended.get(timeout=_SECONDS_BETWEEN_LOOKS)
        except Empty:
            return None
        return self._opened(future, self.running.pop(future))

    def _opened(self, future: Future[Any], task: T) -> tuple[T, R] | None:
        return task, future.result()

    def close(self) -> None:
        self.dismiss()
        for future in self.running:
            future.cancel()


class _Remote(Pool[T, R]):
    """Only bytes travel. A large function is sent just to the workers that ask for it."""

    seconds_a_task = 0.2

    def __init__(self, function: Callable[[T, Flag], R], executor: Executor, workers: int) -> None:
        from ariane.parallel.worker import serve

        super().__init__(function, executor, workers)
        self._serve: Callable[..., tuple[str, Any]] = serve
        self._packed = _packed(function)
        self._token = os.urandom(16).hex()
        self._sent = 0

    def submit(self, task: T) -> None:
        self._sent += 1
        self._send(task, self._sent <= self.workers or len(self._packed) <= _LARGEST_ALWAYS_SENT)

    def _send(self, task: T, with_function: bool) -> None:
        arguments = self._token, self._packed if with_function else None, _packed(task)
        try:
            self._watch(self._executor.submit(self._serve, ariane.__version__, *arguments), task)
        except Exception as error:
            raise self._failure(error) from error

    def _opened(self, future: Future[Any], task: T) -> tuple[T, R] | None:
        try:
            kind, content = future.result()
        except Exception as error:
            if not self._may_retry(error):
                raise self._failure(error) from error
            kind = "unknown"
        if kind == "unknown":
            self._send(task, with_function=True)
            return None
        if kind == "version":
            theirs = f"ariane {content}" if content else "no ariane"
            raise WorkerError(
                f"a worker has {theirs}, and this is ariane {ariane.__version__}; "
                "install the same version on every worker"
            )
        if kind == "raised":
            raised: Exception = pickle.loads(content[0])
            raised.add_note(f"On a worker:\n{content[1]}")
            raise raised
        return task, pickle.loads(content)

    def _may_retry(self, error: Exception) -> bool:
        return False

    def _failure(self, error: Exception) -> WorkerError:
        if isinstance(error, BrokenExecutor):
            return WorkerError("a worker process died: it was killed, or ran out of memory")
        return WorkerError(f"the executor could not run a part: {error!r}")


class _Dask(_Remote[T, R]):
    """Follows the cluster's size, unless the caller has said how many workers to keep busy."""

    seconds_a_task = 1.0

    def __init__(self, function: Callable[[T, Flag], R], client: Any, workers: int | None) -> None:
        from ariane.parallel import cluster

        threads = workers or max(1, cluster.threads_of(client))
        super().__init__(function, client.get_executor(pure=False), threads)
        self._serve = cluster.entrance()
        self._client = client
        self._counted_at = None if workers else perf_counter()
        self._deaths = 0

    def collect(self) -> tuple[T, R] | None:
        from ariane.parallel import cluster

        if self._client.status != "running":
            raise cluster.lost_scheduler()
        if self._counted_at and perf_counter() - self._counted_at > _SECONDS_BETWEEN_CENSUSES:
            self.workers = max(1, cluster.threads_of(self._client))
            self._counted_at = perf_counter()
        if ended := super().collect():
            self._deaths = 0
        return ended

    def _may_retry(self, error: Exception) -> bool:
        from ariane.parallel import cluster

        self._deaths += 1
        return cluster.is_death(error) and self._deaths <= _MOST_DEATHS * self.workers

    def _failure(self, error: Exception) -> WorkerError:
        from ariane.parallel import cluster

        if isinstance(error, CancelledError) or self._client.status != "running":
            return cluster.lost_scheduler()
        return super()._failure(error)


def _packed(value: object) -> bytes:
    import cloudpickle

    try:
        packed: bytes = cloudpickle.dumps(value)
    except (pickle.PicklingError, TypeError, RuntimeError) as error:
        raise InputError(
            f"the problem cannot be sent to other processes ({error}); keep what cannot be pickled "
            "out of its predicates and values, or pass executor=ThreadPoolExecutor()"
        ) from error
    return packed


@contextmanager
def pool_for(
    function: Callable[[T, Flag], R], parallel: ParallelOptions, native: bool, budget: Budget
) -> Iterator[Pool[T, R]]:
    """On leaving, all tasks are called off. An executor of the caller's stays open."""
    with ExitStack() as stack:
        pool: Pool[T, R]
        executor, workers = parallel.executor, parallel.workers or 1
        if parallel.cluster is not None:
            from ariane.parallel.cluster import connected

            executor = stack.enter_context(connected(parallel.cluster, budget))
        if executor is not None:
            pool = _borrowed(function, executor, parallel.workers)
        elif native or workers == 1 or not _may_start_processes():
            threads = ThreadPoolExecutor(workers, "ariane")
            stack.callback(threads.shutdown, wait=False)
            pool = Pool(function, threads, workers)
        else:
            pool = _processes(function, workers, stack)
        stack.callback(pool.close)
        _dismiss_at_exit(isinstance(pool, _Remote))
        _pools.add(pool)
        yield pool


@cache
def _dismiss_at_exit(after_loky: bool) -> None:
    """A search left open must not hold up the exit. Executors wait for their tasks in this same
    hook, where the last in is the first called."""

    def dismiss() -> None:
        for pool in list(_pools):
            pool.dismiss()

    with suppress(AttributeError, RuntimeError):
        threading._register_atexit(dismiss)  # type: ignore[attr-defined]


def _borrowed(function: Callable[[T, Flag], R], executor: Any, workers: int | None) -> Pool[T, R]:
    client = getattr(executor, "_client", executor)
    if hasattr(client, "get_executor") and hasattr(client, "nthreads"):
        return _Dask(function, client, workers)
    workers = workers or getattr(executor, "_max_workers", None) or usable_cores()
    kind = Pool if type(executor) is ThreadPoolExecutor else _Remote
    return kind(function, executor, workers)


def _may_start_processes() -> bool:
    """A daemonic process, such as a worker of a `multiprocessing.Pool`, may have no children."""
    from multiprocessing import current_process

    return not current_process().daemon


def _processes(function: Callable[[T, Flag], R], workers: int, stack: ExitStack) -> Pool[T, R]:
    """loky neither forks nor runs the caller's script again, so that needs no guard on __main__."""
    from multiprocessing import Pipe

    from loky import ProcessPoolExecutor

    from ariane.parallel.worker import attend

    theirs, ours = map(stack.enter_context, Pipe(duplex=False))
    executor = ProcessPoolExecutor(workers, initializer=attend, initargs=(theirs,))
    stack.callback(executor.shutdown, wait=False)
    with _interrupts_held():
        executor.submit(int)  # the first task starts every process
    pool = _Remote(function, executor, workers)
    pool.dismiss = ours.close
    return pool


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Processes inherit this, so Ctrl-C cannot strike them before they have learnt to ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # its start would let the signal through again
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
