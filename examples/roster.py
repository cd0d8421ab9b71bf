"""Four weeks of shifts for a ward. Rules must hold; wishes are met as far as they can be.

python examples/roster.py     writes roster.png
"""

from matplotlib.figure import Figure

import ariane as ar

NURSES, DAYS = 10, 28  # day 0 is a Monday
SHIFTS = ["early", "late", "night", "off"]
COVER = {"early": 3, "late": 2, "night": 2}
DAYS_ON = range(18, 22)
LONGEST_RUN = 5
TOO_SOON = [("night", "early"), ("night", "late"), ("late", "early")]  # on consecutive days
FAIR_NIGHTS = 6
WISHES = [  # for each nurse, the days asked off
    [5, 6, 17],
    [5, 6, 7],
    [5, 6, 23],
    [5, 6, 12],
    [2, 19, 20],
    [9, 10, 11],
    [12, 13, 24],
    [0, 19, 20],
    [15, 26, 27],
    [3, 26, 27],
]
WEIGHTS = {"wish refused": 5, "extra night": 3, "split weekend": 2, "lone working day": 1}


def plan(node_limit=300_000):
    """Each nurse's shifts, and how often each soft rule is broken."""
    m = ar.Model()
    shift = m.choices((NURSES, DAYS), SHIFTS, name="shift")
    works = shift != "off"

    m.add((ar.global_cardinality(day, COVER) for day in shift.T), name="cover")
    m.add(works.sum(axis=1).is_in(DAYS_ON), name="contract")
    for first, second in TOO_SOON:
        m.add(~((shift[:, :-1] == first) & (shift[:, 1:] == second)), name="rest")
    for day in range(DAYS - LONGEST_RUN):
        m.add(works[:, day : day + LONGEST_RUN + 1].sum(axis=1) <= LONGEST_RUN, name="long run")

    # A soft rule is a condition that is counted, where a hard one is added.
    broken = {
        "wish refused": sum(works[nurse, days].sum() for nurse, days in enumerate(WISHES)),
        "extra night": sum(ar.maximum(0, ar.count(row, "night") - FAIR_NIGHTS) for row in shift),
        "split weekend": (works[:, 5::7] ^ works[:, 6::7]).sum(),
        "lone working day": (~works[:, :-2] & works[:, 1:-1] & ~works[:, 2:]).sum(),
    }
    m.minimize(sum(WEIGHTS[rule] * times for rule, times in broken.items()))

    # Unlike a timeout, a node limit gives the same roster on every machine.
    return m.solve(method="lns", node_limit=node_limit).solution[shift, broken]


def draw(roster, broken):
    figure = Figure(figsize=(9, 3.8), layout="constrained")
    axes = figure.subplots()
    colours = {"early": "#ffe699", "late": "#f4b183", "night": "#8faadc", "off": "white"}
    for nurse, shifts in enumerate(roster):
        fill = [colours[shift] for shift in shifts]
        axes.barh(nurse, 1, 1, [day - 0.5 for day in range(DAYS)], color=fill, edgecolor="0.85")
        for day, shift in enumerate(shifts):
            letter = "" if shift == "off" else shift[0].upper()
            axes.text(day, nurse, letter, ha="center", va="center_baseline", size=9)
        rings = ["green" if shifts[day] == "off" else "red" for day in WISHES[nurse]]
        axes.scatter(WISHES[nurse], [nurse] * len(rings), 220, "none", edgecolors=rings, zorder=2)
    axes.set_xticks(range(DAYS), ["MTWTFSS"[day % 7] for day in range(DAYS)])
    axes.set_yticks(range(NURSES), [f"Nurse {nurse + 1}" for nurse in range(NURSES)])
    axes.set(xlim=(-0.5, DAYS - 0.5), ylim=(NURSES - 0.5, -0.5))
    axes.set_title("Early, late and night shifts; a ring is a day asked off")
    axes.set_xlabel(",  ".join(f"{rule}: {times}" for rule, times in broken.items()))
    return figure


if __name__ == "__main__":
    roster, broken = plan()
    for nurse, shifts in enumerate(roster, 1):
        print(f"Nurse {nurse:2}", *("." if s == "off" else s[0].upper() for s in shifts))
    print(broken)
    draw(roster, broken).savefig("roster.png")
