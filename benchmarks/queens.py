"""Counting queens beside the classic counter, and the largest board that each method solves."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from ariane import Status, Stopped
from ariane.puzzles.queens import Queens
from ariane.puzzles.queens.puzzle import LARGEST_FOR
from benchmarks.harness import Unavailable

PATIENCE = (1, 5)


def run(bench):
    if bench.wants("count 16 queens"):
        with tempfile.TemporaryDirectory() as folder:
            classic = _compiled(Path(folder))
            bench.race("count 16 queens", lambda: int(Queens(16).count()), {"classic": classic})
    bench.race(
        "start-up of `ariane queens 8`",
        lambda: _python("-m", "ariane", "queens", "8"),
        {"importing CP-SAT": lambda: _python("-c", "import ortools.sat.python.cp_model")},
    )
    for method in Queens.methods:
        for question, timed in (("first", _first), ("count", _count)):
            if bench.wants(name := f"largest board, {question}, {method}"):
                print(f"{name}: {_largest(timed, method)}", flush=True)


def _compiled(folder):
    compiler = shutil.which("cc")
    if compiler:
        source = Path(__file__).with_name("classic_queens.c")
        subprocess.run([compiler, "-O3", "-march=native", source, "-o", folder / "c"], check=True)

    def classic():
        if not compiler:
            raise Unavailable("no C compiler")
        return int(subprocess.check_output([folder / "c", "16"]))

    return classic


def _python(*arguments):
    if subprocess.run([sys.executable, *arguments], capture_output=True).returncode:
        raise Unavailable("it is not installed")
    return True


def _first(n, method):
    result = Queens(n).solve(method=method, timeout=max(PATIENCE))
    return None if result.status is Status.STOPPED else result.stats.seconds


def _count(n, method):
    try:
        return Queens(n).count(method=method, timeout=max(PATIENCE)).stats.seconds
    except Stopped:
        return None


def _largest(timed, method):
    """The last size before the first that takes too long. Past 50, sizes go 100, 200, 500, ..."""
    sizes = [*range(4, 51), *(k * 10**e for e in range(2, 7) for k in (1, 2, 5))]
    largest, waiting = {}, list(PATIENCE)
    for n in (n for n in sizes if n <= LARGEST_FOR[method]):
        seconds = timed(n, method)
        waiting = [limit for limit in waiting if seconds is not None and seconds <= limit]
        if not waiting:
            break
        largest |= dict.fromkeys(waiting, n)
    return ", ".join(f"{n} in {limit} s" for limit, n in largest.items())
