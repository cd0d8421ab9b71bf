"""A pool applies one function to tasks, on some executor, and hands back the results as they end.

The function takes a task and a flag, which is set once its result is no longer wanted.
"""

import os
import pickle
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import Any, Generic, TypeAlias, TypeVar

import ariane
from ariane.base import InputError
from ariane.base.budget import Flag
from ariane.parallel.errors import WorkerError

T = TypeVar("T")
R = TypeVar("R")

Function: TypeAlias = Callable[[T, Flag], R]

_SECONDS_TO_WAIT = 0.04
_SECONDS_OF_GRACE = 0.08
_SECONDS_BETWEEN_EXIT_CHECKS = 0.2
_LARGEST_ALWAYS_SENT = 1 << 16


class Pool(Generic[T, R]):
    """Runs tasks in this process. Subclasses send them elsewhere."""

    seconds_a_task = 0.1
    """How long a task should last, for the cost of handing it over to be negligible."""

    _tasks_a_worker = 2  # the second waits in a queue, so that the worker never idles

    def __init__(self, function: Function[T, R], executor: Executor, workers: int) -> None:
        self.workers = workers
        self.running: dict[Future[Any], T] = {}
        self._function = function
        self._executor = executor
        self._ended: SimpleQueue[Future[Any]] = SimpleQueue()
        self._collected_at = perf_counter()
        self._cancelled, self._closed = threading.Event(), threading.Event()
        self.cancel: Callable[[], None] = self._cancelled.set

    @property
    def room(self) -> int:
        """How many more tasks to submit."""
        return self._tasks_a_worker * self.workers - len(self.running)

    def submit(self, task: T) -> None:
        self._track(self._executor.submit(self._function, task, self._cancelled), task)

    def _track(self, future: Future[Any], task: T) -> None:
        self.running[future] = task
        future.add_done_callback(self._ended.put)

    def collect(self) -> tuple[T, R] | None:
        """A task with its result, or None after a moment. Raises what the function raised."""
        self._collected_at = perf_counter()
        try:
            future = self._ended.get(timeout=_SECONDS_TO_WAIT)
        except Empty:
            return None
        return self._result(future, self.running.pop(future))

    def _result(self, future: Future[Any], task: T) -> tuple[T, R] | None:
        return task, future.result()

    def drain(self) -> Iterator[tuple[T, R]]:
        """Cancel the running tasks, and give the results of those that return at once."""
        self.cancel()
        end = perf_counter() + _SECONDS_OF_GRACE
        while self.running and perf_counter() < end:
            if ended := self.collect():
                yield ended

    def close(self) -> None:
        self._closed.set()
        self.cancel()
        for future in self.running:
            future.cancel()

    def cancel_at_exit(self) -> None:
        """Keep a search that was left open from delaying the end of the program.

        An executor waits for its tasks before any `atexit` function runs. But by then it refuses
        new tasks, so a thread offers it an empty one while nobody is collecting results.
        """

        def offer_tasks() -> None:
            while not self._closed.wait(_SECONDS_BETWEEN_EXIT_CHECKS):
                is_idle = perf_counter() - self._collected_at > _SECONDS_BETWEEN_EXIT_CHECKS
                try:
                    if is_idle and not all(future.done() for future in list(self.running)):
                        self._executor.submit(int)
                except RuntimeError:
                    self.cancel()
                    return

        threading.Thread(target=offer_tasks, daemon=True).start()


class InlinePool(Pool[T, R]):
    """One worker is the caller's own thread: `collect` runs the task, and no thread is started."""

    _tasks_a_worker = 1

    def __init__(self, function: Function[T, R], cancelled: Flag) -> None:
        super().__init__(function, Executor(), 1)
        self._flag = cancelled

    def submit(self, task: T) -> None:
        self.running[Future()] = task

    def collect(self) -> tuple[T, R]:
        _, task = self.running.popitem()
        return task, self._function(task, self._flag)


class RemotePool(Pool[T, R]):
    """Sends pickled tasks to `worker.serve`. A large function goes only to workers that lack it."""

    seconds_a_task = 0.2

    def __init__(self, function: Function[T, R], executor: Executor, workers: int) -> None:
        from ariane.parallel.worker import serve

        super().__init__(function, executor, workers)
        self._serve: Callable[..., tuple[str, Any]] = serve
        self._pickled = _pickled(function)
        self._token = os.urandom(16).hex()
        self._sent = 0

    def submit(self, task: T) -> None:
        self._sent += 1
        self._send(task, self._sent <= self.workers or len(self._pickled) <= _LARGEST_ALWAYS_SENT)

    def _send(self, task: T, with_function: bool) -> None:
        arguments = self._token, self._pickled if with_function else None, _pickled(task)
        try:
            self._track(self._executor.submit(self._serve, ariane.__version__, *arguments), task)
        except Exception as error:
            raise self._failure(error) from error

    def _result(self, future: Future[Any], task: T) -> tuple[T, R] | None:
        try:
            kind, content = future.result()
        except Exception as error:
            raise self._failure(error) from error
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

    def _failure(self, error: Exception) -> WorkerError:
        if isinstance(error, BrokenExecutor):
            return WorkerError("a worker process died: it was killed, or ran out of memory")
        return WorkerError(f"the executor could not run a part: {error!r}")


def _pickled(value: object) -> bytes:
    import cloudpickle

    try:
        pickled: bytes = cloudpickle.dumps(value)
    except (pickle.PicklingError, TypeError, RuntimeError) as error:
        raise InputError(
            f"the problem cannot be sent to other processes ({error}); keep what cannot be pickled "
            "out of its predicates and values, or pass executor=ThreadPoolExecutor()"
        ) from error
    return pickled
