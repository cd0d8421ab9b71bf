"""Precautions under a cap on memory, such as `ulimit -v`, so that meeting it is a plain error."""

import sys

_RESERVE = 3 << 20


def is_capped() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    caps = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    return any(cap != resource.RLIM_INFINITY for cap in caps)


def prepare_process() -> None:
    """For a process of our own only, since it hooks the interpreter's allocator."""
    if is_capped():
        from ariane._core import memory

        memory.keep_reserve(_RESERVE)
        memory.prepare_thread()


def prepare_thread() -> None:
    if is_capped():
        from ariane._core import memory

        memory.prepare_thread()
