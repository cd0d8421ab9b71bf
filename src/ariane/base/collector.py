"""Python's cyclic garbage collector can double the time of code that makes millions of objects."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collection() -> Iterator[None]:
    """Turn the collector off for a block that makes no reference cycles."""
    if collecting := gc.isenabled():  # if not, another thread may be about to enable it
        gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
