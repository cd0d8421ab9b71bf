def keep_reserve(size: int, /) -> None:
    """Hold `size` bytes until Python first fails to allocate."""

def prepare_thread() -> int:
    """Allocate now what this thread needs to throw a C++ exception. The number means nothing."""
