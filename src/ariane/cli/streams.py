"""Copes with standard streams that are closed, full, stalled, or not in UTF-8."""

import codecs
import errno
import io
import os
import stat
import sys

_SIGNS = "─│┃├└║█●▲▼←→↑↓↖↘↗↙✓✗✂–—−×⋅·•’∨∅"
_STAND_INS = dict(zip(_SIGNS, "-||+`|#o^v<>^v\\\\//+x/---x...'v0", strict=True)) | {
    "α": "alpha",
    "β": "beta",
    "∞": "inf",
    "…": "...",
    "±": "+-",
    "≠": "!=",
    "≤": "<=",
    "≥": ">=",
    "⇒": "=>",
    "∈": "in",
    "¬": "~",
    "⊥": "false",
    "²": "^2",
    "³": "^3",
}
_ERROR_HANDLER = "ariane.stand-ins"


def prepare() -> None:
    """Make all three streams usable. Raises `OSError` if no answer could be written."""
    output_is_closed = sys.stdout is None
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:  # the next file to be opened would take its descriptor
            _discard(descriptor)
            setattr(sys, name, os.fdopen(descriptor, "w" if descriptor else "r", closefd=False))
    allow_any_text(sys.stdout)
    allow_any_text(sys.stderr)
    try:
        check_writable(2)
    except OSError:  # remarks that cannot be written are no reason to lose the answer
        _discard(2)
    if output_is_closed:
        raise OSError(errno.EBADF, "it is closed", "standard output")
    try:
        check_writable(1)
    except OSError as error:
        error.filename = "standard output"
        raise


def allow_any_text(stream: object) -> None:
    codecs.register_error(_ERROR_HANDLER, _stand_in)
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors=_ERROR_HANDLER)


def check_writable(descriptor: int) -> None:
    """An empty write fails on a full device, and on a file that is open only for reading."""
    mode = os.fstat(descriptor).st_mode
    if stat.S_ISREG(mode) or (stat.S_ISCHR(mode) and not os.isatty(descriptor)):
        os.write(descriptor, b"")


def drain() -> None:
    """Write what can still be written. Python flushes once more at exit, which must not fail."""
    for descriptor, stream in enumerate((sys.stdout, sys.stderr), 1):
        try:
            stream.flush()
        except (OSError, ValueError):
            _discard(descriptor)


def discard_if_stalled() -> None:
    import select

    for descriptor in {1, 2}.difference(select.select([], [1, 2], [], 0)[1]):
        _discard(descriptor)


def _discard(descriptor: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    if nowhere == descriptor:
        os.set_inheritable(nowhere, True)
    else:
        os.dup2(nowhere, descriptor)
        os.close(nowhere)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """Drawings fall back on ASCII, and whatever else the encoding lacks on escapes."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_spelt, error.object[error.start : error.end])), error.end


def _spelt(sign: str) -> str:
    if "\udc80" <= sign <= "\udcff":  # a byte of a file's name that the locale could not decode
        return f"\\x{ord(sign) & 0xFF:02x}"
    return _STAND_INS.get(sign) or ascii(sign)[1:-1]
