"""A school's week: four classes share eight teachers, some of them part-time.

python examples/timetable.py     writes timetable.png
"""

from matplotlib import colormaps
from matplotlib.figure import Figure

import ariane as ar

DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri"]
PERIODS = 5
CLASSES = ["7A", "7B", "8A", "8B"]
LESSONS = {"Maths": 5, "English": 5, "Science": 4, "French": 3, "History": 3, "Sport": 3, "Art": 2}
TEACHERS = [  # a subject, the classes taught, and the days away
    ("Maths", ["7A", "7B", "8A", "8B"], []),
    ("English", ["7A", "8A"], []),
    ("English", ["7B", "8B"], []),
    ("Science", ["7A", "7B", "8A", "8B"], ["Wed"]),
    ("French", ["7A", "7B", "8A", "8B"], ["Mon", "Fri"]),
    ("History", ["7A", "7B", "8A", "8B"], ["Tue"]),
    ("Sport", ["7A", "7B", "8A", "8B"], []),
    ("Art", ["7A", "7B", "8A", "8B"], ["Thu", "Fri"]),
]


def plan():
    """Each class's subjects, by day and then by period."""
    m = ar.Model()
    week = {c: m.choices((len(DAYS), PERIODS), LESSONS, name=c) for c in CLASSES}

    for grid in week.values():
        m.add(ar.global_cardinality(grid, LESSONS), name="the curriculum")
        m.add((ar.all_different(day) for day in grid), name="a subject once a day at most")
        m.add(grid[:, 0] != "Sport", name="no sport first thing")
        m.add(grid[:, -1] != "Maths", name="no maths last thing")

    for subject, classes, away in TEACHERS:
        teaching = sum(week[c] == subject for c in classes)  # how many classes, in each period
        m.add(teaching <= 1, name=f"{subject}: one class at a time")
        m.add((teaching[DAYS.index(day)] == 0 for day in away), name=f"{subject}: days away")

    result = m.solve()
    if not result:
        raise SystemExit(m.explain())  # names the rules that clash
    return result.solution[week]


def draw(week):
    figure = Figure(figsize=(9, 5), layout="constrained")
    colours = dict(zip(LESSONS, colormaps["Pastel1"].colors, strict=False))
    for axes, (name, days) in zip(figure.subplots(2, 2).flat, week.items(), strict=True):
        rows = list(zip(*days, strict=True))
        axes.table(
            rows,
            cellColours=[[colours[subject] for subject in row] for row in rows],
            colLabels=DAYS,
            rowLabels=[f" {period + 1} " for period in range(PERIODS)],
            cellLoc="center",
            bbox=(0.05, 0, 0.95, 1),
        )
        axes.set_title(f"Class {name}")
        axes.set_axis_off()
    return figure


if __name__ == "__main__":
    week = plan()
    for name, days in week.items():
        print(f"Class {name}")
        for day, subjects in zip(DAYS, days, strict=True):
            print(f"  {day}", *(f"{subject:8}" for subject in subjects))
    draw(week).savefig("timetable.png")
