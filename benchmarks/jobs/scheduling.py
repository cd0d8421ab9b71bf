"""Shops, projects and packings."""

import re
from collections import defaultdict
from functools import partial
from itertools import pairwise
from random import Random

import ariane as ar
from benchmarks.jobs import Job
from benchmarks.processes import shared


def read_shop(name):
    """For each job its steps, each as {machine: duration}."""
    _, *lines = shared(f"optimisation/{name}.fjs").read_text().strip().splitlines()
    jobs = []
    for line in lines:
        numbers = map(int, line.split())
        steps = range(next(numbers))
        jobs.append([{next(numbers): next(numbers) for _ in range(next(numbers))} for _ in steps])
    return jobs


def random_shop(jobs, machines, seed=0):
    chance = Random(seed)
    routes = [chance.sample(range(machines), machines) for _ in range(jobs)]
    return [[{machine: chance.randint(1, 99)} for machine in route] for route in routes]


def our_shop(read, m):
    jobs, machines, ends = read(), defaultdict(list), []
    horizon = range(sum(max(step.values()) for job in jobs for step in job))
    for job in jobs:
        tasks = [
            m.interval(horizon, set(step.values()) if len(step) > 1 else min(step.values()))
            for step in job
        ]
        m.add(a.end <= b.start for a, b in pairwise(tasks))
        ends.append(tasks[-1].end)
        for task, step in zip(tasks, job, strict=True):
            options = [task]
            if len(step) > 1:
                options = [m.interval(task.start, size, optional=True) for size in step.values()]
                m.add(ar.alternative(task, options))
            for machine, option in zip(step, options, strict=True):
                machines[machine].append(option)
    m.add(ar.no_overlap(tasks) for tasks in machines.values())
    m.minimize(ar.maximum(ends))


def their_shop(read, m):
    jobs, machines, ends = read(), defaultdict(list), []
    horizon = sum(max(step.values()) for job in jobs for step in job)
    for job in jobs:
        end = 0
        for step in job:
            start = m.new_int_var(0, horizon, "")
            m.add(end <= start)
            size = m.new_int_var(min(step.values()), max(step.values()), "")
            end = m.new_int_var(0, horizon, "")
            m.new_interval_var(start, size, end, "")
            chosen = [m.new_bool_var("") for _ in step]
            m.add_exactly_one(chosen)
            for (machine, length), literal in zip(step.items(), chosen, strict=True):
                m.add(size == length).only_enforce_if(literal)
                option = m.new_optional_fixed_size_interval_var(start, length, literal, "")
                machines[machine].append(option)
        ends.append(end)
    for tasks in machines.values():
        m.add_no_overlap(tasks)
    _least_maximum(m, ends, horizon)


def _least_maximum(m, ends, horizon):
    last = m.new_int_var(0, horizon, "")
    m.add_max_equality(last, ends)
    m.minimize(last)


def read_project(name):
    """Durations, each resource's demands with its capacity, and pairs of tasks in order."""
    text = shared(f"optimisation/{name}.dzn").read_text()
    fields = dict(re.findall(r"(\w+) = ([^;]*);", text))

    def numbers(part):
        return list(map(int, re.findall(r"\d+", part)))

    demands = map(numbers, fields["rr"].split("|")[1:-1])
    successors = map(numbers, re.findall(r"\{.*?\}", fields["suc"]))
    pairs = [(i, j - 1) for i, later in enumerate(successors) for j in later]
    return numbers(fields["d"]), list(zip(demands, numbers(fields["rc"]), strict=True)), pairs


def random_project(count, seed=0):
    chance = Random(seed)
    sizes = [chance.randint(1, 10) for _ in range(count)]
    demands = [[chance.randint(1, 10) * (chance.random() < 0.7) for _ in sizes] for _ in range(4)]
    pairs = [
        (chance.randrange(max(j - 30, 0), j), j)
        for j in range(5, count)
        for _ in range(chance.randint(1, 2))
    ]
    return sizes, [(needs, chance.randint(18, 28)) for needs in demands], pairs


def our_project(read, m):
    sizes, resources, pairs = read()
    tasks = [m.interval(range(sum(sizes)), size) for size in sizes]
    m.add(tasks[i].end <= tasks[j].start for i, j in pairs)
    m.add(ar.cumulative(tasks, demands=needs, capacity=limit) for needs, limit in resources)
    m.minimize(ar.maximum(task.end for task in tasks))


def their_project(read, m):
    sizes, resources, pairs = read()
    starts = [m.new_int_var(0, sum(sizes), "") for _ in sizes]
    tasks = [m.new_fixed_size_interval_var(*task, "") for task in zip(starts, sizes, strict=True)]
    for i, j in pairs:
        m.add(starts[i] + sizes[i] <= starts[j])
    for needs, limit in resources:
        m.add_cumulative(tasks, needs, limit)
    _least_maximum(m, [task.end_expr() for task in tasks], sum(sizes))


def random_rectangles(count, width, seed=0):
    chance = Random(seed)
    return width, [
        (chance.randint(2, width // 2), chance.randint(2, width // 2)) for _ in range(count)
    ]


def our_strip(read, m):
    width, sides = read()
    height = sum(h for _, h in sides)
    across = [m.interval(range(width - w + 1), w) for w, _ in sides]
    up = [m.interval(range(height), h) for _, h in sides]
    m.add(ar.no_overlap_2d(across, up))
    m.minimize(ar.maximum(y.end for y in up))


def their_strip(read, m):
    width, sides = read()
    height = sum(h for _, h in sides)
    across = [
        m.new_fixed_size_interval_var(m.new_int_var(0, width - w, ""), w, "") for w, _ in sides
    ]
    up = [m.new_fixed_size_interval_var(m.new_int_var(0, height, ""), h, "") for _, h in sides]
    m.add_no_overlap_2d(across, up)
    _least_maximum(m, [y.end_expr() for y in up], height)


def job(name, ours, theirs, read, *arguments):
    data = partial(read, *arguments)
    return Job(name, partial(ours, data), partial(theirs, data))


JOBS = [
    job("flexible job shop Mk04", our_shop, their_shop, read_shop, "Mk04"),
    job("flexible job shop Mk10", our_shop, their_shop, read_shop, "Mk10"),
    job("job shop 15x15", our_shop, their_shop, random_shop, 15, 15),
    job("project J60_5_1", our_project, their_project, read_project, "J60_5_1"),
    job("project of 120 tasks", our_project, their_project, random_project, 120),
    job("strip packing of 30", our_strip, their_strip, random_rectangles, 30, 40),
]
