"""Keeps what was made from a shipped file on disk, for later processes."""

import contextlib
import os
import sys
import zlib
from collections.abc import Callable
from pathlib import Path

from ariane import __version__

_STAMP_SIZE = 4


def cached(path: Path, make: Callable[[], bytes]) -> bytes:
    """`make()`, kept on disk for as long as the file at `path` stays the same."""
    source = zlib.crc32(__version__.encode() + path.read_bytes())

    def stamp(content: bytes) -> bytes:
        return zlib.crc32(content, source).to_bytes(_STAMP_SIZE)

    places = _cache_places(path)
    for place in places:
        with contextlib.suppress(OSError):
            stored = place.read_bytes()
            if stored[:_STAMP_SIZE] == stamp(stored[_STAMP_SIZE:]):
                return stored[_STAMP_SIZE:]
    content = make()
    for place in places:
        with contextlib.suppress(OSError):
            place.parent.mkdir(parents=True, exist_ok=True)
            # Another process may be writing it too, or reading.
            draft = place.with_suffix(f".{os.getpid()}")
            draft.write_bytes(stamp(content) + content)
            draft.replace(place)
            break
    return content


def _cache_places(path: Path) -> list[Path]:
    """Beside the file, as Python's own caches are; or, failing that, in the user's cache."""
    name = f"{path.parent.name}-{path.stem}.terms"
    places = [path.parent / "__pycache__" / name]
    variable = "LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"
    with contextlib.suppress(RuntimeError):  # there may be no home directory
        places.append(Path(os.environ.get(variable) or Path.home() / ".cache", "ariane", name))
    return places
