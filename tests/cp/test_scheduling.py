"""Intervals and their constraints, against brute force on a grid of time."""

import pickle
import random
from itertools import combinations, product

import numpy as np
import pytest

import ariane as ar
from ariane.cp import METHODS

TIMES = range(-3, 12)


def apart(a, b, setup=(0, 0)):
    return a[0] + a[1] + setup[0] <= b[0] or b[0] + b[1] + setup[1] <= a[0]


def draw_tasks(m, chance, count):
    """Intervals in every spelling, with functions that give their start, size and presence."""
    variables, tasks, readers = {}, [], []

    def part(pool, most):
        values = sorted(chance.sample(pool, chance.randint(1, most)))
        if len(values) == 1:
            return values[0], lambda row: values[0]
        variables[x := m.int(values)] = values
        return x, lambda row: row[x]

    for _ in range(count):
        start, read_start = part(range(-1, 4), 3)
        size, read_size = part(chance.choice([range(1, 4), range(4)]), chance.choice([1, 1, 2]))
        present, read_present = part([0, 1], 2) if chance.random() < 0.5 else (1, lambda _: 1)
        optional = (False if present else m.int([0])) if isinstance(present, int) else present
        spelling = chance.choice(
            ["start size", "start size", "start end", "size end", "start size end"]
        )
        parts = {"start": start, "size": size, "end": start + size}
        tasks.append(
            m.interval(**{name: parts[name] for name in spelling.split()}, optional=optional)
        )
        readers.append((read_start, read_size, read_present))
    return variables, tasks, readers, part


def no_overlap(m, chance):
    variables, tasks, readers, _ = draw_tasks(m, chance, 3)
    setup = [[chance.randrange(3) for _ in tasks] for _ in tasks] if chance.random() < 0.5 else None

    def holds(row, spans):
        return all(
            apart(spans[i], spans[j], (setup[i][j], setup[j][i]) if setup else (0, 0))
            for i, j in combinations(range(3), 2)
            if spans[i][2] and spans[j][2]
        )

    return variables, readers, ar.no_overlap(tasks, setup=setup), holds


def cumulative(m, chance):
    variables, tasks, readers, part = draw_tasks(m, chance, 3)
    demands, needs = zip(*(part(range(3), chance.choice([1, 1, 2])) for _ in tasks), strict=True)
    capacity, limit = part(range(1, 4), 2)

    def holds(row, spans):
        uses = [
            (s, d, need(row)) for (s, d, there), need in zip(spans, needs, strict=True) if there
        ]
        return all(sum(r for s, d, r in uses if s <= t < s + d) <= limit(row) for t in TIMES)

    return variables, readers, ar.cumulative(tasks, demands=demands, capacity=capacity), holds


def no_overlap_2d(m, chance):
    count = chance.choice([2, 2, 3])
    variables, tasks, readers, _ = draw_tasks(m, chance, 2 * count)

    def holds(row, spans):
        boxes = [(x, y) for x, y in zip(spans[:count], spans[count:], strict=True) if x[2] and y[2]]
        return all(apart(x, u) or apart(y, v) for (x, y), (u, v) in combinations(boxes, 2))

    return variables, readers, ar.no_overlap_2d(tasks[:count], tasks[count:]), holds


def alternative(m, chance):
    variables, (task, *others), readers, _ = draw_tasks(m, chance, 3)
    options = []
    for number, other in enumerate(others, 1):
        variables[chosen := m.bool()] = [0, 1]
        source, read = chance.choice([(task, readers[0]), (other, readers[number])])
        options.append(m.interval(source.start, other.size, optional=chosen))
        readers[number] = read[0], readers[number][1], lambda row, x=chosen: row[x]

    def holds(row, spans):
        return [span for span in spans[1:] if span[2]] == [spans[0]] * spans[0][2]

    return variables, readers, ar.alternative(task, options), holds


def problems(family, rounds):
    chance = random.Random(family.__name__)
    while rounds:
        m = ar.Model()
        variables, readers, constraint, holds = family(m, chance)
        rows = list(product(*variables.values()))
        if len(rows) > 400:
            continue
        verdicts = {}
        for values in rows:
            row = dict(zip(variables, values, strict=True))
            verdicts[values] = holds(row, [tuple(read(row) for read in task) for task in readers])
        rounds -= 1
        yield m, list(variables), constraint, verdicts


FAMILIES = [no_overlap, cumulative, no_overlap_2d, alternative]


def listed(m, xs, assume, **options):
    return sorted(tuple(map(int, s[xs])) for s in m.solutions(assume=assume, **options))


@pytest.mark.parametrize("family", FAMILIES)
def test_plain_and_negated_forms_agree_with_brute_force(family):
    for number, (m, xs, constraint, verdicts) in enumerate(problems(family, 60)):
        good = [values for values, holds in verdicts.items() if holds]
        assert listed(m, xs, constraint) == good
        assert m.count(assume=constraint) == len(good)
        assert listed(m, xs, ~constraint) == [v for v, holds in verdicts.items() if not holds]
        if number < 6:
            method = ("exhaustive", "backtrack", "forward")[number % 3]
            assert listed(m, xs, constraint, method=method) == good


@pytest.mark.parametrize("family", FAMILIES)
def test_cpsat_lists_the_same_solutions(family):
    for m, xs, constraint, verdicts in problems(family, 25):
        assert listed(m, xs, constraint, solver="cpsat") == [v for v in verdicts if verdicts[v]]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("family", FAMILIES)
def test_every_method_finds_the_optimum(family, method):
    chance = random.Random(0)
    for m, xs, constraint, verdicts in problems(family, 8):
        weights = [chance.randint(-3, 3) for _ in xs]
        m.add(constraint)
        m.minimize(sum(w * x for w, x in zip(weights, xs, strict=True)))
        costs = [int(np.dot(weights, values)) for values, holds in verdicts.items() if holds]
        assert m.solve(method=method).cost == min(costs, default=None)


def test_any_two_parts_give_the_third():
    m = ar.Model()
    tasks = [m.interval(2, 3), m.interval(start=2, end=5), m.interval(size=3, end=5)]
    tasks.append(m.interval(range(9), range(4), end=5))
    m.add(tasks[-1].start == 2)
    assert m.solve().solution[tasks] == [(2, 3, 5, True)] * 4


def test_a_size_that_is_worked_out_is_not_negative():
    m = ar.Model()
    m.interval(start=range(3), end=range(3))
    assert m.count() == 6


def test_the_variables_of_an_absent_task_still_count():
    m = ar.Model()
    a, b = (m.interval(range(3), 2, optional=True) for _ in range(2))
    m.add(ar.no_overlap([a, b]))
    assert m.count() == 3 * 9 + 2
    assert m.count(over=[a.present, b.present]) == 4


def test_setup_times_go_with_starts_and_durations_too():
    m = ar.Model()
    starts = m.ints(2, range(5))
    m.add(ar.no_overlap(starts, 1, setup=np.array([[0, 3], [9, 0]])))
    assert [s[starts] for s in m.solutions()] == [[0, 4]]


def test_demands_by_name_follow_their_tasks():
    m = ar.Model()
    tasks = {"a": m.interval(0, 2), "b": m.interval(1, 2), "c": m.interval(2, 2)}
    assert m.count(assume=ar.cumulative(tasks, demands={"c": 2, "a": 2, "b": 1}, capacity=3)) == 1
    assert m.count(assume=ar.cumulative(tasks, [2, 2, 1], 3)) == 0


@pytest.mark.parametrize("method", ["auto", "propagate"])
def test_times_near_the_limit(method):
    m = ar.Model()
    big = 2**62
    tasks = [m.interval(range(-big, big // 2), big // 4, optional=True) for _ in range(4)]
    m.add(ar.no_overlap(tasks[:3], setup=[[big // 8] * 3] * 3), [t.present for t in tasks])
    m.add(ar.cumulative(tasks[1:], demands=big // 2 + 1, capacity=big))
    spans = m.solve(method=method).solution[tasks]
    assert all(apart(a, b, (big // 8,) * 2) for a, b in combinations(spans[:3], 2))
    assert all(apart(a, b) for a, b in combinations(spans[1:], 2))


@pytest.mark.parametrize("method", ["auto", "learn", "propagate"])
def test_a_task_may_end_beyond_the_limit(method):
    m = ar.Model()
    tasks = [m.interval(range(2**62 - 3, 2**62 + 1), range(2, 5)) for _ in range(2)]
    m.add(ar.no_overlap(tasks), ar.cumulative(tasks, demands=2, capacity=3))
    m.maximize(sum(task.size for task in tasks))
    assert m.solve(method=method).cost == 3 + 4


def test_intervals_print_and_pickle():
    m = ar.Model()
    cut, other = m.interval(range(4), 2, optional=True, name="cut"), m.interval(1, 2)
    m.add(constraint := ar.no_overlap([cut, other], setup=[[0, 0], [0, 0]]))
    assert str(constraint) == "no_overlap([cut, interval(1, 2)], setup=…)"
    assert [x.name for x in m.variables] == ["cut.start", "cut.present"]
    copy, same = pickle.loads(pickle.dumps((m, cut)))
    assert copy.solve(assume=same.present).solution[same] == (3, 2, 5, True)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (
            lambda m, t: m.interval(range(5), -2, name="cut"),
            "size of the interval cut cannot be -2",
        ),
        (lambda m, t: m.interval(range(5), range(-1, 3)), "cannot be -1: give sizes of 0 or more"),
        (lambda m, t: m.interval(start=5, end=3), "cannot be -2"),
        (lambda m, t: m.interval(size=3), "needs two of start, size and end"),
        (lambda m, t: m.interval((0, 9), 3), r"write range\(10\)"),
        (lambda m, t: m.interval(range(5), 2.5), "not an integer"),
        (lambda m, t: m.interval(range(5), float("nan")), "nan"),
        (lambda m, t: m.interval(0, 1, optional="yes"), "optional is True, False or the condition"),
        (lambda m, t: ar.Model().interval(t[0].start, 1), "another model"),
        (lambda m, t: ar.no_overlap(t, setup=[[0, 1]]), "2 rows of 2 times.*has 1 rows"),
        (lambda m, t: ar.no_overlap(t, setup=[[0, 1], [1]]), r"setup\[1\] has 1"),
        (lambda m, t: ar.no_overlap(t, setup=[0, 1]), r"setup\[0\] is 0"),
        (lambda m, t: ar.no_overlap(t, setup=3), "as a list of lists"),
        (lambda m, t: ar.no_overlap(t, setup=[[0, -1], [1, 0]]), r"setup\[0\]\[1\] is -1"),
        (lambda m, t: ar.no_overlap(t, setup=[[0, 1], [float("nan"), 0]]), r"\[1\]\[0\] is nan"),
        (lambda m, t: ar.no_overlap(t, [1, 2]), "need no durations"),
        (lambda m, t: ar.no_overlap([t[0].start]), r"or write no_overlap\(starts, durations\)"),
        (lambda m, t: ar.cumulative(t, demands=[1], capacity=2), "each of 2 tasks, not 1"),
        (lambda m, t: ar.cumulative(t, demands=[1, -1], capacity=2), r"demands\[1\] is -1"),
        (lambda m, t: ar.cumulative(t, demands=[1, 1]), "needs demands and a capacity"),
        (lambda m, t: ar.no_overlap_2d(t, t[:1]), "2 across and 1 up"),
        (lambda m, t: ar.alternative(t, t), "the task comes first"),
        (lambda m, t: ar.alternative(t[0], t), "make it with optional=True"),
        (lambda m, t: m.add(t[0]), "not a condition"),
        (lambda m, t: bool(t[0]), "is not None"),
    ],
)
def test_a_mistake_is_named_with_its_fix(mistake, message):
    m = ar.Model()
    with pytest.raises(ar.InputError, match=message):
        mistake(m, [m.interval(range(5), 2), m.interval(range(5), 2)])
