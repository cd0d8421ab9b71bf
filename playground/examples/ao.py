from ariane import Trace, search

ways = {
    "S": [(["A"], 1), (["B", "C"], 2)],
    "A": [(["T"], 8), (["D"], 1)],
    "B": [(["E"], 1)],
    "C": [(["E"], 1), (["T"], 6)],
    "D": [],
    "E": [(["T"], 2)],
}

trace = Trace()
best = search.aostar("S", ways.get, lambda v: v == "T", trace=trace)
print("cost:", best.cost)
dict(best.solution)
