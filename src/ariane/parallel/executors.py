"""Chooses who runs the tasks: threads, processes, a Dask cluster or the caller's executor."""

import signal
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from ariane.base import Budget
from ariane.parallel import cluster
from ariane.parallel.options import ParallelOptions, usable_cores
from ariane.parallel.pools import Function, Pool, R, RemotePool, T


@contextmanager
def pool_for(
    function: Function[T, R], parallel: ParallelOptions, native: bool, budget: Budget
) -> Iterator[Pool[T, R]]:
    """On leaving, all tasks are cancelled. An executor that the caller gave stays open.

    Threads will do for a `native` function, since it releases the interpreter's lock.
    """
    with ExitStack() as stack:
        pool: Pool[T, R]
        executor, workers = parallel.executor, parallel.workers or 1
        if parallel.cluster is not None:
            executor = stack.enter_context(cluster.connected(parallel.cluster, budget))
        elif executor is None and (native or not _may_start_processes()):
            executor = ThreadPoolExecutor(workers, "ariane")
            stack.callback(executor.shutdown, wait=False)
        if executor is None:
            pool = _processes(function, workers, stack)
        elif hasattr(executor, "get_executor") and hasattr(executor, "nthreads"):
            pool = cluster.DaskPool(function, executor, parallel.workers)
        elif type(executor) is ThreadPoolExecutor:
            pool = Pool(function, executor, parallel.workers or usable_cores())
            pool.cancel_at_exit()
        else:
            pool = RemotePool(function, executor, parallel.workers or usable_cores())
        stack.callback(pool.close)
        yield pool


def _may_start_processes() -> bool:
    """A daemonic process, such as a worker of a `multiprocessing.Pool`, may have no children."""
    from multiprocessing import current_process

    return not current_process().daemon


def _processes(function: Function[T, R], workers: int, stack: ExitStack) -> Pool[T, R]:
    """loky neither forks nor runs the caller's script again, so that needs no guard on __main__."""
    from multiprocessing import Pipe

    from loky import ProcessPoolExecutor

    from ariane.parallel.worker import exit_when_closed

    theirs, ours = map(stack.enter_context, Pipe(duplex=False))
    executor = ProcessPoolExecutor(workers, initializer=exit_when_closed, initargs=(theirs,))
    stack.callback(executor.shutdown, wait=False)
    with _interrupts_blocked():
        executor.submit(int)  # the first task starts every process
    pool = RemotePool(function, executor, workers)
    pool.cancel = ours.close
    pool.cancel_at_exit()
    return pool


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """New processes inherit the block, so Ctrl-C cannot reach them before they ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # if it started inside the block, it would lift the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
