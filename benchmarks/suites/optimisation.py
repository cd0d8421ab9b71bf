"""When to switch: the default search, large-neighbourhood search and CP-SAT on one worker, on the
same seeded random models. In brackets is the time of the proof, where there is one.
"""

import random
from collections.abc import Callable
from importlib.util import find_spec

import ariane as ar
from benchmarks.harness import Bench
from benchmarks.wording import duration

PEERS = ("ortools",)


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
WAYS = {"`propagate`": {}, "`lns`": {"method": "lns"}, "CP-SAT": {"solver": "cpsat"}}


def run(bench: Bench) -> None:
    seconds = bench.size(2, 0.3)
    heads = (f"Least cost found in {seconds} s", *WAYS)
    for name in filter(bench.wants, PROBLEMS):
        cells = (_least_cost(PROBLEMS[name](), seconds, options) for options in WAYS.values())
        bench.tabulate(heads, name, *cells)


def _least_cost(model: ar.Model, seconds: float, options: dict[str, str]) -> str:
    if "solver" in options and not find_spec("ortools"):
        return "not installed"
    result = model.solve(timeout=seconds, **options)
    if result.status is ar.Status.OPTIMAL:
        return f"{result.cost} ({duration(result.stats.seconds)})"
    return "none" if result.cost is None else str(result.cost)
