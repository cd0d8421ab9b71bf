"""Where formulas and proofs are written."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any, TypeAlias

from ariane.base import InputError
from ariane.base.files import replacing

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
