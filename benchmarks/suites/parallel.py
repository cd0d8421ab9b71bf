"""These are wall-clock times, and need two idle cores. A `Model` is split after a short trial
search, and its parts can have fewer or more nodes in all than a plain search. Its speed-up includes
that effect. Dask has two worker processes on the same machine. Connecting to them is timed, but
starting them is not. This fixed cost matters less on a longer job.

The speed-ups in the table below are **simulated**. The search is split for that number of workers,
and a random sample of its parts is timed for two seconds. The simulation then gives tasks with
those times to the next free worker. Splitting and dispatching are serial, and dispatching is
assumed to take 2 ms a task. "A day" scales the same times up to a total of one day. The samples are
small, so the figures are rough. A thousand workers help only on searches of many hours: on shorter
ones, dispatching takes longer than the parts.
"""

import heapq
import math
import random
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

import ariane as ar
from ariane.base.budget import Budget
from ariane.cp.backend import Options
from ariane.cp.lowering.source import ModelSource
from ariane.cp.parallel.questions import ModelJob
from ariane.parallel.job import TimeSlice, parts_for
from ariane.puzzles.queens import Queens
from ariane.puzzles.queens.job import QueensJob
from benchmarks.harness import Bench, by_the_clock
from benchmarks.processes import on_two_cores
from benchmarks.results import Group

PEERS = ("distributed",)
TWO_WORKERS = Group("Two workers", "one worker", goal=1.85, each=True)
JOURNAL = Group("Two workers with a journal", "without one", goal=1 / 1.03, each=True)
DASK = Group("A Dask cluster of two", "two threads", goal=1 / 1.15)

WORKERS = (16, 128, 1024)
SECONDS_TO_DISPATCH = 0.002  # a Dask task, one at a time


def queens_model(n):
    m = ar.Model()
    q = m.ints(n, range(n))
    m.add(ar.all_different(q), ar.all_different(q + range(n)), ar.all_different(q - range(n)))
    return m


def journalled(problem):
    with tempfile.TemporaryDirectory(dir=".") as folder:  # not /tmp, which may be in memory
        return problem.count(workers=2, checkpoint=Path(folder) / "journal")


def on_dask(problem):
    from distributed import LocalCluster

    size = {"n_workers": 2, "threads_per_worker": 1}
    with LocalCluster(**size, host="127.0.0.1", dashboard_address=None) as cluster:
        return by_the_clock(partial(problem.count, cluster=cluster.scheduler_address))


def simulated(kind, n, workers, seconds_sampled):
    """The speed-up if tasks of up to a second go to the next free worker, with sampled times.

    Splitting and dispatch are serial. That long parts hand back their rest is left out.
    """
    chance, times = random.Random(0), []
    if kind == "queens":
        job = QueensJob([-1] * n)
    else:
        job = ModelJob(ModelSource(queens_model(n)._statement(None, ())), "count", Options())
    with Budget() as budget:
        start = time.process_time()
        parts = job.split(parts_for(workers), budget)
        if isinstance(parts[0], dict):  # a large board's borders are divided before they run
            parts = [piece for part in parts for piece in job.divide(part, budget)]
        now = time.process_time() - start
        chance.shuffle(parts)
        for part in parts:
            before = time.process_time()
            job.run(part, TimeSlice(budget, math.inf))
            times.append(time.process_time() - before)
            if time.process_time() - start - now > seconds_sampled:
                break
    drawn = chance.choices(times, k=len(parts))
    stretch = 86_400 / sum(drawn)
    a_day = [stretch * seconds for seconds in drawn]
    return sum(drawn), speed_up(drawn, workers, now), speed_up(a_day, workers, now)


def speed_up(times, workers, now):
    free = [0.0] * workers
    fitting, left = int(len(times) / sum(times)), len(times)
    while left:
        size = max(1, min(fitting, left // (4 * workers)))
        now = max(now, free[0]) + SECONDS_TO_DISPATCH
        heapq.heapreplace(free, now + sum(times[left - size : left]))
        left -= size
    return sum(times) / max(free)


def run(bench: Bench) -> None:
    n = bench.size(17, 16)
    half = queens_model(size := bench.size(15, 12))
    half.add(half.variables[0] < size // 2)
    problems = {f"{n} queens": Queens(n), f"a `Model`: {size} queens, half of the tree": half}
    for name, problem in problems.items():
        one, two = (partial(by_the_clock, partial(problem.count, workers=k)) for k in (1, 2))
        bench.race(name, two, {TWO_WORKERS: one}, seconds=6)
        kept = partial(by_the_clock, partial(journalled, problem))
        bench.race(name, kept, {JOURNAL: two}, seconds=5)
    long = Queens(n + 1)
    threads = partial(by_the_clock, partial(long.count, workers=2))
    bench.race(f"{n + 1} queens", partial(on_dask, long), {DASK: threads}, rounds=1)
    if bench.wants("simulated"):
        _simulate(bench, "queens", bench.size(20, 18))
        _simulate(bench, "queens as a `Model`", bench.size(16, 13))


def _simulate(bench: Bench, kind: str, n: int) -> None:
    calls = [(kind, n, workers, bench.size(2, 0.2)) for workers in WORKERS]
    seconds, as_it_is, for_a_day = zip(*on_two_cores(simulated, calls), strict=True)
    heads = ("Simulated speed-up", *(f"{workers:,} workers" for workers in WORKERS))
    name = f"{n} {kind} (about {statistics.median(seconds):,.0f} s on one core)"
    bench.tabulate(heads, name, *map(round, as_it_is))
    bench.tabulate(heads, "the same, a day", *map(round, for_a_day))
