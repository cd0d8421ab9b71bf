"""Cut the panels of a cupboard from a roll of veneer, and use as little of its length as possible.

python examples/packing.py     writes packing.svg
"""

from pathlib import Path

import ariane as ar

ROLL = 12  # its width; all lengths are in decimetres
PANELS = {  # along the grain, and across it
    "left": (9, 4),
    "right": (9, 4),
    "back": (9, 7),
    "top": (7, 4),
    "door 1": (8, 3),
    "door 2": (8, 3),
    "shelf 1": (6, 3),
    "shelf 2": (6, 3),
    "plinth": (7, 1),
    "drawer": (5, 2),
}
HIDDEN = {"back", "shelf 1", "shelf 2"}  # their grain may run either way


def plan():
    m = ar.Model()
    longest = sum(max(sides) for sides in PANELS.values())
    along, across = {}, {}
    for name, (a, b) in PANELS.items():
        turned = m.bool() if name in HIDDEN else 0
        along[name] = m.interval(range(longest), size=a + (b - a) * turned)
        across[name] = m.interval(range(ROLL), size=b + (a - b) * turned)
        m.add(across[name].end <= ROLL)
    m.add(ar.no_overlap_2d(along, across))
    m.minimize(ar.maximum(panel.end for panel in along.values()))
    return m.solve(), along, across


if __name__ == "__main__":
    best, along, across = plan()
    picture = ar.view.rectangles(
        best.solution, along, across, caption=f"{best.cost} dm of the roll"
    )
    print(picture)
    Path("packing.svg").write_text(picture.svg(), encoding="utf-8")
