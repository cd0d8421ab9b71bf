"""Plain models that the default method must settle at once. Their limits count nodes, not time."""

import subprocess
import sys
from itertools import combinations

import pytest

import ariane as ar
from benchmarks.jobs import allocation, selection
from tests.support import shared

FEW = 20_000  # nodes


def assert_optimal(m, cost, node_limit=FEW):
    result = m.solve(node_limit=node_limit)
    assert (result.status, result.cost) == (ar.Status.OPTIMAL, cost)
    return result.solution


def test_a_matrix_whose_sums_leave_no_slack():
    m = ar.Model()
    x = m.bools((35, 7))
    m.add(x.sum(axis=1) <= 5, x.sum(axis=0) == 25)
    rows = m.solve(node_limit=5 * FEW).solution[x]
    assert [sum(row) for row in rows] == [5] * 35
    assert [sum(column) for column in zip(*rows, strict=True)] == [25] * 7


def test_a_matrix_whose_rows_cannot_fill_its_columns():
    m = ar.Model()
    x = m.bools((10, 7))
    m.add(x.sum(axis=1) <= 4, x.sum(axis=0) >= 6)
    assert m.solve(node_limit=5 * FEW).status is ar.Status.NONE


def shifts_as_a_matrix(m, people, days):
    x = m.bools((people, days, 3))
    m.add(x.sum(axis=0) == 1, x.sum(axis=2) <= 1)
    return [x[person].sum() for person in range(people)]


def shifts_as_names(m, people, days):
    x = m.ints((days, 3), range(people))
    m.add(ar.all_different(day) for day in x)
    return [sum(shift == person for day in x for shift in day) for person in range(people)]


def shifts_counted(m, people, days):
    x = m.ints((days, 3), range(people))
    m.add(ar.all_different(day) for day in x)
    return [ar.count([shift for day in x for shift in day], person) for person in range(people)]


@pytest.mark.parametrize("shifts", [shifts_as_a_matrix, shifts_as_names, shifts_counted])
@pytest.mark.parametrize(("people", "days"), [(5, 7), (11, 28)])
@pytest.mark.parametrize("by_hand", [False, True])
def test_the_fairest_roster(shifts, people, days, by_hand):
    m = ar.Model()
    loads = shifts(m, people, days)
    if by_hand:
        most, least = m.ints(2, range(days + 1))
        m.add([least <= load for load in loads], [load <= most for load in loads])
    else:
        most, least = ar.maximum(loads), ar.minimum(loads)
    m.minimize(most - least)
    assert_optimal(m, 1, 5 * FEW)


def test_disjoint_pairs():
    m = ar.Model()
    x = m.ints((12, 2), range(6))
    m.add(x.sum(axis=1) >= 5)
    m.minimize(x.sum())
    assert_optimal(m, 60)


@pytest.mark.parametrize(
    ("name", "cost"),
    [
        ("assignment, 40 by 40", 165),
        ("knapsack, 40 items and 5 weights", 17358),
        ("set cover, scp41", 429),
    ],
)
def test_what_a_linear_bound_proves(name, cost):
    """The costs are those that CP-SAT proves, and the published one."""
    if "scp41" in name:
        shared("data/optimisation/scp41.txt")
    (job,) = (job for job in allocation.JOBS + selection.JOBS if job.name == name)
    job.ours(m := ar.Model())
    assert_optimal(m, cost, 10 * FEW)


def test_a_graph_that_needs_more_colours_than_its_cliques():
    """The complement of a cycle of 25: a colour serves two neighbours on the cycle at most."""
    m = ar.Model()
    colours = m.ints(25, range(1, 26))
    m.add(colours[i] != colours[j] for i, j in combinations(range(25), 2) if j - i not in (1, 24))
    m.minimize(ar.maximum(colours))
    assert_optimal(m, 13, 5 * FEW)


def test_one_machine_written_with_a_big_m():
    m = ar.Model()
    sizes = range(5, 25)
    starts, end = m.ints(len(sizes), range(1000)), m.int(range(1000))
    for (x, p), (y, q) in combinations(zip(starts, sizes, strict=True), 2):
        first = m.bool()
        m.add(x + p <= y + 5000 * (1 - first), y + q <= x + 5000 * first)
    m.add(x + p <= end for x, p in zip(starts, sizes, strict=True))
    m.minimize(end)
    assert_optimal(m, sum(sizes))


def test_the_least_sum_of_very_many_variables():
    m = ar.Model()
    x = m.ints(100_000, range(10))
    m.add(x.sum() >= 1000)
    m.minimize(x.sum())
    assert sum(m.solve(node_limit=500_000).solution[x]) == 1000


WIDE_AND_DIFFERENT = """
import re, ariane as ar
m = ar.Model()
x = m.ints(10_000, range(10**9))
m.add(ar.all_different(x))
values = m.solve(node_limit=500_000).solution[x]
print(len(set(values)), re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_all_different_on_wide_domains_takes_little_memory():
    ran = subprocess.run(
        [sys.executable, "-c", WIDE_AND_DIFFERENT], capture_output=True, check=True
    )
    values, kilobytes = map(int, ran.stdout.split())
    assert values == 10_000
    assert kilobytes < 300_000
