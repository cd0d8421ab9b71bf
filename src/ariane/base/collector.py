"""Python's collector of cycles can double the time of code that makes millions of objects."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collection() -> Iterator[None]:
    """For a block that makes no cycles."""
    if collecting := gc.isenabled():  # if not, another thread may be about to enable it
        gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
