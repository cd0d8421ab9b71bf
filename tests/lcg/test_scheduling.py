"""The propagators on intervals, with every reason audited."""

from dataclasses import replace
from random import Random

import pytest

import ariane as ar
from ariane._core import lcg
from ariane.base.budget import Budget
from ariane.cp.backend import Context, Options, Source
from ariane.cp.domains import LARGEST, members
from ariane.cp.flat.kinds import handles_of, holds, is_solution
from ariane.cp.flat.model import EQUAL, FlatModel, Interval, Objective
from ariane.cp.lowering.source import ModelSource
from ariane.cp.store.search import StoreSearch
from tests.lcg.harness import audited, check, post, variable, view

ROUNDS = 40


class Maker:
    """Times are `shift + scale * n` for small n."""

    def __init__(self, seed, variety, scale=1, shift=0):
        self.chance, self.model = Random(seed), FlatModel()
        self.variety, self.scale, self.shift = variety, scale, shift
        self.tasks = []

    def rarely(self):
        return self.chance.random() < self.variety

    def among(self, values, scale=1, shift=0):
        return variable(self.model, [shift + scale * value for value in values])

    def amount(self, most, scale=1):
        low = self.chance.randint(
            -1 if self.rarely() and self.rarely() else 1 - self.rarely(), most
        )
        return self.among(range(low, low + 1 + self.rarely() * self.chance.randint(1, 2)), scale)

    def task(self, horizon, longest=3, slack=6):
        chance, model = self.chance, self.model
        first = chance.randrange(horizon)
        window = range(first // 2, min(horizon, first // 2 + chance.randint(1, slack)))
        start, size = self.among(window, self.scale, self.shift), self.amount(longest, self.scale)
        presence = self.among((0, 1) if self.rarely() else [1])
        if self.tasks and self.rarely() and self.rarely():
            other = model.intervals[chance.choice(self.tasks)]
            start = view(model, other.start, 1, chance.randint(0, 2))
            presence = chance.choice([presence, other.presence, view(model, other.presence, -1, 1)])
        end = None
        if self.scale == 1 and self.rarely() and self.rarely():
            end = self.among(range(window[0] + 1, window[-1] + 3), 1, self.shift)
            post(model, "linear", [1, start, 1, size, -1, end], EQUAL, 0, enforcement=presence)
        model.intervals.append(Interval(start, size, end, presence))
        self.tasks.append(len(model.intervals) - 1)
        return self.tasks[-1]

    def point(self, horizon):
        """A task of size 0, any number of which fit in one place."""
        start = self.among(range(horizon // 2, horizon // 2 + 2), self.scale, self.shift)
        self.model.intervals.append(Interval(start, self.among([0]), None, self.among([1])))
        return len(self.model.intervals) - 1


def solutions_of(model, most=1500):
    """By backtracking: a constraint on tasks is first tried on those that have values."""
    parts = list(model.constraints)
    for kind, (first, *rest), *_ in model.constraints:
        for n in (
            range(2, len(first)) if kind in ("no_overlap", "cumulative", "no_overlap_2d") else ()
        ):
            others = [[]] if kind == "no_overlap" else [rest[0][:n], *rest[1:]]
            parts.append((kind, (first[:n], *others), None, 0))
    due = [[] for _ in model.domains]
    for part in parts:
        due[max(handles_of(model, part), default=0)].append(part)
    rows = [[]]
    for x, domain in enumerate(model.domains):
        sign, base, offset = model.view(x)
        rows = [
            [*row, value]
            for row in rows
            for value in (members(domain) if base == x else [sign * row[base] + offset])
        ]
        rows = [row for row in rows if all(holds(model, part, row) for part in due[x])]
        if len(rows) > most:
            return None
    return rows


def audit(make, rounds=ROUNDS):
    """`make` gives a model, and may give a function that pads it without changing its solutions."""
    found = 0
    for seed in range(rounds):
        model, pad = make(seed)
        if (solutions := solutions_of(model)) is not None:
            if pad:
                pad()
            found += bool(check(model, seed, solutions=solutions, rounds=15))
    assert found >= rounds // 6


SCALES = [(1, 0), (1, LARGEST - 40), (2**58, -LARGEST + 2**59)]


@pytest.mark.parametrize(("scale", "shift"), SCALES)
@pytest.mark.parametrize("variety", [0, 0.3])
def test_no_overlap(variety, scale, shift):
    def make(seed):
        maker = Maker(seed, variety, scale, shift)
        count = maker.chance.randint(2, 5)
        tasks = [maker.task(2 * count + 2, slack=10) for _ in range(count)]
        setup = (
            [scale * maker.chance.randrange(3) for _ in range(count**2)] if seed % 3 == 0 else []
        )
        post(maker.model, "no_overlap", tasks, setup)
        return maker.model, None

    audit(make, ROUNDS if shift == 0 else ROUNDS // 2)


@pytest.mark.parametrize("variety", [0, 0.3])
def test_no_overlap_of_too_many_tasks_for_order_literals(variety):
    def make(seed):
        maker = Maker(seed, variety)
        tasks = [*(maker.task(10, slack=9) for _ in range(4)), maker.point(10)]
        post(maker.model, "no_overlap", tasks, [])
        return maker.model, lambda: tasks.extend([tasks[-1]] * 115)

    audit(make, 10)


@pytest.mark.parametrize(("scale", "shift"), SCALES)
@pytest.mark.parametrize("variety", [0, 0.3])
def test_cumulative(variety, scale, shift):
    def make(seed):
        maker = Maker(seed, variety, scale, shift)
        capacity = maker.amount(4, scale) if seed % 3 == 0 else maker.among([2 + seed % 4], scale)
        count = maker.chance.randint(2, 6)
        uses = [(maker.task(count + 2), maker.amount(2, scale)) for _ in range(count)]
        post(maker.model, "cumulative", *map(list, zip(*uses, strict=True)), capacity)
        return maker.model, None

    audit(make, ROUNDS if shift == 0 else ROUNDS // 2)


@pytest.mark.parametrize(("scale", "shift"), SCALES)
@pytest.mark.parametrize("variety", [0, 0.2])
def test_no_overlap_2d(variety, scale, shift):
    def make(seed):
        maker = Maker(seed, variety, scale, shift)
        boxes = [(maker.task(4), maker.task(3)) for _ in range(maker.chance.randint(2, 4))]
        post(maker.model, "no_overlap_2d", *map(list, zip(*boxes, strict=True)))
        return maker.model, None

    audit(make, ROUNDS if shift == 0 else ROUNDS // 2)


def test_no_overlap_2d_of_too_many_rectangles_for_literals():
    def make(seed):
        maker = Maker(seed, 0.15)
        boxes = [
            *((maker.task(4), maker.task(3)) for _ in range(3)),
            (maker.point(4), maker.point(3)),
        ]
        across, up = map(list, zip(*boxes, strict=True))
        post(maker.model, "no_overlap_2d", across, up)
        return maker.model, lambda: [tasks.extend([tasks[-1]] * 201) for tasks in (across, up)]

    audit(make, 4)


def test_alternative():
    def make(seed):
        maker = Maker(seed, 0.7)
        task, *options = (maker.task(3, 2, 3) for _ in range(maker.chance.randint(1, 3)))
        post(maker.model, "alternative", task, options)
        return maker.model, None

    audit(make, 3 * ROUNDS)


@pytest.mark.parametrize("kind", ["no_overlap", "cumulative"])
def test_cuts_on_start_times(kind):
    for seed in range(20):
        maker = Maker(seed, 0.1)
        model, tasks = maker.model, [maker.task(8, slack=12) for _ in range(4)]
        demands = [maker.amount(2) for _ in tasks]
        post(model, kind, tasks, *([[]] if kind == "no_overlap" else [demands, maker.among([3])]))
        if not (solutions := solutions_of(model, 4000)):
            continue
        terms = [n for task in model.intervals for n in (maker.chance.randint(1, 4), task.start)]
        cost = maker.among(range(200))
        post(model, "linear", [*terms, -1, cost], EQUAL, 0)
        model.objectives = [Objective(cost, terms, 0)]
        for values in solutions:
            values.append(sum(terms[i] * values[terms[i + 1]] for i in range(0, len(terms), 2)))
        check(model, seed, relaxation=2, solutions=solutions, rounds=5)


@pytest.mark.parametrize("capacity", [1, 5])
def test_reasons_in_tight_schedules_of_a_dozen_tasks(capacity):
    """Sets of tasks matter only at this size. The store supplies schedules for the audit."""
    for seed in range(6):
        chance, m = Random(seed), ar.Model()
        tasks, demands, loads = [], [], [0] * 200
        for _ in range(12):  # each has a window around its place in one known schedule
            size, need = chance.randint(1, 6), chance.randint(1, min(capacity, 3))
            at = next(t for t in range(99) if max(loads[t : t + size]) + need <= capacity)
            loads[at : at + size] = [load + need for load in loads[at : at + size]]
            window = range(max(at - chance.randint(0, 15), 0), at + chance.randint(1, 6))
            sizes = size if chance.random() < 0.8 else range(size, size + 2)
            tasks.append(m.interval(window, sizes, optional=chance.random() < 0.15))
            demands.append(need)
        m.add(ar.cumulative(tasks, demands=demands, capacity=capacity))
        with Budget() as budget:
            model = ModelSource(m._aiming(None, (), None)).flatten(budget)
            witnesses = []
            for n in range(40):
                context = Context(Source(model), Options(seed=n + 1), budget)
                values = next(
                    StoreSearch(
                        replace(model, outputs=[*range(len(model.domains))]), context
                    ).solutions()
                )
                witnesses.append(values)
            solver = audited(model, witnesses, budget, optimises=False)
            for _ in range(150):
                some = chance.sample(range(len(model.outputs)), 6)
                ends = [sorted(chance.choice(witnesses)[x] for _ in range(2)) for x in some]
                ranges = [(x, *pair) for x, pair in zip(some, ends, strict=True)]
                if solver.solve(budget, 2**63, ranges) is lcg.Outcome.SOLUTION:
                    assert is_solution(model, solver.values())
