"""Keeps pattern tables in the user's cache folder. After any error there, a table is rebuilt."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from ariane.base.files import replacing

_VERSION = 1
_DIGEST_SIZE = 32


def load(name: str, size: int) -> bytes:
    """The table, or no bytes if its file is missing or damaged."""
    with suppress(OSError):
        if (path := _path(name)).is_file():
            with path.open("rb") as file:
                digest, table = file.read(_DIGEST_SIZE), file.read(size)
            if digest == _digest(name, table):
                return table
    return b""


def store(name: str, table: bytes) -> None:
    with suppress(OSError):
        path = _path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file() or not path.exists():
            with replacing(path) as file:
                file.write(_digest(name, table))
                file.write(table)


def _path(name: str) -> Path:
    import platformdirs

    try:
        folder = os.environ.get("ARIANE_CACHE") or platformdirs.user_cache_dir("ariane", False)
    except RuntimeError as error:  # no home folder
        raise OSError(error) from None
    return Path(folder) / f"tiles-v{_VERSION}-{name}.bin"


def _digest(name: str, table: bytes) -> bytes:
    """It covers the name too, so that a file cannot pass for another."""
    digest = hashlib.sha256(f"{_VERSION} {name}\n".encode())
    digest.update(table)
    return digest.digest()
