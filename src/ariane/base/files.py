"""Writing files so that a failure loses nothing."""

import io
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, BinaryIO, TypeAlias

from ariane.base.errors import InputError

Target: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]


@contextmanager
def writing(target: Target) -> Iterator[Callable[[bytes], object]]:
    """A function that writes to a path, to "-" for standard output, or to an open file."""
    stream: Any = sys.stdout if target == "-" else target
    if isinstance(stream, str | os.PathLike):
        with replacing(stream) as file:
            yield file.write
    elif isinstance(stream, io.TextIOBase) or hasattr(stream, "encoding"):
        yield lambda data: stream.write(data.decode())
    elif hasattr(stream, "write"):
        yield stream.write
    else:
        raise InputError(f"expected a path or a file open for writing, not {target!r}")


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only once it is complete."""
    if Path(path).exists() and not Path(path).is_file():  # a pipe or a device is written through
        with Path(path).open("wb") as stream:
            yield stream
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as stream:
            yield stream
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = os.fspath(path)
        raise
    finally:
        draft.unlink(missing_ok=True)
