"""The classic counter is `benchmarks/peers/classic_queens.c`. It uses three bit masks and mirror
symmetry, and is built with `-O3 -march=native`. The portable kernel is the one that runs without
AVX2. The lead of the AVX2 kernel depends on the processor: the first EPYC, which splits each such
instruction in two, gives about half the ratio of a later one.

"Largest board" tries sizes in order, and stops at the first that takes too long. Above 50, the
sizes are 100, 200, 500, 1,000 and so on.
"""

import sys
from functools import partial

from ariane import Status, Stopped
from ariane.puzzles.queens import Queens
from ariane.puzzles.queens.puzzle import LARGEST_FOR
from benchmarks.harness import Bench, Timed
from benchmarks.processes import build, execute
from benchmarks.reach import tabulate_largest
from benchmarks.results import Group

PEERS = ("cc",)
COUNTING = Group("Counting queens", "the classic counter in C", goal=10, headline=True)
PORTABLE = Group("Counting queens, portable kernel", "the classic counter in C")

_COUNT = """
import time
from ariane.puzzles.queens import Queens
start = time.process_time()
print(int(Queens({}).count()), time.process_time() - start)
"""


def run(bench: Bench) -> None:
    n = bench.size(16, 15)

    def classic() -> Timed:
        ran = execute(build("cc", "classic_queens.c", bench.folder), n)
        return Timed(int(ran.out), ran.seconds)

    def portable() -> Timed:
        ran = execute(sys.executable, "-c", _COUNT.format(n), environment={"ARIANE_PORTABLE": "1"})
        count, seconds = ran.out.split()
        return Timed(int(count), float(seconds))

    bench.race(f"{n} queens", lambda: int(Queens(n).count()), {COUNTING: classic}, seconds=6)
    bench.race(f"{n} queens", portable, {PORTABLE: classic})
    questions = {"One solution": partial(_seconds, False), "Count": partial(_seconds, True)}
    tabulate_largest(bench, "Largest board", Queens.methods, questions, _sizes)


def _sizes(method: str) -> list[int]:
    sizes = [*range(4, 51), *(k * 10**e for e in range(2, 7) for k in (1, 2, 5))]
    return [n for n in sizes if n <= LARGEST_FOR[method]]


def _seconds(counting: bool, method: str, n: int, patience: float) -> float:
    try:
        ask = Queens(n).count if counting else Queens(n).solve
        result = ask(method=method, timeout=patience)
    except Stopped:
        return patience
    stopped = not counting and result.status is Status.STOPPED
    return patience if stopped else result.stats.seconds
