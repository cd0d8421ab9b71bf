"""A van leaves the depot, calls at every stop and returns. Shorten its tour, gain by gain.

python examples/delivery.py     writes delivery.png
"""

import math
from contextlib import suppress
from random import Random

from matplotlib.figure import Figure

import ariane as ar

chance = Random(1)
PLACES = [(12 * chance.random(), 9 * chance.random()) for _ in range(60)]  # km; 0 is the depot
METRES = [[round(1000 * math.dist(a, b)) for b in PLACES] for a in PLACES]


def plan(node_limit=100_000):
    """The places in the order of the visits, and the (nodes searched, metres) of each gain."""
    m = ar.Model()
    after = m.ints(len(PLACES), range(len(PLACES)), name="after")
    m.add(ar.circuit(after))
    m.minimize(sum(ar.element(row, x) for row, x in zip(METRES, after, strict=True)))

    gains = []
    with suppress(ar.Stopped):  # the limit ends a search that is too large to finish
        for best in m.improving(method="lns", node_limit=node_limit):
            gains.append((best.stats.nodes, best.cost))

    tour = [0]
    for _ in PLACES:
        tour.append(best.solution[after[tour[-1]]])
    return tour, gains


def draw(tour, gains):
    figure = Figure(figsize=(9, 4), layout="constrained")
    town, progress = figure.subplots(1, 2, width_ratios=(3, 2))
    town.plot(*zip(*(PLACES[place] for place in tour), strict=True), "o-", markersize=4)
    town.plot(*PLACES[0], "rs", markersize=9, label="depot")
    town.set(aspect="equal", xlabel="km", title=f"{len(PLACES) - 1} stops")
    town.legend()
    progress.step([nodes for nodes, _ in gains], [m / 1000 for _, m in gains], where="post")
    progress.set(xscale="log", xlabel="nodes searched", ylabel="km")
    progress.set_title(f"Down to {gains[-1][1] / 1000:.1f} km")
    return figure


if __name__ == "__main__":
    tour, gains = plan()
    print(*tour)
    print(f"{gains[0][1]} metres at first, {gains[-1][1]} after {len(gains) - 1} gains")
    draw(tour, gains).savefig("delivery.png")
