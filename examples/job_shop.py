"""Ten orders cross a workshop, each by its own route. Finish them all as early as possible.

python examples/job_shop.py     writes job_shop.png
"""

from itertools import pairwise

from matplotlib import colormaps
from matplotlib.figure import Figure

import ariane as ar

MACHINES = ["saw", "lathe", "mill", "drill", "grinder", "paint"]
ORDERS = [  # the machines in the order of use, with the minutes on each
    {"saw": 20, "lathe": 45, "drill": 15, "grinder": 30, "paint": 25},
    {"saw": 15, "mill": 50, "drill": 35, "paint": 20},
    {"lathe": 40, "mill": 25, "saw": 30, "grinder": 45},
    {"mill": 35, "drill": 40, "lathe": 20, "grinder": 25, "paint": 35},
    {"saw": 35, "drill": 25, "mill": 30, "lathe": 35, "paint": 15},
    {"drill": 30, "grinder": 40, "lathe": 25, "paint": 45},
    {"grinder": 25, "saw": 40, "mill": 45, "drill": 20, "paint": 30},
    {"lathe": 30, "saw": 25, "grinder": 35, "mill": 20, "drill": 45},
    {"paint": 40, "drill": 30, "saw": 45, "lathe": 50, "grinder": 20},
    {"mill": 40, "lathe": 15, "paint": 35, "saw": 30, "grinder": 35},
]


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
