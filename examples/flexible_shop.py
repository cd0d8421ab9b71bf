"""Each step of an order may run on one of several machines. Finish them all as early as possible.

python examples/flexible_shop.py     writes flexible_shop.svg
"""

from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import ariane as ar

ORDERS = {  # the steps in order, each with its minutes on the machines that can do it
    "axle": [{"saw": 20, "laser": 15}, {"lathe": 45, "mill": 60}, {"paint": 25}],
    "bolt": [{"lathe": 30}, {"mill": 25, "drill": 35}, {"saw": 15, "laser": 10}, {"paint": 15}],
    "cam": [{"laser": 30}, {"mill": 50, "lathe": 55}, {"drill": 20, "mill": 15}],
    "disc": [{"saw": 35, "laser": 20}, {"drill": 40}, {"lathe": 25, "mill": 30}, {"paint": 20}],
    "gear": [{"mill": 45}, {"drill": 25, "laser": 30}, {"paint": 30}],
    "hub": [{"drill": 30, "laser": 40}, {"saw": 45, "laser": 25}, {"lathe": 35}],
    "rod": [{"paint": 35}, {"saw": 40}, {"drill": 30, "mill": 20}, {"laser": 25, "saw": 30}],
}
RINSE = 5  # minutes between two orders in the paint shop


def plan():
    m = ar.Model()
    horizon = range(sum(max(step.values()) + RINSE for steps in ORDERS.values() for step in steps))
    machines, ends = defaultdict(list), []
    for order, steps in ORDERS.items():
        tasks = [m.interval(horizon, size=set(minutes.values())) for minutes in steps]
        m.add(a.end <= b.start for a, b in pairwise(tasks))
        ends.append(tasks[-1].end)
        for task, minutes in zip(tasks, steps, strict=True):
            options = [
                m.interval(task.start, n, optional=True, name=order) for n in minutes.values()
            ]
            m.add(ar.alternative(task, options))
            for machine, option in zip(minutes, options, strict=True):
                machines[machine].append(option)

    for machine, tasks in machines.items():
        setup = [[RINSE] * len(tasks)] * len(tasks) if machine == "paint" else None
        m.add(ar.no_overlap(tasks, setup=setup))
    m.minimize(ar.maximum(ends))
    return m.solve(), machines


if __name__ == "__main__":
    best, machines = plan()
    chart = ar.view.gantt(best.solution, machines, caption=f"All done after {best.cost} minutes")
    print(chart)
    Path("flexible_shop.svg").write_text(chart.svg(), encoding="utf-8")
