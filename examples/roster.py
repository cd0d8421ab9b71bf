"""Two weeks of shifts for a ward, from a table of its staff: first their wishes, then the wages.

python examples/roster.py     writes roster.svg
"""

from pathlib import Path

import pandas as pd

import ariane as ar

staff = pd.read_csv(Path(__file__).with_name("roster.csv"), index_col="name")
DAYS, COVER = range(14), pd.Series({"early": 2, "late": 1, "night": 1})  # day 0 is a Monday
TOO_SOON = [("night", "early"), ("night", "late"), ("late", "early")]  # on consecutive days

m = ar.Model()
slots = pd.MultiIndex.from_product([staff.index, DAYS, COVER.index], names=["name", "day", "shift"])
takes = m.bools(slots, name="takes")
on_duty = takes.groupby(["name", "day"]).sum()
load = takes.groupby("name").sum()
shifts = {shift: takes.xs(shift, level="shift") for shift in COVER.index}

m.add(on_duty <= 1, name="one shift a day")
for shift, needed in COVER.items():
    m.add(shifts[shift].groupby("day").sum() == needed, name=f"{shift} cover")
m.add(load >= staff.least, load <= staff.most, name="contracts")
m.add(~shifts["night"][staff.index[staff.nights == "no"]], name="no nights")
for first, second in TOO_SOON:
    m.add((shifts[first].groupby("name").shift() + shifts[second] <= 1).dropna(), name="rest")
m.add((sum(on_duty.groupby("name").shift(n) for n in range(5)) <= 4).dropna(), name="long runs")

for name, days in staff["days off"].items():
    for day in map(int, days.split()):
        m.prefer(on_duty[name, day] == 0, penalty=3, name=f"{name} is off on day {day}")
    m.prefer(shifts["night"][name].sum() <= 3, name=f"{name} has three nights at most")
m.minimize(m.penalty, (staff.wage * load).sum())

best = m.solve(timeout=10)
if not best:
    raise SystemExit(m.explain())  # names the rules that clash
roster = best.solution[takes]
print(roster[roster].reset_index("shift")["shift"].str[0].unstack(fill_value=".").to_string())
print(f"wages {best.cost[1]}, given up:", [wish.name for wish in best.solution.broken])

rows = {name: [] for name in staff.index}
for (name, day, shift), taken in takes.items():
    rows[name].append(m.interval(day, 1, optional=taken, name=shift))
Path("roster.svg").write_text(ar.view.gantt(best.solution, rows).svg(), encoding="utf-8")
