"""Catches signals for the length of a block."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def catching(handler: Callable[[], object], *numbers: int) -> Iterator[bool]:
    """Gives whether they are caught: Python lets only the main thread do that."""
    is_main = threading.current_thread() is threading.main_thread()
    before = {n: signal.signal(n, lambda *_: handler()) for n in numbers if is_main}
    try:
        yield is_main
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)
