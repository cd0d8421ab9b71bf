"""What runs on a worker that is not a thread of the caller's process."""

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import cloudpickle

import ariane
from ariane.base.budget import Flag
from ariane.parallel.errors import WorkerError
from ariane.parallel.job import Condition

_MOST_KEPT = 4
_SECONDS_TO_LEAVE = 1.0

_kept: dict[str, Callable[[Any, Flag], Any]] = {}
_keeping = threading.Lock()
_cancelled = threading.Event()


def serve(version: str, token: str, packed: bytes | None, task: bytes) -> tuple[str, Any]:
    """Apply a function to a task. It is `packed`, or was kept under `token` from an earlier call.

    The reply "unknown" asks for it. Every release must keep this signature and the reply
    "version", so that a worker with another release can say so.
    """
    if version != ariane.__version__:
        return "version", ariane.__version__
    try:
        with _keeping:
            function = _kept.pop(token, None) or (packed and pickle.loads(packed))
            if not function:
                return "unknown", None
            _kept[token] = function
            if len(_kept) > _MOST_KEPT:
                del _kept[next(iter(_kept))]
        return "done", cloudpickle.dumps(function(pickle.loads(task), _cancellation()))
    except Exception as error:
        return "raised", (_packed(error), traceback.format_exc())


def _packed(error: Exception) -> bytes:
    """An exception whose constructor does not take its `args` would not survive plain pickling."""
    for form in (error, _Rebuilt(error)):
        with suppress(Exception):
            packed: bytes = cloudpickle.dumps(form)
            if str(pickle.loads(packed)) == str(error):
                return packed
    return pickle.dumps(WorkerError(f"a worker raised {error!r}, which cannot be sent back"))


class _Rebuilt:
    """Unpickles as a copy of the error, made without calling its `__init__`."""

    def __init__(self, error: Exception) -> None:
        self._error = error

    def __reduce__(self) -> tuple[Any, ...]:
        kind = type(self._error)
        return kind.__new__, (kind, *self._error.args), vars(self._error)


def _cancellation() -> Flag:
    """Dask cannot stop a running task, but its worker knows when nobody waits for the result."""
    if dask := sys.modules.get("distributed"):
        with suppress(ValueError, KeyError, AttributeError):  # if this is no task of Dask's
            worker = dask.get_worker()
            task = worker.state.tasks[worker.get_current_task()]
            return Condition(lambda: task.state == "cancelled")
    return _cancelled


def exit_when_closed(pipe: Any) -> None:
    """Set up a local worker process. It exits once the caller closes the pipe, or is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        with suppress(OSError):
            pipe.poll(None)
        _cancelled.set()
        time.sleep(_SECONDS_TO_LEAVE)
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
