"""Two workers against one, the cost of a journal and of Dask, and simulated large clusters.

The "ariane" column is the first thing that a row names.
"""

import heapq
import math
import random
import tempfile
import time
from functools import partial
from pathlib import Path

import ariane as ar
from ariane.base.budget import Budget
from ariane.cp.spreading.questions import ModelJob
from ariane.parallel.job import Shift, parts_for
from ariane.puzzles.queens import Queens
from ariane.puzzles.queens.job import QueensJob
from benchmarks.harness import Timed, Unavailable

SECONDS_SAMPLED = 3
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
    """Two worker processes on loopback. Starting them is not timed; connecting to them is."""
    try:
        from distributed import LocalCluster
    except ImportError:
        raise Unavailable("needs the extra dask") from None
    size = {"n_workers": 2, "threads_per_worker": 1}
    with LocalCluster(**size, host="127.0.0.1", dashboard_address=None) as cluster:
        start = time.perf_counter()
        count = problem.count(cluster=cluster.scheduler_address)
        return Timed(count, time.perf_counter() - start)


def simulated(job, workers):
    """The speed-up if tasks of up to a second go to the next free worker, with sampled times.

    Splitting and dispatch are serial. That long parts hand back their rest is left out.
    """
    chance, times = random.Random(0), []
    with Budget() as budget:
        start = time.process_time()
        parts = job.split(parts_for(workers), budget)
        if isinstance(parts[0], dict):  # a large board's borders are divided before they run
            parts = [piece for part in parts for piece in job.divide(part, budget)]
        now = time.process_time() - start
        chance.shuffle(parts)
        for part in parts:
            before = time.process_time()
            job.run(part, Shift(budget, math.inf))
            times.append(time.process_time() - before)
            if time.process_time() - start - now > SECONDS_SAMPLED:
                break
    drawn = chance.choices(times, k=len(parts))
    stretch = 86_400 / sum(drawn)
    a_day = [stretch * seconds for seconds in drawn]
    return (
        f"{speed_up(drawn, workers, now):.0f}x; stretched to a day, "
        f"{speed_up(a_day, workers, now):.0f}x "
        f"({len(parts):,} parts, {len(times):,} timed, {sum(drawn):,.0f} s in all)"
    )


def speed_up(times, workers, now):
    free = [0.0] * workers
    fitting, left = int(len(times) / sum(times)), len(times)
    while left:
        size = max(1, min(fitting, left // (4 * workers)))
        now = max(now, free[0]) + SECONDS_TO_DISPATCH
        heapq.heapreplace(free, now + sum(times[left - size : left]))
        left -= size
    return sum(times) / max(free)


def run(bench):
    half = queens_model(15)
    half.add(half.variables[0] < 7)
    for name, problem, rounds in (("17 queens", Queens(17), 7), ("a Model", half, 2)):
        peers = {"one worker": problem.count, "with a journal": partial(journalled, problem)}
        bench.race(f"two workers, {name}", partial(problem.count, workers=2), peers, rounds)

    long = Queens(19)
    bench.race(
        "Dask, 19 queens", partial(on_dask, long), {"threads": partial(long.count, workers=2)}
    )

    for name, job in (
        ("20 queens", QueensJob([-1] * 20)),
        ("Model, 16 queens", ModelJob(queens_model(16)._statement(None, ()), "count")),
    ):
        for workers in (16, 128, 1024):
            if bench.wants(title := f"simulated, {name}, {workers} workers"):
                print(f"{title}: {simulated(job, workers)}", flush=True)
