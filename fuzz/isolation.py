"""Runs cases in a child process, and tells how it died."""

import faulthandler
import mmap
import os
import re
import resource
import signal
import sys
import tempfile
import traceback
import warnings
from typing import NamedTuple

SANITIZED = "libasan" in os.environ.get("LD_PRELOAD", "")
# Of processor time, so a busy machine does not make a hang.
SECONDS_FOR_A_CASE = 30 if SANITIZED else 8
_MOST_MEMORY = 2 << 30
_SIGNS = re.compile(r"^(\S+: runtime error|.*Assertion [`'].*|SUMMARY: .*|RAISED .*)", re.MULTILINE)


class Failure(NamedTuple):
    """`kind` is the same for two inputs that fail in the same way."""

    number: int
    kind: str
    report: str


def first_failure(check, numbers):
    """Call `check` on each number, in an empty folder and without input or output."""
    with (
        mmap.mmap(-1, 8) as current,
        tempfile.TemporaryFile() as errors,
        tempfile.TemporaryDirectory() as folder,
    ):
        sys.stdout.flush()
        if not (child := os.fork()):
            try:
                _confine(folder, errors)
                for number in numbers:
                    current[:] = number.to_bytes(8)
                    errors.seek(0)
                    errors.truncate()
                    signal.setitimer(signal.ITIMER_PROF, SECONDS_FOR_A_CASE)
                    check(number)
                os._exit(0)
            except BaseException as error:
                _describe(error)
            finally:
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status == 0:
            return None
        errors.seek(0)
        report = errors.read().decode(errors="replace")
        return Failure(int.from_bytes(current), _kind(status, report), report)


def _confine(folder, errors):
    os.chdir(folder)
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor, replacement in enumerate([nothing, nothing, errors.fileno()]):
        os.dup2(replacement, descriptor)
    warnings.simplefilter("ignore")
    faulthandler.register(signal.SIGPROF, 2, chain=True)
    if not SANITIZED:
        faulthandler.enable(2)
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))


def _describe(error):
    place = traceback.extract_tb(error.__traceback__)[-1]
    text = "".join(line[:1000] for line in traceback.format_exception(error, limit=-12))
    text += f"\nRAISED {type(error).__name__} at {place.filename}:{place.lineno}\n"
    os.write(2, text.encode(errors="replace"))


def _kind(status, report):
    if status == -signal.SIGPROF:
        return "it hangs"
    if sign := _SIGNS.search(report):
        return sign[0]
    return signal.strsignal(-status) if status < 0 else f"exit status {status}"
