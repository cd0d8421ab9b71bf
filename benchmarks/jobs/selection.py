"""Choosing a subset: set covers, knapsacks and facility location."""

from itertools import islice
from random import Random

from benchmarks.jobs.linear import Linear, dot, job
from benchmarks.processes import shared


def _cover(costs: list[int], rows: list[list[int]], m: Linear) -> None:
    chosen = [m.boolean() for _ in costs]
    for row in rows:
        m.add(sum(chosen[column] for column in row) >= 1)
    m.minimize(dot(costs, chosen))


def library_cover(name: str, m: Linear) -> None:
    numbers = map(int, shared(f"optimisation/{name}.txt").read_text().split())
    rows, columns = islice(numbers, 2)
    costs = list(islice(numbers, columns))
    _cover(costs, [[j - 1 for j in islice(numbers, next(numbers))] for _ in range(rows)], m)


def random_cover(rows: int, columns: int, density: float, m: Linear) -> None:
    chance = Random(0)
    costs = [chance.randint(1, 100) for _ in range(columns)]
    _cover(costs, [chance.sample(range(columns), int(density * columns)) for _ in range(rows)], m)


def knapsack(items: int, limits: int, m: Linear) -> None:
    """Values go with weights, as in the instances of Chu and Beasley."""
    chance = Random(0)
    weights = [[chance.randint(1, 1000) for _ in range(items)] for _ in range(limits)]
    values = [sum(own) // limits + chance.randint(0, 500) for own in zip(*weights, strict=True)]
    taken = [m.boolean() for _ in values]
    for row in weights:
        m.add(dot(row, taken) <= sum(row) // 2)
    m.maximize(dot(values, taken))


def facilities(sites: int, clients: int, m: Linear) -> None:
    """Each client is served by one site, and the sites have capacities."""
    chance = Random(0)
    places = [complex(chance.random(), chance.random()) for _ in range(sites + clients)]
    demands = [chance.randint(5, 35) for _ in range(clients)]
    capacities = [chance.randint(2, 6) * sum(demands) // sites for _ in range(sites)]
    opened, serves = [m.boolean() for _ in range(sites)], m.matrix(sites, clients)
    for servers in zip(*serves, strict=True):
        m.add(sum(servers) == 1)
    costs = []
    for site, row in enumerate(serves):
        m.add(dot(demands, row) <= capacities[site] * opened[site])
        distances = (abs(places[site] - place) for place in places[sites:])
        costs.append(
            dot([round(10 * d * far) for d, far in zip(demands, distances, strict=True)], row)
        )
        costs.append(round(chance.uniform(30, 40) * capacities[site] ** 0.5) * opened[site])
    m.minimize(sum(costs))


JOBS = [
    job("set cover, scp41", library_cover, "scp41"),
    job("set cover, 400 by 4,000", random_cover, 400, 4000, 0.02),
    job("knapsack, 40 items and 5 weights", knapsack, 40, 5),
    job("knapsack, 250 items and 10 weights", knapsack, 250, 10),
    job("facility location, 25 sites and 80 clients", facilities, 25, 80),
]
