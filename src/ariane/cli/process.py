"""Sets up the process for a command, and ends it cleanly.

Ctrl-C or a lack of memory may come during the imports, so those come inside `run_process`.
"""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ariane.cli import streams
from ariane.cli.exits import Exit, explain, is_interruption, is_out_of_memory

_SECONDS_FOR_A_READER = 0.15
_RESERVE = 3 << 20


def run_process() -> int:
    """Run the command line of this process, and return its exit status."""
    sys.unraisablehook = _on_unraisable
    threading.excepthook = _on_unraisable
    try:
        streams.prepare()
        gc.disable()  # modules live to the end, so the collector need not scan them
        command = _command(sys.argv[1:])
        gc.freeze()
        gc.enable()
        _keep_a_reserve()
        status = command()
        sys.stdout.flush()
        _end_at_next_interrupt()
    except (Exception, KeyboardInterrupt) as error:
        _end_at_next_interrupt()
        if is_interruption(error):
            _end_soon()
        status = explain(error)
    streams.drain()
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_REAL, 0)
    return status


def _command(arguments: list[str]) -> Callable[[], int]:
    if arguments[:1] == ["prolog"]:
        from ariane.cli.prolog_line import plain_run

        if run := plain_run(arguments[1:]):
            return run
    from ariane.cli.app import execute

    return lambda: execute(arguments)


def _keep_a_reserve() -> None:
    """Under a cap such as `ulimit -v`, Python may crash or spin as it unwinds a MemoryError."""
    if sys.platform == "win32":
        return
    import resource

    caps = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    if any(cap != resource.RLIM_INFINITY for cap in caps):
        from ariane._core import memory

        memory.keep_reserve(_RESERVE)


def _end_at_next_interrupt() -> None:
    """From here on, Ctrl-C exits at once. A KeyboardInterrupt would only print a traceback."""
    while True:
        with suppress(KeyboardInterrupt):
            signal.signal(signal.SIGINT, lambda *_: os._exit(Exit.INTERRUPTED))
            return


def _end_soon() -> None:
    """After Ctrl-C, the last output must not wait for a reader that has stopped reading."""
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGALRM, lambda *_: streams.discard_if_stalled())
        signal.setitimer(signal.ITIMER_REAL, _SECONDS_FOR_A_READER, _SECONDS_FOR_A_READER)


def _on_unraisable(report: Any) -> None:
    """An error in a finaliser or a helper thread, which Python would print and then forget."""
    error = report.exc_value
    if is_interruption(error):  # raise it again, once this hook has returned
        threading.Timer(0.01, signal.raise_signal, [signal.SIGINT]).start()
    elif error is not None and not is_out_of_memory(error):
        explain(error)
