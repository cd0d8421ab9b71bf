"""Counting queens beside the classic counter, and the largest board that each method solves."""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from ariane import Stopped
from ariane.puzzles.queens import Queens
from ariane.puzzles.queens.puzzle import LARGEST_FOR
from benchmarks.harness import Unavailable

PATIENCE = (1, 5)


def run(bench):
    if bench.wants("count 16 queens"):
        with tempfile.TemporaryDirectory() as folder:
            classic = _compiled(Path(folder))
            bench.race("count 16 queens", lambda: int(Queens(16).count()), {"classic": classic})
    with tempfile.TemporaryDirectory() as cache:
        bench.race(
            "start-up of `ariane queens 8`",
            lambda: _python(cache, "-m", "ariane", "queens", "8"),
            {
                "importing CP-SAT": lambda: _python(
                    cache, "-c", "import ortools.sat.python.cp_model"
                )
            },
            rounds=5,
        )
    for method in Queens.methods:
        for question, ask in (("first", _first), ("count", _count)):
            if bench.wants(name := f"largest board, {question}, {method}"):
                print(f"{name}: {_largest(ask, method)}", flush=True)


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


def _python(cache, *arguments):
    """The first round fills `cache` with bytecode, which an installed package comes with."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    command = [sys.executable, *arguments]
    if subprocess.run(command, capture_output=True, env=environment).returncode:
        raise Unavailable("it is not installed")
    return True


def _first(n, method, cancel):
    return bool(Queens(n).solve(method=method, cancel=cancel))


def _count(n, method, cancel):
    return Queens(n).count(method=method, cancel=cancel)


def _processor_seconds(question, n, method):
    """None if it takes too long. Processor time does not depend on what else the machine runs."""
    over, start = threading.Event(), time.process_time()

    def alarm():
        while not over.wait(0.05):
            if time.process_time() - start > max(PATIENCE):
                over.set()

    threading.Thread(target=alarm).start()
    try:
        question(n, method, over)
        return time.process_time() - start
    except Stopped:
        return None
    finally:
        over.set()


def _largest(ask, method):
    """The last size before the first that takes too long. Past 50, sizes go 100, 200, 500, ..."""
    sizes = [*range(4, 51), *(k * 10**e for e in range(2, 7) for k in (1, 2, 5))]
    largest, waiting = {}, list(PATIENCE)
    for n in (n for n in sizes if n <= LARGEST_FOR[method]):
        seconds = _processor_seconds(ask, n, method)
        waiting = [limit for limit in waiting if seconds is not None and seconds <= limit]
        if not waiting:
            break
        largest |= dict.fromkeys(waiting, n)
    return ", ".join(f"{n} in {limit} s" for limit, n in largest.items())
