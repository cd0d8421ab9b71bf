"""Vans deliver parcels, each within its customer's hours. Drive as little as possible.

python examples/delivery.py     writes delivery.svg
"""

import math
from pathlib import Path
from random import Random

import ariane as ar

chance = Random(1)
PLACES = [(12, 8), *((24 * chance.random(), 16 * chance.random()) for _ in range(30))]  # km
PARCELS = [0, *(chance.randint(1, 9) for _ in PLACES[1:])]
OPENS = [60 * chance.randint(8, 11) for _ in PLACES[1:]]  # minutes since midnight
HOURS = [(8 * 60, 14 * 60), *((opens, opens + 90) for opens in OPENS)]
METRES = [[round(1000 * math.dist(a, b)) for b in PLACES] for a in PLACES]
MINUTES = [[math.ceil(metres / 500) for metres in row] for row in METRES]

m = ar.Model()
r = m.routes(len(PLACES), vehicles=5)
load = r.accumulate(PARCELS, limit=45)
time = r.accumulate(MINUTES, windows=HOURS, service=10)
m.minimize(r.total(METRES))
best = m.solve(timeout=10)

if __name__ == "__main__":
    arrivals = best.solution[time]
    for route in best.solution[r]:
        print(
            *(f"{stop} at {arrivals[stop] // 60}:{arrivals[stop] % 60:02}" for stop in route),
            sep=", ",
        )
    figure = ar.view.routes(best.solution, r, PLACES, caption=f"{best.cost / 1000:.1f} km in all")
    Path("delivery.svg").write_text(figure.svg(), encoding="utf-8")
