"""Ten orders cross a workshop, each by its own route. Finish them all as early as possible.

python examples/job_shop.py     writes job_shop.png
"""

import json
from itertools import pairwise
from pathlib import Path

from matplotlib import colormaps
from matplotlib.figure import Figure

import ariane as ar

MACHINES = ["saw", "lathe", "mill", "drill", "grinder", "paint"]
# For each order, the machines in the order of use, with the minutes on each.
ORDERS = list(json.loads(Path(__file__).with_name("orders.json").read_bytes()).values())


def plan():
    """For each order, the minute at which it starts on each machine; and the makespan."""
    m = ar.Model()
    horizon = range(sum(sum(order.values()) for order in ORDERS))
    starts = [{machine: m.int(horizon) for machine in order} for order in ORDERS]
    jobs = list(zip(starts, ORDERS, strict=True))

    for start, minutes in jobs:
        m.add(start[a] + minutes[a] <= start[b] for a, b in pairwise(minutes))
    for machine in MACHINES:
        tasks = [(start[machine], minutes[machine]) for start, minutes in jobs if machine in start]
        m.add(ar.no_overlap(*zip(*tasks, strict=True)))
    m.minimize(ar.maximum(start[x] + minutes[x] for start, minutes in jobs for x in start))

    best = m.solve()  # no limit, so it is proved optimal; for a large shop, give a timeout
    return best.solution[starts], best.cost


def draw(starts, makespan):
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    axes = figure.subplots()
    for number, (start, minutes) in enumerate(zip(starts, ORDERS, strict=True)):
        bars = axes.barh(
            [MACHINES.index(machine) for machine in start],
            list(minutes.values()),
            left=list(start.values()),
            color=colormaps["Set3"](number),
            edgecolor="0.3",
        )
        axes.bar_label(bars, [number + 1] * len(start), label_type="center")
    axes.set_yticks(range(len(MACHINES)), MACHINES)
    axes.invert_yaxis()
    axes.set(xlim=(0, makespan), xlabel="minutes")
    axes.set_title(f"{len(ORDERS)} orders in {makespan} minutes, proved the least")
    return figure


if __name__ == "__main__":
    starts, makespan = plan()
    for number, start in enumerate(starts, 1):
        print(f"Order {number:2}:", ", ".join(f"{x} at {minute}" for x, minute in start.items()))
    print(f"All done after {makespan} minutes")
    draw(starts, makespan).savefig("job_shop.png")
