"""Tours and vehicle routes. Each instance is stated for ariane, for CP-SAT and for PyVRP."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import permutations
from random import Random
from typing import Any

import ariane as ar
from benchmarks.jobs import Job
from benchmarks.processes import shared


@dataclass
class Instance:
    """Place 0 is the depot. With prizes, any stop may be skipped at the cost of its prize."""

    points: list[tuple[int, int]]
    vehicles: int
    demands: list[int] = field(default_factory=list)
    capacity: int = 0
    windows: list[tuple[int, int]] = field(default_factory=list)
    service: int = 0
    prizes: list[int] = field(default_factory=list)

    def distances(self) -> list[list[int]]:
        return [[round(math.dist(a, b)) for b in self.points] for a in self.points]


def augerat(name: str) -> Instance:
    import vrplib

    read = vrplib.read_instance(shared(f"optimisation/{name}.vrp"), compute_edge_weights=False)
    points = [(int(x), int(y)) for x, y in read["node_coord"]]
    return Instance(points, int(name.rpartition("k")[2]), read["demand"].tolist(), read["capacity"])


def generated(
    places: int, seed: int, *, per_route: int = 0, window: int = 0, prizes: bool = False
) -> Instance:
    """Half of the places lie in clusters. Without `per_route` stops, it is a salesman's tour."""
    chance = Random(seed)
    centres = [(chance.randint(100, 900), chance.randint(100, 900)) for _ in range(5)]
    points = [(chance.randint(300, 700), chance.randint(300, 700))]
    while len(points) < places:
        (x, y), reach = (chance.choice(centres), 100) if len(points) % 2 else ((500, 500), 500)
        points.append((x + chance.randint(-reach, reach), y + chance.randint(-reach, reach)))
    if not per_route:
        return Instance(points, 1)
    demands = [0, *(chance.randint(1, 29) for _ in points[1:])]
    instance = Instance(points, 0, demands, 15 * per_route)
    instance.vehicles = math.ceil(sum(demands) / instance.capacity) + 1
    if window:
        instance.vehicles, instance.service, day = 2 * instance.vehicles, 30, 2000 + 150 * per_route
        instance.windows = [(0, day)]
        for away in instance.distances()[0][1:]:
            middle = chance.randint(away, day - away - instance.service)
            instance.windows.append((max(0, middle - window // 2), min(day, middle + window // 2)))
    if prizes:
        instance.prizes = [0, *(chance.randint(2, 9) * demand for demand in demands[1:])]
    return instance


def ours(make: Callable[[], Instance], m: ar.Model) -> None:
    job = make()
    n, distances = len(job.points), job.distances()
    if not job.demands:
        after = m.ints(n, range(n))
        m.add(ar.circuit(after))
        m.minimize(sum(ar.element(row, x) for row, x in zip(distances, after, strict=True)))
        return
    r = m.routes(n, vehicles=job.vehicles, optional=bool(job.prizes))
    r.accumulate(job.demands, limit=job.capacity)
    if job.windows:
        r.accumulate(distances, windows=job.windows, service=job.service)
    lost = sum(job.prizes) - r.total(job.prizes) if job.prizes else 0
    m.minimize(r.total(distances) + lost)


def theirs(make: Callable[[], Instance], m: Any) -> None:
    job = make()
    n, distances = len(job.points), job.distances()
    arcs = {(i, j): m.new_bool_var("") for i, j in permutations(range(n), 2)}
    skips = {i: m.new_bool_var("") for i in range(1, len(job.prizes))}
    graph = [(i, j, x) for (i, j), x in arcs.items()] + [(i, i, x) for i, x in skips.items()]
    lost = sum(job.prizes[i] * x for i, x in skips.items())
    m.minimize(sum(distances[i][j] * x for (i, j), x in arcs.items()) + lost)
    if not job.demands:
        m.add_circuit(graph)
        return
    m.add_multiple_circuit(graph)
    m.add(sum(arcs[0, j] for j in range(1, n)) <= job.vehicles)
    loads = [m.new_int_var(demand, job.capacity, "") for demand in job.demands]
    times = [m.new_int_var(*window, "") for window in job.windows]
    for (i, j), x in arcs.items():
        if i and j:
            m.add(loads[j] >= loads[i] + job.demands[j]).only_enforce_if(x)
        if times:
            leaves = times[i] + job.service if i else 0
            m.add(
                leaves + distances[i][j] <= (times[j] if j else job.windows[0][1])
            ).only_enforce_if(x)


def pyvrp_cost(job: Instance, stop: Callable[[float], bool]) -> float:
    """The cost that PyVRP reaches by one of its stopping criteria."""
    import pyvrp

    m = pyvrp.Model()
    places = [m.add_location(x, y) for x, y in job.points]
    day = {"tw_late": job.windows[0][1]} if job.windows else {}
    m.add_depot(places[0], **day)
    m.add_vehicle_type(job.vehicles, capacity=[job.capacity], **day)
    for i, place in list(enumerate(places))[1:]:
        options: dict[str, Any] = {"delivery": [job.demands[i] if job.demands else 0]}
        if job.windows:
            opens, closes = job.windows[i]
            options |= {"tw_early": opens, "tw_late": closes, "service_duration": job.service}
        if job.prizes:
            options |= {"prize": job.prizes[i], "required": False}
        m.add_client(place, **options)
    for a, row in zip(places, job.distances(), strict=True):
        for b, distance in zip(places, row, strict=True):
            m.add_edge(a, b, distance, distance)
    return float(m.solve(stop, display=False).cost())


INSTANCES: dict[str, Callable[[], Instance]] = {
    "Tour of 80 places": partial(generated, 80, 1),
    "Routes, A-n32-k5": partial(augerat, "A-n32-k5"),
    "Routes with windows, 100 places": partial(generated, 100, 2, per_route=12, window=400),
    "Routes with prizes, 60 places": partial(generated, 60, 3, per_route=10, prizes=True),
}
JOBS = [Job(name, partial(ours, make), partial(theirs, make)) for name, make in INSTANCES.items()]
