def keep_reserve(size: int, /) -> None:
    """Hold `size` bytes until Python first fails to allocate."""
