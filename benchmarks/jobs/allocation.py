"""Giving each item a place: assignments and bin packing."""

from random import Random

from benchmarks.jobs.linear import Linear, dot, job


def assignment(size: int, m: Linear) -> None:
    chance = Random(0)
    takes = m.matrix(size, size)
    for line in (*takes, *zip(*takes, strict=True)):
        m.add(sum(line) == 1)
    m.minimize(sum(dot([chance.randint(1, 100) for _ in row], row) for row in takes))


def generalised_assignment(agents: int, tasks: int, m: Linear) -> None:
    """Type C of Martello and Toth."""
    chance = Random(0)
    takes = m.matrix(agents, tasks)
    for takers in zip(*takes, strict=True):
        m.add(sum(takers) == 1)
    for row in takes:
        needs = [chance.randint(5, 25) for _ in row]
        m.add(dot(needs, row) <= 8 * sum(needs) // (10 * agents))
    m.minimize(sum(dot([chance.randint(10, 50) for _ in row], row) for row in takes))


def bin_packing(items: int, m: Linear) -> None:
    """Uniform sizes, as in Falkenauer's instances."""
    chance, capacity = Random(0), 150
    sizes = [chance.randint(20, 100) for _ in range(items)]
    holds = m.matrix(sum(sizes) * 6 // (5 * capacity), items)
    used = [m.boolean() for _ in holds]
    for holders in zip(*holds, strict=True):
        m.add(sum(holders) == 1)
    for row, is_used in zip(holds, used, strict=True):
        m.add(dot(sizes, row) <= capacity * is_used)
    m.minimize(sum(used))


JOBS = [
    job("assignment, 40 by 40", assignment, 40),
    job("generalised assignment, 10 agents and 100 tasks", generalised_assignment, 10, 100),
    job("bin packing, 60 items", bin_packing, 60),
]
