"""Each reader and engine runs at a size N and at 10 N. "Job grows" compares the sizes of the two
files or, for an engine, the quantity named under "10 N". Memory is the peak that the job adds to a
new process, and is not shown under 2 MB. Processor caches alone can double the growth of time, so ▲
marks only what grows more than twice as fast as its job.

The count of SAT's components has 48,000 digits. It is multiplied one factor at a time, which is
quadratic in the number of digits.
"""

import resource
import time
import warnings
from pathlib import Path

from benchmarks.harness import Bench, explain
from benchmarks.models.growing import JOBS, Job
from benchmarks.processes import apart, megabytes
from benchmarks.wording import duration, figure

HEADS = ("Job", "10 N", "Time", "Memory", "Job grows", "Time grows", "Memory grows")
_LEAST_MEGABYTES = 2


def run(bench: Bench) -> None:
    for name in filter(bench.wants, JOBS):
        try:
            cells = _growth(name, JOBS[name].size // bench.size(1, 10), bench.folder)
        except Exception as error:
            bench.results.failure = explain(error)
            cells = ["failed", *[""] * (len(HEADS) - 2)]
        bench.tabulate(HEADS, name, *cells)


def _growth(name: str, n: int, folder: Path) -> list[str]:
    apart(_prepare, name, (_warm_up_size(n), n, 10 * n), folder)
    work, seconds, memory = apart(_measure, name, _warm_up_size(n), n, folder)
    more_work, more_seconds, more_memory = apart(_measure, name, _warm_up_size(n), 10 * n, folder)
    job = more_work / work

    def times(growth: float, over: bool = False) -> str:
        return "over " * over + f"×{figure(growth, 2)}" + " ▲" * (growth > 2 * job)

    told = more_memory >= _LEAST_MEGABYTES
    return [
        f"{10 * n:,} {JOBS[name].unit}",
        duration(more_seconds),
        f"{more_memory:.0f} MB" if told else "",
        times(job),
        times(more_seconds / seconds),
        times(more_memory / max(memory, _LEAST_MEGABYTES), memory < _LEAST_MEGABYTES) * told,
    ]


def _warm_up_size(n: int) -> int:
    return max(n // 50, 10)


def _prepare(name: str, sizes: tuple[int, ...], folder: Path) -> None:
    if text := JOBS[name].text:
        for size in sizes:
            _file(folder, size).write_text(text(size), encoding="utf-8")


def _file(folder: Path, size: int) -> Path:
    return folder / f"{size}.txt"


def _measure(name: str, warm_up: int, size: int, folder: Path) -> tuple[float, float, float]:
    warnings.simplefilter("ignore")
    _do(JOBS[name], warm_up, folder)  # imports and first uses
    before, start = _peak(), time.process_time()
    work = _do(JOBS[name], size, folder)
    return work, time.process_time() - start, _peak() - before


def _do(job: Job, size: int, folder: Path) -> float:
    """Returns how much work it was."""
    if job.text:
        job.work(_file(folder, size))
        return _file(folder, size).stat().st_size
    job.work(size)
    return size


def _peak() -> float:
    return megabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
