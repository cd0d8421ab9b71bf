"""When to switch: the default search, large-neighbourhood search and CP-SAT on the same models."""

import random
import time
from collections.abc import Callable

import ariane as ar
from benchmarks.harness import Bench

SECONDS = 4


def job_shop(size: int) -> ar.Model:
    chance = random.Random(0)
    lengths = ar.Array([[chance.randint(1, 99) for _ in range(size)] for _ in range(size)])
    routes = [chance.sample(range(size), size) for _ in range(size)]
    m = ar.Model()
    starts = m.ints((size, size), range(lengths.sum()))
    ends = starts + lengths
    m.add(ends[:, :-1] <= starts[:, 1:])
    for machine in range(size):
        tasks = range(size), [route.index(machine) for route in routes]
        m.add(ar.no_overlap(starts[tasks], lengths[tasks]))
    m.minimize(ar.maximum(ends[:, -1]))
    return m


def tour(size: int) -> ar.Model:
    chance = random.Random(0)
    places = [complex(chance.randrange(1000), chance.randrange(1000)) for _ in range(size)]
    lengths = ar.Array([[round(abs(a - b)) for b in places] for a in places])
    m = ar.Model()
    after = m.ints(size, range(size))
    m.add(ar.circuit(after))
    m.minimize(sum(lengths[i, after[i]] for i in range(size)))
    return m


def knapsack(size: int) -> ar.Model:
    chance = random.Random(0)
    weights, values = ([chance.randint(10, 100) for _ in range(size)] for _ in range(2))
    m = ar.Model()
    left = m.bools(size)
    m.add(left @ weights >= sum(weights) // 2)
    m.minimize(left @ values)
    return m


PROBLEMS: dict[str, Callable[[], ar.Model]] = {
    "job shop, 10x10": lambda: job_shop(10),
    "job shop, 20x20": lambda: job_shop(20),
    "tour of 20 stops": lambda: tour(20),
    "tour of 100 stops": lambda: tour(100),
    "knapsack of 60 items": lambda: knapsack(60),
}
WAYS = {"propagate": {}, "lns": {"method": "lns"}, "cpsat": {"solver": "cpsat"}}


def run(bench: Bench) -> None:
    ar.Model().solve(solver="cpsat")  # its import is left out of the times
    for name, build in PROBLEMS.items():
        if not bench.wants(name):
            continue
        cells = []
        for way, options in WAYS.items():
            m, start = build(), time.perf_counter()
            result = m.solve(timeout=SECONDS, **options)
            proof = f", proved in {time.perf_counter() - start:.2f} s"
            cells.append(f"{way} {result.cost}{proof * (result.status is ar.Status.OPTIMAL)}")
        print(f"{name}, least cost in {SECONDS} s: {'; '.join(cells)}", flush=True)
