"""Freeing millions of states takes seconds, which a search that was told to stop does not have."""

import gc
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

_QUICKLY_FREED = 100_000

Pile = dict[Any, Any] | set[Any] | list[Any] | deque[Any]


@contextmanager
def without_collection() -> Iterator[None]:
    """For code that makes millions of objects and no cycles: collecting would only add a third."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def never_free(error: BaseException) -> None:
    """For a process about to end: leave what the error's frames hold to the system, if it is much.

    Call it inside `without_collection`, where the collector's count says how much was made.
    """
    if gc.get_count()[0] > _QUICKLY_FREED:
        vars(error)["itself"] = error  # a cycle, which a frozen collector never visits
        gc.freeze()


def free_later(*piles: Pile) -> None:
    """Empty large containers in the background. The caller must not use them again."""
    if sum(map(len, piles)) > _QUICKLY_FREED:
        with suppress(RuntimeError):  # without threads, they are freed as usual
            threading.Thread(target=_empty, args=piles, daemon=True).start()


def _empty(*piles: Pile) -> None:
    # Item by item, since `clear()` would hold the interpreter's lock throughout.
    for pile in piles:
        take = pile.popitem if isinstance(pile, dict) else pile.pop
        while pile:
            take()
