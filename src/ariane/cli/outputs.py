"""Checks output files before a search, so that none fails or destroys an input after it."""

import errno
import os
import signal
import stat
import tempfile
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import NoReturn

from ariane.base import InputError
from ariane.cli.signals import catching
from ariane.cli.streams import check_writable


def check_output(path: str, others: Iterable[str], *, replaced: bool) -> None:
    """Raises `InputError` if the name is at fault, and `OSError` if the disk is full.

    `others` are the command's other files. A `replaced` file needs room for a draft in its folder.
    """
    if path == "-":
        return
    if not path:
        raise InputError("the name of the file is empty")
    try:
        _try_writing(path, replaced)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.ENOMEM):
            error.filename = path
            raise
        raise InputError(f"cannot write it: {str(error.strerror).lower()}", path) from None
    if _is_in_use(Path(path), others):
        raise InputError("the command already uses this file, which would be lost", path)


def clean_up_on_sigterm() -> AbstractContextManager[bool]:
    """SIGTERM, which `timeout` sends, would leave the draft of an output behind."""

    def unwind() -> NoReturn:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        raise SystemExit(128 + signal.SIGTERM)

    is_fatal = signal.getsignal(signal.SIGTERM) is signal.SIG_DFL
    return catching(unwind, *[signal.SIGTERM] * is_fatal)


def _try_writing(path: str, replaced: bool) -> None:
    """Checking permissions is not enough: root has them all, and a disk may be full."""
    target, folder = Path(path), Path(os.path.realpath(path)).parent
    if target.is_dir() or path.endswith(("/", os.sep)):
        raise InputError("this is a folder; give the name of a file", path)
    if not target.parent.is_dir():
        raise InputError(f"there is no folder {os.fspath(target.parent)!r} to write it in", path)
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and not stat.S_ISFIFO(mode):  # closing a pipe would end it for its reader
        descriptor = os.open(path, os.O_WRONLY)
        try:
            check_writable(descriptor)
        finally:
            os.close(descriptor)
    if mode is None or (replaced and stat.S_ISREG(mode)):
        with tempfile.TemporaryFile(dir=folder, buffering=0) as draft:
            draft.write(b"\0")


def _is_in_use(target: Path, others: Iterable[str]) -> bool:
    if not target.exists():
        return any(os.path.realpath(target) == os.path.realpath(other) for other in others)
    if target.is_file():
        for other in (*(0 if other == "-" else other for other in others), 1):
            with suppress(OSError, ValueError):
                if os.path.samestat(target.stat(), os.stat(other)):  # noqa: PTH116 (descriptors)
                    return True
    return False
