from ariane import Trace, search

arcs = {
    "S": [("A", 1), ("B", 3)],
    "A": [("B", 1)],
    "B": [("G", 3)],
    "G": [],
}
estimates = {"S": 0, "A": 4, "B": 0, "G": 0}

trace = Trace()
best = search.astar("S", arcs.get, lambda v: v == "G", estimates.get, trace=trace)
print(*best.solution, "cost:", best.cost)
