"""Each example runs as a script, and its result is checked without the model that found it."""

import runpy
from collections import Counter
from decimal import Decimal
from itertools import groupby, pairwise, product
from types import SimpleNamespace
from xml.etree import ElementTree

import nbformat
import pytest
from matplotlib.image import imread
from nbclient import NotebookClient
from ortools.sat.python import cp_model

from tests.support import ROOT

EXAMPLES = ROOT / "examples"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def script(name):
        names = runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
        assert imread(f"{name}.png").std() > 0.05
        return SimpleNamespace(**names)

    return script


def test_the_timetable(run):
    e = run("timetable")
    assert list(e.week) == e.CLASSES
    for days in e.week.values():
        assert Counter(subject for day in days for subject in day) == e.LESSONS
        assert all(len(set(day)) == e.PERIODS for day in days)
        assert all(day[0] != "Sport" and day[-1] != "Maths" for day in days)
    for subject, classes, away in e.TEACHERS:
        lessons = [
            (day, subjects.index(subject))
            for name in classes
            for day, subjects in zip(e.DAYS, e.week[name], strict=True)
            if subject in subjects
        ]
        assert len(set(lessons)) == len(lessons)
        assert not any(day in away for day, _ in lessons)

    e.TEACHERS[4][2].append("Tue")  # two days are then left for three lessons
    with pytest.raises(SystemExit, match="French: days away"):
        e.plan()


def test_the_roster(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    e = SimpleNamespace(**runpy.run_path(str(EXAMPLES / "roster.py")))
    taken = [slot for slot, is_taken in e.roster.items() if is_taken]
    cover = {(day, shift): needed for day in e.DAYS for shift, needed in e.COVER.items()}
    assert Counter(slot[1:] for slot in taken) == cover
    penalty = wages = 0
    for name, person in e.staff.iterrows():
        own = [slot[1:] for slot in taken if slot[0] == name]
        shifts = [dict(own).get(day) for day in e.DAYS]
        assert person.least <= len(own) == len(dict(own)) <= person.most
        assert person.nights == "yes" or "night" not in shifts
        assert set(pairwise(shifts)).isdisjoint(e.TOO_SOON)
        assert max(len(list(run)) for on, run in groupby(shifts, bool) if on) <= 4
        penalty += 3 * sum(bool(shifts[int(day)]) for day in person["days off"].split())
        penalty += shifts.count("night") > 3
        wages += Decimal(str(person.wage)) * len(own)
    assert e.best.cost == (penalty, wages)
    assert len(ElementTree.parse("roster.svg").findall(".//{*}title")) == len(taken)


def test_the_job_shop(run):
    e = run("job_shop")
    tasks = [
        [(machine, start[machine], start[machine] + order[machine]) for machine in order]
        for start, order in zip(e.starts, e.ORDERS, strict=True)
    ]
    assert all(job[0][1] >= 0 and all(a[2] <= b[1] for a, b in pairwise(job)) for job in tasks)
    by_machine = sorted(task for job in tasks for task in job)
    assert all(a[0] != b[0] or a[2] <= b[1] for a, b in pairwise(by_machine))
    assert e.makespan == max(job[-1][2] for job in tasks)

    sooner, intervals = cp_model.CpModel(), {machine: [] for machine in e.MACHINES}
    for order in e.ORDERS:
        ready = 0
        for machine, minutes in order.items():
            start = sooner.new_int_var(0, e.makespan - 1 - minutes, "")
            sooner.add(start >= ready)
            intervals[machine].append(sooner.new_fixed_size_interval_var(start, minutes, ""))
            ready = start + minutes
    for shared in intervals.values():
        sooner.add_no_overlap(shared)
    assert cp_model.CpSolver().solve(sooner) == cp_model.INFEASIBLE


def test_the_deliveries(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    e = SimpleNamespace(**runpy.run_path(str(EXAMPLES / "delivery.py"), run_name="__main__"))
    routes = e.best.solution[e.r]
    assert sorted(stop for route in routes for stop in route) == list(range(1, len(e.PLACES)))
    assert len(routes) <= 5
    metres = 0
    for route in routes:
        assert sum(e.PARCELS[stop] for stop in route) <= 45
        now = e.HOURS[0][0]
        for a, b in pairwise([0, *route, 0]):
            now = max(now + 10 * (a != 0) + e.MINUTES[a][b], e.HOURS[b][0])
            assert now <= e.HOURS[b][1]
            metres += e.METRES[a][b]
    assert metres == e.best.cost
    assert "km in all" in (tmp_path / "delivery.svg").read_text()


def test_the_notebook_gives_the_answers_that_it_shows():
    def answers(notebook):
        outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
        return [(sorted(output.data), output.data["text/plain"]) for output in outputs]

    notebook = nbformat.read(EXAMPLES / "tour.ipynb", as_version=4)
    shown = answers(notebook)
    assert len(shown) == sum(cell.cell_type == "code" for cell in notebook.cells)
    assert answers(NotebookClient(notebook).execute()) == shown


def run_to_svg(name, folder, monkeypatch):
    monkeypatch.chdir(folder)
    names = runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
    assert ElementTree.parse(f"{name}.svg").getroot().tag.endswith("svg")
    return SimpleNamespace(**names)


def test_the_flexible_shop(tmp_path, monkeypatch):
    e = run_to_svg("flexible_shop", tmp_path, monkeypatch)
    done = sorted(
        (bar.start, bar.end, bar.label, row) for row, bars in e.chart.rows for bar in bars
    )
    for order, steps in e.ORDERS.items():
        own = [task for task in done if task[2] == order]
        assert all(
            step[row] == end - start for step, (start, end, _, row) in zip(steps, own, strict=True)
        )
        assert all(a[1] <= b[0] for a, b in pairwise(own))
    for machine in e.machines:
        own = [task for task in done if task[3] == machine]
        assert all(a[1] + e.RINSE * (machine == "paint") <= b[0] for a, b in pairwise(own))
    assert e.best.cost == max(task[1] for task in done)


def test_the_packing(tmp_path, monkeypatch):
    e = run_to_svg("packing", tmp_path, monkeypatch)
    cells = Counter()
    assert [box.label for box in e.picture.boxes] == list(e.PANELS)
    for name, left, bottom, right, top in e.picture.boxes:
        sides = right - left, top - bottom
        assert e.PANELS[name] in (sides, sides[::-1] if name in e.HIDDEN else None)
        cells.update(product(range(left, right), range(bottom, top)))
    assert set(cells.values()) == {1}
    assert set(cells) <= set(product(range(e.best.cost), range(e.ROLL)))
