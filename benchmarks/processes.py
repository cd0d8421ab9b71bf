"""Finds and runs other programs, and measures their processor time and memory."""

import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

ARIANE = (sys.executable, "-m", "ariane")
SHARED = Path(__file__).parent.parent.parent / "shared"
T = TypeVar("T")

# A child's peak memory starts at its parent's size, so a small parent must stand between.
_WEIGHER = """
import os, sys
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ)
_, status, usage = os.wait4(child, 0)
print(f"\\n{usage.ru_maxrss}", file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Unavailable(Exception):
    """A peer or a file is missing. The page says so in these words."""


@dataclass(frozen=True)
class Finished:
    status: int
    out: str
    seconds: float
    """Of processor time, which other work on the machine disturbs less than the clock."""
    megabytes: float | None


def program(name: str | Path) -> str:
    if not (path := shutil.which(name)):
        raise Unavailable(f"{Path(name).name} is not installed")
    return path


def shared(relative: str) -> Path:
    """A path among the public problem files kept beside the checkout."""
    if not (path := SHARED / "data" / relative).exists():
        raise Unavailable(f"../shared/data/{relative} is absent")
    return path


def execute(
    *command: object,
    text: str = "",
    environment: Mapping[str, str] | None = None,
    statuses: Collection[int] = (0,),
    weigh: bool = False,
) -> Finished:
    """Run a program on `text`, and raise unless it ends with one of `statuses`."""
    name, *arguments = map(str, command)
    line = [sys.executable, "-S", "-c", _WEIGHER] * weigh + [program(name), *arguments]
    with (
        tempfile.TemporaryFile("w+") as source,
        tempfile.TemporaryFile("w+") as out,
        tempfile.TemporaryFile("w+") as err,
    ):
        source.write(text)
        source.seek(0)
        variables = {**os.environ, **(environment or {})}
        process = subprocess.Popen(line, stdin=source, stdout=out, stderr=err, env=variables)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        printed, complaints = out.read(), err.read()
    if process.returncode not in statuses:
        raise RuntimeError(f"{name} ended with {process.returncode}: {complaints[-300:].strip()}")
    peak = megabytes(int(complaints.split()[-1])) if weigh else None
    return Finished(process.returncode, printed, usage.ru_utime + usage.ru_stime, peak)


def megabytes(maxrss: int) -> float:
    return maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def build(compiler: str, source: str, folder: Path) -> Path:
    """Compile a yardstick of `peers/` for this very processor."""
    binary = folder / Path(source).stem
    if not binary.exists():
        path = Path(__file__).parent / "peers" / source
        execute(compiler, "-O3", "-march=native", path, "-o", binary)
    return binary


def apart(function: Callable[..., T], *arguments: object) -> T:
    """Call it in a process of its own, which takes its memory, and any crash, with it."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(function, *arguments).result()


def on_two_cores(function: Callable[..., T], calls: Collection[tuple]) -> list[T]:
    """For rough measures that take long."""
    with ProcessPoolExecutor(min(2, os.cpu_count() or 1)) as pool:
        return [call.result() for call in [pool.submit(function, *each) for each in calls]]
